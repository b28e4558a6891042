package fights

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/combat"
	"ballast/solver/parallel"
)

// ByVariableID is the chart of a result across a variable's range.
const ByVariableID = "by-variable"

// Figure is a result that can be charted across a variable's range.
type Figure struct {
	// Label completes "Hero’s …", and Axis heads the chart's axis.
	Label string
	Axis  report.Axis
	of    func(context.Context, game.Pair) (float64, error)
	// measure is set if the figure is one, and so may be simulated.
	measure *project.Measure
	// ofClassAlone says that the opponent plays no part.
	ofClassAlone bool
}

func measured(m project.Measure) func(context.Context, game.Pair) (float64, error) {
	return func(ctx context.Context, p game.Pair) (float64, error) { return p.Measure(ctx, m) }
}

// Figures lists them, the usual one first.
var Figures = []Figure{
	{Label: "chance to win", Axis: report.ChanceAxis("Chance to win"), of: measured(project.Win), measure: new(project.Win)},
	{
		Label: "attacks to kill", Axis: report.Axis{Label: "Attacks, on average", Unit: project.Figure},
		of:      func(ctx context.Context, p game.Pair) (float64, error) { return p.MeanAttacks(ctx) },
		measure: new(project.AttacksToKill),
	},
	{
		Label:   "time to kill",
		Axis:    report.Axis{Label: "Time, on average", Unit: project.Duration},
		of:      measured(project.TimeToKill),
		measure: new(project.TimeToKill),
	},
	{
		Label:   "lead in hit points",
		Axis:    report.Axis{Label: "Share left, less the opponent’s", Unit: project.Share, Min: -1, Max: 1},
		of:      measured(project.HPLeft),
		measure: new(project.HPLeft),
	},
	{
		Label: "damage a shot", Axis: report.Axis{Label: "First shot, on average", Unit: project.Figure},
		of: func(_ context.Context, p game.Pair) (float64, error) {
			shot, err := p.FirstShot()
			return shot.Mean(), err
		},
	},
	{
		Label: "hit points", Axis: report.Axis{Label: "Hit points", Unit: project.Figure}, ofClassAlone: true,
		of: func(_ context.Context, p game.Pair) (float64, error) { return p.FullHP() },
	},
}

const (
	// chartedOpponents is how many lines the chart can label, and chartedValues how many points each has at most.
	chartedOpponents = 4
	chartedValues    = 25
	chartedWithState = 8 // Such fights cost far more.
)

