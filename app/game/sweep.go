package game

import (
	"context"
	"math"

	"ballast/app/project"
)

// Sweep returns the class's result with one of its stats at each of the values.
// It is NaN where a value gives a fight that cannot be worked out.
func (p Pair) Sweep(ctx context.Context, stat project.Stat, values []float64, measure project.Measure) ([]float64, error) {
	results := make([]float64, len(values))
	for i, v := range values {
		result, err := p.ForChart().With(stat, v).Measure(ctx, measure)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			result = math.NaN()
		}
		results[i] = result
	}
	return results, nil
}

// longFightHits is the mean number of rolled hits to kill past which a fight takes a noticeable time to work out.
const longFightHits = 5000

// IsLong reports whether the fight is slow to work out, or too large altogether.
func (p Pair) IsLong(ctx context.Context) bool {
	for _, attack := range []Pair{p, p.Swapped()} {
		if hits := attack.HitsToKill(ctx); !hits.Fixed && hits.Mean > longFightHits {
			return true
		}
	}
	if p.HasState() {
		return p.ForChart().Sampling(ctx, project.Win).Simulated()
	}
	outcome, err := p.Outcome(ctx)
	return err == nil && math.IsNaN(outcome.Ahead)
}

// MovesInSteps reports whether a stat of the class moves the result only in jumps,
// as it does when it acts through a fixed number of hits to kill.
func (p Pair) MovesInSteps(ctx context.Context, stat project.Stat) bool {
	if p.arena.game != nil && !p.arena.design.ReadsDice() {
		// Any stat may be part of a typed formula, so only a fight without luck is sure to jump.
		return p.arena.design.Luckless() && stat != project.Interval && stat != project.Delay
	}
	switch stat {
	case project.HP, project.Armour:
		return p.Swapped().HitsToKill(ctx).Fixed
	case project.Damage:
		return p.HitsToKill(ctx).Fixed
	}
	return stat == project.Shots
}

// Breakpoints picks, from rising values of one of the class's stats, those at which a fixed
// number of hits to kill changes, for either side. Where damage is rolled there are none.
func (p Pair) Breakpoints(ctx context.Context, stat project.Stat, values []float64) []float64 {
	// Under the built-in rules hit points change only the hits that the opponent needs, and damage only the class's.
	ownRules := p.arena.game != nil
	dealing := (ownRules || stat == project.Damage) && p.HitsToKill(ctx).Fixed
	taking := (ownRules || stat == project.HP) && p.Swapped().HitsToKill(ctx).Fixed
	if !dealing && !taking {
		return nil
	}
	var found []float64
	var last [2]float64
	for i, v := range values {
		var hits [2]float64
		changed := p.With(stat, v)
		if dealing {
			hits[0] = changed.HitsToKill(ctx).Mean
		}
		if taking {
			hits[1] = changed.Swapped().HitsToKill(ctx).Mean
		}
		if math.IsNaN(hits[0] + hits[1]) {
			continue
		}
		if i > 0 && hits != last {
			found = append(found, v)
		}
		last = hits
	}
	return found
}
