package classes

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/parallel"
)

// SweepID is the chart of one class's results as one of its stats changes.
const SweepID = "sweep"

const (
	// sweepOpponents is how many lines the chart can label.
	sweepOpponents = 4
	// The most values that are tried: many for plain fights, which cost next to nothing.
	plainSweep, richSweep = 300, 40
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
	for _, t := range a.design.Targets {
		i, inPlay := a.byName[t.Class]
		j, opposed := a.byName[t.Against]
		if inPlay && opposed && (i == class || j == class) {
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

// varied is the fight with one of the first class's stats changed.
func (p pair) varied(stat project.Stat, value float64) pair {
	changed := p.a.with(stat, value)
	p.a = &changed
	return p
}

// stepped reports whether the stat moves the fight only through a fixed number of hits to kill.
func (p pair) stepped(ctx context.Context, stat project.Stat) bool {
	switch stat {
	case project.HP, project.Armour:
		return p.hits(ctx).fixedB
	case project.Damage:
		return p.hits(ctx).fixedA
	}
	return stat == project.Shots
}

func (a *Arena) sweep(ctx context.Context, class, picked int, focus Focus) (report.Block, error) {
	field, measure := focus.Stat.Field(), focus.Measure
	current, span := field.Of(a.class(class)), a.span(class, focus.Stat, focus)
	opponents := a.opponents(class, picked)
	c := &report.Chart{
		X:      report.Axis{Label: field.Label, Unit: field.Unit, Min: span.Min, Max: span.Max, Whole: field.Whole},
		Y:      [...]report.Axis{project.Win: report.ChanceAxis(""), project.HPLeft: {Unit: project.Share, Min: -1, Max: 1}, project.TimeToKill: {Unit: project.Duration}}[measure],
		Guides: []report.Guide{{At: current, Upright: true, Ink: report.MutedInk}},
		Lines:  make([]report.Line, len(opponents)), Spots: make([]report.Spot, len(opponents)),
	}
	err := parallel.For(ctx, len(opponents), func(k int) error {
		j := opponents[k]
		p, count := a.pair(class, j), richSweep
		if p.plain() && measure == project.Win && focus.Stat <= project.Accuracy {
			count = plainSweep
		}
		line := report.Line{Name: "v " + a.name(j), Ink: a.ink(j), Steps: p.stepped(ctx, focus.Stat)}
		for _, v := range sweepValues(field.Quantity, span, current, count) {
			if err := ctx.Err(); err != nil {
				return err
			}
			result, err := p.varied(focus.Stat, v).measure(ctx, measure)
			if err != nil {
				result = math.NaN() // A gap where a value is past what can be worked out.
			}
			line.Points = append(line.Points, report.Point{X: v, Y: result})
			if v == current {
				c.Spots[k] = report.Spot{Point: report.Point{X: v, Y: result}, Ink: line.Ink}
			}
		}
		c.Lines[k] = line
		return nil
	})
	verb := "changes"
	if strings.HasSuffix(field.Label, "s") {
		verb = "change"
	}
	caption := "Its " + [...]string{project.Win: "win chance", project.HPLeft: "share of hit points left, less the opponent’s", project.TimeToKill: "time to kill"}[measure]
	if err == nil && c.Lines[0].Steps && focus.Stat != project.Shots {
		caption += "; it is flat until the hits to kill change"
	}
	return report.Block{ID: SweepID, Title: fmt.Sprintf("If %s’s %s %s", a.name(class), strings.ToLower(field.Label), verb), Caption: caption, Chart: c}, err
}

func (a *Arena) span(class int, stat project.Stat, focus Focus) project.Limits {
	f := &a.fighters[class]
	if held := focus.Spans[stat]; held.Min < held.Max {
		return stat.Field().Holding(held, stat.Field().Of(f.class))
	}
	return a.design.SliderSpan(&f.class, stat)
}

// breakpoints lists the values of hit points or damage at which the hits to kill change.
func (a *Arena) breakpoints(ctx context.Context, class, opponent int, stat project.Stat, focus Focus) []float64 {
	p := a.pair(class, opponent)
	if !p.stepped(ctx, stat) {
		return nil
	}
	var found []float64
	var last float64
	for i, v := range sweepValues(stat.Field().Quantity, a.span(class, stat, focus), stat.Field().Of(p.a.class), plainSweep) {
		varied := p.varied(stat, v)
		if stat == project.HP {
			varied = varied.swapped()
		}
		count, _ := varied.hitsToKill(ctx)
		if math.IsNaN(count) {
			continue
		}
		if i > 0 && count != last {
			found = append(found, v)
		}
		last = count
	}
	return found
}
