package duels

import (
	"fmt"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/duel"
)

// dueChart marks when a side's bullets are due in a noisy duel.
func (s *solution) dueChart(side duel.Side) report.Block {
	if s.noisy == nil {
		return report.Block{Chart: &report.Chart{Empty: s.whyNotSmooth(s.noisyGap) + "."}}
	}
	starts := s.noisy.Starts[side]
	c := &report.Chart{X: timeAxis(), Y: report.ChanceAxis("Chance to hit"), Zones: []report.Zone{{To: starts[0], Ink: report.MutedInk}}}
	for bullet, t := range starts {
		c.Spots = append(c.Spots, report.Spot{Point: report.Point{X: t, Y: s.both[side].Accuracy(t)}, Label: ordinal(bullet), Ink: ink(side), Stem: true})
	}
	return report.Block{Caption: "While the other side holds its fire", Chart: c}
}

// scheduleTable is all that an engine needs to play a noisy duel.
func (s *solution) scheduleTable() report.Block {
	block := report.Block{ID: ScheduleID, Title: "When to fire if misses are heard", Table: &report.Table{}}
	if s.noisy == nil {
		block.Caption = s.whyNotSmooth(s.noisyGap) + "."
		return block
	}
	block.Caption = "With so many bullets left, the next shot is due at this time, whoever fires it. Against an empty gun, wait to the end."
	block.Table.Columns = []report.Column{
		{Key: "bullets_a", Heading: s.name(duel.A) + " has"}, {Key: "bullets_b", Heading: s.name(duel.B) + " has"},
		{Key: "time", Heading: "Next shot at"}, {Key: "tick", Heading: "In ticks"},
	}
	for a := s.both[duel.A].Bullets; a > 0; a-- {
		for b := s.both[duel.B].Bullets; b > 0; b-- {
			t := s.noisy.NextShot[a][b]
			block.Table.Add(report.Whole(a), report.Whole(b), report.Number(t, project.Share), report.Number(t*s.Ticks, project.Figure))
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
		{Key: "exploitability", Heading: "Outplayed by"},
	}}
	add := func(label string, e *ending) {
		if e == nil {
			return
		}
		gap := report.Number(atMost(e.Certificate), project.Percent)
		if !e.certified {
			label, gap.Tone = label+" (not certified)", report.Bad
		}
		t.Add(report.Text(label), report.Number(e.Value(), project.Points), chanceCell(e.Wins[duel.A]), chanceCell(e.Wins[duel.B]), chanceCell(e.BothHit+e.BothMiss), gap)
	}
	add("Silent, "+tickCount(s.Duel), s.tickEnding())
	add("Silent, smooth", s.smoothEnding())
	add("Noisy, "+tickCount(s.Duel), s.noisyTicks)
	if s.noisy != nil {
		// Either side may fire when a shot is due: that changes the draws, but not the lead.
		t.Add(report.Text("Noisy, smooth"), report.Number(s.noisy.Value, project.Points), report.Cell{}, report.Cell{}, report.Cell{},
			report.Number(atMost(s.noisy.Certificate), project.Percent))
	}
	return report.Block{
		ID: ComparisonID, Title: "Silent against noisy", Table: t,
		Caption: fmt.Sprintf("The lead is %s’s wins less %s’s, in points. The last column is the most that a best reply could gain.", a, b),
	}
}
