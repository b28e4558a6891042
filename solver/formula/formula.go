// Package formula reads formulas that are typed as in a spreadsheet cell, and works them out.
//
// [Parse] is the one parser. [Compile] makes a function of the time from a duel's accuracy.
// A [Program] holds formulas that name inputs and one another, as a game's rules do. An [Evaluator]
// gives the exact chance of each of their results, and [Program.Analyse] proves which way a result
// moves as an input rises.
//
// From the loosest, the operators are the comparisons, + and -, * and /, a sign, and ^. Powers
// group from the right: -t^2 is -(t^2), and 2^3^2 is 2^9. Names and functions may be in any letter case.
package formula

import "fmt"

// The limits on one formula.
const (
	MaxLength  = 2000 // characters
	MaxNesting = 1000 // brackets, signs and powers within one another
)

// Error says what is wrong with a formula, and where.
type Error struct {
	Position int    // of the character at fault, from 1; one past the last if the formula stops short
	End      int    // the position after the word at fault
	Problem  string // a phrase for the designer, with no capital or full stop
}

func (e *Error) Error() string { return fmt.Sprintf("character %d: %s", e.Position, e.Problem) }

func (t Token) fault(format string, args ...any) *Error {
	return &Error{Position: t.From, End: t.To, Problem: fmt.Sprintf(format, args...)}
}

func tooLong(most int) *Error {
	return Token{From: most + 1, To: most + 1}.fault("a formula may have at most %d characters", most)
}

// operation is what a node of a formula does. The parser writes AND, OR, NOT and a long
// MIN or MAX in terms of these, so nothing after it needs to know of them.
type operation int

const (
	opNumber operation = iota
	opText
	opName
	opInput // what a Program makes of a name: a number or a text that is set from outside,
	opDraw  // a roll whose chances are set from outside,
	opLine  // or another formula

	opAdd
	opSubtract
	opMultiply
	opDivide
	opPower
	opNegate
	opEqual
	opUnequal
	opLess
	opAtMost
	opGreater
	opAtLeast
	opCompare // cannot be typed: see Program.Compare

	opIf
	opMin
	opMax
	opClamp
	opAbs
	opFloor
	opCeiling
	opTrunc
	opRoundUp
	opRound
	opMod
	opSqrt
	opExp
	opLn
	opStep
	opTable
	opHas

	opChance
	opDice
	opRandBetween
	opPick
	opSuccesses
)

// rolls reports whether the operation's value is left to chance.
func (op operation) rolls() bool {
	switch op {
	case opChance, opDice, opRandBetween, opPick, opSuccesses:
		return true
	}
	return false
}

// Node is a parsed formula, or a part of one.
type Node struct {
	op     operation
	args   []*Node
	number float64
	text   string
	token  Token // the word that messages point at
}

func numberNode(value float64, at Token) *Node { return &Node{op: opNumber, number: value, token: at} }

func newNode(op operation, at Token, args ...*Node) *Node {
	return &Node{op: op, args: args, token: at}
}
