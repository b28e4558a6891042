package project

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ballast/solver/rules"
)

// Encounter is a fight between two sides, each of any number of units from the roster.
type Encounter struct {
	Name string
	// Sides are the party, for which results are given, and its enemies.
	Sides     [2][]Troop
	Targeting rules.Targeting
}

// Troop is some units of one class.
type Troop struct {
	Class string
	Count float64
}

// Counted reads "1 × Ogre" or "3 × Wolf".
func (t Troop) Counted() string { return Decimal(t.Count) + " × " + t.Class }

// String reads "Ogre" or "3 × Wolf".
func (t Troop) String() string {
	if t.Count == 1 {
		return t.Class
	}
	return t.Counted()
}

// The sides of an encounter.
const (
	Party   = 0
	Enemies = 1
)

// SideKeys are the keys of the two sides in a file.
var SideKeys = [2]string{"a", "b"}

const maxEncounters = 500

// CountField describes the size of a troop.
var CountField = Field[Troop]{Quantity{
	Key: "count", Label: "How many", Help: "How many units of this class fight on this side.",
	Min: 1, Max: rules.MaxUnits, Whole: true, Span: Limits{1, 12, 1}, Default: 1,
}, func(t *Troop) *float64 { return &t.Count }}

// EnemyPicks describes each rules.Targeting.
var EnemyPicks = []Choice{
	rules.FirstListed: {"first", "The first listed"},
	rules.Weakest:     {"weakest", "The weakest"},
	rules.Random:      {"random", "Any, at random"},
}

// RowName returns the encounter's name.
func (e Encounter) RowName() string { return e.Name }

// Clone returns an encounter that shares no memory with e.
func (e Encounter) Clone() Encounter {
	e.Sides = [2][]Troop{slices.Clone(e.Sides[Party]), slices.Clone(e.Sides[Enemies])}
	return e
}

// Units returns the number of units on a side.
func (e Encounter) Units(side int) (units int) {
	for _, troop := range e.Sides[side] {
		units += int(troop.Count)
	}
	return units
}

// CanBeFought reports whether both sides have a unit.
func (e Encounter) CanBeFought() bool { return e.Units(Party) > 0 && e.Units(Enemies) > 0 }

// Troops lists those of both sides.
func (e Encounter) Troops() []Troop { return slices.Concat(e.Sides[Party], e.Sides[Enemies]) }

// SideText reads "Warrior, 3 × Wolf".
func (e Encounter) SideText(side int) string {
	parts := make([]string, len(e.Sides[side]))
	for i, troop := range e.Sides[side] {
		parts[i] = troop.String()
	}
	return cmp.Or(strings.Join(parts, ", "), "nobody")
}

// Summary reads "Warrior, Cleric v 3 × Wolf".
func (e Encounter) Summary() string { return e.SideText(Party) + " v " + e.SideText(Enemies) }

// Sizes reads "2 v 3".
func (e Encounter) Sizes() string { return fmt.Sprint(e.Units(Party), " v ", e.Units(Enemies)) }

// MainEnemy returns which troop of the enemies is the most numerous, and the last of equals.
func (e Encounter) MainEnemy() (troop int) {
	for i, other := range e.Sides[Enemies] {
		if other.Count >= e.Sides[Enemies][troop].Count {
			troop = i
		}
	}
	return troop
}

// AddEncounter adds one to start from: the last one's party, or else the first class with those that share its first
// tag, against the first class that is left. Without such a party it is the first class against the last.
func (r *Roster) AddEncounter() {
	e := Encounter{Name: FreeName("New encounter", Names(r.Encounters))}
	if len(r.Classes) > 0 {
		e.Sides = [2][]Troop{{{r.Classes[0].Name, 2}}, {{r.Classes[len(r.Classes)-1].Name, 2}}}
	}
	if party, others := r.firstParty(); len(party) > 1 && len(others) > 0 {
		e.Sides = [2][]Troop{party[:min(len(party), usualParty)], {{others[0].Class, 2}}}
	}
	if len(r.Encounters) > 0 {
		e.Sides[Party] = r.Encounters[len(r.Encounters)-1].Clone().Sides[Party]
	}
	r.Encounters = append(r.Encounters, e)
}

// usualParty is the most classes that a new encounter puts in its party.
const usualParty = 4

// firstParty divides the classes by whether they have the first tag of the first one.
func (r *Roster) firstParty() (party, others []Troop) {
	for _, c := range r.Classes {
		if tags := r.Classes[0].Tags; len(tags) > 0 && c.HasTag(tags[0]) {
			party = append(party, Troop{c.Name, 1})
		} else {
			others = append(others, Troop{c.Name, 1})
		}
	}
	return party, others
}

