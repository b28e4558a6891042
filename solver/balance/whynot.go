package balance

import (
	"cmp"
	"slices"

	"ballast/solver/internal/tune"
)

const (
	closestRounds = 20 // of the local search, without gain
	widenings     = 5
)

// explain looks for the closest roster, a small conflict and remedies. What
// matters most comes first, in case time runs out.
func (s *session) explain() extras {
	if s.main.status() != Impossible {
		closest := s.closest(s.main.best)
		if closest.Met() {
			// The clock decided when this came, so the search must not pass for finished.
			s.main.tireless = true
			s.main.offer(closest)
			return extras{}
		}
		missed := closest.missedTargets()
		locks := s.main.model.locksOn(missed)
		return extras{others: []roster{closest}, locks: locks, remedies: s.remedies(closest, missed, locks, 0)}
	}
	var e extras
	leastReach := 0.0
	if g := s.main.refutation.gap; g != nil {
		e.gap = s.measureGap(*g)
		leastReach = e.gap.Reach
	}
	closest := s.approach()
	c := s.newConflict()
	closest = s.closest(closest)
	large := len(c.targets) > 2*maxRemedies
	if !large && e.gap == nil {
		c.shrink(closest)
	}
	worstFirst := slices.Clone(c.targets)
	slices.SortStableFunc(worstFirst, func(a, b int) int { return cmp.Compare(closest.Slack(a), closest.Slack(b)) })
	e.others, e.locks = []roster{closest}, c.locks()
	e.remedies = s.remedies(closest, worstFirst, e.locks, leastReach)
	if large {
		c.shrink(closest)
	}
	e.conflict = c.targets
	involved := s.main.model.locksOn(c.targets)
	e.locks = slices.DeleteFunc(e.locks, func(lock int) bool { return !slices.Contains(involved, lock) })
	return e
}

// approach lets the searches that a proof cut short look for a closer roster.
func (s *session) approach() roster {
	nearer := searchFrom(s.pool, nil, s.main.start)
	nearer.offer(s.main.best)
	nearer.run(func() bool {
		s.tick()
		return nearer.idleRounds < closestRounds && nearer.work() < sideWork+4*nearer.model.readingWork()
	})
	return nearer.best
}

// closest looks for a roster with a smaller worst miss, by halving the amount
// by which all tolerances are widened.
func (s *session) closest(best roster) roster {
	try := func(extra float64, enough func(*search) bool) bool {
		wider := s.side(s.main.model.widened(extra), best, sideWork/2, enough)
		if wider == nil || !wider.best.Met() {
			return false
		}
		r := roster{wider.best.Clone(), s.main.model}
		r.Problem = s.main.model.tuning // The two problems differ only in their bands.
		if r.Beats(best.Candidate) {
			best = r
		}
		return true
	}
	tooLittle := 0.0
	for range widenings {
		extra := (tooLittle + min(1, best.WorstMiss())) / 2
		if s.main.tree == nil && !s.main.proved || s.main.refutation.gap != nil || extra-tooLittle < 0.0002 {
			break
		}
		if !try(extra, func(wider *search) bool { return wider.best.Met() || wider.tree == nil }) {
			tooLittle = extra
		}
	}
	if !best.Met() {
		try(best.WorstMiss()-tune.Edge, settled) // The nearest roster that is as close.
	}
	return best
}

// widened returns p with every tolerance larger by a miss of this size.
func (p Problem) widened(miss float64) Problem {
	p.Targets = slices.Clone(p.Targets)
	for i, t := range p.Targets {
		p.Targets[i].Tolerance += max(0, miss) * t.unit()
	}
	return p
}

// whyNot puts the findings together around the closest roster.
func (s *session) whyNot(closest roster, e extras) *WhyNot {
	why := &WhyNot{Targets: e.conflict, Gap: e.gap, Unknown: closest.unknownTargets(), Locks: e.locks, Remedies: e.remedies}
	if s.main.status() != Impossible {
		why.Targets = closest.missedTargets()
	} else if why.Targets == nil {
		why.Targets = indices(len(s.main.model.Targets))
	}
	if tolerances, ok := closest.tolerances(); ok {
		widen := Remedy{Relaxation: WidenTolerances, Index: -1, Tolerances: tolerances, Proposal: closest.proposal()}
		why.Remedies = slices.Insert(why.Remedies, 0, widen)
	}
	if len(why.Remedies) == 0 { // The closest roster meets every target but those that it misses.
		missed := wholeTargets(s.parts, closest.missedTargets())
		drop := Remedy{Relaxation: DropTargets, Index: -1, Targets: missed, Proposal: closest.proposal()}
		if len(missed) == 1 {
			drop.Relaxation, drop.Index, drop.Targets = DropTarget, missed[0], nil
		}
		why.Remedies = []Remedy{drop}
	}
	return why
}

// wholeTargets returns the targets that some of the parts belong to, once each and in the same order.
func wholeTargets(parts []Part, chosen []int) (targets []int) {
	listed := map[int]bool{}
	for _, i := range chosen {
		if target := parts[i].Target; !listed[target] {
			targets, listed[target] = append(targets, target), true
		}
	}
	return targets
}

// join turns what is said of parts into what holds for their whole targets.
func (w *WhyNot) join(parts []Part, targets []Target) {
	for _, i := range w.Targets {
		w.Parts = append(w.Parts, parts[i])
	}
	w.Targets, w.Unknown = wholeTargets(parts, w.Targets), wholeTargets(parts, w.Unknown)
	for i, remedy := range w.Remedies {
		if remedy.Relaxation != WidenTolerances {
			continue
		}
		tolerances := make([]float64, len(targets))
		for target, t := range targets {
			tolerances[target] = t.Tolerance
		}
		for part, tolerance := range remedy.Tolerances {
			target := parts[part].Target
			tolerances[target] = max(tolerances[target], tolerance)
		}
		w.Remedies[i].Tolerances = tolerances
	}
}
