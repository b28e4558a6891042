package game

import (
	"context"
	"math"
	"slices"

	"ballast/app/project"
)

// mostSettings is how many combinations of the variables a [Contest] keeps.
const mostSettings = 5

// Contest is what the designer balances her classes for, as her targets and encounters tell it.
type Contest struct {
	// Measure is the one that most targets ask for. Where that is the chance to win, or there
	// is no target, it is the roster's usual measure.
	Measure project.Measure
	// Classes are judged by their fights against Opponents. Both list every class in play, unless HasSides.
	Classes, Opponents []string
	// HasSides says that each class is on one of two sides, such as heroes and monsters, and never fights its own.
	HasSides bool
	// PartiesOnly says that there are sides and that every target is about an encounter, so
	// that no fight of one against one is asked about.
	PartiesOnly bool
	// Settings gives each variable one value, in some of the combinations that the targets name.
	// If they name none it holds one empty setting, which stands for the values in force.
	Settings []project.Settings

	side map[string]int
}

// Meets reports whether the game ever sets two classes against each other.
func (c Contest) Meets(class, against string) bool {
	return class != against && (!c.HasSides || c.side[class] != c.side[against])
}

// HasSettings reports whether the targets name values of the variables.
func (c Contest) HasSettings() bool { return len(c.Settings) > 1 || !c.Settings[0].IsEmpty() }

// Contest reads from the targets and the encounters what the classes are balanced for.
func (a *Arena) Contest() Contest {
	var targets []project.Target // between classes in play
	hasEncounterTarget := false
	for _, t := range a.design.Targets {
		if t.Encounter != "" {
			hasEncounterTarget = true
		} else if _, inPlay := a.solverTarget(t); inPlay {
			targets = append(targets, t)
		}
	}
	asked := mostAsked(targets)
	c := Contest{Measure: asked, Classes: a.Names(), Opponents: a.Names(), Settings: settingsOf(targets, asked)}
	if asked == project.Win {
		c.Measure = a.design.UsualMeasure()
	}
	if c.side, c.HasSides = a.sides(targets); c.HasSides {
		c.Classes = slices.DeleteFunc(c.Classes, func(name string) bool { return c.side[name] != project.Party })
		c.Opponents = slices.DeleteFunc(c.Opponents, func(name string) bool { return c.side[name] != project.Enemies })
		c.PartiesOnly = hasEncounterTarget && len(targets) == 0
	}
	return c
}

// mostAsked returns the measure of the most targets. One that must hold outweighs any number of wishes.
func mostAsked(targets []project.Target) project.Measure {
	weights := make([]int, len(project.Measures))
	for _, t := range targets {
		if t.IfPossible {
			weights[t.Measure]++
		} else {
			weights[t.Measure] += len(targets)
		}
	}
	return project.Measure(slices.Index(weights, slices.Max(weights)))
}

// settingsOf lists the combinations that the targets of one measure name, spread evenly if there are too many.
func settingsOf(targets []project.Target, measure project.Measure) []project.Settings {
	var all []project.Settings
	seen := map[project.Settings]bool{}
	for _, t := range targets {
		if t.Measure != measure {
			continue
		}
		for _, at := range t.At.Combinations() {
			if !seen[at] {
				seen[at], all = true, append(all, at)
			}
		}
	}
	if len(all) == 0 {
		return []project.Settings{{}}
	}
	if len(all) <= mostSettings {
		return all
	}
	spread := make([]project.Settings, mostSettings)
	for i := range spread {
		spread[i] = all[i*(len(all)-1)/(mostSettings-1)]
	}
	return spread
}

