package game

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"ballast/app/project"
	"ballast/solver/balance"
	"ballast/solver/combat"
	"ballast/solver/rules"
)

// Encounter is a fight between two sides, ready to be worked out. Its classes need not be in play.
// Its units are numbered from 0: the party's as listed, and then the enemies'.
type Encounter struct {
	project.Encounter
	arena     *Arena
	variables []float64
}

// ErrEmptySide is the error for an encounter that has nobody on one side.
var ErrEmptySide = errors.New("each side needs at least one unit")

// Encounter returns the fight of an encounter whose classes are all in the roster.
func (a *Arena) Encounter(e project.Encounter) Encounter { return Encounter{e, a, a.variables} }

// At returns the encounter with one of the roster's variables, by its index, at another value.
func (e Encounter) At(variable int, value float64) Encounter {
	e.variables = slices.Clone(e.variables)
	e.variables[variable] = value
	return e
}

// WithEnemies returns the encounter with another number of units in one troop of the enemies.
func (e Encounter) WithEnemies(troop, count int) Encounter {
	e.Encounter = e.Clone()
	e.Sides[project.Enemies][troop].Count = float64(count)
	return e
}

// classesAndSides lists an encounter's classes once each, and each side's units as indices into that list.
func classesAndSides(e project.Encounter) (classes []string, sides [2][]int) {
	for side, troops := range e.Sides {
		for _, troop := range troops {
			if !slices.Contains(classes, troop.Class) {
				classes = append(classes, troop.Class)
			}
			sides[side] = append(sides[side], slices.Repeat([]int{slices.Index(classes, troop.Class)}, int(troop.Count))...)
		}
	}
	return classes, sides
}

// encounterForSearch returns nil unless the encounter can be fought, by classes that are all in play.
func (a *Arena) encounterForSearch(e project.Encounter) balance.Encounter {
	game, err := a.design.Game()
	if err != nil || !e.CanBeFought() {
		return nil
	}
	names, sides := classesAndSides(e)
	for _, units := range sides {
		for u, class := range units {
			var inPlay bool
			if units[u], inPlay = a.byName[names[class]]; !inPlay {
				return nil
			}
		}
	}
	fighters := make([]rules.Fighter, a.Len())
	for i := range fighters {
		fighters[i] = a.fighters[i].Fighter
	}
	return game.EncounterForSearch(fighters, sides, e.Targeting)
}

func (e Encounter) underRules() (combat.Encounter, error) {
	if !e.CanBeFought() {
		return nil, ErrEmptySide
	}
	d := &e.arena.design
	game, err := d.Game()
	if err != nil {
		return nil, err
	}
	names, sides := classesAndSides(e.Encounter)
	fight := rules.Encounter{Sides: sides, Variables: e.variables, Targeting: e.Targeting}
	classes := make([]*project.Class, len(names))
	for i, name := range names {
		classes[i] = &d.Classes[project.Index(d.Classes, name)]
		table, err := curveTable(classes[i].Curve, d.Curves)
		if err != nil {
			return nil, fmt.Errorf("class %q: %w", name, err)
		}
		fight.Fighters = append(fight.Fighters, new(e.arena.fighterOf(*classes[i], table)))
	}
	fight.Bonus = func(attacker, defender int) float64 {
		product := 1.0
		for i := range d.Bonuses {
			if b := &d.Bonuses[i]; b.DealtBy(classes[attacker]) && b.TakenBy(classes[defender]) {
				product *= b.Multiplier
			}
		}
		return product
	}
	return game.Encounter(fight)
}

func (e Encounter) summary(ctx context.Context, q combat.Question) (summary *combat.Summary, err error) {
	q.Order = e.arena.Order()
	fight, err := e.underRules()
	if err == nil {
		summary, err = e.arena.engine.Summary(ctx, fight, q)
	}
	if err != nil {
		return nil, fmt.Errorf("encounter %q: %w", e.Name, err)
	}
	return summary, nil
}

// Summary returns how the encounter ends, without its timeline.
func (e Encounter) Summary(ctx context.Context, effort combat.Effort) (*combat.Summary, error) {
	return e.summary(ctx, combat.Question{Effort: effort})
}

// Detail is [Encounter.Summary] with the timeline, and with what each unit has left when its side wins.
func (e Encounter) Detail(ctx context.Context) (*combat.Summary, error) {
	return e.summary(ctx, combat.Question{Detailed: true})
}

// Story plays the encounter once. The same seed gives the same story.
func (e Encounter) Story(ctx context.Context, seed uint64) (combat.Story, error) {
	fight, err := e.underRules()
	if err != nil {
		return combat.Story{}, err
	}
	return fight.Tell(ctx, e.arena.Order(), seed)
}

// UnitNames names each unit. Those of a class that has several are numbered: "Wolf 2".
func (e Encounter) UnitNames() (names []string) {
	total, seen := map[string]float64{}, map[string]int{}
	for _, troop := range e.Troops() {
		total[troop.Class] += troop.Count
	}
	for _, troop := range e.Troops() {
		for range int(troop.Count) {
			name := troop.Class
			seen[name]++
			if total[name] > 1 {
				name = fmt.Sprint(name, " ", seen[name])
			}
			names = append(names, name)
		}
	}
	return names
}

// UsualHP returns the middle of the hit points of the classes in play, or 100 if there are none.
func UsualHP(d project.Design) float64 {
	var all []float64
	a, err := NewArena(d, nil)
	for i := 0; err == nil && i < a.Len(); i++ {
		if hp, err := a.Pair(i, i).FullHP(); err == nil {
			all = append(all, hp)
		}
	}
	if len(all) == 0 {
		return 100
	}
	slices.Sort(all)
	return all[len(all)/2]
}

// squadsAsEncounter works out squads that the quicker method for two classes cannot.
func (p Pair) squadsAsEncounter(ctx context.Context, units, opponents int) (combat.SquadOdds, error) {
	sides := [2][]project.Troop{
		{{Class: p.class.Name, Count: float64(units)}},
		{{Class: p.opponent.Name, Count: float64(opponents)}},
	}
	e := Encounter{project.Encounter{Name: "Squads", Sides: sides}, p.arena, p.variables}
	s, err := e.Summary(ctx, combat.Thorough)
	if err != nil {
		return combat.SquadOdds{}, err
	}
	return combat.SquadOdds{Odds: s.Odds, Simulated: s.Simulated(), Battles: s.Fights, StandardError: s.Error}, nil
}
