package formula

import (
	"math"
	"slices"
)

// Term is a formula with all that is known beforehand put in, ready for a [Runner]. It belongs to that runner.
type Term struct {
	op      operation
	args    []*Term
	number  float64 // of a constant, or what a line gave in the event numbered event
	slot    int
	event   int
	source  *Expr
	bounds  Bounds
	rolls   bool
	mayFail bool       // some part of it may have no value, so it must be run even if its value is known
	err     error      // set if working it out always fails
	table   *lotteries // set if its outcomes are drawn from a list
}

// Constant returns the term's value, if that is always the same.
func (t *Term) Constant() (value float64, ok bool) { return t.number, t.op == opNumber && t.err == nil }

// Is reports whether the term always has one value.
func (t *Term) Is(value float64) bool {
	constant, ok := t.Constant()
	return ok && constant == value
}

// IsInput reports whether the term is just the value of an input.
func (t *Term) IsInput(slot int) bool { return t.op == opInput && t.slot == slot }

// NeverBelow reports whether the term is certain to give no less than an input holds.
func (t *Term) NeverBelow(slot int) bool {
	return t.IsInput(slot) || t.op == opAdd && t.args[0].NeverBelow(slot) && t.args[1].bounds.Min >= 0
}

// Bounds returns what is proved of the term's value, which is nothing if it may have none.
func (t *Term) Bounds() Bounds {
	if t.mayFail {
		return anything()
	}
	return t.bounds
}

func constant(value float64) *Term { return &Term{op: opNumber, number: value, bounds: Exactly(value)} }

func constantOrFailure(value float64, err error) *Term {
	if err != nil {
		return &Term{op: opNumber, err: err, mayFail: true, bounds: anything()}
	}
	return constant(value)
}

// Event makes the terms that are worked out together, and so share the rolls of their lines.
type Event struct {
	runner *Runner
	lines  map[int]*Term
}

// NewEvent starts a set of terms. They take the runner's inputs as they now are, but for those that change.
func (r *Runner) NewEvent() *Event {
	r.begin()
	return &Event{runner: r}
}

// Simplify returns a formula as a term.
func (e *Event) Simplify(x *Expr) *Term {
	r := e.runner
	if !x.rolls && !r.changes(x) {
		return constantOrFailure(r.value(x))
	}
	switch x.op {
	case opInput:
		return &Term{op: opInput, slot: x.index, bounds: r.changing(x.index).Bounds}
	case opDraw:
		dice := r.dice[x.index]
		if len(dice) == 0 {
			return constant(0)
		}
		return &Term{op: opDraw, source: x, rolls: true, bounds: Bounds{Min: float64(len(dice)), Max: math.Inf(1)}}
	case opLine:
		return e.line(x)
	}
	t := &Term{op: x.op, source: x, rolls: x.op.rolls(), args: make([]*Term, len(x.args))}
	for i, arg := range x.args {
		t.args[i] = e.Simplify(arg)
		if condition, known := t.args[0].Constant(); known && x.op == opIf {
			return e.Simplify(x.args[1+int(truth(condition == 0))])
		}
		if isBranch := i > 0 && (x.op == opIf || x.op == opPick); t.args[i].err != nil && !isBranch {
			return t.args[i]
		}
		t.rolls = t.rolls || t.args[i].rolls
		t.mayFail = t.mayFail || t.args[i].mayFail
	}
	return r.reduced(t)
}

func (e *Event) line(x *Expr) *Term {
	t, known := e.lines[x.index]
	if known {
		return t
	}
	t = e.Simplify(e.runner.program.lines[x.index])
	if t.op != opNumber {
		t = &Term{op: opLine, args: []*Term{t}, source: x, rolls: t.rolls, mayFail: t.mayFail, bounds: t.bounds}
	}
	if e.lines == nil {
		e.lines = map[int]*Term{}
	}
	e.lines[x.index] = t
	return t
}

// mayFail reports whether an operation can be impossible for arguments within these bounds. Bounds
// cannot tell whether a count is whole or chances add up, so those are checked only where they are rolled.
func (p *Program) mayFail(x *Expr, args []Bounds) bool {
	first, last := args[0], args[len(args)-1]
	mayBeZero := func(b Bounds) bool { return b.Min <= 0 && b.Max >= 0 }
	switch x.op {
	case opDivide, opMod:
		return mayBeZero(last)
	case opFloor, opCeiling:
		return len(args) > 1 && mayBeZero(last)
	case opPower:
		isWhole := last.Min == last.Max && last.Min == math.Floor(last.Min)
		return first.Min < 0 && !isWhole || mayBeZero(first) && last.Min < 0
	case opSqrt, opSuccesses:
		return first.Min < 0
	case opLn:
		return first.Min <= 0
	case opClamp:
		return args[1].Max > last.Min
	case opDice:
		return first.Min < 0 || first.Max > 0 && last.Min < 1
	case opRandBetween:
		return first.Max > last.Min
	case opTable:
		return !p.tables[x.index].HasDefault
	}
	return false
}

