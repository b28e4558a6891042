package balance

import (
	"context"
	"math"

	"ballast/solver/combat"
)

// Verdict says how the current roster does on one target.
type Verdict struct {
	// Actual is the value of the target's measure. Seconds may be +Inf, and it is
	// NaN if the verdict is [Verdict.Unknown].
	Actual float64
	// Met says that Actual is within the tolerance and, under TrueCounters, that
	// the favourite is a true counter.
	Met bool
	// WinFiringSecond is, for a Win target, the favourite's chance when it fires
	// second. With no favourite it is that of the target's Class.
	WinFiringSecond float64
	// FirstShotOnly says that the favourite wins over half of its fights, yet no
	// more than half when it fires second.
	FirstShotOnly bool
}

// Unknown reports whether the target rests on a fight that was not worked out.
// It then counts as not met.
func (v Verdict) Unknown() bool { return math.IsNaN(v.Actual) }

// Check returns a verdict for each target, on the roster as it stands. Limits
// play no part. A fight that is too large to work out leaves only the verdicts
// that need it unknown. The engine may be nil; one that is kept from call to
// call spares the fights that it knows.
//
// If ctx ends first, the error is ctx.Err(). The verdicts are returned with it,
// and those that there was no time for are unknown.
func (p Problem) Check(ctx context.Context, engine *combat.Engine) ([]Verdict, error) {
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
	r, err := newCrew(ctx, engine).readAll(m.today(), len(m.terms))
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
			v.FirstShotOnly = t.Value > 0.5 && v.Actual > overHalf || t.Value < 0.5 && v.Actual < 1-overHalf
			v.Met = v.Met && !demanded
		}
		verdicts[i] = v
	}
	return verdicts, ctx.Err()
}
