package tune

import (
	"cmp"
	"math"
	"slices"
)

// How many values are tried of a variable that is not monotone: by a repair, and
// by the search for a single change. On a larger grid the search follows the
// model's guess at the direction or, if there is none, takes that many samples.
const (
	briefScan = 128
	fullScan  = 5_000
	slowScan  = 2 // in place of either, where readings are slow: it tries each end, and then bisects
)

// SlowRead is the ReadWork from which a search can afford only some hundreds of readings.
const SlowRead = 20 * Millisecond

func (p *Problem) isSlow() bool { return p.ReadWork >= SlowRead }

// scan returns how many values to try along a variable, in place of the usual number.
func (p *Problem) scan(usual int) int {
	if p.isSlow() {
		return slowScan
	}
	return usual
}

// line searches along one variable of a candidate, with all the others held.
type line struct {
	base     *Candidate // its readings and values are not touched
	eval     *Evaluator
	v        int
	variable *Variable
	goals    []int // those within reach, the likeliest to refuse a value first
}

// fix returns the index of variable v, nearest to today's and cheaper than bound,
// at which all goals that it reaches are met. The candidate is left as it was.
// The answer is exact if the variable is monotone or has at most scan values.
func (c *Candidate) fix(e *Evaluator, v int, bound float64, scan int) (at int, ok bool) {
	defer func(was int) { c.Point[v] = was }(c.Point[v])
	l := line{base: c, eval: e, v: v, variable: c.variable(v), goals: slices.Clone(c.variable(v).Reach.Goals)}
	slices.SortStableFunc(l.goals, func(a, b int) int { return cmp.Compare(c.Slack(a), c.Slack(b)) })
	lo, hi := l.variable.CheaperThan(bound)
	scan = c.Problem.scan(scan)
	switch trends := c.Problem.trendsOf(v); {
	case len(l.goals) == 0 || !trends.monotone && hi-lo < scan:
		return l.scan(lo, hi)
	case trends.unknown:
		return l.sample(lo, hi, 1+(hi-lo)/scan)
	}
	return l.follow(lo, hi)
}

// side says whether a goal is too low (−1), met (0), too high (+1) or unreadable
// with the variable at some index.
func (l *line) side(at, goal int) int {
	c, g := l.base, &l.base.Problem.Goals[goal]
	c.Point[l.v] = at
	sum, stale := 0.0, l.variable.Reach.termsOf(g)
	for term := g.From; term < g.To; term++ {
		if len(stale) > 0 && stale[0] == term {
			sum += l.eval.read(c.Problem, c.Point, term)
			stale = stale[1:]
		} else {
			sum += c.readings[term]
		}
	}
	return g.side(sum / float64(g.Terms()))
}

// firstMiss returns the first goal that is missed at an index, and on which
// side. The side is 0 if all are met.
func (l *line) firstMiss(at int) (goal, side int) {
	for _, goal := range l.goals {
		if side := l.side(at, goal); side != 0 {
			return goal, side
		}
	}
	return 0, 0
}

// scan tries every index in lo..hi, nearest first.
func (l *line) scan(lo, hi int) (at int, ok bool) {
	down, up := min(l.variable.Home, hi), max(l.variable.Home+1, lo)
	for down >= lo || up <= hi {
		if up > hi || down >= lo && l.variable.Cost(down) <= l.variable.Cost(up) {
			at, down = down, down-1
		} else {
			at, up = up, up+1
		}
		if _, side := l.firstMiss(at); side == 0 {
			return at, true
		}
	}
	return 0, false
}

// sample looks both ways from today's value, a stride at a time, and returns the nearer find.
func (l *line) sample(lo, hi, stride int) (at int, ok bool) {
	up, foundUp := l.sampleTowards(hi, stride)
	down, foundDown := l.sampleTowards(lo, stride)
	if foundUp && (!foundDown || l.variable.Cost(up) < l.variable.Cost(down)) {
		return up, true
	}
	return down, foundDown
}

// sampleTowards strides from today's value until a missed goal changes side, and
// bisects the last stride. It does so again until all goals are met at once.
func (l *line) sampleTowards(end, stride int) (at int, ok bool) {
	at = l.variable.Home
	way := cmp.Compare(end, at)
	for {
		goal, side := l.firstMiss(at)
		if side == 0 {
			return at, true
		}
		changed := func(steps int) bool { return l.side(at+way*steps, goal) != side }
		near, most := 0, way*(end-at)
		for near < most && !changed(min(near+stride, most)) {
			near += stride
		}
		if near >= most {
			return 0, false
		}
		at += way * FirstTrue(near+1, min(near+stride, most)-1, changed)
	}
}

// follow leaves today's value only as far as some goal demands, and gives up
// when another demands going back.
func (l *line) follow(lo, hi int) (at int, ok bool) {
	at = max(lo, min(l.variable.Home, hi))
	for passed, next := 0, 0; lo <= hi; next = (next + 1) % len(l.goals) {
		if passed == len(l.goals) {
			return at, true
		}
		goal := l.goals[next]
		side := l.side(at, goal)
		switch -side * l.base.Problem.Direction(l.v, goal) {
		case 1:
			at, ok = l.advance(at, hi, goal, side)
			lo = at
		case -1:
			at, ok = l.advance(at, lo, goal, side)
			hi = at
		default:
			ok = side == 0
		}
		if !ok {
			return 0, false
		}
		passed++
		if side != 0 { // The variable has moved, so the other goals must be read again.
			passed = 1
		}
	}
	return 0, false
}

// advance returns the first index after from, and up to end, at which a goal
// that is missed on some side is met. It goes in growing strides, and stops
// when another goal is lost for good, as terms at the far end of a wide grid can
// be thousands of times slower to read.
func (l *line) advance(from, end, goal, side int) (at int, ok bool) {
	way := cmp.Compare(end, from)
	changed := func(steps int) bool { return l.side(from+way*steps, goal) != side }
	near, most := 0, way*(end-from)
	for far := l.variable.stride(from); near < most; near, far = far, 3*far {
		far = min(far, most)
		if changed(far) {
			at = from + way*FirstTrue(near+1, far-1, changed)
			return at, l.side(at, goal) == 0
		}
		if 3*far < most && l.overshoots(from+way*far, way) {
			break
		}
	}
	return 0, false
}

// overshoots reports whether the variable has gone too far, in some direction,
// for the goal that has the least room for it.
func (l *line) overshoots(at, way int) bool {
	p := l.base.Problem
	tightest, least, push := -1, math.Inf(1), 0
	for _, goal := range l.variable.Reach.Goals {
		g, value := &p.Goals[goal], l.base.Values[goal]
		trend, room := way*p.Direction(l.v, goal), value-g.Lo
		if trend > 0 {
			room = g.Hi - value
		}
		room /= g.Unit * p.involvement(l.v, goal)
		if trend != 0 && room < least {
			tightest, least, push = goal, room, trend
		}
	}
	return tightest >= 0 && l.side(at, tightest) == push
}
