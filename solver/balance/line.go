package balance

import (
	"cmp"
	"math"
	"slices"
)

// This file searches along one variable, with all the others held.

// How many values are tried of a variable that is not monotone: by a repair, and
// by the search for a single change. With more, it is treated as if it were.
const (
	briefScan = 128
	fullScan  = 5_000
)

// fix returns the value of variable v, nearest to home and cheaper than bound,
// at which all goals that it reaches are met. The roster is left as it was.
// The answer is exact if the variable is monotone or has at most scan values.
func (r *roster) fix(j *judge, v int, bound float64, scan int) (at int, ok bool) {
	lo, hi := r.vars[v].cheaperThan(bound)
	defer r.keep(v)()
	// The goals that are missed or nearly so are the likeliest to refuse a value.
	goals := slices.Clone(r.reach[v].goals)
	slices.SortStableFunc(goals, func(a, b int) int { return cmp.Compare(r.slack(a), r.slack(b)) })
	if len(goals) == 0 || !r.vars[v].monotone && hi-lo < scan {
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
		switch -side * r.goalTrend(&r.vars[v], g) {
		case 1:
			at, ok = r.advance(j, v, at, hi, g, side)
			lo = at
		case -1:
			at, ok = r.advance(j, v, at, lo, g, side)
			hi = at
		default:
			ok = side == 0
		}
		if !ok {
			return 0, false
		}
		if passed++; side != 0 {
			passed = 1
		}
	}
	return 0, false
}

// advance returns the first value after from, and up to end, at which a goal
// that is missed on some side is met. It goes in growing strides, and stops
// when another goal is lost for good, as fights at the far end of a wide grid can
// be thousands of times slower to read.
func (r *roster) advance(j *judge, v, from, end int, g *goal, side int) (at int, ok bool) {
	variable, way := &r.vars[v], cmp.Compare(end, from)
	passed := func(steps int) bool { return r.side(j, v, from+way*steps, g) != side }
	near, most := 0, way*(end-from)
	for far := variable.stride(from); near < most; near, far = far, 3*far {
		if far = min(far, most); passed(far) {
			at = from + way*firstTrue(near+1, far-1, passed)
			return at, r.side(j, v, at, g) == 0
		}
		if 3*far < most && r.overshoots(j, v, from+way*far, way) {
			break
		}
	}
	return 0, false
}

// overshoots reports whether a variable has gone too far, in some direction, for
// the goal that has the least room for it.
func (r *roster) overshoots(j *judge, v, at, way int) bool {
	var tightest *goal
	variable, least, push := &r.vars[v], math.Inf(1), 0
	for _, index := range r.reach[v].goals {
		g := &r.goals[index]
		trend, room := way*r.goalTrend(variable, g), r.values[index]-g.lo
		if trend > 0 {
			room = g.hi - r.values[index]
		}
		if room /= g.unit * r.involvement(variable, g); trend != 0 && room < least {
			tightest, least, push = g, room, trend
		}
	}
	return tightest != nil && r.side(j, v, at, tightest) == push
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
// low (-1), met (0), too high (+1) or unreadable.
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

// unreadable is the side of a goal with a fight that cannot be worked out.
const unreadable = 2

func (g *goal) side(x float64) int {
	switch {
	case math.IsNaN(x):
		return unreadable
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
