// Package formula compiles an accuracy that a designer has typed as a formula in t.
//
// A formula is made of numbers, the time t, + - * / ^, parentheses and the functions
// exp(x), sqrt(x), step(x), min(x, y, …) and max(x, y, …), in any letter case. step(x)
// is 1 from x = 0 on, and 0 before. All arithmetic is in floating point, so 1/2 is
// 0.5. ^ binds tightest and from the right: -t^2 is -(t^2), and 2^3^2 is 2^9.
package formula

import (
	"fmt"
	"math"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"
)

// maxLength is the most characters that a formula may have.
const maxLength = 1000

// Error says what is wrong with a formula, and where.
type Error struct {
	Position int    // of the character at fault, from 1; one past the last if the formula stops short
	Problem  string // a phrase for the designer, with no capital or full stop
}

func (e *Error) Error() string { return fmt.Sprintf("character %d: %s", e.Position, e.Problem) }

// term is a compiled part of a formula.
type term = func(t float64) float64

// Compile returns the formula as a function that any number of goroutines may
// call. The function does not judge its results: 1/t is +Inf at 0, and sqrt(-1)
// is NaN. The error is always an *Error.
func Compile(text string) (func(t float64) float64, error) {
	// The parser's language is far larger than ours (to it, t//2 is t and a
	// comment), so it sees only text that has been proofread.
	clean, err := proofread(text)
	if err != nil {
		return nil, err
	}
	tree, err := parser.Parse(clean)
	if err != nil {
		return nil, &Error{1, "the formula is too deeply nested"}
	}
	return compile(tree.Node), nil
}

func compile(node ast.Node) term {
	switch node := node.(type) {
	case *ast.FloatNode:
		value := node.Value
		return func(float64) float64 { return value }
	case *ast.UnaryNode:
		operand := compile(node.Node)
		if node.Operator == "+" {
			return operand
		}
		return func(t float64) float64 { return -operand(t) }
	case *ast.BinaryNode:
		return combine(node.Operator, compile(node.Left), compile(node.Right))
	case *ast.BuiltinNode:
		return call(node.Name, node.Arguments)
	case *ast.CallNode:
		return call(node.Callee.String(), node.Arguments)
	}
	return func(t float64) float64 { return t } // Proofreading lets no other name through.
}

// functions are those of one argument. The rest, min and max, take two or more.
var functions = map[string]func(float64) float64{"exp": math.Exp, "sqrt": math.Sqrt, "step": step}

func call(name string, arguments []ast.Node) term {
	result := compile(arguments[0])
	if function, ok := functions[name]; ok {
		return func(t float64) float64 { return function(result(t)) }
	}
	for _, argument := range arguments[1:] {
		result = combine(name, result, compile(argument))
	}
	return result
}

func combine(operator string, left, right term) term {
	switch operator {
	case "+":
		return func(t float64) float64 { return left(t) + right(t) }
	case "-":
		return func(t float64) float64 { return left(t) - right(t) }
	case "*":
		return func(t float64) float64 { return left(t) * right(t) }
	case "/":
		return func(t float64) float64 { return left(t) / right(t) }
	case "min":
		return func(t float64) float64 { return min(left(t), right(t)) }
	case "max":
		return func(t float64) float64 { return max(left(t), right(t)) }
	}
	return func(t float64) float64 { return math.Pow(left(t), right(t)) }
}

// step allows for float error, so that step(t-0.1-0.2) rises on the tick at 0.3.
func step(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case x >= -1e-12:
		return 1
	}
	return 0
}
