package balance

import (
	"context"
	"math"
	"slices"

	"ballast/solver/combat"
)

// Measure is what a target asks for.
type Measure int

// The measures.
const (
	Win     Measure = iota // the chance to win, 0 to 1
	HPLeft                 // the expected share of HP left, less the opponent's, −1 to 1
	Seconds                // the expected time to kill an opponent that does not fight back
	Attacks                // the expected number of attacks that kill such an opponent
	Edge                   // the logarithm of what a class gives for its cost, as in [Value]
)

// logWorth is Edge as if all classes cost the same.
const logWorth = Edge + 1

// Everyone is the Against of a target that is about all other classes.
const Everyone = -1

// Band is a closed range of values. An end that is left open is infinite.
type Band struct{ Min, Max float64 }

// Target asks that a measure of Class against another class be within
// Tolerance of Value. Edges count as met, within 1e-9. Under the orders First
// and Second, Class takes that seat.
//
// With Group, Each or At, one target asks for several things, each a [Part].
// A class is never its own opponent.
type Target struct {
	Class, Against   int
	Measure          Measure
	Value, Tolerance float64

	// Band, if not nil, takes the place of Value. A Tolerance widens it at both ends.
	Band *Band
	// Group, if not empty, takes the place of Class. The target must hold for each of these.
	Group []int
	// AgainstGroup, if not empty, takes the place of Against. As with Everyone, the
	// target is about the average over these opponents.
	AgainstGroup []int
	// Each makes the target hold against every one of those opponents, and not on average.
	Each bool
	// At makes it hold at every combination of these values of the game's variables.
	At []VariableValues
	// Encounter, if not nil, takes the place of the classes on both sides. The
	// measure must then be Win or HPLeft.
	Encounter Encounter
	// IfPossible lets [Solve] give this target up if it finds no roster that meets it
	// along with the others.
	IfPossible bool

	// A search reads a simulated target with less effort, and keeps a margin from the ends of its band.
	effort        combat.Effort
	expectedError float64 // the standard error that the check will have
	// plateau is +1 for an encounter that the party is too sure to win today, and −1 for one that it is too sure to lose.
	plateau int
}

// VariableValues lists some values of one of Problem.Variables.
type VariableValues struct {
	Variable int
	Values   []float64
}

// Encounter is a fight among any number of classes. Its methods are called from
// several goroutines at once. No direction is assumed for any stat.
type Encounter interface {
	// Classes lists the classes that take part, once each. There is at least one.
	Classes() []int
	// Measure returns Win or HPLeft for the first side. It may read the stats of its
	// classes, the bonuses and the variables, and must give the same result for the same
	// values. Its errors are treated as those of [Game.Bout].
	Measure(ctx context.Context, engine *combat.Engine, v *Values, measure Measure, effort combat.Effort) (combat.Estimate, error)
}

// Part is one of the things that a target asks for.
type Part struct {
	Target int // an index into Problem.Targets
	// Against is Everyone for an average, even over a group. For an encounter, Class is so too.
	Class, Against int
	At             []float64 // a value for each of the target's At
}

// Accepts returns the values that meet the target.
func (t Target) Accepts() Band {
	aim := t.aim()
	return Band{aim.Min - t.Tolerance, aim.Max + t.Tolerance}
}

// aim returns the values that meet the target with no tolerance.
func (t Target) aim() Band {
	if t.Band != nil {
		return *t.Band
	}
	return Band{t.Value, t.Value}
}

// unit is what a miss of the target is measured in.
func (t Target) unit() float64 {
	aim := t.aim()
	size := aim.Max
	if math.IsInf(size, 1) {
		size = aim.Min
	}
	if (t.Measure == Seconds || t.Measure == Attacks) && size > 0 {
		return size
	}
	return 1
}

// favourite returns the class that a target of one part wants to win, and its opponent.
func (t Target) favourite() (class, against int, ok bool) {
	switch aim := t.aim(); {
	case t.Measure != Win || t.Encounter != nil:
	case aim.Min > 0.5:
		return t.Class, t.Against, true
	case aim.Max < 0.5 && t.Against != Everyone:
		return t.Against, t.Class, true
	}
	return t.Class, t.Against, false
}

// opponents lists those that a target sets against one of its classes.
func (p Problem) opponents(t Target, class int) []int {
	var opponents []int
	switch {
	case len(t.AgainstGroup) > 0:
		opponents = distinct(t.AgainstGroup)
	case t.Against == Everyone:
		opponents = indices(len(p.Units))
	default:
		opponents = []int{t.Against}
	}
	return slices.DeleteFunc(opponents, func(other int) bool { return other == class })
}

// classesIn lists the classes that a target of one part is about, its own first.
func (p Problem) classesIn(t Target) []int {
	if t.Encounter != nil {
		return t.Encounter.Classes()
	}
	return slices.Insert(p.opponents(t, t.Class), 0, t.Class)
}

// split returns the problem with each target replaced by one for each of its parts, and
// those parts. The searches work only on problems of this form.
func (p Problem) split() (Problem, []Part) {
	var targets []Target
	var parts []Part
	for index, whole := range p.Targets {
		matchups := p.matchups(whole)
		for _, at := range combinations(whole.At) {
			targets, parts = slices.Grow(targets, len(matchups)), slices.Grow(parts, len(matchups))
			for _, t := range matchups {
				t.At = at
				part := Part{Target: index, Class: t.Class, Against: t.Against}
				for _, variable := range at {
					part.At = append(part.At, variable.Values[0])
				}
				targets, parts = append(targets, t), append(parts, part)
			}
		}
	}
	p.Targets = targets
	return p, parts
}

// matchups returns a target for each of a target's classes or, with Each, for each pair.
func (p Problem) matchups(t Target) (targets []Target) {
	if t.Encounter != nil {
		t.Class, t.Against = Everyone, Everyone
		return []Target{t}
	}
	classes := []int{t.Class}
	if len(t.Group) > 0 {
		classes = distinct(t.Group)
	}
	for _, class := range classes {
		one, opponents := t, p.opponents(t, class)
		one.Class, one.Group, one.Each = class, nil, false
		if average := t.Against == Everyone || len(t.AgainstGroup) > 0; average && !t.Each && len(opponents) > 0 {
			one.Against = Everyone
			targets = append(targets, one)
			continue
		}
		if targets == nil {
			targets = make([]Target, 0, len(classes)*len(opponents))
		}
		for _, against := range opponents {
			one.Against, one.AgainstGroup = against, nil
			targets = append(targets, one)
		}
	}
	return targets
}

// combinations returns every way to give each variable just one of its values.
func combinations(at []VariableValues) [][]VariableValues {
	all := [][]VariableValues{nil}
	for _, variable := range at {
		var longer [][]VariableValues
		for _, before := range all {
			for _, value := range variable.Values {
				longer = append(longer, append(slices.Clip(before), VariableValues{variable.Variable, []float64{value}}))
			}
		}
		all = longer
	}
	return all
}

// distinct returns some indices in rising order, once each.
func distinct[T ~int](list []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(list)))
}

// indices returns 0 to n-1.
func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
