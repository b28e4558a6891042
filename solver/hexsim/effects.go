package hexsim

// wholeHP is one hit point in the units in which burning and regeneration add up,
// chosen so that they grow by exactly their rate on each tick.
const wholeHP = 1000 * TicksPerSecond

// condition is the lasting effects on one creep, and of one creep on others.
type condition struct {
	regeneration, fullHP int // the creep's, kept at hand
	burn                 int // as in Turret.Burn, after the creep's multiplier
	burnEnd              instant
	burner               int // the index of the tower that set it alight
	// burnt and regained are the parts of a hit point that are not yet lost or won.
	burnt, regained int
	nextHeal        instant // if it heals others
}

// addCondition starts the condition of a creep that appears on this tick.
func (s *battle) addCondition(creep *Creep) {
	c := condition{fullHP: creep.HP}
	if creep.Traits != nil {
		c.regeneration = creep.Traits.Regeneration
	}
	if creep.Traits != nil && creep.Traits.Heal > 0 {
		c.nextHeal = instantOf(s.tick) + creep.Traits.HealReload.instant()
		s.nextHeal = min(s.nextHeal, c.nextHeal.tick())
		s.nextEffect = min(s.nextEffect, s.nextHeal)
	}
	s.conditions = append(s.conditions, c)
}

// afflict starts the effects of a hit that a creep has survived. As with slows,
// burns do not add up: a new one replaces the old unless that is stronger and still lasts.
func (s *battle) afflict(g *gun, t target) {
	traits, now := s.kinds[t.kind].creep.Traits, instantOf(s.tick)
	if traits != nil && traits.Regeneration > 0 {
		s.nextEffect = s.tick + 1
	}
	if g.Turret.Burn == 0 || g.Turret.BurnTime == 0 {
		return
	}
	burn := min(traits.multiplied(g.Turret.Burn, g.Turret.AttackType), maxRate)
	if c := &s.conditions[t.id]; burn > 0 && (c.burnEnd <= now || burn >= c.burn) {
		c.burn, c.burnEnd, c.burner = burn, now+g.Turret.BurnTime.instant(), g.index
		s.nextEffect = s.tick + 1
	}
}

// applyEffects has every creep regenerate and burn for the tick that has just
// passed, and then lets the healers that are still alive heal.
func (s *battle) applyEffects() {
	s.nextEffect = never
	for index := range s.lanes {
		s.regenerateAndBurn(&s.lanes[index])
	}
	if s.tick >= s.nextHeal {
		s.heal()
	}
	s.nextEffect = min(s.nextEffect, s.nextHeal)
}

func (s *battle) regenerateAndBurn(l *lane) {
	s.steps += effectSteps * len(l.walkers)
	now := instantOf(s.tick)
	for i := range l.walkers {
		w := &l.walkers[i]
		c, before := &s.conditions[w.id], w.hp
		if c.regeneration > 0 && w.hp < c.fullHP {
			c.regained += c.regeneration
			w.hp = min(c.fullHP, w.hp+takeWholeHP(&c.regained))
		}
		if c.burnEnd >= now {
			c.burnt += c.burn
		} else if part := c.burnEnd - (now - oneTick); part > 0 {
			c.burnt += c.burn * int(part) / int(oneTick)
		}
		if c.burnt >= wholeHP {
			s.wound(target{w, l}, takeWholeHP(&c.burnt), c.burner)
		}
		if c.burnEnd > now || c.regeneration > 0 && w.hp < c.fullHP {
			s.nextEffect = s.tick + 1
		}
		if s.recording != nil && w.hp != before {
			s.record(*w)
		}
	}
}

// takeWholeHP takes the whole hit points out of a running sum, and returns how many they are.
func takeWholeHP(sum *int) int {
	hp := *sum / wholeHP
	*sum -= hp * wholeHP
	return hp
}

func (s *battle) heal() {
	s.nextHeal = never
	for index := range s.lanes {
		l := &s.lanes[index]
		for i := range l.walkers {
			if w := &l.walkers[i]; w.hp > 0 && s.conditions[w.id].nextHeal > 0 {
				s.healIfDue(target{w, l})
			}
		}
	}
}

func (s *battle) healIfDue(healer target) {
	c, traits := &s.conditions[healer.id], s.kinds[healer.kind].creep.Traits
	if c.nextHeal <= instantOf(s.tick) && s.steps <= maxSteps {
		c.nextHeal += traits.HealReload.instant()
		s.healAround(healer, traits)
	}
	s.nextHeal = min(s.nextHeal, c.nextHeal.tick())
}

func (s *battle) healAround(healer target, traits *Traits) {
	centre := healer.position()
	for index := range s.lanes {
		l := &s.lanes[index]
		s.steps += splashSteps * len(l.walkers)
		for i := range l.walkers {
			t := target{&l.walkers[i], l}
			full := s.kinds[t.kind].creep.HP
			if t.hp > 0 && t.hp < full && t.id != healer.id && l.grid.within(traits.HealRange, centre, t.position()) {
				t.hp = min(full, t.hp+traits.Heal)
				s.note(t.walker)
			}
		}
	}
}
