package duels

import (
	"fmt"
	"math"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/duel"
)

// habitSteps is the most firing times that the chart of fixed rules tries.
const habitSteps = 60

// habit is a fixed rule for when to fire.
type habit struct {
	key, label string
	times      []float64
}

func habits(bullets int) []habit {
	all := []habit{
		{"at_once", "Fire at once", []float64{0}},
		{"half_time", "Always fire at half-time", []float64{0.5}},
		{"at_end", "Hold fire to the end", []float64{1}},
	}
	if bullets == 1 {
		return all
	}
	even := habit{key: "evenly", label: "Space the shots evenly"}
	for shot := range bullets {
		even.times = append(even.times, float64(shot+1)/float64(bullets))
	}
	return append(all, even)
}

// Habit is what a fixed rule costs a side against the best reply, on the game's ticks.
type Habit struct {
	Side string `json:"side"` // "a" or "b"
	Rule string `json:"rule"`
	// Reply gives the times at which the opponent then fires.
	Reply []float64 `json:"reply"`
	Wins  float64   `json:"wins"`
	Loses float64   `json:"loses"`
	// Cost is the lead that is given up, from 0 to 2.
	Cost float64 `json:"cost"`

	side  duel.Side
	label string
}

// whyNoHabits is empty if there is a best play to measure fixed rules against.
func (s *solution) whyNoHabits() string {
	switch {
	case s.Noisy:
		return "When misses are heard, the best play is itself a fixed rule."
	case s.ticks == nil:
		return waiting
	case !s.ticks.Certified:
		return "There is no certified best play to compare with."
	}
	return ""
}

func (s *solution) punish(side duel.Side, times ...float64) duel.Punishment {
	punishment, _ := s.ticks.Punish(side, times...) // The times are in range, and no more than the bullets.
	return punishment
}

func (s *solution) habitCosts() (costs []Habit) {
	if s.whyNoHabits() != "" {
		return nil
	}
	for _, side := range project.Sides {
		for _, h := range habits(s.both[side].Bullets) {
			p := s.punish(side, h.times...)
			costs = append(costs, Habit{
				Side: project.SideKey(side), Rule: h.key, Reply: p.Reply,
				Wins: p.Outcome.Wins[side], Loses: p.Outcome.Wins[side.Other()], Cost: p.Cost, side: side, label: h.label,
			})
		}
	}
	return costs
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
	for _, h := range s.habitCosts() {
		var reply []string
		for _, t := range slices.Compact(slices.Clone(h.Reply)) {
			reply = append(reply, fmt.Sprint(math.Round(t*s.Ticks)))
		}
		block.Table.Add(report.Text(s.SideName(h.side)), report.Text(h.label), chanceCell(h.Wins), chanceCell(h.Loses),
			report.Number(-h.Cost, project.Points), report.Text(report.List(reply)))
	}
	return block
}

func (s *solution) habitChart() report.Block {
	block := report.Block{ID: HabitChartID, Title: "What being predictable costs", Chart: &report.Chart{Empty: s.whyNoHabits()}}
	if block.Chart.Empty != "" {
		return block
	}
	block.Caption = "The lead that a side gives up if it always opens fire with everything at the same moment"
	c, steps, dearest := block.Chart, min(s.clock.Ticks, habitSteps), 0.0
	for _, side := range project.Sides {
		line := report.Line{Name: s.name(side), Ink: ink(side), Dashed: side == duel.B}
		for step := range steps + 1 {
			t := s.clock.Time(step * s.clock.Ticks / steps)
			cost := 100 * s.punish(side, t).Cost
			line.Points, dearest = append(line.Points, report.Point{X: t, Y: cost}), max(dearest, cost)
		}
		c.Lines = append(c.Lines, line)
	}
	c.X, c.Y = timeAxis(), report.Axis{Label: "Points of lead lost", Max: report.Headroom(max(dearest, 1))}
	c.Guides = []report.Guide{{At: 0.5, Upright: true, Label: "half-time", Ink: report.MutedInk}}
	return block
}
