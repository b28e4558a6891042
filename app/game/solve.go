package game

import (
	"cmp"
	"context"
	"slices"
	"time"

	"ballast/app/project"
	"ballast/solver"
	"ballast/solver/balance"
	"ballast/solver/combat"
)

// Answer is what the balance solver found, in the designer's own rows.
type Answer struct {
	Status balance.Status
	// Candidates is never empty. If the Status is Solved they all meet every target,
	// and the best is first. Otherwise there is one: the closest roster found.
	Candidates []Candidate
	// ProvedNearest, Counted, Solutions and TrueCycles are as in [balance.Result].
	ProvedNearest, Counted bool
	Solutions, TrueCycles  int64
	// GivenUp lists the wishes that the search went on without.
	GivenUp []project.Target
	// WhyNot is nil if the Status is Solved.
	WhyNot *WhyNot
}

// Candidate is a roster that the search found.
type Candidate struct {
	Patch Patch
	// Distance is the size of the changes together: see [balance.Sizing].
	Distance float64
	// MeetsTargets is false for the closest roster of a search that has found no better.
	MeetsTargets bool
	// WorstMiss is as in [balance.Proposal].
	WorstMiss float64
}

// WhyNot explains why the targets were not met.
type WhyNot struct {
	// Targets are proved to conflict if the Status is Impossible. Otherwise they are those that the closest roster misses.
	Targets []project.Target
	// Gap, if not nil, is the cause of an Impossible.
	Gap *Gap
	// Locks are the locked stats that the conflict seems to need.
	Locks []ClassStat
	// Remedies each make one concession and then meet every target. The mildest is first.
	Remedies []Patch
	// NoStatIsFree says that every stat is locked or has no limits.
	NoStatIsFree bool
	// NeverStarted says that time ran out before today's fights were worked out.
	NeverStarted bool
	// TooNarrow says that a target's band is too narrow for its simulated result ever to be confirmed.
	TooNarrow bool
}

// Gap names two classes that are proved too far apart. Reach is as in [balance.Gap].
type Gap struct {
	Strong, Weak string
	Reach        float64
}

// Settings steer a search. OnBest, if not nil, takes the place of that of the solver's settings.
type Settings struct {
	balance.Settings
	OnBest func(Candidate)
}

// UncheckableError means that a target rests on a fight that is too large to
// work out, so that no search can tell when it is met.
type UncheckableError struct{ Target project.Target }

func (e *UncheckableError) Error() string {
	return "a target of " + cmp.Or(e.Target.Class, e.Target.Group, e.Target.Encounter) + " rests on a fight that is " + combat.ErrTooLarge.Error()
}

// WithLimits returns the arena with sensible limits, if its roster has none at all.
func (a *Arena) WithLimits() *Arena {
	limited := *a
	limited.design.FillLimits() // It writes to no slice, so a shallow copy will do.
	return &limited
}

// Solve looks for stats that meet the targets. settings.TimeLimit must be above 0.
func (a *Arena) Solve(ctx context.Context, settings Settings, progress solver.Progress) (Answer, error) {
	began := time.Now()
	checks, err := a.checksWithin(ctx, settings.TimeLimit)
	if err != nil {
		return Answer{}, err
	}
	settings.TimeLimit = max(time.Nanosecond, settings.TimeLimit-time.Since(began))
	settings.Engine = a.engine
	p, err := a.searchProblem()
	if err != nil {
		return Answer{}, err
	}
	if settings.OnBest != nil {
		settings.Settings.OnBest = func(best balance.Proposal) { settings.OnBest(p.candidate(best)) }
	}
	solve := balance.Solve
	if isLopsided(checks) && !a.design.Luckless() {
		solve = balance.SolveLopsided
	}
	result, err := solve(ctx, p.Problem, settings.Settings, progress)
	if err != nil {
		return Answer{}, err
	}
	answer := Answer{
		Status: result.Status, ProvedNearest: result.ProvedNearest, GivenUp: p.targetsAt(result.GivenUp),
		Counted: result.Counted, Solutions: result.Solutions, TrueCycles: result.TrueCycles,
	}
	for _, found := range result.Proposals {
		answer.Candidates = append(answer.Candidates, p.candidate(found))
	}
	if result.WhyNot != nil {
		answer.WhyNot = p.whyNot(result.WhyNot)
	}
	return answer, nil
}

func (p problem) candidate(found balance.Proposal) Candidate {
	return Candidate{
		Patch:        p.patch(found.Changes),
		Distance:     found.Distance,
		MeetsTargets: found.WorstMiss == 0,
		WorstMiss:    found.WorstMiss,
	}
}

