package report

import (
	"math"

	"ballast/app/project"
)

// RoundUp returns the least of 1, 2, 5, 10, 20, 50… or their tenths that is at least v > 0.
func RoundUp(v float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(v))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= v*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

// Headroom returns a round end for an axis that runs from 0 to a little past v.
func Headroom(v float64) float64 {
	if !(v > 0) || math.IsInf(v, 0) {
		return 1
	}
	step := RoundUp(v / 8)
	return step * math.Ceil(v*1.05/step)
}

// ChanceAxis runs from 0% to 100%.
func ChanceAxis(label string) Axis { return Axis{Label: label, Unit: project.Chance, Max: 1} }
