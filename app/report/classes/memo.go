package classes

import (
	"sync"

	"ballast/app/project"
	"ballast/solver/combat"
)

// memoSize is how many results a generation of the memo holds: about 20 MB.
const memoSize = 40_000

// Memo remembers matchups by the two sides' stats, so that a slider recomputes
// only its own row and column. It is safe for concurrent use. The zero value is
// ready, and a nil Memo remembers nothing.
type Memo struct {
	mu sync.Mutex
	// When recent is full it becomes older, and what was older is dropped.
	recent, older map[memoKey]remembered
}

type memoKey struct {
	a, b           fighterKey
	bonusA, bonusB float64
	rules          combat.Rules
	measure        project.Measure
}

type fighterKey struct {
	stats [project.Cost]float64
	dice  string
	curve project.Curve
}

type remembered struct {
	outcome combat.Outcome
	value   float64
}

func (f *fighter) key() fighterKey {
	key := fighterKey{dice: f.class.Dice, curve: f.curve}
	for stat := range key.stats {
		key.stats[stat] = *project.ClassFields[stat].Ref(&f.class)
	}
	return key
}

func (m *Memo) recall(p pair, measure project.Measure, compute func() (remembered, error)) (remembered, error) {
	if m == nil {
		return compute()
	}
	key := memoKey{p.a.key(), p.b.key(), p.bonusA, p.bonusB, p.rules, measure}
	m.mu.Lock()
	found, isRecent := m.recent[key]
	old, isOld := m.older[key]
	m.mu.Unlock()
	if isRecent {
		return found, nil
	}
	if found = old; !isOld {
		var err error
		if found, err = compute(); err != nil {
			return remembered{}, err
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.recent == nil || len(m.recent) == memoSize {
		m.recent, m.older = map[memoKey]remembered{}, m.recent
	}
	m.recent[key] = found
	return found, nil
}
