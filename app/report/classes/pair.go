package classes

import (
	"context"
	"errors"
	"fmt"
	"math"

	"ballast/app/project"
	"ballast/solver/combat"
)

// Memo remembers fights, so that a slider recomputes only its own row and column.
// The zero value is ready, and a nil Memo remembers nothing.
type Memo = combat.Engine

// pair is one fight, with what is needed to name it and to remember its result.
type pair struct {
	a, b           *fighter
	bonusA, bonusB float64
	rules          combat.Rules
	memo           *Memo
}

func (p pair) bout() (combat.Bout, error) {
	bout, err := combat.Fight{A: p.a.unit, B: p.b.unit, BonusA: p.bonusA, BonusB: p.bonusB, Rules: p.rules}.Bout()
	return bout, p.blame(err)
}

// plain reports whether the fight is one of those that cost next to nothing.
func (p pair) plain() bool {
	bout, err := p.bout()
	_, plain := bout.Plain()
	return err == nil && plain
}

func (p pair) series(ctx context.Context, epsilon float64) (combat.Series, error) {
	bout, err := p.bout()
	if err != nil {
		return combat.Series{}, err
	}
	s, err := p.memo.Series(ctx, bout, p.rules.Order, epsilon)
	return s, p.blame(err)
}

func (p pair) swapped() pair {
	p.a, p.b, p.bonusA, p.bonusB = p.b, p.a, p.bonusB, p.bonusA
	return p
}

// blame names the fight in a solver's error.
func (p pair) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s against %s: %w", p.a.class.Name, p.b.class.Name, err)
}

// outcome is all NaN for a fight that is too large to work out.
func (p pair) outcome(ctx context.Context) (combat.Outcome, error) {
	bout, err := p.bout()
	if err != nil {
		return combat.Outcome{}, err
	}
	o, err := p.memo.Outcome(ctx, bout)
	if errors.Is(err, combat.ErrTooLarge) {
		nan := math.NaN()
		return combat.Outcome{Ahead: nan, Tied: nan, Behind: nan, Stalemate: nan}, nil
	}
	return o, p.blame(err)
}

// measure returns a's result under the rules' turn order, or NaN if the fight is too large to work out.
func (p pair) measure(ctx context.Context, m project.Measure) (float64, error) {
	if m == project.Win {
		o, err := p.outcome(ctx)
		return o.Odds(p.rules.Order).Win, err
	}
	bout, err := p.bout()
	if err != nil {
		return 0, err
	}
	var value float64
	if m == project.HPLeft {
		value, err = p.memo.HPLeft(ctx, bout, p.rules.Order)
	} else {
		value, err = p.memo.MeanSeconds(ctx, bout.A)
	}
	if errors.Is(err, combat.ErrTooLarge) {
		return math.NaN(), nil
	}
	return value, p.blame(err)
}

// hits is how many landed shots each side needs: on average, unless fixed.
type hits struct {
	a, b           float64
	fixedA, fixedB bool
}

// hits is NaN for a side where that cannot be worked out, as its outcome will tell.
func (p pair) hits(ctx context.Context) (h hits) {
	h.a, h.fixedA = p.hitsToKill(ctx)
	h.b, h.fixedB = p.swapped().hitsToKill(ctx)
	return h
}

// hitsToKill is a's half of hits.
func (p pair) hitsToKill(ctx context.Context) (count float64, fixed bool) {
	bout, err := p.bout()
	if err == nil {
		count, fixed, err = p.memo.HitsToKill(ctx, bout.A)
	}
	if err != nil {
		return math.NaN(), false
	}
	return count, fixed
}

// HitsToKill returns how many landed shots class i needs to kill class j: on
// average, unless fixed, and +Inf if it cannot.
func (a *Arena) HitsToKill(i, j int) (count float64, fixed bool) {
	return a.pair(i, j).hitsToKill(context.Background())
}

func (h hits) String() string {
	return hitsText(h.a, h.fixedA) + " v " + hitsText(h.b, h.fixedB) + " hits"
}

func hitsText(n float64, fixed bool) string {
	switch {
	case math.IsInf(n, 1):
		return "∞"
	case math.IsNaN(n):
		return "?"
	case fixed:
		return project.Decimal(n)
	}
	return fmt.Sprintf("%.1f", n)
}
