// Package fights reports on one pair under the game's rules: a shot line by line, what it deals,
// the fight blow by blow, and any result across a variable's range.
package fights

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/combat"
)

// Fight is one class against another, or against itself.
type Fight struct {
	arena           *game.Arena
	class, opponent int
}

// Of returns the fight of class i against class j.
func Of(arena *game.Arena, i, j int) Fight { return Fight{arena, i, j} }

func (f Fight) pair() game.Pair { return f.arena.Pair(f.class, f.opponent) }

func (f Fight) names() (class, opponent string) {
	return f.arena.Name(f.class), f.arena.Name(f.opponent)
}

func (f Fight) ink(i int) report.Ink { return report.Ink(f.arena.Row(i)) }

func (f Fight) clock() project.Clock { return f.arena.Roster().Rules.Clock }

// Result is a fight's figures for programs, from the side of the class that is named first.
type Result struct {
	Class   string  `json:"class"`
	Against string  `json:"against"`
	Win     float64 `json:"win"`
	Draw    float64 `json:"draw"`
	Loss    float64 `json:"loss"`
	// Method is "exact" or "simulated", and Error the standard error of Win.
	Method string  `json:"method"`
	Error  float64 `json:"error"`
	// CutOff is how many simulated fights were called a draw for their length.
	CutOff int `json:"cut_off"`
	// Damage holds [amount, chance] for the first shot, in ascending order. A miss is 0.
	Damage     [][2]float64 `json:"damage"`
	MeanDamage float64      `json:"mean_damage"`
	// Attacks is the mean number that a kill takes. It is null if the class may never kill.
	Attacks *float64 `json:"attacks"`
	// AttacksMethod is "exact" or "simulated", and AttacksError the standard error of Attacks.
	AttacksMethod string  `json:"attacks_method"`
	AttacksError  float64 `json:"attacks_error"`

	sampling, attacksSampling combat.Sampling
}

// Report works the fight out, with its first shot line by line.
func (f Fight) Report(ctx context.Context) (report.With[Result], error) {
	result, shot, err := f.result(ctx)
	if err != nil {
		return report.With[Result]{}, err
	}
	if math.IsNaN(result.Win) {
		return report.With[Result]{}, fmt.Errorf("%s against %s: %w", result.Class, result.Against, combat.ErrTooLarge)
	}
	lines, err := f.linesTable()
	r := report.Report{Title: "Fight", Verdict: f.verdict(result), Blocks: []report.Block{lines, f.shotTable(shot)}}
	return report.WithResult(r, result), err
}

// result has NaN for the chances of a fight that is too large to work out.
func (f Fight) result(ctx context.Context) (Result, game.Shot, error) {
	pair := f.pair()
	shot, err := pair.FirstShot()
	if err != nil {
		return Result{}, shot, err
	}
	outcome, err := pair.Outcome(ctx)
	if err != nil {
		return Result{}, shot, err
	}
	attacks, err := pair.MeanAttacks(ctx)
	if err != nil {
		return Result{}, shot, err
	}
	odds, sampling := outcome.Odds(f.arena.Order()), outcome.Sampling(f.arena.Order())
	r := Result{
		Win:        odds.Win,
		Draw:       odds.Draw,
		Loss:       odds.Loss,
		Method:     report.Method(sampling),
		Error:      sampling.Error,
		CutOff:     sampling.CutOff,
		MeanDamage: shot.Mean(),
		Attacks:    report.OrNull(attacks),
		sampling:   sampling,
	}
	r.attacksSampling = pair.Sampling(ctx, project.AttacksToKill)
	r.AttacksMethod, r.AttacksError = report.Method(r.attacksSampling), r.attacksSampling.Error
	r.Class, r.Against = f.names()
	for _, point := range shot {
		r.Damage = append(r.Damage, [2]float64{project.Tidy(point.Value), point.Chance})
	}
	return r, shot, nil
}

func (f Fight) verdict(r Result) report.Verdict {
	v := report.Verdict{Headline: fmt.Sprintf("%s deals %s %s on average", r.Class, r.Against, project.Figure.Format(r.MeanDamage))}
	v.Detail = "That is the first shot. "
	if r.Attacks != nil {
		v.Detail = "That is the first shot; a kill takes " + report.Amount(math.Round(*r.Attacks*10)/10, "attack", "attacks") + report.SimulatedNote(r.attacksSampling) + ". "
	}
	if math.IsNaN(r.Win) {
		v.Tone, v.Detail = report.Warning, v.Detail+"The whole fight is too large to work out."
		return v
	}
	v.Detail += fmt.Sprintf("%s wins %s of their fights", r.Class, report.SampledChance(r.Win, r.sampling))
	if r.Draw > 0 {
		v.Detail += " and draws " + project.Chance.Format(r.Draw)
	}
	v.Detail += ". " + report.MethodSentence(r.sampling)
	if unread := unreadStats(f.arena.Roster()); len(unread) > 0 {
		v.Tone = report.Warning
		v.Detail += " Your classes have stats that no formula reads, so they do not count: " + strings.Join(unread, ", ") + "."
	}
	return v
}

