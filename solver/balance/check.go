package balance

import (
	"context"

	"ballast/solver/combat"
)

// Verdict says how the current roster does on one target.
type Verdict struct {
	Actual float64 // of the target's measure; Seconds may be +Inf
	// Met says that Actual is within the tolerance and, under TrueCounters, that
	// the favourite is a true counter.
	Met bool
	// WinFiringSecond is, for a Win target, the favourite's chance when it fires
	// second. With no favourite it is that of the target's Class.
	WinFiringSecond float64
	// FirstShotOnly says that the favourite wins over half of its fights, or is
	// within the tolerance, yet wins no more than half when it fires second.
	FirstShotOnly bool
}

// Matchups returns a measure of one class against another under a turn order,
// for the roster as it stands. A caller that remembers its fights supplies one, so
// that they are not worked out again. It is called from several goroutines at once.
type Matchups func(class, against int, measure Measure, order combat.Order) (float64, error)

// Check returns a verdict for each target, on the roster as it stands. Limits
// play no part. If known is nil, the fights are worked out.
func (p Problem) Check(ctx context.Context, known Matchups) ([]Verdict, error) {
	p = p.withoutLimits()
	if err := p.validate(); err != nil {
		return nil, err
	}
	demanded := p.TrueCounters
	p.TrueCounters = false
	m := newModel(p, Nearest)

	// The model has the second seat of every favourite. Add that of the rest.
	second := make([]goal, len(p.Targets))
	for _, g := range m.counters {
		second[g.target] = g
	}
	for i, t := range p.Targets {
		if t.Measure == Win && !second[i].counter {
			second[i].from, second[i].to = m.addTerms(term{t.Class, t.Against, Win, combat.Second})
		}
	}
	r, err := newCrew(ctx).readAll(m.today(), len(m.terms), known)
	if err != nil {
		return nil, err
	}

	verdicts := make([]Verdict, len(p.Targets))
	for i, t := range p.Targets {
		v := Verdict{Actual: r.values[i], Met: r.miss(i) == 0}
		if t.Measure == Win {
			v.WinFiringSecond = r.mean(&second[i])
		}
		if second[i].counter && !second[i].holds(v.WinFiringSecond) {
			v.FirstShotOnly = v.Met || t.Value > 0.5 && v.Actual > overHalf || t.Value < 0.5 && v.Actual < 1-overHalf
			v.Met = v.Met && !demanded
		}
		verdicts[i] = v
	}
	return verdicts, nil
}
