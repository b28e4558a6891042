package duels

import (
	"fmt"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/duel"
)

const (
	// dust is a chance so small that it is only what the solver's last step left over.
	dust = 1e-4

	waiting     = "Waiting for the solution on ticks."
	uncertified = "Not certified: this is not the best play"
)

// firstTick returns the first on which a side may fire, or one past the last if it never does.
func (s *solution) firstTick(side duel.Side) int {
	if first := slices.IndexFunc(s.ticks.Strategies[side].Fire[0], func(p float64) bool { return p > dust }); first >= 0 {
		return first
	}
	return s.clock.Ticks + 1
}

func (s *solution) tickCharts(cumulative bool) []report.Block {
	blocks := []report.Block{s.tickChart(duel.A, cumulative), s.tickChart(duel.B, cumulative)}
	shareHeight(blocks)
	return blocks
}

func (s *solution) tickChart(side duel.Side, cumulative bool) report.Block {
	block := report.Block{ID: TickIDs[side], Title: s.name(side) + "’s shots, tick by tick", Chart: &report.Chart{Empty: waiting}}
	if s.ticks == nil {
		return block
	}
	c := &report.Chart{X: report.Axis{Label: "Tick", Whole: true, Min: -0.5, Max: s.Ticks + 0.5}}
	markTooEarly(c, float64(s.firstTick(side))-0.5, cumulative)
	if strategy := s.ticks.Strategies[side]; cumulative {
		block.Caption = firedByCaption
		c.Y, c.Lines = report.ChanceAxis("Fired by then"), staircases(strategy, ink(side))
	} else {
		block.Caption = "All bullets together; gaps are correct"
		bars, tallest := shotsPerTick(strategy, ink(side))
		c.Y, c.Bars = report.Axis{Label: "Average shots", Max: report.Headroom(1.15 * tallest)}, []report.Bars{bars}
	}
	if block.Chart = c; !s.ticks.Certified {
		block.Caption, c.Zones, c.Guides = uncertified, nil, nil
	}
	return block
}

func shotsPerTick(strategy duel.Strategy, ink report.Ink) (bars report.Bars, tallest float64) {
	bars = report.Bars{Ink: ink, Points: make([]report.Point, len(strategy.Fire[0]))}
	for tick := range bars.Points {
		var shots float64
		for _, fire := range strategy.Fire {
			shots += fire[tick]
		}
		bars.Points[tick], tallest = report.Point{X: float64(tick), Y: shots}, max(tallest, shots)
	}
	return bars, tallest
}

// staircases draws each bullet only while it climbs, so that its label is beside it.
func staircases(strategy duel.Strategy, ink report.Ink) (lines []report.Line) {
	for bullet, fired := range strategy.Cumulative() {
		line, total := report.Line{Name: ordinal(bullet), Ink: ink, Steps: true}, fired[len(fired)-1]
		for tick, p := range fired {
			if p <= dust {
				continue
			}
			if line.Points == nil {
				line.Points = []report.Point{{X: float64(tick) - 0.5}}
			}
			if line.Points = append(line.Points, report.Point{X: float64(tick), Y: p}); p > total-dust {
				break
			}
		}
		lines = append(lines, line)
	}
	return lines
}

func (s *solution) hazardsTable() report.Block {
	return s.tickTable(report.Block{
		ID: HazardsID, Title: "Fire now?",
		Caption: "For the engine: on each tick, fire the next bullet with this chance.",
	}, func(strategy duel.Strategy) [][]float64 { return strategy.Hazard })
}

func (s *solution) chancesTable() report.Block {
	block := s.tickTable(report.Block{
		ID: ChancesID, Title: "When each bullet leaves",
		Caption: "Its overall chance on each tick, were every shot to miss. With “never”, a column makes exactly 100%.",
	}, func(strategy duel.Strategy) [][]float64 { return strategy.Fire })
	if s.ticks != nil {
		row := []report.Cell{report.Text("never")}
		for _, never := range slices.Concat(s.ticks.Strategies[duel.A].Never, s.ticks.Strategies[duel.B].Never) {
			row = append(row, chanceCell(never))
		}
		block.Table.Add(row...)
	}
	return block
}

// tickTable fills the block with a row for each tick and a column for each bullet.
func (s *solution) tickTable(block report.Block, chances func(duel.Strategy) [][]float64) report.Block {
	block.Table = &report.Table{}
	if s.ticks == nil {
		block.Caption = waiting
		return block
	}
	if !s.ticks.Certified {
		block.Title, block.Caption = block.Title+" (not certified)", uncertified+"."
	}
	t := block.Table
	t.Columns = []report.Column{{Key: "tick", Heading: "Tick"}}
	var columns [][]float64
	for _, side := range project.Sides {
		for bullet, column := range chances(s.ticks.Strategies[side]) {
			t.Columns = append(t.Columns, report.Column{Key: fmt.Sprint(project.SideKey(side), bullet+1), Heading: fmt.Sprint(s.name(side), " ", bullet+1)})
			columns = append(columns, column)
		}
	}
	for tick := range s.clock.Ticks + 1 {
		row := []report.Cell{report.Whole(tick)}
		for _, column := range columns {
			row = append(row, chanceCell(column[tick]))
		}
		t.Add(row...)
	}
	return block
}
