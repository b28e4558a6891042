package tune

import "slices"

// revertSome takes back some of a candidate's changes, so that a repair may find
// a cheaper way to the same end.
func (w *worker) revertSome(c *Candidate) {
	moved := c.moved()
	if len(moved) == 0 {
		return
	}
	v := w.pick(moved)
	variable, point := c.variable(v), slices.Clone(c.Point)
	distance := variable.Distance(point[v])
	group := []int{v}
	if !variable.Shared {
		group = w.problem.members[variable.Group]
	}
	shorten := func() { point[v] = variable.Home + int(float64(point[v]-variable.Home)*w.random.Float64()) }
	switch w.random.IntN(5) {
	case 0: // Do without the change.
		point[v], w.tabu = variable.Home, v
	case 1: // Make do with less of it.
		shorten()
		w.tabu = v
	case 2: // Start its group again, from a nudge to any one variable.
		for _, k := range group {
			point[k] = c.variable(k).Home
		}
		w.nudge(point, w.pick(group), distance)
	case 3: // Start two groups again.
		other := c.variable(w.pick(moved)).Group
		for _, k := range moved {
			if slices.Contains(group, k) || c.variable(k).Group == other {
				point[k] = c.variable(k).Home
			}
		}
	default: // Make do with less of it, and let another variable give way.
		shorten()
		w.nudge(point, w.neighbour(v), distance/2)
	}
	c.MoveTo(w.eval, point)
}

func (w *worker) pick(items []int) int { return items[w.random.IntN(len(items))] }

// neighbour picks a variable that bears on one of the same terms as v.
func (w *worker) neighbour(v int) int {
	terms := w.problem.Variables[v].Reach.Terms
	if len(terms) == 0 {
		return v
	}
	return w.pick(w.problem.Model.Inputs(w.pick(terms)))
}

// kick throws a variable or two of a group that is to blame far off, so that a
// repair may leave a local minimum.
func (w *worker) kick(c *Candidate) {
	culprits := w.culprits(c, c.Missed())
	if len(culprits) == 0 {
		return
	}
	point, distance := slices.Clone(c.Point), w.random.Float64()
	for _, v := range culprits[:1+w.random.IntN(max(1, len(culprits)-1))] {
		w.nudge(point, v, distance)
	}
	c.MoveTo(w.eval, point)
}

// nudge moves a variable at random, by at least a step and at most about some
// distance, and makes it tabu so that the repair does not just move it back.
func (w *worker) nudge(point []int, v int, distance float64) {
	variable, at := &w.problem.Variables[v], point[v]
	steps := 1 + int(w.random.Float64()*min(distance, 1)*float64(variable.Size))
	if at == variable.Size-1 || at > 0 && w.random.IntN(2) == 0 {
		steps = -steps
	}
	point[v], w.tabu = variable.clamp(at+steps), v
}
