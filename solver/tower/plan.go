package tower

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"ballast/solver"
	"ballast/solver/hexsim"
)

// MaxDifficulty is the top of a difficulty curve, in per cent.
const MaxDifficulty = 1000

// limitOneByOne is the health, in shots, up to which the search for a wave's
// limit tries every value.
const limitOneByOne = 200

// PlanProblem asks for a level's waves.
type PlanProblem struct {
	Level Level // its Waves are ignored
	// Order is the build order of the careful player for whom the waves are
	// tuned, as in [Player]. Its first turret sets the first wave's income and
	// the size of a shot.
	Order []string
	Creep hexsim.Creep // what the waves are made of; its HP is ignored
	Gap   int          // ticks between creeps
	Waves int          // 1 to MaxWaves
	// Total is the coins, starting ones included, that the player should have
	// received before the last wave. If the starting coins already reach it,
	// the waves pay nothing.
	Total int
	// Difficulty is each wave's health as a percentage, 1 to MaxDifficulty, of
	// the most that the player stops. Empty means DefaultDifficulty.
	Difficulty Curve
	// Counts is each wave's number of creeps. Empty means DefaultCounts.
	Counts Curve
	// Pinned holds waves, by their number from 1, that are kept exactly as they
	// are. The waves after one make up for what it pays. Pins beyond the last
	// wave are ignored.
	Pinned map[int]hexsim.Wave
	// Shapes holds waves, by their number, that keep their creeps, counts and
	// timing. Only health and bounty are planned, in the proportions that the
	// groups have. A pin comes before a shape.
	Shapes map[int]hexsim.Wave
}

// Schedule is a planned level and the check of it.
type Schedule struct {
	Level             Level // the problem's, with the planned waves
	Waves             []PlannedWave
	Careful, Careless Game // the level as each of them plays it, leaks and all
}

// PlannedWave describes one of a schedule's waves. Purse, Turrets and the limits
// suppose that nothing has leaked before it.
type PlannedWave struct {
	Pinned     bool
	Count      int // creeps in all groups
	HP, Bounty int // of one creep; in a mixed wave, of the toughest
	Difficulty int // per cent: the curve's or, if pinned, HP against Limit
	Purse      int // all coins received before the wave, spent or not
	Turrets    int // standing when it begins
	RouteTiles int
	// Limit is the most HP, in whole shots, before the wave first leaks. The
	// groups of a mixed wave are scaled together. It is 0 if the defence cannot
	// stop the wave at any health, as when no tower can hit it.
	Limit int
	// Strength is the hit points of the whole wave, and Capacity is the same at
	// Limit: what the defence can stop.
	Strength, Capacity int
}

// Plan derives each wave's count, bounty and health. Income rises steadily from
// the price of one turret so that the purse reaches Total before the last wave;
// if Total is too small for that, it is shared evenly. Health is the difficulty
// curve's share of the wave's limit, found by simulation, less half a shot.
//
// It returns the same errors as [Play].
func Plan(ctx context.Context, p PlanProblem, progress solver.Progress) (Schedule, error) {
	if len(p.Difficulty) == 0 {
		p.Difficulty = DefaultDifficulty(p.Waves)
	}
	if len(p.Counts) == 0 {
		p.Counts = DefaultCounts(p.Waves)
	}
	p.Level.Waves, p.Creep.HP = nil, 1
	if err := p.check(); err != nil {
		return Schedule{}, err
	}
	s := Schedule{Level: p.Level}
	b, err := newBuilder(&s.Level, Player{Order: p.Order})
	if err != nil {
		return Schedule{}, err
	}
	turret := s.Level.Turrets[b.order[0]]
	s.Level.Waves = p.economy(turret.Price)
	if err := s.Level.check(); err != nil {
		return Schedule{}, err
	}
	t := tuner{problem: &p, builder: b, damage: turret.Damage}
	for i := range s.Level.Waves {
		planned, err := t.tune(ctx, i)
		if err != nil {
			return Schedule{}, cmp.Or(ctx.Err(), error(&WaveError{i + 1, err}))
		}
		s.Waves = append(s.Waves, planned)
		progress.Report(0.9 * float64(i+1) / float64(p.Waves))
	}
	if s.Careful, err = Play(ctx, s.Level, Player{Order: p.Order}, nil); err != nil {
		return Schedule{}, err
	}
	if s.Careless, err = Play(ctx, s.Level, Player{Style: Careless, Order: p.Order}, nil); err != nil {
		return Schedule{}, err
	}
	progress.Report(1)
	return s, nil
}