// rangeValues spreads values over a range, on its steps, and adds the current one.
func rangeValues(span project.Limits, current float64, count int) []float64 {
	values := []float64{current}
	for k := range count {
		values = append(values, span.Snap(span.Min+(span.Max-span.Min)*float64(k)/float64(count-1)))
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// opponents lists the one on show, and then the roster's first.
func (f Fight) opponents() []int {
	shown := []int{f.opponent}
	for j := 0; j < f.arena.Len() && len(shown) < chartedOpponents; j++ {
		if j != f.class && j != f.opponent {
			shown = append(shown, j)
		}
	}
	return shown
}

// MeasureByVariable charts a measure across a variable's range. Value for cost has no such chart, and gives the chance to win.
func (f Fight) MeasureByVariable(ctx context.Context, variable int, measure project.Measure) report.Block {
	figure := slices.IndexFunc(Figures, func(figure Figure) bool { return figure.measure != nil && *figure.measure == measure })
	return f.byVariable(ctx, variable, Figures[max(figure, 0)])
}

// markTargets shows on a chart what the targets of this pair want of a measure, at the values of the variable that they list.
func (f Fight) markTargets(c *report.Chart, variable string, measure project.Measure) {
	covers := func(side project.Side, class *project.Class) bool {
		return side.Class == class.Name || side.Group != "" && class.InGroup(side.Group)
	}
	isAboutPair := func(t project.Target) bool {
		return covers(t.Subject(), f.arena.Class(f.class)) && covers(t.Opponent(), f.arena.Class(f.opponent))
	}
	for _, t := range f.arena.Roster().Targets {
		values, wanted := t.At.Of(variable), t.Accepts()
		if t.Measure != measure || len(values) == 0 || !isAboutPair(t) {
			continue
		}
		switch t.Form() {
		case project.AtLeast:
			c.Guides = append(c.Guides, report.Guide{At: wanted.Min, Label: "wanted at least", Ink: report.MutedInk})
		case project.AtMost:
			c.Guides = append(c.Guides, report.Guide{At: wanted.Max, Label: "wanted at most", Ink: report.MutedInk})
		default:
			margin := (c.X.Max - c.X.Min) / 40 // So that a target at one value has a width.
			c.Bands = append(c.Bands, report.Band{
				Name: "wanted", Ink: report.MutedInk, X: []float64{slices.Min(values) - margin, slices.Max(values) + margin},
				Low: []float64{wanted.Min, wanted.Min}, High: []float64{wanted.Max, wanted.Max},
			})
		}
	}
}

// byVariable leaves a gap in a line where a fight cannot be worked out.
func (f Fight) byVariable(ctx context.Context, index int, figure Figure) report.Block {
	variable, opponents := f.arena.Roster().Variables[index], f.opponents()
	span := variable.Quantity().Span
	values := rangeValues(span, variable.Value, chartedValues)
	if f.arena.Roster().MayHaveState() {
		values = rangeValues(span, variable.Value, chartedWithState)
	}
	if figure.ofClassAlone {
		opponents = opponents[:1]
	}
	c := &report.Chart{
		X:      report.Axis{Label: variable.Title(), Min: span.Min, Max: span.Max, Whole: span.Step == math.Trunc(span.Step)},
		Y:      figure.Axis,
		Guides: []report.Guide{{At: variable.Value, Upright: true, Label: "now", Ink: report.MutedInk}},
	}
	c.Y.Unit = f.clock().Unit(c.Y.Unit)
	if figure.measure != nil {
		f.markTargets(c, variable.Key, *figure.measure)
	}
	var simulated atomic.Bool
	lines := func(fights []Fight, ofClasses bool) []report.Line {
		drawn := make([]report.Line, len(fights))
		_ = parallel.For(ctx, len(fights), func(k int) error { // It fails only if ctx ends, which the caller sees.
			fight := fights[k]
			drawn[k] = report.Line{Name: "v " + f.arena.Name(fight.opponent), Ink: f.ink(fight.opponent)}
			if ofClasses {
				drawn[k] = report.Line{Name: f.arena.Name(fight.class), Ink: f.ink(fight.class)}
			}
			for _, v := range values {
				pair := fight.pair().ForChart().At(index, v)
				result, err := figure.of(ctx, pair)
				if figure.measure != nil && pair.Sampling(ctx, *figure.measure).Simulated() {
					simulated.Store(true)
					if *figure.measure == project.Win {
						result = combat.Uncertain(result)
					}
				}
				if err != nil {
					result = math.NaN()
				}
				drawn[k].Points = append(drawn[k].Points, report.Point{X: v, Y: result})
			}
			return nil
		})
		return drawn
	}
	var againstOpponents []Fight
	for _, j := range opponents {
		againstOpponents = append(againstOpponents, Fight{f.arena, f.class, j})
	}
	c.Lines = lines(againstOpponents, figure.ofClassAlone)
	block := report.Block{ID: ByVariableID, Title: fmt.Sprintf("%s’s %s, by %s", f.arena.Name(f.class), figure.Label, variable.Key), Chart: c}

	// Where the opponent makes no difference to a kill, as among weapons, the classes are set side by side.
	differs := func(line report.Line) bool { return !slices.Equal(line.Points, c.Lines[0].Points) }
	if figure.measure != nil && figure.measure.IsToKill() && len(c.Lines) > 1 && !slices.ContainsFunc(c.Lines, differs) {
		var ofClasses []Fight
		for _, i := range slices.Concat([]int{f.class}, opponents[:min(len(opponents), chartedOpponents-1)]) {
			ofClasses = append(ofClasses, Fight{f.arena, i, f.opponent})
		}
		c.Lines, block.Title = lines(ofClasses, true), fmt.Sprintf("Each class’s %s, by %s", figure.Label, variable.Key)
		if len(ofClasses) < f.arena.Len() {
			block.Title = fmt.Sprintf("Some classes’ %s, by %s", figure.Label, variable.Key)
		}
	}
	if !f.arena.Roster().Reads(variable.Key) {
		block.Caption = "No formula of a fight reads " + variable.Key + " yet"
	} else if simulated.Load() {
		block.Caption = "Some points are simulated"
	}
	return block
}
