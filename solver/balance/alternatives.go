package balance

import (
	"cmp"
	"math"
	"slices"

	"ballast/solver/internal/tune"
)

// sideWork is the most work for one search beside the main one.
const sideWork = 400 * tune.Millisecond

// side searches a variant of the problem until it is over, enough says so, or
// it has done some work. The local search sets out from a roster of another
// variant, if that is closer than today's. It returns nil if it could not start.
func (s *session) side(p Problem, hint roster, most tune.Work, enough func(*search) bool) *search {
	if s.pool.Stopped() {
		return nil
	}
	variant, err := newSearch(s.pool, s.table, newModel(p, s.Aim, s.Engine))
	if err != nil {
		return nil
	}
	variant.begin()
	variant.adopt(hint)
	variant.run(func() bool {
		s.tick()
		return variant.work() < most+4*variant.model.readingWork() && !enough(variant)
	})
	return variant
}

// settled reports whether a search has a good roster, and no proof in sight.
func settled(s *search) bool {
	return s.best.Met() && s.idleRounds >= 4 && (s.tree == nil || s.tree.layout.fightWork > lookUpWork)
}

// alternatives finds clearly different rosters by ruling out, one after
// another, the largest change of each roster found. Where the targets cannot be
// met without it, the next largest is ruled out in its place.
func (s *session) alternatives() []roster {
	var found []roster
	p, last := s.main.model.Problem, s.main.best
	for tries := 2 * (s.Proposals - 1); len(found) < s.Proposals-1; {
		var next *search
		for _, c := range p.mainChanges(last.proposal()) {
			tries--
			if tries < 0 || s.pool.Stopped() {
				return found
			}
			next = s.side(p.without(c), last, sideWork, settled)
			if next != nil && next.best.Met() {
				break
			}
			next = nil
		}
		if next == nil {
			break
		}
		p, last = next.model.Problem, next.best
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
		if math.Abs(a.Distance-b.Distance) <= tune.Tie {
			return 0
		}
		return cmp.Compare(a.Distance, b.Distance)
	})
	kept := []Proposal{found[0]}
	for _, p := range found[1:] {
		alike := slices.ContainsFunc(kept, func(better Proposal) bool { return !s.main.model.differ(better, p) })
		if len(kept) < s.Proposals && !alike && p.Distance <= 3*kept[0].Distance+0.5 {
			kept = append(kept, p)
		}
	}
	return kept
}

// mainChanges returns, largest first, the changes of a proposal that are at
// least a third as large as any.
func (p Problem) mainChanges(proposal Proposal) []Change {
	size := func(c Change) float64 {
		if p.Sizing == Relative && c.From*c.To > 0 {
			return math.Abs(math.Log(c.To / c.From))
		}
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

// differ reports whether one of two proposals makes a main change to a number that the other leaves alone.
func (p Problem) differ(a, b Proposal) bool {
	spares := func(a, b Proposal) bool {
		return slices.ContainsFunc(p.mainChanges(a), func(c Change) bool {
			return !slices.ContainsFunc(b.Changes, func(d Change) bool { return p.numberOf(c) == p.numberOf(d) })
		})
	}
	return spares(a, b) || spares(b, a)
}
