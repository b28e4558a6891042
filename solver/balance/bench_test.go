package balance

import (
	"math/rand/v2"
	"testing"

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

// BenchmarkQuickFix looks for one change to 30 rich classes whose matchups are known.
func BenchmarkQuickFix(b *testing.B) {
	p, _ := knocked(1, 30, 1)
	known := remembered(p)
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			if _, ok, err := QuickFix(b.Context(), p, known); !ok {
				b.Fatal("no fix: ", err)
			}
		}
	})
}

// BenchmarkCheck judges "everyone even" for 30 rich classes from known matchups,
// beside working them all out.
func BenchmarkCheck(b *testing.B) {
	p := everyoneEven(richRoster(rand.New(rand.NewPCG(1, 1)), 30), 0.02)
	check := func(known *combat.Engine) func(*testing.B) {
		return func(b *testing.B) {
			for b.Loop() {
				must(p.Check(b.Context(), known))
			}
		}
	}
	b.Run("ours", check(remembered(p)))
	b.Run("baseline", check(nil))
}
