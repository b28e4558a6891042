package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report/classes"
	"ballast/app/report/fights"
	"ballast/app/sheet"
	"ballast/solver/balance"
	"ballast/solver/combat"
)

type classCommands struct {
	Matchups  matchupsCommand  `cmd:"" help:"Print each class's chance against each other."`
	Fight     fightCommand     `cmd:"" help:"Work out one fight, with its first shot line by line."`
	Encounter encounterCommand `cmd:"" help:"Work out a fight between two sides: who wins, and who falls."`
	Series    seriesCommand    `cmd:"" help:"Print one win chance round by round."`
	Check     checkCommand     `cmd:"" help:"Check the targets; exit 1 if one is missed."`
	Balance   balanceCommand   `cmd:"" help:"Find the smallest change that meets the targets."`
	Value     valueCommand     `cmd:"" help:"Print what each class gives for its cost, and what it should cost (a model)."`
	Metagame  metagameCommand  `cmd:"" help:"Print the likely pick rates, and those of perfect play, from a project or a matchup chart."`
}

func (a *projectArg) arena() (project.Project, *classes.Arena, error) {
	p, err := a.open()
	if err != nil {
		return p, nil, err
	}
	arena, err := classes.NewArena(p.Design, &combat.Engine{})
	return p, arena, a.blame(err)
}

// ruleCheckTime is how long a command tries the formulas on pairs that no target may reach.
const ruleCheckTime = time.Second

// checkRules refuses a formula that fails for some pair. It returns a warning if there was no time to try them all.
func (a *projectArg) checkRules(t *terminal, arena *classes.Arena) (warnings []string, err error) {
	ctx, cancel := context.WithTimeout(t.ctx, ruleCheckTime)
	defer cancel()
	if err = arena.RuleFault(ctx); errors.Is(err, context.DeadlineExceeded) {
		return []string{"There was no time to try the formulas on every pair that has no target; " +
			"`" + t.Name + " matchups` tries them all."}, nil
	}
	return nil, a.blame(err)
}

type matchupsCommand struct{ projectArg }

func (c matchupsCommand) Run(t *terminal) error {
	_, arena, err := c.arena()
	if err != nil {
		return err
	}
	r, err := arena.Matchups(t.ctx)
	if err != nil {
		return c.blame(err)
	}
	return t.print(r)
}

// pairArgs name a project, and two of its classes.
type pairArgs struct {
	projectArg
	A string `arg:"" help:"The class whose chance is wanted."`
	B string `arg:"" help:"Its opponent."`
}

func (c *pairArgs) pair() (arena *classes.Arena, a, b int, err error) {
	if _, arena, err = c.arena(); err != nil {
		return nil, 0, 0, err
	}
	a, errA := arena.Find(c.A)
	b, errB := arena.Find(c.B)
	return arena, a, b, c.blame(errors.Join(errA, errB))
}

type fightCommand struct{ pairArgs }

func (c fightCommand) Run(t *terminal) error {
	arena, a, b, err := c.pair()
	if err != nil {
		return err
	}
	r, err := fights.Of(arena.Arena, a, b).Report(t.ctx)
	if err != nil {
		return c.blame(err)
	}
	return t.print(r)
}

type seriesCommand struct {
	pairArgs
	Epsilon float64 `default:"1e-4" help:"Stop once less than this chance is undecided."`
}

func (c seriesCommand) Run(t *terminal) error {
	if !(c.Epsilon >= 1e-300 && c.Epsilon <= 1) {
		return fmt.Errorf("--epsilon must be above 0 and at most 1, not %v", c.Epsilon)
	}
	arena, a, b, err := c.pair()
	if err != nil {
		return err
	}
	r, err := arena.Series(t.ctx, a, b, c.Epsilon)
	if err != nil {
		return c.blame(err)
	}
	return t.print(r)
}

type checkCommand struct{ projectArg }

func (c checkCommand) Run(t *terminal) error {
	_, arena, err := c.arena()
	if err != nil {
		return err
	}
	warnings, err := c.checkRules(t, arena)
	if err != nil {
		return err
	}
	r, err := arena.Targets(t.ctx)
	if err != nil {
		return c.blame(err)
	}
	r.Warnings = append(r.Warnings, warnings...)
	return t.answer(r, r.Result.OK)
}

type balanceCommand struct {
	projectArg
	Output    string        `short:"o" placeholder:"OUT" help:"Write the balanced project here, if every target is met."`
	TimeLimit time.Duration `default:"10s" help:"Stop searching after this long."`
	Count     bool          `help:"Also count every roster that meets the targets."`
	Fewest    bool          `help:"Change as few stats as possible, not by as little as possible."`
	forceFlag
}

func (c balanceCommand) Run(t *terminal) error {
	if c.TimeLimit <= 0 {
		return fmt.Errorf("--time-limit must be above 0, not %v", c.TimeLimit)
	}
	p, arena, err := c.arena()
	if err != nil {
		return err
	}
	warnings, err := c.checkRules(t, arena)
	if err != nil {
		return err
	}
	settings := balance.Settings{TimeLimit: c.TimeLimit, Count: c.Count}
	if c.Fewest {
		settings.Aim = balance.FewestStats
	}
	progress, finish := t.progress("Searching")
	search, err := arena.Balance(t.ctx, game.Settings{Settings: settings}, progress)
	finish()
	if err != nil {
		return c.blame(err)
	}
	r, solved := search.Report(), search.Status == balance.Solved
	r.Warnings = append(r.Warnings, warnings...)
	found := searchResult{result: result{project: p, from: c.opened, part: classPart}, whyNot: "the targets are not met"}
	if solved {
		found.patch = func(p *project.Project) { search.Best().Patch.Apply(&p.Roster) }
	}
	if err := t.saveFound(c.Output, found, c.forceFlag, &r.Report); err != nil {
		return err
	}
	return t.answer(r, solved)
}

type valueCommand struct{ projectArg }

func (c valueCommand) Run(t *terminal) error {
	_, arena, err := c.arena()
	if err != nil {
		return err
	}
	r, err := arena.Value(t.ctx)
	if err != nil {
		return c.blame(err)
	}
	return t.print(r)
}

type metagameCommand struct {
	projectArg
	readingFlags
}

func (c metagameCommand) Run(t *terminal) error {
	if sheet.IsSheet(c.File) {
		return c.chartPickRates(t, c.File)
	}
	_, arena, err := c.arena()
	if err = errors.Join(err, c.refuseFor(c.File)); err != nil {
		return err
	}
	r, err := arena.Metagame(t.ctx)
	if err != nil {
		return c.blame(err)
	}
	return t.print(r)
}
