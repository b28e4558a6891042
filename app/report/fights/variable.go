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
	{Label: "time to kill", Axis: report.Axis{Label: "Time, on average", Unit: project.Duration}, of: measured(project.TimeToKill), measure: new(project.TimeToKill)},
	{Label: "lead in hit points", Axis: report.Axis{Label: "Share left, less the opponent’s", Unit: project.Share, Min: -1, Max: 1}, of: measured(project.HPLeft), measure: new(project.HPLeft)},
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
		Lines:  make([]report.Line, len(opponents)),
	}
	c.Y.Unit = f.clock().Unit(c.Y.Unit)
	var simulated atomic.Bool
	_ = parallel.For(ctx, len(opponents), func(k int) error { // It fails only if ctx ends, which the caller sees.
		j := opponents[k]
		line := report.Line{Name: "v " + f.arena.Name(j), Ink: f.ink(j)}
		if figure.ofClassAlone {
			line = report.Line{Name: f.arena.Name(f.class), Ink: f.ink(f.class)}
		}
		for _, v := range values {
			pair := f.arena.Pair(f.class, j).ForChart().At(index, v)
			result, err := figure.of(ctx, pair)
			if figure.measure != nil && pair.Sampling(ctx, *figure.measure).Simulated() {
				simulated.Store(true)
			}
			if err != nil {
				result = math.NaN()
			}
			line.Points = append(line.Points, report.Point{X: v, Y: result})
		}
		c.Lines[k] = line
		return nil
	})
	block := report.Block{ID: ByVariableID, Title: fmt.Sprintf("%s’s %s, by %s", f.arena.Name(f.class), figure.Label, variable.Key), Chart: c}
	if !f.arena.Roster().Reads(variable.Key) {
		block.Caption = "No formula of a fight reads " + variable.Key + " yet"
	} else if simulated.Load() {
		block.Caption = "Some points are simulated"
	}
	return block
}
