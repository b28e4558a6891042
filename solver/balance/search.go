package balance

import (
	"context"
	"math"

	"ballast/solver/internal/tune"
)

// With a roster in hand and no complete search, the local search gives up after
// some rounds without gain: this many for each second of the time limit, within bounds.
const (
	patiencePerSecond = 4
	leastPatience     = 40
	mostPatience      = 400
)

// headStart is work that the complete search does alone. It is all that a small problem needs.
const headStart = 10 * tune.Millisecond

// search runs the complete search and the local search in turns on one problem.
type search struct {
	model *model
	pool  *tune.Pool
	table *table

	start      roster // today's
	best       roster // it meets the goals, or is the closest to it
	proved     bool   // nothing is better than best or, if that misses, nothing meets the goals
	doubtful   bool   // the complete search met a fight that could not be worked out
	tree       *tree  // the complete search; nil while the rosters that could beat best are too many
	local      *tune.Search
	treeWork   tune.Work
	localWork  tune.Work
	idleRounds int // of the local search, since best last gained
	patience   int // idle rounds
}

// newSearch reads the roster as it stands. The table may be nil.
func newSearch(pool *tune.Pool, t *table, m *model) (*search, error) {
	start, err := m.today(pool)
	if err != nil {
		return nil, err
	}
	return &search{
		model: m, pool: pool, table: t, patience: leastPatience,
		start: start, best: start, local: tune.NewSearch(start.Candidate),
		proved: start.Met() || len(m.vars) == 0 && start.surelyMisses(),
	}, nil
}

// begin tries every single change and the quick proofs, before the rounds.
func (s *search) begin() {
	if s.over() || s.pool.Stopped() {
		return
	}
	fix, done, ok := tune.SingleFix(s.pool, s.start.Candidate)
	s.localWork += done
	if ok {
		point := s.model.tuning.Home()
		point[fix.Variable] = fix.Index
		s.pool.Alone(func(e *tune.Evaluator) { s.offer(s.start.movedTo(e, point)) })
		s.proved = s.model.aim == FewestStats && fix.Cheapest && s.best.Met()
	} else {
		s.proved = refute(s.pool, s.start) != nil
	}
	s.startTree()
}

// bound is the cost that a roster must be under to be better than the best.
func (s *search) bound() float64 {
	if s.best.Met() {
		return s.best.Cost() - tune.Tie
	}
	return math.Inf(1)
}

// startTree starts the complete search, if it has become small enough.
func (s *search) startTree() {
	if s.tree == nil && !s.proved && !s.doubtful {
		if l := newLayout(s.model, s.table, s.bound()); l != nil {
			s.tree = newTree(l)
		}
	}
}

// offer keeps a roster if it is the best so far.
func (s *search) offer(r roster) {
	if !r.Beats(s.best.Candidate) {
		return
	}
	if r.Met() && r.Cost() < 0.999*s.bound() || r.WorstMiss() < 0.99*s.best.WorstMiss() {
		s.idleRounds = 0
	}
	s.best = r
	if r.Met() {
		s.local.Current = r.Candidate
	}
}

// adopt offers a roster of a problem that differs in its locks or targets.
func (s *search) adopt(other roster) {
	if s.proved {
		return
	}
	point, theirs := s.model.tuning.Home(), map[Number]int{}
	for v, index := range other.Point {
		theirs[other.model.numbers[v]] = index
	}
	for v, number := range s.model.numbers {
		if index, shared := theirs[number]; shared {
			point[v] = index
		}
	}
	var r roster
	s.pool.Alone(func(e *tune.Evaluator) { r = s.best.movedTo(e, point) })
	s.offer(r)
	if s.best == r {
		s.local.Current = r.Candidate
		s.startTree()
	}
}

// over reports whether there is a proof, or no hope of any more gain.
func (s *search) over() bool {
	return s.proved || len(s.model.vars) == 0 || s.best.Met() && s.tree == nil && s.idleRounds >= s.patience
}

func (s *search) work() tune.Work { return s.treeWork + s.localWork }

// run plays rounds while more() and the search is not over.
func (s *search) run(more func() bool) {
	for !s.over() && !s.pool.Stopped() && more() {
		if s.tree != nil && s.treeWork <= headStart+s.localWork*s.treeShare() {
			s.treeRound()
		} else {
			s.localRound()
		}
	}
}

// treeShare is the complete search's work for each unit of the local search's.
func (s *search) treeShare() tune.Work {
	tabled := s.tree.layout.fightWork == lookUpWork
	switch {
	case tabled && len(s.tree.unfinished) < 4*maxBatch: // Its branches are short: it will finish.
		return 15
	case tabled || s.idleRounds >= leastPatience:
		return 3
	case s.idleRounds < 3: // The local search is still gaining.
		return 0
	}
	return 1
}

func (s *search) treeRound() {
	failures := s.pool.Failures()
	s.treeWork += 1 + s.tree.round(s.pool, s.bound())
	if point := s.tree.found.best; point != nil {
		s.tree.found.best = nil
		s.pool.Alone(func(e *tune.Evaluator) {
			if s.tree.layout.table != nil { // Plain fights are brief, so a find is kept even if time has run out.
				e = tune.NewEvaluator(context.Background())
			}
			r := s.best.movedTo(e, point)
			s.doubtful = s.doubtful || !r.Met()
			s.offer(r)
		})
	}
	s.doubtful = s.doubtful || s.pool.Failures() > failures || s.pool.Stopped()
	if s.tree.exhausted() {
		s.proved, s.tree = !s.doubtful, nil
	}
}

func (s *search) localRound() {
	found, done := s.local.Round(s.pool)
	s.localWork += done
	s.idleRounds++
	was := s.best
	for _, c := range found {
		s.offer(roster{c, s.model})
	}
	if s.best != was && s.best.Met() {
		s.startTree()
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
	case s.best.Met():
		return Solved
	case s.proved:
		return Impossible
	}
	return Undecided
}
