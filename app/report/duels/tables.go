package duels

import (
	"fmt"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/duel"
)

// hazardsTable is all that an engine needs to play both sides.
func (s *solution) hazardsTable() report.Block {
	block := report.Block{
		ID: HazardsID, Title: "Fire now?",
		Caption: "For the engine: on each tick, fire the next bullet with this chance.", Table: &report.Table{},
	}
	switch {
	case s.play == nil:
	case s.Noisy:
		bullets := max(s.Duellists[duel.A].Bullets, s.Duellists[duel.B].Bullets)
		block.Table.Columns = append([]report.Column{{Key: "side", Heading: "Side"}}, s.planColumns(bullets)...)
		for _, side := range project.Sides {
			s.addPlanRows(block.Table, side, s.play.Plans[side], report.Text(s.SideName(side)))
		}
	default:
		block.Table = s.tickTable(func(plan duel.Plan) [][]float64 { return plan.Hazard })
		s.addAccuracies(block.Table, " hits")
	}
	block.Caption += s.reloadSentence(duel.A) + s.reloadSentence(duel.B)
	return s.qualified(block)
}

// reloadSentence starts with a space. It is empty for a side that has no reload time.
func (s *solution) reloadSentence(side duel.Side) string {
	if own := s.Sides[side]; own.Reload == 0 || own.Bullets == 1 {
		return ""
	}
	return fmt.Sprintf(" %s reloads in %s.", s.name(side), report.Count(s.ReloadTicks(side), "tick", "ticks"))
}

func (s *solution) chancesTable() report.Block {
	block := report.Block{
		ID: ChancesID, Title: "When each bullet leaves", Table: &report.Table{},
		Caption: "Its overall chance on each tick, were every shot to miss. With “never”, a column makes exactly 100%.",
	}
	if s.Noisy {
		block.Caption = unanswered + ". " + block.Caption
	}
	if s.play != nil {
		block.Table = s.tickTable(func(plan duel.Plan) [][]float64 { return plan.Fire })
		row := []report.Cell{report.Text("never")}
		for _, never := range slices.Concat(s.play.Plans[duel.A].Never, s.play.Plans[duel.B].Never) {
			row = append(row, chanceCell(never))
		}
		block.Table.Add(row...)
	}
	return s.qualified(block)
}

// qualified marks a table of the best play if that is not known yet, or is not certified.
func (s *solution) qualified(block report.Block) report.Block {
	if s.play == nil {
		block.Caption = waiting
	} else if !s.play.Certified {
		block.Title, block.Caption = block.Title+" (not certified)", uncertified+"."
	}
	return block
}

// tickTable has a row for each tick and a column for each bullet of both sides.
func (s *solution) tickTable(chances func(duel.Plan) [][]float64) *report.Table {
	t := &report.Table{Columns: []report.Column{{Key: "tick", Heading: "Tick"}}}
	var columns [][]float64
	for _, side := range project.Sides {
		for bullet, column := range chances(s.play.Plans[side]) {
			t.Columns = append(t.Columns, report.Column{
				Key:     fmt.Sprint(project.SideKey(side), bullet+1),
				Heading: fmt.Sprint(s.name(side), " ", bullet+1),
			})
			columns = append(columns, column)
		}
	}
	for tick := range s.Rules.Clock.Ticks + 1 {
		row := []report.Cell{report.Whole(tick)}
		for _, column := range columns {
			row = append(row, chanceCell(column[tick]))
		}
		t.Add(row...)
	}
	return t
}

// addAccuracies gives a table that has a row for each tick a column for each side's chance to hit.
func (s *solution) addAccuracies(t *report.Table, suffix string) {
	for _, side := range project.Sides {
		t.Columns = append(t.Columns, report.Column{Key: "accuracy_" + project.SideKey(side), Heading: s.name(side) + suffix})
		for tick := range t.Rows {
			t.Rows[tick] = append(t.Rows[tick], chanceCell(s.AccuracyOn(side, tick)))
		}
	}
}

func (s *solution) accuracyTable() report.Block {
	t := &report.Table{Columns: []report.Column{{Key: "tick", Heading: "Tick"}, {Key: "time", Heading: "Time"}}}
	for tick := range s.Rules.Clock.Ticks + 1 {
		t.Add(report.Whole(tick), report.Number(s.Rules.Clock.Time(tick), project.Share))
	}
	s.addAccuracies(t, "")
	return report.Block{ID: AccuracyTableID, Title: "Accuracy on each tick", Caption: "The chance that a shot fired on the tick hits.", Table: t}
}

// planColumns are those of [solution.addPlanRows].
func (s *solution) planColumns(bullets int) (columns []report.Column) {
	if s.Noisy {
		columns = []report.Column{{Key: "foe_bullets", Heading: "Foe has"}, {Key: "foe_wait", Heading: "Foe ready in"}}
	}
	columns = append(columns, report.Column{Key: "tick", Heading: "Tick"}, report.Column{Key: "accuracy", Heading: "Accuracy"})
	for bullet := range bullets {
		columns = append(columns, report.Column{Key: fmt.Sprint("bullet", bullet+1), Heading: "Fire " + ordinal(bullet)})
	}
	return columns
}

// addPlanRows adds a row for each tick and each thing that the side can have heard. Each starts with the first cells.
func (s *solution) addPlanRows(t *report.Table, side duel.Side, plan duel.Plan, first ...report.Cell) {
	for _, heard := range s.Cases(side, plan) {
		for tick := range s.Rules.Clock.Ticks + 1 {
			row := append(make([]report.Cell, 0, len(t.Columns)), first...)
			if s.Noisy {
				row = append(row, report.Whole(heard.FoeBullets), report.Whole(heard.FoeWait))
			}
			row = append(row, report.Whole(tick), chanceCell(s.AccuracyOn(side, tick)))
			for _, hazard := range heard.Hazard {
				row = append(row, chanceCell(hazard[tick]))
			}
			t.Add(row[:len(t.Columns)]...) // The side with fewer bullets leaves blanks.
		}
	}
}
