package tune

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// attemptWork is what one attempt takes besides its readings.
const attemptWork Work = 200

// The rounds without gain after which a search is stale, with its goals met and not.
const staleMet, staleUnmet = 6, 60

// Search is the local search. In each round, several tasks start from the same
// candidate. Either all take a linear step, or all perturb and repair it, and
// every result that helps is kept.
//
// Until the goals are met, those that stay missed grow heavier, which gets the
// search out of dead ends and evens out the misses. From then on it only accepts
// candidates that meet them at no more cost.
type Search struct {
	Current *Candidate // where the next round starts

	record     *Candidate // the best since the last restart
	idleRounds int        // since that last gained much

	weights    []float64 // by goal
	rounds     uint64
	taskWork   Work // a task perturbs and repairs until it has done this much
	linear     bool // the next round takes linear steps
	linearDebt Work // wasted on linear steps, less that wasted on repairs
	stuck      bool // the last round of repairs barely helped
}

// NewSearch starts from a candidate of a problem with at least one variable.
func NewSearch(start *Candidate) *Search {
	p := start.Problem
	return &Search{
		Current:  start,
		record:   start,
		weights:  slices.Repeat([]float64{1}, len(p.Goals)),
		taskWork: min(4*Millisecond, 16*attemptWork*Work(len(p.Variables)*len(p.Goals))),
		linear:   true,
	}
}

// Restart carries on from another candidate, with new random numbers.
func (s *Search) Restart(from *Candidate) {
	rounds := s.rounds
	*s = *NewSearch(from)
	s.rounds = rounds
}

// Stale reports whether the search has gone so long without gain that it had better restart.
func (s *Search) Stale() bool {
	return s.idleRounds >= staleUnmet || s.record.Met() && s.idleRounds >= staleMet
}

// worker returns the state for one task of this round, with random numbers of its own.
func (s *Search) worker(e *Evaluator, task int) *worker {
	random := rand.New(rand.NewPCG(s.rounds, uint64(task)))
	return &worker{problem: s.Current.Problem, eval: e, random: random, weights: s.weights, tabu: -1}
}

// Round searches for a while, and returns the best candidates that it came across.
func (s *Search) Round(pool *Pool) (found []*Candidate, done Work) {
	s.rounds++
	if s.rounds == pursuitRound && !s.Current.Problem.isSlow() {
		c, done := s.pursue(pool)
		if s.worker(nil, 0).compare(c, s.Current) < 0 {
			s.Current = c
		}
		return []*Candidate{c}, done
	}
	start := s.Current
	var ends []*Candidate
	if s.linear {
		ends, done = s.linearSteps(pool)
		found = slices.Clone(ends)
	} else {
		ends, found = make([]*Candidate, TasksPerRound), make([]*Candidate, TasksPerRound)
		done = pool.Each(TasksPerRound, func(e *Evaluator, i int) { ends[i], found[i] = s.perturbAndRepair(s.worker(e, i)) })
	}
	w := s.worker(nil, TasksPerRound)
	w.setPrice(0.01 * linearPenalty)
	done += pool.Alone(func(e *Evaluator) {
		w.eval = e
		s.Current = w.merge(start, ends)
	})

	left := w.energy(s.Current) / w.energy(start)
	if s.Current.Met() && (!start.Met() || s.Current.Cost() < 0.98*start.Cost()) {
		left = 0
	}
	s.chooseNextRound(left, done)
	s.idleRounds++
	if s.Current.Gains(s.record) {
		s.record, s.idleRounds = s.Current, 0
	}
	return append(found, s.Current), done
}

// setPrice sets the price of about one change.
func (w *worker) setPrice(price float64) { w.price = price / (1 + w.problem.Variables[0].Toll) }

// chooseNextRound keeps to a kind of round while it gains well, and otherwise
// turns to the kind that has wasted less work. The last round did some work, and
// left some share of the energy.
func (s *Search) chooseNextRound(left float64, done Work) {
	if !s.linear {
		s.stuck = left > 0.95
	}
	if left < 0.8 {
		return
	}
	switch {
	case !s.linear:
		s.linearDebt -= done
	case s.Current.Problem.Jumpy:
		s.linearDebt += 4 * done
	default:
		s.linearDebt += done
	}
	s.linear = s.linearDebt <= 0
	s.reweigh()
}

