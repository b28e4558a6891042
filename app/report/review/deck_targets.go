package review

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
)

// liveTargets lists the targets of the later state, the furthest missed first, and then those that were furthest off before.
func (r *rosters) liveTargets() []TargetShift {
	live := slices.DeleteFunc(slices.Clone(r.targets), func(t TargetShift) bool { return t.now == nil })
	slices.SortStableFunc(live, func(a, b TargetShift) int {
		return cmp.Or(cmp.Compare(miss(b.now), miss(a.now)), cmp.Compare(miss(b.was), miss(a.was)))
	})
	return live
}

// liveWishes lists the later state's targets that are asked for only if possible, each with its worst case.
func (r *rosters) liveWishes() []TargetShift {
	return slices.DeleteFunc(slices.Clone(r.wishes), func(t TargetShift) bool { return t.now == nil })
}

// miss is how far a result is from its target, on a scale that all measures share. It is 0 if that is met, or there is none.
func miss(c *game.Check) float64 {
	if c == nil || c.Met {
		return 0
	}
	if off := math.Abs(classes.OffBy(*c)); !math.IsNaN(off) {
		return max(c.Target.Relative(off), noise)
	}
	return noise
}

func (t TargetShift) isMet() bool { return t.now != nil && t.now.Met }

// targetsClause reads "all 3 targets are met". It is empty if there are none.
func (r *rosters) targetsClause() string {
	total, met := len(r.after.whole), r.after.met()
	switch {
	case total == 0:
		return ""
	case total == 1 && met == 1:
		return "the target is met"
	case met < total && r.after.missed() == 0:
		return "every target that must hold is met"
	case total == 1 && len(r.after.checks) > 1:
		cases := len(r.after.checks)
		missed := cases - countOf(r.targets, TargetShift.isMet)
		return fmt.Sprintf("the target is missed in %s of %s cases", report.Thousands(int64(missed)), report.Thousands(int64(cases)))
	case total == 1:
		return "the target is missed"
	case met == total:
		return fmt.Sprintf("all %d targets are met", total)
	case met == 0:
		return fmt.Sprintf("none of the %d targets is met", total)
	case met == 1:
		return fmt.Sprintf("1 of %d targets is met", total)
	}
	return fmt.Sprintf("%d of %d targets are met", met, total)
}

// resultBefore is what a target's result was. For a new target it is that of its matchup, or NaN if that is not known.
func (r *rosters) resultBefore(t TargetShift) float64 {
	switch {
	case t.was != nil:
		return t.was.Actual
	case t.target.Measure == project.Win && t.target.At.IsEmpty():
		return r.before.chances.Of(t.target.Class, t.target.Against)
	}
	return math.NaN()
}

// targetsFinding adds how many were met before, if that differs. A new target was neither met nor missed, so there is then no such count.
func (r *rosters) targetsFinding() string {
	finding := capitalised(r.targetsClause())
	if slices.ContainsFunc(r.targets, func(t TargetShift) bool { return t.was == nil }) && len(r.after.whole) > 1 {
		return finding
	}
	hasFigure := len(r.after.whole) > 1 && (r.after.missed() > 0 || r.after.met() == len(r.after.whole))
	if hasFigure && len(r.before.whole) > 0 {
		return finding + since(float64(r.before.met()), float64(r.after.met()), project.Decimal)
	}
	wasMet := countOf(r.targets, func(t TargetShift) bool { return t.was != nil && t.was.Met })
	if cases := len(r.after.checks); cases > 1 && r.after.missed() == 0 {
		finding += " in all " + report.Thousands(int64(cases)) + " cases"
		if len(r.before.checks) > 0 {
			finding += since(float64(wasMet), float64(cases), project.Decimal)
		}
	}
	return finding
}

func pickTargets(ctx context.Context, d *dossier) ([]pick, error) {
	r, err := d.rosters(ctx)
	if err != nil {
		return nil, err
	}
	return pickIf(len(r.after.whole) > 0 && (d.coversClasses() || r.after.missed() > 0), overview), nil
}

