package cli

import (
	"fmt"
	"time"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report/towers"
)

type fixCommand struct {
	levelArg
	Output    string        `short:"o" placeholder:"OUT" help:"Write the project with the changed turrets here, if the test then passes."`
	TimeLimit time.Duration `default:"60s" help:"Stop searching after this long."`
	Games     int           `default:"400" help:"The games for each pair in the test that must pass."`
	forceFlag
}

func (c fixCommand) Run(t *terminal) error {
	if c.TimeLimit <= 0 {
		return fmt.Errorf("--time-limit must be above 0, not %v", c.TimeLimit)
	}
	if err := defence.VarietyGames.Check(float64(c.Games)); err != nil {
		return fmt.Errorf("--games %w", err)
	}
	p, i, err := c.openLevel()
	if err != nil {
		return err
	}
	level, err := defence.NewLevel(p.Design, p.Levels[i].Name)
	if err != nil {
		return err
	}
	progress, finish := t.progress("Searching")
	r, err := towers.FixIt(t.ctx, level, defence.FixSettings{Games: c.Games, TimeLimit: c.TimeLimit, Progress: progress})
	finish()
	if err != nil {
		return c.blame(err)
	}
	solved := r.Result.Status == towers.Solved
	found := searchResult{result: result{project: p, from: c.opened, part: towerPart}, whyNot: "the test does not pass"}
	if solved {
		found.patch = func(p *project.Project) { r.Result.Patch.Apply(&p.Defence) }
	}
	if err := t.saveFound(c.Output, found, c.forceFlag, &r.Report); err != nil {
		return err
	}
	return t.answer(r, solved)
}
