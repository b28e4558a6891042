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

// CurveTolerance is the points of difficulty within which a wave counts as on the curve.
const CurveTolerance = 5

// Lever is what the planner changes to give a wave its difficulty.
type Lever int

// The levers.
const (
	// Health scales the creeps' hit points, and their bounties to meet the budget.
	Health Lever = iota
	// CountsAndGaps leaves the creeps as they are. It sends as many as pay the
	// wave's share of the budget, as close together as the difficulty asks. Where
	// no gap will do, the count gives way and the budget is missed.
	CountsAndGaps
)

// PlanProblem asks for a level's waves.
type PlanProblem struct {
	Level Level // its Waves are ignored
	Lever Lever
	// Order is the build order of the careful player for whom the waves are
	// tuned, as in [Player]. Its first turret sets the first wave's income and
	// the size of a shot.
	Order []string
	// Creep is what new waves are made of. Its HP and Bounty count only with
	// CountsAndGaps, which takes a bounty from the budget if Bounty is 0.
	Creep  hexsim.Creep
	Bounty int
	Gap    hexsim.Time // between creeps
	// Roster, with CountsAndGaps, takes the place of Creep, Bounty, Gap and Counts.
	// It has a Creep and a Bounty for each kind that the planner may choose for a new
	// wave. It brings them in from the weakest, two to a wave, as the defence grows.
	Roster []hexsim.Group
	Waves  int // 1 to MaxWaves
	// Total is the coins, starting ones included, that the player should have
	// received before the last wave. If the starting coins already reach it,
	// Health makes the waves pay nothing, and CountsAndGaps has no budget: a wave
	// stays near the count that it has, and a new one pays for one or two turrets.
	Total int
	// Difficulty is each wave's health as a percentage, 1 to MaxDifficulty, of
	// the most that the player stops. Empty means the article's recipe: that is
	// DefaultDifficulty, and Health gives a new wave a whole number of shots, less
	// half a shot, and no less than the new wave before it.
	Difficulty Curve
	// Counts is each new wave's number of creeps. Empty means DefaultCounts.
	Counts Curve
	// Pinned holds waves, by their number from 1, that are kept exactly as they
	// are. The waves after one make up for what it pays. Pins beyond the last
	// wave are ignored.
	Pinned map[int]hexsim.Wave
	// Shapes holds waves, by their number, that keep their groups. What the lever
	// changes keeps its proportions among them. A pin comes before a shape.
	Shapes map[int]hexsim.Wave
}

// Schedule is a level's waves, measured and played.
type Schedule struct {
	Level             Level // with the waves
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
	// Limit is the most HP before the wave first leaks. The groups of a mixed wave
	// are scaled together. It is 0 if the defence cannot stop the wave at any
	// health, as when no tower can hit it.
	Limit int
	// Strength is the hit points of the whole wave, and Capacity is the same at
	// Limit: what the defence can stop.
	Strength, Capacity int
	// Share is the difficulty that it really has: Strength ÷ Capacity, before their
	// rounding, and at most 10. Unless creeps split or are very frail, that is HP ÷ Limit.
	Share float64
}

// Plan derives a level's waves, one after another, against the defence of the
// careful player's first try. Income rises steadily from the price of one turret
// so that the purse reaches Total before the last wave; if Total is too small for
// that, it is shared evenly. The lever brings each wave's health to the difficulty
// curve's share of its limit, which is found by simulation. Given as Shapes, the
// waves of a plan come out of the same plan unchanged.
//
// It returns the same errors as [Play].
func Plan(ctx context.Context, p PlanProblem, progress solver.Progress) (Schedule, error) {
	articleRecipe := len(p.Difficulty) == 0
	if articleRecipe {
		p.Difficulty = DefaultDifficulty(p.Waves)
	}
	if len(p.Counts) == 0 {
		p.Counts = DefaultCounts(p.Waves)
	}
	if p.Lever == Health {
		p.Creep.HP, p.Bounty, p.Roster = 1, 0, nil
	}
	p.Level.Waves = nil
	if err := p.check(); err != nil {
		return Schedule{}, err
	}
	s, err := p.schedule(ctx, articleRecipe, raise{}, progress)
	if err == nil && p.Lever == CountsAndGaps && !p.hasBudget() {
		s, err = p.fund(ctx, s)
	}
	if err != nil {
		return Schedule{}, err
	}
	if s.Careful, err = Play(ctx, s.Level, Player{Order: p.Order}, nil); err != nil {
		return Schedule{}, err
	}
	s.Careless, err = Play(ctx, s.Level, Player{Style: Careless, Order: p.Order}, nil)
	return s, err
}

