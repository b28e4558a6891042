package duel

import (
	"math"
	"slices"

	"ballast/solver"
)

// Punishment is what becomes of a predictable duellist whose opponent knows the rule.
// Times are those of ticks, in firing order; a bullet that is kept has none.
type Punishment struct {
	Rule    []float64 // when the rule's bullets leave
	Reply   []float64 // when the opponent's leave in the best reply
	Outcome Outcome   // of the rule against that reply
	Cost    float64   // the value that the rule's side gives up against optimal play: 0 to 2
}

// Punish finds the best reply to a side that always fires at the given times, each
// moved to the nearest tick. The last time serves for all remaining bullets, so
// Punish(A, 0.5) is "always fire at half-time"; with no times the side never
// fires. A bullet waits until the gun is ready for it.
//
// The error is a *solver.RangeError for "side", "time" (0 to 1) or "times" (more
// of them than bullets).
func (s TickSolution) Punish(side Side, times ...float64) (Punishment, error) {
	g := s.game
	if err := g.checkRule(side, times); err != nil {
		return Punishment{}, err
	}
	var hitless [2][]float64
	rule := g.ruleTicks(side, times)
	hitless[side] = g.hitless(side, g.planHazards(side, rule))
	opponent := side.Other()
	reply := g.bestReply(opponent, hitless[side])
	hitless[opponent] = g.hitless(opponent, g.planHazards(opponent, reply))

	outcome := outcomeOf(hitless)
	cost := max(0, side.sign()*(s.Outcome.Value()-outcome.Value()))
	return Punishment{Rule: g.times(rule), Reply: g.times(reply), Outcome: outcome, Cost: cost}, nil
}

func (g game) checkRule(side Side, times []float64) error {
	if err := side.check(); err != nil {
		return err
	}
	for _, t := range times {
		if err := solver.CheckRange("time", t, 0, 1); err != nil {
			return err
		}
	}
	if err := solver.CheckRange("times", float64(len(times)), 0, float64(g.bullets[side])); err != nil {
		return err
	}
	return g.check() // A TickSolution that came with an error has no clock.
}

func (g game) ruleTicks(side Side, times []float64) (plan []int) {
	times = slices.Sorted(slices.Values(times))
	for free := 0; len(times) > 0 && len(plan) < g.bullets[side]; {
		wanted := times[min(len(plan), len(times)-1)]
		tick := max(free, int(math.Round(wanted*float64(g.Ticks))))
		if tick > g.Ticks {
			break
		}
		plan, free = append(plan, tick), tick+g.guns[side].reload
	}
	return plan
}

// bestReply returns the ticks on which a side does best to fire. Where waiting
// is as good it waits, but no further than the last tick.
func (g game) bestReply(side Side, hitless []float64) (plan []int) {
	worth := g.replyWorth(side, hitless, evenDraw)
	for k := 0; k <= g.Ticks && len(plan) < g.bullets[side]; {
		if row := worth[len(plan)]; row[k] > row[k+1] || k == g.Ticks {
			plan = append(plan, k)
			k += g.guns[side].reload
		} else {
			k++
		}
	}
	return plan
}

// planHazards returns the hazards of always firing on the same ticks.
func (g game) planHazards(side Side, plan []int) [][]float64 {
	hazard := newTable(g.bullets[side], g.Ticks+1)
	for bullet, tick := range plan {
		hazard[bullet][tick] = 1
	}
	return hazard
}

func (c Clock) times(plan []int) []float64 {
	times := make([]float64, len(plan))
	for bullet, tick := range plan {
		times[bullet] = c.Time(tick)
	}
	return times
}
