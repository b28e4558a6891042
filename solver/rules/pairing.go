package rules

import (
	"math"
	"slices"

	"ballast/solver/combat"
	"ballast/solver/formula"
	"ballast/solver/markov"
)

// pairingKey holds the fighter that stands on each side of a formula.
type pairingKey [sideCount]int

// pairing is the rules with the stats of some fighters put in. Effects that cannot run for them are
// left out. It belongs to one goroutine.
type pairing struct {
	battle *battle
	key    pairingKey
	roots  *roots
	runner *formula.Runner
	bonus  float64 // that the formulas leave to be applied last

	attack, shot, interval, targets script
	initiative, lead                *script  // made when first needed
	periodic                        []script // by period

	curve     *combat.Attack // set if the damage comes from a curve; the shot's value is then that of hit
	curveShot map[float64]*markov.Lottery
}

// script is what one kind of event works out.
type script struct {
	value   *formula.Term // nil for a periodic event
	effects [Periodic + 1][]scriptedEffect
	loads   []counterRef // the counters that it reads or sets
	stores  []counterRef // those that it sets

	rolls, hasEffects, readsShot, readsTime, readsAttack bool
}

// counterRef ties an input to a unit's counter.
type counterRef struct {
	slot    int
	of      side
	counter int
}

type scriptedEffect struct {
	name       string
	condition  *formula.Term // nil for always
	statements []scriptedStatement
}

type scriptedStatement struct {
	slot        int
	value       *formula.Term
	least, most float64 // what the result is held within
}

func (s *script) hasState() bool { return s.hasEffects || len(s.loads) > 0 }

func (c *pairing) scripts() []*script {
	scripts := []*script{&c.attack, &c.shot, &c.interval}
	for i := range c.periodic {
		scripts = append(scripts, &c.periodic[i])
	}
	return scripts
}

func (b *battle) newPairing(key pairingKey, with allies) *pairing {
	g := b.game
	l := &participants{variables: b.variables}
	for of, fighter := range key {
		enemy := side(of).other()
		l.fighters[of] = b.fighters[fighter]
		l.bonuses[of] = [2]float64{b.bonus(fighter, key[enemy]), b.bonus(fighter, key[enemy.ally()])}
	}
	slots := g.fightSlots
	if with != noAllies {
		slots = g.allSlots()
	}
	e := g.evaluator(g.fixedInputs(l, slots))
	c := &pairing{battle: b, key: key, roots: g.byAllies[with], runner: formula.NewRunner(e, b.changing(key, e)), bonus: 1}
	if !g.readsBonus {
		c.bonus = l.bonuses[actor][0]
	}

	shot := c.roots.shot
	if !g.ownDamage && len(l.fighters[actor].Curve) > 0 {
		shot = c.roots.driving[Hit]
		c.curve, c.curveShot = g.curveAttack(b.pair(key[actor], key[opponent])), map[float64]*markov.Lottery{}
	}
	c.attack = c.newScript(c.roots.shots, func(e *Effect) bool { return e.When == OnAttack })
	c.shot = c.newScript(shot, func(e *Effect) bool { return e.When == OnHit || e.When == OnDealt || e.When == OnMiss })
	c.interval = c.newScript(c.roots.driving[Interval], nil)
	c.targets = c.newScript(c.roots.driving[Targets], nil)
	for _, period := range g.periods {
		c.periodic = append(c.periodic, c.newScript(nil, func(e *Effect) bool { return e.When == Periodic && e.Every == period }))
	}
	return c
}

// changing lists the inputs that change in the course of a fight. It gives every counter its starting value in e.
func (b *battle) changing(key pairingKey, e *formula.Evaluator) []formula.Changing {
	g := b.game
	fromZero := formula.Bounds{Max: math.Inf(1)}
	anyNumber := formula.Bounds{Min: math.Inf(-1), Max: math.Inf(1)}
	inputs := []formula.Changing{
		{Slot: shotSlot, Bounds: fromZero},
		{Slot: shotsSlot, Bounds: anyNumber},
		{Slot: timeSlot, Bounds: fromZero, Many: true},
		{Slot: damageSlot, Bounds: fromZero, Many: true},
		{Slot: dealtSlot, Bounds: fromZero, Many: true},
	}
	for of := range g.sides {
		fighter := key[of]
		inputs = append(inputs, formula.Changing{Slot: g.attackSlot(of), Bounds: fromZero})
		first := slices.IndexFunc(b.units, func(u unit) bool { return u.fighter == fighter })
		for counter, start := range b.units[first].counters {
			began := formula.Changing{Slot: g.counterSlot(of, counter), Bounds: anyNumber}
			if counter == 0 {
				began.Bounds.Max, began.Many = b.maxHP[fighter], true
			}
			running := began
			running.Slot = g.runningSlot(of, counter)
			e.Set(began.Slot, start)
			e.Set(running.Slot, start)
			if b.changes[fighter][counter] {
				inputs = append(inputs, began, running)
			}
		}
	}
	return inputs
}

