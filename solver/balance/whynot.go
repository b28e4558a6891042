package balance

import (
	"cmp"
	"math"
	"slices"
)

const (
	maxRemedies   = 3  // targets that it is tried to drop, and half the locks
	closestRounds = 20 // of the walk, without gain
	widenings     = 5
)

// explain looks for the closest roster, a small conflict and remedies. What
// matters most comes first, in case time runs out.
func (s *session) explain() extras {
	if s.main.status() != Impossible {
		closest := s.closest(s.main.best)
		if closest.met() {
			// The clock decided when this came, so the search must not pass for finished.
			s.main.patience = math.MaxInt
			s.main.offer(closest)
			return extras{}
		}
		missed := closest.missedTargets()
		locks := s.main.locksOn(missed)
		return extras{others: []*roster{closest}, locks: locks, remedies: s.remedies(closest, missed, locks)}
	}
	closest := s.walkOn()
	c := s.newConflict()
	closest = s.closest(closest)
	large := len(c.targets) > 2*maxRemedies
	if !large {
		c.shrink(closest)
	}
	worstFirst := slices.Clone(c.targets)
	slices.SortStableFunc(worstFirst, func(a, b int) int { return cmp.Compare(closest.slack(a), closest.slack(b)) })
	e := extras{others: []*roster{closest}, locks: c.locks()}
	e.remedies = s.remedies(closest, worstFirst, e.locks)
	if large {
		c.shrink(closest)
	}
	e.conflict = c.targets
	involved := s.main.locksOn(c.targets)
	e.locks = slices.DeleteFunc(e.locks, func(lock int) bool { return !slices.Contains(involved, lock) })
	return e
}

// walkOn lets the walk, which a proof cut short, look for a closer roster.
func (s *session) walkOn() *roster {
	walker := &search{model: s.main.model, crew: s.crew, best: s.main.best, walk: newWalk(s.main.best)}
	for len(walker.vars) > 0 && walker.idleRounds < closestRounds && walker.work() < sideWork && !s.crew.stopped() {
		walker.walkRound()
	}
	return walker.best
}

// closest looks for a roster with a smaller worst miss, by halving the amount
// by which all tolerances are widened.
func (s *session) closest(best *roster) *roster {
	try := func(extra float64, enough func(*search) bool) bool {
		wider := s.side(s.main.widened(extra), best, sideWork/2, enough)
		if wider == nil || !wider.best.met() {
			return false
		}
		r := wider.best.clone()
		if r.model = s.main.model; r.beats(best) { // The models differ only in their bands.
			best = r
		}
		return true
	}
	tooLittle := 0.0
	for range widenings {
		extra := (tooLittle + min(1, best.worstMiss())) / 2
		if s.main.tree == nil && !s.main.proved || extra-tooLittle < 0.0002 {
			break
		}
		if !try(extra, func(wider *search) bool { return wider.best.met() || wider.tree == nil }) {
			tooLittle = extra
		}
	}
	if !best.met() {
		try(best.worstMiss()-edge, settled) // The nearest roster that is as close.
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

// missedTargets lists the targets that are not met, worst first.
func (r *roster) missedTargets() []int {
	missed := r.missed()
	slices.SortStableFunc(missed, func(a, b int) int { return cmp.Compare(r.miss(b), r.miss(a)) })
	var targets []int
	listed := make([]bool, len(r.Targets))
	for _, g := range missed {
		if t := r.goals[g].target; !listed[t] {
			targets, listed[t] = append(targets, t), true
		}
	}
	return targets
}

// remedies tries opening each of a few locks, and dropping each of a few targets.
func (s *session) remedies(closest *roster, targets, locks []int) []Remedy {
	p := s.main.Problem
	var remedies []Remedy
	try := func(relaxation Relaxation, index int, relaxed Problem) {
		variant := s.side(relaxed, closest, sideWork/2, settled)
		if variant == nil || !variant.best.met() {
			return
		}
		proposal := variant.best.proposal()
		if r, err := s.crew.readGoals(newModel(p.Apply(proposal.Changes), Nearest).today()); err == nil {
			proposal.WorstMiss = r.worstMiss()
			remedies = append(remedies, Remedy{Relaxation: relaxation, Index: index, Proposal: proposal})
		}
	}
	for _, lock := range locks[:min(len(locks), 2*maxRemedies)] {
		try(OpenLock, lock, p.withLock(lock, false))
	}
	if len(remedies) == 0 && len(locks) > 0 {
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
	for _, target := range s.worthDropping(targets) {
		relaxed := p
		relaxed.Targets = slices.Delete(slices.Clone(p.Targets), target, target+1)
		try(DropTarget, target, relaxed)
	}
	slices.SortStableFunc(remedies, func(a, b Remedy) int {
		return cmp.Or(cmp.Compare(a.Relaxation, b.Relaxation), cmp.Compare(a.Proposal.Distance, b.Proposal.Distance))
	})
	return remedies
}

// worthDropping picks the first few of some targets. The closest roster spreads a
// miss over many, so the one that today's roster misses worst goes before them.
func (s *session) worthDropping(targets []int) []int {
	today := s.main.start.missedTargets()
	if len(today) > 0 && (s.main.status() != Impossible || slices.Contains(targets, today[0])) {
		others := slices.DeleteFunc(slices.Clone(targets), func(t int) bool { return t == today[0] })
		targets = slices.Insert(others, 0, today[0])
	}
	return targets[:min(len(targets), maxRemedies)]
}

// whyNot puts the findings together around the closest roster.
func (s *session) whyNot(closest *roster, e extras) *WhyNot {
	why := &WhyNot{Targets: e.conflict, Unknown: closest.unknownTargets(), Locks: e.locks, Remedies: e.remedies}
	if s.main.status() != Impossible {
		why.Targets = closest.missedTargets()
	} else if why.Targets == nil {
		why.Targets = indices(len(s.main.Targets))
	}
	if tolerances, ok := closest.tolerances(); ok {
		widen := Remedy{Relaxation: WidenTolerances, Index: -1, Tolerances: tolerances, Proposal: closest.proposal()}
		why.Remedies = slices.Insert(why.Remedies, 0, widen)
	}
	if len(why.Remedies) == 0 { // The closest roster meets every target but those that it misses.
		missed := closest.missedTargets()
		drop := Remedy{Relaxation: DropTargets, Index: -1, Targets: missed, Proposal: closest.proposal()}
		if len(missed) == 1 {
			drop.Relaxation, drop.Index, drop.Targets = DropTarget, missed[0], nil
		}
		why.Remedies = []Remedy{drop}
	}
	return why
}

// unknownTargets lists the targets whose fights were not all worked out.
func (r *roster) unknownTargets() []int {
	var unknown []int
	for target := range r.Targets { // Each target's own goal has its index.
		if math.IsNaN(r.values[target]) {
			unknown = append(unknown, target)
		}
	}
	return unknown
}

// tolerances returns those with which a roster meets the targets, if any do.
func (r *roster) tolerances() ([]float64, bool) {
	tolerances := make([]float64, len(r.Targets))
	for i, t := range r.Targets {
		tolerances[i] = t.Tolerance
	}
	for _, index := range r.missed() {
		g := &r.goals[index]
		if g.counter || r.miss(index) >= farMiss {
			return nil, false
		}
		tolerances[g.target] = math.Ceil(math.Abs(r.values[index]-r.Targets[g.target].Value)*1000-edge) / 1000
	}
	return tolerances, true
}
