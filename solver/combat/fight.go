package combat

import (
	"cmp"
	"context"
)

// Outcome is how a fight ends before the turn order is applied. Its chances
// sum to 1.
type Outcome struct {
	Ahead     float64 // A kills strictly earlier
	Tied      float64 // both kills fall on one instant
	Behind    float64 // B kills strictly earlier
	Stalemate float64 // nobody can be hurt
}

// Odds settles the ties by the turn order.
func (o Outcome) Odds(order Order) Odds {
	won, lost := order.tieShares()
	return Odds{
		Win:  clamp(o.Ahead + won*o.Tied),
		Draw: clamp(o.Stalemate + (1-won-lost)*o.Tied),
		Loss: clamp(o.Behind + lost*o.Tied),
	}
}

// Swapped returns the same outcome from B's side.
func (o Outcome) Swapped() Outcome {
	o.Ahead, o.Behind = o.Behind, o.Ahead
	return o
}

// tieShares returns the chances that A, and that B, strikes before the other
// when both attack on one instant.
func (o Order) tieShares() (a, b float64) {
	switch o {
	case First:
		return 1, 0
	case Second:
		return 0, 1
	case Simultaneous:
		return 0, 0
	default:
		return 0.5, 0.5
	}
}

// Attacks splits the fight into its two independent halves.
func (f Fight) Attacks() (byA, byB Attack) {
	return Attack{f.A, f.B, f.BonusA, f.Rules}, Attack{f.B, f.A, f.BonusB, f.Rules}
}

// Bout applies the built-in rules to both halves of the fight. It does not
// allocate if both units deal fixed damage.
func (f Fight) Bout() (b Bout, err error) {
	byA, byB := f.Attacks()
	if err := cmp.Or(byA.check(), byB.checkBlow()); err != nil {
		return b, err
	}
	byA.fill(&b.A)
	byB.fill(&b.B)
	return b, nil
}

// Odds returns A's exact chances under the fight's turn order. For the other
// measures, to give up on a long fight, or to remember results, use an [Engine].
func (f Fight) Odds() (Odds, error) {
	bout, err := f.Bout()
	if err != nil {
		return Odds{}, err
	}
	var forgetful *Engine
	outcome, err := forgetful.Outcome(context.Background(), bout)
	return outcome.Odds(f.Rules.Order), err
}
