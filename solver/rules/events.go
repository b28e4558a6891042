package rules

import (
	"cmp"
	"math"
	"slices"

	"ballast/solver/combat"
	"ballast/solver/formula"
	"ballast/solver/markov"
)

// load gives a script the state of the units that are involved, and starts its event.
func (m *machine) load(c *pairing, s *script, shot float64) {
	r := c.runner
	r.Begin(m.luck)
	for _, ref := range s.loads {
		r.Set(ref.slot, *m.counter(ref))
	}
	r.Set(shotSlot, shot)
	r.Set(timeSlot, m.state[timeCell])
	if s.readsAttack {
		for of := range m.game.sides {
			r.Set(m.game.attackSlot(of), *m.cell(m.involved[actor], attacksCell))
		}
	}
}

func (m *machine) counter(ref counterRef) *float64 {
	return m.cell(m.involved[ref.of], m.counterCells[ref.counter])
}

// store keeps what a script's effects have set. Nothing brings back the dead.
func (m *machine) store(c *pairing, s *script) {
	for _, ref := range s.stores {
		if ref.counter != 0 || m.lives(m.involved[ref.of]) {
			*m.counter(ref) = c.runner.Get(ref.slot)
		}
	}
}

// check ends an event. It keeps the first failure of its formulas, or else another one.
func (m *machine) check(c *pairing, other error) {
	if c.runner.Err() != nil || other != nil {
		m.fail(c, other)
	}
}

func (m *machine) fail(c *pairing, other error) {
	if m.err == nil {
		m.err = &FightError{m.fighters[c.key[actor]].Name, m.fighters[c.key[opponent]].Name, cmp.Or(c.runner.Err(), other)}
	}
}

// value works out a script that has no effects.
func (m *machine) value(c *pairing, s *script, shot float64) float64 {
	if value, known := s.value.Constant(); known {
		return value
	}
	m.load(c, s, shot)
	value := c.runner.Run(s.value)
	m.check(c, nil)
	return value
}

func (m *machine) runEffects(c *pairing, effects []scriptedEffect) {
	r := c.runner
	for i := range effects {
		e := &effects[i]
		if e.condition != nil && r.Run(e.condition) == 0 {
			continue
		}
		m.statements += len(e.statements)
		for _, s := range e.statements {
			value := r.Run(s.value)
			if value > s.most {
				value = s.most
			} else if value < s.least {
				value = s.least
			}
			if m.story != nil {
				m.noteChange(s.slot, r.Get(s.slot), value)
			}
			r.Set(s.slot, value)
		}
		if m.story != nil {
			m.noteEffect(e.name)
		}
	}
}

// playPeriod runs the effects of one period for each living unit, in the opening order. It is as
// playInstant about mayRoll.
func (m *machine) playPeriod(period int, mayRoll bool) bool {
	for u := 0; u < len(m.units) && !mayRoll && m.periodsRoll; u++ {
		if m.lives(u) && m.pairingAgainstFront(periodEvent, u).periodic[period].rolls {
			return false
		}
	}
	for place := range m.units {
		u := int(*m.cell(place, turnCell))
		if !m.lives(u) {
			continue
		}
		c := m.pairingAgainstFront(periodEvent, u)
		if s := &c.periodic[period]; s.hasEffects {
			m.load(c, s, 0)
			m.runEffects(c, s.effects[Periodic])
			m.store(c, s)
			m.check(c, nil)
		}
	}
	m.state[firstPeriodCell+period] = m.game.periods[period]
	m.countDeaths(-1)
	if m.sideHasFallen() {
		m.finish()
	}
	return true
}

// beginAttack settles how many shots a unit fires. It is as playInstant about mayRoll.
func (m *machine) beginAttack(u int, mayRoll bool) bool {
	c := m.pairingAgainstFront(attackEvent, u)
	s := &c.attack
	if s.rolls && !mayRoll {
		return false
	}
	if m.countsAttacks {
		*m.cell(u, attacksCell)++
	}
	if m.question.InAttacks && u == 0 {
		m.state[markov.Elapsed]++
	}
	shots, known := s.value.Constant()
	if !known || s.hasEffects {
		m.load(c, s, 0)
		c.runner.Set(shotsSlot, c.runner.Run(s.value))
		m.runEffects(c, s.effects[OnAttack])
		shots = max(0, math.Floor(c.runner.Get(shotsSlot)*(1+noise)))
		m.store(c, s)
		m.check(c, nil)
	}
	if shots > MaxShots {
		m.check(c, checkRange(Shots, shots, 0, MaxShots))
	}
	if m.question.Unopposed && u >= m.firstOfB {
		shots = 0
	}
	*m.cell(u, pendingCell) = shots
	if len(s.stores) > 0 {
		m.countDeaths(u)
	}
	return true
}

// fire plays a unit's next shot, at all its targets.
func (m *machine) fire(u int) {
	fired, pending := m.cell(u, firedCell), m.cell(u, pendingCell)
	shot := *fired + 1
	*pending--
	if *pending == 0 {
		*fired = 0
	} else if m.countsShots {
		*fired = shot
	}
	targets := m.pickTargets(u, shot)
	for _, target := range targets {
		m.shoot(u, target, shot, len(targets) == 1)
	}
	m.countDeaths(u)
}

