package duel

import (
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"
)

func unevenDuel(bullets int) Duel {
	return Duel{armed(rawSigmoid, bullets), armed(line(0.05, 0.75), bullets)}
}

func BenchmarkSmooth3v3(b *testing.B) {
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			_, err := SolveSmooth(unevenDuel(3))
			must(b, err)
		}
	})
}

func benchmarkTicks(b *testing.B, bullets, ticks int) {
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			solution, err := SolveTicks(b.Context(), unevenDuel(bullets), Clock{ticks, true}, nil)
			must(b, err)
			b.ReportMetric(solution.Certificate.Exploitability()*1e9, "billionths-exploitable")
		}
	})
}

func BenchmarkTicks3v3At60(b *testing.B)          { benchmarkTicks(b, 3, 60) }
func BenchmarkTicks6v6At600(b *testing.B)         { benchmarkTicks(b, 6, 600) }
func BenchmarkSuiteTicks10v10At2000(b *testing.B) { benchmarkTicks(b, MaxBullets, MaxTicks) }

func BenchmarkTicks1v1At200(b *testing.B) {
	benchmarkTicks(b, 1, 200)
	b.Run("baseline", func(b *testing.B) {
		for b.Loop() {
			_, err := simplexValue(unevenDuel(1), Clock{200, true})
			must(b, err)
		}
	})
}

// simplexValue solves the matrix game of all fixed plans with gonum's simplex. With
// the payoffs shifted above zero, B maximises Σy subject to payoffs·y ≤ 1; the slack
// variables are then a ready first basis, and the value is 1/Σy.
func simplexValue(d Duel, clock Clock) (float64, error) {
	const shift = 2
	plansA, plansB := plans(clock, clock.ReloadTicks(d[A]), d[A].Bullets, 0), plans(clock, clock.ReloadTicks(d[B]), d[B].Bullets, 0)
	constraints := mat.NewDense(len(plansA), len(plansB)+len(plansA), nil)
	costs, ones, basis := make([]float64, len(plansB)+len(plansA)), make([]float64, len(plansA)), make([]int, len(plansA))
	for i, planA := range plansA {
		for j, planB := range plansB {
			constraints.Set(i, j, shift+planValue(d, clock, [2][]int{planA, planB}))
			costs[j] = -1
		}
		ones[i], basis[i] = 1, len(plansB)+i
		constraints.Set(i, basis[i], 1)
	}
	optimum, _, err := lp.Simplex(costs, constraints, ones, 1e-10, basis)
	return -1/optimum - shift, err
}
