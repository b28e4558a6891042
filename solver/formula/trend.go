package formula

import (
	"math"
	"slices"
)

// Trend says how a result can move as something else rises. It holds for every roll: with the same
// luck before and after, a result that only Rises is never lower afterwards.
type Trend int

// The trends. They are bits, so that the trend of two influences together is their union.
const (
	Steady  Trend = 0
	Rises   Trend = 1 // it may rise, and never falls
	Falls   Trend = 2 // it may fall, and never rises
	Unknown       = Rises | Falls
)

// Reversed returns the trend of the negated result.
func (t Trend) Reversed() Trend { return t&Rises<<1 | t&Falls>>1 }

// Bounds are what is proved of a number: it lies from Min to Max, and moves by its Trend.
type Bounds struct {
	Min, Max float64
	Trend    Trend
}

// Exactly returns the bounds of a number that is known and does not move.
func Exactly(value float64) Bounds { return Bounds{Min: value, Max: value} }

// Analysis proves bounds on the formulas of a [Program] by interval arithmetic. They hold
// wherever a formula has a value. It belongs to one goroutine.
type Analysis struct {
	program *Program
	inputs  []Bounds
	lines   map[int]Bounds
}

// Analyse starts an analysis for inputs within these bounds, by slot. Texts never move, and need no bounds.
func (p *Program) Analyse(inputs []Bounds) *Analysis {
	return &Analysis{program: p, inputs: inputs, lines: map[int]Bounds{}}
}

// Of returns the bounds of a formula.
func (a *Analysis) Of(x *Expr) Bounds {
	switch x.op {
	case opNumber, opText:
		return Exactly(x.number)
	case opInput, opDraw:
		if x.isText {
			return anything()
		}
		return a.inputs[x.index]
	case opLine:
		bounds, known := a.lines[x.index]
		if !known {
			bounds = a.Of(a.program.lines[x.index])
			a.lines[x.index] = bounds
		}
		return bounds
	}
	args := make([]Bounds, len(x.args))
	for i, arg := range x.args {
		args[i] = a.Of(arg)
	}
	return a.bounded(x, args)
}

// bounded returns the bounds of an operation from those of its arguments.
func (a *Analysis) bounded(x *Expr, args []Bounds) Bounds {
	result := a.operate(x, args)
	if math.IsNaN(result.Min) || math.IsNaN(result.Max) || result.Min > result.Max {
		return anything(args...)
	}
	if result.Min == result.Max {
		result.Trend = Steady
	}
	return result
}

// anything is all that can be said of an operation that is not understood: it is steady if its arguments are.
func anything(args ...Bounds) Bounds {
	return Bounds{math.Inf(-1), math.Inf(1), unlessSteady(args...)}
}

func unlessSteady(args ...Bounds) Trend {
	if slices.ContainsFunc(args, func(b Bounds) bool { return b.Trend != Steady }) {
		return Unknown
	}
	return Steady
}

func (a *Analysis) operate(x *Expr, args []Bounds) Bounds {
	first, last := args[0], args[len(args)-1]
	switch x.op {
	case opAdd:
		return first.plus(last)
	case opSubtract:
		return first.plus(last.negated())
	case opNegate:
		return first.negated()
	case opMultiply:
		return first.times(last)
	case opDivide:
		return first.times(last.reciprocal())
	case opPower:
		return first.power(last)
	case opAbs:
		return first.absolute()
	case opMin, opMax, opExp, opStep:
		return rising(x.op, args...)
	case opSqrt, opLn:
		return rising(x.op, first.heldFromZero(math.Inf(1)))
	case opClamp:
		return rising(opMin, rising(opMax, first, args[1]), last)
	case opFloor, opCeiling, opTrunc, opRoundUp, opRound:
		if len(args) == 1 || last.Min == last.Max {
			return rising(x.op, args...)
		}
	case opMod:
		return Bounds{min(0, last.Min), max(0, last.Max), unlessSteady(args...)}
	case opGreater, opAtLeast:
		return exceeds(x.op, first, last)
	case opLess:
		return exceeds(opGreater, last, first)
	case opAtMost:
		return exceeds(opAtLeast, last, first)
	case opCompare:
		return exceeds(opGreater, first, last).plus(exceeds(opGreater, last, first).negated())
	case opEqual, opUnequal:
		return sameness(x, first, last)
	case opHas:
		return Bounds{0, 1, unlessSteady(args...)}
	case opTable:
		return a.program.tables[x.index].bounds(unlessSteady(args...))
	case opIf:
		return choice(first, args[1], last, x.isText)
	case opPick:
		return picked(args)
	case opChance:
		return Bounds{math.Floor(first.heldFromZero(1).Min), math.Ceil(first.heldFromZero(1).Max), first.Trend}
	case opSuccesses:
		return Bounds{0, first.Max, first.Trend | last.Trend}
	case opDice:
		return Bounds{max(0, first.Min), first.times(last.heldFromZero(math.Inf(1))).Max, first.Trend | last.Trend}
	case opRandBetween:
		return Bounds{first.Min, last.Max, first.Trend | last.Trend}
	}
	return anything(args...)
}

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
	return Bounds{decimalSum(b.Min, c.Min), decimalSum(b.Max, c.Max), b.Trend | c.Trend}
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
	corners := []float64{
		math.Pow(b.Min, exponent.Min), math.Pow(b.Min, exponent.Max), math.Pow(b.Max, exponent.Min), math.Pow(b.Max, exponent.Max),
	}
	logarithm := Bounds{Min: math.Log(b.Min), Max: math.Log(b.Max)}
	return Bounds{slices.Min(corners), slices.Max(corners), exponent.scaling(b.Trend) | logarithm.scaling(exponent.Trend)}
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
