package encounters

import (
	"math"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/combat"
)

// UnitsID is the table of who falls, and with how many hit points the others end.
const UnitsID = "encounter-units"

const (
	unitsTitle = "Who falls"
	// listedUnits is the most units that get a row each. With more, a row is the average of a troop.
	listedUnits = 12
)

// SideLabels name the two sides.
var SideLabels = [2]string{"Party", "Enemies"}

func (f Fight) unitsTable(s *combat.Summary) report.Block {
	t := &report.Table{Columns: []report.Column{
		{Key: "unit", Heading: "Unit"}, {Key: "side", Heading: "Side"}, {Key: "falls", Heading: "Falls"},
		{Key: "mean_hp", Heading: "HP left"}, {Key: "max_hp", Heading: "Of"},
	}}
	addRow := func(name string, first, count int) {
		var falls, hp float64
		for _, unit := range s.Units[first : first+count] {
			falls += unit.Falls / float64(count)
			hp += unit.MeanHP / float64(count)
		}
		t.Add(
			report.Text(name),
			report.Text(SideLabels[f.sideOf(first)]),
			report.Number(report.Estimated(falls, s.Sampling), project.Chance),
			report.Number(math.Round(hp*10)/10, project.Figure),
			report.Number(s.Units[first].MaxHP, project.Figure),
		)
	}
	caption := "At the end of the fight, on average"
	if len(s.Units) <= listedUnits {
		for u, name := range f.encounter.UnitNames() {
			addRow(name, u, 1)
		}
	} else {
		first := 0
		for _, troop := range f.encounter.Troops() {
			addRow(troop.String(), first, int(troop.Count))
			first += int(troop.Count)
		}
		caption = "For one unit of each, at the end of the fight, on average"
	}
	if f.SidesShown {
		const side = 1
		t.Columns = slices.Delete(t.Columns, side, side+1)
		for i, row := range t.Rows {
			t.Rows[i] = slices.Delete(row, side, side+1)
		}
	}
	return report.Block{ID: UnitsID, Title: unitsTitle, Caption: caption + report.SimulatedNote(s.Sampling), Table: t}
}
