package balance

import (
	"context"
	"math"

	"ballast/solver/internal/tune"
)

// patience is the rounds without gain after which a search that has a roster is stale.
const patience = 60

const (
	// treeAloneWork is what the complete search does alone. It is all that a small problem needs.
	treeAloneWork = 10 * tune.Millisecond
	// A complete search that has not finished a share of its tree after this trial gets little more work.
	treeTrialWork     = 500 * tune.Millisecond
	leastTreeProgress = 0.01
	// localAloneWork is what the local search does before annealing begins. It is enough for most small patches.
	localAloneWork = 100 * tune.Millisecond
	// localEqualWork is what it does before annealing gets the larger share.
	localEqualWork = 500 * tune.Millisecond
	// readingsPerRound is about how often a round of the local search reads every term.
	readingsPerRound = 10
)

// search runs the complete search, the local search and annealing in turns on one problem.
type search struct {
	model *model
	pool  *tune.Pool
	table *table

	start      roster     // today's
	best       roster     // it meets the goals, or is the closest to it
	proved     bool       // nothing is better than best or, if that misses, nothing meets the goals
	refutation refutation // if that is the proof
	doubtful   bool       // the complete search met a fight that could not be worked out
	tireless   bool       // it carries on when it is stale

	tree      *tree // the complete search; nil while the rosters that could beat best are too many
	local     *tune.Search
	annealing *tune.Annealing // nil if there are no estimates
	narrowing narrowing

	treeWork, localWork, annealingWork tune.Work
	idleRounds                         int    // of the local search and annealing, since best last gained
	localLeads                         bool   // the last large gain was the local search's
	polished                           roster // the last that the local search was given to improve
}

// newSearch reads the roster as it stands. The table may be nil.
func newSearch(pool *tune.Pool, t *table, m *model) (*search, error) {
	start, err := m.today(pool)
	if err != nil {
		return nil, err
	}
	return searchFrom(pool, t, start), nil
}

func searchFrom(pool *tune.Pool, t *table, today roster) *search {
	s := &search{
		model: today.model, pool: pool, table: t, start: today, best: today, local: tune.NewSearch(today.Candidate),
		proved: today.Met() || len(today.model.vars) == 0 && today.surelyMisses(),
	}
	if today.Problem.NewEstimator != nil {
		s.annealing = tune.NewAnnealing(today.Candidate)
	}
	return s
}

// begin tries every single change and the quick proofs, before the rounds.
func (s *search) begin() {
	if s.over() || s.pool.Stopped() {
		return
	}
	if s.model.simulates() {
		s.fixEach()
	}
	fix, done, ok := s.singleFix()
	s.localWork += done
	if ok {
		point := s.model.tuning.Home()
		point[fix.Variable] = fix.Index
		s.pool.Alone(func(e *tune.Evaluator) { s.offer(s.start.movedTo(e, point)) })
		s.local = tune.NewSearch(s.best.Candidate)
		s.proved = s.model.aim == FewestStats && fix.Cheapest && s.best.Met()
	} else {
		s.refutation = refute(s.pool, s.start)
		s.proved = s.refutation.targets != nil
	}
	s.startTree()
}

// fixEach mends the targets one at a time, which takes far fewer readings than moving their stats together.
func (s *search) fixEach() {
	fixed, done := tune.FixEach(s.pool, s.start.Candidate)
	s.localWork += done
	if fixed.Cost() > 0 {
		s.offer(roster{fixed, s.model})
		s.local = tune.NewSearch(fixed)
	}
}

// singleFixShare is the most time that single changes may take where fights have effects or are encounters.
const singleFixShare = 0.15

// bisectingShare is the same for simulated fights, where each number takes only a few readings.
const bisectingShare = 0.5

// singleFix tries each number alone. Fights with state are slow and are tried step by
// step, so that would use up the time where no single change will do.
func (s *search) singleFix() (tune.Fix, tune.Work, bool) {
	if !s.model.mayHaveState() {
		return tune.SingleFix(s.pool, s.start.Candidate)
	}
	share := singleFixShare
	if s.model.simulates() {
		share = bisectingShare
	}
	pool, release := s.pool.ForShare(share)
	defer release()
	return tune.SingleFix(pool, s.start.Candidate)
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
}

