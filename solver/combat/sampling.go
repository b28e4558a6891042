package combat

import (
	"math"
)

// Sampling says how far a figure can be trusted. The zero value is that of an exact one.
type Sampling struct {
	Fights int     // that were simulated
	Error  float64 // the standard error of the figure; for odds, that of the chance to win
	CutOff int     // fights that were called a draw after [MaxSimulatedRounds]
}

// Simulated reports whether the figure is an estimate.
func (s Sampling) Simulated() bool { return s.Fights > 0 }

// ofChance returns the sampling of another chance from the same fights. One fight is added that
// went each way, so that a clean sweep does not claim to be certain.
func (s Sampling) ofChance(chance float64) Sampling {
	if s.Simulated() {
		s.Error = StandardError(chance, s.Fights)
	}
	return s
}

// StandardError is that of a chance which has been estimated from some fights.
func StandardError(chance float64, fights int) float64 {
	n := float64(fights)
	hedged := (chance*n + 1) / (n + 2)
	return math.Sqrt(hedged * (1 - hedged) / n)
}

// Uncertain keeps a simulated chance from being a certainty, which no number of fights can show.
func Uncertain(chance float64) float64 { return min(max(chance, 1e-9), 1-1e-9) }

// SimulatedFights gives any chance a standard error of at most half a point.
const SimulatedFights = 10_000

// MaxSimulatedRounds is the length at which a simulated fight is called a draw.
const MaxSimulatedRounds = 10_000

// Estimate is a figure that may be simulated.
type Estimate struct {
	Value float64
	Sampling
}
