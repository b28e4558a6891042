package balance

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"ballast/solver/combat"
)

func loadJSON[T any](path string) (value T) {
	if err := json.Unmarshal(must(os.ReadFile(path)), &value); err != nil {
		panic(err)
	}
	return value
}

// fantasy is the fantasy example, with every class to win about half of its fights.
func fantasy() Problem { return loadJSON[Problem]("testdata/fantasy.json") }

// The expected values in this file were computed apart from this program.
func TestEdgeOfTwoUnits(t *testing.T) {
	unit := func(hp, damage, accuracy, interval float64) combat.Unit {
		u := combat.NewUnit(hp, damage, accuracy)
		u.Interval = interval
		return u
	}
	for name, tt := range map[string]struct {
		a, b        combat.Unit
		worth, edge float64
	}{
		"twice the HP": {unit(200, 10, 1, 1), unit(100, 10, 1, 1), 1.414213562373, -0.058891517828},
		"a head start": {unit(200, 10, 1, 1), unit(100, 20, 0.8, 2), 1.532671501585, 0.021547184139},
		"squads flip":  {unit(170, 20, 1, 2), unit(100, 10, 1, 1.1), 1.412479433118, -0.0601184848},
		"harmless":     {unit(100, 10, 1, 1), unit(100, 0, 1, 1), MaxWorth, math.Log(MaxWorth / 1.5)},
	} {
		got := must(Problem{Units: []combat.Unit{tt.a, tt.b}, Costs: []float64{150, 100}}.ValueForCost(t.Context(), nil))
		if !floats.EqualApprox([]float64{got.Worth[0][1], got.Edge[0][1], -got.Edge[1][0]}, []float64{tt.worth, tt.edge, tt.edge}, 1e-9) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestEdgeOfTheFantasyExample(t *testing.T) {
	got := must(fantasy().ValueForCost(t.Context(), nil))
	for i, want := range loadJSON[[][]float64]("testdata/fantasy-edge.json") {
		if !floats.EqualApprox(got.Edge[i], want, 1e-9) || math.Abs(got.MeanEdge[i]-floats.Sum(want)/11) > 1e-9 {
			t.Errorf("class %d: got %v, want %v", i, got.Edge[i], want)
		}
	}
}

func TestFairCostsMakeEveryoneEven(t *testing.T) {
	p := fantasy()
	p.Costs = must(p.ValueForCost(t.Context(), nil)).FairCosts
	p.Targets = []Target{{Group: indices(12), Against: Everyone, Measure: Edge}}
	if v := must(p.Check(t.Context(), nil))[0]; !v.Met || math.Abs(floats.Prod(p.Costs)/floats.Prod(fantasy().Costs)-1) > 1e-9 {
		t.Errorf("costs %v: got %+v", p.Costs, v)
	}
}

// By the square law, 5% more hits to take, or to land, is worth √1.05 as much.
func TestGains(t *testing.T) {
	p := Problem{Units: []combat.Unit{combat.NewUnit(200, 10, 0.8), combat.NewUnit(200, 10, 0.8)}}
	gains := must(p.Gains(t.Context(), nil, 0, []Stat{HP, Accuracy, Armour, Shots}))
	if len(gains) != 2 || gains[0].To != 210 || math.Abs(gains[1].To-0.84) > 1e-12 {
		t.Fatalf("got %+v", gains)
	}
	for _, gain := range gains {
		changed := Problem{Units: slices.Clone(p.Units)}
		gain.Stat.set(&changed.Units[0], gain.To)
		win := measureDirectly(changed, 0, 1, Win, combat.Coin) - 0.5
		if math.Abs(gain.Win-win) > 1e-12 || math.Abs(gain.Edge-math.Log(1.05)/2) > 1e-12 || gain.HPLeft <= 0 {
			t.Errorf("got %+v, want %v more wins", gain, win)
		}
	}
}

func TestDirection(t *testing.T) {
	for stat, want := range map[Stat]int{HP: 1, Armour: 1, Interval: -1, Cost: -1} {
		if got := must(fantasy().Direction(0, stat)); got != want {
			t.Errorf("stat %d: got %d, want %d", stat, got, want)
		}
	}
}
