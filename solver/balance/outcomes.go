package balance

import (
	"sync/atomic"

	"ballast/solver/combat"
)

// knownOutcomes lets the terms of a check share one outcome for each fight: both sides, every turn
// order and every target ask about the same one. It holds only while no stat changes, so a search has none.
// It is safe for concurrent use, and a nil one knows nothing.
type knownOutcomes struct {
	classes int
	// rows is indexed by the scenario and the earlier class, and then by the later class.
	// Each outcome is from the earlier class's side.
	rows [][]atomic.Pointer[combat.Outcome]
}

// newKnownOutcomes makes room for the fights that a model's terms ask about.
func newKnownOutcomes(m *model) *knownOutcomes {
	k := &knownOutcomes{classes: len(m.Units)}
	k.rows = make([][]atomic.Pointer[combat.Outcome], len(m.scenarios)*k.classes)
	for i := range m.terms {
		if row := k.rowOf(&m.terms[i]); k.rows[row] == nil {
			k.rows[row] = make([]atomic.Pointer[combat.Outcome], k.classes)
		}
	}
	return k
}

func (k *knownOutcomes) rowOf(t *term) int { return t.scenario*k.classes + min(t.a, t.b) }

// recall returns the outcome of a term's fight, from the side of its class a.
func (k *knownOutcomes) recall(t *term) (outcome combat.Outcome, known bool) {
	if k == nil {
		return outcome, false
	}
	kept := k.rows[k.rowOf(t)][max(t.a, t.b)].Load()
	switch {
	case kept == nil:
		return outcome, false
	case t.a > t.b:
		return kept.Swapped(), true
	}
	return *kept, true
}

// keep takes the outcome of a term's fight, from the side of its class a.
func (k *knownOutcomes) keep(t *term, outcome combat.Outcome) {
	if k == nil {
		return
	}
	if t.a > t.b {
		outcome = outcome.Swapped()
	}
	k.rows[k.rowOf(t)][max(t.a, t.b)].Store(new(outcome))
}
