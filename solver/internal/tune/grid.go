package tune

import (
	"math"
	"strconv"
	"strings"
)

// MaxSteps is the most steps that a [Range] should have.
const MaxSteps = 1_000_000_000

// Range is the values Min, Min+Step, … up to Max, where Min < Max. A Step of 0
// stands for a power of ten that gives 100 to 1,000 values.
type Range struct {
	Min, Max, Step float64
	Whole          bool // the steps are rounded to whole numbers
	Positive       bool // a step at 0 is left out
	// Relative measures distance by the ratio of the new value to today's, each less Origin.
	Relative bool
	Origin   float64
}

// changeDistance is what any change adds to a relative distance, so that few changes are made.
const changeDistance = 0.01

// Grid is the rising list of values that one variable may take. Values are
// worked out on demand, so a grid of any size costs nothing to hold.
type Grid struct {
	Size    int
	Current float64 // today's value
	Home    int     // the index of Current

	first, step float64
	scale       float64 // the power of ten that makes first and step whole
	offStep     bool    // Current lies between two steps, and is slipped in at Home
	width       float64 // of the range: the unit of position

	relative bool
	origin   float64
	// nearZero is the value that is nearest to the origin, on the same side of it as Current.
	nearZero float64
}

// NewGrid lays out the steps of a range, and the current value among them. If
// that is outside the range, the steps carry on as far as it.
func NewGrid(r Range, current float64) Grid {
	least, most := min(r.Min, current), max(r.Max, current)
	g := Grid{first: r.Min, step: r.Step, Current: current, width: most - least}
	if g.step == 0 {
		g.step = math.Pow(10, math.Floor(math.Log10(g.width))-2)
	}
	for g.width/g.step > 1.5*MaxSteps { // Widening the range can make so many.
		g.step *= 10
	}
	if r.Whole {
		g.first, g.step = math.Ceil(g.first), max(1, math.Round(g.step))
	}
	g.scale = math.Pow10(min(12, max(decimals(g.first), decimals(g.step))))
	if r.Positive {
		least = max(least, 0)
	}
	if least < r.Min {
		stepsBelow := math.Floor((g.first-least)/g.step + 1e-9)
		g.first = math.Round((g.first-stepsBelow*g.step)*g.scale) / g.scale
	}
	if r.Positive && g.first == 0 {
		g.first = g.step
	}
	g.Size = max(0, int(math.Floor((most-g.first)/g.step+1e-9))+1)

	g.Home = int(max(0, min(math.Round((current-g.first)/g.step), float64(g.Size-1))))
	if g.Size == 0 || g.Value(g.Home) != current {
		if g.Size > 0 && g.Value(g.Home) < current {
			g.Home++
		}
		g.offStep = true
		g.Size++
	}
	if r.Relative {
		g.relative, g.origin = true, r.Origin
		if current > r.Origin {
			g.nearZero = g.Value(FirstTrue(0, g.Home, func(i int) bool { return g.Value(i) > r.Origin }))
		} else {
			g.nearZero = g.Value(max(g.Home, FirstTrue(g.Home, g.Size-1, func(i int) bool { return g.Value(i) >= r.Origin })-1))
		}
	}
	return g
}

// FixedGrid is the grid of a number that cannot move.
func FixedGrid(current float64) Grid {
	return Grid{Size: 1, Current: current, offStep: true, width: 1}
}

// Value returns the value at index i, as a clean decimal.
func (g *Grid) Value(i int) float64 {
	if g.offStep && i >= g.Home {
		if i == g.Home {
			return g.Current
		}
		i--
	}
	return math.Round((g.first+float64(i)*g.step)*g.scale) / g.scale
}

// Values lists the whole grid.
func (g *Grid) Values() []float64 {
	all := make([]float64, g.Size)
	for i := range all {
		all[i] = g.Value(i)
	}
	return all
}

// Whole reports whether every value is a whole number.
func (g *Grid) Whole() bool {
	return g.Current == math.Trunc(g.Current) && g.first == math.Trunc(g.first) && g.step == math.Trunc(g.step)
}

// Distance is how far index i is from today's value. It grows with each step away.
//
// It is a share of the range or, if that is relative, ln(new ÷ old)² + 0.01. A change from, to or
// across 0 has no ratio. It counts as going to the last step before 0, plus its share of the range, squared.
func (g *Grid) Distance(i int) float64 {
	if i == g.Home {
		return 0
	}
	return g.distanceTo(g.Value(i))
}

// distanceTo is the distance of a value other than today's.
func (g *Grid) distanceTo(value float64) float64 {
	share := (value - g.Current) / g.width
	if !g.relative {
		return math.Abs(share)
	}
	logRatio := func(to float64) float64 { return math.Log((to - g.origin) / (g.Current - g.origin)) }
	switch {
	case g.Current == g.origin:
		return changeDistance + share*share
	case (value-g.origin)*(g.Current-g.origin) > 0:
		return changeDistance + square(logRatio(value))
	}
	return changeDistance + square(logRatio(g.nearZero)) + share*share
}

func square(x float64) float64 { return x * x }

// position is the change at index i, with its sign, as a share of the range.
func (g *Grid) position(i int) float64 { return (g.Value(i) - g.Current) / g.width }

// Nearest returns the index whose value is nearest.
func (g *Grid) Nearest(value float64) int { return g.indexAt((value - g.Current) / g.width) }

// indexAt returns the index whose position is nearest.
func (g *Grid) indexAt(position float64) int {
	i := g.clamp(FirstTrue(0, g.Size-1, func(i int) bool { return g.position(i) >= position }))
	if i > 0 && position-g.position(i-1) < g.position(i)-position {
		i--
	}
	return i
}

// stride is the number of steps that change the value at i by about half.
func (g *Grid) stride(i int) int {
	if g.Value(i) == 0 {
		return 1 + g.Size/8
	}
	return 1 + int(min(math.Abs(g.Value(i))/2/g.step, float64(g.Size)))
}

func (g *Grid) clamp(i int) int { return max(0, min(i, g.Size-1)) }

// decimals counts the digits after the point in the shortest form of x.
func decimals(x float64) int {
	_, fraction, _ := strings.Cut(strconv.FormatFloat(x, 'f', -1, 64), ".")
	return len(fraction)
}

// FirstTrue returns the least i in lo..hi for which holds(i), or hi+1. Once
// true, holds must stay true. The ends are tried first, as they mostly decide.
func FirstTrue(lo, hi int, holds func(int) bool) int {
	if lo > hi || holds(lo) {
		return lo
	}
	if lo == hi || !holds(hi) {
		return hi + 1
	}
	for hi-lo > 1 {
		if mid := lo + (hi-lo)/2; holds(mid) {
			hi = mid
		} else {
			lo = mid
		}
	}
	return hi
}

// Within returns the part of lo..hi on which value is inside b, as a range that
// may be empty. The value must never fall if trend is +1, and never rise if −1.
func Within(lo, hi, trend int, b Band, value func(int) float64) (from, to int) {
	if trend < 0 {
		b = Band{-b.Hi, -b.Lo}
	}
	last, lastValue := -1, 0.0
	rising := func(i int) float64 {
		if i != last {
			last, lastValue = i, float64(trend)*value(i)
		}
		return lastValue
	}
	from = FirstTrue(lo, hi, func(i int) bool { return rising(i) >= b.Lo })
	to = FirstTrue(from, hi, func(i int) bool { return !(rising(i) <= b.Hi) }) - 1
	return from, to
}
