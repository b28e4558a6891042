package duel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"ballast/solver"
)

const (
	// FairTolerance is how near to 0 the value of a fair duel is.
	FairTolerance = 1e-6
	// MaxScale bounds FairScale: it tries factors from 1/MaxScale to MaxScale.
	MaxScale = 128

	// fineTicks stands in for continuous time where there is no smooth solution.
	fineTicks = 600
)

// Rules say which form of a duel is to be fair. The zero value is the silent duel
// in continuous time.
type Rules struct {
	// Clock gives the game's ticks. Zero Ticks mean continuous time, for which 600
	// ticks stand in wherever there is no smooth solution.
	Clock Clock
	// Noisy is whether misses are heard. Noisy duels on ticks have no volleys.
	Noisy bool
}

func (r Rules) value(ctx context.Context, d Duel) (float64, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	if r.Clock.Ticks == 0 {
		value, err := r.smoothValue(d)
		if _, rough := errors.AsType[*NoSmoothError](err); !rough {
			return value, err
		}
		r.Clock = Clock{Ticks: fineTicks, Volley: true}
	}
	if r.Noisy {
		noisy, err := SolveNoisyTicks(d, r.Clock.Ticks)
		return noisy.Outcome.Value(), err
	}
	solution, err := SolveTicks(ctx, d, r.Clock, nil)
	return solution.Outcome.Value(), err
}

func (r Rules) smoothValue(d Duel) (float64, error) {
	if r.Noisy {
		noisy, err := SolveNoisy(d)
		return noisy.Value, err
	}
	smooth, err := SolveSmooth(d)
	return smooth.Outcome.Value(), err
}

// UnfairError says that no setting in the range makes the duel fair.
type UnfairError struct {
	Setting float64 // the one that came closest
	Value   float64 // the duel's value there: above 0 if A is still ahead
}

func (e *UnfairError) Error() string {
	return fmt.Sprintf("no setting is fair: the closest, %g, has the value %g", e.Setting, e.Value)
}

// Scaled returns the accuracy min(1, factor·accuracy), which is what FairScale tries.
func Scaled(accuracy Accuracy, factor float64) Accuracy {
	return func(t float64) float64 { return min(1, factor*max(0, accuracy(t))) }
}

// FairScale returns the factor by which one side's accuracy must be Scaled for the
// duel's value to be 0; it is exactly 1 if the duel is fair already. It solves
// about ten duels. The errors are an *UnfairError and those of SolveTicks.
func FairScale(ctx context.Context, d Duel, side Side, rules Rules, progress solver.Progress) (float64, error) {
	if err := cmp.Or(side.check(), d.Check()); err != nil {
		return 0, err
	}
	search := fairSearch{rules: rules, progress: progress, duel: func(factor float64) Duel {
		scaled := d
		scaled[side].Accuracy = Scaled(d[side].Accuracy, factor)
		return scaled
	}}
	near, err := search.try(ctx, 1)
	if err != nil {
		return 0, err
	}
	// More accuracy never hurts, so the way to go is known.
	stride := 2.0
	if side.sign()*near.value > 0 {
		stride = 0.5
	}
	far := near
	for !far.fair() && far.value*near.value > 0 && far.setting > 1.0/MaxScale && far.setting < MaxScale {
		near = far
		if far, err = search.try(ctx, near.setting*stride); err != nil {
			return 0, err
		}
	}
	return search.between(ctx, near, far)
}

func (t trial) fair() bool { return math.Abs(t.value) <= FairTolerance }

type fairSearch struct {
	duel     func(setting float64) Duel
	rules    Rules
	progress solver.Progress
	tried    int
	closest  trial
}

func (s *fairSearch) try(ctx context.Context, setting float64) (trial, error) {
	value, err := s.rules.value(ctx, s.duel(setting))
	if s.tried == 0 || math.Abs(value) <= math.Abs(s.closest.value) {
		s.closest = trial{setting, value}
	}
	s.tried++
	s.progress.Report(1 - math.Pow(0.75, float64(s.tried)))
	return trial{setting, value}, err
}

// between closes in on the fair setting.
func (s *fairSearch) between(ctx context.Context, older, newer trial) (float64, error) {
	const maxTrials = 60
	for span := (bracket{older, newer}); !s.closest.fair(); {
		if !span.holdsRoot() || s.tried >= maxTrials {
			return 0, &UnfairError{s.closest.setting, s.closest.value}
		}
		next, err := s.try(ctx, span.next())
		if err != nil {
			return 0, err
		}
		span.narrow(next)
	}
	s.progress.Report(1)
	return s.closest.setting, nil
}
