package tune

import (
	"math"
	"math/rand/v2"
	"slices"
)

// The usual course of a run. Temperatures are shares of a problem's scale of cost. At a stiffness
// of 1, a miss of its scale of misses has a penalty of that cost.
const (
	firstTemperature, lastTemperature = 0.15, 0.01
	firstStiffness, lastStiffness     = 1.5, 200

	// reweighFrom is how far along a run is when the goals that stay missed begin to count for more.
	reweighFrom = 0.5
	// linearShare, of the scale of misses, is the miss below which the penalty is more linear than square.
	linearShare = 0.1
)

// schedule is how one run cools. No one course suits every problem, so each run draws its own.
type schedule struct {
	sweeps      int
	from        float64 // how far along the usual course the run begins, from 0 to 1
	heat, stiff float64 // factors on the usual temperature and stiffness
}

// drawSchedule begins a run that sets out from today's values mostly earlier than one that improves on a candidate.
func drawSchedule(random *rand.Rand, sweeps int, fresh bool) schedule {
	factor := func() float64 { return math.Exp(2*random.Float64() - 1) }
	s := schedule{sweeps: sweeps, heat: factor(), stiff: factor(), from: 0.15 + 0.6*random.Float64()}
	if fresh {
		s.from = 0.8 * square(random.Float64())
	}
	return s
}

// along returns how far along the usual course a sweep is.
func (s schedule) along(sweep int) float64 {
	return s.from + (1-s.from)*float64(sweep)/float64(s.sweeps)
}

// temperature falls geometrically, and in the last quarter of the course almost to 0.
func (s schedule) temperature(along float64) float64 {
	return s.heat * firstTemperature * math.Pow(lastTemperature/firstTemperature, along) * min(1, 0.02+4*(1-along))
}

func (s schedule) stiffness(along float64) float64 {
	return s.stiff * firstStiffness * math.Pow(lastStiffness/firstStiffness, along)
}

// scales are the sizes of things in one problem, so that a schedule suits numbers of any size.
type scales struct {
	miss float64 // a typical miss today, linearised
	cost float64 // the cost of making up such a miss, for a typical group
}

// leastMissScale is about five points of a chance. A smaller scale would freeze the steps.
const leastMissScale = 0.2

// measureScales needs the walk to be at today's point.
func (w *walk) measureScales() scales {
	sum := 0.0
	for _, miss := range w.misses {
		sum += miss * miss
	}
	s := scales{miss: max(leastMissScale, math.Sqrt(sum/float64(max(1, w.missed)))), cost: 1}
	var costs []float64
	for _, group := range append(slices.Clip(w.problem.members), w.problem.shared) {
		least := math.Inf(1)
		for _, v := range group {
			least = min(least, w.costOfShift(v, s.miss))
		}
		if !math.IsInf(least, 1) {
			costs = append(costs, least)
		}
	}
	if len(costs) > 0 {
		slices.Sort(costs)
		s.cost = costs[len(costs)/2]
	}
	return s
}

// costOfShift is about what it costs to shift some goal so far by one variable, or +Inf if that moves none.
func (w *walk) costOfShift(v int, shift float64) float64 {
	variable := &w.problem.Variables[v]
	probe := variable.probe(variable.Home, w.random)
	w.point[v] = probe
	largest := 0.0
	for k, value := range w.try(&variable.Reach) {
		goal := variable.Reach.Goals[k]
		if g := &w.problem.Goals[goal]; !g.Firm {
			largest = max(largest, math.Abs(g.Scale.linearise(value)-g.Scale.linearise(w.values[goal])))
		}
	}
	w.point[v] = variable.Home
	if largest == 0 {
		return math.Inf(1)
	}
	change := math.Abs(variable.Value(probe)-variable.Current) * shift / largest
	change = max(variable.step, min(change, variable.width))
	return variable.Toll + variable.distanceTo(variable.Current+math.Copysign(change, variable.Current))
}
