package shootout

import (
	"context"
	"errors"
	"slices"

	"ballast/app/project"
	"ballast/solver"
	"ballast/solver/duel"
)

// Dust is a chance so small that it is only what the solver's last step left over.
const Dust = 1e-4

// Ending is how a duel ends under one solution, and how far that can be trusted.
type Ending struct {
	duel.Outcome
	duel.Certificate
	// Certified is false for an answer that must not be called the best play.
	Certified bool
	OnTicks   bool
}

// Play is the best play on the game's ticks, whether misses are heard or not.
type Play struct {
	Ending
	Plans [2]duel.Plan // by side

	of     project.Duel
	silent duel.TickSolution // for a silent duel
}

// Solve finds the best play on the game's ticks. An answer that fails its certificate is no error.
func (d Duel) Solve(ctx context.Context, progress solver.Progress) (*Play, error) {
	play := &Play{of: d.Duel}
	var err error
	if d.Noisy {
		var noisy duel.NoisyTickSolution
		noisy, err = duel.SolveNoisyTicks(d.Duellists, d.Rules.Clock.Ticks)
		play.Outcome, play.Certificate, play.Plans = noisy.Outcome, noisy.Certificate, noisy.Plans
	} else {
		play.silent, err = duel.SolveTicks(ctx, d.Duellists, d.Rules.Clock, progress)
		play.Outcome, play.Certificate = play.silent.Outcome, play.silent.Certificate
		for side, strategy := range play.silent.Strategies {
			play.Plans[side].Strategy = strategy
		}
	}
	if err != nil && !errors.Is(err, duel.ErrUncertified) {
		return nil, d.blame(err)
	}
	play.Certified, play.OnTicks = err == nil, true
	return play, nil
}

// Fits reports whether p, which may be nil, is the best play of d.
func (p *Play) Fits(d project.Duel) bool { return p != nil && Alike(p.of, d) }

// FirstTick returns the first on which a side may fire, or one past the last if it never does.
func (p *Play) FirstTick(side duel.Side) int {
	fire := p.Plans[side].Fire[0]
	if first := slices.IndexFunc(fire, func(chance float64) bool { return chance > Dust }); first >= 0 {
		return first
	}
	return len(fire)
}

// Cases lists all that a side can have heard under a plan, with nothing first.
// In a silent duel that is the only case.
func (d Duel) Cases(side duel.Side, plan duel.Plan) []duel.Case {
	nothing := duel.Case{FoeBullets: d.Duellists[side.Other()].Bullets, Hazard: plan.Hazard}
	return append([]duel.Case{nothing}, plan.Heard...)
}

// Continuous is a duel's solution with no ticks, in which a shot can leave at any instant.
type Continuous[T any] struct {
	// Solution is nil if there is none, and Missing then says why.
	Solution *T
	Missing  *duel.NoSmoothError
}

// SolveSmooth solves the duel as a silent one with no ticks.
func (d Duel) SolveSmooth() (Continuous[duel.SmoothSolution], error) {
	return continuous(d, duel.SolveSmooth)
}

// SolveNoisy solves the duel as a noisy one with no ticks.
func (d Duel) SolveNoisy() (Continuous[duel.NoisySolution], error) {
	return continuous(d, duel.SolveNoisy)
}

// continuous tells a duel that has no solution without ticks from a faulty one.
func continuous[T any](d Duel, solve func(duel.Duel) (T, error)) (Continuous[T], error) {
	for _, side := range project.Sides {
		// The solver would say the same, but only after trying each accuracy thousands of times, which a slider cannot spare.
		if own := d.Duellists[side]; own.Reload > 0 && own.Bullets > 1 {
			return Continuous[T]{Missing: &duel.NoSmoothError{Reason: duel.Reloads, Side: side}}, nil
		}
	}
	found, err := solve(d.Duellists)
	if err == nil {
		return Continuous[T]{Solution: &found}, nil
	}
	if missing, ok := errors.AsType[*duel.NoSmoothError](err); ok {
		return Continuous[T]{Missing: missing}, nil
	}
	return Continuous[T]{}, d.blame(err)
}
