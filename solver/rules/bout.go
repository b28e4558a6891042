package rules

import (
	"context"
	"fmt"
	"math"
	"slices"

	"ballast/solver/combat"
	"ballast/solver/formula"
)

// The limits on what the driving lines may give.
const (
	MaxShots    = 100 // in one attack
	maxNumber   = 1e9 // hit points, or seconds of a delay or an interval
	minInterval = 1e-6
)

// Bout applies the rules to a pair. Formulas that differ from attack to attack are worked out only
// as the fight reaches them, so a [combat.Engine] may meet an error too. The error for a line that
// has no value is a *[formula.LineError]; it does not name the two fighters.
func (g *Game) Bout(p Pair) (bout combat.Bout, err error) {
	if duel, err := g.stateDuel(p); duel != nil || err != nil {
		return duel.bout(), err
	}
	if bout.A, err = g.independentStrike(p); err != nil {
		return combat.Bout{}, err
	}
	if bout.B, err = g.independentStrike(p.Swapped()); err != nil {
		return combat.Bout{}, err
	}
	bout.Turns, err = g.turns(p)
	return bout, err
}

// independentStrike is A's half of a fight that has no state.
func (g *Game) independentStrike(p Pair) (combat.Strike, error) {
	inputs := g.inputs(p, g.strikeSlots)
	key := g.key(inputs)
	compute := func() (combat.Strike, error) { return g.newStrike(p, inputs, key) }
	bytes := func(s combat.Strike) int { return len(key) + 16*cap(s.Rolls) + 64*len(inputs) }
	return g.strikes.Recall(context.Background(), key, compute, bytes)
}

func (g *Game) newStrike(p Pair, inputs []input, key string) (combat.Strike, error) {
	half := &halfFight{game: g, inputs: detached(inputs), bonus: p.BonusA}
	if g.readsBonus {
		half.bonus = 1
	}
	if !g.ownDamage && len(p.A.Curve) > 0 {
		half.curveAttack = g.curveAttack(p)
	}
	r := half.open()
	var s combat.Strike
	if err := r.fillStart(&s); err != nil {
		return s, err
	}
	first := combat.Moment{Attack: 1, Seconds: s.Delay}
	counts, err := r.Shots(first)
	if err != nil {
		return s, err
	}
	s.Shots, s.Interval, s.Toughness = 1, 1, s.HP
	steadyShots := len(counts) == 1 && !g.readsClock(g.shots)
	if steadyShots && counts[0].Value == 0 {
		return s, nil // It never fires, so nothing else is ever worked out.
	}

	shot, err := r.Shot(first, 1)
	if err != nil {
		return s, err
	}
	s.Lands, s.Rolls = shot.Lands, shot.Rolls
	severalShots := !steadyShots || counts[0].Value > 1
	shotsDiffer := g.readsClock(g.shot) || g.shot.Reads(shotSlot) && severalShots
	if half.bonus > 0 {
		s.Toughness /= half.bonus
	}
	if !shotsDiffer {
		simplify(&s)
	}
	if steadyShots && !shotsDiffer && !g.readsClock(g.line(Interval, actor)) {
		s.Shots = int(counts[0].Value)
		s.Interval, err = r.Interval(first)
		return s, err
	}
	s.Script = &combat.Script{Key: key, ShotsDiffer: shotsDiffer, Open: func() combat.Attacks { return half.open() }}
	return s, nil
}

// detached returns inputs that share no memory with the fighters, which their owner may change.
func detached(inputs []input) []input {
	inputs = slices.Clone(inputs)
	for i, in := range inputs {
		if in.roller != nil {
			inputs[i].roller = &combat.Unit{Dice: slices.Clone(in.roller.Dice)}
		}
	}
	return inputs
}

// curveAttack is the built-in attack of a class with a damage curve, still without its aim.
func (g *Game) curveAttack(p Pair) *combat.Attack {
	attack := &combat.Attack{
		Attacker: combat.NewUnit(1, 0, 1), Defender: combat.NewUnit(1, 0, 1), Bonus: 1,
		Rules: combat.Rules{MinDamage: g.definition.MinDamage, ArmourScale: g.definition.ArmourScale},
	}
	attack.Attacker.Curve = slices.Clone(p.A.Curve)
	attack.Attacker.CritChance, attack.Attacker.CritMultiplier = p.A.CritChance, p.A.CritMultiplier
	attack.Defender.Armour = p.B.Armour
	return attack
}

