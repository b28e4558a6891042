package game

import (
	"context"

	"ballast/app/project"
	"ballast/solver/combat"
)

// HasState reports whether an effect touches the fight, or its formulas read hit points. Such a fight
// costs far more to work out, and may have to be simulated.
func (p Pair) HasState() bool {
	if p.arena.game == nil || !p.arena.game.MayHaveState() {
		return false
	}
	bout, err := p.bout()
	return err == nil && bout.HasState()
}

// ForChart returns the fight as one of many points of a chart, for which it turns to simulation sooner.
func (p Pair) ForChart() Pair {
	p.effort = combat.Brisk
	return p
}

// Sampling says whether [Pair.Measure] is simulated. It costs next to nothing once that has been worked out.
func (p Pair) Sampling(ctx context.Context, measure project.Measure) combat.Sampling {
	if !p.HasState() {
		return combat.Sampling{}
	}
	// A failure is for Measure to report.
	estimate, _ := workOut(p, func(e *combat.Engine, b combat.Bout) (estimate combat.Estimate, err error) {
		switch measure {
		case project.Win:
			_, estimate.Sampling, err = e.Odds(ctx, b, p.arena.Order())
			return estimate, err
		case project.HPLeft:
			return e.MeanHPLeft(ctx, b, p.arena.Order())
		}
		return e.MeanKill(ctx, b.A, measure == project.AttacksToKill) // An edge is made of times to kill.
	})
	return estimate.Sampling
}

// Known is [Pair.Measure] without the wait: it reports false for a fight with state that the engine does not remember.
func (p Pair) Known(ctx context.Context, measure project.Measure) (float64, bool) {
	if p.HasState() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithCancel(ctx)
		cancel() // The engine still gives what it remembers.
	}
	value, err := p.Measure(ctx, measure)
	return value, err == nil
}
