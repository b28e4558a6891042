package tower

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"ballast/solver"
	"ballast/solver/internal/tune"
	"ballast/solver/parallel"
)

// FixGames is the usual size of the variety test that a fix must pass.
const FixGames = 400

// Knob is a number that [Fix] may move, in any unit: one stat of one turret, or a
// factor on one stat of several tiers.
type Knob struct {
	Turrets        []string // those that it changes, at least one; moving it counts as that many changes
	Value          float64  // today's
	Min, Max, Step float64  // Min < Max; the values tried are Min, Min+Step and so on
	// Strengthens is +1 if a higher value makes the turret better, and −1 if it
	// makes it worse.
	Strengthens int
}

// FixProblem asks for the smallest change of turrets after which a variety test passes.
type FixProblem struct {
	Test  VarietyProblem // on today's level
	Knobs []Knob
	// LevelWith returns the level with a value for each knob. It is called from several goroutines.
	LevelWith func(values []float64) Level
	TimeLimit time.Duration // 0 for none
	// OnTrial, if set, is told of each set of values before it is put to the test.
	OnTrial func(values []float64)
}

// Remedy is the result of [Fix].
type Remedy struct {
	// Solved reports that the test passes with Values, which are otherwise today's.
	Solved bool
	Values []float64 // by knob
	// Before is the test of today's level, unless time ran out during it. After is
	// the test with Values, if they solve it.
	Before, After Findings
	Trials        int // sets of values that were put to the test
	TimedOut      bool
}

// Fix looks for a change after which [Variety] finds no win with one or two types,
// and still finds one with all. It prefers fewer changes, and then smaller ratios.
//
// The test is too slow to steer a search, so the search is steered by the games
// that earlier tests found: those of the winners must now be lost and, once a
// test has been inconclusive, one with all types must be won. Each answer is
// put to the test, which passes or else adds the games that refute it. A remedy
// is simulated, and neither it nor the lack of one is proved.
//
// It returns the same errors as [Play]. Running out of time is not one. Progress
// is the share of the time limit that has gone.
func Fix(ctx context.Context, p FixProblem, progress solver.Progress) (Remedy, error) {
	if err := p.Test.check(); err != nil {
		return Remedy{}, err
	}
	limited := ctx
	if p.TimeLimit > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, p.TimeLimit)
		var clock sync.WaitGroup
		clock.Go(func() { reportTime(limited, p.TimeLimit, progress) })
		defer clock.Wait()
		defer cancel()
	}
	f := newFixer(&p)
	remedy, err := f.run(limited)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		remedy.TimedOut, err = true, nil
	}
	return remedy, err
}

// reportTime reports the share of a time limit that has gone, until ctx ends.
func reportTime(ctx context.Context, limit time.Duration, progress solver.Progress) {
	began, ticks := time.Now(), time.Tick(100*time.Millisecond)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			progress.Report(min(1, float64(time.Since(began))/float64(limit)))
		}
	}
}

// fixer is a [Fix] under way. A point holds an index into each knob's grid.
type fixer struct {
	problem *FixProblem
	grids   []tune.Grid
	// subjects are the test's searches, the control first, with what is known of each.
	subjects []*subject
	// inconclusive lists the points at which the test found no win at all.
	inconclusive [][]int
}

func newFixer(p *FixProblem) *fixer {
	f := &fixer{problem: p}
	for _, k := range p.Knobs {
		f.grids = append(f.grids, tune.NewGrid(tune.Range{Min: k.Min, Max: k.Max, Step: k.Step, Relative: true}, k.Value))
	}
	for _, s := range p.Test.searches() {
		f.subjects = append(f.subjects, newSubject(s, p.Knobs))
	}
	return f
}

func (f *fixer) values(point []int) []float64 {
	values := make([]float64, len(point))
	for k, i := range point {
		values[k] = f.grids[k].Value(i)
	}
	return values
}

