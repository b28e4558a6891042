package balance

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"ballast/solver"
	"ballast/solver/combat"
	"ballast/solver/internal/tune"
)

// The shares of the time after which an unfinished search pauses for the extras.
const (
	solvedShare   = 0.8
	unsolvedShare = 0.7
)

// wishShare is the share of the time after which targets that may be given up are.
const wishShare = 0.5

// showInterval is the least time between two calls of OnBest.
const showInterval = 100 * time.Millisecond

// recheckTime is how long the final check may run past the time limit.
const recheckTime = 500 * time.Millisecond

// session is one call of Solve.
type session struct {
	Settings
	pool     *tune.Pool
	final    *tune.Pool // for checks of what was found, which may run a little past the time limit
	table    *table
	main     *search
	parts    []Part // by target of the main search
	began    time.Time
	progress solver.Progress
	reported float64
	shown    roster // the last that OnBest was given
	shownAt  time.Time
}

// Solve looks for the best roster within the limits that meets every target. It
// keeps improving until it has a proof or time is up. A
// search that ends before its time gives the same result on any machine. If ctx
// ends first, the error is ctx.Err().
//
// The time limit covers everything, even today's fights. A target that rests on
// a fight that is too large to work out, or that there was no time for, counts
// as missed, and no proof leans on it. Nor does any lean on a simulated fight; the
// check of such proposals on fresh random numbers comes after the time limit.
func Solve(ctx context.Context, p Problem, settings Settings, progress solver.Progress) (Result, error) {
	if err := cmp.Or(ctx.Err(), p.validate()); err != nil {
		return Result{}, err
	}
	if settings.TimeLimit <= 0 {
		settings.TimeLimit = DefaultTimeLimit
	}
	if settings.Engine == nil {
		settings.Engine = new(combat.Engine)
	}
	s := &session{Settings: settings, began: time.Now(), progress: progress}
	deadline := s.began.Add(settings.TimeLimit)
	timed, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	go func() {
		select {
		case <-settings.Enough:
			cancel()
		case <-timed.Done():
		}
	}()
	overtime, cancelOvertime := context.WithDeadline(ctx, deadline.Add(recheckTime))
	defer cancelOvertime()
	s.pool, s.final = tune.NewPool(timed), tune.NewPool(overtime)
	s.pool.OnWait = func() { s.tick() }
	split, parts := p.split()
	split = split.forSearch(s.pool, settings.Engine)
	s.parts, s.table = parts, newTable(split)
	givenUp, err := s.begin(split)
	if err != nil {
		return Result{}, err
	}
	result := s.solve()

	if err := cmp.Or(recheck(s.final, settings.Engine, s.main.model.Problem, result), ctx.Err()); err != nil {
		return Result{}, err
	}
	result.GivenUp = givenUp
	if result.WhyNot != nil {
		result.WhyNot.join(s.parts, p.Targets)
	}
	if split.simulated != nil && split.simulated.Load() {
		result, err = p.confirm(ctx, settings.Engine, result)
	}
	progress.Report(1)
	return result, err
}

// begin starts the main search. If some targets may be given up, it first makes sure of a roster
// that meets the others, and then looks for one that meets all. It returns those that it gives up.
func (s *session) begin(p Problem) (givenUp []int, err error) {
	var needed []int
	for i, t := range p.Targets {
		if t.IfPossible {
			givenUp = append(givenUp, s.parts[i].Target)
		} else {
			needed = append(needed, i)
		}
	}
	if s.main, err = s.newMain(p.withOnly(needed)); err != nil || len(givenUp) == 0 {
		return nil, err
	}
	s.main.run(func() bool { return !s.main.best.Met() && s.tick() < unsolvedShare })
	if s.main.best.Met() {
		all, err := s.newMain(p)
		if err != nil {
			return nil, err
		}
		all.adopt(s.main.best)
		all.run(func() bool { return !all.best.Met() && s.tick() < wishShare })
		if all.best.Met() {
			s.main = all
			return nil, nil
		}
	}
	givenUp = slices.Compact(givenUp)
	s.parts = slices.DeleteFunc(s.parts, func(part Part) bool { return slices.Contains(givenUp, part.Target) })
	return givenUp, nil
}