// AddTroop puts one more class on a side of encounter i: the first that is not in the encounter yet, if there is one.
func (r *Roster) AddTroop(i, side int) {
	e := &r.Encounters[i]
	unused := slices.IndexFunc(r.Classes, func(c Class) bool {
		return !slices.ContainsFunc(e.Troops(), func(t Troop) bool { return t.Class == c.Name })
	})
	if len(r.Classes) > 0 {
		e.Sides[side] = append(e.Sides[side], Troop{r.Classes[max(unused, 0)].Name, 1})
	}
}

// RenameEncounter renames encounter i. Its targets follow.
func (r *Roster) RenameEncounter(i int, name string) {
	for k := range r.Targets {
		if t := &r.Targets[k]; t.Encounter == r.Encounters[i].Name {
			t.Encounter = name
		}
	}
	r.Encounters[i].Name = name
}

// DeleteEncounter removes encounter i, with its targets.
func (r *Roster) DeleteEncounter(i int) {
	name := r.Encounters[i].Name
	r.Encounters = slices.Delete(r.Encounters, i, i+1)
	r.Targets = slices.DeleteFunc(r.Targets, func(t Target) bool { return t.Encounter == name })
}

// EncounterTarget returns a target to start from: the party should mostly win.
func EncounterTarget(name string) Target {
	return Target{Encounter: name, Band: Band{0.75, 0.9}, HasBand: true}
}

// UnfoughtTargets names the encounter of each target that cannot be checked, as one side has nobody on it.
func (r *Roster) UnfoughtTargets() (encounters []string) {
	for _, t := range r.Targets {
		if i := Index(r.Encounters, t.Encounter); i >= 0 && !r.Encounters[i].CanBeFought() {
			encounters = append(encounters, t.Encounter)
		}
	}
	return encounters
}

// MeasuresFor lists those that a target may have.
func (r *Roster) MeasuresFor(t *Target) []Measure {
	if t.Encounter != "" {
		return []Measure{Win, HPLeft}
	}
	return r.UsableMeasures()
}

func (r *Roster) validateEncounterTarget(at place, t *Target) error {
	switch {
	case t.Class+t.Group+t.Against+t.AgainstGroup != "" || t.Each:
		return at.fault("encounter", errors.New("cannot stand beside class, group, against, against_group or each"))
	case !slices.Contains(r.MeasuresFor(t), t.Measure):
		return at.fault(Measures[t.Measure].Key, errors.New("is no measure of an encounter; use win or hp_left"))
	}
	return at.fault("encounter", checkRefers("encounter", r.Encounters, t.Encounter))
}

// deleteEncountersWith removes every encounter in which one of some classes fights.
func (r *Roster) deleteEncountersWith(classes map[string]bool) {
	for i, e := range slices.Backward(slices.Clone(r.Encounters)) {
		if slices.ContainsFunc(e.Troops(), func(t Troop) bool { return classes[t.Class] }) {
			r.DeleteEncounter(i)
		}
	}
}

// keepTroopsOf takes all but some classes out of every encounter.
func (r *Roster) keepTroopsOf(classes map[string]bool) {
	for i := range r.Encounters {
		for side, troops := range r.Encounters[i].Sides {
			r.Encounters[i].Sides[side] = slices.DeleteFunc(troops, func(t Troop) bool { return !classes[t.Class] })
		}
	}
}

func (r *Roster) validateEncounters(known func(class string) error) error {
	if err := checkRows("encounter", r.Encounters, maxEncounters, Encounter.RowName); err != nil {
		return err
	}
	for i, e := range r.Encounters {
		at := row("encounter", i, e.Name)
		for side, troops := range e.Sides {
			for k, troop := range troops {
				if err := troop.validate(place{parent: &at, kind: SideKeys[side], index: k}, known); err != nil {
					return err
				}
			}
			if e.Units(side) > rules.MaxUnits {
				return at.fault(SideKeys[side], fmt.Errorf("may have at most %d units, not %d", rules.MaxUnits, e.Units(side)))
			}
		}
	}
	return nil
}

func (t Troop) validate(at place, known func(class string) error) error {
	if t.Class == "" {
		return at.fault("class", errors.New("must not be empty"))
	}
	return cmp.Or(at.fault("class", known(t.Class)), at.fault(CountField.Key, CountField.Check(t.Count)))
}
