package balance

import (
	"math"
	"strconv"
	"strings"
)

// grid is the rising list of values that one number may take: the steps of its
// limits, with the current value slipped in if it lies between two. Values are
// worked out on demand, so a grid of any size costs nothing to hold.
type grid struct {
	first, step float64
	scale       float64 // the power of ten that makes first and step whole
	size        int
	current     float64
	home        int     // the index of current
	offStep     bool    // home is the slipped-in current value
	width       float64 // Max − Min, the unit of distance
}

// newGrid lays out limits with Min < Max, widened to hold the current value. A
// stat that must be above 0 skips a step at 0, and shots are whole.
func newGrid(l Limits, current float64, positive, whole bool) grid {
	wide := l.holding(current)
	g := grid{first: l.Min, step: l.Step, current: current, width: wide.Max - wide.Min}
	if g.step == 0 {
		g.step = math.Pow(10, math.Floor(math.Log10(g.width))-2)
	}
	for g.width/g.step > 1.5*maxSteps { // Only widening can make so many.
		g.step *= 10
	}
	if whole {
		g.first, g.step = math.Ceil(g.first), max(1, math.Round(g.step))
	}
	g.scale = math.Pow10(min(12, max(decimals(g.first), decimals(g.step))))
	if current < l.Min {
		below := math.Floor((g.first-current)/g.step + 1e-9)
		g.first = math.Round((g.first-below*g.step)*g.scale) / g.scale
	}
	if positive && g.first == 0 {
		g.first = g.step
	}
	g.size = max(0, int(math.Floor((wide.Max-g.first)/g.step+1e-9))+1)

	g.home = int(max(0, min(math.Round((current-g.first)/g.step), float64(g.size-1))))
	if g.size == 0 || g.value(g.home) != current {
		if g.size > 0 && g.value(g.home) < current {
			g.home++
		}
		g.offStep = true
		g.size++
	}
	return g
}

// onlyValue is the grid of a number that cannot move.
func onlyValue(current float64) grid {
	return grid{size: 1, current: current, offStep: true, width: 1}
}

func (g *grid) value(i int) float64 {
	if g.offStep && i >= g.home {
		if i == g.home {
			return g.current
		}
		i--
	}
	return math.Round((g.first+float64(i)*g.step)*g.scale) / g.scale
}

// values lists the whole grid.
func (g *grid) values() []float64 {
	all := make([]float64, g.size)
	for i := range all {
		all[i] = g.value(i)
	}
	return all
}

func (g *grid) distance(i int) float64 { return math.Abs(g.value(i)-g.current) / g.width }

// stride is the number of steps that change the value at i by about half.
func (g *grid) stride(i int) int {
	if g.value(i) == 0 {
		return 1 + g.size/8
	}
	return 1 + int(min(math.Abs(g.value(i))/2/g.step, float64(g.size)))
}

func (g *grid) clamp(i int) int { return max(0, min(i, g.size-1)) }

// decimals counts the digits after the point in the shortest form of x.
func decimals(x float64) int {
	_, fraction, _ := strings.Cut(strconv.FormatFloat(x, 'f', -1, 64), ".")
	return len(fraction)
}

// firstTrue returns the least i in lo..hi for which holds(i), or hi+1. Once
// true, holds must stay true. The ends are tried first, as they mostly decide.
func firstTrue(lo, hi int, holds func(int) bool) int {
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

// within returns the part of lo..hi on which value is inside b, as a range that
// may be empty. The value must never fall if trend is +1, and never rise if -1.
func within(lo, hi, trend int, b band, value func(int) float64) (from, to int) {
	if trend < 0 {
		b = band{-b.hi, -b.lo}
	}
	last, lastValue := -1, 0.0
	rising := func(i int) float64 {
		if i != last {
			last, lastValue = i, float64(trend)*value(i)
		}
		return lastValue
	}
	from = firstTrue(lo, hi, func(i int) bool { return rising(i) >= b.lo })
	return from, firstTrue(from, hi, func(i int) bool { return !(rising(i) <= b.hi) }) - 1
}
