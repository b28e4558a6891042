package formula

import "math"

// tolerance is the relative difference below which two numbers are one decimal, rounded in two ways.
const tolerance = 1e-11

// equal allows for rounding. The comparison is strict so that −∞ and +∞, which are bounds in proofs, differ.
func equal(x, y float64) bool {
	return x == y || math.Abs(x-y) < tolerance*min(math.Abs(x), math.Abs(y))
}

// snapped returns the nearest whole number if x equals it, so that FLOOR(0.29 * 100) is 29.
func snapped(x float64) float64 {
	if whole := math.Round(x); equal(x, whole) {
		return whole
	}
	return x
}

func truth(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

// apply works out an operation that takes only numbers and always needs all of them. An
// impossible result, such as that of a division by zero, is infinite or NaN.
func apply(op operation, args []float64) float64 {
	x, y := args[0], args[len(args)-1]
	switch op {
	case opAdd:
		return x + y
	case opSubtract:
		return x - y
	case opMultiply:
		return x * y
	case opDivide:
		return x / y
	case opPower:
		return math.Pow(x, y)
	case opNegate:
		return -x
	case opEqual:
		return truth(equal(x, y))
	case opUnequal:
		return truth(!equal(x, y))
	case opLess:
		return truth(x < y && !equal(x, y))
	case opAtMost:
		return truth(x < y || equal(x, y))
	case opGreater:
		return truth(x > y && !equal(x, y))
	case opAtLeast:
		return truth(x > y || equal(x, y))
	case opCompare:
		return compare(x, y)
	case opMin:
		return min(x, y)
	case opMax:
		return max(x, y)
	case opClamp:
		return clamp(x, args[1], args[2])
	case opAbs:
		return math.Abs(x)
	case opMod:
		return remainder(x, y)
	case opSqrt:
		return math.Sqrt(x)
	case opExp:
		return math.Exp(x)
	case opLn:
		return math.Log(x)
	case opStep:
		return step(x)
	}
	return rounded(op, args)
}

func compare(x, y float64) float64 {
	if equal(x, y) {
		return 0
	}
	return math.Copysign(1, x-y)
}

func clamp(x, least, most float64) float64 {
	if least > most && !equal(least, most) {
		return math.NaN()
	}
	return min(max(x, least), most)
}

// remainder has the sign of the divisor, as a spreadsheet's MOD does.
func remainder(x, divisor float64) float64 {
	if divisor == 0 {
		return math.NaN()
	}
	quotient := snapped(x / divisor)
	if quotient == math.Floor(quotient) {
		return 0
	}
	return x - divisor*math.Floor(quotient)
}

// step allows for float error, so that STEP(t-0.1-0.2) rises on the tick at 0.3.
func step(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return truth(x >= -1e-12)
}

// rounded applies one of the rounding functions. A second value is the multiple to
// round to for FLOOR and CEILING, and for the others the decimals to keep.
func rounded(op operation, args []float64) float64 {
	switch {
	case len(args) == 1:
		return whole(op, args[0])
	case op == opFloor || op == opCeiling:
		return whole(op, args[0]/args[1]) * args[1]
	}
	scale := math.Pow(10, math.Trunc(args[1]))
	return whole(op, args[0]*scale) / scale
}

func whole(op operation, x float64) float64 {
	size := math.Abs(x)
	switch op {
	case opFloor:
		return math.Floor(snapped(x))
	case opCeiling:
		return math.Ceil(snapped(x))
	case opTrunc:
		return math.Trunc(snapped(x))
	case opRoundUp:
		return math.Copysign(math.Ceil(snapped(size)), x)
	}
	return math.Copysign(math.Floor(snapped(size+0.5)), x)
}
