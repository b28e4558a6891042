package classes

import (
	"cmp"
	"context"
	"math"
	"slices"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
)

// The chart and the table of what a little more of each stat does for one class.
const (
	GainsID      = "what-helps"
	GainsTableID = "what-helps-table"
)

// gains reports what 5% more of each stat does for a class, the largest gain first.
func (a *Arena) gains(ctx context.Context, class int) ([]report.Block, error) {
	gains, err := a.Gains(ctx, class)
	if err != nil {
		return nil, err
	}
	what, of := "Win chance", func(g game.Gain) float64 { return g.Win }
	if a.Roster().UsualMeasure() == project.HPLeft {
		what, of = "HP left", func(g game.Gain) float64 { return g.HPLeft }
	}
	slices.SortStableFunc(gains, func(x, y game.Gain) int { return cmp.Compare(of(y), of(x)) })

	c := &report.Chart{Y: report.Axis{Label: what + ", in points", Unit: project.Points}}
	bars := report.Bars{Name: what, Ink: a.ink(class), Labelled: true}
	t := &report.Table{Columns: []report.Column{
		{Key: "stat", Heading: "Stat"}, {Key: "from", Heading: "From"}, {Key: "to", Heading: "To"},
		{Key: "win", Heading: "Win chance"}, {Key: "hp_left", Heading: "HP left"}, {Key: "worth", Heading: "Worth (a model)"},
	}}
	for i, g := range gains {
		c.X.Names = append(c.X.Names, g.Stat.Label)
		if !math.IsNaN(of(g)) {
			bars.Points = append(bars.Points, report.Point{X: float64(i), Y: of(g)})
		}
		t.Add(
			report.Text(g.Stat.Label),
			report.Number(g.From, g.Stat.Unit),
			report.Number(g.To, g.Stat.Unit),
			report.Number(g.Win, project.Points),
			report.Number(g.HPLeft, project.Points),
			report.Number(math.Expm1(g.Edge), project.Share),
		)
	}
	c.Bars = []report.Bars{bars}
	if len(bars.Points) == 0 {
		c.Empty = "No stat of this class can be tried at 5% more."
	}
	r := report.Report{Blocks: []report.Block{
		{ID: GainsID, Title: "What helps " + a.Name(class) + " most", Caption: what + " against the rest, for 5% more of one stat", Chart: c},
		{
			ID: GainsTableID, Title: "With 5% more", Table: t,
			Caption: "Win chance and HP left are in points. A gain of 0 means that no hits to kill change so soon",
		},
	}}
	r.MarkSimulated(slices.ContainsFunc(gains, func(g game.Gain) bool { return g.Simulated }))
	return r.Blocks, nil
}
