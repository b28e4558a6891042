package tune

import (
	"math"
	"math/rand/v2"
)

// stepWork is what one step of annealing takes besides its estimates.
const stepWork Work = 15

// tradeShare is the share of steps in which a second variable may make up for the first.
const tradeShare = 0.3

// step tries one random change, and reports whether it was taken. With verify, the walk must be at
// its exact candidate, and takes the change only if an exact reading also favours it.
func (w *walk) step(verify bool) bool {
	w.work += stepWork
	v := w.random.IntN(len(w.point))
	if len(w.blamed) > 0 && w.random.IntN(4) == 0 {
		v = w.blamed[w.random.IntN(len(w.blamed))]
	}
	variable, partner := &w.problem.Variables[v], w.partner(v)
	reach := &variable.Reach
	was, partnerWas, costWas := w.point[v], w.point[partner], w.costOfPair(v, partner)

	// The change is taken if its cost and its penalty together are under this.
	allowed := costWas + w.temperature*w.random.ExpFloat64() - Tie
	for _, goal := range reach.Goals {
		if miss := w.misses[goal]; miss > 0 {
			allowed += w.penalty(goal, miss)
		}
	}
	w.point[v] = variable.randomMove(was, w.random)
	taken := w.point[v] != was && variable.Cost(w.point[v]) < allowed
	if taken && partner != v {
		w.compensate(partner)
	}
	cost := w.costOfPair(v, partner)
	taken = taken && cost < allowed && cost+w.penalties(reach, w.try(reach)) < allowed
	switch {
	case taken && verify:
		taken = w.verify(reach, allowed-cost)
	case taken:
		w.keep(reach)
	}
	if !taken {
		w.point[v], w.point[partner] = was, partnerWas
		return false
	}
	w.cost += cost - costWas
	for _, goal := range reach.Goals {
		w.rescoreGoal(goal)
	}
	return true
}

// partner sometimes picks another variable of v's group, to make up for a change of v. Otherwise it returns v.
func (w *walk) partner(v int) int {
	variable := &w.problem.Variables[v]
	if variable.Shared || w.random.Float64() > tradeShare {
		return v
	}
	group := w.problem.members[variable.Group]
	return group[w.random.IntN(len(group))]
}

func (w *walk) costOfPair(v, partner int) float64 {
	cost := w.problem.Variables[v].Cost(w.point[v])
	if partner != v {
		cost += w.problem.Variables[partner].Cost(w.point[partner])
	}
	return cost
}

// verify reads the point exactly, and adopts it if the penalty within a reach is less than allowed.
func (w *walk) verify(reach *Reach, allowed float64) bool {
	trial := w.exact.Clone()
	trial.MoveTo(w.eval, w.point)
	w.scratch = w.scratch[:0]
	for _, goal := range reach.Goals {
		w.scratch = append(w.scratch, trial.Values[goal])
	}
	if !(w.penalties(reach, w.scratch) < allowed) {
		return false
	}
	w.adopt(reach, trial)
	w.keepIfBest()
	return true
}

// compensate moves a variable so as to bring the goals back to where they were before another of
// its group was changed. It takes one secant step of least squares.
func (w *walk) compensate(v int) {
	variable, at := &w.problem.Variables[v], w.point[v]
	w.scratch = append(w.scratch[:0], w.try(&variable.Reach)...)
	probe := variable.probe(at, w.random)
	w.point[v] = probe
	var along, length float64
	for k, probed := range w.try(&variable.Reach) {
		goal := variable.Reach.Goals[k]
		if g := &w.problem.Goals[goal]; !g.Firm {
			slope := (probed - w.scratch[k]) / g.Unit
			along += slope * (w.values[goal] - w.scratch[k]) / g.Unit
			length += slope * slope
		}
	}
	w.point[v] = at
	if length > 0 {
		steps := along / length * float64(probe-at)
		steps = max(-float64(variable.Size), min(steps, float64(variable.Size)))
		w.point[v] = variable.clamp(at + int(math.Floor(steps+w.random.Float64())))
	}
}

// randomMove returns today's index, or one some way from another. Short ways are the likeliest.
func (g *Grid) randomMove(from int, random *rand.Rand) int {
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
