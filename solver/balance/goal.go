package balance

import (
	"math"

	"ballast/solver/combat"
	"ballast/solver/internal/tune"
)

// overHalf is the least chance that counts as over a half, as exact ties occur.
const overHalf = 0.5 + 1e-12

// term is one measure of one fight, from the side of class a.
type term struct {
	a, b    int
	measure Measure
	order   combat.Order
}

// goal asks that the mean of some terms be in a band. A target makes one goal,
// which has the target's index. If its favourite must be a true counter, it makes
// a second.
type goal struct {
	tune.Goal
	target  int
	counter bool
}

var scales = [...]tune.Scale{Win: tune.Chance, HPLeft: tune.Signed, Seconds: tune.Positive}

func (m *model) addTargetGoals() {
	for i, t := range m.Targets {
		g := goal{Goal: m.addTerms(term{t.Class, t.Against, t.Measure, m.Rules.Order}), target: i}
		g.Lo, g.Hi, g.Unit = t.Value-t.Tolerance-tune.Edge, t.Value+t.Tolerance+tune.Edge, t.unit()
		m.goals = append(m.goals, g)
	}
}

// counterGoal asks that a Win target's favourite, or else its class, win over half when it fires second.
func (m *model) counterGoal(target int) goal {
	class, against, _ := m.Targets[target].favourite()
	g := goal{Goal: m.addTerms(term{class, against, Win, combat.Second}), target: target, counter: true}
	g.Lo, g.Hi, g.Unit = overHalf, math.Inf(1), 1
	return g
}

// addTerms appends t, or one like it for each opponent, and returns a goal for
// their mean that has no band yet.
func (m *model) addTerms(t term) tune.Goal {
	from := len(m.terms)
	if t.b != Everyone {
		m.terms = append(m.terms, t)
	} else {
		for t.b = range m.Units {
			if t.b != t.a {
				m.terms = append(m.terms, t)
			}
		}
	}
	return tune.Goal{From: from, To: len(m.terms), Scale: scales[t.measure], Owner: t.a}
}

// unit is what a miss of the target is measured in.
func (t Target) unit() float64 {
	if t.Measure == Seconds && t.Value > 0 {
		return t.Value
	}
	return 1
}
