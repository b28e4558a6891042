package tune

import (
	"math"
	"math/rand/v2"
)

// stepWork is what one step of annealing takes besides its estimates.
const stepWork Work = 15

// step tries one random change, and reports whether it was taken. With verify, the chain must be at
// its exact candidate, and takes the change only if an exact reading also favours it.
func (c *chain) step(verify bool) bool {
	c.work += stepWork
	v := c.random.IntN(len(c.point))
	if len(c.blamed) > 0 && c.random.IntN(4) == 0 {
		v = c.blamed[c.random.IntN(len(c.blamed))]
	}
	variable, partner := &c.problem.Variables[v], c.partner(v)
	reach := &variable.Reach
	was, partnerWas, costWas := c.point[v], c.point[partner], c.costOfPair(v, partner)

	// The change is taken if its cost and its penalty together are under this.
	allowed := costWas + c.temperature*c.random.ExpFloat64() - Tie
	for _, goal := range reach.Goals {
		if miss := c.misses[goal]; miss > 0 {
			allowed += c.penalty(goal, miss)
		}
	}
	c.point[v] = variable.leap(was, c.random)
	taken := c.point[v] != was && variable.Cost(c.point[v]) < allowed
	if taken && partner != v {
		c.compensate(partner)
	}
	cost := c.costOfPair(v, partner)
	taken = taken && cost < allowed && cost+c.penalties(reach, c.try(reach)) < allowed
	switch {
	case taken && verify:
		taken = c.verify(reach, allowed-cost)
	case taken:
		c.keep(reach)
	}
	if !taken {
		c.point[v], c.point[partner] = was, partnerWas
		return false
	}
	c.cost += cost - costWas
	for _, goal := range reach.Goals {
		c.rescoreGoal(goal)
	}
	return true
}

// partner sometimes picks another variable of v's group, to make up for a change of v. Otherwise it returns v.
func (c *chain) partner(v int) int {
	variable := &c.problem.Variables[v]
	if variable.Shared || c.random.Float64() > c.tradeShare {
		return v
	}
	group := c.problem.members[variable.Group]
	return group[c.random.IntN(len(group))]
}

func (c *chain) costOfPair(v, partner int) float64 {
	cost := c.problem.Variables[v].Cost(c.point[v])
	if partner != v {
		cost += c.problem.Variables[partner].Cost(c.point[partner])
	}
	return cost
}

// penalties is the penalty for some values of the goals within a reach.
func (c *chain) penalties(reach *Reach, values []float64) (sum float64) {
	for k, goal := range reach.Goals {
		if miss := c.miss(goal, values[k]); miss > 0 {
			sum += c.penalty(goal, miss)
		}
	}
	return sum
}

// verify reads the point exactly, and adopts it if the penalty within a reach is less than allowed.
func (c *chain) verify(reach *Reach, allowed float64) bool {
	trial := c.exact.Clone()
	trial.MoveTo(c.eval, c.point)
	c.scratch = c.scratch[:0]
	for _, goal := range reach.Goals {
		c.scratch = append(c.scratch, trial.Values[goal])
	}
	if !(c.penalties(reach, c.scratch) < allowed) {
		return false
	}
	c.adopt(reach, trial)
	c.offer()
	return true
}

// compensate moves a variable so as to bring the goals back to where they were before another of
// its group was changed. It takes one secant step of least squares.
func (c *chain) compensate(v int) {
	variable, at := &c.problem.Variables[v], c.point[v]
	c.scratch = append(c.scratch[:0], c.try(&variable.Reach)...)
	probe := variable.probe(at, c.random)
	c.point[v] = probe
	var along, length float64
	for k, probed := range c.try(&variable.Reach) {
		goal := variable.Reach.Goals[k]
		if g := &c.problem.Goals[goal]; !g.Firm {
			slope := (probed - c.scratch[k]) / g.Unit
			along += slope * (c.values[goal] - c.scratch[k]) / g.Unit
			length += slope * slope
		}
	}
	c.point[v] = at
	if length > 0 {
		steps := along / length * float64(probe-at)
		steps = max(-float64(variable.Size), min(steps, float64(variable.Size)))
		c.point[v] = variable.clamp(at + int(math.Floor(steps+c.random.Float64())))
	}
}

// leap returns today's index, or one some way from another. Short ways are the likeliest.
func (g *Grid) leap(from int, random *rand.Rand) int {
	if from != g.Home && random.IntN(8) == 0 {
		return g.Home
	}
	farthest := 2 * g.stride(from)
	if random.IntN(16) == 0 {
		farthest = g.Size
	}
	steps := int(math.Pow(float64(farthest+1), random.Float64()))
	if from == g.Size-1 || from > 0 && random.IntN(2) == 0 {
		steps = -steps
	}
	return g.clamp(from + steps)
}

// probe returns an index at which the value differs by about a sixth from that at another.
func (g *Grid) probe(from int, random *rand.Rand) int {
	steps := max(1, g.stride(from)/3)
	if from+steps >= g.Size && from > g.Size/2 || from >= steps && random.IntN(2) == 0 {
		steps = -steps
	}
	return g.clamp(from + steps)
}
