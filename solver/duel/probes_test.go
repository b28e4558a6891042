package duel

import (
	"cmp"
	"context"
	"errors"
	"math"

	"ballast/solver"
)

// The reference has figures for strategies and searches that no solver returns. These reach them.

// errStrategySize says that a table lacks one row per bullet or one column per instant.
var errStrategySize = errors.New("the strategy does not fit the duel's bullets and ticks")

// certifyAny plays any two strategies against each other in a silent duel, and each
// against the best reply to it. It reads only their Hazard tables.
func certifyAny(d Duel, clock Clock, strategies [2]Strategy) (Outcome, Certificate, error) {
	g, err := newGame(d, clock)
	if err != nil {
		return Outcome{}, Certificate{}, err
	}
	if err := cmp.Or(g.checkHazards(A, strategies[A].Hazard), g.checkHazards(B, strategies[B].Hazard)); err != nil {
		return Outcome{}, Certificate{}, err
	}
	outcome, certificate := g.certify(strategies)
	return outcome, certificate, nil
}

func (g game) checkHazards(side Side, hazard [][]float64) error {
	if len(hazard) != g.bullets[side] {
		return errStrategySize
	}
	for _, row := range hazard {
		if len(row) != g.Ticks+1 {
			return errStrategySize
		}
		for _, chance := range row {
			if err := solver.CheckRange("hazard", chance, 0, 1); err != nil {
				return err
			}
		}
	}
	return nil
}

// onTicks moves every shot to the nearest tick of a Clock with volleys. The
// strategies are good but not optimal there: certifyAny tells how good, and
// SolveTicks does better. The error is a *solver.RangeError for "ticks".
func (s SmoothSolution) onTicks(ticks int) ([2]Strategy, error) {
	clock := Clock{Ticks: ticks, Volley: true}
	if err := clock.check(); err != nil {
		return [2]Strategy{}, err
	}
	return s.rounded(clock), nil
}

// dial is any one number that changes a duel, such as the exponent of a side's accuracy.
type dial struct {
	Min, Max float64
	Duel     func(setting float64) Duel // must not be nil
}

// makeFair returns the dial's setting at which the duel's value is 0. It needs
// different sides to be ahead at Min and at Max, and otherwise returns an
// *UnfairError. Other errors are those of SolveTicks.
func makeFair(ctx context.Context, d dial, rules Rules, progress solver.Progress) (float64, error) {
	if err := cmp.Or(
		solver.CheckRange("min", d.Min, -math.MaxFloat64, math.MaxFloat64),
		solver.CheckRange("max", d.Max, d.Min, math.MaxFloat64),
	); err != nil {
		return 0, err
	}
	search := fairSearch{rules: rules, progress: progress, duel: d.Duel}
	low, err := search.try(ctx, d.Min)
	if err != nil {
		return 0, err
	}
	high, err := search.try(ctx, d.Max)
	if err != nil {
		return 0, err
	}
	return search.between(ctx, low, high)
}