// newMain begins a search that has the whole time limit before it.
func (s *session) newMain(p Problem) (*search, error) {
	main, err := newSearch(s.pool, s.table, newModel(p, s.Aim, s.Engine))
	if err != nil {
		return nil, err
	}
	main.tireless = !s.StopWhenStale
	main.begin()
	return main, nil
}

func (s *session) solve() Result {
	s.main.run(func() bool { return !s.timeForExtras() })
	about, status := s.main.best, s.main.status()
	more := s.extras()
	s.main.run(func() bool { return s.tick() < 1 })
	var result Result
	if s.Count {
		result.Solutions, result.TrueCycles, result.Counted = s.count()
	}
	stale := s.main.best != about || s.main.status() != status
	if stale && !s.pool.Stopped() {
		if again := s.extras(); !s.pool.Stopped() || s.main.status() != status {
			more = again
		}
	}
	s.conclude(&result, more)
	return result
}

// timeForExtras reports whether the main search should pause, so that the other
// proposals or the reasons why not are ready when time is up.
func (s *session) timeForExtras() bool {
	passed := s.tick()
	if s.main.best.Met() {
		return passed > solvedShare
	}
	onCourse := s.main.done() > passed
	return passed > unsolvedShare && !onCourse
}

// tick reports progress, and returns the share of the time that has passed.
func (s *session) tick() float64 {
	passed := float64(time.Since(s.began)) / float64(s.TimeLimit)
	s.reported = min(0.99, max(s.reported, passed))
	if s.main != nil {
		s.reported = max(s.reported, solvedShare*s.main.done())
		s.showBest()
	}
	s.progress.Report(s.reported)
	return passed
}

func (s *session) showBest() {
	if s.OnBest != nil && s.main.best != s.shown && time.Since(s.shownAt) >= showInterval {
		s.shown, s.shownAt = s.main.best, time.Now()
		s.OnBest(s.shown.proposal())
	}
}

// extras are what is found beside the main search.
type extras struct {
	others   []roster // that meet the targets, or come close
	conflict []int
	gap      *Gap
	locks    []int
	remedies []Remedy
}

func (s *session) extras() extras {
	if s.main.best.Met() {
		return extras{others: s.alternatives()}
	}
	return s.explain()
}

func (s *session) conclude(result *Result, more extras) {
	var found []Proposal
	closest := s.main.best
	for _, r := range append([]roster{closest}, more.others...) {
		if r.Met() {
			found = append(found, r.proposal())
		} else if r.Beats(closest.Candidate) {
			closest = r
		}
	}
	if len(found) == 0 {
		result.Status, result.Proposals = s.main.status(), []Proposal{closest.proposal()}
		result.WhyNot = s.whyNot(closest, more)
		return
	}
	result.Status, result.Proposals = Solved, s.shortlist(found)
	result.ProvedNearest = s.main.proved && s.main.best.Met()
}

// count goes through the whole tree, if it is small enough and time allows.
func (s *session) count() (solutions, trueCycles int64, ok bool) {
	if s.main.status() == Impossible {
		return 0, 0, true
	}
	l := newLayout(s.main.model, s.table, math.Inf(1))
	if l == nil {
		return 0, 0, false
	}
	t, failures := newCountingTree(l), s.pool.Failures()
	if len(l.ranked) == 0 {
		t.found.solutions, t.found.trueCycles = float64(len(l.settings)), float64(len(l.settings))
	}
	for len(l.ranked) > 0 && !t.exhausted() && !s.pool.Stopped() {
		t.round(s.pool, math.Inf(1))
		s.reported = max(s.reported, t.closed)
		s.tick()
	}
	all := t.found.solutions * l.idleDesigns()
	if s.pool.Stopped() || s.pool.Failures() > failures || all > 1<<53 {
		return 0, 0, false
	}
	return int64(all), int64(t.found.trueCycles * l.idleDesigns()), true
}
