package game

import (
	"context"
	"errors"
	"math"
	"time"

	"ballast/solver/combat"
	"ballast/solver/formula"
	"ballast/solver/rules"
)

// Explain works out each line of the rules for the class's first shot at its opponent.
func (p Pair) Explain() ([]rules.Step, error) {
	game, err := p.arena.design.Game()
	if err != nil {
		return nil, err
	}
	return game.Explain(p.underRules()), nil
}

// Bonus returns the product of the class's bonuses against its opponent.
func (p Pair) Bonus() float64 { return p.bonus }

// Shot is the chance of each amount that a shot may deal, in ascending order. A miss is 0.
type Shot []combat.Point

// Mean returns what the shot deals on average.
func (s Shot) Mean() (mean float64) {
	for _, amount := range s {
		mean += amount.Value * amount.Chance
	}
	return mean
}

// FirstShot returns what the class's first shot may deal.
func (p Pair) FirstShot() (Shot, error) {
	return workOut(p, func(_ *combat.Engine, b combat.Bout) (Shot, error) { return b.A.FirstShot(), nil })
}

// FullHP returns the class's hit points when it is unhurt, which a formula may give.
func (p Pair) FullHP() (float64, error) {
	if p.arena.game == nil {
		return p.class.HP, nil
	}
	return workOut(p, func(_ *combat.Engine, b combat.Bout) (float64, error) {
		return b.B.HP / (1 - b.B.Missing), nil
	})
}

// MeanAttacks returns how many attacks the class needs on average to kill an opponent that does not
// fight back. It is +Inf if it may never kill, and NaN if the fight is too large to work out.
func (p Pair) MeanAttacks(ctx context.Context) (float64, error) {
	attacks, err := workOut(p, func(e *combat.Engine, b combat.Bout) (float64, error) {
		return e.MeanAttacks(ctx, b.A)
	})
	if errors.Is(err, combat.ErrTooLarge) {
		return math.NaN(), nil
	}
	return attacks, err
}

// Story plays the fight once. The same seed gives the same story.
func (p Pair) Story(ctx context.Context, seed uint64) (combat.Story, error) {
	return workOut(p, func(_ *combat.Engine, b combat.Bout) (combat.Story, error) {
		return b.Tell(ctx, p.arena.Order(), seed)
	})
}

// withPairNamed returns, for an error that a formula gave, that of a pair in whose fight a formula
// fails. It returns any other error as it is, and that one too if no such pair is found soon.
func (a *Arena) withPairNamed(ctx context.Context, err error) error {
	if _, ofFormula := errors.AsType[*formula.LineError](err); !ofFormula {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second/2)
	defer cancel()
	if fault := a.RuleFault(ctx); isFault(fault) {
		return fault
	}
	return err
}

// RuleFault applies the rules to every pair in play, and returns the first error that a formula gives.
// The first class meets every other at the start, so a fault of one class is found even if ctx ends early.
func (a *Arena) RuleFault(ctx context.Context) error {
	for i := 0; a.game != nil && i < a.Len(); i++ {
		for j := i; j < a.Len() && ctx.Err() == nil; j++ {
			if _, err := a.Pair(i, j).FirstShot(); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}
