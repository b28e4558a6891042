package tune

import (
	"math"
	"math/rand/v2"
	"slices"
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
	mostSweeps  = 20_000
)

var K = map[string]float64{"t0": 0.15, "t1": 0.01, "abort": 1.25, "fresh": 0.4, "r0": 1, "r1": 100, "grow": 1.5, "late": 0.5, "bump": 12, "lin": 0.1, "trade": 0.3, "exact": 0.5, "reheat": 0.5, "spread": 1, "fade": 0.3, "seed": 1, "chains": 2}
var Trace func(string, ...any)

// NewAnnealing prepares to search from today's candidate, which misses some goal. Its problem
// must have a variable and an estimator.
func NewAnnealing(today *Candidate) *Annealing { return &Annealing{today: today} }

// Round searches for a while, and returns the best candidates that it read. Some runs set out
// from best, which is the best that any search has found.
func (a *Annealing) Round(pool *Pool, best *Candidate) (found []*Candidate, done Work) {
	for len(a.chains) < chainCount {
		a.chains = append(a.chains, newChain(a.today, len(a.chains)))
	}
	done = pool.Each(chainCount, func(e *Evaluator, i int) { a.chains[i].advance(e, best) })
	for _, c := range a.chains {
		found = append(found, c.best)
	}
	return found, done
}

// chain is one line of annealing runs, each of a number of sweeps and then a quench.
type chain struct {
	*surrogate
	today  *Candidate
	best   *Candidate
	random *rand.Rand
	eval   *Evaluator
	scales scales

	runs          int
	length        float64 // of the next run, in sweeps
	sweep, sweeps int
	schedule      schedule
	quenchWork    Work  // spent in this run
	exactDebt     Work  // spent on exact readings, less their allowance
	promising     []int // the cheapest point since the last reading at which the goals seemed met
	promisingCost float64

	temperature float64
	stiffness   float64   // the penalty for a miss of 1
	linear      float64   // what is added to a miss before it is squared, so that the least miss still counts
	weights     []float64 // by goal
	misses      []float64 // by goal, linearised
	missed      int       // goals
	blamed      []int     // variables that bear on missed goals
	bands       []Band    // by goal, linearised
	scratch     []float64
	quenched    int
	tradeShare  float64
}

// schedule is how a run cools.
type schedule struct {
	from        float64 // how far along the run begins, from 0 to 1
	heat, stiff float64 // factors on the usual temperature and stiffness
}

func newChain(today *Candidate, index int) *chain {
	p := today.Problem
	c := &chain{
		surrogate: newSurrogate(today), today: today, best: today, runs: index, length: firstSweeps,
		random:  rand.New(rand.NewPCG(uint64(K["seed"]), uint64(index))),
		weights: make([]float64, len(p.Goals)), misses: make([]float64, len(p.Goals)), tradeShare: K["trade"],
	}
	for _, g := range p.Goals {
		c.bands = append(c.bands, Band{g.Scale.linearise(g.Lo), g.Scale.linearise(g.Hi)})
	}
	return c
}

// advance carries on for one slice of work.
func (c *chain) advance(e *Evaluator, best *Candidate) {
	c.eval = e
	if best.Beats(c.best) {
		c.best = best
	}
	for start := e.Work; e.Work-start < chainSlice && !e.Stopped(); {
		switch {
		case c.sweeps == 0:
			c.beginRun()
		case c.sweep < c.sweeps:
			c.cool()
		default:
			c.quench()
		}
		e.Work += c.work
		c.exactDebt -= Work(K["exact"] * float64(c.work))
		c.work = 0
	}
}

