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

// KnownGrid is [Arena.Grid] without the wait. A fight with state that the engine does not remember is missing, and has 0.
func (a *Arena) KnownGrid(ctx context.Context, measure project.Measure) (values [][]float64, missing [][]bool) {
	remembered, cancel := context.WithCancel(ctx)
	cancel() // The engine still gives what it remembers.
	values, missing = square(a.Len()), make([][]bool, a.Len())
	for i := range values {
		missing[i] = make([]bool, a.Len())
		for j := range values[i] {
			if i == j {
				continue
			}
			pair := a.Pair(i, j)
			value, err := pair.Measure(remembered, measure)
			if err != nil && !pair.HasState() {
				value, err = pair.Measure(ctx, measure)
			}
			if err != nil {
				value, missing[i][j] = 0, true
			}
			values[i][j] = value
		}
	}
	return values, missing
}
