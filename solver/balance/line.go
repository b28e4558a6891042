package balance

import (
	"cmp"
	"math"
	"slices"
)

// This file searches along one variable, with all the others held.

// maxScan is how many values are tried of a variable that is not monotone.
const maxScan = 128

// fix returns the value of variable v, nearest to home and cheaper than bound,
// at which all goals that it reaches are met. The roster is left as it was.
// The answer is exact if the variable is monotone or has at most maxScan values.
func (r *roster) fix(j *judge, v int, bound float64) (at int, ok bool) {
	lo, hi := r.vars[v].cheaperThan(bound)
	defer r.keep(v)()
	// The goals that are missed or nearly so are the likeliest to refuse a value.
	goals := slices.Clone(r.reach[v].goals)
	slices.SortStableFunc(goals, func(a, b int) int { return cmp.Compare(r.slack(a), r.slack(b)) })
	if len(goals) == 0 || !r.vars[v].monotone && hi-lo < maxScan {
		return r.scan(j, v, lo, hi, goals)
	}
	// Leave home only as far as some goal demands, until one demands going back.
	at = max(lo, min(r.vars[v].home, hi))
	for passed, next := 0, 0; lo <= hi; next = (next + 1) % len(goals) {
		if passed == len(goals) {
			return at, true
		}
		g := &r.goals[goals[next]]
		side := r.side(j, v, at, g)
		switch trend := r.goalTrend(&r.vars[v], g); {
		case side == 0:
			passed++
			continue
		case trend == 0:
			return 0, false
		case side != trend:
			at = firstTrue(at+1, hi, func(i int) bool { return r.side(j, v, i, g) != side })
			lo = at
		default:
			at = -firstTrue(1-at, -lo, func(i int) bool { return r.side(j, v, -i, g) != side })
			hi = at
		}
		if passed = 1; lo <= hi && r.side(j, v, at, g) != 0 {
			return 0, false
		}
	}
	return 0, false
}

// scan is fix by trying every value, nearest first.
func (r *roster) scan(j *judge, v, lo, hi int, goals []int) (at int, ok bool) {
	variable := &r.vars[v]
	for down, up := min(variable.home, hi), max(variable.home+1, lo); down >= lo || up <= hi; {
		if up > hi || down >= lo && variable.cost(down) <= variable.cost(up) {
			at, down = down, down-1
		} else {
			at, up = up, up+1
		}
		if !slices.ContainsFunc(goals, func(g int) bool { return r.side(j, v, at, &r.goals[g]) != 0 }) {
			return at, true
		}
	}
	return 0, false
}

// keep returns a function that puts a variable back as it is now.
func (r *roster) keep(v int) (restore func()) {
	at, variable := r.at[v], &r.vars[v]
	if variable.bonus >= 0 {
		was := r.multipliers[variable.bonus]
		return func() { r.at[v], r.multipliers[variable.bonus] = at, was }
	}
	was := r.units[variable.class]
	return func() { r.at[v], r.units[variable.class] = at, was }
}

// side sets a variable, but no reading, and says whether a goal is then too
// low (-1), met (0) or too high (+1).
func (r *roster) side(j *judge, v, at int, g *goal) int {
	r.set(v, at)
	sum := 0.0
	for t := g.from; t < g.to; t++ {
		if r.touches(&r.vars[v], r.terms[t]) {
			sum += j.read(&r.lineUp, r.terms[t])
		} else {
			sum += r.readings[t]
		}
	}
	return g.side(sum / float64(g.to-g.from))
}

func (g *goal) side(x float64) int {
	switch {
	case g.holds(x):
		return 0
	case x < g.lo:
		return -1
	}
	return 1
}

// slack is how far inside its band a goal is: below 0 if it is missed.
func (r *roster) slack(goal int) float64 {
	g, x := &r.goals[goal], r.values[goal]
	return min(x-g.lo, g.hi-x) / g.unit
}

func (m *model) touches(v *variable, t term) bool {
	if v.bonus >= 0 {
		return m.boosts(v.bonus, t.a, t.b) || m.boosts(v.bonus, t.b, t.a)
	}
	return v.class == t.a || v.class == t.b
}

// suspects lists the variables that reach every one of some missed goals.
func (m *model) suspects(missed []int) []int {
	var suspects []int
	for v, reach := range m.reach {
		if len(missed) <= len(reach.goals) && !slices.ContainsFunc(missed, func(g int) bool {
			_, reached := slices.BinarySearch(reach.goals, g)
			return !reached
		}) {
			suspects = append(suspects, v)
		}
	}
	return suspects
}

// singleFix returns the cheapest change of one variable that meets every goal
// of a roster that misses some.
func (c *crew) singleFix(r *roster) (v, at int, done work, ok bool) {
	suspects := r.suspects(r.missed())
	fixes := make([]int, len(suspects))
	done = c.each(len(suspects), func(j *judge, i int) {
		trial := roster{r.lineUp.clone(), r.readings, r.values}
		var ok bool
		if fixes[i], ok = trial.fix(j, suspects[i], math.Inf(1)); !ok {
			fixes[i] = -1
		}
	})
	for i, fix := range fixes {
		if fix >= 0 && (!ok || r.vars[suspects[i]].cost(fix) < r.vars[v].cost(at)-tie) {
			v, at, ok = suspects[i], fix, true
		}
	}
	return v, at, done, ok
}
