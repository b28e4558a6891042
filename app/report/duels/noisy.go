package duels

import (
	"fmt"

	"ballast/app/game/shootout"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/duel"
)

// dueChart marks when a side's bullets are due in a noisy duel.
func (s *solution) dueChart(side duel.Side) report.Block {
	starts := s.noisy.Solution.Starts[side]
	c := &report.Chart{
		X: s.timeAxis(), Y: report.ChanceAxis("Chance to hit"),
		Zones: []report.Zone{{To: starts[0] * s.Length(), Ink: report.MutedInk}},
	}
	for bullet, t := range starts {
		due := s.at(t, s.Duellists[side].Accuracy(t))
		c.Spots = append(c.Spots, report.Spot{Point: due, Label: ordinal(bullet), Ink: Ink(side), Stem: true})
	}
	return report.Block{Caption: unanswered, Chart: c}
}

// scheduleTable is the short form of a noisy duel's best play, which is right if shots can leave at any instant.
func (s *solution) scheduleTable() report.Block {
	block := report.Block{ID: ScheduleID, Title: "When to fire if misses are heard", Table: &report.Table{}}
	if s.noisy.Solution == nil {
		block.Caption = "This duel has no such short table. With “Misses are heard” ticked, its whole table is under On ticks."
		return block
	}
	block.Caption = "With so many bullets left, the next shot is due at this share of the duel, whoever fires it. Against an empty gun, wait to the end."
	block.Table.Columns = []report.Column{
		{Key: "bullets_a", Heading: s.name(duel.A) + " has"}, {Key: "bullets_b", Heading: s.name(duel.B) + " has"},
		{Key: "time", Heading: "Next shot at"}, {Key: "tick", Heading: "In ticks"},
	}
	if s.Seconds > 0 {
		block.Table.Columns = append(block.Table.Columns, report.Column{Key: "seconds", Heading: "In seconds"})
	}
	for a := s.Duellists[duel.A].Bullets; a > 0; a-- {
		for b := s.Duellists[duel.B].Bullets; b > 0; b-- {
			t := s.noisy.Solution.NextShot[a][b]
			row := []report.Cell{
				report.Whole(a),
				report.Whole(b),
				report.Number(t, project.Share),
				report.Number(t*s.Ticks, project.Figure),
			}
			if s.Seconds > 0 {
				row = append(row, report.Number(t*s.Seconds, project.Figure))
			}
			block.Table.Add(row...)
		}
	}
	return block
}

// comparisonTable sets every solution side by side, each with its certificate.
func (s *solution) comparisonTable() report.Block {
	a, b := s.name(duel.A), s.name(duel.B)
	t := &report.Table{Columns: []report.Column{
		{Key: "duel", Heading: "Duel"}, {Key: "value", Heading: "Lead"},
		{Key: "wins_a", Heading: a + " wins"}, {Key: "wins_b", Heading: b + " wins"}, {Key: "draw", Heading: "Draw"},
		{Key: "exploitability", Heading: "To gain"},
	}}
	add := func(label string, e *shootout.Ending) {
		if e == nil {
			return
		}
		gap := report.Number(atMost(e.Certificate), project.Chance)
		if !e.Certified {
			label, gap.Tone = label+" (not certified)", report.Bad
		}
		t.Add(
			report.Text(label),
			report.Number(e.Value(), project.Points),
			chanceCell(e.Wins[duel.A]),
			chanceCell(e.Wins[duel.B]),
			chanceCell(e.BothHit+e.BothMiss),
			gap,
		)
	}
	silent, noisy := s.plays()
	if silent != nil {
		add("Silent, "+s.tickCount(), &silent.Ending)
	}
	add("Silent, no ticks", s.smoothEnding())
	if noisy != nil {
		add("Heard, "+s.tickCount(), &noisy.Ending)
	}
	if s.noisy.Solution != nil {
		// Either side may fire when a shot is due: that changes the draws, but not the lead.
		t.Add(report.Text("Heard, no ticks"), report.Number(s.noisy.Solution.Value, project.Points), report.Cell{}, report.Cell{}, report.Cell{},
			report.Number(atMost(s.noisy.Solution.Certificate), project.Chance))
	}
	return report.Block{
		ID: ComparisonID, Title: "Silent misses against heard ones", Table: t,
		Caption: fmt.Sprintf("The lead is %s’s wins less %s’s, in points. With no ticks, a shot can leave at any instant. The last column is the most that any other timing could gain.", a, b),
	}
}
