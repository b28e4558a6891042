package tune

import "math"

const (
	// Edge is the rounding error that a band should allow for. It is added to
	// every miss, so that none is as small as a Tie.
	Edge = 1e-9
	// Tie is the difference below which two costs, or two misses, are equal.
	Tie = 1e-11
	// FarMiss stands for a miss that is endless or unknown.
	FarMiss = 100
)

// Band is a closed range of values.
type Band struct{ Lo, Hi float64 }

// Holds reports whether x is in the band.
func (b Band) Holds(x float64) bool { return x >= b.Lo && x <= b.Hi }

// unreadable is the side of a value that could not be worked out.
const unreadable = 2

// side says whether x is too low (−1), in the band (0), too high (+1) or unreadable.
func (b Band) side(x float64) int {
	switch {
	case math.IsNaN(x):
		return unreadable
	case b.Holds(x):
		return 0
	case x < b.Lo:
		return -1
	}
	return 1
}

// Scale says what values a goal's terms take.
type Scale int

// The scales.
const (
	Linear    Scale = iota // any number
	Chance                 // 0 to 1
	Signed                 // −1 to 1
	Positive               // 0 or more, where ratios matter, as with times
	Logarithm              // the logarithm of a ratio
)

// linearise maps a value to a scale on which it responds about linearly.
func (s Scale) linearise(x float64) float64 {
	const margin = 1e-3
	switch s {
	case Linear:
		return x
	case Logarithm:
		return 5 * x
	case Positive:
		return 5 * math.Log(max(margin, min(x, 1e9)))
	case Signed:
		x = (x + 1) / 2
	}
	x = max(margin, min(x, 1-margin))
	return math.Log(x / (1 - x))
}

// Goal asks that the mean of the terms From to To−1 be in a band.
type Goal struct {
	Band
	From, To int
	Scale    Scale
	Unit     float64 // what a miss is measured in; above 0
	// Owner is the group whose variables may alter all of the terms. Those of any
	// other group, unless shared, must alter at most one.
	Owner int
	// Firm marks a goal that today's values meet, and that even the closest candidate must.
	Firm bool
}

// Terms returns the number of terms that are averaged.
func (g *Goal) Terms() int { return g.To - g.From }

// shareOf is the share of the terms that a group alters, given that it alters some.
func (g *Goal) shareOf(group int) float64 {
	if group == g.Owner {
		return 1
	}
	return 1 / float64(g.Terms())
}

// mean returns the goal's value from the readings of all terms.
func (g *Goal) mean(readings []float64) float64 {
	sum := 0.0
	for _, x := range readings[g.From:g.To] {
		sum += x
	}
	return sum / float64(g.Terms())
}

// miss is how far x lies outside the band, in the goal's unit.
func (g *Goal) miss(x float64) float64 {
	switch {
	case g.Holds(x):
		return 0
	case math.IsNaN(x):
		return FarMiss
	}
	return min(FarMiss, (max(g.Lo-x, x-g.Hi)+Edge)/g.Unit)
}
