package balance

import (
	"cmp"
	"context"
	"math"

	"ballast/solver/combat"
	"ballast/solver/internal/tune"
)

// GainShare is how much more of each stat [Problem.Gains] tries.
const GainShare = 0.05

// Gain is what a little more of one stat does for a class, on average over all others.
// A figure that rests on a fight that is too large to work out is NaN.
type Gain struct {
	Stat     Stat
	From, To float64
	// Win, HPLeft and Edge are the changes in those measures. Edge needs no costs.
	Win, HPLeft, Edge float64
}

// Gains returns what 5% more of each of some stats does for a class, in the order of [Stat]. For damage, that is 5% of
// the mean with the dice, and a chance stops at 1. It leaves out the stats that cannot grow so:
// those at 0, chances at 1, fewer than ten shots, and any at which the rules give an error.
// The engine is as for [Problem.Check].
func (p Problem) Gains(ctx context.Context, engine *combat.Engine, class int, stats []Stat) ([]Gain, error) {
	p = p.withoutLimits()
	p.Targets, p.TrueCounters, p.KeepOrder = nil, false, nil
	for _, stat := range distinct(stats) {
		p.Knobs = append(p.Knobs, Knob{Class: class, Stat: stat})
	}
	if err := cmp.Or(p.checkClass(class), p.validate()); err != nil || len(p.Units) < 2 {
		return nil, err
	}
	engine = cmp.Or(engine, new(combat.Engine))
	before, err := p.standing(ctx, engine, class)
	if err != nil {
		return nil, err
	}
	var gains []Gain
	today := p.Values()
	for i, k := range p.Knobs {
		from := today.Of(Number{ClassStat, class, k.Stat})
		to := k.Stat.nearest(from + GainShare*math.Abs(today.size(class, k.Stat)))
		if to == from {
			continue
		}
		changed := p.Apply([]Change{{Knob: i, Bonus: -1, Variable: -1, From: from, To: to}})
		if after, err := changed.standing(ctx, engine, class); err == nil {
			gains = append(gains, Gain{k.Stat, from, to, after[0] - before[0], after[1] - before[1], after[2] - before[2]})
		}
	}
	return gains, ctx.Err()
}

// standing returns a class's average Win, HPLeft and Edge. Without costs, all count as equal.
func (p Problem) standing(ctx context.Context, engine *combat.Engine, class int) ([]float64, error) {
	for _, measure := range []Measure{Win, HPLeft, logWorth} {
		p.Targets = append(p.Targets, Target{Class: class, Against: Everyone, Measure: measure})
	}
	r, err := newModel(p, Nearest, engine).today(tune.NewPool(ctx))
	if err != nil {
		return nil, err
	}
	return r.Values, ctx.Err()
}

// Direction returns +1 if more of a stat helps a class in its fights, and −1 if it harms it.
// It returns 0 if the stat does neither, or if that depends on the fight. More cost harms.
func (p Problem) Direction(class int, stat Stat) (int, error) {
	p.Targets = []Target{{Class: class, Against: Everyone}}
	if err := p.validate(); err != nil {
		return 0, err
	}
	if stat == Cost {
		return -1, nil
	}
	p.TrueCounters, p.KeepOrder = false, nil
	m := newModel(p, Nearest, nil)
	helps, harms := false, false
	for _, t := range m.terms {
		sign, _ := m.trend(Number{ClassStat, class, stat}, t)
		helps, harms = helps || sign > 0, harms || sign < 0
	}
	switch {
	case helps == harms:
		return 0, nil
	case helps:
		return 1, nil
	}
	return -1, nil
}
