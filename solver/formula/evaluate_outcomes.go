package formula

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Outcomes returns every result that a formula can give, in ascending order and with its exact
// chance. The caller must not change them. If a roll that can happen has no value, the error is a *[LineError].
func (e *Evaluator) Outcomes(x *Expr) ([]Outcome, error) {
	e.begin()
	outcomes, err := e.outcomes(x)
	if err = cmp.Or(e.gaveUp, err); err != nil {
		return nil, err
	}
	return outcomes, nil
}

// outcomes may return an error together with the outcomes of the rolls that do not fail. Their
// chances then add up to less than 1. The failure may not matter, if it is in a line that a
// formula names only in a branch that it skips.
func (e *Evaluator) outcomes(x *Expr) ([]Outcome, error) {
	e.work += visitWork
	switch {
	case !x.rolls, x.op == opLine && e.lines[x.index].pass == e.pass:
		value, err := e.value(x)
		if err != nil {
			return nil, err
		}
		return append(e.room(1), Outcome{value, 1}), nil
	case x.op == opLine:
		return e.outcomes(e.program.lines[x.index])
	case x.op == opDraw:
		return e.diceInput(x.index), nil
	case !e.spend(x, 0):
		return nil, e.gaveUp
	}
	return e.supposing(x, x.shared)
}

// room returns an empty list with room for some outcomes. Most lists are short, and one allocation serves many.
func (e *Evaluator) room(count int) []Outcome {
	if len(e.spare) < count {
		e.spare = make([]Outcome, max(count, manyOutcomes/2))
	}
	list := e.spare[:0:count]
	e.spare = e.spare[count:]
	return list
}

// spend counts some work, and reports whether it is within the limit.
func (e *Evaluator) spend(x *Expr, work int) bool {
	e.work += work
	if e.work > maxWork {
		e.giveUp(x)
	}
	return e.gaveUp == nil
}

func (e *Evaluator) giveUp(x *Expr) { e.gaveUp = cmp.Or(e.gaveUp, x.fault(ErrTooLarge)) }

// supposing goes through the outcomes of some shared lines one by one, and mixes what x gives for each.
func (e *Evaluator) supposing(x *Expr, shared []int) ([]Outcome, error) {
	for len(shared) > 0 && e.lines[shared[0]].pass == e.pass {
		shared = shared[1:]
	}
	if len(shared) == 0 {
		return e.independent(x)
	}
	var mix mixture
	suppose := func(state lineState, chance float64) {
		e.lines[shared[0]] = state
		outcomes, err := e.supposing(x, shared[1:])
		e.mixIn(x, &mix, outcomes, chance, err)
	}
	rolls, err := e.outcomes(e.program.lines[shared[0]])
	failing := 1.0
	for _, roll := range rolls {
		if e.gaveUp != nil {
			break
		}
		suppose(lineState{pass: e.pass, value: roll.Value}, roll.Chance)
		failing -= roll.Chance
	}
	if err != nil {
		suppose(lineState{pass: e.pass, err: err}, max(failing, 0))
	}
	e.lines[shared[0]] = lineState{}
	return mix.result()
}

// mixIn adds outcomes that come about with some chance to a mixture, within the limits.
func (e *Evaluator) mixIn(x *Expr, mix *mixture, outcomes []Outcome, chance float64, err error) {
	mix.fail(err)
	mix.outcomes = slices.Grow(mix.outcomes, min(len(outcomes), manyOutcomes))
	for _, outcome := range outcomes {
		mix.add(outcome.Value, chance*outcome.Chance)
	}
	if e.spend(x, resultWork*len(outcomes)) && mix.size() > MaxOutcomes {
		e.giveUp(x)
	}
}

// independent works out x from arguments that share no roll.
func (e *Evaluator) independent(x *Expr) ([]Outcome, error) {
	switch x.op {
	case opIf:
		return e.branches(x)
	case opPick:
		return e.pick(x)
	}
	var space [3][]Outcome
	args := space[:len(x.args)]
	var mix mixture
	ways := 1
	for i, arg := range x.args {
		var err error
		args[i], err = e.outcomes(arg)
		mix.fail(err)
		ways = min(ways*len(args[i]), manyOutcomes)
	}
	if x.op == opAdd || x.op == opSubtract {
		if sum, ok := e.wholeSum(x, args[0], args[1]); ok {
			return sum, mix.err
		}
	}
	var values [3]float64
	mix.outcomes = e.room(ways)
	e.combinations(x, args, values[:0], 1, &mix)
	return mix.result()
}

// combinations mixes what x gives for each way to choose one outcome of every argument that is left.
func (e *Evaluator) combinations(x *Expr, args [][]Outcome, chosen []float64, chance float64, mix *mixture) {
	if len(args) > 0 {
		for _, outcome := range args[0] {
			if e.gaveUp != nil {
				return
			}
			e.combinations(x, args[1:], append(chosen, outcome.Value), chance*outcome.Chance, mix)
		}
		return
	}
	if x.op.rolls() {
		outcomes, err := e.roll(x, chosen[0], chosen[len(chosen)-1])
		e.mixIn(x, mix, outcomes, chance, err)
		return
	}
	value, err := e.operate(x, chosen)
	if err != nil {
		e.mixIn(x, mix, nil, chance, err)
		return
	}
	mix.add(value, chance)
	if e.work += resultWork; e.work > maxWork || mix.size() > MaxOutcomes {
		e.giveUp(x)
	}
}

// branches works out only the branches of an IF that can be taken.
func (e *Evaluator) branches(x *Expr) ([]Outcome, error) {
	conditions, err := e.outcomes(x.args[0])
	var chances [2]float64 // that it is true, and false
	for _, condition := range conditions {
		chances[int(truth(condition.Value == 0))] += condition.Chance
	}
	if len(conditions) == 1 && err == nil {
		return e.outcomes(x.args[1+int(truth(conditions[0].Value == 0))])
	}
	mix := mixture{err: err}
	for i, chance := range chances {
		if chance > 0 {
			outcomes, err := e.outcomes(x.args[1+i])
			e.mixIn(x, &mix, outcomes, chance, err)
		}
	}
	return mix.result()
}

// pick works out a PICK. Its chances always add up to 1, so once the lines that they
// share have their values, none of them is left to chance.
func (e *Evaluator) pick(x *Expr) ([]Outcome, error) {
	var mix mixture
	total := 0.0
	for i := 0; i < len(x.args); i += 2 {
		chances, err := e.outcomes(x.args[i])
		switch {
		case err != nil:
			return nil, err
		case len(chances) != 1:
			return nil, x.fault(errors.New("the chances of PICK do not always add up to 100%"))
		case chances[0].Value < 0:
			return nil, x.fault(negativePick(chances[0].Value))
		case chances[0].Value > 0:
			total += chances[0].Value
			outcomes, err := e.outcomes(x.args[i+1])
			e.mixIn(x, &mix, outcomes, chances[0].Value, err)
		}
	}
	if !equal(total, 1) {
		return nil, x.fault(incompletePick(total))
	}
	return mix.result()
}

func negativePick(chance float64) error {
	return fmt.Errorf("PICK has a chance of %s%%", FormatNumber(100*chance))
}

func incompletePick(total float64) error {
	return fmt.Errorf("the chances of PICK add up to %.10g%%, not 100%%", 100*total)
}
