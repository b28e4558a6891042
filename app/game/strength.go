package game

import (
	"cmp"
	"context"
	"math"
	"slices"

	"ballast/app/project"
)

// NoiseErrors is how many standard errors two simulated figures must differ by to have moved.
const NoiseErrors = 3

// Trend plays class i, and the same class as it was, against those with whom it is now most evenly
// matched, where a change shows best. It finds no move if the old class can no longer be played.
func (a *Arena) Trend(ctx context.Context, i int, old project.Class) (gains, loses bool) {
	const (
		mostOpponents = 5
		rounding      = 1e-6 // the largest move of a lead that does not count as one
	)
	var opponents []int
	leads, errors := make([]float64, a.Len()), make([]float64, a.Len())
	for j := range a.Len() {
		if j == i {
			continue
		}
		if leads[j], errors[j] = a.Pair(i, j).lead(ctx); !math.IsNaN(leads[j]) {
			opponents = append(opponents, j)
		}
	}
	slices.SortStableFunc(opponents, func(j, k int) int { return cmp.Compare(math.Abs(leads[j]), math.Abs(leads[k])) })
	opponents = opponents[:min(len(opponents), mostOpponents)]

	trial := a.design
	old = trial.Completed(old) // Stats may have been added or moved since.
	if old.Curve != "" && project.Index(trial.Curves, old.Curve) < 0 {
		return false, false
	}
	trial.Targets, trial.Classes = nil, []project.Class{old}
	for _, j := range opponents {
		trial.Classes = append(trial.Classes, *a.Class(j))
	}
	earlier, err := NewArena(trial, a.engine)
	if err != nil {
		return false, false
	}
	for k, j := range opponents {
		was, wasError := earlier.Pair(0, k+1).lead(ctx)
		least := max(rounding, NoiseErrors*math.Hypot(wasError, errors[j]))
		gains = gains || leads[j]-was > least
		loses = loses || was-leads[j] > least
	}
	return gains, loses
}

// lead returns the class's chance to win less its chance to lose, or NaN, and the standard error of that.
func (p Pair) lead(ctx context.Context) (lead, standardError float64) {
	outcome, err := p.Outcome(ctx)
	if err != nil {
		return math.NaN(), 0
	}
	odds := outcome.Odds(p.arena.Order())
	return odds.Win - odds.Loss, 2 * outcome.Sampling(p.arena.Order()).Error // A lead moves twice as far as a chance to win.
}

// FirstThatTells returns the first of the class's stats that moves the result when it is doubled or halved.
// It reports false if none does.
func (p Pair) FirstThatTells(ctx context.Context, stats []project.Stat, measure project.Measure) (project.Stat, bool) {
	p = p.ForChart()
	today, err := p.Measure(ctx, measure)
	if err != nil {
		return "", false
	}
	for _, stat := range stats {
		field := p.arena.design.Field(stat)
		value := *field.Ref(&p.class.class)
		for _, tried := range []float64{2 * value, value / 2} {
			if field.Whole {
				tried = math.Floor(tried)
			}
			if field.Check(tried) != nil {
				continue
			}
			if result, err := p.With(stat, tried).Measure(ctx, measure); err == nil && result != today {
				return stat, true
			}
		}
	}
	return "", false
}
