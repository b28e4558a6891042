package tune

import (
	"math/rand/v2"
)

// Annealing is the search for problems in which many variables must move. It lowers the cost
// plus a penalty for the misses, and takes a step for the worse with a chance that falls as it
// cools. It tries its steps on estimates, and reads exactly only to correct them and to finish.
//
// The penalty starts out light, so that the first changes are those that do most for their
// cost, and all groups can drift together to where it is cheapest for them to meet.
type Annealing struct {
	today  *Candidate
	chains []*chain
}

const (
	// chainCount is fixed, so that no answer depends on the number of cores.
	chainCount = 2
	chainSlice = 20 * Millisecond // of each chain, in one round

	// Runs grow longer, so that there is soon an answer and later a better one.
	firstSweeps = 40
	sweepGrowth = 1.4
	mostSweeps  = 1500

	// exactShare is the work on exact readings, while a run cools, for each unit of work on estimates.
	exactShare = 0.4
	// A quench makes at least and at most so many sweeps.
	leastQuench, mostQuench = 4, 30
	// A chain starts afresh from today's values after so many runs in a row that gained nothing.
	fruitlessRuns = 3
)

// NewAnnealing prepares to search from today's candidate, which misses some goal. Its problem
// must have a variable and an estimator.
func NewAnnealing(today *Candidate) *Annealing { return &Annealing{today: today} }

// Round searches for a while, and returns the best candidates that it read. Some runs set out
// from best, which is the best that any search has found.
func (a *Annealing) Round(pool *Pool, best *Candidate) (found []*Candidate, done Work) {
	for len(a.chains) < chainCount {
		a.chains = append(a.chains, newChain(a.today, len(a.chains)))
	}
	found = make([]*Candidate, chainCount)
	done = pool.Each(chainCount, func(e *Evaluator, i int) { found[i] = a.chains[i].advance(e, best) })
	return found, done
}

// chain is one series of runs. A run cools for some sweeps and is then quenched. It sets out
// from the best of the runs before it, until that stops helping and the chain starts afresh.
type chain struct {
	walk
	today   *Candidate
	overall *Candidate // the best of all searches
	scales  scales
	// An explorer always starts afresh from today's values. Others every second time take up the best of all searches.
	explorer    bool
	freshStarts int

	length    float64    // of the next run, in sweeps
	fruitless int        // runs in a row
	origin    *Candidate // of this run
	schedule  schedule
	sweep     int // of this run; past the schedule's, it is quenching
	running   bool

	exactDebt     Work  // spent on exact readings, less their share
	promising     []int // the cheapest point since the last reading that seemed to meet the goals, or nil
	promisingCost float64
}

func newChain(today *Candidate, index int) *chain {
	random := rand.New(rand.NewPCG(1, uint64(index)))
	return &chain{walk: newWalk(today, random), today: today, origin: today, explorer: index > 0, length: firstSweeps}
}

// advance carries on for one slice of work, and returns the best of all that it has found and overall.
func (c *chain) advance(e *Evaluator, overall *Candidate) *Candidate {
	c.eval, c.overall = e, overall
	for start := e.Work; e.Work-start < chainSlice && !e.Stopped(); {
		switch {
		case !c.running:
			c.beginRun()
		case c.sweep < c.schedule.sweeps:
			c.cool()
		default:
			c.quench()
		}
		e.Work += c.work
		c.exactDebt -= Work(exactShare * float64(c.work))
		c.work = 0
		if c.best != c.overall && c.best.Beats(c.overall) {
			c.overall = c.best
		}
	}
	return c.overall
}

func (c *chain) beginRun() {
	if c.scales == (scales{}) {
		c.restart(c.today)
		c.scales = c.measureScales()
	}
	c.origin = c.chooseOrigin()
	c.restart(c.origin)
	c.schedule = drawSchedule(c.random, int(c.length), c.origin == c.today)
	c.length = min(c.length*sweepGrowth, mostSweeps)
	c.sweep, c.promising, c.running = 0, nil, true
}

// chooseOrigin returns where the next run sets out from.
func (c *chain) chooseOrigin() *Candidate {
	c.fruitless++
	if c.best.Gains(c.origin) {
		c.fruitless = 0
	}
	switch {
	case c.fruitless >= fruitlessRuns:
		c.fruitless = 0
		c.freshStarts++
		if c.explorer || c.freshStarts%2 == 1 {
			return c.today
		}
		return c.overall
	case !c.explorer && c.freshStarts%2 == 0 && c.overall.Beats(c.best):
		return c.overall
	}
	return c.best
}

// cool makes one sweep on the estimates, and corrects them if it can afford to.
func (c *chain) cool() {
	c.sweep++
	along := c.schedule.along(c.sweep)
	c.temperature = c.scales.cost * c.schedule.temperature(along)
	c.stiffness = c.scales.cost / square(c.scales.miss) * c.schedule.stiffness(along)
	c.linear = linearShare * c.scales.miss
	if along > reweighFrom {
		rate := min(0.5, 0.02+20/float64(c.schedule.sweeps))
		c.reweigh(1+rate, 1-0.3*rate)
	}
	c.blame()
	for range c.stepsPerSweep() {
		if c.step(false) && c.missed == 0 && (c.promising == nil || c.cost < c.promisingCost) {
			c.promising, c.promisingCost = append(c.promising[:0], c.point...), c.cost
		}
	}
	thermalCost := 2 * c.temperature * float64(len(c.point))
	switch {
	case along > 0.6 && c.best.Met() && c.cost > 1.25*c.best.Cost()+thermalCost:
		c.running = false
	case c.sweep == c.schedule.sweeps:
		if c.promising != nil {
			copy(c.point, c.promising)
		}
		c.correctAt(c.point)
	case c.exactDebt > 0 || along < 0.2:
	case c.promising != nil && (!c.best.Met() || c.promisingCost < c.best.Cost()-Tie):
		c.correctAt(c.promising)
	default:
		c.correctAt(c.point)
	}
}

func (c *chain) stepsPerSweep() int { return max(32, len(c.point)) }

// correctAt reads a point exactly, and corrects the estimates by it.
func (c *chain) correctAt(point []int) {
	before := c.eval.Work + c.work
	c.exact.MoveTo(c.eval, point)
	c.keepIfBest()
	c.calibrate(c.point)
	c.rescore()
	c.exactDebt = max(c.exactDebt, 0) + c.eval.Work + c.work - before
	c.promising = nil
}

// quench makes one sweep that takes only the steps that are exactly for the better. The run
// ends when that has met the goals and gains no more, or seems hopeless.
func (c *chain) quench() {
	c.sweep++
	c.temperature = 0
	c.reweigh(2, 1)
	c.blame()
	gained := false
	for range c.stepsPerSweep() {
		gained = c.step(true) || gained
	}
	sweeps := c.sweep - c.schedule.sweeps
	finished := c.missed == 0 && !gained && sweeps >= leastQuench
	outclassed := c.best.Met() && c.cost > 1.05*c.best.Cost()
	c.running = !finished && !outclassed && sweeps < mostQuench
}