func showTargets(ctx context.Context, d *dossier, _ string) (report.Block, error) {
	r, err := d.rosters(ctx)
	if err != nil || len(r.after.whole) == 0 {
		return nothingToShow(), err
	}
	live, wishes := r.liveTargets(), r.liveWishes()
	block := report.Block{Title: r.targetsFinding(), Caption: "Shown because these are what was wanted."}
	block = block.MarkedSimulated(slices.ContainsFunc(live, TargetShift.isSimulated))
	if len(live) > 1 && !live[0].isMet() {
		block.Caption += " The furthest off come first."
	}
	if slices.ContainsFunc(live, func(t TargetShift) bool { return t.target.Measure == project.Edge }) {
		block.Caption += " Value for cost is how much more a class gives for the money, in a model of large armies."
	}
	if block.Chart = targetsChart(live); block.Chart != nil {
		block.Caption += " Blue is on target, and orange is not."
		if len(live) > mostPaired { // The bars may have no room for their figures.
			byResult := func(a, b TargetShift) int { return cmp.Compare(*a.After, *b.After) }
			format := live[0].now.Unit().Format
			least, most := *slices.MinFunc(live, byResult).After, *slices.MaxFunc(live, byResult).After
			block.Caption += fmt.Sprintf(" They run from %s to %s.", format(least), format(most))
		}
		for _, t := range wishes {
			status, _ := classes.Status(*t.now)
			block.Caption += fmt.Sprintf(" “%s” (%s): %s.", classes.TargetName(t.target), t.wanted(), status)
		}
		return block, nil
	}
	block.Table = &report.Table{Columns: []report.Column{
		{Key: "target", Heading: "Target"}, {Key: "wanted", Heading: "Wanted"},
		{Key: "before", Heading: "Before"}, {Key: "after", Heading: "After"}, {Key: "status", Heading: "Status"},
	}}
	news := countOf(live, func(t TargetShift) bool { return miss(t.now)+miss(t.was) > 0 })
	for _, t := range slices.Concat(live[:min(news, mostRows/2)], wishes, live[min(news, mostRows/2):]) { // A cut must not lose the wishes.
		var before report.Cell
		unit := t.now.Unit()
		if was := r.resultBefore(t); !math.IsNaN(was) {
			before = report.Number(was, unit)
		}
		status, tone := classes.Status(*t.now)
		block.Table.Add(report.Text(classes.TargetName(t.target)), report.Text(t.wanted()),
			before, report.Number(t.now.Actual, unit), report.Text(status).Toned(tone))
	}
	if !d.changed() {
		block.Table = withoutBefore(block.Table)
	}
	return fitted(block), nil
}

// withoutBefore suits a table to a deck that has no changes.
func withoutBefore(t *report.Table) *report.Table {
	i := t.ColumnIndex("before")
	t.DeleteColumn(i)
	t.Columns[i].Heading = "Result"
	return t
}

// How many targets a chart has room to name: those between two classes, and those of one class against the rest.
const mostPaired, mostBars = 5, 16

// aimEnds returns a target's value, or those ends of its band that are not open.
func aimEnds(t project.Target) []float64 {
	aim := t.Aim()
	if t.Measure == project.Edge { // Its tolerance is wide enough to see.
		aim = t.Accepts()
	}
	ends := slices.Compact([]float64{aim.Max, aim.Min})
	return slices.DeleteFunc(ends, func(end float64) bool { return math.IsInf(end, 0) })
}

// aimGuides rules a chart at a target's ends, and names the first.
func aimGuides(t project.Target, clock project.Clock) (guides []report.Guide) {
	for _, at := range aimEnds(t) {
		guides = append(guides, report.Guide{At: at, Ink: report.TextInk})
	}
	guides[0].Label = "wanted " + classes.TargetBand(t, clock) // A valid target has an end.
	return guides
}

// targetsChart draws a few targets that all ask for the same result. For any others it is nil.
func targetsChart(live []TargetShift) *report.Chart {
	if len(live) == 0 {
		return nil
	}
	first := live[0].target
	differs := func(t TargetShift) bool {
		sameAim := t.target.Measure == first.Measure && t.wanted() == live[0].wanted()
		sameForm := (t.target.Against == "") == (first.Against == "") // both against one class, or both on average
		isPlain := t.target.At.IsEmpty() && t.target.AgainstGroup == "" && t.target.Encounter == ""
		return !sameAim || !sameForm || !isPlain || t.After == nil
	}
	if len(live) > mostBars || len(live) > mostPaired && first.Against != "" || slices.ContainsFunc(live, differs) {
		return nil
	}
	// It is a line and no guide, so that its name stands in the margin, clear of the figures on the bars.
	c := &report.Chart{Y: classes.MeasureAxis(first.Measure, live[0].now.Clock)}
	for i, at := range aimEnds(first) {
		wanted := report.Line{Name: "wanted " + live[0].wanted(), Unlabelled: i > 0, Ink: report.TextInk, Dashed: true}
		wanted.Points = []report.Point{{X: -0.5, Y: at}, {X: float64(len(live)) - 0.5, Y: at}}
		c.Lines = append(c.Lines, wanted)
	}
	now := report.Bars{Labelled: true}
	was := report.Bars{Labelled: len(live) <= mostPaired, Ghost: true, Ink: report.MutedInk}
	hasMoved := false
	for i, t := range live {
		name, ink := classes.TargetName(t.target), report.UnderInk
		if first.Against == "" {
			name, c.X.Label = t.target.Class, "Each class against the rest"
		}
		if t.isMet() {
			ink = report.OverInk
		}
		c.X.Names, now.Inks = append(c.X.Names, name), append(now.Inks, ink)
		now.Points = append(now.Points, report.Point{X: float64(i), Y: *t.After})
		if t.Before != nil {
			was.Points = append(was.Points, report.Point{X: float64(i), Y: *t.Before})
			hasMoved = hasMoved || math.Abs(*t.Before-*t.After) > noise
		}
	}
	if c.Bars = []report.Bars{now}; hasMoved {
		c.Bars = append(c.Bars, was)
	}
	return c
}
