package classes

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/parallel"
)

// SweepID is the chart of one class's results as one of its stats changes.
const SweepID = "sweep"

const (
	// sweepOpponents is how many lines the chart can label.
	sweepOpponents = 4
	// The most values that are tried: many for plain fights, which cost next to nothing,
	// and few for long ones, which may cost seconds each.
	plainSweep, richSweep, stateSweep, longSweep = 300, 40, 16, 4
)

// sweepValues spreads at most count round values over the span, and adds the current one.
func sweepValues(q project.Quantity, span project.Limits, current float64, count int) []float64 {
	step := report.RoundUp((span.Max - span.Min) / float64(count))
	if q.Whole {
		step = max(step, 1)
	} else if step > 0.1 && step < 1 && span.Max-span.Min > 40 {
		step = 1 // Nobody gives a class half a hit point of a hundred.
	}
	values := []float64{span.Min, current, span.Max}
	for k := math.Ceil(span.Min / step); k*step < span.Max; k++ {
		values = append(values, project.Tidy(k*step))
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// opponents lists those worth a line: the picked one, those in the class's targets, then the rest.
func (a *Arena) opponents(class, picked int) []int {
	wanted := []int{picked}
	for _, t := range a.Roster().Targets {
		i, j, paired := a.TargetPair(t)
		if paired && (i == class || j == class) {
			wanted = append(wanted, i+j-class)
		}
	}
	for j := range min(a.Len(), sweepOpponents+1) {
		wanted = append(wanted, j)
	}
	var shown []int
	for _, j := range wanted {
		if j != class && len(shown) < sweepOpponents && !slices.Contains(shown, j) {
			shown = append(shown, j)
		}
	}
	return shown
}

// MeasureAxis is the upright axis of a chart of one measure.
func MeasureAxis(measure project.Measure, clock project.Clock) report.Axis {
	switch measure {
	case project.HPLeft:
		return report.Axis{Label: "Lead in hit points left", Unit: project.Share, Min: -1, Max: 1}
	case project.TimeToKill, project.AttacksToKill, project.Edge:
		return report.Axis{Label: project.Measures[measure].Label, Unit: measure.Shown(clock)}
	}
	return report.ChanceAxis("Chance to win")
}

// inSentence makes the label of a stat fit after a name. One such as "DEX" keeps its capitals.
func inSentence(label string) string {
	if _, size := utf8.DecodeRuneInString(label); label[size:] != strings.ToLower(label[size:]) {
		return label
	}
	return strings.ToLower(label)
}

// sweep draws the line of the first opponent in full, and the others faintly behind it.
func (a *Arena) sweep(ctx context.Context, class int, opponents []int, focus Focus) (report.Block, error) {
	field, measure := a.Roster().Field(focus.Stat), focus.Measure
	current, span := *field.Ref(a.Class(class)), a.span(class, focus.Stat, focus)
	c := &report.Chart{
		X:      report.Axis{Label: field.Label, Unit: field.Unit, Min: span.Min, Max: span.Max, Whole: field.Whole},
		Y:      MeasureAxis(measure, a.Roster().Rules.Clock),
		Guides: []report.Guide{{At: current, Upright: true, Label: report.NowLabel, Ink: report.MutedInk}},
		Lines:  make([]report.Line, len(opponents)), Spots: make([]report.Spot, 1),
	}
	var simulated atomic.Bool
	err := parallel.For(ctx, len(opponents), func(k int) error {
		j := opponents[k]
		p, count := a.Pair(class, j), richSweep
		steps := p.MovesInSteps(ctx, focus.Stat)
		isCheap := p.IsPlain() && measure == project.Win && focus.Stat.IsPlain() || steps && measure == project.Edge
		switch {
		case isCheap && !a.Roster().HasOwnRules():
			count = plainSweep
		case p.With(focus.Stat, span.Min).IsLong(ctx) || p.With(focus.Stat, span.Max).IsLong(ctx):
			count = longSweep
		case p.With(focus.Stat, span.Max).HasState():
			count = stateSweep
		}
		line := report.Line{Name: "v " + a.Name(j), Ink: a.ink(j), Faint: k > 0, Steps: steps}
		values := sweepValues(field.Quantity, span, current, count)
		results, err := p.Sweep(ctx, focus.Stat, values, measure)
		if err != nil {
			return err
		}
		for n, v := range values {
			point := report.Point{X: v, Y: results[n]}
			line.Points = append(line.Points, point)
			if v == current && k == 0 {
				c.Spots[0] = report.Spot{Point: point, Ink: line.Ink}
			}
		}
		isSimulatedAt := func(v float64) bool {
			return p.ForChart().With(focus.Stat, v).Sampling(ctx, measure).Simulated()
		}
		if slices.ContainsFunc(values, isSimulatedAt) {
			simulated.Store(true)
		}
		c.Lines[k] = line
		return nil
	})
	verb := "changes"
	if strings.HasSuffix(field.Label, "s") {
		verb = "change"
	}
	caption := "The bold line is against " + a.Name(opponents[0])
	if err == nil && c.Lines[0].Steps && focus.Stat != project.Shots {
		caption += "; it is flat until the hits to kill change"
	}
	title := fmt.Sprintf("If %s’s %s %s", a.Name(class), inSentence(field.Label), verb)
	block := report.Block{ID: SweepID, Title: title, Caption: caption, Chart: c}
	return block.MarkedSimulated(simulated.Load()), err
}

func (a *Arena) span(class int, stat project.Stat, focus Focus) project.Limits {
	if held := focus.Spans.Of(stat); held.Min < held.Max {
		field := a.Roster().Field(stat)
		return field.Holding(held, *field.Ref(a.Class(class)))
	}
	return a.Roster().SliderSpan(a.Class(class), stat)
}

// breakpoints lists the values on sliders at which the hits to kill change. The sliders are those of
// hit points and damage or, under the designer's own rules, where any stat may be either, the focused one.
func (a *Arena) breakpoints(ctx context.Context, class, opponent int, focus Focus) map[project.Stat][]float64 {
	stats := []project.Stat{project.HP, project.Damage}
	if a.Roster().HasOwnRules() {
		stats = []project.Stat{focus.Stat}
	}
	found := map[project.Stat][]float64{}
	for _, stat := range stats {
		field := a.Roster().Field(stat)
		values := sweepValues(field.Quantity, a.span(class, stat, focus), *field.Ref(a.Class(class)), plainSweep)
		found[stat] = a.Pair(class, opponent).Breakpoints(ctx, stat, values)
	}
	return found
}
