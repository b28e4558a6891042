package encounters

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/combat"
	"ballast/solver/parallel"
	"ballast/solver/rules"
)

// The charts of an encounter.
const (
	CourseID     = "encounter-course"
	ByEnemiesID  = "encounter-by-enemies"
	ByVariableID = "encounter-by-variable"
)

const (
	partyInk, enemiesInk = report.OverInk, report.UnderInk
	// drawnInstants is the most instants that get a point of their own.
	drawnInstants = 400
	// chartedPoints is about how many other fights a chart works out.
	chartedPoints = 10
)

// courseChart shows each side's chance to have won by each time.
func (f Fight) courseChart(s *combat.Summary) report.Block {
	block := report.Block{ID: CourseID, Title: "How long it takes"}
	if s.Win+s.Loss == 0 {
		block.Chart = &report.Chart{Empty: "Neither side ever wins."}
		return block
	}
	x, offset := report.Axis{Label: "Seconds", Unit: project.Figure}, 0.0
	if f.clock() == project.InTurns {
		x, offset = report.Axis{Label: "Turn", Unit: project.Figure, Whole: true}, 1
	}
	won := report.Line{Name: "won", Ink: partyInk, Steps: true, Points: []report.Point{{}}}
	lost := report.Line{Name: "lost", Ink: enemiesInk, Steps: true, Points: []report.Point{{}}}
	var sum combat.Odds
	stride := len(s.Timeline)/drawnInstants + 1
	for i, at := range s.Timeline {
		sum.Win, sum.Draw, sum.Loss = sum.Win+at.Win, sum.Draw+at.Draw, sum.Loss+at.Loss
		settled := sum.Win+sum.Loss > s.Win+s.Loss-seenChance
		if settled || i%stride == 0 {
			won.Points = append(won.Points, report.Point{X: at.Time + offset, Y: sum.Win})
			lost.Points = append(lost.Points, report.Point{X: at.Time + offset, Y: sum.Loss})
		}
		if settled {
			break
		}
	}
	x.Max = report.Headroom(won.Points[len(won.Points)-1].X)
	block.Caption = "The chance that the party has won, or lost, by then" + report.SimulatedNote(s.Sampling)
	if s.Truncated {
		block.Caption += "; later ends are left out"
	} else {
		won.Points = append(won.Points, report.Point{X: x.Max, Y: s.Win})
		lost.Points = append(lost.Points, report.Point{X: x.Max, Y: s.Loss})
	}
	block.Chart = &report.Chart{X: x, Y: report.ChanceAxis("Chance"), Lines: []report.Line{won, lost}}
	return block
}

// variations holds the party's chance to win at some values of one number. It is NaN where the fight cannot be worked out.
type variations struct {
	vary    func(value float64) game.Encounter
	chances map[float64]combat.Estimate
}

func newVariations(current float64, now *combat.Summary, vary func(float64) game.Encounter) *variations {
	return &variations{vary, map[float64]combat.Estimate{current: {Value: now.Win, Sampling: now.Sampling}}}
}

// add works out the values that are new, and returns the chance at the last one.
func (v *variations) add(ctx context.Context, values ...float64) float64 {
	found := make([]combat.Estimate, len(values))
	_ = parallel.For(ctx, len(values), func(i int) error { // It fails only if ctx ends, which the report's caller sees.
		var known bool
		if found[i], known = v.chances[values[i]]; known {
			return nil
		}
		found[i].Value = math.NaN()
		if s, err := v.vary(values[i]).Summary(ctx, combat.Brisk); err == nil {
			found[i] = combat.Estimate{Value: s.Win, Sampling: s.Sampling}
		}
		return nil
	})
	for i, value := range values {
		v.chances[value] = found[i]
	}
	return found[len(found)-1].Value
}

func (v *variations) points() (points []report.Point) {
	for _, value := range slices.Sorted(maps.Keys(v.chances)) {
		points = append(points, report.Point{X: value, Y: report.Estimated(v.chances[value].Value, v.chances[value].Sampling)})
	}
	return points
}

// note ends a caption by saying what is simulated or missing.
func (v *variations) note() (note string) {
	simulated, missing := 0, false
	for _, chance := range v.chances {
		missing = missing || math.IsNaN(chance.Value)
		if chance.Simulated() {
			simulated++
		}
	}
	switch {
	case simulated == len(v.chances):
		note = "; simulated, with a standard error of at most " + report.ErrorPoints(rules.MaxError)
	case simulated > 0:
		note = fmt.Sprintf("; %d of %d are simulated, with a standard error of at most %s",
			simulated, len(v.chances), report.ErrorPoints(rules.MaxError))
	}
	if missing {
		note += "; a gap is a fight that cannot be worked out"
	}
	return note
}

