package balance

import (
	"slices"
)

const (
	edge     = 1e-9        // a target missed by no more than this is met
	overHalf = 0.5 + 1e-12 // exact ties occur, and are not over half
	tie      = 1e-11       // costs closer than this are equal
	farMiss  = 100         // stands for an endless or unknown miss
)

// variable is a knob or a bonus that the search may move.
type variable struct {
	grid
	knob, bonus int // indices into the Problem; one is -1
	class       int // of a knob
	stat        Stat
	toll        float64 // the cost of moving at all
	// monotone says that every term moves one way along the grid, whatever the
	// other variables are. Proofs rely on no other variable's direction.
	monotone bool
}

// cost is what the search minimises: distance, plus the toll for a change.
func (v *variable) cost(i int) float64 {
	if d := v.distance(i); d > 0 {
		return d + v.toll
	}
	return 0
}

// strength is +1 if a higher value makes the class stronger, and -1 if weaker.
func (v *variable) strength() int {
	if v.knob >= 0 && traits[v.stat].weakens {
		return -1
	}
	return 1
}

// model is a Problem laid out for searching. It is never changed once made.
type model struct {
	Problem
	aim       Aim
	vars      []variable
	varsOf    [][]int // by class
	bonusVars []int
	terms     []term
	goals     []goal
	counters  []goal         // the true-counter goals, whether demanded or not
	termsOf   [][]int        // by class
	goalsOf   [][]int        // by class
	bonusesOn map[pair][]int // the bonuses that match an attacker and a defender
	reach     []reach        // by variable
	plain     bool           // every fight is decided by hits to kill and accuracy
}

type pair struct{ a, b int }

// reach lists the terms and goals that a variable may alter.
type reach struct{ terms, goals []int }

// newModel lays out a valid problem.
func newModel(p Problem, aim Aim) *model {
	n := len(p.Units)
	m := &model{
		Problem: p, aim: aim, bonusesOn: map[pair][]int{},
		varsOf: make([][]int, n), termsOf: make([][]int, n), goalsOf: make([][]int, n),
	}
	for i, bonus := range p.Bonuses {
		for _, a := range bonus.Attackers {
			for _, b := range bonus.Defenders {
				if on := m.bonusesOn[pair{a, b}]; !slices.Contains(on, i) {
					m.bonusesOn[pair{a, b}] = append(on, i)
				}
			}
		}
	}
	m.addGoals()
	m.addVariables()
	m.plain = isPlain(p.Units) &&
		!slices.ContainsFunc(m.vars, func(v variable) bool { return v.knob >= 0 && v.stat > Accuracy })
	return m
}

func (m *model) addVariables() {
	for i, k := range m.Knobs {
		if g, ok := m.gridOf(k); ok && !k.Locked {
			m.varsOf[k.Class] = append(m.varsOf[k.Class], len(m.vars))
			m.vars = append(m.vars, variable{grid: g, knob: i, bonus: -1, class: k.Class, stat: k.Stat})
			m.reach = append(m.reach, reach{m.termsOf[k.Class], m.goalsOf[k.Class]})
		}
	}
	for i, b := range m.Bonuses {
		if b.Limits.Min < b.Limits.Max {
			m.bonusVars = append(m.bonusVars, len(m.vars))
			m.vars = append(m.vars, variable{grid: newGrid(b.Limits, b.Multiplier, false, false), knob: -1, bonus: i})
			m.reach = append(m.reach, m.bonusReach(i))
		}
	}
	toll := 0.0
	if m.aim == FewestStats { // One more change must outweigh any distance.
		toll = 1
		for _, v := range m.vars {
			toll += max(v.distance(0), v.distance(v.size-1))
		}
	}
	for i := range m.vars {
		m.vars[i].toll, m.vars[i].monotone = toll, m.isMonotone(i)
	}
}

// gridOf returns a knob's grid, unless its limits leave nothing to choose.
func (p Problem) gridOf(k Knob) (grid, bool) {
	if k.Limits.Min == k.Limits.Max {
		return grid{}, false
	}
	g := newGrid(k.Limits, k.Stat.of(&p.Units[k.Class]), traits[k.Stat].positive, traits[k.Stat].whole)
	return g, true
}

func (m *model) bonusReach(bonus int) reach {
	var r reach
	for i, g := range m.goals {
		before := len(r.terms)
		for t := g.from; t < g.to; t++ {
			if m.touches(&variable{bonus: bonus}, m.terms[t]) {
				r.terms = append(r.terms, t)
			}
		}
		if len(r.terms) > before {
			r.goals = append(r.goals, i)
		}
	}
	return r
}

func (m *model) boosts(bonus, attacker, defender int) bool {
	return slices.Contains(m.bonusesOn[pair{attacker, defender}], bonus)
}