// settledByBounds are the operations that become a constant if their bounds leave only one value.
var settledByBounds = []operation{
	opMultiply, opMin, opMax, opEqual, opUnequal, opLess, opAtMost, opGreater, opAtLeast, opIf, opChance, opStep,
}

// reduced returns a term, whose arguments are simplified already, in its simplest form.
func (r *Runner) reduced(t *Term) *Term {
	var values [3]float64
	bounds := make([]Bounds, len(t.args))
	known := !t.op.rolls()
	for i, arg := range t.args {
		bounds[i] = arg.bounds
		if known {
			values[i], known = arg.Constant()
		}
	}
	if known {
		return constantOrFailure(r.operate(t.source, values[:len(t.args)]))
	}
	t.bounds = (&Analysis{program: r.program}).bounded(t.source, bounds)
	t.mayFail = t.mayFail || r.program.mayFail(t.source, bounds)
	first, last := t.args[0], t.args[len(t.args)-1]
	switch {
	case (t.op == opAdd || t.op == opSubtract) && last.Is(0), (t.op == opMultiply || t.op == opDivide) && last.Is(1):
		return first
	case t.op == opAdd && first.Is(0), t.op == opMultiply && first.Is(1):
		return last
	case t.mayFail:
		return t
	case t.bounds.Min == t.bounds.Max && !math.IsInf(t.bounds.Min, 0) && slices.Contains(settledByBounds, t.op):
		return constant(t.bounds.Min)
	case t.op == opDivide && first.Is(0), t.op == opDice && first.Is(0):
		return first
	case t.op == opMin && first.bounds.Max <= last.bounds.Min && last.op == opNumber,
		t.op == opMax && first.bounds.Min >= last.bounds.Max && last.op == opNumber:
		return first
	case t.op == opMin && last.bounds.Max <= first.bounds.Min && first.op == opNumber,
		t.op == opMax && last.bounds.Min >= first.bounds.Max && first.op == opNumber:
		return last
	case t.op == opIf && last.op == opInput && t.args[1].IsInput(last.slot):
		return last
	}
	return t
}

// usage is what some terms read.
type usage struct {
	mentions map[*Term]int // how often each line is named
	slots    []int
	rolls    bool
}

func usageOf(terms ...*Term) *usage {
	s := &usage{}
	for _, t := range terms {
		s.add(t)
		s.rolls = s.rolls || t.rolls
	}
	return s
}

func (s *usage) add(t *Term) {
	switch t.op {
	case opInput:
		if !slices.Contains(s.slots, t.slot) {
			s.slots = append(s.slots, t.slot)
		}
	case opLine:
		if s.mentions == nil {
			s.mentions = map[*Term]int{}
		}
		s.mentions[t]++
		if s.mentions[t] > 1 {
			return
		}
	}
	for _, arg := range t.args {
		s.add(arg)
	}
}

// Finish readies the terms that the event will run. It returns the changing inputs that they read,
// and whether any of them rolls.
func (e *Event) Finish(terms ...*Term) (slots []int, rolls bool) {
	whole := usageOf(terms...)
	for _, t := range terms {
		e.tabulate(t, whole)
	}
	return whole.slots, whole.rolls
}

// tabulate finds the largest parts of a term whose rolls can be replaced by one draw from a list of
// outcomes. Such a part shares no rolled line with the rest, and reads only inputs that take few values.
func (e *Event) tabulate(t *Term, whole *usage) {
	if !t.rolls || t.table != nil || t.event < 0 {
		return
	}
	t.event = -1 // A line is reached once for each mention, and need be looked at only once.
	part := usageOf(t)
	fits := len(part.slots) <= len(tableKey{})
	for _, slot := range part.slots {
		fits = fits && !e.runner.changing(slot).Many
	}
	for line, mentions := range part.mentions {
		fits = fits && (!line.rolls || mentions == whole.mentions[line])
	}
	if fits {
		t.table = &lotteries{slots: part.slots}
		return
	}
	for _, arg := range t.args {
		e.tabulate(arg, whole)
	}
}
