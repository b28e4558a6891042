package rules

import (
	"cmp"
	"math"
	"slices"

	"ballast/solver/combat"
	"ballast/solver/markov"
)

// noise is the relative difference below which two numbers are one decimal, rounded in two ways.
const noise = 1e-11

// open settles the opening order, and lets time run to the first instant.
func (m *machine) open() {
	if m.game.definition.Turns != Rolled {
		for u := range m.picked {
			m.picked[u] = u
		}
		m.rollOrder(m.picked)
	}
	m.advance()
}

// rollOrder puts some units, which are given as listed, at the head of the order by their initiative.
func (m *machine) rollOrder(units []int) {
	m.rollInitiative(units)
	tied := false // between the sides
	for _, u := range units {
		tied = tied || m.units[u].side == 0 && slices.ContainsFunc(units, func(enemy int) bool {
			return m.units[enemy].side == 1 && m.rolls[enemy] == m.rolls[u]
		})
	}
	order := m.question.Order
	bLeads := tied && (order == combat.Second || order != combat.First && m.luck.Chance(0.5))
	slices.SortStableFunc(units, func(u, v int) int {
		bySide := cmp.Compare(m.units[u].side, m.units[v].side)
		if bLeads {
			bySide = -bySide
		}
		return cmp.Or(cmp.Compare(m.rolls[v], m.rolls[u]), bySide)
	})

	tier := 0.0
	for place, u := range units {
		if place > 0 && order == combat.Simultaneous && m.rolls[u] != m.rolls[units[place-1]] {
			tier++
		}
		*m.cell(place, turnCell), *m.cell(u, tierCell) = float64(u), tier
	}
	place := len(units)
	for u := 0; place < len(m.units); u++ {
		if !slices.Contains(units, u) {
			*m.cell(place, turnCell) = float64(u)
			place++
		}
	}
}

// rollInitiative fills in m.rolls for some units. Numbers that are equal but for rounding are made the same.
func (m *machine) rollInitiative(units []int) {
	if m.rolls == nil {
		m.rolls = make([]float64, len(m.units))
	}
	if len(m.units) == 2 {
		// One draw of who leads stands for every pair of rolls.
		c := m.pairingFor(lineEvent, 0, 1)
		m.rolls[0], m.rolls[1] = m.initiativeValue(c, c.leadScript()), 0
		return
	}
	for i, u := range units {
		c := m.pairingAgainstFront(lineEvent, u)
		roll := m.initiativeValue(c, c.initiativeScript())
		for _, earlier := range units[:i] {
			if math.Abs(roll-m.rolls[earlier]) <= noise*math.Abs(roll) {
				roll = m.rolls[earlier]
			}
		}
		m.rolls[u] = roll
	}
}

// initiativeValue runs a script in which attack is each unit's own count of the attacks that it has made.
func (m *machine) initiativeValue(c *pairing, s *script) float64 {
	if value, known := s.value.Constant(); known {
		return value
	}
	m.load(c, s, 0)
	for of := range m.game.sides {
		c.runner.Set(m.game.attackSlot(of), *m.cell(m.involved[of], attacksCell))
	}
	value := c.runner.Run(s.value)
	m.check(c, nil)
	return value
}

// advance lets time run to the next instant at which anything is due, unless time is up by then.
func (m *machine) advance() {
	state, wait := m.state, math.Inf(1)
	for _, clock := range m.clocks {
		if state[clock] < wait {
			wait = state[clock]
		}
	}
	left := m.timeLimit - m.state[timeCell]
	if wait >= left-noise*(m.state[timeCell]+wait) {
		m.pass(left)
		m.finish()
		return
	}
	m.pass(wait)
	slack := 1e-10 + noise*wait // for the rounding error that the clocks gather
	for _, clock := range m.clocks {
		if state[clock] -= wait; state[clock] <= slack {
			state[clock] = 0
		}
	}
	m.state[phaseCell] = betweenRounds
}

func (m *machine) pass(time float64) {
	if !m.question.InAttacks {
		m.state[markov.Elapsed] += time
	}
	if m.countsTime {
		m.state[timeCell] += time
	}
	if m.story != nil {
		m.story.now += time
	}
}

// playInstant plays the next thing that is due at this instant: a period, and after those the start
// of a round. It reports false, and does nothing, if that would roll and mayRoll is false.
func (m *machine) playInstant(mayRoll bool) bool {
	if period := slices.Index(m.state[firstPeriodCell:m.firstBlock], 0); period >= 0 {
		return m.playPeriod(period, mayRoll)
	}
	due := m.picked[:0]
	for u, clock := range m.clocks[:len(m.units)] {
		if m.state[clock] == 0 {
			due = append(due, u)
		}
	}
	rollsOrder := m.game.definition.Turns == Rolled && len(due) > 1
	switch {
	case len(due) == 0:
		m.advance()
		return true
	case rollsOrder && !mayRoll:
		return false
	}
	m.rounds++
	m.state[phaseCell] = inRound
	if m.units[due[0]].side != m.units[due[len(due)-1]].side {
		m.state[phaseCell] = inSharedRound
	}
	for _, u := range due {
		*m.cell(u, pendingCell) = notBegun
	}
	if rollsOrder {
		m.rollOrder(due)
	}
	return true
}

// nextToAct returns the unit that begins its attack or fires next, or -1 if the round is over.
func (m *machine) nextToAct() int {
	blocks, size := m.state[m.firstBlock:], m.blockSize
	next, place, step := -1, 0, size
	if m.state[swappedCell] != 0 {
		place, step = len(blocks)-size, -size
	}
	for ; 0 <= place && place < len(blocks); place += step {
		u := int(blocks[place+turnCell])
		switch pending := blocks[u*size+pendingCell]; {
		case pending == 0 || m.front[1-m.units[u].side] < 0:
		case pending == notBegun || !m.game.definition.AlternateShots:
			return u
		case next < 0 || *m.cell(u, firedCell) < *m.cell(next, firedCell):
			next = u
		}
	}
	return next
}

// endRound sets the clocks of those that attacked, and moves on to the next instant.
func (m *machine) endRound() {
	if m.sideHasFallen() {
		m.finish()
		return
	}
	turns := m.game.definition.Turns
	for u := range m.units {
		switch wait := m.cell(u, waitCell); {
		case *wait == 0:
			*wait = m.interval(u)
		case !m.lives(u):
			m.forget(u)
		}
		if turns == Rolled {
			*m.cell(u, turnCell), *m.cell(u, tierCell) = float64(u), 0
		}
	}
	if turns == Swap && m.state[phaseCell] == inSharedRound {
		m.state[swappedCell] = 1 - m.state[swappedCell]
	}
	if m.err == nil {
		m.advance()
	}
}

func (m *machine) interval(u int) float64 {
	c := m.pairingAgainstFront(lineEvent, u)
	interval := m.value(c, &c.interval, 0)
	if interval < minInterval || interval > maxNumber {
		m.check(c, checkRange(Interval, interval, minInterval, maxNumber))
	}
	return interval
}
