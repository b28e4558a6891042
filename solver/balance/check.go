package balance

import (
	"cmp"
	"context"
	"math"

	"ballast/solver/combat"
	"ballast/solver/internal/tune"
)

// Verdict says how the current roster does on one target. For a target of several parts,
// it is the verdict on the worst: the one furthest outside the band or, if all are met,
// nearest to its edge. A part that is unknown is worse than one that is met.
type Verdict struct {
	// Actual is the value of the target's measure. Seconds and Attacks may be +Inf, and it is
	// NaN if the verdict is [Verdict.Unknown].
	Actual float64
	// Met says that Actual is within the tolerance and, under TrueCounters, that
	// the favourite is a true counter.
	Met bool
	// Error is the standard error of Actual, and 0 unless that is simulated. It must then lie two
	// standard errors inside the band to be Met. TooClose says that it is nearer an end than that.
	Error    float64
	TooClose bool
	// WinFiringSecond is, for a Win target, the favourite's chance when it fires
	// second. With no favourite it is that of the target's Class.
	WinFiringSecond float64
	// FirstShotOnly says that the favourite wins over half of its fights, yet no
	// more than half when it fires second.
	FirstShotOnly bool

	// Worst is the part that the figures above are about.
	Worst Part
	// Parts holds a verdict for every part of the target. Each has itself as its Worst, and no Parts.
	Parts []Verdict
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
	split, parts := p.split()
	ofParts, err := split.verdicts(tune.NewPool(ctx), cmp.Or(engine, new(combat.Engine)))
	if err != nil {
		return nil, err
	}
	verdicts := make([]Verdict, len(p.Targets))
	first := 0 // of the parts of the target at hand, which lie side by side
	for i := range ofParts {
		v := &ofParts[i]
		v.Worst = parts[i]
		if v.Worst.Target != parts[first].Target {
			first = i
		}
		whole := &verdicts[v.Worst.Target]
		if i == first || v.worseThan(*whole, split.Targets[i].Accepts()) {
			*whole = *v
		}
		whole.Parts = ofParts[first : i+1 : i+1]
	}
	return verdicts, ctx.Err()
}

// worseThan compares the verdicts on two parts of a target that accepts some values.
func (v Verdict) worseThan(other Verdict, accepts Band) bool {
	if v.Met != other.Met {
		return other.Met
	}
	outside := func(x float64) float64 { return max(accepts.Min-x, x-accepts.Max) }
	return cmp.Less(outside(other.Actual), outside(v.Actual)) // NaN counts as the least.
}

// verdicts returns the verdicts on a split problem.
func (p Problem) verdicts(pool *tune.Pool, engine *combat.Engine) ([]Verdict, error) {
	m := &model{Problem: p, engine: engine}
	m.goals = make([]goal, 0, 2*len(p.Targets))
	m.addTargetGoals()
	firingSecond := make([]int, len(p.Targets)) // by target: a goal, or 0 for none
	for i, t := range p.Targets {
		if t.Measure == Win && t.Encounter == nil {
			firingSecond[i] = len(m.goals)
			m.goals = append(m.goals, m.counterGoal(i))
		}
	}
	m.addVariables()
	m.errors, m.outcomes = make([]float64, len(m.terms)), newKnownOutcomes(m)
	r, err := m.today(pool)
	if err != nil {
		return nil, err
	}

	verdicts := make([]Verdict, len(p.Targets))
	for i, t := range p.Targets {
		v := Verdict{Actual: r.Values[i], Met: r.Miss(i) == 0}
		if v.Error = m.errorOf(m.goals[i]); v.Error > 0 {
			surely, maybe := t.inset(errorsInView*v.Error), t.inset(-errorsInView*v.Error)
			v.Met = surely.Min <= v.Actual && v.Actual <= surely.Max
			v.TooClose = !v.Met && maybe.Min <= v.Actual && v.Actual <= maybe.Max
		}
		if second := firingSecond[i]; second > 0 {
			v.WinFiringSecond = r.Values[second]
		}
		if class, _, hasFavourite := t.favourite(); hasFavourite && r.Miss(firingSecond[i]) > 0 {
			v.FirstShotOnly = class == t.Class && v.Actual > overHalf || class != t.Class && v.Actual < 1-overHalf
			v.Met = v.Met && !p.TrueCounters
		}
		verdicts[i] = v
	}
	return verdicts, nil
}
