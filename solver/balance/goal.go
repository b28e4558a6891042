package balance

import (
	"math"

	"ballast/solver/combat"
)

// term is one measure of one fight, from the side of class a.
type term struct {
	a, b    int
	measure Measure
	order   combat.Order
}

// band is a closed range of values.
type band struct{ lo, hi float64 }

func (b band) holds(x float64) bool { return x >= b.lo && x <= b.hi }

// goal asks that the mean of terms[from:to] be in a band. A target makes one
// goal, and a second if its favourite must be a true counter.
type goal struct {
	band
	from, to int
	target   int
	counter  bool
	unit     float64 // of a miss
}

// miss is how far x lies outside the band, in the goal's unit.
func (g *goal) miss(x float64) float64 {
	switch {
	case g.holds(x):
		return 0
	case math.IsNaN(x):
		return farMiss
	}
	return min(farMiss, (max(g.lo-x, x-g.hi)+edge)/g.unit)
}

func (m *model) addGoals() {
	for i, t := range m.Targets {
		g := goal{band: band{t.Value - t.Tolerance - edge, t.Value + t.Tolerance + edge}, target: i, unit: t.unit()}
		g.from, g.to = m.addTerms(term{t.Class, t.Against, t.Measure, m.Rules.Order})
		m.goals = append(m.goals, g)
	}
	for i, t := range m.Targets {
		if class, against, ok := t.favourite(); ok {
			g := goal{band: band{overHalf, math.Inf(1)}, target: i, counter: true, unit: 1}
			g.from, g.to = m.addTerms(term{class, against, Win, combat.Second})
			m.counters = append(m.counters, g)
		}
	}
	if m.TrueCounters {
		m.goals = append(m.goals, m.counters...)
	}
	for i, g := range m.goals {
		m.goalsOf[m.terms[g.from].a] = append(m.goalsOf[m.terms[g.from].a], i)
		for t := g.from; t < g.to; t++ {
			a, b := m.terms[t].a, m.terms[t].b
			m.termsOf[a], m.termsOf[b] = append(m.termsOf[a], t), append(m.termsOf[b], t)
			m.goalsOf[b] = append(m.goalsOf[b], i)
		}
	}
}

// goalTerms is the number of terms that the goals use. They come first.
func (m *model) goalTerms() int {
	if len(m.goals) == 0 {
		return 0
	}
	return m.goals[len(m.goals)-1].to
}

// unit is what a miss of the target is measured in.
func (t Target) unit() float64 {
	if t.Measure == Seconds && t.Value > 0 {
		return t.Value
	}
	return 1
}

// addTerms appends t, or one like it for each opponent, and returns their range.
func (m *model) addTerms(t term) (from, to int) {
	from = len(m.terms)
	if t.b != Everyone {
		m.terms = append(m.terms, t)
		return from, from + 1
	}
	for t.b = range m.Units {
		if t.b != t.a {
			m.terms = append(m.terms, t)
		}
	}
	return from, len(m.terms)
}