func (f *fixer) run(ctx context.Context) (Remedy, error) {
	point := make([]int, len(f.grids))
	for k := range point {
		point[k] = f.grids[k].Home
	}
	remedy := Remedy{Values: f.values(point)}
	findings, err := f.test(ctx, point)
	remedy.Before = findings
	// With no third type, the control is itself a single type or a pair.
	hopeless := len(f.grids) == 0 || len(f.subjects[0].search.families) <= 2
	var tested [][]int
	for err == nil && findings.Verdict != NoneFound && !hopeless {
		tested = append(tested, point)
		var found bool
		point, found, err = f.propose(ctx, point)
		if err != nil || !found || hasPoint(tested, point) {
			break
		}
		remedy.Trials++
		if f.problem.OnTrial != nil {
			f.problem.OnTrial(f.values(point))
		}
		findings, err = f.test(ctx, point)
	}
	if err == nil && findings.Verdict == NoneFound {
		remedy.Solved, remedy.Values, remedy.After = true, f.values(point), findings
	}
	return remedy, err
}

func hasPoint(points [][]int, point []int) bool {
	return slices.ContainsFunc(points, func(p []int) bool { return slices.Equal(p, point) })
}

// test runs the variety test at a point, and learns from the games that it finds.
// The subsets that have won before go first. If one of them wins again, the
// findings hold only the verdict.
func (f *fixer) test(ctx context.Context, point []int) (Findings, error) {
	test := f.problem.Test
	test.Level = f.problem.LevelWith(f.values(point))
	if err := test.check(); err != nil {
		return Findings{}, err
	}
	suspects := slices.DeleteFunc(slices.Clone(f.subjects[1:]), func(s *subject) bool { return len(s.players) == 0 })
	for _, games := range []int{min(DefaultGames, test.Games), test.Games} {
		attempts, err := searchAll(ctx, suspects, &test.Level, point, games)
		if err != nil || learnWinners(suspects, attempts) {
			return Findings{Verdict: WinnerFound}, err
		}
	}
	attempts, err := searchAll(ctx, f.subjects, &test.Level, point, math.MaxInt)
	if err != nil {
		return Findings{}, err
	}
	findings, err := test.conclude(ctx, attempts)
	if err != nil {
		return Findings{}, err
	}
	learnWinners(f.subjects[1:], findings.Subsets)
	f.subjects[0].learn(findings.Control.Player)
	if findings.Verdict == Inconclusive {
		f.inconclusive = append(f.inconclusive, point)
	}
	return findings, nil
}

// searchAll runs the searches of some subjects at a point, each for at most so many games.
func searchAll(ctx context.Context, subjects []*subject, level *Level, point []int, games int) ([]Attempt, error) {
	attempts := make([]Attempt, len(subjects))
	return attempts, parallel.For(ctx, len(subjects), func(i int) (err error) {
		attempts[i], err = subjects[i].searchAt(ctx, level, point, games)
		return err
	})
}

// learnWinners gives each subject its attempt if that won, and reports whether any did.
func learnWinners(subjects []*subject, attempts []Attempt) (anyWon bool) {
	for i, a := range attempts {
		if a.Won {
			subjects[i].learn(a.Player)
			anyWon = true
		}
	}
	return anyWon
}

// The rounds of local search for one proposal: the most in all, and how many more
// try for a smaller change once one has been found.
const (
	maxRounds       = 60
	polishingRounds = 2
)

// propose returns the cheapest point that it finds at which the known games come
// out as they should. Where one change is not enough, it starts from the last point.
func (f *fixer) propose(ctx context.Context, last []int) (point []int, found bool, err error) {
	pool := tune.NewPool(ctx)
	today, err := pool.Today(f.tuneProblem())
	if err != nil {
		return nil, false, err
	}
	if single, _, ok := tune.SingleFix(pool, today); ok {
		point = slices.Clone(today.Point)
		point[single.Variable] = single.Index
		return point, true, ctx.Err()
	}
	best := today.Clone()
	pool.Alone(func(e *tune.Evaluator) { best.MoveTo(e, last) })
	search := tune.NewSearch(best)
	for round, polished := 0, 0; round < maxRounds && polished <= polishingRounds && !pool.Stopped(); round++ {
		candidates, _ := search.Round(pool)
		for _, c := range candidates {
			if c.Beats(best) {
				best = c
			}
		}
		if best.Met() {
			polished++
		}
	}
	return best.Point, best.Met(), ctx.Err()
}
