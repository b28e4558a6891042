package balance

import (
	"maps"
	"math"
	"slices"

	"ballast/solver/internal/tune"
)

// statLead is the measure of a term that keeps the order of a stat: how far class a is
// ahead of class b in it, as a share of today's values.
const statLead Measure = -1

// size returns a class's stat as the classes are ranked by it. Damage counts the mean of the dice.
func (v *Values) size(class int, stat Stat) float64 {
	size := v.Of(Number{ClassStat, class, stat})
	if stat == Damage {
		for _, sides := range v.Units[class].Dice {
			size += float64(sides+1) / 2
		}
	}
	return size
}

// addOrderGoals asks that no class fall below one that is next below it today, from
// which the whole order follows. Pairs whose limits keep them apart need no goal.
func (m *model) addOrderGoals() {
	today := m.Values()
	for _, stat := range m.KeepOrder {
		fall, rise := m.leeway(stat)
		ranks := today.ranks(stat)
		for i := 1; i < len(ranks); i++ {
			for _, a := range ranks[i] {
				for _, b := range ranks[i-1] {
					if today.size(a, stat)-fall[a] < today.size(b, stat)+rise[b] {
						m.addOrderGoal(term{a: a, b: b, measure: statLead, stat: stat})
					}
				}
			}
		}
	}
}

func (m *model) addOrderGoal(t term) {
	m.goals = append(m.goals, goal{target: noTarget, pairwise: true, Goal: tune.Goal{
		Band: tune.Band{Lo: -tune.Edge, Hi: math.Inf(1)}, From: len(m.terms), To: len(m.terms) + 1,
		Scale: tune.Logarithm, Unit: 1, Owner: t.a, Firm: true,
	}})
	m.terms = append(m.terms, t)
}

// ranks groups the classes that are level in a stat, lowest first. A class whose
// damage comes from a curve has no place in the order of damage.
func (v *Values) ranks(stat Stat) (ranks [][]int) {
	level := map[float64][]int{}
	for class, u := range v.Units {
		if stat != Damage || len(u.Curve) == 0 {
			size := v.size(class, stat)
			level[size] = append(level[size], class)
		}
	}
	for _, size := range slices.Sorted(maps.Keys(level)) {
		ranks = append(ranks, level[size])
	}
	return ranks
}

// leeway returns, by class, how far a stat may fall and rise.
func (p Problem) leeway(stat Stat) (fall, rise []float64) {
	fall, rise = make([]float64, len(p.Units)), make([]float64, len(p.Units))
	for _, k := range p.Knobs {
		if k.Stat == stat && k.free() {
			g := p.gridOf(k)
			fall[k.Class], rise[k.Class] = g.Current-g.Value(0), g.Value(g.Size-1)-g.Current
		}
	}
	return fall, rise
}

// lead works out a term of the measure statLead.
func (m *model) lead(v *Values, t term) float64 {
	today := m.ranges.Today
	scale := max(math.Abs(today.size(t.a, t.stat)), math.Abs(today.size(t.b, t.stat)))
	return (v.size(t.a, t.stat) - v.size(t.b, t.stat)) / scale
}

// keepsOrder reports whether a changed roster keeps the order of the stats that p asks for.
func (p Problem) keepsOrder(changed Problem) bool {
	before, after := p.stats(), changed.stats()
	for _, stat := range p.KeepOrder {
		highest := math.Inf(-1) // of the lower ranks
		for _, rank := range before.ranks(stat) {
			floor := highest - 1e-6*math.Abs(highest)
			for _, class := range rank {
				if after.size(class, stat) < floor-1e-6 {
					return false
				}
				highest = max(highest, after.size(class, stat))
			}
		}
	}
	return true
}
