package hexsim

import (
	"context"
	"slices"
)

// The work on one wave is counted, not timed, so that what is refused is the
// same on every machine. A step is one creep moved or one tower checked.
const (
	maxSteps      = 300_000_000
	aimSteps      = 2 // for each creep that a tower considers
	splashSteps   = 8 // for each creep that a splash is measured to
	shotSteps     = 16
	pollSteps     = 1_000_000            // between two looks at the context: a few milliseconds
	recordedSteps = maxSteps / 1_000_000 // for each entry in a recording
)

// Result is the outcome of one wave.
type Result struct {
	Leaks     int // creeps that reached the base
	LivesLost int
	LeakedHP  int // hit points that they had left
	Coins     int // bounty earned
	Shots     int
	EndTick   int // when the last creep died or leaked

	GroupLeaks []int   // leaks by group of the wave
	Towers     []Tally // in the order of Board.Towers
}

// Tally is what one tower did in a wave.
type Tally struct {
	Shots, Kills int
	Damage       int // hit points really taken: armour and overkill are left out
}

// Run sends a wave across the board, from tick 0 and with every tower ready.
//
// On each tick the creeps move, and leak if they reach the base; new creeps
// appear; then each ready tower, by column and then row, hits a creep in range
// at once. A creep that is killed is gone before the next tower aims.
//
// It returns the errors of [Wave.Check], ErrEndless (inside a *GroupError where
// one group is to blame), ErrTooBusy or, from a long wave, the context's error.
func (b *Board) Run(ctx context.Context, wave Wave) (Result, error) { return b.run(ctx, wave, nil) }

func (b *Board) run(ctx context.Context, wave Wave, recording *Recording) (Result, error) {
	if err := wave.Check(); err != nil {
		return Result{}, err
	}
	if err := b.checkEnds(wave); err != nil {
		return Result{}, err
	}
	b.arm()
	b.battle.reset(b, wave, recording)
	return b.battle.fight(ctx)
}

// checkEnds refuses a group that could not cross the field within MaxTicks, or
// that a tower would bring to a halt.
func (b *Board) checkEnds(wave Wave) error {
	var slowest [layers]int
	for i := range b.towers {
		for l := range layers {
			if t := &b.towers[i].Turret; t.hits(l) && t.SlowTime > 0 {
				slowest[l] = max(slowest[l], t.Slow)
			}
		}
	}
	for i, g := range wave {
		l := g.Creep.layer()
		lastLeak := g.Start + (g.Count-1)*g.Gap + ceilDiv((len(b.routes[l])-1)*stride, g.Creep.Speed)
		if g.Count > 0 && (lastLeak > MaxTicks || slowed(g.Creep.Speed, slowest[l]) == 0) {
			return &GroupError{i, g.Creep.Name, ErrEndless}
		}
	}
	return nil
}

// battle is a wave under way. It visits only the ticks on which a creep might
// appear, leak or be shot, which gives the same result as visiting them all.
type battle struct {
	wave      Wave
	guns      []gun
	recording *Recording // nil unless one is wanted

	tick     int
	lanes    [layers]lane
	arrivals []arrival // by id
	arrived  int
	left     int   // creeps neither dead nor leaked
	wake     []int // by gun: the first tick on which it might fire
	nextWake int   // the least of them
	steps    int
	result   Result
}

func (s *battle) reset(b *Board, wave Wave, recording *Recording) {
	old := *s
	*s = battle{
		wave: wave, guns: b.guns, recording: recording, left: wave.Count(),
		arrivals: wave.appendArrivals(old.arrivals[:0]),
		wake:     slices.Grow(old.wake[:0], len(b.guns))[:len(b.guns)],
		result:   Result{GroupLeaks: make([]int, len(wave)), Towers: make([]Tally, len(b.guns))},
	}
	clear(s.wake)
	for l, route := range b.routes {
		s.lanes[l] = lane{grid: b.field.Grid, route: route, length: (len(route) - 1) * stride, walkers: old.lanes[l].walkers[:0]}
	}
	for _, g := range wave {
		l := &s.lanes[g.Creep.layer()]
		l.waiting, l.fastest = l.waiting+g.Count, max(l.fastest, g.Creep.Speed)
	}
}

func (s *battle) fight(ctx context.Context) (Result, error) {
	for poll := pollSteps; ; {
		if s.steps >= poll {
			if err := ctx.Err(); err != nil {
				return Result{}, err
			}
			poll = s.steps + pollSteps
		}
		s.spawn()
		if s.tick >= s.nextWake {
			s.fire()
		}
		switch {
		case s.steps > maxSteps:
			return Result{}, ErrTooBusy
		case s.left == 0:
			s.result.EndTick = s.tick
			return s.result, nil
		case s.tick >= MaxTicks:
			return Result{}, ErrEndless
		}
		s.moveTo(s.nextEvent())
	}
}

// nextEvent returns the first later tick on which anything might happen.
func (s *battle) nextEvent() int {
	next := min(s.nextWake, s.nextArrival(), MaxTicks)
	for i := range s.lanes {
		if l := &s.lanes[i]; len(l.walkers) > 0 {
			if way := l.length - l.walkers[0].progress; way < (next-s.tick)*l.fastest {
				next = s.tick + l.ticksToCover(way)
			}
		}
	}
	return next
}

func (s *battle) nextArrival() int {
	if s.arrived == len(s.arrivals) {
		return never
	}
	return s.arrivals[s.arrived].tick
}

func (s *battle) moveTo(tick int) {
	from := s.tick
	s.tick = tick
	for i := range s.lanes {
		l := &s.lanes[i]
		if len(l.walkers) == 0 {
			continue
		}
		s.steps += len(l.walkers) + l.move(from, tick)
		leaked := 0
		for ; leaked < len(l.walkers) && l.walkers[leaked].progress >= l.length; leaked++ {
			s.leak(&l.walkers[leaked])
		}
		if leaked > 0 {
			l.walkers = slices.Delete(l.walkers, 0, leaked)
		}
	}
}

func (s *battle) leak(w *walker) {
	s.left--
	s.result.Leaks++
	s.result.GroupLeaks[w.group]++
	s.result.LivesLost += s.wave[w.group].Creep.Lives
	s.result.LeakedHP += w.hp
	s.note(w)
}

func (s *battle) spawn() {
	for ; s.nextArrival() == s.tick; s.arrived++ {
		group := s.arrivals[s.arrived].group
		creep := &s.wave[group].Creep
		w := walker{id: s.arrived, group: group, hp: creep.HP, speed: creep.Speed, slowUntil: -1}
		l := &s.lanes[creep.layer()]
		l.walkers, l.waiting = append(l.walkers, w), l.waiting-1
		s.note(&w)
	}
}
