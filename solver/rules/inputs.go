package rules

import (
	"math"
	"strconv"

	"ballast/solver/combat"
	"ballast/solver/formula"
)

// The inputs of a game's formulas are numbered: first the two that belong to nobody, then a block for
// each unit, then the variables.
const (
	shotSlot = iota
	timeSlot
	firstUnitSlot
)

// A unit's block starts with these three, and goes on with its stats.
const (
	attackInput = iota
	bonusInput
	diceInput
	firstStatInput
)

func (g *Game) unitSlot(of side, input int) int {
	return firstUnitSlot + int(of)*(firstStatInput+len(g.stats)) + input
}

func (g *Game) attackSlot(of side) int         { return g.unitSlot(of, attackInput) }
func (g *Game) bonusSlot(of side) int          { return g.unitSlot(of, bonusInput) }
func (g *Game) diceSlot(of side) int           { return g.unitSlot(of, diceInput) }
func (g *Game) statSlot(of side, stat int) int { return g.unitSlot(of, firstStatInput+stat) }
func (g *Game) variableSlot(variable int) int  { return g.statSlot(opponent, len(g.stats)) + variable }
func (g *Game) slotCount() int                 { return g.variableSlot(len(g.definition.Variables)) }

func (g *Game) allSlots() []int {
	all := make([]int, g.slotCount())
	for slot := range all {
		all[slot] = slot
	}
	return all
}

// input returns the input that a folded key stands for, or nil. A key after a. or b. is owned.
func (g *Game) input(owned bool, whose side, key string) *formula.Expr {
	switch stat, variable := g.findStat(key), g.findVariable(key); {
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

// inputs returns the values of some slots. Those of the clock are 0.
func (g *Game) inputs(p Pair, slots []int) []input {
	inputs := make([]input, len(slots))
	for i, slot := range slots {
		in := &inputs[i]
		in.slot = slot
		if slot >= g.variableSlot(0) {
			in.number = at(p.Variables, slot-g.variableSlot(0))
			continue
		}
		fighter, bonus, offset := p.A, p.BonusA, slot-g.unitSlot(actor, 0)
		if slot >= g.unitSlot(opponent, 0) {
			fighter, bonus, offset = p.B, p.BonusB, slot-g.unitSlot(opponent, 0)
		}
		switch {
		case offset == bonusInput:
			in.number = bonus
		case offset == diceInput:
			in.roller = &fighter.Unit
		case offset < firstStatInput:
		case g.stats[offset-firstStatInput].text != nil:
			in.text, in.isText = g.stats[offset-firstStatInput].text(fighter), true
		default:
			in.number = g.stats[offset-firstStatInput].number(fighter)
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
