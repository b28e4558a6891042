package balance

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"ballast/solver/combat"
)

// simulate plays 10,000 fights of 12 hits each, and returns A's share of wins.
func simulate(random *rand.PCG) float64 {
	const fights, hits, accuracy = 10_000, 12, 7 << 64 / 10
	wins := 0
	for range fights {
		a, b := 0, 0
		for a < hits && b < hits {
			if random.Uint64() < accuracy {
				a++
			}
			if random.Uint64() < accuracy {
				b++
			}
		}
		if a > b || a == b && random.Uint64()&1 == 0 {
			wins++
		}
	}
	return float64(wins) / fights
}

func benchmarkThreeShips(b *testing.B, settings Settings) {
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			if r := solve(b, threeShips(startShips, fullGrid, combat.Coin, 1.3), settings); !r.ProvedNearest || r.Counted != settings.Count {
				b.Fatalf("unfinished: %+v", r)
			}
		}
	})
	b.Run("baseline", func(b *testing.B) {
		random := rand.NewPCG(1, 1)
		for b.Loop() {
			for range 1000 {
				simulate(random)
			}
		}
	})
}

func BenchmarkThreeShipsNearest(b *testing.B) { benchmarkThreeShips(b, Settings{}) }
func BenchmarkThreeShipsCount(b *testing.B)   { benchmarkThreeShips(b, Settings{Count: true}) }
func BenchmarkThreeShipsFiveProposals(b *testing.B) {
	benchmarkThreeShips(b, Settings{Proposals: 5})
}

func BenchmarkQuickFix(b *testing.B) {
	b.Run("ours", func(b *testing.B) {
		p, _ := knocked(1, 12, 1)
		for b.Loop() {
			if _, ok, err := QuickFix(b.Context(), p, nil); !ok {
				b.Fatal("no fix: ", err)
			}
		}
	})
}

const (
	suiteSize = 20
	suiteTime = 10 * time.Second
)

// reachWithin searches until it has a roster that meets the targets within a distance.
func reachWithin(ctx context.Context, p Problem, distance float64) bool {
	s, err := newSearch(newCrew(ctx), newTable(p), p, Nearest)
	if err != nil {
		return false
	}
	good := func() bool { return s.best.met() && s.best.cost() <= distance+1e-9 }
	s.begin()
	s.run(func() bool { return !good() })
	return good() && meetsDirectly(p.Apply(s.best.proposal().Changes))
}

// runSuite gives each instance its time, and returns the time that each took.
func runSuite(b *testing.B, limit func(seed int) time.Duration, attempt func(ctx context.Context, seed int) bool) []time.Duration {
	size := suiteSize
	if testing.Short() {
		size = 4
	}
	took, solved := make([]time.Duration, size), 0
	for b.Loop() {
		solved = 0
		for seed := range size {
			began := time.Now()
			ctx, cancel := context.WithTimeout(b.Context(), limit(seed))
			if attempt(ctx, seed) {
				solved++
			}
			cancel()
			took[seed] = time.Since(began)
		}
	}
	b.ReportMetric(float64(solved), "solved")
	b.ReportMetric(float64(size), "instances")
	b.ReportMetric(slices.Sorted(slices.Values(took))[size/2].Seconds(), "median-s")
	b.ReportMetric(slices.Max(took).Seconds(), "max-s")
	return took
}

func fullTime(int) time.Duration { return suiteTime }

// BenchmarkSuitePlanted gives annealing as long as the search took on each
// instance, and never under a second.
func BenchmarkSuitePlanted(b *testing.B) {
	for _, tt := range []struct{ points, classes int }{{1, 5}, {1, 12}, {1, 30}, {1, 100}, {3, 12}, {3, 30}, {5, 12}, {5, 30}} {
		instance := func(seed int) Problem { return planted(seed, tt.classes, float64(tt.points)/100) }
		name, took := fmt.Sprintf("%dpoint-%dclasses", tt.points, tt.classes), make([]time.Duration, suiteSize)
		b.Run(name+"/ours", func(b *testing.B) {
			took = runSuite(b, fullTime, func(ctx context.Context, seed int) bool {
				return reachWithin(ctx, instance(seed), math.Inf(1))
			})
		})
		b.Run(name+"/baseline", func(b *testing.B) {
			runSuite(b, func(seed int) time.Duration { return max(time.Second, took[seed]) },
				func(ctx context.Context, seed int) bool { return anneal(ctx, instance(seed)) })
		})
	}
}

// BenchmarkSuiteKnocked counts the rich rosters that are repaired by a patch no
// larger than the knock.
func BenchmarkSuiteKnocked(b *testing.B) {
	b.Run("ours", func(b *testing.B) {
		runSuite(b, fullTime, func(ctx context.Context, seed int) bool {
			p, knock := knocked(seed, 12, 1+seed%3)
			return reachWithin(ctx, p, knock)
		})
	})
}

// anneal is the usual way to attack a planted problem: change one class at
// random, and keep a worse roster with a chance that falls as time runs out.
func anneal(ctx context.Context, p Problem) bool {
	random, units := rand.New(rand.NewPCG(1, 1)), slices.Clone(p.Units)
	targetsOf := make([][]Target, len(units))
	for _, t := range p.Targets {
		targetsOf[t.Class], targetsOf[t.Against] = append(targetsOf[t.Class], t), append(targetsOf[t.Against], t)
	}
	misses := func(targets []Target) (sum float64) {
		for _, t := range targets {
			a, b := units[t.Class], units[t.Against]
			outcome := combat.PlainOutcome(int(math.Ceil(b.HP/a.Damage)), int(math.Ceil(a.HP/b.Damage)), a.Accuracy, b.Accuracy)
			sum += max(0, math.Abs(outcome.Odds(combat.Coin).Win-t.Value)-t.Tolerance-1e-9)
		}
		return sum
	}
	deadline, _ := ctx.Deadline()
	allowed := time.Until(deadline)
	for total := misses(p.Targets); ctx.Err() == nil; {
		class := random.IntN(len(units))
		was, before := units[class], misses(targetsOf[class])
		u := randomShip(random)
		if random.IntN(2) == 0 {
			u[0], u[1] = was.HP, was.Damage
		}
		// Keep about the same strength, or nearly every move would be refused.
		accuracy := math.Round(100*was.Accuracy*was.HP*was.Damage/(u[0]*u[1]) + 2*random.NormFloat64())
		units[class] = combat.NewUnit(u[0], u[1], max(1, min(accuracy, 100))/100)
		temperature := 0.005 * float64(len(units)) * math.Pow(0.02, 1-float64(time.Until(deadline))/float64(allowed))
		if rise := misses(targetsOf[class]) - before; rise > temperature*random.ExpFloat64() {
			units[class] = was
		} else if total += rise; total < 1e-9 && misses(p.Targets) == 0 {
			return true
		}
	}
	return false
}