// fillStart works out what is settled before the fight: the opponent's hit points and the first attack's time.
func (r *reader) fillStart(s *combat.Strike) error {
	start, full, err := r.game.hitPoints(r.evaluator, opponent)
	if err != nil {
		return err
	}
	s.HP, s.Missing = start, 1-start/full
	s.Delay, err = r.game.within(r.evaluator, Delay, actor, 0, maxNumber)
	return err
}

// hitPoints returns those that a unit starts with, and the most that it may have.
func (g *Game) hitPoints(e *formula.Evaluator, of side) (start, full float64, err error) {
	if full, err = g.within(e, MaxHP, of, 1/maxNumber, maxNumber); err != nil {
		return 0, 0, err
	}
	start, err = g.within(e, StartHP, of, 1/maxNumber, math.Inf(1))
	return min(start, full), full, err
}

// within works out a driving line that does not roll, and sees that it is in a range.
func (g *Game) within(e *formula.Evaluator, line string, of side, least, most float64) (float64, error) {
	value, err := e.Value(g.line(line, of))
	if err != nil {
		return 0, err
	}
	return value, checkRange(line, value, least, most)
}

// checkRange says why a driving line may not give a value.
func checkRange(line string, value, least, most float64) error {
	var must string
	switch {
	case value > most:
		must = "at most " + formula.FormatNumber(most)
	case value <= 0 && least > 0:
		must = "above 0"
	case value < least:
		must = "at least " + formula.FormatNumber(least)
	default:
		return nil
	}
	return &formula.LineError{Line: line, Err: fmt.Errorf("it gives %s, and must be %s", formula.FormatNumber(value), must)}
}

// simplify counts damage in the largest unit that makes every roll a whole number, if that packs
// the rolls closer. The totals of whole numbers that lie close are far quicker to add up.
func simplify(s *combat.Strike) {
	if len(s.Rolls) == 1 {
		s.Damage, s.Rolls = s.Rolls[0].Value, nil
		return
	}
	const widestGap = 8 // on average, in units
	most := s.Rolls[len(s.Rolls)-1].Value
	unit := most
	for _, roll := range s.Rolls {
		for rest := roll.Value; rest > most*1e-9; {
			unit, rest = rest, math.Abs(math.Remainder(unit, rest))
		}
		unit = most / math.Round(most/unit)
	}
	if unit == 1 || unit < 1 && (most-s.Rolls[0].Value)/unit > float64(widestGap*len(s.Rolls)) {
		return
	}
	rolls := make([]combat.Point, len(s.Rolls))
	for i, roll := range s.Rolls {
		units := math.Round(roll.Value / unit)
		if math.Abs(units*unit-roll.Value) > 1e-13*roll.Value {
			return
		}
		rolls[i] = combat.Point{Value: units, Chance: roll.Chance}
	}
	s.Rolls, s.Toughness = rolls, s.Toughness/unit
}

// turns returns nil if the turn order alone settles everything.
func (g *Game) turns(p Pair) (*combat.Turns, error) {
	d := &g.definition
	turns := combat.Turns{
		Rolled:         d.Turns == Rolled,
		Swap:           d.Turns == Swap,
		AlternateShots: d.AlternateShots,
		TimeLimit:      d.TimeLimit,
	}
	if g.isTyped(Initiative) {
		inputs := g.inputs(p, g.leadSlots)
		if turns.Rolled && g.readsClock(g.lead) {
			turns.Changing = g.changingInitiative(detached(inputs))
			return &turns, nil
		}
		compute := func() (combat.Initiative, error) { return g.initiative(g.evaluator(inputs)) }
		var err error
		if turns.Initiative, err = g.initiatives.Recall(context.Background(), g.key(inputs), compute, nil); err != nil {
			return nil, err
		}
	}
	if turns == (combat.Turns{}) {
		return nil, nil
	}
	return &turns, nil
}

func (g *Game) changingInitiative(inputs []input) *combat.ChangingInitiative {
	return &combat.ChangingInitiative{At: func(seconds float64, attacksA, attacksB int) (combat.Initiative, error) {
		e := g.evaluator(inputs)
		e.Set(timeSlot, seconds)
		e.Set(g.attackSlot(actor), float64(attacksA))
		e.Set(g.attackSlot(opponent), float64(attacksB))
		return g.initiative(e)
	}}
}

func (g *Game) initiative(e *formula.Evaluator) (initiative combat.Initiative, err error) {
	leads, err := e.Outcomes(g.lead)
	total := 0.0
	for _, lead := range leads {
		total += lead.Chance
	}
	for _, lead := range leads {
		switch {
		case lead.Value > 0:
			initiative.A = lead.Chance / total
		case lead.Value < 0:
			initiative.B = lead.Chance / total
		}
	}
	return initiative, err
}