// adopt offers a roster of a problem that differs in its limits, locks or targets. Each number
// takes the nearest value that it may have here.
func (s *search) adopt(other roster) {
	if s.proved {
		return
	}
	point, theirs := s.model.tuning.Home(), other.model.valuesAt(other.Point)
	for v, number := range s.model.numbers {
		point[v] = s.model.vars[v].Nearest(theirs.Of(number))
	}
	var r roster
	s.pool.Alone(func(e *tune.Evaluator) { r = s.best.movedTo(e, point) })
	s.offer(r)
	if s.best == r {
		s.local = tune.NewSearch(r.Candidate)
		s.startTree()
	}
}

// over reports whether there is a proof, or no hope of any more gain.
func (s *search) over() bool {
	stale := s.best.Met() && !s.proofInSight() && s.idleRounds >= patience
	return s.proved || len(s.model.vars) == 0 || stale && !s.tireless
}

// proofInSight reports whether there is a complete search that may yet finish.
func (s *search) proofInSight() bool {
	if s.tree == nil {
		return false
	}
	return s.tree.layout.fightWork == lookUpWork || s.treeWork <= treeTrialWork || s.tree.closed >= leastTreeProgress
}

func (s *search) work() tune.Work {
	return s.treeWork + s.localWork + s.annealingWork + s.narrowing.work
}

// run plays rounds while more() and the search is not over.
func (s *search) run(more func() bool) {
	for !s.over() && !s.pool.Stopped() && more() {
		switch {
		case s.narrowsNext():
			s.narrowRound()
		case s.tree != nil && s.treeWork <= treeAloneWork+tune.Work(float64(s.localWork+s.annealingWork)*s.treeShare()):
			s.treeRound()
		default:
			s.improvingRound()
		}
	}
}

// treeShare is the complete search's work for each unit of the others'.
func (s *search) treeShare() float64 {
	tabled := s.tree.layout.fightWork == lookUpWork
	switch {
	case tabled && len(s.tree.unfinished) < 4*maxBatch: // Its branches are short: it will finish.
		return 15
	case tabled:
		return 3
	case s.idleRounds < 3: // The others are still gaining.
		return 0
	case !s.proofInSight():
		return 0.1
	case s.idleRounds >= patience:
		return 3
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

// annealsNext shares the work between annealing and the local search. That reads exactly, so in a
// large problem it waits until annealing has done enough to pay for a round.
func (s *search) annealsNext() bool {
	round, share := readingsPerRound*s.model.readingWork(), s.annealingWork/5
	if s.localLeads || s.localWork+round < localEqualWork {
		share = s.annealingWork
	}
	return s.annealing != nil && s.localWork+round > localAloneWork+share
}

// improvingRound plays a round of annealing or of the local search.
func (s *search) improvingRound() {
	var found []*tune.Candidate
	var done tune.Work
	was, anneals := s.best, s.annealsNext()
	if anneals {
		found, done = s.annealing.Round(s.pool, s.best.Candidate)
		s.annealingWork += done
	} else {
		s.restartLocalIfStale()
		found, done = s.local.Round(s.pool)
		s.localWork += done
	}
	s.idleRounds++
	for _, c := range found {
		s.offer(roster{c, s.model})
	}
	if s.best == was {
		return
	}
	if s.best.WorstMiss() < 0.9*was.WorstMiss() || was.Met() && s.best.Cost() < 0.97*was.Cost() {
		s.localLeads = !anneals
	}
	if s.best.Met() {
		s.startTree()
	}
}

// restartLocalIfStale lets the local search improve a new best roster, or else try again from today's.
func (s *search) restartLocalIfStale() {
	switch {
	case !s.local.Stale():
	case s.best != s.polished && s.best.Beats(s.local.Current):
		s.polished = s.best
		s.local.Restart(s.best.Candidate)
	default:
		s.local.Restart(s.start.Candidate)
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