// schedule settles and measures every wave, but plays no game.
func (p *PlanProblem) schedule(ctx context.Context, articleRecipe bool, raise raise, progress solver.Progress) (Schedule, error) {
	s := Schedule{Level: p.Level}
	s.Level.Waves = p.drafts()
	if err := s.Level.check(); err != nil {
		return Schedule{}, err
	}
	foreseen := len(s.Level.creeps())
	b, err := newBuilder(&s.Level, Player{Order: p.Order})
	if err != nil {
		return Schedule{}, err
	}
	planner := &planner{problem: p, builder: b, composer: newComposer(p), raise: raise, articleRecipe: articleRecipe}
	if s.Waves, err = b.measureWaves(ctx, planner.plan, progress); err != nil {
		return Schedule{}, err
	}
	if b.catalogue != nil && len(s.Level.creeps()) < foreseen {
		// The player chose its upgrades for some creeps that never came, so its real defence may be another.
		return p.keeping(s.Level.Waves).schedule(ctx, articleRecipe, raise, nil)
	}
	for i := range s.Waves {
		if _, s.Waves[i].Pinned = p.Pinned[i+1]; !s.Waves[i].Pinned {
			s.Waves[i].Difficulty = p.Difficulty.At(i + 1)
		}
	}
	return s, nil
}

// Measure finds the limits of the waves that a level has, against the defence
// that the careful player with a build order ends up choosing.
//
// It returns the same errors as [Play].
func Measure(ctx context.Context, level Level, order []string) (s Schedule, err error) {
	s.Level = level
	if s.Careful, err = Play(ctx, level, Player{Order: order}, nil); err != nil {
		return Schedule{}, err
	}
	if s.Careless, err = Play(ctx, level, Player{Style: Careless, Order: order}, nil); err != nil {
		return Schedule{}, err
	}
	b, err := newBuilder(&level, s.Careful.Player)
	if err != nil {
		return Schedule{}, err
	}
	s.Waves, err = b.measureWaves(ctx, func(*gauge, int) {}, nil)
	return s, err
}

func (p *PlanProblem) hasBudget() bool { return p.Total > p.Level.Coins }

func (p *PlanProblem) check() error {
	for _, number := range slices.Sorted(maps.Keys(p.Shapes)) {
		if err := p.Shapes[number].Check(); err != nil {
			return &WaveError{number, err}
		}
	}
	return cmp.Or(
		hexsim.Wave(p.Roster).Check(),
		solver.CheckRange("lever", int(p.Lever), int(Health), int(CountsAndGaps)),
		solver.CheckRange("waves", p.Waves, 1, MaxWaves),
		solver.CheckRange("total", p.Total, 0, hexsim.MaxAmount),
		p.Level.check(),
		p.Difficulty.check("difficulty", MaxDifficulty),
		p.Counts.check("count", hexsim.MaxCreeps),
	)
}

// keeping returns the problem with some waves, from the first on, as its shapes.
func (p *PlanProblem) keeping(waves []hexsim.Wave) *PlanProblem {
	kept := *p
	kept.Shapes = map[int]hexsim.Wave{}
	for i, wave := range waves {
		kept.Shapes[i+1] = wave
	}
	return &kept
}

// drafts returns the waves that planning starts from: the pins, the shapes and new ones.
// One that is yet to be chosen from the roster shows the player every kind of creep that may come.
func (p *PlanProblem) drafts() []hexsim.Wave {
	waves := make([]hexsim.Wave, p.Waves)
	for i := range waves {
		pinned, isPinned := p.Pinned[i+1]
		switch {
		case isPinned:
			waves[i] = slices.Clone(pinned)
		case p.isNew(i) && len(p.Roster) > 0:
			waves[i] = p.Roster
		case p.isNew(i):
			waves[i] = hexsim.Wave{{Creep: p.Creep, Count: p.Counts.At(i + 1), Bounty: p.Bounty, Gap: p.Gap}}
		default:
			waves[i] = slices.Clone(p.Shapes[i+1])
		}
	}
	return waves
}

// isNew reports whether the wave with an index, unless it is pinned, is made afresh.
func (p *PlanProblem) isNew(i int) bool { return p.Shapes[i+1].Count() == 0 }

// measureWaves takes a builder through the level as if nothing leaked. For each
// wave it shops, lets prepare change the wave, and finds the wave's limit.
func (b *builder) measureWaves(
	ctx context.Context, prepare func(g *gauge, wave int), progress solver.Progress,
) ([]PlannedWave, error) {
	waves := b.level.Waves
	measured := make([]PlannedWave, len(waves))
	for i := range waves {
		if err := b.shop(ctx); err != nil {
			return nil, err
		}
		g := newGauge(ctx, b.board, b.level.Turrets[b.order[0]].Damage)
		prepare(g, i)
		measured[i] = g.describe(waves[i])
		if g.err != nil {
			return nil, cmp.Or(ctx.Err(), error(&WaveError{i + 1, g.err}))
		}
		measured[i].Purse = b.purse
		b.collect(i, waves[i].Bounty())
		progress.Report(float64(i+1) / float64(len(waves)))
	}
	return measured, nil
}
