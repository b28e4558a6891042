package tune

import (
	"cmp"
	"math"
	"slices"
)

// A repair moves one variable at a time, which is slow when many must move
// together. A linear step moves them all at once: it finds the cheapest changes
// that would meet the goals if the Jacobian held everywhere, within a trust
// region, and then corrects for its not doing so.

const (
	corrections = 4 // linear models in one step, each in a smaller trust region

	// Coordinate descent makes up to maxSweeps, and fewer if there are many slopes.
	maxSweeps   = 300
	minSweeps   = 12
	descentWork = 5 * Millisecond
)

// linearStep returns the best candidate that a few moves along the slopes lead
// to. Boldness, from 0 to 1, sets the size of the trust region.
func (w *worker) linearStep(c *Candidate, slopes jacobian, boldness float64) *Candidate {
	radius := 0.03 * math.Pow(20, boldness)
	price := 0.01 * math.Pow(30, w.random.Float64())
	inset := 0.1 + 0.5*w.random.Float64()
	var best *Candidate
	for step := range corrections {
		// Variables that jump settle first, and leave the last word to the smooth ones.
		smoothOnly := step >= corrections/2
		m := linearModel{weights: w.weights}
		m.addGoals(c, inset, smoothOnly)
		m.addCoordinates(c, slopes, radius, smoothOnly)
		w.eval.Work += m.solve(price)
		c = c.Clone()
		c.MoveTo(w.eval, m.round(c.Point, price))
		if best == nil || w.compare(c, best) < 0 {
			best = c
		}
		if c.Met() || w.eval.Stopped() {
			break
		}
		radius /= 2
	}
	return best
}

// linearModel is the straight-line stand-in for the problem near one candidate.
type linearModel struct {
	weights     []float64 // by goal
	values      []float64 // by goal, linearised
	bands       []Band    // likewise
	coordinates []coordinate
}

// coordinate is a variable that the linear model may move.
type coordinate struct {
	v         int
	variable  *Variable
	slopes    []float64
	curvature float64 // the most that the penalty can curve along it
	position  float64
	bounds    Band
	surcharge float64 // multiplies the price of its distance
}

// addGoals aims inside each band, by inset times its half-width.
func (m *linearModel) addGoals(c *Candidate, inset float64, smoothOnly bool) {
	for goal := range c.Values {
		g := &c.Problem.Goals[goal]
		margin := inset * min(g.Hi-g.Lo, 0.06*g.Unit) / 2
		aim := Band{g.Scale.linearise(g.Lo + margin), g.Scale.linearise(g.Hi - margin)}
		value := g.Scale.linearise(c.Values[goal])
		if math.IsNaN(value) {
			value = aim.Lo
		}
		if c.Miss(goal) == 0 && !smoothOnly { // A goal that is only just met need not be paid for.
			aim = Band{min(aim.Lo, value), max(aim.Hi, value)}
		}
		m.values, m.bands = append(m.values, value), append(m.bands, aim)
	}
}

// addCoordinates lets each measured variable move by up to radius. With
// smoothOnly, a group that has a smooth variable moves no other.
func (m *linearModel) addCoordinates(c *Candidate, slopes jacobian, radius float64, smoothOnly bool) {
	measuredSmooth := func(v int) bool { return c.variable(v).Smooth && slopes[v] != nil }
	for v, at := range c.Point {
		variable := c.variable(v)
		if smoothOnly && !variable.Smooth {
			if variable.Shared || slices.ContainsFunc(c.Problem.members[variable.Group], measuredSmooth) {
				continue
			}
		}
		x := coordinate{v: v, variable: variable, slopes: slopes[v], position: variable.position(at), surcharge: 1}
		for k, slope := range x.slopes {
			x.curvature += m.weights[variable.Reach.Goals[k]] * slope * slope
		}
		room := radius
		if !variable.Smooth && !variable.Additive {
			room = min(radius, 2*radius*max(math.Abs(variable.Value(at))/variable.width, 0.02))
		}
		x.bounds.Lo = max(variable.position(0), x.position-room)
		x.bounds.Hi = min(variable.position(variable.Size-1), x.position+room)
		if variable.Toll > 0 && at == variable.Home {
			x.surcharge = 4
		}
		if x.curvature > 0 {
			m.coordinates = append(m.coordinates, x)
		}
	}
}

// solve minimises half the weighted squares of the misses, plus price times the
// distance, by coordinate descent: a lasso. A high price at first picks the
// coordinates that do most for their distance.
func (m *linearModel) solve(price float64) Work {
	perSweep := Work(1)
	for _, x := range m.coordinates {
		perSweep += Work(len(x.slopes) + 2)
	}
	sweeps := max(minSweeps, min(descentWork/perSweep, maxSweeps))
	for sweep := range sweeps {
		m.sweep(m.coordinates, price*math.Pow(30, max(0, 1-1.5*float64(sweep)/float64(sweeps))))
	}
	return sweeps * perSweep
}

func (m *linearModel) sweep(coordinates []coordinate, price float64) {
	for i := range coordinates {
		x, push := &coordinates[i], 0.0
		for k, goal := range x.variable.Reach.Goals {
			if value, band := m.values[goal], m.bands[goal]; value < band.Lo {
				push += m.weights[goal] * x.slopes[k] * (band.Lo - value)
			} else if value > band.Hi {
				push += m.weights[goal] * x.slopes[k] * (band.Hi - value)
			}
		}
		to := x.position + push/x.curvature
		to = math.Copysign(max(0, math.Abs(to)-price*x.surcharge/x.curvature), to) // soft thresholding
		m.shift(x, max(x.bounds.Lo, min(to, x.bounds.Hi)))
	}
}

func (m *linearModel) shift(x *coordinate, to float64) {
	if to == x.position {
		return
	}
	for k, goal := range x.variable.Reach.Goals {
		m.values[goal] += x.slopes[k] * (to - x.position)
	}
	x.position = to
}

// round returns a copy of a point with the coordinates put on their grids. Those
// with the coarsest steps go first, so that the finer ones can make up for them.
func (m *linearModel) round(point []int, price float64) []int {
	coarseness := func(x coordinate) float64 { return math.Sqrt(x.curvature) * x.variable.step / x.variable.width }
	slices.SortStableFunc(m.coordinates, func(a, b coordinate) int { return cmp.Compare(coarseness(b), coarseness(a)) })
	point = slices.Clone(point)
	for i := range m.coordinates {
		x := &m.coordinates[i]
		point[x.v] = x.variable.indexAt(x.position)
		m.shift(x, x.variable.position(point[x.v]))
		if i%(1+len(m.coordinates)/32) == 0 {
			m.sweep(m.coordinates[i+1:], price)
			m.sweep(m.coordinates[i+1:], price)
		}
	}
	return point
}
