package combat

import "cmp"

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

// Odds returns A's exact chances under the fight's turn order.
func (f Fight) Odds() (Odds, error) {
	outcome, err := f.Outcome()
	return outcome.Odds(f.Rules.Order), err
}

// Outcome returns the exact chances of who kills first. It does not allocate
// if the fight is [Fight.Plain].
func (f Fight) Outcome() (Outcome, error) {
	if p, ok := f.Plain(); ok {
		return PlainOutcome(p.HitsA, p.HitsB, p.AccuracyA, p.AccuracyB), nil
	}
	a, b, err := f.kills()
	if err != nil {
		return Outcome{}, err
	}
	return Race(a, b)
}

func (f *Fight) kills() (a, b Kill, err error) {
	byA, byB := f.Attacks()
	if a, err = byA.Kill(); err != nil {
		return a, b, err
	}
	b, err = byB.Kill()
	return a, b, err
}

// Plain is a fight that comes down to the arguments of [PlainOutcome]. A side
// that cannot hurt the other has one hit to land, at accuracy 0.
type Plain struct {
	HitsA, HitsB         int     // that each side must land
	AccuracyA, AccuracyB float64 // after evasion
}

// Plain reports whether the fight is valid, and both units fire single shots
// of fixed damage on the same instants. If so, it returns all that matters.
func (f Fight) Plain() (p Plain, ok bool) {
	if f.A.Shots != 1 || f.B.Shots != 1 || !f.A.clock().same(f.B.clock()) {
		return p, false
	}
	byA, byB := f.Attacks()
	if cmp.Or(byA.check(), byB.checkBlow()) != nil {
		return p, false
	}
	if p.HitsA, p.AccuracyA, ok = byA.plain(); ok {
		p.HitsB, p.AccuracyB, ok = byB.plain()
	}
	return p, ok
}
