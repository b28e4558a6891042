package tune

import (
	"math"
	"slices"
)

// jacobianWork is about the most that is spent on measuring one Jacobian.
const jacobianWork = 300 * Millisecond

// jacobian holds each variable's slopes at some point: for each goal that it
// reaches, the change of the linearised value per unit of distance. A variable
// that was not measured has none.
type jacobian [][]float64

// measureJacobian takes finite differences along as many variables as it can afford.
func (w *worker) measureJacobian(pool *Pool, c *Candidate) (jacobian, Work) {
	chosen := w.worthMeasuring(c)
	probes := make([]int, len(chosen))
	for i, v := range chosen {
		probes[i] = w.probe(c.variable(v), c.Point[v])
	}
	slopes := make(jacobian, len(c.Point))
	done := pool.Each(len(chosen), func(e *Evaluator, i int) { slopes[chosen[i]] = c.slopes(e, chosen[i], probes[i]) })
	return slopes, done
}

// worthMeasuring picks a fine variable of each group that is much to blame. Then,
// while work is left, it picks variables that have moved, the rest of those
// groups' variables, and any others.
func (w *worker) worthMeasuring(c *Candidate) (chosen []int) {
	p := w.problem
	blame := make([]float64, len(p.GroupGoals))
	for group, goals := range p.GroupGoals {
		for _, goal := range goals {
			blame[group] += c.Miss(goal) * p.Goals[goal].shareOf(group)
		}
	}
	much := slices.Max(blame) / 8
	if c.Met() { // With nothing missed, the groups that have moved are to blame for the cost.
		for _, v := range c.moved() {
			blame[p.Variables[v].Group] = 1
		}
	}

	var cost Work
	left := w.random.Perm(len(p.Variables))
	take := func(wanted func(v *Variable, at int) bool) {
		left = slices.DeleteFunc(left, func(v int) bool {
			taken := wanted(&p.Variables[v], c.Point[v])
			if taken {
				chosen = append(chosen, v)
				cost += p.ReadWork * Work(len(p.Variables[v].Reach.Terms))
			}
			return taken
		})
	}
	hasFine := make([]bool, len(blame))
	take(func(v *Variable, _ int) bool {
		wanted := v.Fine && blame[v.Group] > much && !hasFine[v.Group]
		hasFine[v.Group] = hasFine[v.Group] || wanted
		return wanted
	})
	cost = 0
	take(func(v *Variable, at int) bool { return cost < jacobianWork && at != v.Home })
	take(func(v *Variable, _ int) bool { return cost < jacobianWork && (v.Shared || blame[v.Group] > much) })
	take(func(*Variable, int) bool { return cost < jacobianWork })
	return chosen
}

// probe picks an index at which to measure a slope: far enough to average over a
// jump or two in the terms.
func (w *worker) probe(v *Variable, at int) int {
	span := (0.1 + 0.1*w.random.Float64()) * min(v.width, max(math.Abs(v.Value(at)), v.width/50))
	if v.Smooth {
		span = min(0.04, span)
	}
	steps := max(1, int(span/v.step))
	if at+steps >= v.Size || at >= steps && w.random.IntN(2) == 0 {
		steps = -steps
	}
	return v.clamp(at + steps)
}

// slopes returns one variable's row of the Jacobian, or nil if it cannot be read.
func (c *Candidate) slopes(e *Evaluator, v, probe int) []float64 {
	variable, trial := c.variable(v), c.Clone()
	trial.Move(e, v, probe)
	run := variable.position(probe) - variable.position(c.Point[v])
	var slopes []float64
	for _, goal := range variable.Reach.Goals {
		scale := c.Problem.Goals[goal].Scale
		slope := (scale.linearise(trial.Values[goal]) - scale.linearise(c.Values[goal])) / run
		if math.IsNaN(slope) {
			return nil
		}
		slopes = append(slopes, slope)
	}
	return slopes
}
