package balance

import (
	"context"
	"slices"
	"sort"
	"time"

	"ballast/solver"
	"ballast/solver/internal/tune"
)

// levelEdge is how near to even the classes of a target are brought, for a search to begin from.
const levelEdge = 0.02

// SolveLopsided is [Solve] for a roster whose missed win chances are all but 0 or 1. No small change
// moves those, so the search has no slope to follow. If a third of the time decides nothing, it first
// brings the classes level by their worth, which always has a slope, and searches on from there.
// What it finds that way is never proved nearest, nor impossible.
func SolveLopsided(ctx context.Context, p Problem, settings Settings, progress solver.Progress) (Result, error) {
	deadline := time.Now().Add(settings.TimeLimit)
	stage := func(from, share float64) solver.Progress {
		return func(done float64) { progress.Report(from + share*done) }
	}
	first := settings
	first.TimeLimit /= 3
	direct, err := Solve(ctx, p, first, stage(0, 1.0/3))
	if err != nil || direct.Status != Undecided || len(direct.WhyNot.Unknown) > 0 {
		return direct, err
	}
	brief := Settings{TimeLimit: max(1, settings.TimeLimit/10), Engine: settings.Engine, Enough: settings.Enough}
	level, err := Solve(ctx, p.levelling(), brief, stage(1.0/3, 0.1))
	if err != nil {
		return Result{}, err
	}
	start := level.Proposals[0].Changes

	rest := settings
	rest.TimeLimit, rest.Count = max(1, time.Until(deadline)), false
	if settings.OnBest != nil {
		rest.OnBest = func(best Proposal) { settings.OnBest(p.following(start, best)) }
	}
	result, err := Solve(ctx, p.Apply(start), rest, stage(1.0/3+0.1, 2.0/3-0.1))
	if err != nil || result.Status != Solved && len(result.WhyNot.Unknown) > 0 {
		return direct, err
	}
	result.ProvedNearest = false
	for i, proposal := range result.Proposals {
		result.Proposals[i] = p.following(start, proposal)
	}
	if result.Status != Solved {
		result.Status, result.WhyNot.Gap = Undecided, nil
		// How far to widen the limits was measured from the levelled values, so it is wrong for today's.
		widensLimits := func(r Remedy) bool { return r.Relaxation == WidenLimits }
		result.WhyNot.Remedies = slices.DeleteFunc(result.WhyNot.Remedies, widensLimits)
		for i, remedy := range result.WhyNot.Remedies {
			result.WhyNot.Remedies[i].Proposal = p.following(start, remedy.Proposal)
		}
		if len(result.WhyNot.Remedies) == 0 {
			return direct, nil
		}
	}
	return result, nil
}

// levelling returns the problem of making the classes of each Win target worth the same.
func (p Problem) levelling() Problem {
	p.Costs, p.TrueCounters = slices.Repeat([]float64{1}, len(p.Units)), false
	p.Knobs = slices.Clone(p.Knobs)
	for i, k := range p.Knobs {
		p.Knobs[i].Locked = k.Locked || k.Stat == Cost
	}
	isLeftOut := func(t Target) bool { return t.Measure != Win || t.IfPossible || t.Encounter != nil }
	p.Targets = slices.DeleteFunc(slices.Clone(p.Targets), isLeftOut)
	for i := range p.Targets {
		t := &p.Targets[i]
		t.Measure, t.Value, t.Tolerance, t.Band = Edge, 0, levelEdge, nil
	}
	return p
}

// following restates a proposal that was made for p with some changes as one for p itself.
func (p Problem) following(start []Change, later Proposal) Proposal {
	changes := slices.Clone(start)
	for _, c := range later.Changes {
		if i := slices.IndexFunc(changes, func(earlier Change) bool { return p.numberOf(earlier) == p.numberOf(c) }); i >= 0 {
			changes[i].To = c.To
		} else {
			changes = append(changes, c)
		}
	}
	// An index of −1 sorts last as an unsigned number, so knobs come first, then bonuses.
	place := func(c Change) []uint { return []uint{uint(c.Knob), uint(c.Bonus), uint(c.Variable)} }
	slices.SortFunc(changes, func(a, b Change) int { return slices.Compare(place(a), place(b)) })
	isUndone := func(c Change) bool { return c.From == c.To }
	whole := Proposal{Changes: slices.DeleteFunc(changes, isUndone), WorstMiss: later.WorstMiss}
	for _, c := range whole.Changes {
		grid := p.grid(p.limitsOf(c), c.From, tune.Range{})
		if c.Knob >= 0 {
			grid = p.gridOf(p.Knobs[c.Knob])
		}
		whole.Distance += grid.Distance(sort.Search(grid.Size-1, func(i int) bool { return grid.Value(i) >= c.To }))
	}
	return whole
}
