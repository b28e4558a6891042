package balance

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"ballast/solver/combat"
	"ballast/solver/internal/tune"
)

// Every method gets suiteTime and all cores for each instance, and is stopped as
// soon as it succeeds. A failure costs the whole time, so annealing
// gets only the first few instances.
const (
	suiteTime = 10 * time.Second
	firstSeed = 1000 // the search was tuned on lower ones
)

// instance is solved by a roster that meets the targets within a distance.
type instance struct {
	Problem
	distance float64
}

// method returns the changes that it takes to solve an instance.
type method func(ctx context.Context, in instance) (changes []Change, ok bool)

// untilSolved is Solve's main search, stopped at the first roster that will do.
func untilSolved(ctx context.Context, in instance) ([]Change, bool) {
	s, err := newSearch(tune.NewPool(ctx), newTable(in.Problem), newModel(in.Problem, Nearest, new(combat.Engine)))
	if err != nil {
		return nil, false
	}
	good := func() bool { return s.best.Met() && s.best.Cost() <= in.distance+tune.Edge }
	s.begin()
	s.run(func() bool { return !good() })
	return s.best.proposal().Changes, good()
}

// solvedBy checks an answer without the solver's help.
func (in instance) solvedBy(changes []Change) bool {
	distance, _ := sizeOf(in.Problem, changes...)
	return distance <= in.distance+tune.Edge && meetsDirectly(in.Apply(changes))
}

func reachWithin(ctx context.Context, p Problem, distance float64) bool {
	changes, ok := untilSolved(ctx, instance{p, distance})
	return ok && instance{p, distance}.solvedBy(changes)
}

// suite reports how many instances a method solves, and its median time, in which
// a failure counts as suiteTime. With -short it tries one.
func suite(size int, draw func(seed int) instance, try method) func(*testing.B) {
	if testing.Short() {
		size = 1
	}
	return func(b *testing.B) {
		seconds, solved := make([]float64, size), 0
		for b.Loop() {
			solved = 0
			for i := range size {
				in := draw(firstSeed + i)
				ctx, cancel := context.WithTimeout(b.Context(), suiteTime)
				began := time.Now()
				changes, ok := try(ctx, in)
				took := time.Since(began)
				cancel()
				if seconds[i] = suiteTime.Seconds(); ok && took <= suiteTime && in.solvedBy(changes) {
					seconds[i], solved = took.Seconds(), solved+1
				}
			}
		}
		slices.Sort(seconds)
		b.ReportMetric(float64(solved), fmt.Sprintf("of-%d-solved", size))
		b.ReportMetric(1e9*stat.Mean(seconds[(size-1)/2:size/2+1], nil), "ns/op")
	}
}

// BenchmarkSuiteKnocked counts the rich rosters of 12 classes, with one to three
// stats knocked off, that are repaired by a patch no larger than the knock.
func BenchmarkSuiteKnocked(b *testing.B) {
	draw := func(seed int) instance {
		p, knock := knocked(seed, 12, 1+seed%3)
		return instance{p, knock}
	}
	b.Run("ours", suite(20, draw, untilSolved))
	b.Run("baseline", suite(6, draw, annealing(nudgeStat, 0.2, 0.002)))
}

// BenchmarkSuitePlanted counts the hidden plain rosters whose odds are matched.
func BenchmarkSuitePlanted(b *testing.B) {
	for _, tt := range []struct{ points, classes, ours, baseline int }{
		{1, 5, 20, 4}, {1, 12, 20, 4}, {1, 30, 20, 3}, {1, 100, 20, 3},
		{3, 12, 20, 2}, {3, 30, 20, 2}, {5, 12, 20, 2}, {5, 30, 20, 2},
	} {
		draw := func(seed int) instance {
			return instance{planted(seed, tt.classes, float64(tt.points)/100), math.Inf(1)}
		}
		name := fmt.Sprintf("%dpoint-%dclasses", tt.points, tt.classes)
		b.Run(name+"/ours", suite(tt.ours, draw, untilSolved))
		b.Run(name+"/baseline", suite(tt.baseline, draw, annealing(reshapeShip, 0, 0.005*float64(tt.classes))))
	}
}

// onEveryCore runs independent tries until one succeeds.
func onEveryCore(ctx context.Context, try func(context.Context, *rand.Rand) ([]Change, bool)) ([]Change, bool) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var found atomic.Pointer[[]Change]
	var tries sync.WaitGroup
	for core := range runtime.GOMAXPROCS(0) {
		tries.Go(func() {
			if changes, ok := try(ctx, rand.New(rand.NewPCG(1, uint64(core)))); ok {
				found.Store(&changes)
				cancel()
			}
		})
	}
	tries.Wait()
	if found.Load() == nil {
		return nil, false
	}
	return *found.Load(), true
}
