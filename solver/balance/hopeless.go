package balance

import (
	"slices"

	"ballast/solver/combat"
)

// This file holds proofs of impossibility that work on grids of any size.

// hopeless returns a few targets that provably cannot all be met, or nil.
func (c *crew) hopeless(r *roster) []int {
	if targets := r.contradiction(); targets != nil {
		return targets
	}
	missed := r.missed()
	beyond := make([]bool, len(missed))
	c.each(len(missed), func(j *judge, i int) { beyond[i] = r.outOfReach(j, &r.goals[missed[i]]) })
	if i := slices.Index(beyond, true); i >= 0 {
		return []int{r.goals[missed[i]].target}
	}
	return nil
}

// outOfReach reports whether a missed goal is still missed with every variable
// at the end of its grid that helps most. Fights at such extremes can be slow to
// read, and a stride that way mostly shows that the goal is within reach.
func (r *roster) outOfReach(j *judge, g *goal) bool {
	return r.missedAfter(j, g, (*grid).stride) && r.missedAfter(j, g, func(g *grid, _ int) int { return g.size })
}

// missedAfter reports whether a goal is missed on the same side after every
// variable has gone some steps the way that helps.
func (r *roster) missedAfter(j *judge, g *goal, steps func(g *grid, from int) int) bool {
	side := g.side(r.mean(g))
	l, sum := r.lineUp.clone(), 0.0
	for _, t := range r.terms[g.from:g.to] {
		for _, index := range slices.Concat(r.varsOf[t.a], r.varsOf[t.b], r.bonusVars) {
			v, at := &r.vars[index], r.at[index]
			if !v.monotone && r.touches(v, t) {
				return false
			}
			l.set(index, v.clamp(at-side*r.trend(v, t)*steps(&v.grid, at)))
		}
		sum += j.read(&l, t)
	}
	return side != unreadable && g.side(sum/float64(g.to-g.from)) == side
}

// contradiction returns targets that no roster at all can meet, or nil.
func (m *model) contradiction() []int {
	type subject struct {
		term
		average bool
	}
	earlier := map[subject][]*goal{}
	for i := range m.goals {
		g := &m.goals[i]
		s := subject{m.terms[g.from], g.to-g.from > 1}
		for _, other := range earlier[s] {
			if g.lo > other.hi || other.lo > g.hi {
				return targetsOf(g, other)
			}
		}
		for order := combat.Coin; order <= combat.Simultaneous && !s.average; order++ {
			for _, other := range earlier[subject{term: term{s.b, s.a, s.measure, order}}] {
				if m.bothTooGood(g, other) {
					return targetsOf(g, other)
				}
			}
			for _, other := range earlier[subject{term: term{s.a, s.b, Win, order}}] {
				if g.counter && g.lo > other.hi { // No seat is worse than the second.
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
	s, t := m.terms[g.from], m.terms[h.from]
	switch s.measure {
	case Win:
		shared := s.order != combat.First && t.order != combat.First || s.order == combat.Second || t.order == combat.Second
		return shared && g.lo+h.lo > 1
	case HPLeft:
		return s.order != combat.First && g.lo+h.lo > 0 || s.order != combat.Second && g.hi+h.hi < 0
	}
	return false
}

// allAboveAverage returns the targets that ask the classes' average win chances
// to come to more than a half, which only firing first allows.
func (m *model) allAboveAverage() []int {
	least := make([]*goal, len(m.Units))
	for i, t := range m.Targets {
		if g := &m.goals[i]; t.Against == Everyone && t.Measure == Win && g.lo > 0 {
			least[t.Class] = g
		}
	}
	least = slices.DeleteFunc(least, func(g *goal) bool { return g == nil })
	sum := 0.0
	for _, g := range least {
		sum += g.lo
	}
	if m.Rules.Order == combat.First || sum <= float64(len(m.Units))/2 {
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
