package review

import (
	"context"
	"math"
	"slices"

	"ballast/app/project"
)

// move is how the result of a matchup has changed.
type move struct {
	matchup
	measure       project.Measure
	before, after float64
}

func (m move) size() float64 { return math.Abs(m.after - m.before) }

// findMoves keeps the matchups that moved most. Where no shot misses, a win chance stands still until
// the winner changes, so the moves are measured in hit points left.
func (r *rosters) findMoves(ctx context.Context) error {
	r.moves = []move{}
	measure := r.after.Roster().UsualMeasure()
	if measure == project.Win {
		for _, s := range r.shifts {
			if !s.mirrored {
				r.keepIfLarge(move{matchup{s.Class, s.Against}, measure, s.Before, s.After})
			}
		}
		return nil
	}
	was, err := r.before.Grid(ctx, measure)
	if err != nil {
		return err
	}
	now, err := r.after.Grid(ctx, measure)
	if err != nil {
		return err
	}
	for i, class := range r.shared {
		for _, against := range r.shared[i+1:] {
			before, after := was[r.before.index[class]][r.before.index[against]], now[r.after.index[class]][r.after.index[against]]
			r.keepIfLarge(move{matchup{class, against}, measure, before, after})
		}
	}
	return nil
}

// keepIfLarge puts a move in its place among the largest. Each matchup is there from one side only.
func (r *rosters) keepIfLarge(m move) {
	isAsLarge := func(other move) bool { return other.size() >= m.size()-noise }
	isReverse := func(other move) bool { return other.matchup == matchup{m.against, m.class} }
	if !(m.size() > noise) || slices.ContainsFunc(r.moves, func(other move) bool { return isReverse(other) && isAsLarge(other) }) {
		return
	}
	r.moves = slices.DeleteFunc(r.moves, isReverse)
	r.moves = slices.Insert(r.moves, countOf(r.moves, isAsLarge), m)
	r.moves = r.moves[:min(len(r.moves), mostMatchups)]
}
