package balance

import (
	"cmp"
	"context"
	"math"

	"ballast/solver/combat"
	"ballast/solver/internal/tune"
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
	m := &model{Problem: p, engine: cmp.Or(engine, new(combat.Engine))}
	m.addTargetGoals()
	firingSecond := make([]int, len(p.Targets)) // by Win target: a goal
	for i, t := range p.Targets {
		if t.Measure == Win {
			firingSecond[i] = len(m.goals)
			m.goals = append(m.goals, m.counterGoal(i))
		}
	}
	m.addVariables()
	r, err := m.today(tune.NewPool(ctx))
	if err != nil {
		return nil, err
	}

	verdicts := make([]Verdict, len(p.Targets))
	for i, t := range p.Targets {
		v := Verdict{Actual: r.Values[i], Met: r.Miss(i) == 0}
		if t.Measure == Win {
			v.WinFiringSecond = r.Values[firingSecond[i]]
		}
		if _, _, hasFavourite := t.favourite(); hasFavourite && r.Miss(firingSecond[i]) > 0 {
			v.FirstShotOnly = t.Value > 0.5 && v.Actual > overHalf || t.Value < 0.5 && v.Actual < 1-overHalf
			v.Met = v.Met && !p.TrueCounters
		}
		verdicts[i] = v
	}
	return verdicts, ctx.Err()
}
