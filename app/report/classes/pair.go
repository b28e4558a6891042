package classes

import (
	"errors"
	"fmt"
	"math"

	"ballast/app/project"
	"ballast/solver/combat"
)

// pair is one fight, with what is needed to name it and to remember its result.
type pair struct {
	a, b           *fighter
	bonusA, bonusB float64
	rules          combat.Rules
	memo           *Memo
}

func (p pair) fight() combat.Fight {
	return combat.Fight{A: p.a.unit, B: p.b.unit, BonusA: p.bonusA, BonusB: p.bonusB, Rules: p.rules}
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
func (p pair) outcome() (combat.Outcome, error) {
	fight := p.fight()
	if plain, ok := fight.Plain(); ok { // Quicker to work out than to look up.
		return combat.PlainOutcome(plain.HitsA, plain.HitsB, plain.AccuracyA, plain.AccuracyB), nil
	}
	if p.a.row > p.b.row { // One entry serves both sides.
		o, err := p.swapped().outcome()
		return o.Swapped(), err
	}
	found, err := p.memo.recall(p, project.Win, func() (remembered, error) {
		o, err := fight.Outcome()
		if errors.Is(err, combat.ErrTooLarge) {
			nan := math.NaN()
			return remembered{outcome: combat.Outcome{Ahead: nan, Tied: nan, Behind: nan, Stalemate: nan}}, nil
		}
		return remembered{outcome: o}, err
	})
	return found.outcome, p.blame(err)
}

// measure returns a's result under the rules' turn order, or NaN if the fight is too large to work out.
func (p pair) measure(m project.Measure) (float64, error) {
	if m == project.Win {
		o, err := p.outcome()
		return o.Odds(p.rules.Order).Win, err
	}
	found, err := p.memo.recall(p, m, func() (remembered, error) {
		if m == project.HPLeft {
			left, err := p.fight().HPLeft()
			return remembered{value: left}, err
		}
		byA, _ := p.fight().Attacks()
		kill, err := byA.Kill()
		return remembered{value: kill.MeanSeconds()}, err
	})
	if errors.Is(err, combat.ErrTooLarge) {
		return math.NaN(), nil
	}
	return found.value, p.blame(err)
}

// hits is how many landed shots each side needs: on average, unless fixed.
type hits struct {
	a, b           float64
	fixedA, fixedB bool
}

// hits is NaN for a side where that cannot be worked out, as its outcome will tell.
func (p pair) hits() hits {
	count := func(attack combat.Attack) (float64, bool) {
		n, fixed, err := attack.HitsToKill()
		if err != nil {
			return math.NaN(), false
		}
		return n, fixed
	}
	var h hits
	byA, byB := p.fight().Attacks()
	h.a, h.fixedA = count(byA)
	h.b, h.fixedB = count(byB)
	return h
}

// HitsToKill returns how many landed shots class i needs to kill class j: on
// average, unless fixed, and +Inf if it cannot.
func (a *Arena) HitsToKill(i, j int) (count float64, fixed bool) {
	h := a.pair(i, j).hits()
	return h.a, h.fixedA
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
