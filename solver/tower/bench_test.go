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

// familyLevel is twenty planned waves against four families, on a road or an open field.
func familyLevel(b *testing.B, field hexsim.Field) Level {
	level := roadLevel(20)
	level.Field = field
	return mustPlan(b, shapedPlan(level, Health, 95)).Level
}

// BenchmarkPlanCounts plans the counts and gaps of twenty mixed waves on a road.
// The baseline only scales their health.
func BenchmarkPlanCounts(b *testing.B) {
	for _, run := range []struct {
		name  string
		lever Lever
	}{{"ours", CountsAndGaps}, {"baseline", Health}} {
		b.Run(run.name, func(b *testing.B) {
			for b.Loop() {
				mustPlan(b, shapedPlan(roadLevel(20), run.lever, 70))
			}
		})
	}
}

// BenchmarkVarietyFamilies tests four families in the slowest case: every game
// reaches the last wave and none wins, so that no search stops early.
func BenchmarkVarietyFamilies(b *testing.B) {
	for _, field := range []struct {
		name string
		hexsim.Field
	}{{"road", plotField()}, {"maze", standardField}} {
		level := familyLevel(b, field.Field)
		level.Lives, level.Waves[19][0].Creep.HP, level.Waves[19][0].Creep.Lives = 1000, 1e6, 1000
		b.Run(field.name+"/ours", func(b *testing.B) {
			for b.Loop() {
				mustVary(b, VarietyProblem{Level: level, Games: DefaultGames, Order: familyOrder})
			}
		})
	}
}

// BenchmarkFix mends an overpowered mortar. The baseline lowers its damage a
// point at a time, and runs the whole test after each.
func BenchmarkFix(b *testing.B) {
	level := tenTurretLevel(b)
	level.Turrets[level.find("mortar")].Damage = 36
	var names []string
	for _, t := range level.Turrets {
		names = append(names, t.Name)
	}
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			if remedy, err := Fix(b.Context(), damageFix(level, FixGames, names...), nil); err != nil || !remedy.Solved {
				b.Fatal("not solved: ", err)
			}
		}
	})
	b.Run("baseline", func(b *testing.B) {
		withDamage := damageFix(level, FixGames, "mortar").LevelWith
		for b.Loop() {
			damage := 36.0
			for mustVary(b, VarietyProblem{Level: withDamage([]float64{damage}), Games: FixGames}).Verdict == WinnerFound {
				damage--
			}
		}
	})
}
