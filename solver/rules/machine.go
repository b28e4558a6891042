package rules

import (
	"math"
	"slices"

	"ballast/solver/combat"
	"ballast/solver/formula"
	"ballast/solver/markov"
)

// The state of a fight is a list of numbers. It starts with these, then has the time until each
// period comes round, and then a block for each unit. Clocks count down from now, so that
// states which differ only in how long the fight has lasted are one.
const (
	phaseCell   = markov.Elapsed + 1 + iota
	swappedCell // 1 while the order is turned round
	timeCell    // stays 0 unless it is read, or there is a time limit
	firstPeriodCell
)

// A unit's block starts with these, and ends with the counters that can change.
const (
	waitCell    = iota // the time until its next attack, or +Inf once it is dead
	pendingCell        // the shots that it has still to fire in this round, or notBegun
	firedCell          // the shots fired of this attack; stays 0 unless that matters
	attacksCell        // begun so far; stays 0 unless it is read
	turnCell           // in the nth block, the unit that is nth in the order
	tierCell           // the same for units of equal initiative; stays 0 unless the order is simultaneous
	hpCell
)

const notBegun = -1

// The phases of a fight.
const (
	starting = iota
	betweenRounds
	inRound
	inSharedRound // both sides attack
	finished
)

// quietInstants is how many instants without a shot one step goes through.
const quietInstants = 8

// machine plays a battle event by event. It is a [markov.Process], and belongs to one goroutine.
type machine struct {
	*battle
	question     combat.Question
	timeLimit    float64          // +Inf for none
	pairings     []*pairing       // [actor*len(fighters) + opponent], where each is its own ally
	allyPairings map[int]*pairing // by the allies and the fighters, as the digits of one number

	firstBlock, blockSize                  int
	counterCells                           []int // by counter: its place in a block, or -1 if it never changes
	clocks                                 []int // the places of each unit's wait, and then of each period's
	countsTime, countsAttacks, countsShots bool
	periodsRoll                            bool   // any periodic effect may be left to chance
	ticking                                []bool // by period: whether any unit may have an effect of it
	readsAllies                            allies
	namesAlly                              [eventCount]bool // whether the formulas of a kind of event may tell a unit from its ally

	state      []float64
	luck       *markov.Luck
	front      [2]int // each side's first living unit, or -1
	err        error
	events     int // played so far, as a measure of work
	statements int // run so far
	rounds     int // played so far
	story      *storyteller

	involved [sideCount]int // the units of the event at hand
	picked   []int          // scratch space for a list of units
	rolls    []float64      // and for their initiative
}

// event is a kind of thing that happens in a fight.
type event int

const (
	attackEvent event = iota
	shotEvent
	periodEvent
	lineEvent // a driving line is worked out, with no effects
	eventCount
)

// eventOf gives the event in which each [Trigger] runs.
var eventOf = [...]event{OnAttack: attackEvent, OnHit: shotEvent, OnDealt: shotEvent, OnMiss: shotEvent, Periodic: periodEvent}

func (b *battle) newMachine(q combat.Question) *machine {
	m := b.layOut(q)
	m.findWhatMatters()
	return m
}

// layOut returns a machine that knows where each number of the state is, but not yet which of them matter.
func (b *battle) layOut(q combat.Question) *machine {
	g := b.game
	m := &machine{
		battle: b, question: q, timeLimit: math.Inf(1), pairings: make([]*pairing, len(b.fighters)*len(b.fighters)),
		firstBlock: firstPeriodCell + len(g.periods), blockSize: hpCell, ticking: make([]bool, len(g.periods)),
		picked: make([]int, len(b.units)),
	}
	if limit := g.definition.TimeLimit; limit > 0 && !q.Unopposed {
		m.timeLimit = limit
	}
	for counter := range g.counters {
		cell := -1
		if slices.ContainsFunc(b.changes, func(changes []bool) bool { return changes[counter] }) {
			cell = m.blockSize
			m.blockSize++
		}
		m.counterCells = append(m.counterCells, cell)
	}
	for u := range m.units {
		m.clocks = append(m.clocks, m.place(u, waitCell))
	}
	for period := range g.periods {
		m.clocks = append(m.clocks, firstPeriodCell+period)
	}
	return m
}

