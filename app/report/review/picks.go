package review

import (
	"context"
	"fmt"
	"math"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/solver/metagame"
)

// The chart and the table of pick rates in both states.
const (
	PickRatesID = "pick-rate-changes"
	metagameID  = "metagame-changes"
)

// PickShift is a class's likely pick rate in both states: nil where it is not in play, or is
// left out as one of its fights is too large to work out.
type PickShift struct {
	Class  string   `json:"class"`
	Before *float64 `json:"likely_before"`
	After  *float64 `json:"likely_after"`
	// PerfectBefore and PerfectAfter are the rates if everyone played perfectly.
	PerfectBefore *float64 `json:"before"`
	PerfectAfter  *float64 `json:"after"`

	classesBefore, classesAfter int // in play
	// isNoise says that the classes are the same and no matchup has measurably moved.
	isNoise bool
}

type pickRates struct {
	shifts []PickShift
	chart  report.Block
	// mislead is set if players choose by more than the rates know: a cheap class is picked though it
	// loses one against one, and a rifle for the distances at which it wins.
	mislead bool
}

func (r *rosters) pickRates(ctx context.Context) (pickRates, error) {
	picks := pickRates{
		[]PickShift{}, report.Block{ID: PickRatesID, Title: "How the pick rates change"},
		r.after.Roster().CostsDiffer() || r.contest.HasSettings(),
	}
	if r.contest.HasSides && r.after.Len() > 2 {
		picks.chart.Chart = &report.Chart{Empty: "The classes are on two sides, so players do not pick among them all."}
		return picks, nil
	}
	if min(r.before.Len(), r.after.Len()) < 2 || max(r.before.Len(), r.after.Len()) > metagame.MaxClasses {
		picks.chart.Chart = &report.Chart{Empty: fmt.Sprintf("Pick rates need from 2 to %d classes in play.", metagame.MaxClasses)}
		return picks, nil
	}
	before, err := r.before.Metagame(ctx)
	if err != nil {
		return picks, err
	}
	after, err := r.after.Metagame(ctx)
	if err != nil {
		return picks, err
	}
	ghosted, _ := after.Ghosted(before.Report).Block(classes.PickRatesID)
	picks.chart.Caption, picks.chart.Chart = ghosted.Caption, ghosted.Chart
	picks.chart = picks.chart.MarkedSimulated(r.simulated())
	isNoise := len(r.shifts) == 0 && r.simulated() && len(r.shared) == max(r.before.Len(), r.after.Len())
	rate := func(all classes.Picks, class string) (likely, perfect *float64) {
		if i := slices.Index(all.Classes, class); i >= 0 {
			return report.OrNull(all.LikelyPickRates[i]), report.OrNull(all.PickRates[i])
		}
		return nil, nil
	}
	for i, class := range append(r.after.Names(), r.before.Names()...) {
		if _, stays := r.after.index[class]; i < r.after.Len() || !stays {
			shift := PickShift{Class: class, classesBefore: r.before.Len(), classesAfter: r.after.Len(), isNoise: isNoise}
			shift.Before, shift.PerfectBefore = rate(before.Result, class)
			shift.After, shift.PerfectAfter = rate(after.Result, class)
			picks.shifts = append(picks.shifts, shift)
		}
	}
	return picks, nil
}

// table lists only the rates that have moved.
func (p pickRates) table() report.Block {
	t := &report.Table{Columns: []report.Column{
		{Key: "class", Heading: "Class"}, {Key: "before", Heading: "Before"}, {Key: "after", Heading: "After"}, {Key: "change", Heading: "Points"},
	}}
	cell := func(rate *float64) report.Cell {
		if rate == nil {
			return report.Cell{}
		}
		return report.Number(*rate, project.Chance)
	}
	for _, s := range p.shifts {
		before, after := cell(s.Before), cell(s.After)
		if by := after.Number - before.Number; math.Abs(by) >= 0.0005 && !s.isNoise {
			t.Add(report.Text(s.Class), before, after, report.Number(by, project.Points))
		}
	}
	return report.Block{ID: metagameID, Title: "Likely pick rates that moved", Table: t}.MarkedSimulated(p.chart.IsMarkedSimulated())
}
