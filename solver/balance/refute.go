package balance

import (
	"fmt"
	"slices"

	"ballast/solver/combat"
	"ballast/solver/internal/tune"
)

// This file holds proofs of impossibility that work on grids of any size.

// refutation is a few targets that provably cannot all be met. The zero value proves nothing.
type refutation struct {
	targets []int
	gap     *gap // if that is the proof
}

func refute(pool *tune.Pool, r roster) refutation {
	if targets := r.model.contradiction(); targets != nil {
		return refutation{targets: targets}
	}
	if g, ok := r.model.firstProved(pool, r.suspectedGaps()); ok {
		return refutation{distinct([]int{g.high, g.low}), &g}
	}
	if goal, ok := tune.OutOfReach(pool, r.Candidate); ok {
		return refutation{targets: []int{r.model.goals[goal].target}}
	}
	return refutation{}
}

// seatsCompare reports whether goals under a turn order say anything of the other
// side's chances. For First and Second, that takes knowing that firing first never
// harms, which is proved only for the built-in rules.
func (m *model) seatsCompare(order combat.Order) bool {
	return m.Game == nil || order == combat.Coin || order == combat.Simultaneous
}

// contradiction returns targets that no roster at all can meet, or nil.
func (m *model) contradiction() []int {
	type subject struct {
		term
		opponents string // of an average
	}
	earlier := map[subject][]*goal{}
	for i := range m.goals {
		g := &m.goals[i]
		if g.target == noTarget {
			continue
		}
		s := subject{term: m.terms[g.From]}
		if !g.pairwise {
			s.opponents = fmt.Sprint(m.opponents(m.Targets[g.target], s.a))
		}
		for _, other := range earlier[s] {
			if g.Lo > other.Hi || other.Lo > g.Hi {
				return targetsOf(g, other)
			}
		}
		for order := combat.Coin; order <= combat.Simultaneous && g.pairwise; order++ {
			if !m.seatsCompare(order) || !m.seatsCompare(s.order) {
				continue
			}
			reversed := term{a: s.b, b: s.a, measure: s.measure, order: order, scenario: s.scenario}
			for _, other := range earlier[subject{term: reversed}] {
				if m.bothTooGood(g, other) {
					return targetsOf(g, other)
				}
			}
			winChance := term{a: s.a, b: s.b, measure: Win, order: order, scenario: s.scenario}
			for _, other := range earlier[subject{term: winChance}] {
				// Firing second is never better, so it gives the worst case.
				if g.counter && g.Lo > other.Hi {
					return targetsOf(g, other)
				}
			}
		}
		earlier[s] = append(earlier[s], g)
	}
	return m.allAboveAverage()
}

// bothTooGood reports whether the goals of the two sides of one fight ask for
// more than there is. Under First, each side is measured in a different fight.
func (m *model) bothTooGood(g, h *goal) bool {
	s, t := m.terms[g.From], m.terms[h.From]
	switch s.measure {
	case Win:
		neitherFirst := s.order != combat.First && t.order != combat.First
		eitherSecond := s.order == combat.Second || t.order == combat.Second
		return (neitherFirst || eitherSecond) && g.Lo+h.Lo > 1
	case Edge:
		return g.Lo+h.Lo > 0 || g.Hi+h.Hi < 0
	case HPLeft:
		return s.order != combat.First && g.Lo+h.Lo > 0 || s.order != combat.Second && g.Hi+h.Hi < 0
	}
	return false
}

// allAboveAverage returns the targets that ask the classes' average win chances
// to come to more than a half, which only firing first allows.
func (m *model) allAboveAverage() []int {
	least := make([]*goal, len(m.Units))
	for i, t := range m.Targets {
		g := &m.goals[i]
		againstAll := t.Encounter == nil && g.Terms() == len(m.Units)-1
		if againstAll && t.Measure == Win && len(t.At) == 0 && g.Lo > 0 {
			least[t.Class] = g
		}
	}
	least = slices.DeleteFunc(least, func(g *goal) bool { return g == nil })
	sum := 0.0
	for _, g := range least {
		sum += g.Lo
	}
	if m.Rules.Order == combat.First || !m.seatsCompare(m.Rules.Order) || sum <= float64(len(m.Units))/2 {
		return nil
	}
	return targetsOf(least...)
}

// targetsOf returns the goals' targets, in order and once each.
func targetsOf(goals ...*goal) []int {
	var targets []int
	for _, g := range goals {
		targets = append(targets, g.target)
	}
	slices.Sort(targets)
	return slices.Compact(targets)
}
