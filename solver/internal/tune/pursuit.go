package tune

import (
	"cmp"
	"math"
	"slices"
)

const (
	pursuitRound  = 2 // of a search, after a first linear step has had its chance
	pursuitSteps  = 4 // variables that it may move
	pursuedGroups = 2 // whose variables are tried in each step
)

// pursue is matching pursuit. From today's values it keeps adding the one variable that best explains
// the misses, whatever it costs, and then fits the earlier ones again. That finds a patch of a few
// variables that meets tight goals, where cheaper changes only come near.
func (s *Search) pursue(pool *Pool) (c *Candidate, done Work) {
	c = s.Current.Clone()
	done = pool.Alone(func(e *Evaluator) { c.MoveTo(e, c.Problem.Home()) })
	for step := 0; step < pursuitSteps && !c.Met() && !pool.Stopped(); step++ {
		suspects := s.worker(nil, 0).mostBlamed(c)
		tuned := make([]*Candidate, len(suspects))
		done += pool.Each(len(suspects), func(e *Evaluator, i int) { tuned[i] = s.worker(e, i).minimiseAlong(c, suspects[i]) })
		done += pool.Alone(func(e *Evaluator) {
			w := s.worker(e, TasksPerRound)
			c = slices.MinFunc(append(tuned, c), w.compare)
			for _, v := range c.moved() {
				if !c.Met() {
					c = w.minimiseAlong(c, v)
				}
			}
			if c.Met() || w.complete(c, c.Missed(), math.Inf(1)) {
				w.trim(c)
			}
		})
	}
	return c, done
}

// mostBlamed lists the shared variables, and those of the groups that are most to blame for the misses.
func (w *worker) mostBlamed(c *Candidate) []int {
	p := w.problem
	var groups []int
	blame := make([]float64, len(p.members))
	for group, members := range p.members {
		for _, goal := range p.GroupGoals[group] {
			blame[group] += w.penalty(c, goal) * p.Goals[goal].shareOf(group)
		}
		if len(members) > 0 {
			groups = append(groups, group)
		}
	}
	slices.SortStableFunc(groups, func(a, b int) int { return cmp.Compare(blame[b], blame[a]) })
	variables := slices.Clone(p.shared)
	for _, group := range groups[:min(len(groups), pursuedGroups)] {
		variables = append(variables, p.members[group]...)
	}
	return variables
}
