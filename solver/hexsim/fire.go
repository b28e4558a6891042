package hexsim

import "slices"

// gun is a tower made ready for the board's present routes.
type gun struct {
	*Tower
	index  int // in Board.towers
	reload instant
	reach  [][]stretch // by lane
	loaded instant     // during a wave, when it can fire again
}

// arm readies the guns for a wave on some lanes. Their reach along a lane is
// worked out when a wave first uses it, and kept until the board changes.
func (b *Board) arm(lanes []lane) {
	for i := range b.guns {
		b.guns[i].loaded = 0
	}
	for index := range lanes {
		l := &lanes[index]
		for i := range b.guns {
			g := &b.guns[i]
			if !b.measured[l.index] && g.Turret.hits(l.layer) {
				g.reach[l.index] = g.stretches(l.grid, l.route)
			}
			g.forget(l.index)
		}
		b.measured[l.index] = true
	}
}

// forget drops what the gun knows of how long its part of a lane stays empty.
func (g *gun) forget(lane int) {
	for i := range g.reach[lane] {
		g.reach[lane][i].emptyBefore = 0
	}
}

// mountGuns makes a gun of each tower, whose reach is yet to be measured.
func (b *Board) mountGuns() {
	lanes := b.laneCount()
	reaches := make([][]stretch, lanes*len(b.towers))
	b.guns, b.measured = slices.Grow(b.guns, len(b.towers)), make([]bool, lanes)
	for i := range b.towers {
		tower := &b.towers[i]
		b.guns = append(b.guns, gun{
			Tower:  tower,
			index:  i,
			reload: tower.Turret.Reload.instant(),
			reach:  reaches[i*lanes:][:lanes],
		})
	}
	slices.SortFunc(b.guns, func(a, b gun) int { return compareTiles(a.At, b.At) })
}

// fire lets each gun that is awake shoot.
func (s *battle) fire() {
	s.steps += len(s.wake)
	tick, next := s.tick, never
	for i, wake := range s.wake {
		if wake <= tick && s.steps <= maxSteps {
			wake = s.fireGun(&s.guns[i])
			s.wake[i] = wake
		}
		next = min(next, wake)
	}
	s.nextWake = next
}

// fireGun fires the shots that are due, and returns the first tick on which the
// gun might fire again: when it has reloaded, or a creep could have reached its range.
func (s *battle) fireGun(g *gun) (wake int) {
	now := instantOf(s.tick)
	if g.loaded <= now-oneTick {
		g.loaded = now // Time spent waiting for a target does not count towards the next shot.
	}
	for g.loaded <= now {
		found, wake := s.aim(g)
		if found.walker == nil {
			return wake
		}
		s.shoot(g, found)
		g.loaded += g.reload
	}
	return g.loaded.tick()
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
		l := &s.lanes[index]
		reach := g.reach[l.index]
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
	for index := range s.lanes {
		l := &s.lanes[index]
		if !g.Turret.hits(l.layer) {
			continue
		}
		s.steps += splashSteps * len(l.walkers)
		for i := range l.walkers {
			if t := (target{&l.walkers[i], l}); t.hp > 0 && l.grid.within(g.Turret.Splash, centre, t.position()) {
				s.hit(g, t)
			}
		}
	}
}

func (s *battle) hit(g *gun, t target) {
	turret, creep, now := &g.Turret, s.kinds[t.kind].creep, instantOf(s.tick)
	s.wound(t, turret.DamageTo(creep), g.index)
	if turret.Slow > 0 && (t.slowEnd <= now || turret.Slow >= t.slow) {
		t.slow, t.slowEnd = turret.Slow, now+turret.SlowTime.instant()
	}
	if s.hasEffects && t.hp > 0 {
		s.afflict(g, t)
	}
	s.note(t.walker)
}

// wound takes hit points off a living creep, to the credit of the tower with that index.
func (s *battle) wound(t target, damage, tower int) {
	tally := &s.result.Towers[tower]
	damage = min(t.hp, damage)
	t.hp -= damage
	tally.Damage += damage
	if t.hp > 0 {
		return
	}
	kind := &s.kinds[t.kind]
	s.left--
	t.lane.dead++
	tally.Kills++
	s.result.Coins += kind.bounty
	if kind.broods > 0 {
		s.splitting = append(s.splitting, *t.walker)
	}
}
