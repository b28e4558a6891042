package balance

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"ballast/solver/combat"
	"ballast/solver/internal/tune"
)

// A fight with too many states is simulated. The search reads it on one small, fixed set of random
// numbers, and aims well inside the target's band. What it finds is then checked on a fresh and larger set.

const (
	// errorsInView is how many standard errors a simulated result must lie inside a band to meet it.
	errorsInView = 2
	// searchErrors is the same for the search, which must also allow for its own error, twice as large.
	searchErrors = errorsInView + 3
	// toleranceStep is what a tolerance is rounded up to, when it is widened for a simulation.
	toleranceStep = 0.005
)

// mayHaveState reports whether any target may rest on a fight that is simulated.
func (p Problem) mayHaveState() bool {
	game, tells := p.Game.(interface{ MayHaveState() bool })
	return tells && game.MayHaveState() || slices.ContainsFunc(p.Targets, func(t Target) bool { return t.Encounter != nil })
}

// inset returns the values that meet the target with some room to spare. An end that no result can pass needs none.
func (t Target) inset(room float64) Band {
	band := t.Accepts()
	isShare := t.Measure == Win || t.Measure == HPLeft
	if t.Measure != Win || band.Min > 0 {
		band.Min += room
	}
	if !isShare || band.Max < 1 {
		band.Max -= room
	}
	return band
}

// margin is how far inside its band the search aims. Where the band is too narrow
// for a simulation to confirm, it is negative, so that the search still comes close.
func (t Target) margin() float64 {
	width := t.Accepts().Max - t.Accepts().Min
	if t.isTooNarrowFor(t.expectedError) {
		return width/2 - errorsInView*t.expectedError
	}
	if t.expectedError == 0 {
		return 0
	}
	return min(searchErrors*t.expectedError, 0.4*width)
}

// isTooNarrowFor reports whether no result with such a standard error can meet the target.
func (t Target) isTooNarrowFor(standardError float64) bool {
	band := t.inset(errorsInView * standardError)
	return band.Min > band.Max
}

// simulates reports whether the search reads any target by simulation, which takes far longer than an exact duel.
func (p Problem) simulates() bool {
	return slices.ContainsFunc(p.Targets, func(t Target) bool { return t.effort == combat.Rough })
}

// forSearch returns a split problem in which the targets that are slow to work out today are read roughly,
// with a margin. If today's roster meets them all, there is nothing to search for and they stay as they are.
func (p Problem) forSearch(pool *tune.Pool, engine *combat.Engine) Problem {
	if !p.mayHaveState() {
		return p
	}
	p.simulated = new(atomic.Bool)
	verdicts, err := p.withoutLimits().verdicts(pool, engine)
	if err != nil || !slices.ContainsFunc(verdicts, func(v Verdict) bool { return !v.Met }) {
		return p // The search meets the same error.
	}
	p.Targets = slices.Clone(p.Targets)
	for i, v := range verdicts {
		t := &p.Targets[i]
		if t.Encounter != nil && t.Measure == Win {
			t.plateau = plateauOf(v.Actual, t.Accepts())
		}
		expected, band := v.Error, t.Accepts()
		if expected == 0 && t.Encounter != nil {
			expected = p.briskError(pool, engine, i)
		}
		if expected == 0 {
			continue
		}
		if t.Measure == Win {
			expected = combat.StandardError(min(max(v.Actual, band.Min), band.Max), combat.SimulatedFights)
		}
		t.effort, t.expectedError = combat.Rough, expected
	}
	return p
}

// briskError returns the standard error of a target that is read briskly. It is 0 unless the exact answer takes too long for a search.
func (p Problem) briskError(pool *tune.Pool, engine *combat.Engine, target int) float64 {
	p = p.withoutLimits()
	p.Targets = []Target{p.Targets[target]}
	p.Targets[0].effort, p.Targets[0].plateau = combat.Brisk, 0
	verdicts, err := p.verdicts(pool, engine)
	if err != nil {
		return 0 // The search meets the same error.
	}
	return verdicts[0].Error
}

const (
	// allButSure is the chance past which no small change moves an encounter's result enough to show the way.
	allButSure = 0.99
	// leadWeight is how much the lead in hit points adds to a chance of 1, or takes from one of 0.
	leadWeight = 4
)

// plateauOf returns the [Target.plateau] of a chance to win, which is 0 unless the band stops short of that end.
func plateauOf(chance float64, wanted Band) int {
	switch {
	case chance > allButSure && wanted.Max < allButSure:
		return 1
	case chance < 1-allButSure && wanted.Min > 1-allButSure:
		return -1
	}
	return 0
}

