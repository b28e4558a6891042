package hexsim

import "slices"

// gun is a tower made ready for the board's present routes.
type gun struct {
	*Tower
	index int // in Board.towers
	reach [layers][]stretch
}

// arm readies the guns for a wave. Their reach is kept until the board changes.
func (b *Board) arm() {
	if len(b.guns) == 0 {
		b.survey()
	}
	for _, g := range b.guns {
		for _, reach := range g.reach {
			for i := range reach {
				reach[i].emptyBefore = 0
			}
		}
	}
}

func (b *Board) survey() {
	for i := range b.towers {
		g := gun{Tower: &b.towers[i], index: i}
		for l := range layers {
			if g.Turret.hits(l) {
				g.reach[l] = g.stretches(b.field.Grid, b.routes[l])
			}
		}
		b.guns = append(b.guns, g)
	}
	slices.SortFunc(b.guns, func(a, b gun) int { return compareTiles(a.At, b.At) })
}

// fire lets each gun that is awake shoot. One that finds no target sleeps until
// a creep could have reached its range.
func (s *battle) fire() {
	s.steps += len(s.wake)
	tick, next := s.tick, never
	for i, wake := range s.wake {
		if wake <= tick && s.steps <= maxSteps {
			g := &s.guns[i]
			var found target
			if found, wake = s.aim(g); found.walker != nil {
				s.shoot(g, found)
				wake = tick + g.Turret.Reload
			}
			s.wake[i] = wake
		}
		next = min(next, wake)
	}
	s.nextWake = next
}

// target is a creep and the lane that it is on.
type target struct {
	*walker
	lane *lane
}

func (t target) remaining() int     { return t.lane.length - t.progress }
func (t target) position() position { return t.lane.grid.positionOn(t.lane.route, t.progress) }

// prefers reports whether the rule ranks a above b.
func (rule Targeting) prefers(a, b target) bool {
	switch {
	case rule == Strongest && a.hp != b.hp:
		return a.hp > b.hp
	case a.remaining() == b.remaining():
		return a.id < b.id
	case rule == Last:
		return a.remaining() > b.remaining()
	}
	return a.remaining() < b.remaining()
}

// aim returns the gun's target or, if it has none, the first tick on which it might.
func (s *battle) aim(g *gun) (best target, wake int) {
	rule := g.Turret.Targeting
	wake = never
	for index := range s.lanes {
		l, reach := &s.lanes[index], g.reach[index]
		if l.fastest == 0 {
			continue // the wave has no creeps on this layer
		}
		s.steps += len(reach)
		for i := range reach {
			part := &reach[i]
			if part.emptyBefore <= s.tick {
				if found := s.search(l, part, rule); found.walker != nil {
					if best.walker == nil || rule.prefers(found, best) {
						best = found
					}
					if rule == First {
						break // the rest of this lane is further back
					}
				}
			}
			wake = min(wake, part.emptyBefore)
		}
	}
	return best, wake
}

// search returns the best target on one stretch. If there is none, it notes how
// long the stretch must stay empty.
func (s *battle) search(l *lane, part *stretch, rule Targeting) (best target) {
	i := l.firstBehind(part.to)
	for ; i < len(l.walkers) && l.walkers[i].progress >= part.from; i++ {
		s.steps += aimSteps
		candidate := target{&l.walkers[i], l}
		if candidate.hp > 0 && (best.walker == nil || rule.prefers(candidate, best)) {
			if best = candidate; rule == First {
				break
			}
		}
	}
	switch {
	case best.walker != nil:
	case i < len(l.walkers):
		part.emptyBefore = s.tick + l.ticksToCover(part.from-l.walkers[i].progress)
	case l.waiting > 0:
		part.emptyBefore = s.nextArrival() + l.ticksToCover(part.from)
	default:
		part.emptyBefore = never
	}
	return best
}

func (s *battle) shoot(g *gun, at target) {
	s.steps += shotSteps
	s.result.Shots++
	s.result.Towers[g.index].Shots++
	s.noteShot(g, at)
	if g.Turret.Splash == 0 {
		s.hit(g, at)
		return
	}
	centre := at.position()
	for index := range layers {
		if !g.Turret.hits(index) {
			continue
		}
		l := &s.lanes[index]
		s.steps += splashSteps * len(l.walkers)
		for i := range l.walkers {
			if t := (target{&l.walkers[i], l}); t.hp > 0 && l.grid.within(g.Turret.Splash, centre, t.position()) {
				s.hit(g, t)
			}
		}
	}
}

func (s *battle) hit(g *gun, t target) {
	turret, group, tally := &g.Turret, &s.wave[t.group], &s.result.Towers[g.index]
	damage := min(t.hp, max(1, turret.Damage-group.Creep.Armour))
	t.hp -= damage
	tally.Damage += damage
	if turret.Slow > 0 && (t.slowUntil <= s.tick || turret.Slow >= t.slow) {
		t.slow, t.slowUntil = turret.Slow, s.tick+turret.SlowTime
	}
	if t.hp == 0 {
		s.left--
		t.lane.dead++
		tally.Kills++
		s.result.Coins += group.Bounty
	}
	s.note(t.walker)
}