// byEnemies answers how many of the most numerous enemy the party can take.
func (f Fight) byEnemies(ctx context.Context, now *combat.Summary) report.Block {
	e := f.encounter
	index := e.MainEnemy()
	troop := e.Sides[project.Enemies][index]
	limit := float64(rules.MaxUnits-e.Units(project.Enemies)) + troop.Count
	v := newVariations(troop.Count, now, func(count float64) game.Encounter { return e.WithEnemies(index, int(count)) })

	// The chart runs on until the party's chance is all but gone.
	const hopeless = 0.05
	most := min(troop.Count+1, limit)
	for v.add(ctx, most) > hopeless && most < limit && ctx.Err() == nil {
		most = min(math.Ceil(most*1.4), limit)
	}
	counts := []float64{1}
	for step := math.Ceil(most / chartedPoints); counts[len(counts)-1] < most; {
		counts = append(counts, min(step*float64(len(counts)), most))
	}
	if fewer := troop.Count - 1; fewer > 0 && !slices.Contains(counts, fewer) {
		counts = append(counts, fewer) // One fewer is what a designer tries first.
	}
	v.add(ctx, counts...)
	taken := mostTaken(ctx, v)

	c := &report.Chart{X: report.Axis{Label: "How many " + troop.Class, Whole: true}, Y: report.ChanceAxis("Chance to win")}
	if points := v.points(); most <= chartedPoints {
		bars := report.Bars{Name: "The party wins", Ink: partyInk, Points: points, Labelled: true}
		for _, point := range points {
			ink := report.MutedInk
			if point.X == troop.Count {
				ink = partyInk
			}
			bars.Inks = append(bars.Inks, ink)
		}
		c.Bars = []report.Bars{bars}
	} else {
		c.Lines = []report.Line{{Name: "The party wins", Unlabelled: true, Ink: partyInk, Points: points, Dots: true}}
		c.Guides = []report.Guide{{At: troop.Count, Upright: true, Label: report.NowLabel, Ink: report.MutedInk}}
	}
	caption := "The party wins at least half the time against up to " + project.Troop{Class: troop.Class, Count: taken}.Counted()
	switch taken {
	case 0:
		caption = "The party wins less than half the time even against one " + troop.Class
	case limit:
		caption += ", the most that a side may have"
	}
	if len(e.Sides[project.Enemies]) > 1 {
		caption += ", with the other enemies as they are"
	}
	if len(c.Bars) > 0 { // Not in the axis's label, by which a chart finds its ghost.
		caption += "; it now faces " + project.Decimal(troop.Count)
	}
	return report.Block{ID: ByEnemiesID, Title: "How many can they take?", Caption: caption + v.note(), Chart: c}
}

// mostTaken returns the count at which the party last wins half the time before it first does not, or 0. It halves the gaps in v until it knows.
func mostTaken(ctx context.Context, v *variations) (wins float64) {
	fails := math.NaN()
	for _, point := range v.points() {
		if !(point.Y >= 0.5) {
			fails = point.X
			break
		}
		wins = point.X
	}
	for fails-wins > 1 && ctx.Err() == nil {
		if middle := math.Floor((wins + fails) / 2); v.add(ctx, middle) >= 0.5 {
			wins = middle
		} else {
			fails = middle
		}
	}
	return wins
}

func (f Fight) byVariable(ctx context.Context, index int, now *combat.Summary) report.Block {
	variable := f.arena.Roster().Variables[index]
	span := variable.Quantity().Span
	values := make([]float64, chartedPoints)
	for k := range values {
		values[k] = span.Snap(span.Min + (span.Max-span.Min)*float64(k)/(chartedPoints-1))
	}
	v := newVariations(variable.Value, now, func(value float64) game.Encounter { return f.encounter.At(index, value) })
	v.add(ctx, slices.Compact(values)...)
	c := &report.Chart{
		X:      report.Axis{Label: variable.Title(), Min: span.Min, Max: span.Max, Whole: span.Step == math.Trunc(span.Step)},
		Y:      report.ChanceAxis("Chance to win"),
		Guides: []report.Guide{{At: variable.Value, Upright: true, Label: report.NowLabel, Ink: report.MutedInk}},
		Lines:  []report.Line{{Name: "The party wins", Unlabelled: true, Ink: partyInk, Points: v.points(), Dots: true}},
	}
	return report.Block{ID: ByVariableID, Title: "By " + variable.Key, Caption: "The party’s chance to win" + v.note(), Chart: c}
}
