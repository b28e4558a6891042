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
	"sync/atomic"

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

// grid lays out limits, with the other properties of r.
func (p Problem) grid(l Limits, current float64, r tune.Range) tune.Grid {
	r.Min, r.Max, r.Step, r.Relative = l.Min, l.Max, l.Step, p.Sizing == Relative
	return tune.NewGrid(r, current)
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
	// Offset is what the stat has over the number that the designer sees, such as the 3 of
	// dice that are typed as 2d6+3. A relative change is a ratio of the numbers that are seen.
	Offset float64
}

// free reports whether the search may move the knob.
func (k Knob) free() bool { return !k.Locked && k.Limits.open() }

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

// Sizing says how the size of a change is measured.
type Sizing int

// The ways to measure a change. A patch's distance is the sum over the numbers that it changes.
const (
	// ByRange is |new − old| ÷ (Max − Min).
	ByRange Sizing = iota
	// Relative is ln(new ÷ old)² + 0.01. A change from, to or across 0 counts as going to the
	// last step before 0, plus the square of its share of the range.
	Relative
)

// Problem is a roster, what may be changed in it, and what is wanted of it.
// Classes are indices into Units.
type Problem struct {
	// simulated, during a search, is set once it has read a fight that is simulated.
	simulated *atomic.Bool

	Units []combat.Unit
	// Stats holds each class's values of the designer's own stats. It may be nil.
	Stats [][]float64
	// Costs holds each class's cost, or 0 if it has none. It may be nil.
	Costs     []float64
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
	Sizing       Sizing
	// KeepOrder lists stats in which no class may fall below one that it is above today.
	// They may draw level, and those that are level may part. Damage counts the mean of the dice.
	KeepOrder []Stat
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

// stats returns a view of the classes' stats, through which p can be changed.
func (p Problem) stats() *Values { return &Values{Units: p.Units, Stats: p.Stats, Costs: p.Costs} }

// Apply returns p with the changes made, and leaves p as it was.
func (p Problem) Apply(changes []Change) Problem {
	p.Units, p.Stats, p.Costs = slices.Clone(p.Units), cloneRows(p.Stats), slices.Clone(p.Costs)
	p.Bonuses, p.Variables = slices.Clone(p.Bonuses), slices.Clone(p.Variables)
	stats := p.stats()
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
