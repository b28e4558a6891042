package review

import (
	"math"
	"slices"

	"ballast/app/game"
)

// Break is a way in which a change can spoil a matchup or a duel by accident.
type Break string

// The breaks.
const (
	TargetLost   Break = "target lost"
	NoWinner     Break = "no winner"
	NewFavourite Break = "new favourite"
	NowOneSided  Break = "now one-sided"
)

func (b Break) gravity() int {
	return slices.Index([]Break{NowOneSided, NewFavourite, NoWinner, TargetLost}, b)
}

const (
	// noise is the largest difference between two chances that is only rounding.
	noise = 1e-9
	// evenLead is the largest lead in a fight that counts as even: 55% to 45%.
	evenLead = 0.1
	// clearLead is the lead from which a side is the clear favourite: 75% to 25%.
	clearLead = 0.5
	// breakingShift is the least that a win chance must move by to break.
	breakingShift = 0.05
	// oneSided is the win chance from which the other side hardly has any.
	oneSided = 0.9
)

// noiseOf is the largest move with that standard error that chance or rounding may explain.
func noiseOf(standardError float64) float64 { return max(noise, game.NoiseErrors*standardError) }

// isSamplingNoise reports whether two figures, of which one at least is simulated, differ by no more than chance may explain.
func isSamplingNoise(before, errorBefore, after, errorAfter float64) bool {
	standardError := math.Hypot(errorBefore, errorAfter)
	return standardError > 0 && math.Abs(after-before) <= noiseOf(standardError)
}

// odds are the chances of the two sides of a fight to win it. The rest is a draw.
type odds struct{ first, second float64 }

// lead is above 0 if the first side is the favourite.
func (o odds) lead() float64 { return o.first - o.second }

func (o odds) isEven() bool     { return math.Abs(o.lead()) <= evenLead+noise }
func (o odds) isOneSided() bool { return max(o.first, o.second) >= oneSided-noise }

// breakBetween judges a fight that no target speaks for. One that ends even, or
// nearer to even than it was, is not broken as long as somebody wins it, unless
// the side that used to lose is now the clear favourite.
func breakBetween(was, now odds) Break {
	shift := max(math.Abs(now.first-was.first), math.Abs(now.second-was.second))
	overturned := was.lead()*now.lead() < 0 && math.Abs(now.lead()) >= clearLead-noise
	evener := math.Abs(now.lead()) < math.Abs(was.lead())-noise
	switch {
	case was.first+was.second >= 0.5 && now.first+now.second <= 1-oneSided:
		return NoWinner
	case shift < breakingShift-noise, now.isEven(), evener && !overturned:
		return ""
	case now.isOneSided() && !was.isOneSided():
		return NowOneSided
	case was.isEven(), was.lead()*now.lead() < 0:
		return NewFavourite
	}
	return ""
}
