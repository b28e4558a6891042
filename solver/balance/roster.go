package balance

import (
	"slices"

	"ballast/solver/combat"
)

// lineUp is a value for every variable, and the units and bonuses that result.
type lineUp struct {
	*model
	at          []int // by variable: an index into its grid
	units       []combat.Unit
	multipliers []float64 // by bonus
}

// today returns the current roster as it stands.
func (m *model) today() lineUp {
	l := lineUp{model: m, at: make([]int, len(m.vars)), units: slices.Clone(m.Units)}
	for _, b := range m.Bonuses {
		l.multipliers = append(l.multipliers, b.Multiplier)
	}
	for v := range m.vars {
		l.at[v] = m.vars[v].home
	}
	return l
}

func (l *lineUp) clone() lineUp {
	return lineUp{l.model, slices.Clone(l.at), slices.Clone(l.units), slices.Clone(l.multipliers)}
}

func (l *lineUp) set(index, i int) {
	l.at[index] = i
	if v := &l.vars[index]; v.bonus >= 0 {
		l.multipliers[v.bonus] = v.value(i)
	} else {
		v.stat.set(&l.units[v.class], v.value(i))
	}
}

func (l *lineUp) cost() float64 {
	sum := 0.0
	for v, i := range l.at {
		sum += l.vars[v].cost(i)
	}
	return sum
}

// moved lists the variables that are away from home.
func (l *lineUp) moved() []int {
	var moved []int
	for v, i := range l.at {
		if i != l.vars[v].home {
			moved = append(moved, v)
		}
	}
	return moved
}

// roster is a line-up with the reading of every term that a goal uses.
type roster struct {
	lineUp
	readings []float64 // by term
	values   []float64 // by goal: the mean of its readings
}

func (r *roster) clone() *roster {
	return &roster{r.lineUp.clone(), slices.Clone(r.readings), slices.Clone(r.values)}
}

func (r *roster) mean(g *goal) float64 {
	sum := 0.0
	for _, x := range r.readings[g.from:g.to] {
		sum += x
	}
	return sum / float64(g.to-g.from)
}

func (r *roster) miss(goal int) float64 { return r.goals[goal].miss(r.values[goal]) }

// missed lists the goals that are not met.
func (r *roster) missed() []int {
	var missed []int
	for g := range r.goals {
		if r.miss(g) > 0 {
			missed = append(missed, g)
		}
	}
	return missed
}

func (r *roster) worstMiss() float64 {
	worst := 0.0
	for g := range r.goals {
		worst = max(worst, r.miss(g))
	}
	return worst
}

func (r *roster) met() bool { return r.worstMiss() == 0 }

// beats reports whether r misses by less than other, or by as much at less cost.
func (r *roster) beats(other *roster) bool {
	if mine, theirs := r.worstMiss(), other.worstMiss(); mine < theirs-tie || mine > theirs+tie {
		return mine < theirs
	}
	return r.cost() < other.cost()-tie
}

// move sets one variable and reads again the terms that it reaches.
func (r *roster) move(j *judge, v, i int) {
	if r.at[v] == i {
		return
	}
	r.set(v, i)
	for _, t := range r.reach[v].terms {
		r.readings[t] = j.read(&r.lineUp, r.terms[t])
	}
	for _, g := range r.reach[v].goals {
		r.values[g] = r.mean(&r.goals[g])
	}
}

// moveTo sets every variable, and reads each term that they reach only once.
func (r *roster) moveTo(j *judge, at []int) {
	stale := make([]bool, len(r.readings))
	for v, i := range at {
		if r.at[v] != i {
			r.set(v, i)
			for _, t := range r.reach[v].terms {
				stale[t] = true
			}
		}
	}
	for t := range r.readings {
		if stale[t] {
			r.readings[t] = j.read(&r.lineUp, r.terms[t])
		}
	}
	r.average()
}

func (r *roster) average() {
	for g := range r.goals {
		r.values[g] = r.mean(&r.goals[g])
	}
}

func (r *roster) proposal() Proposal {
	p := Proposal{WorstMiss: r.worstMiss()}
	for index, i := range r.at {
		if v := &r.vars[index]; v.distance(i) > 0 {
			p.Changes = append(p.Changes, v.change(i))
			p.Distance += v.distance(i)
		}
	}
	return p
}

func (v *variable) change(i int) Change {
	return Change{Knob: v.knob, Bonus: v.bonus, From: v.current, To: v.value(i)}
}
