package rules

import (
	"math"
	"slices"
	"strconv"

	"ballast/solver/combat"
	"ballast/solver/formula"
)

// The inputs of a game's formulas are numbered: first those that belong to nobody, then a block for
// each unit, then the variables.
const (
	shotSlot = iota
	timeSlot
	damageSlot // the running amounts that effects read
	dealtSlot
	shotsSlot
	firstUnitSlot
)

// A unit's block starts with these, and goes on with its stats, its counters as the event began,
// and its counters as effects have changed them since.
const (
	attackInput    = iota
	bonusInput     // on the other side's main unit
	allyBonusInput // on that unit's ally
	diceInput
	firstStatInput
)

func (g *Game) blockSize() int { return firstStatInput + len(g.stats) + 2*len(g.counters) }

func (g *Game) unitSlot(of side, input int) int {
	return firstUnitSlot + int(of)*g.blockSize() + input
}

func (g *Game) attackSlot(of side) int         { return g.unitSlot(of, attackInput) }
func (g *Game) bonusSlot(of side) int          { return g.unitSlot(of, bonusInput) }
func (g *Game) diceSlot(of side) int           { return g.unitSlot(of, diceInput) }
func (g *Game) statSlot(of side, stat int) int { return g.unitSlot(of, firstStatInput+stat) }
func (g *Game) variableSlot(variable int) int  { return g.unitSlot(g.sides, 0) + variable }
func (g *Game) slotCount() int                 { return g.variableSlot(len(g.definition.Variables)) }

// counterSlot holds a counter as the event began, which is what lines read.
func (g *Game) counterSlot(of side, counter int) int { return g.statSlot(of, len(g.stats)+counter) }

// runningSlot holds a counter as effects read and set it.
func (g *Game) runningSlot(of side, counter int) int {
	return g.counterSlot(of, len(g.counters)+counter)
}

// owner returns whose block a slot is in, and where. It reports false for a slot that is nobody's.
func (g *Game) owner(slot int) (of side, input int, ok bool) {
	slot -= firstUnitSlot
	return side(slot / g.blockSize()), slot % g.blockSize(), slot >= 0 && slot < int(g.sides)*g.blockSize()
}

// counterOf returns which counter a slot holds, as the event began or running, and whose. It reports false for any other slot.
func (g *Game) counterOf(slot int) (of side, counter int, ok bool) {
	of, input, ok := g.owner(slot)
	input -= firstStatInput + len(g.stats)
	return of, input % len(g.counters), ok && input >= 0
}

// slotsRead lists the inputs that any of some formulas may read.
func (g *Game) slotsRead(formulas ...*formula.Expr) []int {
	return slices.DeleteFunc(g.allSlots(), func(slot int) bool {
		return !slices.ContainsFunc(formulas, func(x *formula.Expr) bool { return x.Reads(slot) })
	})
}

func (g *Game) allSlots() []int {
	all := make([]int, g.slotCount())
	for slot := range all {
		all[slot] = slot
	}
	return all
}

// input returns the input that a folded key stands for, or nil. A key after a., b. or ally. is owned.
func (g *Game) input(owned bool, v view, key string) *formula.Expr {
	whose := v.self
	switch stat, variable, counter := g.findStat(key), g.findVariable(key), g.findCounter(key); {
	case owned && counter >= 0:
		return formula.Input(g.counterSlot(whose, counter))
	case owned && stat < 0:
		return nil
	case owned && g.stats[stat].text != nil:
		return formula.TextInput(g.statSlot(whose, stat))
	case owned:
		return formula.Input(g.statSlot(whose, stat))
	case variable >= 0:
		return formula.Input(g.variableSlot(variable))
	case key == shotName:
		return formula.Input(shotSlot)
	case key == timeName:
		return formula.Input(timeSlot)
	case key == attackName:
		return formula.Input(g.attackSlot(whose))
	case key == bonusName && v.other.isAlly():
		return formula.Input(g.unitSlot(whose, allyBonusInput))
	case key == bonusName:
		return formula.Input(g.bonusSlot(whose))
	}
	return nil
}

// input is the value of one slot for a pair.
type input struct {
	slot   int
	number float64
	text   string
	isText bool
	roller *combat.Unit // for a slot of dice
}

