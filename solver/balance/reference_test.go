package balance

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"
	"time"

	"ballast/solver/combat"
	"ballast/solver/internal/tune"
	"ballast/solver/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

// ships are rows of HP, damage and accuracy in percent.
type ships [][3]float64

// reference holds values computed apart from this program, by enumeration in
// exact arithmetic.
type reference struct {
	Counts []struct {
		Grid, Order string
		HP, Damage  [3]float64
		Accuracy    [3]float64 `json:"accuracy_percent"`
		Band        [2]float64
		S           float64
		Solutions   int64
		TrueCycles  int64 `json:"true_cycles"`
	}
	Samples []struct {
		Order  string
		S      float64
		Roster ships
		Win    []float64
		Second []float64 `json:"win_shooting_second"`
	}
	Nearest []struct {
		Order, Distance string
		S               float64
		TrueOnly        bool                     `json:"true_cycles_only"`
		Minimisers      []struct{ Roster ships } `json:"all_minimisers"`
	}
	Planted []struct {
		Targets [][]float64
		Start   ships
	} `json:"planted_checks"`
}

func loadReference(t *testing.T) (ref reference) {
	t.Helper()
	data, err := os.ReadFile("testdata/reference.json")
	if err == nil {
		err = json.Unmarshal(data, &ref)
	}
	if err != nil {
		t.Fatal(err)
	}
	return ref
}

var (
	orders     = map[string]combat.Order{"first": combat.First, "coin": combat.Coin}
	startShips = ships{{200, 15, 50}, {130, 11, 70}, {70, 8, 90}}
	fullGrid   = [3]Limits{{60, 200, 10}, {8, 15, 1}, {0.01, 1, 0.01}}
	// unhurried keeps the outcome of a test apart from the speed of the machine.
	unhurried = Settings{TimeLimit: time.Hour, StopWhenStale: true}
)

// near asks for a measure within a tolerance of a value.
func near(class, against int, measure Measure, value, tolerance float64) Target {
	return Target{Class: class, Against: against, Measure: measure, Value: value, Tolerance: tolerance}
}

// plainProblem has the ships on a grid, and no targets yet.
func plainProblem(roster ships, grid [3]Limits) Problem {
	var p Problem
	for class, s := range roster {
		p.Units = append(p.Units, combat.NewUnit(s[0], s[1], s[2]/100))
		for stat, limits := range grid {
			p.Knobs = append(p.Knobs, Knob{Class: class, Stat: Stat(stat), Limits: limits})
		}
	}
	return p
}

// ring asks each class to beat the next.
func ring(p Problem, win, tolerance float64) Problem {
	for class := range p.Units {
		p.Targets = append(p.Targets, near(class, (class+1)%len(p.Units), Win, win, tolerance))
	}
	return p
}

func threeShips(roster ships, grid [3]Limits, order combat.Order, bonus float64) Problem {
	p := ring(plainProblem(roster, grid), 0.6, 0.005)
	p.Rules.Order = order
	p.Bonuses = []Bonus{{Attackers: []int{2}, Defenders: []int{0}, Multiplier: bonus}}
	return p
}

func solve(t testing.TB, p Problem, settings Settings) Result {
	t.Helper()
	result, err := Solve(t.Context(), p, settings, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestReferenceCounts(t *testing.T) {
	for _, tt := range loadReference(t).Counts {
		t.Run(fmt.Sprint(tt.Grid, " ", tt.Order, " ", tt.S), func(t *testing.T) {
			grid := [3]Limits{
				{tt.HP[0], tt.HP[1], tt.HP[2]}, {tt.Damage[0], tt.Damage[1], tt.Damage[2]},
				{tt.Accuracy[0] / 100, tt.Accuracy[1] / 100, tt.Accuracy[2] / 100},
			}
			corner := [3]float64{tt.HP[0], tt.Damage[0], tt.Accuracy[0]}
			p := threeShips(ships{corner, corner, corner}, grid, orders[tt.Order], tt.S)
			for i := range p.Targets {
				p.Targets[i].Value = (tt.Band[0] + tt.Band[1]) / 2
			}
			s := &session{Settings: unhurried, pool: tune.NewPool(t.Context()), table: newTable(p)}
			s.main, _ = newSearch(s.pool, s.table, newModel(p, Nearest, nil))
			if solutions, cycles, ok := s.count(); !ok || solutions != tt.Solutions || cycles != tt.TrueCycles {
				t.Errorf("counted %v: %d (%d true), want %d (%d)", ok, solutions, cycles, tt.Solutions, tt.TrueCycles)
			}
		})
	}
}

func TestReferenceNearest(t *testing.T) {
	for _, tt := range loadReference(t).Nearest {
		t.Run(fmt.Sprint(tt.Order, " ", tt.S, " ", tt.TrueOnly), func(t *testing.T) {
			p := threeShips(startShips, fullGrid, orders[tt.Order], tt.S)
			p.TrueCounters = tt.TrueOnly
			var parts, whole float64
			if _, err := fmt.Sscanf(tt.Distance, "%g/%g", &parts, &whole); err != nil {
				t.Fatal(err)
			}
			result := solve(t, p, unhurried)
			best := result.Proposals[0]
			if result.Status != Solved || !result.ProvedNearest || math.Abs(best.Distance-parts/whole) > 1e-12 {
				t.Fatalf("got %+v, want a proved distance of %s", result, tt.Distance)
			}
			got := p.Apply(best.Changes).Units
			if !slices.ContainsFunc(tt.Minimisers, func(m struct{ Roster ships }) bool {
				return fmt.Sprint(plainProblem(m.Roster, fullGrid).Units) == fmt.Sprint(got)
			}) {
				t.Errorf("got %v, want one of %v", got, tt.Minimisers)
			}
		})
	}
}

func TestReferenceVerdicts(t *testing.T) {
	for _, tt := range loadReference(t).Samples {
		for _, trueCounters := range []bool{false, true} {
			p := threeShips(tt.Roster, fullGrid, orders[tt.Order], tt.S)
			p.TrueCounters = trueCounters
			verdicts, err := p.Check(t.Context(), nil)
			if err != nil {
				t.Fatal(err)
			}
			for i, v := range verdicts {
				fake := tt.Second[i] <= 0.5
				if math.Abs(v.Actual-tt.Win[i]) > 1e-12 || math.Abs(v.WinFiringSecond-tt.Second[i]) > 1e-12 ||
					v.FirstShotOnly != fake || v.Met == (fake && trueCounters) {
					t.Errorf("%v, true counters %v, target %d: got %+v", tt.Roster, trueCounters, i, v)
				}
			}
		}
	}
}
