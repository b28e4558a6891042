package balance

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"ballast/solver"
)

// mainShare is the share of the time after which an unfinished search pauses
// for the other proposals, or the reasons why not, to be found.
const mainShare = 0.75

// ErrRecheck means that the evaluator disagrees with the search, which is a bug.
var ErrRecheck = errors.New("a proposal failed its final check")

// session is one call of Solve.
type session struct {
	Settings
	crew     *crew
	table    *table
	main     *search
	began    time.Time
	progress solver.Progress
	reported float64
}

// Solve looks for the best roster within the limits that meets every target. It
// keeps improving until it has a proof, gains have dried up, or time is up. A
// search that ends before its time gives the same result on any machine. If ctx
// ends first, the error is ctx.Err().
func Solve(ctx context.Context, p Problem, settings Settings, progress solver.Progress) (Result, error) {
	if err := cmp.Or(ctx.Err(), p.validate()); err != nil {
		return Result{}, err
	}
	if settings.TimeLimit <= 0 {
		settings.TimeLimit = DefaultTimeLimit
	}
	s := &session{Settings: settings, crew: newCrew(ctx), table: newTable(p), began: time.Now(), progress: progress}
	var err error
	if s.main, err = newSearch(s.crew, s.table, p, settings.Aim); err != nil {
		return Result{}, err
	}
	timed, cancel := context.WithDeadline(ctx, s.began.Add(settings.TimeLimit))
	defer cancel()
	s.crew.stopWith(timed)
	result := s.solve()
	if err := cmp.Or(ctx.Err(), recheck(ctx, p, result)); err != nil {
		return Result{}, err
	}
	progress.Report(1)
	return result, nil
}

func (s *session) solve() Result {
	s.main.begin()
	s.main.run(func() bool { return s.tick() < mainShare })
	var more extras
	if !s.main.over() {
		more = s.extras()
		s.main.run(func() bool { return s.tick() < 1 })
	}
	var result Result
	if s.Count {
		result.Solutions, result.TrueCycles, result.Counted = s.count()
	}
	if !s.crew.stopped() {
		if again := s.extras(); !s.crew.stopped() || more.empty() {
			more = again
		}
	}
	s.conclude(&result, more)
	return result
}

// tick reports progress, and returns the share of the time that has passed.
func (s *session) tick() float64 {
	passed := float64(time.Since(s.began)) / float64(s.TimeLimit)
	s.reported = min(0.99, max(s.reported, passed, mainShare*s.main.done()))
	s.progress.Report(s.reported)
	return passed
}

// extras are what is found beside the main search.
type extras struct {
	others   []*roster // that meet the targets, or come close
	conflict []int
	locks    []int
	remedies []Remedy
}

func (e extras) empty() bool { return len(e.others)+len(e.conflict)+len(e.remedies) == 0 }

func (s *session) extras() extras {
	if s.main.best.met() {
		return extras{others: s.alternatives()}
	}
	return s.explain()
}

func (s *session) conclude(result *Result, more extras) {
	rosters := append([]*roster{s.main.best}, more.others...)
	slices.SortStableFunc(rosters, func(a, b *roster) int {
		switch {
		case a.beats(b):
			return -1
		case b.beats(a):
			return 1
		}
		return 0
	})
	best := rosters[0]
	if !best.met() {
		result.Status, result.Proposals = s.main.status(), []Proposal{best.proposal()}
		result.WhyNot = s.whyNot(best, more)
		return
	}
	result.Status, result.ProvedNearest = Solved, s.main.proved
	for _, r := range rosters {
		p := r.proposal()
		if r.met() && len(result.Proposals) < max(1, s.Proposals) &&
			!slices.ContainsFunc(result.Proposals, func(q Proposal) bool { return !s.main.differ(q, p) }) {
			result.Proposals = append(result.Proposals, p)
		}
	}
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
	t, refusals := newCountingTree(l), s.crew.refusals()
	if len(l.ranked) == 0 {
		t.solutions, t.trueCycles = float64(len(l.bonuses)), float64(len(l.bonuses))
	}
	for len(l.ranked) > 0 && !t.exhausted() && !s.crew.stopped() {
		t.round(s.crew, math.Inf(1))
		s.reported = max(s.reported, t.closed)
		s.tick()
	}
	all := t.solutions * l.idleDesigns()
	if s.crew.stopped() || s.crew.refusals() > refusals || all > 1<<53 {
		return 0, 0, false
	}
	return int64(all), int64(t.trueCycles * l.idleDesigns()), true
}

// recheck puts each proposal's changes, as they will be typed, to a fresh
// evaluator. Targets that no change touches were read as they stand.
func recheck(ctx context.Context, p Problem, result Result) error {
	if result.Status != Solved {
		return nil
	}
	c := newCrew(ctx)
	for _, proposal := range result.Proposals {
		changed := p.Apply(proposal.Changes).withOnly(p.touchedBy(proposal.Changes))
		changed.Knobs = nil
		r, err := c.readGoals(newModel(changed, Nearest).today())
		if err != nil {
			return err
		}
		if !r.met() {
			return ErrRecheck
		}
	}
	return nil
}

// touchedBy lists the targets that some changes may alter.
func (p Problem) touchedBy(changes []Change) []int {
	changed := make([]bool, len(p.Units))
	for _, c := range changes {
		if c.Knob >= 0 {
			changed[p.Knobs[c.Knob].Class] = true
			continue
		}
		for _, class := range p.Bonuses[c.Bonus].Attackers {
			changed[class] = true
		}
	}
	var touched []int
	for i, t := range p.Targets {
		if len(changes) > 0 && (t.Against == Everyone || changed[t.Class] || changed[t.Against]) {
			touched = append(touched, i)
		}
	}
	return touched
}
