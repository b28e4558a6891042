package shootout

import (
	"ballast/app/project"
	"ballast/solver/duel"
)

// Rule is a fixed rule for when to fire, by its key in JSON.
type Rule string

// The rules that are tried.
const (
	AtOnce   Rule = "at_once"
	HalfTime Rule = "half_time"
	AtEnd    Rule = "at_end"
	Evenly   Rule = "evenly"
)

// times returns when the rule fires, as [duel.TickSolution.Punish] takes it.
func (r Rule) times(bullets int) (times []float64) {
	switch r {
	case AtOnce:
		return []float64{0}
	case HalfTime:
		return []float64{0.5}
	case AtEnd:
		return []float64{1}
	}
	for shot := range bullets {
		times = append(times, float64(shot+1)/float64(bullets))
	}
	return times
}

// Habit is what a fixed rule costs a side against the best reply.
type Habit struct {
	Side duel.Side
	Rule Rule
	duel.Punishment
}

// Habits tries each rule for each side of a silent duel.
func (p *Play) Habits() (habits []Habit) {
	for _, side := range project.Sides {
		bullets := int(p.of.Sides[side].Bullets)
		for _, rule := range []Rule{AtOnce, HalfTime, AtEnd, Evenly} {
			if rule != Evenly || bullets > 1 {
				habits = append(habits, Habit{side, rule, p.punish(side, rule.times(bullets)...)})
			}
		}
	}
	return habits
}

// CostOfOpeningAt returns the lead that a side of a silent duel gives up if it always opens fire at time t.
func (p *Play) CostOfOpeningAt(side duel.Side, t float64) float64 { return p.punish(side, t).Cost }

func (p *Play) punish(side duel.Side, times ...float64) duel.Punishment {
	punishment, _ := p.silent.Punish(side, times...) // The times are in range, and no more than the bullets.
	return punishment
}
