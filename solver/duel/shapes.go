package duel

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/interp"

	"ballast/solver"
)

// Limits of the shapes' parameters. Each shape runs from the accuracy start at
// t = 0 to end at t = 1, both 0 to 1, and may fall as well as rise. A parameter out
// of range yields a *solver.RangeError with its name.
const (
	MinExponent  = 0.1
	MaxExponent  = 20
	MaxSteepness = 100
	MaxRate      = 50
	MaxPoints    = MaxTicks + 1
)

// Linear returns a straight line from start to end.
func Linear(start, end float64) (Accuracy, error) {
	return stretched(start, end, func(t float64) float64 { return t })
}

// Power returns start + (end − start)·t^exponent. An exponent above 1 rises late,
// one below 1 early.
func Power(start, end, exponent float64) (Accuracy, error) {
	if err := solver.CheckRange("exponent", exponent, MinExponent, MaxExponent); err != nil {
		return nil, err
	}
	return stretched(start, end, func(t float64) float64 { return math.Pow(t, exponent) })
}

// Sigmoid returns the S-curve 1/(1 + exp(−steepness·(t − midpoint))), stretched to run
// from start to end. The midpoint is 0 to 1; a steepness of 0 gives a straight line.
func Sigmoid(start, end, midpoint, steepness float64) (Accuracy, error) {
	if err := cmp.Or(
		solver.CheckRange("midpoint", midpoint, 0, 1),
		solver.CheckRange("steepness", steepness, 0, MaxSteepness),
	); err != nil {
		return nil, err
	}
	if steepness < slop {
		return Linear(start, end)
	}
	// tanh is the same curve, and keeps its digits when it is nearly straight.
	return stretched(start, end, func(t float64) float64 { return math.Tanh(steepness * (t - midpoint) / 2) })
}

// Exponential returns the curve 1 − exp(−rate·t), stretched to run from start to end.
// A rate above 0 rises early and levels off, one below 0, down to −MaxRate, rises
// late, and 0 gives a straight line.
func Exponential(start, end, rate float64) (Accuracy, error) {
	if err := solver.CheckRange("rate", rate, -MaxRate, MaxRate); err != nil {
		return nil, err
	}
	if math.Abs(rate) < slop {
		return Linear(start, end)
	}
	return stretched(start, end, func(t float64) float64 { return math.Expm1(-rate * t) })
}

// stretched makes a monotone shape run from start to end.
func stretched(start, end float64, shape func(t float64) float64) (Accuracy, error) {
	if err := cmp.Or(solver.CheckRange("start", start, 0, 1), solver.CheckRange("end", end, 0, 1)); err != nil {
		return nil, err
	}
	first, span := shape(0), shape(1)-shape(0)
	return func(t float64) float64 { return clamp(start + (end-start)*(shape(t)-first)/span) }, nil
}

// Point is an accuracy at one time. Both are 0 to 1.
type Point struct {
	Time, Accuracy float64
}

// Join is how Through gets from one point to the next.
type Join int

const (
	// Straight joins points by lines.
	Straight Join = iota
	// Curved joins them by a cubic (Fritsch and Butland's) that never overshoots.
	Curved
	// Stepped keeps each point's accuracy until the next point's time.
	Stepped
)

// SameTimeError reports two points at one time.
type SameTimeError struct {
	Time float64
}

func (e *SameTimeError) Error() string { return fmt.Sprintf("two points are at t = %g", e.Time) }

// Through returns the accuracy that passes through 1 to MaxPoints points, given in
// any order. It is level before the first and after the last. The error is a
// *SameTimeError, or a *solver.RangeError for "points", "time", "accuracy" or "join".
func Through(points []Point, join Join) (Accuracy, error) {
	if err := cmp.Or(
		solver.CheckRange("points", float64(len(points)), 1, MaxPoints),
		solver.CheckRange("join", float64(join), float64(Straight), float64(Stepped)),
	); err != nil {
		return nil, err
	}
	times, chances, err := sortPoints(points)
	if err != nil {
		return nil, err
	}
	if join == Stepped || len(points) == 1 {
		return func(t float64) float64 {
			// The allowance puts a step on the tick that float error leaves just short of it.
			return chances[max(0, sort.SearchFloat64s(times, t+1e-12)-1)]
		}, nil
	}
	var curve interp.FittablePredictor = new(interp.PiecewiseLinear)
	if join == Curved {
		curve = new(interp.FritschButland)
	}
	if err := curve.Fit(times, chances); err != nil {
		return nil, err
	}
	return func(t float64) float64 { return clamp(curve.Predict(t)) }, nil
}

func sortPoints(points []Point) (times, chances []float64, err error) {
	byTime := func(a, b Point) int { return cmp.Compare(a.Time, b.Time) }
	for i, p := range slices.SortedFunc(slices.Values(points), byTime) {
		if err := cmp.Or(solver.CheckRange("time", p.Time, 0, 1), solver.CheckRange("accuracy", p.Accuracy, 0, 1)); err != nil {
			return nil, nil, err
		}
		if i > 0 && p.Time-times[i-1] < slop {
			return nil, nil, &SameTimeError{p.Time}
		}
		times, chances = append(times, p.Time), append(chances, p.Accuracy)
	}
	return times, chances, nil
}
