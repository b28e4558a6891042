package formula

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// The limits on working out one formula.
const (
	MaxOutcomes = 100_000 // different results of any part of it
	// maxWork counts steps of a few nanoseconds. It is what three shared rolls of d100 take.
	maxWork = 60_000_000
	// The work of visiting one part of a formula, and of one result of an operation.
	visitWork, resultWork = 4, 8
)

// ErrTooLarge is wrapped by the error for a formula that is past the limits.
var ErrTooLarge = errors.New("it has too many outcomes to work out")

// LineError says why a line has no value.
type LineError struct {
	Line          string
	Position, End int // as in [Error]
	Err           error
}

func (e *LineError) Error() string { return fmt.Sprintf("%s: %v", e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

func (x *Expr) fault(err error) error {
	return &LineError{Line: x.line, Position: x.token.From, End: x.token.To, Err: err}
}

// Evaluator works out the formulas of a [Program] for some inputs. It belongs to one goroutine.
type Evaluator struct {
	program *Program
	inputs  []float64
	dice    map[int][]int // by slot
	texts   []string      // the program's, and then those of the inputs
	lines   []lineState
	pass    int // counts the calls, so that what a line gave in an earlier one is not used
	work    int
	gaveUp  error // set once the work has run out
	sums    map[[2]int][]Outcome
	spare   []Outcome // room that short lists are cut from
}

// lineState holds what a line gives, if pass is the evaluator's. A line that is not rolled has
// its value from its first use on, and a rolled one only while the evaluator supposes an outcome for it.
type lineState struct {
	pass  int
	value float64
	err   error
}

// NewEvaluator returns an evaluator for inputs in the slots below size. All are 0 at first.
func (p *Program) NewEvaluator(size int) *Evaluator {
	return &Evaluator{
		program: p, inputs: make([]float64, size), texts: slices.Clip(p.texts), lines: make([]lineState, len(p.lines)),
	}
}

// Set gives an [Input] its value.
func (e *Evaluator) Set(slot int, value float64) { e.inputs[slot] = value }

// SetText gives a [TextInput] its value.
func (e *Evaluator) SetText(slot int, text string) { e.inputs[slot] = float64(intern(&e.texts, text)) }

// SetDice gives a [DiceInput] the sides of each of its dice.
func (e *Evaluator) SetDice(slot int, dice []int) {
	if e.dice == nil {
		e.dice = map[int][]int{}
	}
	e.dice[slot] = dice
}

// Text returns the text that a value stands for, in the result of a formula that [Expr.IsText].
func (e *Evaluator) Text(value float64) string { return e.texts[int(value)] }

// Work returns the steps that the last call took, each of a few nanoseconds.
func (e *Evaluator) Work() int { return e.work }

func (e *Evaluator) begin() {
	e.pass++
	e.work, e.gaveUp = 0, nil
}

// Value works out a formula that does not roll. An error is a *[LineError].
func (e *Evaluator) Value(x *Expr) (float64, error) {
	e.begin()
	return e.value(x)
}

func (e *Evaluator) value(x *Expr) (float64, error) {
	e.work += visitWork
	switch x.op {
	case opNumber, opText:
		return x.number, nil
	case opInput:
		return e.inputs[x.index], nil
	case opLine:
		line := &e.lines[x.index]
		if line.pass != e.pass {
			line.value, line.err = e.value(e.program.lines[x.index])
			line.pass = e.pass
		}
		return line.value, line.err
	case opIf:
		condition, err := e.value(x.args[0])
		if err != nil {
			return 0, err
		}
		if condition != 0 {
			return e.value(x.args[1])
		}
		return e.value(x.args[2])
	}
	var values [3]float64
	for i, arg := range x.args {
		var err error
		if values[i], err = e.value(arg); err != nil {
			return 0, err
		}
	}
	return e.operate(x, values[:len(x.args)])
}

// operate works out an operation that does not roll, from the values of its arguments.
func (e *Evaluator) operate(x *Expr, args []float64) (float64, error) {
	var result float64
	switch x.op {
	case opAdd:
		result = add(args[0], args[1])
	case opSubtract:
		result = add(args[0], -args[1])
	case opHas:
		result = truth(has(e.Text(args[0]), e.Text(args[1])))
	case opTable:
		table := &e.program.tables[x.index]
		e.work += resultWork * (len(table.Rows) + len(table.Columns))
		var err error
		if result, err = table.cell(e.heading(x.args[0], args[0]), e.heading(x.args[1], args[1])); err != nil {
			return 0, x.fault(err)
		}
	default:
		result = apply(x.op, args)
	}
	if !isFinite(result) {
		return 0, x.fault(impossible(x.op, args[0], args[len(args)-1]))
	}
	return result, nil
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func (e *Evaluator) heading(x *Expr, value float64) heading {
	if x.isText {
		return heading{text: e.Text(value), isText: true}
	}
	return heading{number: value}
}

// add is x + y as a formula works it out. Only a sum that cancels is worth the time of [DecimalSum].
func add(x, y float64) float64 {
	if sum := x + y; math.Abs(sum) > math.Abs(y)/16 {
		return sum
	}
	return DecimalSum(x, y)
}

// DecimalSum is x + y without the rounding error that cancellation lays bare: 1000.1 − 1000 is 0.1.
func DecimalSum(x, y float64) float64 {
	sum := x + y
	if tidy := math.Round(sum*1e9) / 1e9; math.Abs(tidy-sum) <= 1e-14*math.Abs(y) {
		return tidy
	}
	return sum
}

// Difference is x − y as a formula works it out.
func Difference(x, y float64) float64 { return add(x, -y) }

// impossible says why an operation gave no number, from its first and last argument.
func impossible(op operation, first, last float64) error {
	switch {
	case (op == opDivide || op == opMod || op == opFloor || op == opCeiling) && last == 0, op == opPower && first == 0:
		return errors.New("it divides by zero")
	case op == opSqrt:
		return fmt.Errorf("it takes the square root of %s", FormatNumber(first))
	case op == opLn:
		return fmt.Errorf("it takes the logarithm of %s", FormatNumber(first))
	case op == opClamp:
		return errors.New("the least of CLAMP is above its most")
	case op == opPower && first < 0 && last != math.Floor(last):
		return fmt.Errorf("it raises %s to the power %s", FormatNumber(first), FormatNumber(last))
	}
	return errors.New("it gives a number that is too large")
}
