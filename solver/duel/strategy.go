package duel

import (
	"math"
	"slices"
)

// Resolution divides every chance in a solved Strategy's Fire and Never: each is a
// whole number of parts in 2²⁴. They therefore add up exactly, in any order and
// even as 32-bit floats.
const Resolution = 1 << 24

// Strategy is one side's random plan on a Clock. Tables are indexed [bullet][tick],
// from 0, with bullets in firing order.
//
// To play it, roll against Hazard for the next bullet on each tick. After a shot,
// let Clock.ReloadTicks pass; if that is 0, roll again at once. Do not draw each bullet from
// Fire by itself, since the bullets' windows can overlap.
type Strategy struct {
	// Fire is the overall chance that the bullet leaves on the tick, were every shot to miss.
	Fire [][]float64
	// Never is the chance that the bullet is kept. With its row of Fire it sums to exactly 1.
	Never []float64
	// Hazard is the chance of firing on the tick, given that the bullet is next.
	// Where it cannot be next, Hazard is 0 before its first chance to leave and 1 after.
	Hazard [][]float64
}

// Cumulative returns the chance that each bullet has left by the end of each tick.
// It charts better than Fire, whose exact form is often a comb.
func (s Strategy) Cumulative() [][]float64 {
	cumulative := make([][]float64, len(s.Fire))
	for bullet, row := range s.Fire {
		cumulative[bullet] = slices.Clone(row)
		for k := 1; k < len(row); k++ {
			cumulative[bullet][k] += cumulative[bullet][k-1]
		}
	}
	return cumulative
}

// gun is when one side can fire.
type gun struct {
	ticks  int // of the Clock
	reload int // see Clock.ReloadTicks
}

// strategyFrom rounds cumulative firing chances to the Resolution. Rounding before
// taking differences keeps errors from adding up along a row.
func (g gun) strategyFrom(cumulative [][]float64) Strategy {
	s := Strategy{Fire: newTable(len(cumulative), g.ticks+1), Never: make([]float64, len(cumulative))}
	for bullet, row := range cumulative {
		var loaded, fired float64
		for k, chance := range row {
			loaded += g.loading(s.Fire, bullet, k)
			next := min(max(math.Round(chance*Resolution)/Resolution, fired), loaded)
			s.Fire[bullet][k], fired = next-fired, next
		}
		s.Never[bullet] = 1 - fired
	}
	s.Hazard = g.hazards(s.Fire)
	return s
}

// loading returns the chance that a bullet becomes the next one on tick k.
func (g gun) loading(fire [][]float64, bullet, k int) float64 {
	switch {
	case bullet == 0 && k == 0:
		return 1
	case bullet == 0 || k < g.reload:
		return 0
	}
	return fire[bullet-1][k-g.reload]
}

// hazards turns overall firing chances into those of Strategy.Hazard.
func (g gun) hazards(fire [][]float64) [][]float64 {
	hazard := newTable(len(fire), g.ticks+1)
	for bullet, row := range fire {
		waiting, begun := 0.0, false
		for k, chance := range row {
			waiting += g.loading(fire, bullet, k)
			if waiting > 0 {
				hazard[bullet][k] = min(1, chance/waiting)
			} else if begun {
				hazard[bullet][k] = 1
			}
			waiting -= chance
			begun = begun || chance > 0
		}
	}
	return hazard
}

// strategyPlaying returns the Strategy that follows a table of hazards. A chance of
// firing or of holding that is below dust overall is taken as none.
func (g gun) strategyPlaying(hazard [][]float64, dust float64) Strategy {
	fire := newTable(len(hazard), g.ticks+1)
	for bullet, row := range hazard {
		waiting := 0.0
		for k, chance := range row {
			waiting += g.loading(fire, bullet, k)
			leaving := waiting * chance
			if chance > 0.5 && waiting-leaving < dust {
				leaving = waiting
			} else if leaving < dust {
				leaving = 0
			}
			fire[bullet][k] = leaving
			waiting -= leaving
		}
	}
	return g.strategyFrom(Strategy{Fire: fire}.Cumulative())
}
