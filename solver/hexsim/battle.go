package hexsim

import (
	"context"
	"slices"

	"ballast/solver"
)

// The work on one wave is counted, not timed, so that what is refused is the
// same on every machine. A step is one creep moved or one tower checked.
const (
	maxSteps      = 300_000_000
	aimSteps      = 2 // for each creep that a tower considers
	effectSteps   = 2 // for each creep on a tick with burning, regeneration or healing
	splashSteps   = 8 // for each creep that a splash or a healer is measured to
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

	GroupLeaks []int   // leaks by group of the wave, offspring included
	Towers     []Tally // in the order of Board.Towers
}

// Tally is what one tower did in a wave.
type Tally struct {
	Shots, Kills int
	Damage       int // hit points really taken, by burning too: armour and overkill are left out
}

// Run sends a wave across the board, from tick 0 and with every tower ready.
//
// On each tick the creeps move, and leak if they reach the base; they regenerate,
// burn and heal; new creeps appear; each ready tower, by column and then row, hits a
// creep in range at once; and last, those that were killed split. A creep that is
// killed is gone before the next tower aims.
//
// It returns the errors of [Wave.Check], ErrEndless (inside a *GroupError where
// one group is to blame), ErrTooBusy or, from a long wave, the context's error.
func (b *Board) Run(ctx context.Context, wave Wave) (Result, error) { return b.run(ctx, wave, nil) }

// Stops reports whether [Board.Run] would let no creep through. It is quicker, as it ends at the first leak.
func (b *Board) Stops(ctx context.Context, wave Wave) (bool, error) {
	if err := b.ready(wave, nil); err != nil {
		return false, err
	}
	b.battle.endsAtLeak = true
	result, err := b.battle.fight(ctx)
	return err == nil && result.Leaks == 0, err
}

func (b *Board) run(ctx context.Context, wave Wave, recording *Recording) (Result, error) {
	if err := b.ready(wave, recording); err != nil {
		return Result{}, err
	}
	return b.battle.fight(ctx)
}

// ready checks a wave, and sets the board's battle up for it.
func (b *Board) ready(wave Wave, recording *Recording) error {
	if err := wave.Check(); err != nil {
		return err
	}
	for i := range wave {
		if err := solver.CheckRange("road", wave[i].Road, 0, len(b.routes)-1); err != nil {
			return &GroupError{i, wave[i].Creep.Name, err}
		}
	}
	if len(b.guns) == 0 {
		b.mountGuns()
	}
	b.battle.reset(b, wave, recording)
	b.arm(b.battle.lanes)
	return b.battle.checkEnds(wave)
}

// battle is a wave under way. It visits only the ticks on which a creep might
// appear, leak, be shot or gain or lose health, which gives the same result as
// visiting them all.
type battle struct {
	kinds      []kind
	guns       []gun
	recording  *Recording // nil unless one is wanted
	endsAtLeak bool

	tick     int
	lanes    []lane    // those that the wave uses
	arrivals []arrival // in order
	arrived  int
	appeared int   // creeps so far, offspring included; the next one's id
	left     int   // creeps neither dead nor leaked
	wake     []int // by gun: the first tick on which it might fire
	nextWake int   // the least of them
	steps    int
	result   Result

	hasEffects bool        // whether any creep can burn, regenerate or heal
	conditions []condition // by id, if so
	nextEffect int         // the first tick on which one might
	nextHeal   int         // the same for healing alone
	splitting  []walker    // killed on this tick, and yet to split
}

func (s *battle) reset(b *Board, wave Wave, recording *Recording) {
	old := *s
	*s = battle{
		guns: b.guns, recording: recording, left: wave.Count(), nextEffect: never, nextHeal: never,
		kinds: old.kinds[:0], lanes: old.lanes[:0], conditions: old.conditions[:0], splitting: old.splitting[:0],
		arrivals: wave.appendArrivals(old.arrivals[:0]),
		wake:     slices.Grow(old.wake[:0], len(b.guns))[:len(b.guns)],
		result:   Result{GroupLeaks: make([]int, len(wave)), Towers: make([]Tally, len(b.guns))},
	}
	clear(s.wake)
	s.listKinds(b, wave)
	s.hasEffects = slices.ContainsFunc(s.kinds, func(k kind) bool { return k.creep.Traits.restores() })
	for i := range b.towers {
		s.hasEffects = s.hasEffects || b.towers[i].Turret.Burn > 0
	}
}

// checkEnds refuses a group that could not cross the field within MaxTicks, or
// that a tower would bring to a halt.
func (s *battle) checkEnds(wave Wave) error {
	var slowest [layers]int
	for i := range s.guns {
		for l := range layers {
			if t := &s.guns[i].Turret; t.hits(l) && t.SlowTime > 0 {
				slowest[l] = max(slowest[l], t.Slow)
			}
		}
	}
	for _, k := range s.kinds {
		group, lane := &wave[k.group], &s.lanes[k.lane]
		if group.Count == 0 {
			continue
		}
		lastLeak := group.arrival(group.Count-1) + ceilDiv(lane.length, k.creep.Speed)
		if lastLeak > MaxTicks || slowed(k.creep.Speed, slowest[lane.layer]) == 0 {
			return &GroupError{k.group, k.creep.Name, ErrEndless}
		}
	}
	return nil
}

func (s *battle) fight(ctx context.Context) (Result, error) {
	for poll := pollSteps; ; {
		if s.steps >= poll {
			if err := ctx.Err(); err != nil {
				return Result{}, err
			}
			poll = s.steps + pollSteps
		}
		if s.tick >= s.nextEffect {
			s.applyEffects()
		}
		s.spawn()
		if s.tick >= s.nextWake {
			s.fire()
		}
		if len(s.splitting) > 0 {
			s.split()
		}
		switch {
		case s.steps > maxSteps:
			return Result{}, ErrTooBusy
		case s.left == 0 || s.endsAtLeak && s.result.Leaks > 0:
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
	next := min(s.nextWake, s.nextArrival(), s.nextEffect, MaxTicks)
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
	kind := &s.kinds[w.kind]
	s.left--
	s.result.Leaks++
	s.result.GroupLeaks[kind.group]++
	s.result.LivesLost += kind.creep.Lives
	s.result.LeakedHP += w.hp
	s.note(w)
}

func (s *battle) spawn() {
	for ; s.nextArrival() == s.tick; s.arrived++ {
		group := s.arrivals[s.arrived].group
		l := &s.lanes[s.kinds[group].lane]
		l.walkers = append(l.walkers, s.newWalker(group, 0))
		l.waiting--
	}
}

// newWalker returns a fresh creep of the kind with that index, for the caller to put on its lane.
func (s *battle) newWalker(kind, progress int) walker {
	creep := s.kinds[kind].creep
	w := walker{id: s.appeared, kind: kind, hp: creep.HP, speed: creep.Speed, progress: progress}
	s.appeared++
	if s.hasEffects {
		s.addCondition(creep)
	}
	s.note(&w)
	return w
}
