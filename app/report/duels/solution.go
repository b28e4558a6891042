package duels

import (
	"context"
	"errors"
	"reflect"

	"ballast/app/project"
	"ballast/solver"
	"ballast/solver/duel"
)

// Ticks is a silent duel's solution on the game's ticks.
type Ticks struct {
	duel.TickSolution
	// Certified is false for an answer that must not be called the best play.
	Certified bool
	of        project.Duel
}

// SolveTicks solves d as a silent duel. An answer that fails its certificate is no error.
func SolveTicks(ctx context.Context, d project.Duel, progress solver.Progress) (*Ticks, error) {
	solution, err := duel.SolveTicks(ctx, duellists(d), clockOf(d), progress)
	if err != nil && !errors.Is(err, duel.ErrUncertified) {
		return nil, blame(d, err)
	}
	return &Ticks{solution, err == nil, d}, nil
}

// Fit reports whether t, which may be nil, is the solution of d.
func (t *Ticks) Fit(d project.Duel) bool { return t != nil && Alike(t.of, d) }

// Alike reports whether two duels differ in nothing but their names.
func Alike(a, b project.Duel) bool {
	a.Name, a.Sides[duel.A].Name, a.Sides[duel.B].Name = b.Name, b.Sides[duel.A].Name, b.Sides[duel.B].Name
	return reflect.DeepEqual(a, b)
}

// Quick reports whether [SolveTicks] takes less than about a tenth of a second.
func Quick(d project.Duel) bool {
	equations := d.Sides[duel.A].Bullets + 2*d.Sides[duel.B].Bullets + 2 // for each tick
	return d.Ticks*equations*equations <= 50_000
}

func duellists(d project.Duel) (both duel.Duel) {
	for side, s := range d.Sides {
		both[side] = duel.Duellist{Accuracy: s.Accuracy(), Bullets: int(s.Bullets)}
	}
	return both
}

func clockOf(d project.Duel) duel.Clock { return duel.Clock{Ticks: int(d.Ticks), Volley: d.Volley} }

// solution is as much as has been worked out of one duel. What has not, or does
// not exist, is nil.
type solution struct {
	project.Duel
	both  duel.Duel
	clock duel.Clock

	smooth     *duel.SmoothSolution
	ticks      *Ticks
	noisy      *duel.NoisySolution
	noisyTicks *ending
	// silentGap and noisyGap say why there is no smooth, or noisy, solution.
	silentGap, noisyGap *duel.NoSmoothError
}

// ending is how a duel ends under one solution, and how far that can be trusted.
type ending struct {
	duel.Outcome
	duel.Certificate
	certified bool
	onTicks   bool
}

func newSolution(d project.Duel) *solution {
	return &solution{Duel: d, both: duellists(d), clock: clockOf(d)}
}

func (s *solution) solveSmooth() (err error) {
	s.smooth, s.silentGap, err = ifSmooth(duel.SolveSmooth(s.both))
	return blame(s.Duel, err)
}

func (s *solution) solveNoisy() (err error) {
	if s.noisy, s.noisyGap, err = ifSmooth(duel.SolveNoisy(s.both)); err != nil {
		return blame(s.Duel, err)
	}
	noisy, err := duel.SolveNoisyTicks(s.both, s.clock.Ticks)
	if err != nil && !errors.Is(err, duel.ErrUncertified) {
		return blame(s.Duel, err)
	}
	s.noisyTicks = &ending{noisy.Outcome, noisy.Certificate, err == nil, true}
	return nil
}

// ifSmooth tells a duel that has no solution in continuous time from a faulty one.
func ifSmooth[T any](found T, err error) (*T, *duel.NoSmoothError, error) {
	if err == nil {
		return &found, nil, nil
	}
	if gap, ok := errors.AsType[*duel.NoSmoothError](err); ok {
		return nil, gap, nil
	}
	return nil, nil, err
}

func (s *solution) smoothEnding() *ending {
	if s.smooth == nil {
		return nil
	}
	return &ending{s.smooth.Outcome, s.smooth.Certificate, true, false}
}

func (s *solution) tickEnding() *ending {
	if s.ticks == nil {
		return nil
	}
	return &ending{s.ticks.Outcome, s.ticks.Certificate, s.ticks.Certified, true}
}

// ending is the one that the verdict gives: on the game's ticks, once that is known.
func (s *solution) ending() *ending {
	switch {
	case s.Noisy:
		return s.noisyTicks
	case s.ticks != nil:
		return s.tickEnding()
	}
	return s.smoothEnding()
}
