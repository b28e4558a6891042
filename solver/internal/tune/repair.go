package tune

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	repairSteps   = 6                // groups tuned in one repair
	repairWork    = 30 * Millisecond // after which a repair tunes, or trims, no more
	tunedPerGroup = 3                // variables tried in each
	linearPenalty = 0.04             // of a miss, beside its square, so that the least miss still counts
	lineSamples   = 16               // in each pass along a variable whose direction is unknown
)

// worker is the state of one task of the local search.
type worker struct {
	problem *Problem
	eval    *Evaluator
	random  *rand.Rand
	weights []float64 // by goal
	price   float64   // the penalty that one unit of cost is worth
	tabu    int       // a variable to leave alone, or -1
}

// penalty measures a candidate's misses of some goals.
func (w *worker) penalty(c *Candidate, goals ...int) float64 {
	sum := 0.0
	for _, goal := range goals {
		miss := c.Miss(goal)
		sum += w.weights[goal] * miss * (linearPenalty + miss)
	}
	return sum
}

// energy is what a repair lowers: the penalty for all misses, plus the price of the cost.
func (w *worker) energy(c *Candidate) float64 {
	sum := w.price * c.Cost()
	for goal := range c.Values {
		sum += w.penalty(c, goal)
	}
	return sum
}

// repair changes c, or a copy, one variable at a time. The result meets its
// goals at less cost than bound or, failing that, misses them by less.
func (w *worker) repair(c *Candidate, bound float64) *Candidate {
	start := w.eval.Work
	outOfWork := func() bool { return w.eval.Work-start > repairWork }
	for range repairSteps {
		missed := c.Missed()
		if len(missed) == 0 || w.complete(c, missed, bound) || outOfWork() || w.eval.Stopped() {
			break
		}
		best, least := c, w.energy(c)
		for _, v := range w.culprits(c, missed) {
			if tuned := w.minimiseAlong(c, v); w.energy(tuned) < least-Tie {
				best, least = tuned, w.energy(tuned)
			}
			if outOfWork() {
				break
			}
		}
		c = best
		if c.Cost() > 1.5*bound {
			break
		}
	}
	if c.Met() {
		w.trim(c)
	}
	return c
}

// complete makes the cheapest single change that meets every goal, if any does.
func (w *worker) complete(c *Candidate, missed []int, bound float64) bool {
	best, bestAt, cost := -1, 0, c.Cost()
	start := w.eval.Work
	for _, v := range w.shuffled(c.suspects(missed)) {
		if v == w.tabu || w.eval.Work-start > repairWork/4 {
			continue
		}
		rest := cost - c.variable(v).Cost(c.Point[v])
		if at, ok := c.fix(w.eval, v, bound-rest, briefScan); ok {
			best, bestAt, bound = v, at, rest+c.variable(v).Cost(at)-Tie
		}
	}
	if best >= 0 {
		c.Move(w.eval, best, bestAt)
	}
	return best >= 0
}

// trim takes each change back as far as the goals allow.
func (w *worker) trim(c *Candidate) {
	start := w.eval.Work
	for _, v := range w.shuffled(c.moved()) {
		if w.eval.Work-start > repairWork {
			break
		}
		if at, ok := c.fix(w.eval, v, c.variable(v).Cost(c.Point[v])-Tie, briefScan); ok {
			c.Move(w.eval, v, at)
		}
	}
}

// culprits picks a group or a shared variable, the likelier the more it is to
// blame for the misses, and returns a few of its variables.
func (w *worker) culprits(c *Candidate, missed []int) []int {
	p := w.problem
	penalties := make([]float64, len(p.Goals))
	for _, goal := range missed {
		penalties[goal] = w.penalty(c, goal)
	}
	var chosen []int
	total := 0.0
	consider := func(variables []int) { // Reservoir sampling, weighted by the square of the blame.
		blame := 0.0
		for _, goal := range p.Variables[variables[0]].Reach.Goals {
			blame += penalties[goal] * p.involvement(variables[0], goal)
		}
		total += blame * blame
		if w.random.Float64()*total < blame*blame {
			chosen = variables
		}
	}
	for _, members := range p.members {
		if len(members) > 0 {
			consider(members)
		}
	}
	for i := range p.shared {
		consider(p.shared[i : i+1])
	}
	chosen = slices.DeleteFunc(slices.Clone(chosen), func(v int) bool { return v == w.tabu })
	return w.shuffled(chosen)[:min(len(chosen), tunedPerGroup)]
}

func (w *worker) shuffled(variables []int) []int {
	w.random.Shuffle(len(variables), func(a, b int) { variables[a], variables[b] = variables[b], variables[a] })
	return variables
}

// minimiseAlong returns c, or a copy with one variable moved to where the energy is least.
func (w *worker) minimiseAlong(c *Candidate, v int) *Candidate {
	variable, trial := c.variable(v), c.Clone()
	best, least := c, math.Inf(1)
	visit := func(at int) {
		trial.Move(w.eval, v, at)
		energy := w.penalty(trial, variable.Reach.Goals...) + w.price*variable.Cost(at)
		if energy < least {
			least = energy
			if at != c.Point[v] {
				best = trial.Clone()
			}
		}
	}
	if !w.problem.trendsOf(v).unknown {
		findBalance(&variable.Grid, c.Point[v], func(at int) int {
			visit(at)
			return w.pull(trial, v)
		})
		return best
	}
	// With no direction to follow, sample the whole grid, and then ever closer around the best.
	visit(c.Point[v])
	for lo, hi := 0, variable.Size-1; ; {
		stride := 1 + (hi-lo)/lineSamples
		for at := lo + w.random.IntN(stride); at <= hi; at += stride {
			visit(at)
		}
		if stride == 1 {
			return best
		}
		lo, hi = variable.clamp(best.Point[v]-stride), variable.clamp(best.Point[v]+stride)
	}
}

// findBalance calls pull ever closer to the index at which it changes sign. The
// pull only falls as the index rises, so galloping and bisection find the spot.
func findBalance(g *Grid, from int, pull func(at int) int) {
	way := pull(from)
	if way == 0 {
		return
	}
	var near int
	far := from
	for stride := max(1, g.Size/16); ; stride *= 2 {
		near, far = far, g.clamp(far+way*stride)
		if far == near {
			return
		}
		if pull(far) != way {
			break
		}
	}
	for far != near+way {
		if mid := (near + far) / 2; pull(mid) == way {
			near = mid
		} else {
			far = mid
		}
	}
}

// pull says whether the missed goals, taken together, want a variable higher (+1)
// or lower (−1). If they do not mind, it is drawn towards today's value.
func (w *worker) pull(c *Candidate, v int) int {
	p, sum := w.problem, 0.0
	for _, goal := range p.Variables[v].Reach.Goals {
		if side := c.side(goal); side != 0 && side != unreadable {
			way := -side * p.Direction(v, goal)
			sum += float64(way) * w.weights[goal] * p.involvement(v, goal) * (linearPenalty + 2*c.Miss(goal))
		}
	}
	if sum == 0 {
		sum = float64(p.Variables[v].Home - c.Point[v])
	}
	return cmp.Compare(sum, 0)
}
