package balance

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"ballast/solver/combat"
	"ballast/solver/internal/tune"
)

func TestRingsAndChainsAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := Problem{TrueCounters: rapid.IntRange(0, 4).Draw(t, "true counters") == 4}
		var hidden []Change
		for class := range minChained {
			p.Units = append(p.Units, drawUnit(t, false))
			stat := Stat(rapid.IntRange(0, int(Accuracy)).Draw(t, "stat"))
			p.Knobs = append(p.Knobs, Knob{Class: class, Stat: stat, Limits: choices[stat], Locked: rapid.IntRange(0, 5).Draw(t, "lock") == 5})
		}
		for _, options := range everyChange(p) {
			hidden = append(hidden, rapid.SampledFrom(options).Draw(t, "hidden"))
		}
		// One ring, two rings, a chain, and a ring beside a chain.
		for class, next := range rapid.SampledFrom([][]int{{1, 2, 3, 4, 5, 0}, {1, 2, 0, 4, 5, 3}, {1, 2, 3, 4, 5}, {1, 2, 0, 4, 5}}).Draw(t, "shape") {
			win := measureDirectly(p.Apply(hidden), class, next, Win, combat.Coin) * rapid.SampledFrom([]float64{1, 1, 1, 0.7}).Draw(t, "shift")
			p.Targets = append(p.Targets, near(class, next, Win, win, 0.1))
		}
		want := bruteForce(p)
		c, tree := tune.NewPool(t.Context()), newTree(newLayout(newModel(p, Nearest, nil), newTable(p), math.Inf(1)))
		for !tree.exhausted() {
			tree.round(c, math.Inf(1))
		}
		if tree.layout.beside == nil || (tree.found.best == nil) != (want.solutions == 0) {
			t.Fatalf("chained: %v; got %v, want %+v", tree.layout.beside != nil, tree.found.best, want)
		}
		if tree.found.best == nil {
			return
		}
		r := must(tree.layout.model.today(c)).movedTo(tune.NewEvaluator(t.Context()), tree.found.best)
		if got := r.proposal(); math.Abs(got.Distance-want.nearest) > 1e-9 || !meetsDirectly(p.Apply(got.Changes)) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

func TestRingOfTwelveIsClosed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	start := make(ships, 12)
	for i := range start {
		start[i] = randomShip(random)
	}
	if !reachWithin(t.Context(), ring(plainProblem(start, fullGrid), 0.6, 0.005), math.Inf(1)) {
		t.Error("not solved")
	}
}
