package tower

import (
	"encoding/json"
	"errors"
	"os"
	"testing"

	"ballast/solver/hexsim"
	"ballast/solver/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

type reference struct {
	Rows []struct {
		Turrets   int
		Shots     float64
		Forms     [3]float64 // by Form
		Simulated [3]float64 // by hexsim.Targeting
	}
	GreedySites [][2]int
	Plan        []struct {
		PlannedWave
		RoundedShots, CorrectedShots, SimulatedShots int
	}
	TenTurrets     []Turret
	TenTurretWaves []hexsim.Group
	WinningOrder   []string
}

func readReference(t testing.TB) (r reference) {
	t.Helper()
	data, err := os.ReadFile("testdata/reference.json")
	if err := errors.Join(err, json.Unmarshal(data, &r)); err != nil {
		t.Fatal(err)
	}
	return r
}

func tenTurretLevel(t testing.TB) Level {
	t.Helper()
	r := readReference(t)
	level := Level{Field: standardField, Turrets: r.TenTurrets, Coins: 180, Lives: 10}
	for _, group := range r.TenTurretWaves {
		level.Waves = append(level.Waves, hexsim.Wave{group})
	}
	return level
}

func mustPlan(t testing.TB, p PlanProblem) Schedule {
	t.Helper()
	s, err := Plan(t.Context(), p, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func mustPlay(t testing.TB, level Level, player Player) Game {
	t.Helper()
	game, err := Play(t.Context(), level, player, nil)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func mustVary(t testing.TB, p VarietyProblem) Findings {
	t.Helper()
	findings, err := Variety(t.Context(), p, nil)
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

var standardField = hexsim.Field{Columns: 14, Rows: 7, Base: hexsim.Tile{Column: 13, Row: 5}}
