// Package balance finds the smallest change to a roster that meets a
// designer's targets, or proves that there is none and says why.
//
// The rules are those of package combat, unless a [Game] gives others.
//
// Two searches share the work. A complete search places one class after
// another, which proves a roster nearest, proves that none exists, or counts
// them all. A local search repairs and shrinks one roster, on grids of any size.
package balance

import (
	"slices"

	"ballast/solver/combat"
	"ballast/solver/internal/tune"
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

// open reports whether the limits leave anything to choose.
func (l Limits) open() bool { return l.Min < l.Max }

func (l Limits) grid(current float64, whole, positive bool) tune.Grid {
	return tune.NewGrid(tune.Range{Min: l.Min, Max: l.Max, Step: l.Step, Whole: whole, Positive: positive}, current)
}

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
	// Whole rounds the steps to whole numbers, and Positive leaves out a step at 0.
	// Shots are whole in any case. Under the built-in rules, HP, Interval and Shots
	// are positive in any case.
	Whole, Positive bool
}

// Variable is a number of the whole game, which only a [Game] can give a meaning.
type Variable struct {
	Value  float64
	Limits Limits // if zero, Value is fixed
	Whole  bool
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
	Units []combat.Unit
	// Stats holds each class's values of the designer's own stats. It may be nil.
	Stats     [][]float64
	Bonuses   []Bonus
	Variables []Variable
	Rules     combat.Rules
	// Game, if not nil, takes the place of the built-in rules. Only the Order of
	// Rules then counts, and the Units need only be what the Game can use.
	Game Game
	// TrueCounters makes every favourite also win over half of its fights when
	// firing second. The favourite of a Win target above 50% is its Class, and
	// of one below 50% its opponent.
	TrueCounters bool
	Knobs        []Knob
	Targets      []Target
}

// Change gives a knob, a bonus or a variable a new value.
type Change struct {
	// One of these is an index into the Problem's list of that name, and the others are -1.
	Knob, Bonus, Variable int
	From, To              float64
}

// numberOf returns the number that a change is about.
func (p Problem) numberOf(c Change) Number {
	switch {
	case c.Knob >= 0:
		return Number{ClassStat, p.Knobs[c.Knob].Class, p.Knobs[c.Knob].Stat}
	case c.Bonus >= 0:
		return Number{Kind: BonusMultiplier, Index: c.Bonus}
	}
	return Number{Kind: GameVariable, Index: c.Variable}
}

// limitsOf returns the limits of the number that a change is about, widened to hold today's value.
func (p Problem) limitsOf(c Change) Limits {
	switch {
	case c.Knob >= 0:
		return p.Knobs[c.Knob].Limits.holding(c.From)
	case c.Bonus >= 0:
		return p.Bonuses[c.Bonus].Limits.holding(c.From)
	}
	return p.Variables[c.Variable].Limits.holding(c.From)
}

// Apply returns p with the changes made, and leaves p as it was.
func (p Problem) Apply(changes []Change) Problem {
	p.Units, p.Stats = slices.Clone(p.Units), cloneRows(p.Stats)
	p.Bonuses, p.Variables = slices.Clone(p.Bonuses), slices.Clone(p.Variables)
	stats := Values{Units: p.Units, Stats: p.Stats}
	for _, c := range changes {
		switch n := p.numberOf(c); n.Kind {
		case ClassStat:
			stats.set(n, c.To)
		case BonusMultiplier:
			p.Bonuses[n.Index].Multiplier = c.To
		case GameVariable:
			p.Variables[n.Index].Value = c.To
		}
	}
	return p
}

// without returns p with the number that a change is about held at today's value.
func (p Problem) without(c Change) Problem {
	switch {
	case c.Knob >= 0:
		return p.withLock(c.Knob, true)
	case c.Bonus >= 0:
		p.Bonuses = slices.Clone(p.Bonuses)
		p.Bonuses[c.Bonus].Limits = Limits{}
	default:
		p.Variables = slices.Clone(p.Variables)
		p.Variables[c.Variable].Limits = Limits{}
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
	p.Knobs, p.Bonuses, p.Variables = nil, slices.Clone(p.Bonuses), slices.Clone(p.Variables)
	for i := range p.Bonuses {
		p.Bonuses[i].Limits = Limits{}
	}
	for i := range p.Variables {
		p.Variables[i].Limits = Limits{}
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
