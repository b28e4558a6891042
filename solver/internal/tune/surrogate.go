package tune

import (
	"math"
	"slices"
)

// Estimator gives rough values of some terms at a point, far more quickly than a [Reader], and
// returns the work that it did. All values are finite. It belongs to one goroutine.
type Estimator func(point, terms []int, into []float64) Work

// surrogate stands in for a candidate. Each term is estimated, and corrected by the error that
// its estimate had when it was last read exactly.
type surrogate struct {
	problem  *Problem
	estimate Estimator
	work     Work // spent on estimates

	point     []int
	cost      float64
	estimates []float64 // by term
	values    []float64 // by goal, corrected

	exact  *Candidate // the last that was read
	errors []float64  // by term: the exact reading less the estimate, at that candidate

	// What the last call of try found, for the terms and the goals within reach.
	triedEstimates, triedValues []float64
}

func newSurrogate(start *Candidate) *surrogate {
	p, terms := start.Problem, len(start.readings)
	return &surrogate{
		problem: p, estimate: p.NewEstimator(), exact: start.Clone(), point: p.Home(),
		estimates: make([]float64, terms), errors: make([]float64, terms), values: make([]float64, len(p.Goals)),
		triedEstimates: make([]float64, terms), triedValues: make([]float64, len(p.Goals)),
	}
}

// calibrate takes the errors of the estimates from the exact candidate, and then moves to a point.
func (s *surrogate) calibrate(point []int) {
	s.work += s.estimate(s.exact.Point, s.problem.allTerms, s.estimates)
	for term, reading := range s.exact.readings {
		s.errors[term] = errorOf(s.estimates[term], reading)
	}
	copy(s.point, point)
	if !slices.Equal(s.point, s.exact.Point) {
		s.work += s.estimate(s.point, s.problem.allTerms, s.estimates)
	}
	for goal := range s.values {
		g := &s.problem.Goals[goal]
		s.values[goal] = g.mean(s.estimates) + g.mean(s.errors)
	}
	s.cost = s.problem.cost(s.point)
}

// errorOf is 0 for a reading that is endless or unknown, as no correction could follow it.
func errorOf(estimate, reading float64) float64 {
	if math.IsNaN(reading) || math.IsInf(reading, 0) {
		return 0
	}
	return reading - estimate
}

// try returns the values of the goals within a reach, after the point has been changed only
// in variables that have that reach. The result is good until the next call.
func (s *surrogate) try(reach *Reach) []float64 {
	s.work += s.estimate(s.point, reach.Terms, s.triedEstimates) + Work(2*len(reach.Goals))
	next := 0
	for k, goal := range reach.Goals {
		g, change := &s.problem.Goals[goal], 0.0
		for ; next < len(reach.Terms) && reach.Terms[next] < g.To; next++ {
			change += s.triedEstimates[next] - s.estimates[reach.Terms[next]]
		}
		s.triedValues[k] = s.values[goal] + change/float64(g.Terms())
	}
	return s.triedValues[:len(reach.Goals)]
}

// keep makes what was last tried the present state.
func (s *surrogate) keep(reach *Reach) {
	for k, term := range reach.Terms {
		s.estimates[term] = s.triedEstimates[k]
	}
	for k, goal := range reach.Goals {
		s.values[goal] = s.triedValues[k]
	}
}

// adopt is keep for a point that has just been read exactly, as this candidate.
func (s *surrogate) adopt(reach *Reach, exact *Candidate) {
	s.keep(reach)
	s.exact = exact
	for _, term := range reach.Terms {
		s.errors[term] = errorOf(s.estimates[term], exact.readings[term])
	}
	for _, goal := range reach.Goals {
		g := &s.problem.Goals[goal]
		s.values[goal] = g.mean(s.estimates) + g.mean(s.errors)
	}
}