func (m *machine) pickTargets(u int, shot float64) []int {
	enemies := 1 - m.units[u].side
	front := m.front[enemies]
	_, end := m.sideOf(enemies)
	living := m.picked[:0]
	living = append(living, front)
	wanted := 1
	if front+1 < end {
		c := m.pairingFor(lineEvent, u, front)
		wanted = int(min(max(m.value(c, &c.targets, shot)*(1+noise), 1), MaxUnits))
	}
	for enemy := front + 1; enemy < end && (m.targeting != FirstListed || len(living) < wanted); enemy++ {
		if m.lives(enemy) {
			living = append(living, enemy)
		}
	}
	wanted = min(wanted, len(living))
	for i := 0; i < wanted && m.targeting != FirstListed; i++ {
		rest, pick := living[i:], 0
		if m.targeting == Random {
			pick = m.luck.Among(len(rest))
		} else {
			for j, enemy := range rest {
				if *m.cell(enemy, hpCell) < *m.cell(rest[pick], hpCell)*(1-noise) {
					pick = j
				}
			}
		}
		// The others keep their order, so that the first of equals is still the first.
		target := rest[pick]
		copy(rest[1:pick+1], rest[:pick])
		rest[0] = target
	}
	return living[:wanted]
}

// rollShot returns what a shot deals before any automatic bonus, or missed. A shot that does nothing but
// wound one unit tells luck so, which spares a chain most of its steps.
func (m *machine) rollShot(c *pairing, target int, isOnlyTarget bool) (float64, error) {
	if isOnlyTarget && !c.shot.hasEffects && c.curve == nil {
		if amounts := c.runner.Lottery(c.shot.value); amounts != nil {
			return m.luck.Subtract(amounts, c.bonus, m.place(target, hpCell)), nil
		}
	}
	return c.rollShot(m.luck)
}

// shoot plays one shot at one target. It returns the damage, with overkill, or missed.
func (m *machine) shoot(u, target int, shot float64, isOnlyTarget bool) float64 {
	c := m.pairingFor(shotEvent, u, target)
	s, r := &c.shot, c.runner
	m.load(c, s, shot)
	damage, err := m.rollShot(c, target, isOnlyTarget)
	hp := m.cell(target, hpCell)
	if damage == missed {
		m.noteShot(missed, *hp)
		m.runEffects(c, s.effects[OnMiss])
		m.store(c, s)
		m.check(c, err)
		return missed
	}
	damage *= c.bonus
	if !s.hasEffects {
		*hp = formula.Difference(*hp, damage)
		m.noteShot(damage, *hp)
		m.check(c, nil)
		return damage
	}
	running := m.game.runningSlot(opponent, 0)
	r.Set(running, *hp)
	r.Set(damageSlot, damage)
	m.runEffects(c, s.effects[OnHit])

	damage = r.Get(damageSlot)
	r.Set(dealtSlot, min(damage, max(r.Get(running), 0)))
	*hp = formula.Difference(r.Get(running), damage)
	r.Set(running, *hp)
	m.noteShot(damage, *hp)

	m.runEffects(c, s.effects[OnDealt])
	m.store(c, s)
	m.check(c, nil)
	return damage
}

// countDeaths ends an event of one unit, or of none if that is -1.
func (m *machine) countDeaths(acting int) {
	anyDied := false
	blocks, size := m.state[m.firstBlock:], m.blockSize
	for u := range m.units {
		if blocks[u*size+hpCell] <= m.units[u].deadAt && m.lives(u) {
			*m.cell(u, hpCell), *m.cell(u, waitCell), anyDied = 0, math.Inf(1), true
			if !m.finishesAttack(u, acting) {
				m.forget(u)
			}
		}
	}
	if anyDied {
		m.findFronts()
	}
}

// finishesAttack reports whether a unit that has just been killed still makes or finishes its attack of this round.
func (m *machine) finishesAttack(u, acting int) bool {
	if m.question.Order != combat.Simultaneous || acting < 0 || *m.cell(u, pendingCell) == 0 {
		return false
	}
	tier := *m.cell(u, tierCell)
	first, end := m.sideOf(1 - m.units[u].side)
	for enemy := first; enemy < end; enemy++ {
		if *m.cell(enemy, tierCell) == tier {
			return *m.cell(acting, tierCell) == tier
		}
	}
	return false
}

// forget clears what a dead unit carried, so that fights which differ only in that are one state.
func (m *machine) forget(u int) {
	*m.cell(u, pendingCell), *m.cell(u, firedCell), *m.cell(u, attacksCell) = 0, 0, 0
	clear(m.state[m.firstBlock+u*m.blockSize:][hpCell:m.blockSize])
}

// maxFirstShots bounds the courses that a duel's first shot may take.
const maxFirstShots = 1_000_000

// firstShot returns what A's first shot deals, or missed, when A begins its attack at the very start.
func (b *battle) firstShot() ([]formula.Outcome, error) {
	m := b.layOut(combat.Question{})
	m.countsAttacks = true
	if c := m.plainPairing(0, 1); c.attack.value.Is(0) && !c.attack.hasEffects {
		return []formula.Outcome{{Value: missed, Chance: 1}}, nil
	}
	start := slices.Clone(m.start())
	start[timeCell] = m.units[0].delay
	m.luck = new(markov.Luck)
	var outcomes []formula.Outcome
	for more := true; more && m.err == nil; more = m.luck.Next() {
		if len(outcomes) == maxFirstShots {
			return nil, &formula.LineError{Line: Damage, Err: formula.ErrTooLarge}
		}
		copy(m.state, start)
		m.findFronts()
		m.beginAttack(0, true)
		damage := float64(missed)
		if !m.sideHasFallen() {
			damage = m.shoot(0, 1, 1, true)
		}
		outcomes = append(outcomes, formula.Outcome{Value: damage, Chance: m.luck.Weight()})
	}
	return outcomes, m.err
}
