package balance

import (
	"math"
	"slices"

	"ballast/solver/internal/tune"
)

// Middling bands are the hardest for the complete search: tight enough for solutions to be rare,
// but too loose to rule much out. A roster that meets narrower bands also meets these, and the
// search for one soon ends either way. So it is tried on the side, from the narrowest up.

const (
	// narrowAfter is the work after which a complete search with no roster yet gets this help.
	narrowAfter = 150 * tune.Millisecond
	// narrowestBand is the first half-width that is tried. Each next is wider by as much.
	narrowestBand = 0.01
)

// narrowing is a series of complete searches with narrower bands than the problem's.
type narrowing struct {
	tree      *tree // nil between two searches
	halfWidth float64
	work      tune.Work
	over      bool
}

// narrowsNext gives the narrower bands as much work as the complete search itself.
func (s *search) narrowsNext() bool {
	tabled := s.tree != nil && s.tree.layout.fightWork == lookUpWork
	return tabled && !s.narrowing.over && !s.best.Met() && narrowAfter+s.narrowing.work < s.treeWork
}

func (s *search) narrowRound() {
	n := &s.narrowing
	if n.tree == nil {
		n.halfWidth += narrowestBand
		n.work += narrowAfter / 10
		var l *layout
		if narrower, differs := s.model.narrowed(n.halfWidth); differs {
			l = newLayout(newModel(narrower, s.model.aim, s.model.engine), s.table, math.Inf(1))
		}
		if n.over = l == nil; n.over {
			return
		}
		n.tree = newTree(l)
	}
	n.work += 1 + n.tree.round(s.pool, math.Inf(1))
	if point := n.tree.found.best; point != nil { // The two problems have the same grids.
		s.pool.Alone(func(e *tune.Evaluator) { s.offer(s.best.movedTo(e, point)) })
	}
	if n.tree.exhausted() {
		n.tree = nil
	}
}

// narrowed returns p with each closed band cut down to a half-width about its middle, and whether
// that makes most of them clearly narrower.
func (p Problem) narrowed(halfWidth float64) (narrower Problem, differs bool) {
	p.Targets = slices.Clone(p.Targets)
	cut := 0
	for i, t := range p.Targets {
		accepts := t.Accepts()
		if own := (accepts.Max - accepts.Min) / 2; t.Measure == Win && own > 1.4*halfWidth && !math.IsInf(own, 1) {
			middle := (accepts.Min + accepts.Max) / 2
			p.Targets[i].Value, p.Targets[i].Tolerance, p.Targets[i].Band = middle, halfWidth, nil
			cut++
		}
	}
	return p, 2*cut > len(p.Targets)
}
