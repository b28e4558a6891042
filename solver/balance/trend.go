package balance

import "slices"

// Trend implements [tune.Model].
func (m *model) Trend(v, index int) (sign int, proved bool) {
	return m.trend(m.numbers[v], m.terms[index])
}

// trend says which way a term moves as a number rises, as [tune.Model.Trend] does.
func (m *model) trend(n Number, t term) (sign int, proved bool) {
	held := func(v VariableValues) bool { return n == Number{Kind: GameVariable, Index: v.Variable} }
	switch {
	case slices.ContainsFunc(m.scenarios[t.scenario].at, held):
		return 0, true
	case t.encounter > 0:
		return 0, false
	case t.measure == statLead:
		return t.sideOf(n, t.stat), true
	case t.measure == Seconds || t.measure == Attacks:
		own, proved := m.game.Trend(&m.scenarios[t.scenario].ranges, n, t.a, t.b, t.measure)
		return -own, proved
	case t.measure == Edge:
		return m.edgeTrend(n, t)
	}
	return m.duelTrend(n, t)
}

// sideOf returns +1 if a number is this stat of class a, −1 if it is that of class b, and otherwise 0.
func (t term) sideOf(n Number, stat Stat) int {
	switch n {
	case Number{ClassStat, t.a, stat}:
		return 1
	case Number{ClassStat, t.b, stat}:
		return -1
	}
	return 0
}

// duelTrend rests on this: a class does better as its own strike grows stronger, and as
// its opponent's grows weaker. One number may bear on both.
func (m *model) duelTrend(n Number, t term) (sign int, proved bool) {
	ranges := &m.scenarios[t.scenario].ranges
	own, ownProved := m.game.Trend(ranges, n, t.a, t.b, t.measure)
	foe, foeProved := m.game.Trend(ranges, n, t.b, t.a, t.measure)
	if own == 0 && !ownProved || foe == 0 && !foeProved || own*foe > 0 {
		return 0, false
	}
	return max(-1, min(own-foe, 1)), ownProved && foeProved
}

// edgeTrend follows the times to kill. But a longer interval also counts as a head start, so
// nothing is proved of the interval, nor of any number that a game's own rules may put into it.
func (m *model) edgeTrend(n Number, t term) (sign int, proved bool) {
	t.measure = Seconds
	sign, proved = m.duelTrend(n, t)
	noEffect := sign == 0 && proved
	if dearer := t.sideOf(n, Cost); dearer != 0 {
		return -dearer, noEffect
	}
	return sign, noEffect || proved && m.Game == nil && t.sideOf(n, Interval) == 0
}

// direction is [tune.Problem.Direction] for any goal, even a true-counter goal that is not demanded.
func (m *model) direction(v int, g *goal) int {
	if g.target == noTarget {
		sign, _ := m.Trend(v, g.From)
		return sign
	}
	sign := m.tuning.Direction(v, g.target)
	if g.counter && g.Owner != m.Targets[g.target].Class { // The favourite is the target's opponent.
		return -sign
	}
	return sign
}