// participants holds the classes that the formulas of one event read.
type participants struct {
	fighters  [sideCount]*Fighter
	bonuses   [sideCount][2]float64 // on the other side's main unit, and on its ally
	variables []float64
}

func (p Pair) participants() *participants {
	a, b := [2]float64{p.BonusA, p.BonusA}, [2]float64{p.BonusB, p.BonusB}
	return &participants{[...]*Fighter{p.A, p.B, p.A, p.B}, [...][2]float64{a, b, a, b}, p.Variables}
}

// inputs returns the values of some slots as a duel begins. Those of the clock are 0.
func (g *Game) inputs(p Pair, slots []int) []input {
	inputs := g.fixedInputs(p.participants(), slots)
	if !g.mayHaveState && len(g.counters) == 1 && len(slots) < g.slotCount() {
		return inputs
	}
	var starts [2][]float64
	for i, slot := range slots {
		if of, counter, ok := g.counterOf(slot); ok {
			if starts[of.main()] == nil {
				// A start that fails counts as 0 here. Bout reports it before any input is used.
				starts[of.main()], _ = g.startingCounters([]Pair{p, p.Swapped()}[of.main()])
			}
			inputs[i].number = starts[of.main()][counter]
		}
	}
	return inputs
}

// startingCounters returns the counters with which A starts against B, with hp_now first.
func (g *Game) startingCounters(p Pair) (counters []float64, err error) {
	e := g.evaluator(g.fixedInputs(p.participants(), g.startSlots))
	counters = make([]float64, len(g.starts))
	if counters[0], _, err = g.hitPoints(e, actor); err != nil {
		return counters, err
	}
	for i := 1; i < len(counters) && err == nil; i++ {
		counters[i], err = e.Value(g.starts[i])
	}
	return counters, err
}

// fixedInputs returns the values of some slots. Those that change in a fight are 0.
func (g *Game) fixedInputs(l *participants, slots []int) []input {
	inputs := make([]input, len(slots))
	for i, slot := range slots {
		in := &inputs[i]
		in.slot = slot
		of, offset, owned := g.owner(slot)
		switch stat := offset - firstStatInput; {
		case slot >= g.variableSlot(0):
			in.number = at(l.variables, slot-g.variableSlot(0))
		case !owned:
		case offset == bonusInput || offset == allyBonusInput:
			in.number = l.bonuses[of][offset-bonusInput]
		case offset == diceInput:
			in.roller = &l.fighters[of].Unit
		case stat < 0 || stat >= len(g.stats):
		case g.stats[stat].text != nil:
			in.text, in.isText = g.stats[stat].text(l.fighters[of]), true
		default:
			in.number = g.stats[stat].number(l.fighters[of])
		}
	}
	return inputs
}

// key is the same for two lists of inputs only if they hold the same values, for games with equal definitions.
func (g *Game) key(inputs []input) string {
	key := append(make([]byte, 0, 256), g.id...)
	number := func(x float64) {
		key = append(strconv.AppendUint(key, math.Float64bits(x), 32), ' ')
	}
	for _, in := range inputs {
		switch {
		case in.isText:
			key = strconv.AppendQuote(key, in.text)
		case in.roller != nil:
			number(float64(len(in.roller.Dice)))
			for _, sides := range in.roller.Dice {
				number(float64(sides))
			}
			number(float64(len(in.roller.Curve)))
			for _, roll := range in.roller.Curve {
				number(roll)
			}
		default:
			number(in.number)
		}
	}
	return string(key)
}

func (g *Game) evaluator(inputs []input) *formula.Evaluator {
	e := g.program.NewEvaluator(g.slotCount())
	for _, in := range inputs {
		switch {
		case in.isText:
			e.SetText(in.slot, in.text)
		case in.roller != nil:
			e.SetDice(in.slot, in.roller.Dice)
		default:
			e.Set(in.slot, in.number)
		}
	}
	return e
}

// setClock tells the formulas which attack and shot it is. Outside a shot, shot is 0.
func (g *Game) setClock(e *formula.Evaluator, now combat.Moment, shot int) {
	e.Set(shotSlot, float64(shot))
	e.Set(timeSlot, now.Seconds)
	e.Set(g.attackSlot(actor), float64(now.Attack))
	e.Set(g.attackSlot(opponent), float64(now.Attack))
}
