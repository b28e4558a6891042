package balance

import (
	"encoding/binary"
	"math"

	"ballast/solver/internal/tune"
)

// Under a game's own rules an estimate needs a bout, and in a large roster a step needs too many.
// So what a class's new stats do is measured against a few opponents only, and today's fights
// against all are scaled by as much.

const (
	leastScaledFights = 20 // for each class, on average
	yardsticks        = 6  // opponents that new stats are measured against
	maxScalings       = 200_000
)

// scaling is how a strike changes. All but the delay are factors.
type scaling struct{ hits, lands, shots, interval, delay float64 }

// classScaling is what some stats of a class do to its own strikes, and to those at it.
type classScaling struct{ own, foes scaling }

// scaler finds and remembers the scalings of a model with no shared variables, for one goroutine.
type scaler struct {
	reader reader // holds today's values, but for the class that is being measured
	known  map[string]classScaling
	key    []byte
	latest []datedScaling // by scenario·classes + class
}

type datedScaling struct {
	classScaling
	call int // of the estimator
}

// newScaler returns nil unless the model has so many fights, and of such a kind, that it is worth scaling them.
func (m *model) newScaler(fights int) *scaler {
	if m.Game == nil || len(m.sharedVars) > 0 || 2*fights < leastScaledFights*len(m.Units)*max(1, len(m.scenarios)-1) {
		return nil
	}
	return &scaler{
		reader: m.newReader(), known: map[string]classScaling{}, latest: make([]datedScaling, len(m.scenarios)*len(m.Units)),
	}
}

// of returns the scaling of a class at a point, which stays the same during one call of the estimator.
func (s *scaler) of(point []int, call, class, scenario int) (*classScaling, tune.Work) {
	m := s.reader.model
	slot := scenario*len(m.Units) + class
	latest := &s.latest[slot]
	if latest.call == call {
		return &latest.classScaling, 0
	}
	s.key = binary.AppendUvarint(s.key[:0], uint64(slot))
	for _, v := range m.varsOf[class] {
		s.key = binary.AppendUvarint(s.key, uint64(point[v]))
	}
	work := termEstimateWork
	found, known := s.known[string(s.key)]
	if !known {
		if len(s.known) == maxScalings {
			clear(s.known)
		}
		found, work = s.measure(point, class, scenario), 2*yardsticks*boutEstimateWork
		s.known[string(s.key)] = found
	}
	*latest = datedScaling{found, call}
	return &latest.classScaling, work
}

func (s *scaler) measure(point []int, class, scenario int) classScaling {
	r, m := &s.reader, s.reader.model
	volleys := func() (own, foes [yardsticks]volley) {
		for i := range yardsticks {
			foe := (class + 1 + i*(len(m.Units)-1)/yardsticks) % len(m.Units)
			both := r.volleys(class, foe, scenario)
			own[i], foes[i] = both[0], both[1]
		}
		return own, foes
	}
	ownBefore, foesBefore := volleys()
	r.load(point, m.varsOf[class])
	ownAfter, foesAfter := volleys()
	for _, v := range m.varsOf[class] {
		r.set(v, m.vars[v].Home)
	}
	return classScaling{scalingBetween(ownBefore, ownAfter), scalingBetween(foesBefore, foesAfter)}
}

// scalingBetween takes geometric means. A strike that did no harm before tells nothing.
func scalingBetween(before, after [yardsticks]volley) scaling {
	// A factor is kept finite, so that one kill that never comes does not outweigh the others.
	logRatio := func(to, from float64) float64 { return math.Log(max(0.01, min(to/from, 100))) }
	var sum scaling
	count := 0.0
	for i, was := range before {
		now := after[i]
		if was.harmless() {
			continue
		}
		if now.harmless() {
			now, now.hits = was, math.Inf(1)
		}
		count++
		sum.hits += logRatio(now.hits, was.hits)
		sum.lands += logRatio(now.lands, was.lands)
		sum.shots += logRatio(now.shots, was.shots)
		sum.interval += logRatio(now.interval, was.interval)
		sum.delay += now.delay - was.delay
	}
	count = max(count, 1)
	factor := func(sum float64) float64 { return math.Exp(sum / count) }
	return scaling{factor(sum.hits), factor(sum.lands), factor(sum.shots), factor(sum.interval), sum.delay / count}
}

// scaled returns a volley with the changes of its attacker and its defender.
func (v volley) scaled(a, b *scaling) volley {
	v.hits *= a.hits * b.hits
	v.lands = min(1, v.lands*a.lands*b.lands)
	v.shots *= a.shots * b.shots
	v.interval *= a.interval * b.interval
	v.delay += a.delay + b.delay
	return v
}