// newScript simplifies a driving formula, if there is one, together with the effects that run in the same event.
func (c *pairing) newScript(value *formula.Expr, runs func(*Effect) bool) (s script) {
	g := c.battle.game
	event := c.runner.NewEvent()
	var terms []*formula.Term
	if value != nil {
		s.value = event.Simplify(value)
		terms = append(terms, s.value)
	}
	for _, e := range c.roots.effects {
		if runs == nil || !runs(e.Effect) {
			continue
		}
		scripted := c.simplifyEffect(e, event)
		if len(scripted.statements) == 0 {
			continue
		}
		s.effects[e.When], s.hasEffects = append(s.effects[e.When], scripted), true
		if scripted.condition != nil {
			terms = append(terms, scripted.condition)
		}
		for _, statement := range scripted.statements {
			terms = append(terms, statement.value)
			s.stores = g.withCounter(s.stores, statement.slot)
		}
	}
	var slots []int
	slots, s.rolls = event.Finish(terms...)
	s.loads = slices.Clone(s.stores)
	for _, slot := range slots {
		s.loads = g.withCounter(s.loads, slot)
		_, input, owned := g.owner(slot)
		s.readsShot = s.readsShot || slot == shotSlot
		s.readsTime = s.readsTime || slot == timeSlot
		s.readsAttack = s.readsAttack || owned && input == attackInput
	}
	return s
}

// withCounter adds a slot to a list, if it holds a counter and is not listed yet.
func (g *Game) withCounter(list []counterRef, slot int) []counterRef {
	of, counter, isCounter := g.counterOf(slot)
	if ref := (counterRef{slot, of, counter}); isCounter && !slices.Contains(list, ref) {
		return append(list, ref)
	}
	return list
}

// simplifyEffect leaves out the statements that cannot run, or cannot change anything.
func (c *pairing) simplifyEffect(e effect, event *formula.Event) scriptedEffect {
	b := c.battle
	scripted := scriptedEffect{name: e.Name}
	if e.condition != nil {
		scripted.condition = event.Simplify(e.condition)
		if scripted.condition.Is(0) {
			return scripted
		}
	}
	for _, typed := range e.statements {
		s := scriptedStatement{slot: typed.slot, value: event.Simplify(typed.value), least: math.Inf(-1), most: math.Inf(1)}
		of, counter, isCounter := b.game.counterOf(s.slot)
		switch {
		case s.value.IsInput(s.slot):
			continue
		case isCounter && !b.changes[c.key[of]][counter] && s.value.Is(c.runner.Get(s.slot)):
			continue
		case isCounter && counter == 0:
			s.most = b.maxHP[c.key[of]]
		case s.slot == damageSlot:
			s.least = 0
		}
		scripted.statements = append(scripted.statements, s)
	}
	return scripted
}

func (c *pairing) initiativeScript() *script {
	if c.initiative == nil {
		c.initiative = new(c.newScript(c.roots.driving[Initiative], nil))
	}
	return c.initiative
}

func (c *pairing) leadScript() *script {
	if c.lead == nil {
		c.lead = new(c.newScript(c.roots.lead, nil))
	}
	return c.lead
}

// maxCurveShots is the most chances to hit for which a curve's outcomes are remembered.
const maxCurveShots = 256

// rollShot returns what a shot deals before any automatic bonus, or missed.
func (c *pairing) rollShot(luck *markov.Luck) (float64, error) {
	value := c.runner.Run(c.shot.value)
	if c.curve == nil {
		return value, nil
	}
	if c.curveShot[value] == nil {
		outcomes, err := curveOutcomes(*c.curve, formula.Outcome{Value: value, Chance: 1})
		if err != nil {
			return missed, err
		}
		if len(c.curveShot) == maxCurveShots {
			clear(c.curveShot)
		}
		c.curveShot[value] = formula.NewLottery(formula.Merged(outcomes))
	}
	return luck.Draw(c.curveShot[value]), nil
}

// isHarmless reports whether it is certain that the actor never takes a hit point from anyone.
func (c *pairing) isHarmless(fires bool) bool {
	fires = fires && !(c.attack.value.Is(0) && !c.attack.hasEffects)
	if most := c.shot.value.Bounds().Max; fires && c.bonus > 0 && !(most <= 0) {
		return false
	}
	for _, s := range c.scripts() {
		for _, e := range slices.Concat(s.effects[:]...) {
			for _, statement := range e.statements {
				_, counter, isCounter := c.battle.game.counterOf(statement.slot)
				setsDamage := fires && statement.slot == damageSlot
				setsHP := isCounter && counter == 0
				if setsDamage || setsHP && !statement.value.NeverBelow(statement.slot) {
					return false
				}
			}
		}
	}
	return true
}