func (p *PlanProblem) check() error {
	for _, number := range slices.Sorted(maps.Keys(p.Shapes)) {
		if err := p.Shapes[number].Check(); err != nil {
			return &WaveError{number, err}
		}
	}
	return cmp.Or(
		checkRange("waves", p.Waves, 1, MaxWaves),
		checkRange("total", p.Total, 0, hexsim.MaxAmount),
		p.Level.check(),
		p.Difficulty.check("difficulty", MaxDifficulty),
		p.Counts.check("count", hexsim.MaxCreeps),
	)
}

// tuner gives the waves their health, one after another.
type tuner struct {
	problem *PlanProblem
	*builder
	damage   int         // of the first turret in the build order
	previous PlannedWave // the last that had neither a pin nor a shape
}

// tune lets the player shop, then measures the wave with an index and, unless
// it is pinned, sets its health in the level.
func (t *tuner) tune(ctx context.Context, i int) (PlannedWave, error) {
	if err := t.shop(ctx, i); err != nil {
		return PlannedWave{}, err
	}
	wave := t.level.Waves[i]
	planned := PlannedWave{Count: wave.Count(), Purse: t.purse, Turrets: len(t.board.Towers()), RouteTiles: len(t.board.Route())}
	_, planned.Pinned = t.problem.Pinned[i+1]
	t.purse += wave.Bounty()
	if planned.Count == 0 {
		return planned, nil
	}
	toughest := slices.MaxFunc(wave, func(a, b hexsim.Group) int { return cmp.Compare(a.Creep.HP, b.Creep.HP) })
	shot := max(1, t.damage-toughest.Creep.Armour)
	withShots := func(shots int) hexsim.Wave { return scaled(wave, shots*shot, toughest.Creep.HP) }
	shots, err := lastHeld(ctx, t.board, limitOneByOne, hexsim.MaxAmount/shot, withShots)
	if err != nil {
		return PlannedWave{}, err
	}
	planned.Limit, planned.Capacity, planned.Bounty = shots*shot, withShots(shots).HP(), toughest.Bounty
	if planned.Pinned {
		planned.HP, planned.Difficulty = toughest.Creep.HP, MaxDifficulty
		if shots > 0 {
			planned.Difficulty = 100 * planned.HP / planned.Limit
		}
	} else {
		planned.Difficulty = t.problem.Difficulty.At(i + 1)
		planned.HP = min(hexsim.MaxAmount, max(1, shot*max(1, shots*planned.Difficulty/100)-shot/2))
		if t.problem.Shapes[i+1].Count() == 0 {
			// Like creeps get weaker only when the curve asks for it or the defence needs it.
			if planned.Difficulty >= t.previous.Difficulty && t.previous.HP <= planned.Limit {
				planned.HP = max(planned.HP, t.previous.HP)
			}
			t.previous = planned
		}
		copy(wave, scaled(wave, planned.HP, toughest.Creep.HP))
	}
	planned.Strength = wave.HP()
	return planned, nil
}

// scaled returns a copy of wave with all hit points times to/from, rounded up.
func scaled(wave hexsim.Wave, to, from int) hexsim.Wave {
	wave = slices.Clone(wave)
	for i := range wave {
		wave[i].Creep.HP = ceilDiv(wave[i].Creep.HP*to, from)
	}
	return wave
}