func (c *chain) beginRun() {
	if c.scales == (scales{}) {
		c.calibrate(c.today.Point)
		c.rescore()
		c.scales = c.measureScales()
	}
	spread := func() float64 { return math.Exp(K["spread"] * (2*c.random.Float64() - 1)) }
	c.schedule = schedule{heat: spread(), stiff: spread()}
	start := c.today
	c.schedule.from = K["fresh"] * c.random.Float64()
	if c.runs%2 == 1 && c.best != c.today {
		start, c.schedule.from = c.best, 0.15+0.6*c.random.Float64()
	}
	c.exact = start.Clone()
	c.calibrate(start.Point)
	c.rescore()
	for goal := range c.weights {
		c.weights[goal] = 1
	}
	c.runs++
	c.sweep, c.sweeps, c.quenchWork, c.quenched, c.promising = 0, int(c.length), 0, 0, nil
	c.length = min(c.length*K["grow"], mostSweeps)
}

// cool makes one sweep on the estimates, and corrects them if it can afford to.
func (c *chain) cool() {
	c.sweep++
	along := c.schedule.from + (1-c.schedule.from)*float64(c.sweep)/float64(c.sweeps)
	between := func(first, last float64) float64 { return first * math.Pow(last/first, along) }
	c.temperature = c.scales.cost * c.schedule.heat * between(K["t0"], K["t1"]) * min(1, 0.02+4*(1-along))
	c.stiffness = c.scales.cost / square(c.scales.miss) * c.schedule.stiff * between(K["r0"], K["r1"])
	c.linear = K["lin"] * c.scales.miss
	late := along > K["late"]
	if late {
		c.reweigh(min(0.5, K["bump"]/float64(c.sweeps)+0.02))
	}
	c.blame()
	if Trace != nil && c.sweeps > 400 && c.sweep%(c.sweeps/10) == 0 { //DEV
		Trace("    [%d] at %.2f cost %.3f missed %d maxmiss %.2f maxw %.1f", c.sweeps, along, c.cost, c.missed, slices.Max(c.misses), slices.Max(c.weights)) //DEV
	} //DEV
	for range c.stepsPerSweep() {
		if c.step(false) && c.missed == 0 && (c.promising == nil || c.cost < c.promisingCost) {
			c.promising, c.promisingCost = append(c.promising[:0], c.point...), c.cost
		}
	}
	switch {
	case along > 0.6 && c.best.Met() && c.cost > K["abort"]*c.best.Cost()+2*c.temperature*float64(len(c.point)):
		c.sweeps = 0
		c.length /= math.Sqrt(K["grow"])
	case c.sweep == c.sweeps:
		if c.promising != nil {
			copy(c.point, c.promising)
		}
		c.read(c.point)
	case c.exactDebt > 0 || along < 0.2:
	case c.promising != nil && (!c.best.Met() || c.promisingCost < c.best.Cost()-Tie):
		c.read(c.promising)
	default:
		c.read(c.point)
	}
}

func (c *chain) stepsPerSweep() int { return max(32, len(c.point)) }

// read reads a point exactly, and corrects the estimates by it.
func (c *chain) read(point []int) {
	before, estimating := c.eval.Work, c.work
	c.exact.MoveTo(c.eval, point)
	c.offer()
	c.calibrate(c.point)
	c.rescore()
	c.exactDebt = max(c.exactDebt, 0) + c.eval.Work - before + c.work - estimating
	c.promising = nil
}

func (c *chain) offer() {
	if c.exact.Beats(c.best) {
		c.best = c.exact.Clone()
	}
}

// quench makes one sweep that takes only the steps that are exactly for the better. The run
// ends when that has met the goals and gains no more, or seems hopeless.
func (c *chain) quench() {
	if c.quenched == 0 && Trace != nil {
		Trace("  cooled %.4f missed %d worst %.4f", c.cost, c.missed, c.exact.WorstMiss())
	}
	c.temperature = 0
	c.reweigh(1)
	c.blame()
	gained := false
	for range c.stepsPerSweep() {
		gained = c.step(true) || gained
	}
	c.quenched++
	outclassed := c.best.Met() && c.cost > 1.05*c.best.Cost()
	if c.missed == 0 && !gained && c.quenched > 3 || c.quenched >= 30 || outclassed {
		if Trace != nil {
			Trace("run %d sweeps %d %+v %+v: %.4f missed %d after %d", c.runs, c.sweeps, c.schedule, c.scales, c.cost, c.missed, c.quenched)
		}
		c.sweeps = 0
	}
}

