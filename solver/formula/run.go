package formula

import (
	"errors"
	"math"
	"math/big"

	"ballast/solver/markov"
)

// Changing describes an input whose value changes from one run of a term to the next.
type Changing struct {
	Slot   int
	Bounds Bounds
	Many   bool // it takes too many values for outcomes to be remembered by it
}

// Runner works out formulas one roll at a time, as a fight with state needs them. Where an
// [Evaluator] gives every outcome, a runner gives the one that its luck picks. It belongs to one goroutine.
type Runner struct {
	*Evaluator
	changingInputs []Changing
	changingSlots  big.Int
	luck           *markov.Luck
	event          int
	err            error
	rolled         map[rollKey]*markov.Lottery
}

// NewRunner returns a runner that reads its inputs from an evaluator. Only the listed ones may be set again.
func NewRunner(e *Evaluator, changing []Changing) *Runner {
	r := &Runner{Evaluator: e, changingInputs: changing}
	for _, input := range changing {
		r.changingSlots.SetBit(&r.changingSlots, input.Slot, 1)
	}
	return r
}

func (r *Runner) changes(x *Expr) bool {
	read := x.inputs.Bits()
	for i, word := range r.changingSlots.Bits() {
		if i < len(read) && word&read[i] != 0 {
			return true
		}
	}
	return false
}

func (r *Runner) changing(slot int) Changing {
	for _, input := range r.changingInputs {
		if input.Slot == slot {
			return input
		}
	}
	return Changing{}
}

// Get returns the value of an input.
func (e *Evaluator) Get(slot int) float64 { return e.inputs[slot] }

// Begin starts an event: every line is worked out, and rolled, afresh.
func (r *Runner) Begin(luck *markov.Luck) {
	r.event++
	r.luck, r.err = luck, nil
}

// Err returns the first failure since [Runner.Begin], as a *[LineError]. Values after it mean nothing.
func (r *Runner) Err() error { return r.err }

func (r *Runner) fail(err error) float64 {
	if r.err == nil {
		r.err = err
	}
	return 0
}

// Run works out a term.
func (r *Runner) Run(t *Term) float64 {
	if t.op == opInput {
		return r.inputs[t.slot]
	}
	return r.run(t)
}

// run is all of Run that is too long to be inlined.
func (r *Runner) run(t *Term) float64 {
	if lottery := r.Lottery(t); lottery != nil {
		return r.luck.Draw(lottery)
	}
	switch t.op {
	case opNumber:
		if t.err != nil {
			return r.fail(t.err)
		}
		return t.number
	case opAdd, opSubtract:
		// Nearly every effect adds to a counter, so these two skip the general case below.
		first, last := r.Run(t.args[0]), r.Run(t.args[1])
		if t.op == opSubtract {
			last = -last
		}
		if sum := add(first, last); isFinite(sum) {
			return sum
		}
		return r.fail(t.source.fault(impossible(t.op, first, last)))
	case opLine:
		if t.event != r.event {
			t.number, t.event = r.Run(t.args[0]), r.event
		}
		return t.number
	case opIf:
		if r.Run(t.args[0]) != 0 {
			return r.Run(t.args[1])
		}
		return r.Run(t.args[2])
	case opPick:
		return r.runPick(t)
	case opDraw:
		return r.luck.Draw(NewLottery(r.diceInput(t.source.index)))
	}
	var values [3]float64
	for i, arg := range t.args {
		values[i] = r.Run(arg)
	}
	switch {
	case r.err != nil:
		return 0
	case t.op.rolls():
		return r.runRoll(t.source, values[0], values[len(t.args)-1])
	}
	value, err := r.operate(t.source, values[:len(t.args)])
	if err != nil {
		return r.fail(err)
	}
	return value
}

// NewLottery returns outcomes in the form that luck draws from.
func NewLottery(outcomes []Outcome) *markov.Lottery {
	lottery := &markov.Lottery{}
	for _, outcome := range outcomes {
		lottery.Add(outcome.Value, outcome.Chance)
	}
	return lottery
}

// tableKey holds the values of the inputs that a list of outcomes depends on.
type tableKey [4]float64

// lotteries remembers the outcomes of a term by the inputs that it reads.
type lotteries struct {
	slots    []int
	lastKey  tableKey
	last     *markov.Lottery
	known    map[tableKey]*markov.Lottery
	workDone int
}

// maxTableWork bounds the work and the memory spent on one term's lists, in the steps of [Evaluator.Work].
const maxTableWork = 5_000_000

// Lottery returns the outcomes of a term, or nil unless running it is one draw from them.
func (r *Runner) Lottery(t *Term) *markov.Lottery {
	if t.table == nil {
		return nil
	}
	if len(t.table.slots) == 0 && t.table.last != nil {
		return t.table.last
	}
	return r.lotteryOf(t)
}

// lotteryOf returns nil if the term is to be rolled part by part after all, as its lists cost too much, or if it
// fails. For the same inputs it always decides the same way, as luck relies on meeting the same rolls again.
func (r *Runner) lotteryOf(t *Term) *markov.Lottery {
	table := t.table
	var key tableKey
	for i, slot := range table.slots {
		key[i] = r.inputs[slot]
	}
	if table.last != nil && key == table.lastKey {
		return table.last
	}
	lottery := table.known[key]
	if lottery == nil {
		if table.workDone > maxTableWork {
			return nil
		}
		outcomes, err := r.Outcomes(t.source)
		table.workDone += r.Work() + 100 + resultWork*len(outcomes)
		if errors.Is(err, ErrTooLarge) {
			table.workDone += maxTableWork
			return nil
		}
		if err != nil {
			r.fail(err)
			return nil
		}
		if table.known == nil {
			table.known = map[tableKey]*markov.Lottery{}
		}
		lottery = NewLottery(outcomes)
		table.known[key] = lottery
	}
	table.lastKey, table.last = key, lottery
	return lottery
}

type rollKey struct {
	op          operation
	first, last float64
}

func (r *Runner) runRoll(x *Expr, first, last float64) float64 {
	if x.op == opChance {
		return truth(equal(first, 1) || r.luck.Chance(first))
	}
	if least, most := snapped(first), snapped(last); x.op == opRandBetween && most-least < math.MaxInt32 {
		if err := checkRoll(x.op, least, most); err != nil {
			return r.fail(x.fault(err))
		}
		return least + float64(r.luck.Among(int(most-least)+1))
	}
	key := rollKey{x.op, first, last}
	if r.rolled[key] == nil {
		r.begin()
		outcomes, err := r.roll(x, first, last)
		if err != nil {
			return r.fail(err)
		}
		if r.rolled == nil || len(r.rolled) >= manyOutcomes {
			r.rolled = map[rollKey]*markov.Lottery{}
		}
		r.rolled[key] = NewLottery(outcomes)
	}
	return r.luck.Draw(r.rolled[key])
}

func (r *Runner) runPick(t *Term) float64 {
	var branches markov.Lottery
	total := 0.0
	for i := 0; i < len(t.args); i += 2 {
		chance := r.Run(t.args[i])
		if chance < 0 {
			return r.fail(t.source.fault(negativePick(chance)))
		}
		total += chance
		if chance > 0 {
			branches.Add(float64(i+1), chance)
		}
	}
	if !equal(total, 1) {
		return r.fail(t.source.fault(incompletePick(total)))
	}
	return r.Run(t.args[int(r.luck.Draw(&branches))])
}
