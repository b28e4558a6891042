package tower

import (
	"runtime"
	"testing"

	"ballast/solver/hexsim"
)

func BenchmarkPlan(b *testing.B) {
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			mustPlan(b, standardPlan())
		}
	})
}

// BenchmarkVariety sets two cores against a baseline of one.
func BenchmarkVariety(b *testing.B) {
	p := VarietyProblem{Level: tenTurretLevel(b), Games: DefaultGames}
	on := func(cores int) func(*testing.B) {
		return func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
			for b.Loop() {
				mustVary(b, p)
			}
		}
	}
	b.Run("ours", on(2))
	b.Run("baseline", on(1))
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
