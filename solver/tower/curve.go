package tower

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/interp"

	"ballast/solver"
)

// ErrRepeatedKnot means that a [Curve] has two values for one wave. It comes
// inside a *WaveError.
var ErrRepeatedKnot = errors.New("a curve has two points on this wave")

// Knot is a point that a designer puts on a [Curve].
type Knot struct {
	Wave  int // from 1; it may lie beyond the last wave
	Value float64
}

// Curve gives each wave a value. It runs straight from knot to knot, taken in
// order of wave, and level beyond the first and last.
type Curve []Knot

// DefaultDifficulty rises from 70 per cent on the first wave to 95 on the last.
func DefaultDifficulty(waves int) Curve { return ramp(waves, 70, 95) }

// DefaultCounts starts at 7 creeps and adds one on every other wave.
func DefaultCounts(waves int) Curve { return ramp(waves, 7, 7+float64(waves-1)/2) }

func ramp(waves int, first, last float64) Curve {
	if waves <= 1 {
		return Curve{{1, first}}
	}
	return Curve{{1, first}, {waves, last}}
}

// At returns the curve's value on a wave, rounded down. An empty curve gives 0.
func (c Curve) At(wave int) int {
	knots := slices.SortedFunc(slices.Values(c), func(a, b Knot) int { return cmp.Compare(a.Wave, b.Wave) })
	var waves, values []float64
	for _, k := range knots {
		if x := float64(k.Wave); len(waves) == 0 || x > waves[len(waves)-1] {
			waves, values = append(waves, x), append(values, k.Value)
		}
	}
	var value float64
	if line := new(interp.PiecewiseLinear); len(waves) > 1 && line.Fit(waves, values) == nil {
		value = line.Predict(float64(wave))
	} else if len(values) == 1 {
		value = values[0]
	}
	return int(math.Floor(value + slack))
}

func (c Curve) check(field string, most float64) error {
	seen := make(map[int]bool, len(c))
	for _, k := range c {
		if err := cmp.Or(solver.CheckRange("wave", k.Wave, 1, MaxWaves), solver.CheckRange(field, k.Value, 1, most)); err != nil {
			return &WaveError{k.Wave, err}
		}
		if seen[k.Wave] {
			return &WaveError{k.Wave, ErrRepeatedKnot}
		}
		seen[k.Wave] = true
	}
	return nil
}