// encounter works out a term that is about an encounter. On a plateau the reading goes on past the end
// of a chance, by the lead in hit points, so that a search has a slope to follow. No band reaches so far.
func (m *model) encounter(ctx context.Context, values *Values, index int) (x float64, work tune.Work, err error) {
	t := m.terms[index]
	encounter, work := m.encounters[t.encounter-1], encounterWork
	if t.effort == combat.Rough {
		work = simulatedWork
	}
	estimate, err := encounter.Measure(ctx, m.engine, values, t.measure, t.effort)
	x = m.noted(index, estimate)
	side := float64(t.plateau)
	sureness := (0.5 + side*(x-0.5) - allButSure) / (1 - allButSure) // from 0 at the plateau's edge to 1
	if err != nil || sureness <= 0 {
		return x, work, err
	}
	lead, err := encounter.Measure(ctx, m.engine, values, HPLeft, t.effort)
	return x + side*sureness*leadWeight*max(0, side*lead.Value), work, err
}

// confirm takes every proof out of a result that rests on a simulation, and keeps only the proposals
// that pass a check on fresh random numbers. p is the problem as it was stated.
func (p Problem) confirm(ctx context.Context, engine *combat.Engine, result Result) (Result, error) {
	result.ProvedNearest, result.Counted = false, false
	if result.Status != Solved {
		result.Status, result.WhyNot.Gap = Undecided, nil
		return result, nil
	}
	var confirmed []Proposal
	var missed []int // by the best proposal
	var tooNarrow []int
	widened := slices.Clone(p.Targets)
	best := result.Proposals[0]
	for rank, proposal := range result.Proposals {
		verdicts, err := p.Apply(proposal.Changes).Check(ctx, engine)
		if err != nil {
			return Result{}, err
		}
		passes := true
		for i, v := range verdicts {
			if v.Met || slices.Contains(result.GivenUp, i) {
				continue
			}
			if passes = false; rank == 0 {
				band := p.Targets[i].inset(errorsInView * v.Error)
				missed = append(missed, i)
				miss := max(band.Min-v.Actual, v.Actual-band.Max)
				best.WorstMiss = max(best.WorstMiss, tune.Edge, miss/p.Targets[i].unit())
				widened[i].Tolerance = math.Ceil((widened[i].Tolerance+miss)/toleranceStep) * toleranceStep
				if p.Targets[i].isTooNarrowFor(v.Error) {
					tooNarrow = append(tooNarrow, i)
				}
			}
		}
		if passes {
			confirmed = append(confirmed, proposal)
		}
	}
	if result.Proposals = confirmed; len(confirmed) > 0 {
		return result, nil
	}
	if math.IsNaN(best.WorstMiss) {
		best.WorstMiss = 1
	}
	drop := Remedy{Relaxation: DropTargets, Index: -1, Targets: missed, Proposal: best}
	if len(missed) == 1 {
		drop.Relaxation, drop.Index, drop.Targets = DropTarget, missed[0], nil
	}
	result.Status, result.Proposals = Undecided, []Proposal{best}
	result.WhyNot = &WhyNot{Targets: missed, TooNarrow: tooNarrow, Remedies: []Remedy{drop}}
	if p.Targets = widened; p.Apply(best.Changes).passesBut(ctx, engine, result.GivenUp) {
		widen := Remedy{Relaxation: WidenTolerances, Index: -1, Proposal: best}
		for _, t := range widened {
			widen.Tolerances = append(widen.Tolerances, t.Tolerance)
		}
		result.WhyNot.Remedies = []Remedy{widen}
	}
	return result, ctx.Err()
}

// passesBut reports whether the problem is valid, and today's roster meets all targets but some.
func (p Problem) passesBut(ctx context.Context, engine *combat.Engine, givenUp []int) bool {
	verdicts, err := p.Check(ctx, engine)
	for i, v := range verdicts {
		if !v.Met && !slices.Contains(givenUp, i) {
			return false
		}
	}
	return err == nil
}

// fightWithState works out a term whose fight may be simulated.
func (m *model) fightWithState(ctx context.Context, bout combat.Bout, t term) (estimate combat.Estimate, err error) {
	bout = bout.WithEffort(t.effort)
	switch t.measure {
	case Seconds, Attacks:
		return m.engine.MeanKill(ctx, bout.A, t.measure == Attacks)
	case HPLeft:
		return m.engine.MeanHPLeft(ctx, bout, t.order)
	}
	odds, sampling, err := m.engine.Odds(ctx, bout, t.order)
	return combat.Estimate{Value: odds.Win, Sampling: sampling}, err
}

// noted returns the value of a term's estimate, and keeps a note of it if it is simulated.
func (m *model) noted(index int, estimate combat.Estimate) float64 {
	if estimate.Simulated() && m.simulated != nil {
		m.simulated.Store(true)
	}
	if m.errors != nil {
		m.errors[index] = estimate.Error
	}
	return estimate.Value
}

// errorOf returns a bound on the standard error of a goal. Its terms share their random numbers, so their errors may not cancel.
func (m *model) errorOf(g goal) (sum float64) {
	for _, termError := range m.errors[g.From:g.To] {
		sum += termError / float64(g.Terms())
	}
	return sum
}
