package review

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
)

func (s PickShift) isPicked() bool {
	return s.After != nil && !classes.IsRarelyPicked(*s.After, s.classesAfter)
}

func (s PickShift) wasPicked() bool {
	return s.Before != nil && !classes.IsRarelyPicked(*s.Before, s.classesBefore)
}

func (s PickShift) isKnown() bool { return s.After != nil }

func (s PickShift) rates() (before, after float64) {
	return *cmp.Or(s.Before, new(0.0)), *cmp.Or(s.After, new(0.0))
}

// hasMoved passes over a move of less than a point.
func (s PickShift) hasMoved() bool {
	before, after := s.rates()
	return math.Abs(after-before) >= 0.01 && !s.isNoise
}

// tells reports whether there are enough classes for pick rates to say more than the matchups do,
// and whether they are a fair guess.
func (p pickRates) tells() bool { return !p.mislead && countOf(p.shifts, PickShift.isKnown) > 2 }

func (p pickRates) finding() string {
	total, picked := countOf(p.shifts, PickShift.isKnown), countOf(p.shifts, PickShift.isPicked)
	moved := since(float64(countOf(p.shifts, PickShift.wasPicked)), float64(picked), project.Decimal)
	if picked == total {
		return fmt.Sprintf("Players are likely to use all %d classes%s", total, moved)
	}
	return fmt.Sprintf("Players are likely to use %d of %d classes%s", picked, total, moved)
}

func pickPickRates(ctx context.Context, d *dossier) ([]pick, error) {
	picks, err := d.pickRates(ctx)
	if err != nil || !picks.tells() {
		return nil, err
	}
	return pickIf(!d.changed() || slices.ContainsFunc(picks.shifts, PickShift.hasMoved), moved), nil
}

func showPickRates(ctx context.Context, d *dossier, _ string) (report.Block, error) {
	picks, err := d.pickRates(ctx)
	if err != nil || !picks.tells() {
		return nothingToShow(), err
	}
	block := report.Block{
		Title:   picks.finding(),
		Caption: "Shown because a class that nobody picks is wasted. It is a model of players who favour what wins, but do not play perfectly.",
	}
	shown := slices.Clone(picks.shifts)
	slices.SortStableFunc(shown, func(a, b PickShift) int { return cmp.Compare(math.Max(b.rates()), math.Max(a.rates())) })
	if len(shown) > glancedClasses {
		shown = shown[:glancedClasses]
		block.Caption += fmt.Sprintf(" These are the %d most picked.", glancedClasses)
	}
	block.Chart = &report.Chart{Y: report.Axis{Label: "Share of all picks", Unit: project.Chance}}
	now := report.Bars{Name: "After", Labelled: true, Ink: report.OverInk}
	was := report.Bars{Name: "After", Labelled: true, Ink: report.MutedInk, Ghost: true}
	for i, s := range shown {
		before, after := s.rates()
		block.Chart.X.Names = append(block.Chart.X.Names, s.Class)
		was.Points = append(was.Points, report.Point{X: float64(i), Y: before})
		now.Points = append(now.Points, report.Point{X: float64(i), Y: after})
	}
	block.Chart.Bars = []report.Bars{now}
	if slices.ContainsFunc(shown, PickShift.hasMoved) {
		block.Chart.Bars = append(block.Chart.Bars, was)
	}
	return block.MarkedSimulated(picks.chart.IsMarkedSimulated()), nil
}
