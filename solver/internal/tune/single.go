package tune

import (
	"cmp"
	"math"
	"slices"
)

// Fix is a change of one variable that meets every goal.
type Fix struct {
	Variable, Index int
	// Cheapest says that it is proved that no other single change costs less.
	Cheapest bool
}

// SingleFix returns the cheapest change of one variable that meets every goal,
// from today's candidate, which misses some. The variables that are most involved
// go first, and what they find bounds the search along the others.
func SingleFix(pool *Pool, today *Candidate) (fix Fix, done Work, ok bool) {
	p, missed, failures := today.Problem, today.Missed(), pool.Failures()
	suspects, influence := today.suspects(missed), make([]float64, len(p.Variables))
	for _, v := range suspects {
		for _, goal := range missed {
			influence[v] += p.involvement(v, goal)
		}
	}
	slices.SortStableFunc(suspects, func(a, b int) int { return cmp.Compare(influence[b], influence[a]) })

	fix, done, ok = cheapestFix(pool, today, suspects)
	inexact := func(v int) bool { return !p.Monotone(v) && p.Variables[v].Size > p.scan(fullScan) }
	fix.Cheapest = ok && !pool.Stopped() && pool.Failures() == failures && !slices.ContainsFunc(suspects, inexact)
	return fix, done, ok
}

// FixEach gives each missed goal in turn the cheapest single change among the variables that reach the fewest
// goals, as an enemy's stats reach only its own encounters. No change undoes an earlier one. Variables that
// reach every missed goal are left to [SingleFix].
func FixEach(pool *Pool, today *Candidate) (c *Candidate, done Work) {
	c = today.Clone()
	for _, goal := range today.Missed() {
		if c.Miss(goal) == 0 || pool.Stopped() {
			continue
		}
		fix, work, ok := cheapestFix(pool, c, today.narrowest(goal))
		done += work
		if ok {
			done += pool.Alone(func(e *Evaluator) { c.Move(e, fix.Variable, fix.Index) })
		}
	}
	return c, done
}

// narrowest lists the variables that reach a goal and the fewest others, and that leave some missed goal alone.
func (c *Candidate) narrowest(goal int) (variables []int) {
	missed, fewest := c.Missed(), math.MaxInt
	for v := range c.Point {
		reached := c.variable(v).Reach.Goals
		leavesAlone := func(other int) bool { return !slices.Contains(reached, other) }
		if leavesAlone(goal) || !slices.ContainsFunc(missed, leavesAlone) || len(reached) > fewest {
			continue
		}
		if len(reached) < fewest {
			variables, fewest = nil, len(reached)
		}
		variables = append(variables, v)
	}
	return variables
}

// cheapestFix returns the cheapest change of one of some variables that meets every goal within its reach.
func cheapestFix(pool *Pool, c *Candidate, suspects []int) (fix Fix, done Work, ok bool) {
	p, bound := c.Problem, math.Inf(1)
	for batch := range slices.Chunk(suspects, TasksPerRound) {
		var indices [TasksPerRound]int
		var found [TasksPerRound]bool
		done += pool.Each(len(batch), func(e *Evaluator, i int) {
			trial := Candidate{p, slices.Clone(c.Point), c.readings, c.Values}
			indices[i], found[i] = trial.fix(e, batch[i], bound, fullScan)
		})
		for i, v := range batch {
			if cost := p.Variables[v].Cost(indices[i]); found[i] && cost < bound {
				fix, ok, bound = Fix{Variable: v, Index: indices[i]}, true, cost-Tie
			}
		}
		if pool.Stopped() {
			break
		}
	}
	return fix, done, ok
}

// suspects lists the variables that might, each by itself, meet some missed goals.
func (c *Candidate) suspects(missed []int) []int {
	var suspects []int
	for v := range c.Point {
		if len(missed) <= len(c.variable(v).Reach.Goals) && c.mayMend(v, missed) {
			suspects = append(suspects, v)
		}
	}
	return suspects
}

// mayMend reports whether a variable reaches every missed goal, has enough of a
// say in each, and is wanted the same way by all. It reads no term.
func (c *Candidate) mayMend(v int, missed []int) bool {
	p, variable, wanted := c.Problem, c.variable(v), 0
	for _, goal := range missed {
		if _, reached := slices.BinarySearch(variable.Reach.Goals, goal); !reached {
			return false
		}
		g, side := &p.Goals[goal], c.side(goal)
		if side == unreadable {
			continue
		}
		// One chance among n can move their mean by 1/n at most.
		if !variable.Shared && g.Scale == Chance && c.Miss(goal)*g.Unit > g.shareOf(variable.Group)+2*Edge {
			return false
		}
		if p.Monotone(v) {
			way := -side * p.Direction(v, goal)
			if way == 0 || way == -wanted {
				return false
			}
			wanted = way
		}
	}
	return true
}

// OutOfReach returns a goal that c misses, and that is proved to stay missed even
// with every variable at the end of its grid that helps most.
func OutOfReach(pool *Pool, c *Candidate) (goal int, ok bool) {
	missed := c.Missed()
	proved := make([]bool, len(missed))
	wholeGrid := func(g *Grid, _ int) int { return g.Size }
	pool.Each(len(missed), func(e *Evaluator, i int) {
		// Terms at the extremes can be slow to read, and one stride that way mostly
		// shows that the goal is within reach.
		proved[i] = c.missedAfter(e, missed[i], (*Grid).stride) && c.missedAfter(e, missed[i], wholeGrid)
	})
	if i := slices.Index(proved, true); i >= 0 {
		return missed[i], true
	}
	return 0, false
}

// missedAfter reports whether a goal is missed on the same side after every
// variable has gone some steps in the direction that is proved to help.
func (c *Candidate) missedAfter(e *Evaluator, goal int, steps func(g *Grid, from int) int) bool {
	p, g, side := c.Problem, &c.Problem.Goals[goal], c.side(goal)
	if side == unreadable {
		return false
	}
	point, sum := slices.Clone(c.Point), 0.0
	for term := g.From; term < g.To; term++ {
		for _, v := range p.Model.Inputs(term) {
			variable, at := c.variable(v), c.Point[v]
			if _, reached := slices.BinarySearch(variable.Reach.Terms, term); !reached {
				continue
			}
			if !p.Monotone(v) {
				return false
			}
			sign, _ := p.Model.Trend(v, term)
			point[v] = variable.clamp(at - side*sign*steps(&variable.Grid, at))
		}
		sum += e.read(p, point, term)
	}
	return g.side(sum/float64(g.Terms())) == side
}