// sides puts each class in play on the side of the party or of its enemies. It reports false unless an encounter
// or a target between two groups tells of sides, nothing sets a class against its own side, and no class is left over.
func (a *Arena) sides(targets []project.Target) (map[string]int, bool) {
	var declared, others [][2][]int
	for _, t := range targets {
		opposed := [2][]int{a.members(t.Subject(), project.Win), a.members(t.Opponent(), project.Win)}
		if t.Group != "" && t.AgainstGroup != "" {
			declared = append(declared, opposed)
		} else {
			others = append(others, opposed)
		}
	}
	for _, e := range a.design.Encounters {
		var opposed [2][]int
		for side, troops := range e.Sides {
			for _, troop := range troops {
				opposed[side] = append(opposed[side], a.members(project.Side{Class: troop.Class}, project.Win)...)
			}
		}
		declared = append(declared, opposed)
	}
	if len(declared) == 0 {
		return nil, false
	}
	sideOf := map[string]int{}
	for _, opposed := range slices.Concat(declared, others) {
		if !a.oppose(sideOf, opposed) && !a.oppose(sideOf, [2][]int{opposed[1], opposed[0]}) {
			return nil, false
		}
	}
	a.followTags(sideOf)
	hasBoth := [2]bool{}
	for _, side := range sideOf {
		hasBoth[side] = true
	}
	return sideOf, len(sideOf) == a.Len() && hasBoth == [2]bool{true, true}
}

// oppose puts two lists of classes on the two sides, unless one of them would then be on both.
func (a *Arena) oppose(sideOf map[string]int, opposed [2][]int) bool {
	for side, classes := range opposed {
		for _, i := range classes {
			if known, placed := sideOf[a.Name(i)]; placed && known != side || slices.Contains(opposed[1-side], i) {
				return false
			}
		}
	}
	for side, classes := range opposed {
		for _, i := range classes {
			sideOf[a.Name(i)] = side
		}
	}
	return true
}

// followTags places each class that has no side yet with those that share a tag with it, if they are all on one side.
func (a *Arena) followTags(sideOf map[string]int) {
	var tags [2][]string
	for name, side := range sideOf {
		tags[side] = append(tags[side], a.Class(a.byName[name]).Tags...)
	}
	for i := range a.Len() {
		if _, placed := sideOf[a.Name(i)]; placed {
			continue
		}
		withParty := slices.ContainsFunc(tags[project.Party], a.Class(i).HasTag)
		withEnemies := slices.ContainsFunc(tags[project.Enemies], a.Class(i).HasTag)
		if withParty && !withEnemies {
			sideOf[a.Name(i)] = project.Party
		} else if withEnemies && !withParty {
			sideOf[a.Name(i)] = project.Enemies
		}
	}
}

// At returns the arena with some variables at other values: the first that the settings give for each.
// It passes over a variable that the design lacks.
func (a *Arena) At(at project.Settings) *Arena {
	if at.IsEmpty() {
		return a
	}
	moved := *a
	moved.design.Variables = slices.Clone(a.design.Variables)
	for _, setting := range at.All() {
		if i := project.Index(moved.design.Variables, setting.Variable); i >= 0 {
			moved.design.Variables[i].Value = setting.Values[0]
		}
	}
	moved.variables = moved.design.VariableValues()
	return &moved
}

// Results is one measure of every class in play against every other.
type Results struct {
	arena  *Arena
	values [][]float64
}

// Results is [Arena.Grid], to be read by name.
func (a *Arena) Results(ctx context.Context, measure project.Measure) (Results, error) {
	values, err := a.Grid(ctx, measure)
	return Results{a, values}, err
}

// WinChances reads a matrix of this arena by name.
func (a *Arena) WinChances(m Matrix) Results { return Results{a, m.Win} }

// Of returns the result of one class against another. It is NaN if either is not in play, or the result is not known.
func (r Results) Of(class, against string) float64 {
	i, hasClass := r.arena.byName[class]
	j, hasOpponent := r.arena.byName[against]
	if !hasClass || !hasOpponent || i == j {
		return math.NaN()
	}
	return r.values[i][j]
}

// Means returns each class's mean result against the opponents other than itself, over the results that are known.
// It leaves out a class that has none.
func (r Results) Means(classes, opponents []string) map[string]float64 {
	means := make(map[string]float64, len(classes))
	for _, class := range classes {
		var sum, count float64
		for _, against := range opponents {
			if v := r.Of(class, against); !math.IsNaN(v) {
				sum, count = sum+v, count+1
			}
		}
		if count > 0 && !math.IsNaN(sum) {
			means[class] = sum / count
		}
	}
	return means
}
