package balance

import (
	"context"
	"math"
	"slices"
)

// With a roster in hand and no tree, the walk gives up after some rounds without
// gain: this many for each second of the time limit, within bounds.
const (
	patiencePerSecond = 4
	leastPatience     = 40
	mostPatience      = 400
)

// headStart is work that the tree does alone. It is all that a small problem needs.
const headStart = 10 * millisec

// search runs the tree and the walk in turns on one problem.
type search struct {
	*model
	crew  *crew
	table *table

	start      *roster // today's
	best       *roster // it meets the goals, or is the closest to it
	proved     bool    // nothing is better than best or, if that misses, nothing meets the goals
	doubtful   bool    // the tree met a fight that could not be worked out
	tree       *tree   // nil while the rosters that could beat best are too many
	walk       *walk
	treeWork   work
	walkWork   work
	idleRounds int // of the walk, since best last gained
	patience   int // idle rounds
}

// newSearch tries the roster as it is, every single change, and the quick proofs.
func newSearch(c *crew, t *table, p Problem, aim Aim) (*search, error) {
	s := &search{model: newModel(p, aim), crew: c, table: t, patience: leastPatience}
	start, err := c.readGoals(s.today())
	if err != nil {
		return nil, err
	}
	s.start, s.best, s.walk = start, start, newWalk(start)
	s.proved = start.met() || len(s.vars) == 0 && len(start.missedTargets()) > len(start.unknownTargets())
	return s, nil
}

// begin does the cheap steps that come before the rounds.
func (s *search) begin() {
	if s.over() || s.crew.stopped() {
		return
	}
	start, refusals := s.start, s.crew.refusals()
	v, at, done, ok := s.crew.singleFix(start)
	s.walkWork += done
	if ok {
		fixed := start.clone()
		s.crew.alone(func(j *judge) { fixed.move(j, v, at) })
		s.offer(fixed)
		inexact := func(v int) bool { return !s.vars[v].monotone && s.vars[v].size > fullScan }
		s.proved = s.aim == FewestStats && s.best.met() && !s.crew.stopped() &&
			s.crew.refusals() == refusals && !slices.ContainsFunc(start.suspects(start.missed()), inexact)
	} else {
		s.proved = s.crew.hopeless(start) != nil
	}
	s.plant()
}

func (s *search) bound() float64 {
	if s.best.met() {
		return s.best.cost() - tie
	}
	return math.Inf(1)
}

// plant starts the tree, if it has become small enough.
func (s *search) plant() {
	if s.tree == nil && !s.proved && !s.doubtful {
		if l := newLayout(s.model, s.table, s.bound()); l != nil {
			s.tree = newTree(l)
		}
	}
}

// offer keeps a roster if it is the best so far.
func (s *search) offer(r *roster) {
	if !r.beats(s.best) {
		return
	}
	if r.met() && r.cost() < 0.999*s.bound() || r.worstMiss() < 0.99*s.best.worstMiss() {
		s.idleRounds = 0
	}
	if s.best = r; r.met() {
		s.walk.here = r
	}
}

// adopt offers a roster of a problem that differs in its locks or targets.
func (s *search) adopt(other *roster) {
	if s.proved {
		return
	}
	at, theirs := s.today().at, map[pair]int{}
	for v, i := range other.at {
		theirs[pair{other.vars[v].knob, other.vars[v].bonus}] = i
	}
	for v := range at {
		if i, shared := theirs[pair{s.vars[v].knob, s.vars[v].bonus}]; shared {
			at[v] = i
		}
	}
	r := s.best.clone()
	s.crew.alone(func(j *judge) { r.moveTo(j, at) })
	if s.offer(r); s.best == r {
		s.walk.here = r
		s.plant()
	}
}

// over reports whether there is a proof, or no hope of any more gain.
func (s *search) over() bool {
	return s.proved || len(s.vars) == 0 || s.best.met() && s.tree == nil && s.idleRounds >= s.patience
}

func (s *search) work() work { return s.treeWork + s.walkWork }

// run plays rounds while more() and the search is not over.
func (s *search) run(more func() bool) {
	for !s.over() && !s.crew.stopped() && more() {
		if s.tree != nil && s.treeWork <= headStart+s.walkWork*s.treeShare() {
			s.treeRound()
		} else {
			s.walkRound()
		}
	}
}

// treeShare is the tree's work for each unit of the walk's.
func (s *search) treeShare() work {
	tabled := s.tree.fightWork == lookUpWork
	switch {
	case tabled && len(s.tree.unfinished) < 4*maxBatch: // Its branches are short: it will finish.
		return 15
	case tabled || s.idleRounds >= leastPatience:
		return 3
	case s.idleRounds < 3: // The walk is still gaining.
		return 0
	}
	return 1
}

func (s *search) treeRound() {
	refusals := s.crew.refusals()
	s.treeWork += 1 + s.tree.round(s.crew, s.bound())
	if at := s.tree.best; at != nil {
		s.tree.best = nil
		r := s.best.clone()
		j := s.crew.judges[0]
		if s.tree.table != nil { // Plain fights are brief, so a find is kept even if time has run out.
			j = &judge{ctx: context.Background(), engine: j.engine}
		}
		r.moveTo(j, at)
		s.doubtful = s.doubtful || !r.met()
		s.offer(r)
	}
	s.doubtful = s.doubtful || s.crew.refusals() > refusals || s.crew.stopped()
	if s.tree.exhausted() {
		s.proved, s.tree = !s.doubtful, nil
	}
}

func (s *search) walkRound() {
	found, done := s.walk.round(s.crew)
	s.walkWork += done
	s.idleRounds++
	was := s.best
	for _, r := range found {
		s.offer(r)
	}
	if s.best != was && s.best.met() {
		s.plant()
	}
}

// done guesses the share of the search that is finished.
func (s *search) done() float64 {
	if s.tree == nil {
		return 0
	}
	return s.tree.closed
}

func (s *search) status() Status {
	switch {
	case s.best.met():
		return Solved
	case s.proved:
		return Impossible
	}
	return Undecided
}