// reweigh makes the goals that are missed count for more, at some rate, and lets the others fade.
func (c *chain) reweigh(rate float64) {
	fade := 1 - rate*K["fade"]
	if c.temperature == 0 {
		fade = 1
	}
	for goal, miss := range c.misses {
		if miss > 0 {
			c.weights[goal] = min(c.weights[goal]*(1+rate), 1e6)
		} else {
			c.weights[goal] = max(1, c.weights[goal]*fade)
		}
	}
}

// blame lists the variables of the groups that own missed goals.
func (c *chain) blame() {
	c.blamed = c.blamed[:0]
	for goal, miss := range c.misses {
		if miss > 0 {
			c.blamed = append(c.blamed, c.problem.members[c.problem.Goals[goal].Owner]...)
		}
	}
}

// miss is how far a value is outside a goal's band, mostly on the scale where it responds linearly.
func (c *chain) miss(goal int, value float64) float64 {
	g := &c.problem.Goals[goal]
	if g.Holds(value) {
		return 0
	}
	if math.IsNaN(value) {
		return FarMiss
	}
	x, band := g.Scale.linearise(value), c.bands[goal]
	return max(band.Lo-x, x-band.Hi, 0) + min(g.miss(value), 1)
}

func (c *chain) penalty(goal int, miss float64) float64 {
	return c.stiffness * c.weights[goal] * miss * (miss + c.linear)
}

// rescore brings the misses up to date with the values.
func (c *chain) rescore() {
	for goal := range c.misses {
		c.rescoreGoal(goal)
	}
}

func (c *chain) rescoreGoal(goal int) {
	if c.misses[goal] > 0 {
		c.missed--
	}
	if c.misses[goal] = c.miss(goal, c.values[goal]); c.misses[goal] > 0 {
		c.missed++
	}
}

// scales are the sizes of things in one problem, by which the schedule is set.
type scales struct {
	miss float64 // a typical miss today, linearised
	cost float64 // the cost of making up such a miss, for a typical group
}

// leastMissScale is about five points of a chance. A smaller scale would freeze the steps.
const leastMissScale = 0.2

// measureScales needs the chain to be at today's point.
func (c *chain) measureScales() scales {
	sum := 0.0
	for _, miss := range c.misses {
		sum += miss * miss
	}
	s := scales{miss: max(leastMissScale, math.Sqrt(sum/float64(max(1, c.missed))))}
	var costs []float64
	for _, group := range append(slices.Clip(c.problem.members), c.problem.shared) {
		least := math.Inf(1)
		for _, v := range group {
			least = min(least, c.costOfShift(v, s.miss))
		}
		if !math.IsInf(least, 1) {
			costs = append(costs, least)
		}
	}
	s.cost = 1
	if slices.Sort(costs); len(costs) > 0 {
		s.cost = costs[len(costs)/2]
	}
	return s
}

// costOfShift is about what it costs to shift some goal so far by one variable, or +Inf if that moves none.
func (c *chain) costOfShift(v int, shift float64) float64 {
	variable := &c.problem.Variables[v]
	probe := variable.probe(variable.Home, c.random)
	c.point[v] = probe
	largest := 0.0
	for k, value := range c.try(&variable.Reach) {
		goal := variable.Reach.Goals[k]
		if g := &c.problem.Goals[goal]; !g.Firm {
			largest = max(largest, math.Abs(g.Scale.linearise(value)-g.Scale.linearise(c.values[goal])))
		}
	}
	c.point[v] = variable.Home
	if largest == 0 {
		return math.Inf(1)
	}
	change := math.Abs(variable.position(probe)) * variable.width * shift / largest
	return variable.Toll + variable.distanceTo(variable.Current+math.Copysign(max(change, variable.step), variable.Current))
}
