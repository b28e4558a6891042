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
