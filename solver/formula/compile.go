package formula

import (
	"math"
	"unicode/utf8"
)

// maxAccuracyLength is the most characters in a formula of the time.
const maxAccuracyLength = 1000

// Compile returns a formula in the time t as a function that any number of goroutines may call.
// The formula may not roll dice or use texts. The function does not judge its results: 1/t is
// +Inf at 0, and SQRT(-1) is NaN. The error is always an *[Error].
func Compile(text string) (func(t float64) float64, error) {
	if utf8.RuneCountInString(text) > maxAccuracyLength {
		return nil, tooLong(maxAccuracyLength)
	}
	node, err := Parse(text)
	if err != nil {
		return nil, err
	}
	return compile(node)
}

type functionOfTime = func(t float64) float64

func compile(n *Node) (functionOfTime, error) {
	switch n.op {
	case opNumber:
		value := n.number
		return func(float64) float64 { return value }, nil
	case opName:
		return compileName(n.token)
	case opText, opTable, opHas, opChance, opDice, opRandBetween, opPick, opSuccesses:
		return nil, n.token.fault("%s cannot be used here; an accuracy depends on the time t alone", n.token.Text)
	}
	args := make([]functionOfTime, len(n.args))
	for i, arg := range n.args {
		var err error
		if args[i], err = compile(arg); err != nil {
			return nil, err
		}
	}
	return combine(n.op, args), nil
}

func compileName(name Token) (functionOfTime, error) {
	switch Fold(name.Text) {
	case "t":
		return func(t float64) float64 { return t }, nil
	case "e":
		return nil, name.fault(`"e" is not known; write exp(x) for e^x`)
	}
	return nil, name.fault("%q is not known; use t for the time, or a function such as exp, sqrt, min, max or step", name.Text)
}

// combine has a case of its own for each of the commonest operations, as the duel solver calls a formula millions of times.
func combine(op operation, args []functionOfTime) functionOfTime {
	first, last := args[0], args[len(args)-1]
	switch op {
	case opAdd:
		return func(t float64) float64 { return first(t) + last(t) }
	case opSubtract:
		return func(t float64) float64 { return first(t) - last(t) }
	case opMultiply:
		return func(t float64) float64 { return first(t) * last(t) }
	case opDivide:
		return func(t float64) float64 { return first(t) / last(t) }
	case opNegate:
		return func(t float64) float64 { return -first(t) }
	case opPower:
		return func(t float64) float64 { return math.Pow(first(t), last(t)) }
	case opExp:
		return func(t float64) float64 { return math.Exp(first(t)) }
	case opIf:
		return func(t float64) float64 {
			if first(t) != 0 {
				return args[1](t)
			}
			return last(t)
		}
	}
	return func(t float64) float64 {
		var values [3]float64
		for i, arg := range args {
			values[i] = arg(t)
		}
		return apply(op, values[:len(args)])
	}
}