// reweigh makes the goals that are missed worst count for more, and lets old weights fade.
func (s *Search) reweigh() {
	worst := s.Current.WorstMiss()
	for goal := range s.weights {
		s.weights[goal] = 0.9*s.weights[goal] + 0.1
		if worst > 0 {
			share := s.Current.Miss(goal) / worst
			s.weights[goal] += share * share
		}
	}
}

// linearSteps measures the Jacobian and takes steps of several lengths, fewer if
// reading is slow. What a step leaves missed is repaired, if it is little.
func (s *Search) linearSteps(pool *Pool) (ends []*Candidate, done Work) {
	start := s.Current
	slopes, done := s.worker(nil, -1).measureJacobian(pool, start)
	fullReading := max(1, start.Problem.ReadWork*Work(len(start.readings)))
	ends = make([]*Candidate, max(2, min(jacobianWork/2/fullReading, TasksPerRound)))
	bound := math.Inf(1)
	if start.Met() {
		bound = 1.1 * start.Cost() // Trimming may bring it under.
	}
	done += pool.Each(len(ends), func(e *Evaluator, i int) {
		w := s.worker(e, i)
		ends[i] = w.linearStep(start, slopes, (float64(i)+w.random.Float64())/float64(len(ends)))
		affordable := ends[i].Met() || !start.Problem.isSlow() || len(start.Values) == 1
		worthRepairing := affordable && len(ends[i].Missed()) <= repairSteps
		if worthRepairing && ends[i].Cost() < bound {
			ends[i] = w.repair(ends[i], bound)
		}
	})
	return ends, done
}

// perturbAndRepair is one task of iterated local search. It returns where it
// ended, and the best candidate on the way.
func (s *Search) perturbAndRepair(w *worker) (end, best *Candidate) {
	end, best = s.Current, s.Current
	for start := w.eval.Work; w.eval.Work-start < s.taskWork && !w.eval.Stopped(); {
		w.eval.Work += attemptWork + Work(len(end.Values)+len(end.Point))
		c, bound := end.Clone(), math.Inf(1)
		w.tabu, w.price = -1, 0
		switch {
		case end.Met():
			bound = end.Cost() + Tie
			w.setPrice(0.1 * linearPenalty * w.random.Float64())
			w.revertSome(c)
		case s.stuck && w.random.IntN(4) > 0:
			w.kick(c)
		default:
			w.setPrice(0.1 * linearPenalty * w.random.Float64())
		}
		c = w.repair(c, bound)
		if c.Beats(best) {
			best = c
		}
		if w.compare(c, end) <= 0 {
			end = c
		}
	}
	return end, best
}

// compare puts candidates that meet the goals first, by cost, and the rest by energy.
func (w *worker) compare(a, b *Candidate) int {
	switch metA, metB := a.Met(), b.Met(); {
	case metA && metB:
		return cmp.Compare(a.Cost(), b.Cost())
	case metA:
		return -1
	case metB:
		return 1
	}
	return cmp.Compare(w.energy(a), w.energy(b))
}

// merge returns the best of some candidates that came from start, with the changes
// of the others added where that is better still, as it often is in a large problem.
func (w *worker) merge(start *Candidate, ends []*Candidate) *Candidate {
	slices.SortStableFunc(ends, w.compare)
	merged := ends[0]
	if w.compare(merged, start) > 0 {
		return start
	}
	for _, end := range ends[1:] {
		point, differences := slices.Clone(merged.Point), 0
		for v := range point {
			if end.Point[v] != start.Point[v] {
				point[v] = end.Point[v]
				differences++
			}
		}
		if differences > 2*repairSteps || w.compare(end, start) >= 0 {
			continue
		}
		both := merged.Clone()
		both.MoveTo(w.eval, point)
		if w.compare(both, merged) < 0 {
			merged = both
		}
	}
	return merged
}
