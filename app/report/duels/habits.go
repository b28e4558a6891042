package duels

import (
	"fmt"
	"math"
	"slices"

	"ballast/app/game/shootout"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/duel"
)

// habitSteps is the most firing times that the chart of fixed rules tries.
const habitSteps = 60

var ruleLabels = map[shootout.Rule]string{
	shootout.AtOnce:   "Fire at once",
	shootout.HalfTime: "Always fire at half-time",
	shootout.AtEnd:    "Hold fire to the end",
	shootout.Evenly:   "Space the shots evenly",
}

// whyNoHabits is empty if there is a best play to measure fixed rules against.
func (s *solution) whyNoHabits() string {
	switch {
	case s.Noisy:
		return "When misses are heard, the best play is nearly a fixed rule itself."
	case s.play == nil:
		return waiting
	case !s.play.Certified:
		return "There is no certified best play to compare with."
	}
	return ""
}

func (s *solution) habitsTable() report.Block {
	block := report.Block{ID: HabitsID, Title: "Fixed rules against the best reply", Caption: s.whyNoHabits(), Table: &report.Table{}}
	if block.Caption != "" {
		return block
	}
	block.Caption = "Once the opponent has learnt the rule. The lead is wins less losses, in points, and its change is from the best play."
	block.Table.Columns = []report.Column{
		{Key: "side", Heading: "Side"}, {Key: "rule", Heading: "Rule"}, {Key: "wins", Heading: "Wins"}, {Key: "loses", Heading: "Loses"},
		{Key: "lead_change", Heading: "Lead change"}, {Key: "reply_ticks", Heading: "Reply on tick"},
	}
	for _, h := range s.play.Habits() {
		var reply []string
		for _, t := range slices.Compact(slices.Clone(h.Reply)) {
			reply = append(reply, fmt.Sprint(math.Round(t*s.Ticks)))
		}
		block.Table.Add(report.Text(s.SideName(h.Side)), report.Text(ruleLabels[h.Rule]),
			chanceCell(h.Outcome.Wins[h.Side]), chanceCell(h.Outcome.Wins[h.Side.Other()]),
			report.Number(-h.Cost, project.Points), report.Text(report.List(reply)))
	}
	return block
}

func (s *solution) habitChart() report.Block {
	block := report.Block{ID: HabitChartID, Title: "What being predictable costs", Chart: &report.Chart{Empty: s.whyNoHabits()}}
	if block.Chart.Empty != "" {
		return block
	}
	block.Caption = "What a side loses by always opening fire at the same moment, once the other has learnt it. The lead is wins less losses"
	c, steps, dearest := block.Chart, min(s.Rules.Clock.Ticks, habitSteps), 0.0
	for _, side := range project.Sides {
		line := report.Line{Name: s.name(side), Ink: Ink(side), Dashed: side == duel.B}
		for step := range steps + 1 {
			t := s.Rules.Clock.Time(step * s.Rules.Clock.Ticks / steps)
			cost := 100 * s.play.CostOfOpeningAt(side, t)
			line.Points, dearest = append(line.Points, s.at(t, cost)), max(dearest, cost)
		}
		c.Lines = append(c.Lines, line)
	}
	c.X, c.Y = s.timeAxis(), report.Axis{Label: "Points of lead lost", Max: report.Headroom(max(dearest, 1))}
	c.Guides = []report.Guide{{At: s.Length() / 2, Upright: true, Label: "half-time", Ink: report.MutedInk}}
	return block
}
