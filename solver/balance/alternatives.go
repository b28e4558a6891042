package balance

import (
	"cmp"
	"math"
	"slices"
)

// sideWork is the most work for one search beside the main one.
const sideWork = 400 * millisec

// side searches a variant of the problem until it is over, enough says so, or
// it has done some work. The walk sets out from a roster of another variant, if
// that is closer than today's. It returns nil if it could not start.
func (s *session) side(p Problem, hint *roster, most work, enough func(*search) bool) *search {
	if s.crew.stopped() {
		return nil
	}
	variant, err := newSearch(s.crew, s.table, p, s.Aim)
	if err != nil {
		return nil
	}
	variant.begin()
	variant.adopt(hint)
	variant.run(func() bool {
		s.tick()
		return variant.work() < most && !enough(variant)
	})
	return variant
}

// settled reports whether a search has a good roster, and no proof in sight.
func settled(s *search) bool {
	return s.best.met() && s.idleRounds >= 4 && (s.tree == nil || s.tree.fightWork > lookUpWork)
}

// alternatives finds clearly different rosters by ruling out, one after
// another, the largest change of each roster found. Where the targets cannot be
// met without it, the next largest is ruled out in its place.
func (s *session) alternatives() []*roster {
	var found []*roster
	p, last := s.main.Problem, s.main.best
	for tries := 2 * (s.Proposals - 1); len(found) < s.Proposals-1; {
		var next *search
		for _, c := range last.mainChanges(last.proposal()) {
			if tries--; tries < 0 || s.crew.stopped() {
				return found
			}
			if next = s.side(p.without(c), last, sideWork, settled); next != nil && next.best.met() {
				break
			}
			next = nil
		}
		if next == nil {
			break
		}
		p, last = next.Problem, next.best
		found = append(found, last)
	}
	return found
}

// shortlist sorts proposals by the aim, and keeps those that differ from all
// better ones and are not far larger than the best.
func (s *session) shortlist(found []Proposal) []Proposal {
	slices.SortStableFunc(found, func(a, b Proposal) int {
		if s.Aim == FewestStats && len(a.Changes) != len(b.Changes) {
			return cmp.Compare(len(a.Changes), len(b.Changes))
		}
		if math.Abs(a.Distance-b.Distance) <= tie {
			return 0
		}
		return cmp.Compare(a.Distance, b.Distance)
	})
	kept := []Proposal{found[0]}
	for _, p := range found[1:] {
		alike := slices.ContainsFunc(kept, func(better Proposal) bool { return !s.main.differ(better, p) })
		if len(kept) < s.Proposals && !alike && p.Distance <= 3*kept[0].Distance+0.5 {
			kept = append(kept, p)
		}
	}
	return kept
}

// without returns p with the subject of a change held at its current value.
func (p Problem) without(c Change) Problem {
	if c.Knob >= 0 {
		return p.withLock(c.Knob, true)
	}
	p.Bonuses = slices.Clone(p.Bonuses)
	p.Bonuses[c.Bonus].Limits = Limits{}
	return p
}

// limitsOf returns the limits of a change's subject, widened to hold today's value.
func (p Problem) limitsOf(c Change) Limits {
	if c.Knob >= 0 {
		return p.Knobs[c.Knob].Limits.holding(c.From)
	}
	return p.Bonuses[c.Bonus].Limits.holding(c.From)
}

// mainChanges returns, largest first, the changes of a proposal that are at
// least a third as large as any.
func (p Problem) mainChanges(proposal Proposal) []Change {
	size := func(c Change) float64 {
		l := p.limitsOf(c)
		return math.Abs(c.To-c.From) / (l.Max - l.Min)
	}
	changes := slices.Clone(proposal.Changes)
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(size(b), size(a)) })
	for i, c := range changes {
		if size(c) < size(changes[0])/3 {
			return changes[:i]
		}
	}
	return changes
}

// differ reports whether one of two proposals does without a main change of the other.
func (p Problem) differ(a, b Proposal) bool {
	spares := func(a, b Proposal) bool {
		return slices.ContainsFunc(p.mainChanges(a), func(c Change) bool {
			return !slices.ContainsFunc(b.Changes, func(d Change) bool { return c.Knob == d.Knob && c.Bonus == d.Bonus })
		})
	}
	return spares(a, b) || spares(b, a)
}
