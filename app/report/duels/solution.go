package duels

import (
	"context"

	"ballast/app/game/shootout"
	"ballast/app/project"
	"ballast/solver/duel"
)

// solution is as much as has been worked out of one duel. What has not, or does
// not exist, is nil.
type solution struct {
	shootout.Duel

	// smooth and noisy are the duel with no ticks, if misses are not heard and if they are.
	smooth shootout.Continuous[duel.SmoothSolution]
	noisy  shootout.Continuous[duel.NoisySolution]
	// play is the best play of the duel as it is, and other that if misses were, or were not, heard.
	play, other *shootout.Play
	enemies     *duel.Enemies
}

func newSolution(d project.Duel) (*solution, error) {
	ready, err := shootout.New(d)
	return &solution{Duel: ready}, err
}

// solveContinuous solves the duel with no ticks, silent and noisy as is asked.
func (s *solution) solveContinuous(silent, noisy bool) (err error) {
	if silent {
		s.smooth, err = s.SolveSmooth()
	}
	if noisy && err == nil {
		s.noisy, err = s.SolveNoisy()
	}
	return err
}

// solveOther leaves out a duel that would take long, since it is only for comparison.
func (s *solution) solveOther(ctx context.Context) (err error) {
	other := s.Heard(!s.Noisy)
	if other.Quick() || other.Noisy && other.Rules.CheckSize(other.Duellists) == nil {
		s.other, err = other.Solve(ctx, nil)
	}
	return err
}

func (s *solution) fitEnemies(ctx context.Context) error {
	if len(s.Enemies) == 0 || s.play == nil {
		return nil
	}
	found, err := s.FitEnemies(ctx, s.play)
	s.enemies = &found
	return err
}

// plays returns the best plays with misses unheard and heard.
func (s *solution) plays() (silent, noisy *shootout.Play) {
	if s.Noisy {
		return s.other, s.play
	}
	return s.play, s.other
}

func (s *solution) smoothEnding() *shootout.Ending {
	smooth := s.smooth.Solution
	if smooth == nil {
		return nil
	}
	return &shootout.Ending{Outcome: smooth.Outcome, Certificate: smooth.Certificate, Certified: true}
}

// ending is the one that the verdict gives: on the game's ticks, once that is known.
func (s *solution) ending() *shootout.Ending {
	switch {
	case s.play != nil:
		return &s.play.Ending
	case s.Noisy:
		return nil
	}
	return s.smoothEnding()
}
