package tower

import (
	"context"
	"slices"

	"ballast/solver/hexsim"
)

// planner settles the waves of a level, while its builder makes the defence for each.
type planner struct {
	problem  *PlanProblem
	builder  *builder
	composer *composer
	raise    raise

	articleRecipe bool
	// The health and difficulty of the last wave that the article's recipe made.
	previousHP, previousPercent int
}

// plan settles the wave with an index, unless it is pinned.
func (p *planner) plan(g *gauge, i int) {
	waves := p.builder.level.Waves
	defer func() { p.composer.note(i, waves[i]) }()
	if _, pinned := p.problem.Pinned[i+1]; pinned {
		return
	}
	percent := p.problem.Difficulty.At(i + 1)
	if p.problem.Lever == CountsAndGaps {
		waves[i] = p.count(g, i, percent)
		return
	}
	wave := paying(waves[i], max(0, p.lacking(i)))
	if p.articleRecipe && p.problem.isNew(i) {
		waves[i] = withHP(wave, p.articleHP(g, wave, percent))
		return
	}
	waves[i] = g.settle(wave, percent, func(w hexsim.Wave) hexsim.Wave { return g.rescale(w, percent) })
}

// articleHP returns a share of a wave's limit in whole shots, less half a shot.
// Like creeps get weaker only when the curve asks for it or the defence needs it.
func (p *planner) articleHP(g *gauge, wave hexsim.Wave, percent int) int {
	shot, limit := g.shot(wave), g.limit(wave)
	hp := min(hexsim.MaxAmount, max(1, shot*max(1, limit/shot*percent/100)-shot/2))
	if percent >= p.previousPercent && p.previousHP <= limit {
		hp = max(hp, p.previousHP)
	}
	p.previousHP, p.previousPercent = hp, percent
	return hp
}

// count settles the counts and gaps of the wave with an index and, if it is new, its creeps and any bounties that they lack.
func (p *planner) count(g *gauge, i, percent int) hexsim.Wave {
	wave := p.builder.level.Waves[i]
	s := sizer{
		gauge: g, percent: percent, purse: p.builder.purse,
		hasBudget: p.problem.hasBudget(), crowd: crowdFactor * DefaultCounts(p.problem.Waves).At(i+1),
	}
	paid := s
	if s.hasBudget {
		s.coins, s.purse = p.share(i), min(s.purse, p.goal(i))
		paid = s
	} else {
		paid.coins = p.usualIncome(i)
	}
	switch {
	case p.problem.isNew(i):
		wave = p.newWave(i, paid)
	case i < p.raise.before:
		paid.coins, paid.crowd = p.raise.times*paid.coins, p.raise.times*paid.crowd
		if paid.budgetCount(wave) > countOf(wave) {
			wave = paid.resize(wave)
		}
	}
	return g.settle(wave, percent, s.resize)
}

// newWave returns the wave with an index, with its creeps chosen. If no creep has a bounty, they share the sizer's coins.
func (p *planner) newWave(i int, s sizer) hexsim.Wave {
	wave := p.builder.level.Waves[i]
	if len(p.problem.Roster) > 0 {
		wave = p.composer.compose(i, s)
	}
	anyPays := slices.ContainsFunc(p.problem.Roster, func(g hexsim.Group) bool { return g.Bounty > 0 })
	if wave.Bounty() > 0 || anyPays || s.coins == 0 {
		return wave
	}
	return payingByHealth(s.resize(wave), s.coins)
}

// raise has the first waves of a plan without a budget pay at least some times their usual income.
type raise struct{ before, times int }

// fund mends a schedule without a budget in which some waves are too hard however few
// creeps come. It lets the waves before them pay more, for as long as that helps.
func (p *PlanProblem) fund(ctx context.Context, s Schedule) (Schedule, error) {
	points, hard := s.overCurve()
	if len(hard) == 0 {
		return s, nil
	}
	first, last := hard[0], hard[len(hard)-1]
	for _, raise := range slices.Compact([]raise{{first, 1}, {first, 2}, {last, 2}}) {
		richer, err := p.keeping(s.Level.Waves).schedule(ctx, false, raise, nil)
		if err != nil {
			return Schedule{}, err
		}
		if left, _ := richer.overCurve(); left < points-nearEnough {
			return p.fund(ctx, richer)
		}
	}
	return s, nil
}

// overCurve lists the indices of the planned waves, after the first, that are above the
// curve and leak or nearly do. It sums the points by which they are above it.
func (s Schedule) overCurve() (points float64, waves []int) {
	const nearlyLeaks = 0.9
	for i, w := range s.Waves {
		if over := 100*w.Share - float64(w.Difficulty+CurveTolerance); over > 0 && w.Share > nearlyLeaks && i > 0 && !w.Pinned {
			points, waves = points+over, append(waves, i)
		}
	}
	return points, waves
}
