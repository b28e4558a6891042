package balance

import (
	"cmp"
	"slices"
)

const (
	maxRemedies = 3 // targets that it is tried to drop, and half the locks
	reachTries  = 6 // of ever narrower limits, once wider ones are known to help
)

// remedies tries wider limits, opening each of a few locks, and dropping each of a few targets.
// Limits are known to need at least some reach, which may be 0.
func (s *session) remedies(closest roster, targets, locks []int, leastReach float64) []Remedy {
	p := s.main.model.Problem
	var remedies []Remedy
	try := func(relaxation Relaxation, index int, relaxed Problem) {
		if r, ok := s.solveRelaxed(relaxed, closest); ok {
			remedies = append(remedies, Remedy{Relaxation: relaxation, Index: index, Proposal: r.proposal()})
		}
	}
	if remedy, ok := s.widerLimits(closest, leastReach); ok {
		remedies = append(remedies, remedy)
	}
	withoutLocks := len(remedies)
	for _, lock := range locks[:min(len(locks), 2*maxRemedies)] {
		try(OpenLock, lock, p.withLock(lock, false))
	}
	if len(remedies) == withoutLocks && len(locks) > 0 {
		relaxed := p
		for _, lock := range p.locksOn(indices(len(p.Targets))) {
			relaxed = relaxed.withLock(lock, false)
		}
		try(OpenLocks, -1, relaxed)
	}
	if p.TrueCounters {
		relaxed := p
		relaxed.TrueCounters = false
		try(AllowFirstShot, -1, relaxed)
	}
	if len(p.KeepOrder) > 0 {
		relaxed := p
		relaxed.KeepOrder = nil
		try(AllowReorder, -1, relaxed)
	}
	for _, target := range s.worthDropping(targets) {
		kept := slices.DeleteFunc(indices(len(p.Targets)), func(i int) bool { return s.parts[i].Target == target })
		try(DropTarget, target, p.withOnly(kept))
	}
	for i := range remedies {
		proposal := &remedies[i].Proposal
		if r, err := newModel(p.Apply(proposal.Changes).withoutLimits(), Nearest, s.Engine).today(s.final); err == nil {
			proposal.WorstMiss = r.WorstMiss()
		}
	}
	slices.SortStableFunc(remedies, func(a, b Remedy) int {
		return cmp.Or(cmp.Compare(a.Relaxation, b.Relaxation), cmp.Compare(a.Proposal.Distance, b.Proposal.Distance))
	})
	return remedies
}

// solveRelaxed looks briefly for a roster that meets a variant of the problem.
func (s *session) solveRelaxed(relaxed Problem, hint roster) (roster, bool) {
	variant := s.side(relaxed, hint, sideWork, settled)
	if variant == nil || !variant.best.Met() {
		return roster{}, false
	}
	return variant.best, true
}

// widerLimits looks for a roster within far wider limits, and then bisects towards those that are too narrow.
func (s *session) widerLimits(closest roster, tooLittle float64) (remedy Remedy, ok bool) {
	p := s.main.model.Problem
	reach := max(1, 2*tooLittle)
	if slices.Equal(p.reaching(reach).Knobs, p.Knobs) {
		return Remedy{}, false
	}
	for range reachTries {
		r, solved := s.solveRelaxed(p.reaching(reach), closest)
		if !solved && !ok {
			break
		}
		if solved {
			proposal := r.proposal()
			remedy, ok = Remedy{Relaxation: WidenLimits, Index: -1, Reach: p.reachOf(proposal.Changes), Proposal: proposal}, true
			if remedy.Reach == 0 { // It was within the limits all along.
				s.main.adopt(r)
				return Remedy{}, false
			}
		} else {
			tooLittle = reach
		}
		reach = (tooLittle + remedy.Reach) / 2
		if remedy.Reach-reach < 0.01 {
			break
		}
	}
	return remedy, ok
}

// worthDropping picks the first few of the targets that some parts belong to. The closest roster
// spreads a miss over many, so the one that today's roster misses worst goes before them.
func (s *session) worthDropping(targets []int) []int {
	today := s.main.start.missedTargets()
	if len(today) > 0 && (s.main.status() != Impossible || slices.Contains(targets, today[0])) {
		others := slices.DeleteFunc(slices.Clone(targets), func(t int) bool { return t == today[0] })
		targets = slices.Insert(others, 0, today[0])
	}
	whole := wholeTargets(s.parts, targets)
	return whole[:min(len(whole), maxRemedies)]
}
