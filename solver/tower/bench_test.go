package tower

import (
	"runtime"
	"testing"
	"time"

	"ballast/solver/hexsim"
)

func BenchmarkPlan(b *testing.B) {
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			mustPlan(b, standardPlan())
		}
	})
}

// BenchmarkVariety sets two cores against a baseline of one. They take turns,
// so that a shared machine's changes of pace fall on both alike.
func BenchmarkVariety(b *testing.B) {
	const turns = 15
	p := VarietyProblem{Level: tenTurretLevel(b), Games: DefaultGames}
	timeOn := func(cores int) time.Duration {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		began := time.Now()
		mustVary(b, p)
		return time.Since(began)
	}
	for b.Loop() {
		var one, two time.Duration
		for range turns {
			one += timeOn(1)
			two += timeOn(2)
		}
		b.ReportMetric(float64(two/turns), "ns/op")
		b.ReportMetric(float64(one/turns), "baseline-ns/op")
	}
}

// BenchmarkRowChart simulates a whole chart: rows of 1 to 60 turrets.
func BenchmarkRowChart(b *testing.B) {
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			for turrets := range 60 {
				if _, err := row(turrets+1, 0, 50).Simulate(b.Context(), hexsim.First); err != nil {
					b.Fatal(err)
				}
			}
		}
	})
}