// findWhatMatters settles which counts the state must hold. Each one that it leaves out lets more states be one.
func (m *machine) findWhatMatters() {
	g := m.game
	m.countsTime, m.countsShots = m.timeLimit < math.Inf(1), g.definition.AlternateShots
	for _, e := range g.effects {
		m.periodsRoll = m.periodsRoll || e.When == Periodic && slices.ContainsFunc(e.formulas(), (*formula.Expr).Rolls)
	}
	if g.definition.Turns == Rolled && g.readsClock(g.lead) {
		m.countsTime = m.countsTime || g.lead.Reads(timeSlot)
		m.countsAttacks = g.lead.Reads(g.attackSlot(actor))
	}
	if all := g.byAllies[bothAllies]; all != nil && len(m.units) > 2 {
		m.supposeAllIsRead(all)
		return
	}
	m.eachMatch(func(_ int, c *pairing) {
		for _, s := range append(c.scripts(), &c.targets) {
			m.countsTime = m.countsTime || s.readsTime
			m.countsAttacks = m.countsAttacks || s.readsAttack
			m.countsShots = m.countsShots || s.readsShot
		}
		for period := range m.ticking {
			m.ticking[period] = m.ticking[period] || c.periodic[period].hasEffects
		}
	})
}

// supposeAllIsRead goes by the formulas as they were typed, as there are too many ways to choose allies to look at each.
func (m *machine) supposeAllIsRead(all *roots) {
	g := m.game
	m.allyPairings = map[int]*pairing{}
	inLines := g.definition.linesNameAlly()
	for kind := range m.namesAlly {
		m.namesAlly[kind] = inLines
	}
	for _, e := range g.definition.Effects {
		if namesAlly(e.If) || namesAlly(e.Set...) {
			m.namesAlly[eventOf[e.When]] = true
		}
	}
	m.readsAllies = 1 << actor
	formulas := append(all.effectFormulas(), all.shot, all.shots)
	formulas = append(formulas, all.driving[Interval], all.driving[Targets], all.driving[Initiative])
	for _, slot := range g.slotsRead(formulas...) {
		of, input, owned := g.owner(slot)
		if owned && of == opponentsAlly {
			m.readsAllies = bothAllies
		}
		m.countsTime = m.countsTime || slot == timeSlot
		m.countsAttacks = m.countsAttacks || owned && input == attackInput
		m.countsShots = m.countsShots || slot == shotSlot
	}
	for period := range m.ticking {
		m.ticking[period] = true
	}
}

// eachMatch visits the pairing of each unit against each enemy, some more than once.
func (m *machine) eachMatch(visit func(side int, c *pairing)) {
	isRepeat := func(u int) bool { return u > 0 && u != m.firstOfB && m.units[u].fighter == m.units[u-1].fighter }
	for u, own := range m.units {
		first, end := m.sideOf(1 - own.side)
		for enemy := first; enemy < end && !isRepeat(u); enemy++ {
			if !isRepeat(enemy) {
				visit(own.side, m.plainPairing(own.fighter, m.units[enemy].fighter))
			}
		}
	}
}

// isHarmless reports whether it is certain that nobody ever loses a hit point.
func (m *machine) isHarmless() bool {
	harmless := m.allyPairings == nil
	m.eachMatch(func(side int, c *pairing) { harmless = harmless && c.isHarmless(side == 0 || !m.question.Unopposed) })
	return harmless
}

func (m *machine) plainPairing(fighter, enemy int) *pairing {
	c := &m.pairings[fighter*len(m.fighters)+enemy]
	if *c == nil {
		*c = m.newPairing(pairingKey{fighter, enemy, fighter, enemy}, noAllies)
	}
	return *c
}

// pairingAgainstFront is pairingFor with the first living enemy as b.
func (m *machine) pairingAgainstFront(kind event, u int) *pairing {
	return m.pairingFor(kind, u, m.front[1-m.units[u].side])
}

// pairingFor starts an event of one unit against another, and returns its pairing.
func (m *machine) pairingFor(kind event, u, enemy int) *pairing {
	m.involved[actor], m.involved[opponent], m.involved[ally], m.involved[opponentsAlly] = u, enemy, u, enemy
	if m.namesAlly[kind] {
		if c := m.pairingWithAllies(); c != nil {
			return c
		}
	}
	return m.plainPairing(m.units[u].fighter, m.units[enemy].fighter)
}

