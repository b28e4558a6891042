package tune

import (
	"math"
	"math/rand/v2"
)

// mostWeight keeps the weight of a goal that cannot be met finite.
const mostWeight = 1e6

// walk is a point that annealing moves step by step, with the penalty for its misses.
type walk struct {
	*surrogate
	random *rand.Rand
	eval   *Evaluator
	best   *Candidate // of those that were read exactly since the restart

	// A goal's penalty is stiffness × weight × miss × (miss + linear).
	temperature, stiffness, linear float64
	weights                        []float64 // by goal

	bands  []Band    // by goal, linearised
	misses []float64 // by goal
	missed int       // how many of those are above 0
	blamed []int     // the variables of the groups that own missed goals

	scratch []float64
}

func newWalk(today *Candidate, random *rand.Rand) walk {
	goals := today.Problem.Goals
	w := walk{
		surrogate: newSurrogate(today), random: random, best: today,
		weights: make([]float64, len(goals)), misses: make([]float64, len(goals)),
	}
	for _, g := range goals {
		w.bands = append(w.bands, Band{g.Scale.linearise(g.Lo), g.Scale.linearise(g.Hi)})
	}
	return w
}

// restart moves the walk to a candidate, and makes all goals count the same.
func (w *walk) restart(c *Candidate) {
	w.best, w.exact = c, c.Clone()
	w.calibrate(c.Point)
	w.rescore()
	for goal := range w.weights {
		w.weights[goal] = 1
	}
}

// keepIfBest keeps the candidate that was last read exactly, if it is the best so far.
func (w *walk) keepIfBest() {
	if w.exact.Beats(w.best) {
		w.best = w.exact.Clone()
	}
}

// reweigh multiplies the weights of the missed goals by growth, and the others by fade, down to 1.
func (w *walk) reweigh(growth, fade float64) {
	for goal, miss := range w.misses {
		if miss > 0 {
			w.weights[goal] = min(w.weights[goal]*growth, mostWeight)
		} else {
			w.weights[goal] = max(1, w.weights[goal]*fade)
		}
	}
}

// blame brings the list of blamed variables up to date.
func (w *walk) blame() {
	w.blamed = w.blamed[:0]
	for goal, miss := range w.misses {
		if miss > 0 {
			w.blamed = append(w.blamed, w.problem.members[w.problem.Goals[goal].Owner]...)
		}
	}
}

// miss is how far a value is outside a goal's band on the scale where it responds linearly. That
// scale is flat at its ends, so the plain miss is added.
func (w *walk) miss(goal int, value float64) float64 {
	g := &w.problem.Goals[goal]
	if g.Holds(value) {
		return 0
	}
	if math.IsNaN(value) {
		return FarMiss
	}
	x, band := g.Scale.linearise(value), w.bands[goal]
	miss := max(band.Lo-x, x-band.Hi, 0) + min(g.miss(value), 1)
	if g.Firm { // No miss of it is slight.
		miss += leastMissScale
	}
	return miss
}

func (w *walk) penalty(goal int, miss float64) float64 {
	return w.stiffness * w.weights[goal] * miss * (miss + w.linear)
}

// penalties is the penalty for some values of the goals within a reach.
func (w *walk) penalties(reach *Reach, values []float64) (sum float64) {
	for k, goal := range reach.Goals {
		if miss := w.miss(goal, values[k]); miss > 0 {
			sum += w.penalty(goal, miss)
		}
	}
	return sum
}

// rescore brings the misses up to date with the values.
func (w *walk) rescore() {
	for goal := range w.misses {
		w.rescoreGoal(goal)
	}
}

func (w *walk) rescoreGoal(goal int) {
	if w.misses[goal] > 0 {
		w.missed--
	}
	w.misses[goal] = w.miss(goal, w.values[goal])
	if w.misses[goal] > 0 {
		w.missed++
	}
}
