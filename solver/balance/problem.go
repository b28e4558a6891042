// Package balance finds the smallest change to a roster that meets a
// designer's targets, or proves that there is none and says why.
//
// Two engines share the work. A complete search places one class after
// another, which proves a roster nearest, proves that none exists, or counts
// them all. A local search repairs and shrinks one roster, on grids of any size.
package balance

import (
	"slices"

	"ballast/solver/combat"
)

// Limits are the values Min, Min+Step, … up to Max. With Min = Max the number is
// never changed. A Step of 0 stands for a power of ten that gives 100 to 1,000
// values. There may be at most a billion steps.
//
// Limits never force a change. Today's value is always allowed, at no cost, even
// if it is off the steps. If it is outside the limits, they are taken to widen
// just enough to hold it, with the steps still counted from Min. Distances are
// then shares of the widened range.
type Limits struct{ Min, Max, Step float64 }

// holding returns the limits widened to hold a value.
func (l Limits) holding(value float64) Limits {
	return Limits{min(l.Min, value), max(l.Max, value), l.Step}
}

// Knob is one stat of one class that has limits.
type Knob struct {
	Class  int
	Stat   Stat
	Limits Limits
	Locked bool // left alone, but [WhyNot] may suggest opening it
}

// Bonus multiplies the damage that any of Attackers deals to any of Defenders.
// All bonuses that match are multiplied together.
type Bonus struct {
	Attackers, Defenders []int
	Multiplier           float64
	Limits               Limits // if zero, Multiplier is fixed
}

// Measure is what a target asks for.
type Measure int

// The measures.
const (
	Win     Measure = iota // the chance to win, 0 to 1
	HPLeft                 // the expected share of HP left, less the opponent's, −1 to 1
	Seconds                // the expected time to kill an opponent that does not fight back
)

// Everyone is the Against of a target that asks for the average over all other classes.
const Everyone = -1

// Target asks that a measure of Class against another class be within
// Tolerance of Value. Edges count as met, within 1e-9. Under the orders First
// and Second, Class takes that seat.
type Target struct {
	Class, Against   int
	Measure          Measure
	Value, Tolerance float64
}

// favourite returns the class that the target wants to win, and its opponent.
func (t Target) favourite() (class, against int, ok bool) {
	switch {
	case t.Measure == Win && t.Value > 0.5:
		return t.Class, t.Against, true
	case t.Measure == Win && t.Value < 0.5 && t.Against != Everyone:
		return t.Against, t.Class, true
	}
	return t.Class, t.Against, false
}

// Problem is a roster, what may be changed in it, and what is wanted of it.
// Classes are indices into Units.
type Problem struct {
	Units   []combat.Unit
	Bonuses []Bonus
	Rules   combat.Rules
	// TrueCounters makes every favourite also win over half of its fights when
	// firing second. The favourite of a Win target above 50% is its Class, and
	// of one below 50% its opponent.
	TrueCounters bool
	Knobs        []Knob
	Targets      []Target
}

// Change gives a knob or a bonus a new value.
type Change struct {
	Knob, Bonus int // indices into the Problem's lists; the unused one is -1
	From, To    float64
}

// Apply returns p with the changes made, and leaves p as it was.
func (p Problem) Apply(changes []Change) Problem {
	p.Units, p.Bonuses = slices.Clone(p.Units), slices.Clone(p.Bonuses)
	for _, c := range changes {
		if c.Knob < 0 {
			p.Bonuses[c.Bonus].Multiplier = c.To
			continue
		}
		knob := p.Knobs[c.Knob]
		knob.Stat.set(&p.Units[knob.Class], c.To)
	}
	return p
}

// withLock returns p with a knob locked or opened.
func (p Problem) withLock(knob int, locked bool) Problem {
	p.Knobs = slices.Clone(p.Knobs)
	p.Knobs[knob].Locked = locked
	return p
}

// withoutLimits returns p with nothing left to choose.
func (p Problem) withoutLimits() Problem {
	p.Knobs, p.Bonuses = nil, slices.Clone(p.Bonuses)
	for i := range p.Bonuses {
		p.Bonuses[i].Limits = Limits{}
	}
	return p
}

// withOnly returns p with just the listed targets.
func (p Problem) withOnly(targets []int) Problem {
	all := p.Targets
	p.Targets = make([]Target, len(targets))
	for i, t := range targets {
		p.Targets[i] = all[t]
	}
	return p
}
