package formula

import (
	"math"
	"slices"
)

// rising bounds an operation that never falls as any of its arguments rises.
func rising(op operation, args ...Bounds) Bounds {
	var result Bounds
	least, most := make([]float64, len(args)), make([]float64, len(args))
	for i, arg := range args {
		least[i], most[i] = arg.Min, arg.Max
		result.Trend |= arg.Trend
	}
	result.Min, result.Max = apply(op, least), apply(op, most)
	return result
}

func (b Bounds) heldFromZero(most float64) Bounds {
	return Bounds{min(max(b.Min, 0), most), min(max(b.Max, 0), most), b.Trend}
}

func (b Bounds) negated() Bounds { return Bounds{-b.Max, -b.Min, b.Trend.Reversed()} }

func (b Bounds) plus(c Bounds) Bounds {
	return Bounds{add(b.Min, c.Min), add(b.Max, c.Max), b.Trend | c.Trend}
}

// scaling returns what becomes of a trend when its number is multiplied by one within b.
func (b Bounds) scaling(t Trend) Trend {
	var scaled Trend
	if b.Max > 0 {
		scaled |= t
	}
	if b.Min < 0 {
		scaled |= t.Reversed()
	}
	return scaled
}

func (b Bounds) times(c Bounds) Bounds {
	product := func(x, y float64) float64 {
		if x == 0 || y == 0 {
			return 0 // An infinite bound stands for a number that is only very large.
		}
		return x * y
	}
	corners := []float64{product(b.Min, c.Min), product(b.Min, c.Max), product(b.Max, c.Min), product(b.Max, c.Max)}
	return Bounds{slices.Min(corners), slices.Max(corners), c.scaling(b.Trend) | b.scaling(c.Trend)}
}

func (b Bounds) reciprocal() Bounds {
	switch {
	case b.Min >= 0:
		return Bounds{1 / b.Max, 1 / math.Abs(b.Min), b.Trend.Reversed()}
	case b.Max <= 0:
		return b.negated().reciprocal().negated()
	}
	return anything(b)
}

func (b Bounds) absolute() Bounds {
	return Bounds{max(0, b.Min, -b.Max), max(b.Max, -b.Min), b.scaling(b.Trend)}
}

func (b Bounds) power(exponent Bounds) Bounds {
	if b.Min < 0 {
		return anything(b, exponent)
	}
	least := math.Abs(b.Min) // An odd negative power of −0 would be −∞.
	corners := []float64{
		math.Pow(least, exponent.Min),
		math.Pow(least, exponent.Max),
		math.Pow(b.Max, exponent.Min),
		math.Pow(b.Max, exponent.Max),
	}
	logarithm := Bounds{Min: math.Log(b.Min), Max: math.Log(b.Max)}
	trend := exponent.scaling(b.Trend) | logarithm.scaling(exponent.Trend)
	return Bounds{slices.Min(corners), slices.Max(corners), trend}
}

// exceeds bounds b > c or b >= c.
func exceeds(op operation, b, c Bounds) Bounds {
	return Bounds{apply(op, []float64{b.Min, c.Max}), apply(op, []float64{b.Max, c.Min}), b.Trend | c.Trend.Reversed()}
}

// sameness bounds b = c or b <> c. Where one can never be above the other, "equal" means "at least".
func sameness(x *Expr, b, c Bounds) Bounds {
	same := Bounds{0, 1, unlessSteady(b, c)}
	switch {
	case x.args[0].isText:
	case b.Max <= c.Min:
		same = exceeds(opAtLeast, b, c)
	case c.Max <= b.Min:
		same = exceeds(opAtLeast, c, b)
	}
	if x.op == opUnequal {
		return Exactly(1).plus(same.negated())
	}
	return same
}

func (b Bounds) or(c Bounds) Bounds {
	return Bounds{min(b.Min, c.Min), max(b.Max, c.Max), b.Trend | c.Trend}
}

// choice bounds an IF.
func choice(condition, yes, no Bounds, isText bool) Bounds {
	switch {
	case condition.Min > 0 || condition.Max < 0:
		return yes
	case condition.Min == 0 && condition.Max == 0:
		return no
	}
	result := yes.or(no)
	towardsYes := condition.absolute().Trend
	if isText {
		return anything(condition, yes, no)
	}
	// A switch from one branch to the other goes the way of their difference.
	difference := Bounds{Min: yes.Min - no.Max, Max: yes.Max - no.Min}
	if math.IsNaN(difference.Min) || math.IsNaN(difference.Max) {
		difference = anything()
	}
	result.Trend |= difference.scaling(towardsYes)
	return result
}

func picked(args []Bounds) Bounds {
	result := args[1]
	for i := 0; i < len(args); i += 2 {
		result = result.or(args[i+1])
		result.Trend |= unlessSteady(args[i])
	}
	return result
}

func (t *Table) bounds(trend Trend) Bounds {
	result := Bounds{math.Inf(1), math.Inf(-1), trend}
	if t.HasDefault {
		result = result.or(Exactly(t.Default))
	}
	for _, row := range t.Cells {
		for _, cell := range row {
			if !math.IsNaN(cell) {
				result = result.or(Exactly(cell))
			}
		}
	}
	return result
}
