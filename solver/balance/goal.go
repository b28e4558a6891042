package balance

import (
	"math"
	"slices"

	"ballast/solver/combat"
	"ballast/solver/internal/tune"
)

// overHalf is the least chance that counts as over a half, as exact ties occur.
const overHalf = 0.5 + 1e-12

// term is one measure of one fight, from the side of class a.
type term struct {
	a, b     int
	measure  Measure
	order    combat.Order
	effort   combat.Effort
	plateau  int // as in [Target]
	scenario int // an index into the model's scenarios

	stat      Stat // for the measure statLead
	encounter int  // counted from 1 among the model's encounters, or 0 for a fight of a and b
}

// noTarget is the target of a goal that keeps the order of a stat.
const noTarget = -1

// goal asks that the mean of some terms be in a band. A target makes one goal,
// which has the target's index. If its favourite must be a true counter, it makes
// a second.
type goal struct {
	tune.Goal
	target   int
	counter  bool
	pairwise bool // it has one term, which is about two classes
}

// scenario is the game with some of its variables held at a target's values.
type scenario struct {
	at     []VariableValues // with one value each
	ranges Ranges
}

var scales = [...]tune.Scale{
	Win: tune.Chance, HPLeft: tune.Signed, Seconds: tune.Positive, Attacks: tune.Positive,
	Edge: tune.Logarithm, logWorth: tune.Logarithm,
}

func (m *model) addTargetGoals() {
	m.scenarios = []scenario{{}}
	for i, t := range m.Targets {
		g := m.addTerms(i, t, m.Rules.Order)
		accepts := t.inset(t.margin())
		g.Lo, g.Hi, g.Unit = accepts.Min-tune.Edge, accepts.Max+tune.Edge, t.unit()
		m.goals = append(m.goals, g)
	}
}

// counterGoal asks that a Win target's favourite, or else its class, win over half when it fires second.
func (m *model) counterGoal(target int) goal {
	t := m.Targets[target]
	t.Class, t.Against, _ = t.favourite()
	g := m.addTerms(target, t, combat.Second)
	g.Lo, g.Hi, g.Unit, g.counter = overHalf, math.Inf(1), 1, true
	return g
}

// addTerms appends the terms of a target, and returns a goal for their mean that has no band yet.
func (m *model) addTerms(index int, t Target, order combat.Order) goal {
	g := goal{Goal: tune.Goal{From: len(m.terms), Scale: scales[t.Measure], Owner: t.Class}, target: index}
	next := term{a: t.Class, measure: t.Measure, order: order, effort: t.effort, scenario: m.scenarioOf(t.At)}
	if t.Encounter != nil {
		m.encounters = append(m.encounters, t.Encounter)
		g.Owner = t.Encounter.Classes()[0]
		next.a, next.b, next.encounter = g.Owner, g.Owner, len(m.encounters)
		if next.plateau = t.plateau; t.plateau != 0 {
			g.Scale = tune.Linear // Its readings go past the ends of a chance.
		}
		m.terms = append(m.terms, next)
	} else {
		for _, next.b = range m.opponents(t, t.Class) {
			m.terms = append(m.terms, next)
		}
	}
	g.To = len(m.terms)
	g.pairwise = g.Terms() == 1 && t.Encounter == nil
	return g
}

// scenarioOf returns the index of the scenario with these values, which it adds if it is new.
func (m *model) scenarioOf(at []VariableValues) int {
	same := func(a, b VariableValues) bool { return a.Variable == b.Variable && a.Values[0] == b.Values[0] }
	index := slices.IndexFunc(m.scenarios, func(s scenario) bool { return slices.EqualFunc(s.at, at, same) })
	if index < 0 {
		index = len(m.scenarios)
		m.scenarios = append(m.scenarios, scenario{at: at})
	}
	return index
}

// classesOf lists the classes whose stats a term may read.
func (m *model) classesOf(t term) []int {
	if t.encounter > 0 {
		return m.encounters[t.encounter-1].Classes()
	}
	return []int{t.a, t.b}
}
