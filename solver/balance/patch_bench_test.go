package balance

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"ballast/solver/combat"
	"ballast/solver/internal/tune"
)

const patchTime = 15 * time.Second

// BenchmarkPatch reports the distance of the patch that is found in a fixed time, beside that of plain annealing.
func BenchmarkPatch(b *testing.B) {
	even := func(p Problem, measure Measure, value, tolerance float64) Problem {
		p.Targets = []Target{{Group: indices(len(p.Units)), Against: Everyone, Measure: measure, Value: value, Tolerance: tolerance}}
		return p
	}
	banded, forCost := fantasy(), even(lopsided(firstSeed, 12), Edge, 0, 0.05)
	banded.Targets = append(banded.Targets, Target{Group: indices(12), Against: Everyone, Each: true, Band: &Band{0.15, 0.85}})
	forCost.Sizing = Relative
	for _, tt := range []struct {
		name string
		Problem
	}{
		{"fantasy", fantasy()},
		{"fantasy-15-to-85", banded},
		{"rich-100classes", loadJSON[Problem]("testdata/rich100.json")},
		{"lopsided-16classes", even(lopsided(firstSeed, 16), Win, 0.5, 0.02)},
		{"lopsided-94classes", even(lopsided(firstSeed, 94), HPLeft, 0, 0.05)},
		{"lopsided-for-cost", forCost},
	} {
		measure := func(search func() []Change) func(*testing.B) {
			return func(b *testing.B) {
				var changes []Change
				for b.Loop() {
					changes = search()
				}
				if distance, _ := sizeOf(tt.Problem, changes...); meetsDirectly(tt.Apply(changes)) {
					b.ReportMetric(distance, "distance")
				} else {
					b.ReportMetric(1, "unsolved")
				}
			}
		}
		b.Run(tt.name+"/ours", measure(func() []Change {
			return solve(b, tt.Problem, Settings{TimeLimit: patchTime}).Proposals[0].Changes
		}))
		b.Run(tt.name+"/baseline", measure(func() []Change { return annealExactly(tt.Problem) }))
	}
}

// annealExactly lowers the distance plus a rising penalty for the misses, on every core. A step
// moves one stat, and reads only the fights of its class.
func annealExactly(p Problem) []Change {
	ctx, cancel := context.WithTimeout(context.Background(), patchTime)
	defer cancel()
	p, _ = p.split()
	pool, began := tune.NewPool(ctx), time.Now()
	today := must(newModel(p, Nearest, new(combat.Engine)).today(pool))
	bests := make([]*tune.Candidate, tune.TasksPerRound)
	pool.Each(len(bests), func(e *tune.Evaluator, task int) {
		random, now := rand.New(rand.NewPCG(1, uint64(task))), today.Candidate
		for bests[task] = now; !e.Stopped(); {
			along := float64(time.Since(began)) / float64(patchTime)
			energy := func(c *tune.Candidate) float64 {
				sum := c.Cost()
				for goal := range c.Values {
					sum += 0.5 * math.Pow(40, along) * c.Miss(goal)
				}
				return sum
			}
			v, next := random.IntN(len(now.Point)), now.Clone()
			grid := &today.model.vars[v]
			steps := int(math.Pow(8, random.Float64())) * (1 - 2*random.IntN(2))
			next.Move(e, v, max(0, min(now.Point[v]+steps, grid.Size-1)))
			if energy(next) < energy(now)+0.02*math.Pow(0.02, along)*random.ExpFloat64() {
				now = next
			}
			if now.Beats(bests[task]) {
				bests[task] = now
			}
		}
	})
	for _, best := range bests {
		if best.Beats(today.Candidate) {
			today.Candidate = best
		}
	}
	return today.proposal().Changes
}

// BenchmarkTooFarApart proves that 30 classes cannot be made even within ±15%, and says why.
func BenchmarkTooFarApart(b *testing.B) {
	p := loadJSON[Problem]("testdata/rich30-pm15.json")
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			if r := solve(b, p, Settings{TimeLimit: time.Minute}); r.Status != Impossible || r.WhyNot.Gap == nil {
				b.Fatalf("got %+v", r)
			}
		}
	})
}
