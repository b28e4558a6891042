package review

import (
	"context"
	"math"
	"slices"

	"ballast/app/game"
	"ballast/app/project"
)

// results is the contest's measure in both states, at one of its settings.
type results struct {
	at            project.Settings
	before, after game.Results
}

// move is how the result of a matchup has changed.
type move struct {
	matchup
	measure       project.Measure
	before, after float64
}

func (m move) size() float64 { return distance(m.measure, m.before, m.after) }

// distance is how far a result has moved, on a scale that all measures share: the length of
// a kill counts as a share of the longer one. It is NaN if either result is.
func distance(measure project.Measure, was, now float64) float64 {
	switch {
	case was == now:
		return 0
	case math.IsInf(was+now, 0):
		return 1
	case measure.IsToKill():
		return math.Abs(now-was) / max(was, now)
	}
	return math.Abs(now - was)
}

// workOutContest finds the results that the designer asks about, and the matchups in which they moved most.
func (r *rosters) workOutContest(ctx context.Context, changed bool) error {
	var all []results
	for _, at := range r.contest.Settings {
		now, err := r.after.results(ctx, r.contest.Measure, at)
		was := now
		if err == nil && changed {
			was, err = r.before.results(ctx, r.contest.Measure, at)
		}
		if err != nil {
			return err
		}
		all = append(all, results{at, was, now})
	}
	r.results = all
	if changed && !r.contest.PartiesOnly {
		r.findMoves()
	}
	return nil
}

func (s *side) results(ctx context.Context, measure project.Measure, at project.Settings) (game.Results, error) {
	if measure == project.Win && at.IsEmpty() {
		return s.chances, nil
	}
	return s.At(at).Results(ctx, measure)
}

// isPlainWin reports whether the contest is about no more than the win chances that every comparison has.
func (r *rosters) isPlainWin() bool {
	return r.contest.Measure == project.Win && !r.contest.HasSettings() && !r.contest.HasSides
}

// contestMoves yields every matchup of the contest at each of its settings, in the contest's measure.
func (r *rosters) contestMoves(yield func(move) bool) {
	for _, one := range r.results {
		for _, class := range r.contest.Classes {
			for _, against := range r.contest.Opponents {
				before, after := one.before.Of(class, against), one.after.Of(class, against)
				if !yield(move{matchup{class, against, one.at}, r.contest.Measure, before, after}) {
					return
				}
			}
		}
	}
}

func (r *rosters) findMoves() {
	if r.isPlainWin() {
		r.findWinMoves()
		return
	}
	for m := range r.contestMoves {
		r.keepIfLarge(m)
	}
	if len(r.moves) == 0 { // What was asked for stands still, but the other half of a fight may not.
		r.findWinMoves()
	}
}

func (r *rosters) findWinMoves() {
	for _, s := range r.shifts {
		if !s.mirrored && r.contest.Meets(s.Class, s.Against) {
			r.keepIfLarge(move{matchup{class: s.Class, against: s.Against}, project.Win, s.Before, s.After})
		}
	}
}

// leastEvenForCost returns the matchup with no target whose value for cost has moved furthest from even,
// if any has moved far. A class can be even on average and still have become a bad buy against one opponent.
func (r *rosters) leastEvenForCost() (worst move, exists bool) {
	if r.contest.Measure != project.Edge {
		return move{}, false
	}
	furthest := math.Log(1.25)
	for m := range r.contestMoves {
		drift := math.Abs(m.after) - math.Abs(m.before)
		if drift > furthest+noise && !r.hasTargetBetween(m.matchup) {
			worst, exists, furthest = m, true, drift
		}
	}
	return worst, exists
}

func (r *rosters) hasTargetBetween(m matchup) bool {
	return slices.ContainsFunc(r.liveTargets(), func(t TargetShift) bool { return matchupOf(t.target).isBetween(m) })
}

// hasContestMoved reports whether any result has moved in the contest's own measure.
func (r *rosters) hasContestMoved() bool {
	return len(r.moves) > 0 && r.moves[0].measure == r.contest.Measure
}

// keepIfLarge puts a move in its place among the largest, unless one as large tells the same story.
func (r *rosters) keepIfLarge(m move) {
	isAsLarge := func(other move) bool { return other.size() >= m.size()-noise }
	isAlike := func(other move) bool {
		// A class that kills sooner, or gives more for its cost, does so against everyone.
		switch {
		case m.measure.IsToKill():
			return other.class == m.class
		case m.measure == project.Edge:
			takesPart := func(class string) bool { return class == m.class || class == m.against }
			return takesPart(other.class) || takesPart(other.against)
		}
		return other.isBetween(m.matchup)
	}
	if !(m.size() > noise) || slices.ContainsFunc(r.moves, func(other move) bool { return isAlike(other) && isAsLarge(other) }) {
		return
	}
	r.moves = slices.DeleteFunc(r.moves, isAlike)
	r.moves = slices.Insert(r.moves, countOf(r.moves, isAsLarge), m)
	r.moves = r.moves[:min(len(r.moves), mostMatchups)]
}
