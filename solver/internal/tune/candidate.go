package tune

import "slices"

// Candidate is a value for every variable, with the goals' values that result.
type Candidate struct {
	Problem  *Problem
	Point    []int     // by variable: an index into its grid
	readings []float64 // by term
	Values   []float64 // by goal: the mean of its readings
}

// Clone returns a copy that can be moved without disturbing c.
func (c *Candidate) Clone() *Candidate {
	return &Candidate{c.Problem, slices.Clone(c.Point), slices.Clone(c.readings), slices.Clone(c.Values)}
}

func (c *Candidate) variable(v int) *Variable { return &c.Problem.Variables[v] }

// Cost is the sum of the variables' costs.
func (c *Candidate) Cost() float64 { return c.Problem.cost(c.Point) }

// moved lists the variables that are away from today's value.
func (c *Candidate) moved() []int {
	var moved []int
	for v, i := range c.Point {
		if i != c.variable(v).Home {
			moved = append(moved, v)
		}
	}
	return moved
}

// Miss is how far a goal is outside its band, in its unit: 0 if it is met.
func (c *Candidate) Miss(goal int) float64 { return c.Problem.Goals[goal].miss(c.Values[goal]) }

// Slack is how far inside its band a goal is: below 0 if it is missed.
func (c *Candidate) Slack(goal int) float64 {
	g, x := &c.Problem.Goals[goal], c.Values[goal]
	return min(x-g.Lo, g.Hi-x) / g.Unit
}

// side says whether a goal is too low (−1), met (0), too high (+1) or unreadable.
func (c *Candidate) side(goal int) int { return c.Problem.Goals[goal].side(c.Values[goal]) }

// Missed lists the goals that are not met.
func (c *Candidate) Missed() []int {
	var missed []int
	for goal := range c.Values {
		if c.Miss(goal) > 0 {
			missed = append(missed, goal)
		}
	}
	return missed
}

// WorstMiss is the largest [Candidate.Miss].
func (c *Candidate) WorstMiss() float64 {
	worst := 0.0
	for goal := range c.Values {
		worst = max(worst, c.Miss(goal))
	}
	return worst
}

// Met reports whether every goal is met.
func (c *Candidate) Met() bool { return c.WorstMiss() == 0 }

// Beats reports whether c misses by less than other, or by as much at less cost.
// One that misses a firm goal beats nothing.
func (c *Candidate) Beats(other *Candidate) bool {
	for goal := range c.Values {
		if c.Problem.Goals[goal].Firm && c.Miss(goal) > 0 {
			return false
		}
	}
	mine, theirs := c.WorstMiss(), other.WorstMiss()
	if mine < theirs-Tie || mine > theirs+Tie {
		return mine < theirs
	}
	return c.Cost() < other.Cost()-Tie
}

// Gains reports whether c is better than other by a hundredth or more, in its worst miss or else in its cost.
func (c *Candidate) Gains(other *Candidate) bool {
	return c.WorstMiss() < 0.99*other.WorstMiss() || c.Met() && c.Cost() < 0.99*other.Cost()
}

// Move sets one variable, and reads again the terms that it reaches.
func (c *Candidate) Move(e *Evaluator, v, i int) {
	if c.Point[v] == i {
		return
	}
	c.Point[v] = i
	reach := &c.variable(v).Reach
	for _, term := range reach.Terms {
		c.readings[term] = e.read(c.Problem, c.Point, term)
	}
	for _, goal := range reach.Goals {
		c.Values[goal] = c.Problem.Goals[goal].mean(c.readings)
	}
}

// MoveTo sets every variable, and reads each term that they reach only once.
func (c *Candidate) MoveTo(e *Evaluator, point []int) {
	stale := make([]bool, len(c.readings))
	for v, i := range point {
		if c.Point[v] != i {
			c.Point[v] = i
			for _, term := range c.variable(v).Reach.Terms {
				stale[term] = true
			}
		}
	}
	for term := range c.readings {
		if stale[term] {
			c.readings[term] = e.read(c.Problem, c.Point, term)
		}
	}
	c.average()
}

func (c *Candidate) average() {
	for goal := range c.Values {
		c.Values[goal] = c.Problem.Goals[goal].mean(c.readings)
	}
}
