package balance

import (
	"slices"

	"ballast/solver/combat"
	"ballast/solver/internal/tune"
)

// model is a Problem laid out for searching, and the [tune.Model] of a roster.
// Each class is a group of variables. It is never changed once made.
type model struct {
	Problem
	aim    Aim
	game   Game
	engine *combat.Engine
	ranges Ranges
	tuning *tune.Problem

	scenarios  []scenario // the first holds no variable
	encounters []Encounter
	terms      []term
	goals      []goal
	counters   []goal  // the true-counter goals, whether demanded or not
	goalsOf    [][]int // by class

	// Only a check, which reads each term once and changes no stat, keeps these.
	errors   []float64 // by term: its standard error
	outcomes *knownOutcomes

	// The variables are the knobs, the bonuses and the game's variables that may
	// move, in that order.
	vars       []tune.Variable
	numbers    []Number // by variable: what it sets
	changes    []Change // by variable, with To left out
	varsOf     [][]int  // by class
	sharedVars []int    // those that belong to no class
}

// newModel lays out a valid problem that is split into parts.
func newModel(p Problem, aim Aim, engine *combat.Engine) *model {
	m := &model{Problem: p, aim: aim, engine: engine}
	m.addTargetGoals()
	m.addOrderGoals()
	for i, t := range p.Targets {
		if _, _, ok := t.favourite(); ok {
			m.counters = append(m.counters, m.counterGoal(i))
		}
	}
	if p.TrueCounters {
		m.goals = append(m.goals, m.counters...)
	}
	m.addVariables()
	return m
}

// addVariables completes a model whose goals are in place.
func (m *model) addVariables() {
	m.game, m.ranges = m.Problem.game(), Ranges{m.Values(), map[Number]Range{}}
	m.varsOf, m.goalsOf = make([][]int, len(m.Units)), make([][]int, len(m.Units))
	goals, termsOf := make([]tune.Goal, len(m.goals)), make([][]int, len(m.Units))
	for i, g := range m.goals {
		goals[i] = g.Goal
		m.goalsOf[g.Owner] = append(m.goalsOf[g.Owner], i)
		for t := g.From; t < g.To; t++ {
			for _, class := range m.classesOf(m.terms[t]) {
				termsOf[class] = append(termsOf[class], t)
				if class != g.Owner {
					m.goalsOf[class] = append(m.goalsOf[class], i)
				}
			}
		}
	}

	plain := m.isPlain()
	for i, k := range m.Knobs {
		if !k.free() {
			continue
		}
		info := k.Stat.info()
		plain = plain && info.plain
		m.addVariable(Change{Knob: i, Bonus: -1, Variable: -1}, tune.Variable{
			Grid: m.gridOf(k), Group: k.Class, Reach: tune.Reach{Terms: termsOf[k.Class], Goals: m.goalsOf[k.Class]},
			Smooth: info.smooth, Fine: info.fine, Additive: info.additive,
		})
	}
	m.addSharedVariables(goals)
	for i := range m.scenarios {
		m.scenarios[i].ranges = m.ranges.at(m.scenarios[i].at)
	}
	if m.aim == FewestStats {
		m.chargeForEachChange()
	}

	readWork := richWork
	if m.Game == nil {
		readWork = 2 * rolledWork
	}
	if plain && !slices.ContainsFunc(m.Targets, func(t Target) bool { return t.Measure != Win || t.Encounter != nil }) {
		readWork = plainWork
	}
	if m.mayHaveState() {
		readWork = encounterWork
	}
	if m.simulates() {
		readWork = simulatedWork
	}
	m.tuning = tune.NewProblem(tune.Problem{
		Model: m, Variables: m.vars, Goals: goals, GroupGoals: m.goalsOf, ReadWork: readWork, Jumpy: plain,
	})
	if len(m.encounters) == 0 {
		m.tuning.NewEstimator = m.newEstimator
	}
}

func (m *model) addSharedVariables(goals []tune.Goal) {
	for i, b := range m.Bonuses {
		if !b.Limits.open() {
			continue
		}
		reach := tune.ReachOf(goals, func(index int) bool {
			t := m.terms[index]
			return t.encounter > 0 || m.ranges.Today.Applies(i, t.a, t.b) || m.ranges.Today.Applies(i, t.b, t.a)
		})
		grid := m.grid(b.Limits, b.Multiplier, tune.Range{})
		m.addVariable(Change{Knob: -1, Bonus: i, Variable: -1}, tune.Variable{Grid: grid, Reach: reach, Shared: true})
	}
	for i, v := range m.Variables {
		if !v.Limits.open() {
			continue
		}
		m.addVariable(Change{Knob: -1, Bonus: -1, Variable: i}, tune.Variable{
			Grid:   m.grid(v.Limits, v.Value, tune.Range{Whole: v.Whole}),
			Reach:  tune.ReachOf(goals, func(int) bool { return true }),
			Shared: true, Additive: true,
		})
	}
}

func (m *model) addVariable(change Change, v tune.Variable) {
	if v.Shared {
		m.sharedVars = append(m.sharedVars, len(m.vars))
	} else {
		m.varsOf[v.Group] = append(m.varsOf[v.Group], len(m.vars))
	}
	number := m.numberOf(change)
	change.From = v.Current
	m.vars, m.numbers, m.changes = append(m.vars, v), append(m.numbers, number), append(m.changes, change)
	m.ranges.moving[number] = Range{v.Value(0), v.Value(v.Size - 1), v.Whole()}
}

// chargeForEachChange sets a toll so high that one more change outweighs any distance.
func (m *model) chargeForEachChange() {
	toll := 1.0
	for _, v := range m.vars {
		toll += max(v.Distance(0), v.Distance(v.Size-1))
	}
	for i := range m.vars {
		m.vars[i].Toll = toll
	}
}

// gridOf returns the grid of a knob whose limits are open.
func (p Problem) gridOf(k Knob) tune.Grid {
	info, current := k.Stat.info(), p.stats().Of(Number{ClassStat, k.Class, k.Stat})
	whole := k.Whole || info.whole
	// A game's own rules may give a meaning to 0 of any stat but the cost.
	positive := k.Positive || info.positive && (p.Game == nil || k.Stat == Cost)
	return p.grid(k.Limits, current, tune.Range{Whole: whole, Positive: positive, Origin: k.Offset})
}

// readingWork is about what it takes to read every term.
func (m *model) readingWork() tune.Work { return m.tuning.ReadWork * tune.Work(len(m.terms)) }

// change returns the change that sets a variable to an index of its grid.
func (m *model) change(v, index int) Change {
	c := m.changes[v]
	c.To = m.vars[v].Value(index)
	return c
}

// valuesAt returns the values of all numbers at a point.
func (m *model) valuesAt(point []int) *Values {
	values := m.ranges.Today.clone()
	for v, index := range point {
		values.set(m.numbers[v], m.vars[v].Value(index))
	}
	return values
}

// Inputs implements [tune.Model].
func (m *model) Inputs(index int) []int {
	var inputs []int
	for _, class := range m.classesOf(m.terms[index]) {
		inputs = append(inputs, m.varsOf[class]...)
	}
	return append(inputs, m.sharedVars...)
}
