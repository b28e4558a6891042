package duels

import (
	"ballast/app/game/shootout"
	"ballast/app/report"
	"ballast/solver/duel"
)

const (
	waiting     = "Waiting for the solution on ticks."
	uncertified = "Not certified: this is not the best play"
	unanswered  = "While the other side holds its fire"
)

// scale is an axis for things that happen on ticks.
type scale struct {
	report.Axis
	perTick float64
}

// tickScale counts the ticks, and timeScale gives their times. Both have room for the first and the last bar.
func (s *solution) tickScale() scale {
	return scale{report.Axis{Label: "Tick", Whole: true, Min: -0.5, Max: s.Ticks + 0.5}, 1}
}

func (s *solution) timeScale() scale {
	x := scale{s.timeAxis(), s.Length() / s.Ticks}
	x.Min, x.Max = -x.perTick/2, x.Max+x.perTick/2
	return x
}

func (s *solution) tickCharts(cumulative bool) []report.Block {
	blocks := []report.Block{s.tickChart(duel.A, cumulative, s.tickScale()), s.tickChart(duel.B, cumulative, s.tickScale())}
	shareHeight(blocks)
	return blocks
}

func (s *solution) tickChart(side duel.Side, cumulative bool, x scale) report.Block {
	block := report.Block{ID: TickIDs[side], Title: s.name(side) + "’s shots, tick by tick", Chart: &report.Chart{Empty: waiting}}
	if s.play == nil {
		return block
	}
	c := &report.Chart{X: x.Axis}
	if first := s.play.FirstTick(side); first > 0 {
		markTooEarly(c, (float64(first)-0.5)*x.perTick, cumulative)
	}
	if strategy := s.play.Plans[side].Strategy; cumulative {
		block.Caption = firedByCaption
		c.Y, c.Lines = report.ChanceAxis("Fired by then"), staircases(strategy, Ink(side), x)
	} else {
		block.Caption = "The best play often skips every other tick"
		bars, tallest := shotsPerTick(strategy, Ink(side), x)
		c.Y, c.Bars = report.Axis{Label: "Average shots", Max: report.Headroom(1.15 * tallest)}, []report.Bars{bars}
	}
	if s.Noisy {
		block.Caption, c.Guides = unanswered, nil
	}
	block.Chart = c
	if !s.play.Certified {
		block.Caption, c.Zones, c.Guides = uncertified, nil, nil
	}
	return block
}

func shotsPerTick(strategy duel.Strategy, ink report.Ink, x scale) (bars report.Bars, tallest float64) {
	bars = report.Bars{Ink: ink, Points: make([]report.Point, len(strategy.Fire[0]))}
	for tick := range bars.Points {
		var shots float64
		for _, fire := range strategy.Fire {
			shots += fire[tick]
		}
		bars.Points[tick], tallest = report.Point{X: float64(tick) * x.perTick, Y: shots}, max(tallest, shots)
	}
	return bars, tallest
}

// staircases draws each bullet only while it climbs, so that its label is beside it.
func staircases(strategy duel.Strategy, ink report.Ink, x scale) (lines []report.Line) {
	for bullet, fired := range strategy.Cumulative() {
		line, total := report.Line{Name: ordinal(bullet), Ink: ink, Steps: true}, fired[len(fired)-1]
		for tick, p := range fired {
			if p <= shootout.Dust {
				continue
			}
			if line.Points == nil {
				line.Points = []report.Point{{X: (float64(tick) - 0.5) * x.perTick}}
			}
			line.Points = append(line.Points, report.Point{X: float64(tick) * x.perTick, Y: p})
			if p > total-shootout.Dust {
				break
			}
		}
		lines = append(lines, line)
	}
	return lines
}