// foregone is how near to 0 or 1 a win chance is when no small change moves it.
const foregone = 0.001

// isLopsided reports whether some targets are missed, and each is for a win chance that is all but certain.
func isLopsided(checks []Check) (lopsided bool) {
	for _, c := range checks {
		for _, part := range c.Parts {
			if part.Met || c.Target.IfPossible {
				continue
			}
			isWinChance := c.Target.Measure == project.Win && c.Target.Encounter == ""
			isForegone := min(part.Actual, 1-part.Actual) < foregone
			if !isWinChance || !isForegone {
				return false
			}
			lopsided = true
		}
	}
	return lopsided
}

// checksWithin judges today's roster, and refuses a target that can never be judged.
func (a *Arena) checksWithin(ctx context.Context, limit time.Duration) ([]Check, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	checks, err := a.Checks(ctx)
	if isFault(err) {
		return nil, err
	}
	for _, c := range checks {
		if c.Unknown() && !c.OutOfTime {
			return nil, &UncheckableError{c.Target}
		}
	}
	return checks, nil
}

// namedParts is the most parts of targets that a [WhyNot] names one by one.
const namedParts = 12

func (p problem) whyNot(found *balance.WhyNot) *WhyNot {
	isFree := func(k balance.Knob) bool { return !k.Locked && k.Limits.Min < k.Limits.Max }
	why := &WhyNot{
		Targets:      p.targetsAt(found.Targets),
		NoStatIsFree: !slices.ContainsFunc(p.Knobs, isFree),
		NeverStarted: len(found.Unknown) > 0,
		TooNarrow:    len(found.TooNarrow) > 0,
	}
	if gap := found.Gap; gap != nil {
		why.Gap = &Gap{p.arena.Name(gap.Strong), p.arena.Name(gap.Weak), gap.Reach}
	}
	if len(found.Parts) > 0 && len(found.Parts) <= namedParts {
		why.Targets = nil
		for _, part := range found.Parts {
			why.Targets = append(why.Targets, narrowed(p.targets[part.Target], part, p.arena.Names()))
		}
	}
	for _, knob := range found.Locks {
		why.Locks = append(why.Locks, p.statOf(knob))
	}
	for _, remedy := range found.Remedies {
		patch := p.patch(remedy.Proposal.Changes)
		patch.Concession = p.concession(remedy)
		why.Remedies = append(why.Remedies, patch)
	}
	mildestFirst := func(a, b Patch) int { return cmp.Compare(a.Concession.Severity(), b.Concession.Severity()) }
	slices.SortStableFunc(why.Remedies, mildestFirst)
	return why
}

func (p problem) concession(remedy balance.Remedy) (c Concession) {
	switch remedy.Relaxation {
	case balance.OpenLock:
		c.Unlock = []ClassStat{p.statOf(remedy.Index)}
	case balance.OpenLocks:
		for _, change := range remedy.Proposal.Changes {
			if change.Knob >= 0 && p.Knobs[change.Knob].Locked {
				c.Unlock = append(c.Unlock, p.statOf(change.Knob))
			}
		}
	case balance.DropTarget:
		c.Drop = []project.Target{p.targets[remedy.Index]}
	case balance.DropTargets:
		c.Drop = p.targetsAt(remedy.Targets)
	case balance.AllowFirstShot:
		c.AllowFirstShot = true
	case balance.AllowReorder:
		c.AllowReorder = true
	case balance.WidenLimits:
		c.Reach = remedy.Reach
	case balance.WidenTolerances:
		for i, tolerance := range remedy.Tolerances {
			if t := p.targets[i]; tolerance > t.Tolerance {
				c.Widen = append(c.Widen, Widening{t, t.Widened(tolerance)})
			}
		}
	}
	return c
}

// modestWidening is the most that a tolerance can grow and still leave its target a meaning.
const modestWidening = 0.05

// Severity says how much of what was wanted a concession gives up.
type Severity int

// The severities.
const (
	KeepsTargets Severity = iota // every target stays, or widens a little
	DropsTargets
	EmptiesTargets // a target widens out of all meaning
)

// Severity says how much of what was wanted the concession gives up.
func (c Concession) Severity() Severity {
	for _, w := range c.Widen {
		if w.From.Relative(w.By()) > modestWidening {
			return EmptiesTargets
		}
	}
	if len(c.Drop) > 0 {
		return DropsTargets
	}
	return KeepsTargets
}
