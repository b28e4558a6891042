package balance

import (
	"cmp"
	"math"
	"slices"
)

const (
	proofWork     = 400 * millisec // for one test of a smaller conflict
	conflictWork  = 5 * proofWork  // for all of them
	maxRemedies   = 3              // tried of each kind
	maxLocks      = 24             // that are tested
	closestRounds = 20             // of the walk, without gain
	widenings     = 5
)

// explain looks for the closest roster, a small conflict and remedies.
func (s *session) explain() extras {
	var e extras
	closest := s.closest()
	e.others = []*roster{closest}
	suspects := closest.missedTargets()
	if s.main.status() == Impossible {
		e.conflict = s.conflict(suspects)
		suspects = slices.Clone(e.conflict)
		slices.SortStableFunc(suspects, func(a, b int) int { return cmp.Compare(closest.miss(b), closest.miss(a)) })
	}
	e.locks = s.locksOn(suspects)
	e.remedies = s.remedies(suspects, e.locks)
	return e
}

// closest returns the roster with the least worst miss that can be found: by
// walking, and then by halving the amount by which all tolerances are widened.
func (s *session) closest() *roster {
	walker := *s.main
	walker.walk, walker.idleRounds, walker.walkWork = newWalk(s.main.best), 0, 0
	for s.main.proved && len(walker.vars) > 0 && walker.idleRounds < closestRounds && walker.walkWork < sideWork && !s.crew.stopped() {
		walker.walkRound()
	}
	best := walker.best
	try := func(extra float64, enough func(*search) bool) bool {
		wider := s.side(s.main.widened(extra), sideWork/2, enough)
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

// decide searches a variant until it is solved or proved impossible, if it can be.
func (s *session) decide(p Problem) (Status, work) {
	variant := s.side(p, proofWork, func(v *search) bool { return v.best.met() || v.tree == nil })
	if variant == nil {
		return Undecided, 0
	}
	return variant.status(), variant.work()
}

// conflict shrinks the targets of an impossible problem to a few that are still
// provably so. It drops ever smaller groups: the targets of many classes, of one
// class, and then single ones. Those that the closest roster misses go last.
func (s *session) conflict(missed []int) []int {
	m := s.main.model
	if targets := s.crew.hopeless(s.main.best); targets != nil {
		return targets
	}
	kept := make([]int, len(m.Targets))
	blame := make([]int, len(m.Units))
	classes := make([]int, len(m.Units))
	for i := range kept {
		kept[i] = i
	}
	for i := range classes {
		classes[i] = i
	}
	for rank, t := range missed {
		for _, class := range []int{m.Targets[t].Class, m.Targets[t].Against} {
			if class != Everyone {
				blame[class] += len(missed) - rank
			}
		}
	}
	slices.SortStableFunc(classes, func(a, b int) int { return cmp.Compare(blame[a], blame[b]) })

	var spent work
	drop := func(unwanted func(target int) bool) {
		fewer := slices.DeleteFunc(slices.Clone(kept), unwanted)
		if len(fewer) == len(kept) || spent > conflictWork {
			return
		}
		status, done := s.decide(m.withOnly(fewer))
		if spent += done; status == Impossible {
			kept = fewer
		}
	}
	for size := max(1, len(classes)/2); size > 0; size /= 2 {
		for group := range slices.Chunk(classes, size) {
			drop(func(t int) bool {
				return slices.Contains(group, m.Targets[t].Class) || slices.Contains(group, m.Targets[t].Against)
			})
		}
	}
	for _, target := range slices.Clone(kept) {
		drop(func(t int) bool { return t == target })
	}
	return kept
}

// locksOn lists the locks on the classes of some targets. Of a proved conflict,
// it leaves out those that can be opened with the proof still standing.
func (s *session) locksOn(targets []int) []int {
	p := s.main.withOnly(targets)
	var locks []int
	for _, t := range p.Targets {
		for i, k := range p.Knobs {
			involved := k.Class == t.Class || k.Class == t.Against || t.Against == Everyone
			if _, movable := p.gridOf(k); k.Locked && movable && involved && !slices.Contains(locks, i) {
				locks = append(locks, i)
			}
		}
	}
	if s.main.status() != Impossible {
		return locks
	}
	tested := 0
	return slices.DeleteFunc(locks, func(lock int) bool {
		if tested++; tested > maxLocks {
			return false
		}
		status, _ := s.decide(p.withLock(lock, false))
		if status == Impossible {
			p = p.withLock(lock, false)
		}
		return status == Impossible
	})
}

// remedies tries opening each of a few locks, and dropping each of a few targets.
func (s *session) remedies(targets, locks []int) []Remedy {
	p := s.main.Problem
	var remedies []Remedy
	try := func(relaxation Relaxation, index int, relaxed Problem) {
		variant := s.side(relaxed, sideWork/2, settled)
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
	if p.TrueCounters {
		relaxed := p
		relaxed.TrueCounters = false
		try(AllowFirstShot, -1, relaxed)
	}
	for _, target := range targets[:min(len(targets), maxRemedies)] {
		relaxed := p
		relaxed.Targets = slices.Delete(slices.Clone(p.Targets), target, target+1)
		try(DropTarget, target, relaxed)
	}
	slices.SortStableFunc(remedies, func(a, b Remedy) int {
		return cmp.Or(cmp.Compare(a.Relaxation, b.Relaxation), cmp.Compare(a.Proposal.Distance, b.Proposal.Distance))
	})
	return remedies
}

// whyNot puts the findings together around the closest roster.
func (s *session) whyNot(closest *roster, e extras) *WhyNot {
	why := &WhyNot{Targets: e.conflict, Locks: e.locks, Remedies: e.remedies}
	if s.main.status() != Impossible {
		why.Targets = closest.missedTargets()
	} else if why.Targets == nil {
		for t := range s.main.Targets {
			why.Targets = append(why.Targets, t)
		}
	}
	if tolerances, ok := closest.tolerances(); ok {
		widen := Remedy{Relaxation: WidenTolerances, Index: -1, Tolerances: tolerances, Proposal: closest.proposal()}
		why.Remedies = slices.Insert(why.Remedies, 0, widen)
	}
	return why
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
		tolerances[g.target] = math.Ceil(math.Abs(r.value(g)-r.Targets[g.target].Value)*1000-edge) / 1000
	}
	return tolerances, true
}