// pairingWithAllies finds the allies of the units that are involved. It returns nil if each is its own.
func (m *machine) pairingWithAllies() *pairing {
	var with allies
	for _, of := range []side{actor, opponent} {
		if m.readsAllies&(1<<of) != 0 {
			m.involved[of.ally()] = m.neediest(m.involved[of])
		}
		if m.involved[of.ally()] != m.involved[of] {
			with |= 1 << of
		}
	}
	if with == noAllies {
		return nil
	}
	var fighters pairingKey
	key := int(with)
	for of, involved := range m.involved {
		fighters[of] = m.units[involved].fighter
		key = key*len(m.fighters) + fighters[of]
	}
	c := m.allyPairings[key]
	if c == nil {
		if len(m.allyPairings) == m.game.maxPairings() {
			m.err = errTooVaried
			return nil
		}
		c = m.newPairing(fighters, with)
		m.allyPairings[key] = c
	}
	return c
}

// maxPairings bounds the memory of an encounter of very many classes. A pairing grows with the length of the rules.
func (g *Game) maxPairings() int {
	const budget, bytesPerPairing, bytesPerCharacter = 128 << 20, 4096, 25
	return budget / (bytesPerPairing + bytesPerCharacter*g.characters)
}

// neediest returns the living member of a unit's side with the least share of its hit points, or the unit if none lives.
func (m *machine) neediest(u int) int {
	first, end := m.sideOf(m.units[u].side)
	least := math.Inf(1)
	for member := first; member < end; member++ {
		share := *m.cell(member, hpCell) / m.maxHP[m.units[member].fighter]
		if m.lives(member) && share < least-noise {
			u, least = member, share
		}
	}
	return u
}

// place returns where one of a unit's cells is in the state.
func (m *machine) place(u, cell int) int { return m.firstBlock + u*m.blockSize + cell }

func (m *machine) cell(u, cell int) *float64 { return &m.state[m.place(u, cell)] }

func (m *machine) lives(u int) bool { return *m.cell(u, waitCell) <= math.MaxFloat64 }

// start returns the state before anything has been rolled.
func (m *machine) start() []float64 {
	m.state = make([]float64, m.firstBlock+len(m.units)*m.blockSize)
	for period, ticks := range m.ticking {
		m.state[firstPeriodCell+period] = math.Inf(1)
		if ticks {
			m.state[firstPeriodCell+period] = m.game.periods[period]
		}
	}
	for u, unit := range m.units {
		*m.cell(u, waitCell), *m.cell(u, turnCell) = unit.delay, float64(u)
		for counter, cell := range m.counterCells {
			if cell >= 0 {
				*m.cell(u, cell) = unit.counters[counter]
			}
		}
	}
	return m.state
}

// Step implements [markov.Process]. It plays up to the next shot, or up to the next event that rolls if it has rolled already.
func (m *machine) Step(state []float64, luck *markov.Luck) (over bool, err error) {
	m.state, m.luck, m.err = state, luck, nil
	state[markov.Elapsed] = 0
	m.findFronts()
	rolls, instants := luck.Rolls(), 0
	for first := true; m.err == nil && state[phaseCell] != finished; first = false {
		m.events++
		mayRoll := luck.Rolls() == rolls
		switch state[phaseCell] {
		case starting:
			m.open()
		case betweenRounds:
			instants++
			if instants > quietInstants || !m.playInstant(mayRoll) {
				return false, nil
			}
		default:
			switch u := m.nextToAct(); {
			case u < 0:
				m.endRound()
			case *m.cell(u, pendingCell) == notBegun:
				if !m.beginAttack(u, mayRoll) {
					return false, nil
				}
			case first:
				m.fire(u)
			default:
				return false, nil
			}
		}
	}
	return true, m.err
}

func (m *machine) findFronts() {
	for side := range m.front {
		first, end := m.sideOf(side)
		for first < end && !m.lives(first) {
			first++
		}
		m.front[side] = first
		if first == end {
			m.front[side] = -1
		}
	}
}

func (m *machine) sideHasFallen() bool { return m.front[0] < 0 || m.front[1] < 0 }

// finish clears all but the hit points, so that fights which end alike are one state.
func (m *machine) finish() {
	clear(m.state[phaseCell:m.firstBlock])
	for u := range m.units {
		hp := *m.cell(u, hpCell)
		clear(m.state[m.firstBlock+u*m.blockSize:][:m.blockSize])
		*m.cell(u, hpCell) = hp
	}
	m.state[phaseCell] = finished
}