// unreadStats lists the stats that count under the built-in rules, that some class in play has, and that the formulas leave out.
func unreadStats(r *project.Roster) (names []string) {
	for _, stat := range []project.Stat{project.Accuracy, project.CritChance, project.Armour, project.Evasion} {
		field := project.BuiltIn(stat)
		has := func(c project.Class) bool { return !c.Benched && field.Of(c) != field.Default }
		if slices.ContainsFunc(r.Classes, has) && !r.Reads(field.Key) {
			names = append(names, field.Key)
		}
	}
	return names
}

// Focus is what the designer is looking at on the Rules page. The zero value is the first two classes.
type Focus struct {
	// Class and Opponent are identities. One that is not in play gives way to another.
	Class, Opponent string
	// Variable is the key of the one that is charted, and Figure an index into [Figures].
	Variable string
	Figure   int
}

// Fight returns the fight that is meant. It needs a class in play.
func (focus Focus) Fight(arena *game.Arena) Fight {
	class, opponent := max(arena.IndexOf(focus.Class), 0), arena.IndexOf(focus.Opponent)
	if opponent < 0 {
		opponent = (class + 1) % arena.Len()
	}
	return Fight{arena, class, opponent}
}

// Shown is what the inputs of the Rules page show beside its report.
type Shown struct {
	// Class and Opponent are the pair on show. They are nil if no class is in play.
	Class, Opponent *project.Class
	// Shot is what the class's first shot may deal. It is empty if a formula fails.
	Shot game.Shot
}

// headlineLetters is as much of a name as leaves the page's headline room for its figure.
const headlineLetters = 24

// checkedClasses is the largest roster whose every pair the Rules page tries a formula on.
const checkedClasses = 60

// Page reports all that the Rules page shows. A formula that fails for a pair is its verdict, and no error.
func Page(ctx context.Context, arena *game.Arena, focus Focus) (report.With[Shown], error) {
	r, err := Sketch(ctx, arena, focus)
	_, isCharted := r.Block(ByVariableID)
	if variables := arena.Roster().Variables; err == nil && !isCharted && len(variables) > 0 {
		variable := max(project.Index(variables, focus.Variable), 0)
		r.Blocks = append(r.Blocks, focus.Fight(arena).byVariable(ctx, variable, Figures[focus.Figure]))
		err = ctx.Err()
	}
	return r, err
}

// Sketch is [Page] without the chart by a variable, which takes a fight for each of its points.
func Sketch(ctx context.Context, arena *game.Arena, focus Focus) (report.With[Shown], error) {
	if arena.Len() == 0 {
		return report.WithResult(emptyPage(), Shown{}), nil
	}
	f := focus.Fight(arena)
	shown := Shown{Class: arena.Class(f.class), Opponent: arena.Class(f.opponent)}
	lines, err := f.linesTable()
	if err != nil {
		return report.With[Shown]{}, err
	}
	result, shot, err := f.result(ctx)
	if ctx.Err() != nil {
		return report.With[Shown]{}, ctx.Err()
	}
	lines.Caption = "" // The page has a menu for each of the two classes in its place.
	r := report.Report{Title: "Rules", Blocks: []report.Block{lines}}
	if err != nil {
		r.Verdict = report.Verdict{Tone: report.Bad, Headline: "This fight cannot be worked out", Detail: err.Error() + "."}
		r.Blocks = append(r.Blocks, emptyCharts("Nothing to show until the formula has a value.")...)
		return report.WithResult(r, shown), nil //nolint:nilerr // The verdict says it.
	}
	result.Class, result.Against = report.Cut(result.Class, headlineLetters), report.Cut(result.Against, headlineLetters)
	shown.Shot, r.Verdict = shot, f.verdict(result)
	r.Blocks = append(r.Blocks, f.shotChart(shot))
	if arena.Len() <= checkedClasses {
		if fault := arena.RuleFault(ctx); fault != nil && !errors.Is(fault, ctx.Err()) {
			r.Warnings = append(r.Warnings, "Another fight cannot be worked out. "+fault.Error()+".")
		}
	}
	return report.WithResult(r, shown), ctx.Err()
}

func emptyPage() report.Report {
	return report.Report{
		Title:   "Rules",
		Verdict: report.Verdict{Headline: "No class to try the rules on", Detail: "Start from a template, or add a class on the Classes page."},
		Blocks: append([]report.Block{{ID: LinesID, Title: linesTitle, Table: newLinesTable()}},
			emptyCharts("Nothing to show until a class is in play.")...),
	}
}

func emptyCharts(why string) []report.Block {
	return []report.Block{
		{ID: ShotID, Title: shotTitle, Chart: &report.Chart{Empty: why}},
		{ID: ByVariableID, Chart: &report.Chart{Empty: why}},
	}
}

// Blocks lists what is exported about the designer's own rules, with this fight as the example.
func (f Fight) Blocks(ctx context.Context) ([]report.Block, error) {
	lines, err := f.linesTable()
	if err != nil {
		return nil, err
	}
	shot, err := f.pair().FirstShot()
	if err != nil {
		return nil, err
	}
	blocks := []report.Block{lines, f.shotChart(shot)}
	for i, variable := range f.arena.Roster().Variables {
		if f.arena.Roster().Reads(variable.Key) {
			block := f.byVariable(ctx, i, Figures[0])
			block.ID = "by-" + variable.Key
			blocks = append(blocks, block)
		}
	}
	return blocks, ctx.Err()
}
