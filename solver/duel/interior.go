package duel

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// damping puts a small cost on moving x (a proximal term), which leaves the optimum
// where it is but keeps x/slack below 1/damping. Without it, the normal equations
// of a duel with near-certain hits lose every digit before the optimum is reached.
const damping = 1e-8

// interiorPoint solves a programme by Mehrotra's predictor-corrector method.
// gonum's simplex is dense, and far too slow for thousands of rows.
type interiorPoint struct {
	*programme
	x, slack []float64 // the variables and their duals, all above zero
	price    []float64 // one multiplier per row

	dx, dSlack, dPrice []float64 // the direction of the step
	rowError           []float64 // totals − M·x
	costError          []float64 // cost − Mᵀ·price − slack
	wanted             []float64 // the change sought in each x·slack
	normal             *band     // M·diag(x/damped slack)·Mᵀ
}

func newInteriorPoint(p *programme) *interiorPoint {
	perColumn := func(value float64) []float64 { return slices.Repeat([]float64{value}, len(p.columns)) }
	perRow := func() []float64 { return make([]float64, len(p.totals)) }
	return &interiorPoint{
		programme: p, normal: newBand(len(p.totals), p.columns),
		x: perColumn(1), slack: perColumn(1), price: perRow(),
		dx: perColumn(0), dSlack: perColumn(0), dPrice: perRow(),
		rowError: perRow(), costError: perColumn(0), wanted: perColumn(0),
	}
}

// step moves closer to the optimum.
func (p *interiorPoint) step() {
	p.linearise()

	// Predict: aim straight at x·slack = 0, and see how far that gets.
	for j, x := range p.x {
		p.wanted[j] = -x * p.slack[j]
	}
	p.findDirection()
	primal, dual := reach(p.x, p.dx), reach(p.slack, p.dSlack)
	present, predicted := floats.Dot(p.x, p.slack), 0.0
	for j, x := range p.x {
		predicted += (x + primal*p.dx[j]) * (p.slack[j] + dual*p.dSlack[j])
	}

	// Correct: the worse the prediction did, the more the step keeps to the centre.
	ratio := predicted / present
	centre := ratio * ratio * ratio * present / float64(len(p.x))
	for j := range p.wanted {
		p.wanted[j] += centre - p.dx[j]*p.dSlack[j]
	}
	p.findDirection()

	const shortOfBoundary = 0.99
	primal, dual = shortOfBoundary*reach(p.x, p.dx), shortOfBoundary*reach(p.slack, p.dSlack)
	floats.AddScaled(p.x, primal, p.dx)
	floats.AddScaled(p.slack, dual, p.dSlack)
	floats.AddScaled(p.price, dual, p.dPrice)
}

// linearise measures the point's errors and factorises its normal equations.
func (p *interiorPoint) linearise() {
	copy(p.rowError, p.totals)
	p.normal.reset()
	for j, column := range p.columns {
		p.costError[j] = -p.slack[j] - dot(column, p.price)
		addScaled(p.rowError, -p.x[j], column)
		p.normal.addOuter(p.x[j]/p.damped(j), column)
	}
	p.costError[p.minimise]++
	p.normal.factorise()
}

// findDirection takes Newton's direction towards no errors and the wanted change.
func (p *interiorPoint) findDirection() {
	copy(p.dPrice, p.rowError)
	for j, column := range p.columns {
		addScaled(p.dPrice, (p.x[j]*p.costError[j]-p.wanted[j])/p.damped(j), column)
	}
	p.normal.solve(p.dPrice)
	for j, column := range p.columns {
		change := p.costError[j] - dot(column, p.dPrice)
		p.dx[j] = (p.wanted[j] - p.x[j]*change) / p.damped(j)
		p.dSlack[j] = change + damping*p.dx[j]
	}
}

func (p *interiorPoint) damped(j int) float64 { return p.slack[j] + damping*p.x[j] }

// reach returns the longest step, up to 1, that leaves no value negative.
func reach(values, direction []float64) float64 {
	step := 1.0
	for j, change := range direction {
		if values[j]+step*change < 0 {
			step = -values[j] / change
		}
	}
	return step
}

func dot(column []entry, values []float64) (sum float64) {
	for _, e := range column {
		sum += e.factor * values[e.row]
	}
	return sum
}

func addScaled(values []float64, scale float64, column []entry) {
	for _, e := range column {
		values[e.row] += scale * e.factor
	}
}
