package metagame

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"
	"pgregory.net/rapid"

	"ballast/solver"
	"ballast/solver/combat"
	"ballast/solver/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func solve(t rapid.TB, win [][]float64) Result {
	t.Helper()
	r, err := Solve(context.Background(), win, nil)
	if err != nil {
		t.Fatalf("%d classes: %v", len(win), err)
	}
	return r
}

// table asks for the win chance of each class against each later one.
func table(n int, chance func(i, j int) float64) [][]float64 {
	win := make([][]float64, n)
	for i := range win {
		win[i] = slices.Repeat([]float64{0.5}, n)
	}
	for i := range n {
		for j := i + 1; j < n; j++ {
			win[i][j] = chance(i, j)
			win[j][i] = 1 - win[i][j]
		}
	}
	return win
}

// families are tables that are hard in different ways.
var families = map[string]func(n int, random *rand.Rand) [][]float64{
	"random": func(n int, random *rand.Rand) [][]float64 {
		return table(n, func(int, int) float64 { return random.Float64() })
	},
	"certain": func(n int, random *rand.Rand) [][]float64 {
		return table(n, func(int, int) float64 { return float64(random.IntN(3)) / 2 })
	},
	"all scales": func(n int, random *rand.Rand) [][]float64 {
		return table(n, func(int, int) float64 { return 0.5 + (random.Float64()-0.5)*math.Pow(10, -12*random.Float64()) })
	},
	"near clones": func(n int, random *rand.Rand) [][]float64 {
		kinds, noise := table(5, func(int, int) float64 { return 0.1 + 0.8*random.Float64() }), math.Pow(10, -3-9*random.Float64())
		return table(n, func(i, j int) float64 { return kinds[i%5][j%5] + noise*(random.Float64()-0.5) })
	},
	"fights": func(n int, random *rand.Rand) [][]float64 {
		units := make([]combat.Unit, n)
		for i := range units {
			hp, damage := float64(80+10*random.IntN(12)), float64(8+random.IntN(8))
			units[i] = combat.NewUnit(hp, damage, min(1, math.Round(70_000*(1+random.Float64()/4)/hp/damage)/100))
		}
		return table(n, func(i, j int) float64 {
			odds, _ := combat.Fight{A: units[i], B: units[j], BonusA: 1, BonusB: 1}.Odds()
			return odds.Win
		})
	},
}

// The reference answers were worked out by linear programming and in fractions.
func TestReference(t *testing.T) {
	var cases []struct {
		Name     string
		Win      [][]float64  `json:"win_percent"`
		Rates    []*big.Rat   `json:"pick_rates"`
		Ranges   [][2]float64 `json:"pick_rate_range_over_all_equilibria"`
		WinRates []float64    `json:"win_rate_against_equilibrium"`
		ByOne    [][2]int     `json:"strictly_dominated_by_one"`
		ByMix    []int        `json:"strictly_dominated_by_a_mix"`
	}
	data, err := os.ReadFile("testdata/metagames.json")
	if err := errors.Join(err, json.Unmarshal(data, &cases)); err != nil || len(cases) != 4 {
		t.Fatalf("read %d cases: %v", len(cases), err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			r := solve(t, table(len(c.Win), func(i, j int) float64 { return c.Win[i][j] / 100 }))
			for class, rate := range c.Rates {
				if want, _ := rate.Float64(); math.Abs(r.PickRates[class]-want) > 1e-8*want {
					t.Errorf("class %d is picked at %v, want %v", class, r.PickRates[class], rate)
				}
			}
			if !floats.EqualApprox(r.WinRates, c.WinRates, 1e-9) {
				t.Errorf("win rates = %v, want %v", r.WinRates, c.WinRates)
			}
			if several := slices.ContainsFunc(c.Ranges, func(span [2]float64) bool { return span[0] != span[1] }); r.Unique == several || r.AnyMix {
				t.Errorf("unique = %v, any mix = %v", r.Unique, r.AnyMix)
			}
			var byOne [][2]int
			var byMix []int
			for _, d := range r.Dominated {
				byMix = append(byMix, d.Class)
				for _, better := range d.By {
					byOne = append(byOne, [2]int{d.Class, better})
				}
			}
			if !slices.Equal(byOne, c.ByOne) || !slices.Equal(byMix, c.ByMix) {
				t.Errorf("dominated = %+v", r.Dominated)
			}
		})
	}
}

func TestIdenticalClassesShareEqually(t *testing.T) {
	// Whoever fires first wins 58.5%, and neither seat favours a class.
	row := []float64{0.58523, 0.58523, 0.58523 + 1e-15}
	r := solve(t, [][]float64{row, row, row})
	if !floats.EqualApprox(r.PickRates, []float64{1. / 3, 1. / 3, 1. / 3}, 1e-12) || !r.AnyMix || r.Unique || r.Dominated != nil || r.Rings != nil {
		t.Errorf("got %+v", r)
	}
	if r := solve(t, [][]float64{{0}}); r.PickRates[0] != 1 || !r.Unique {
		t.Errorf("one class: got %+v", r)
	}
}

func TestSlightEdgeTakesAll(t *testing.T) {
	for _, edge := range []float64{0.5, 1e-2, 1e-4, 1e-6} {
		if r := solve(t, table(2, func(int, int) float64 { return 0.5 + edge })); r.PickRates[0] != 1 || !r.Unique {
			t.Errorf("an edge of %v: got %+v", edge, r)
		}
	}
}

func TestMixIsStable(t *testing.T) {
	for name, family := range families {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 1))
			for n := 1; n <= 40; n++ {
				checkStable(t, family(n, random))
			}
			checkStable(t, family(100, random))
		})
	}
}

func checkStable(t *testing.T, win [][]float64) {
	t.Helper()
	r := solve(t, win)
	for class, row := range win {
		if rate := floats.Dot(row, r.PickRates); rate > 0.5+1e-4 || math.Abs(rate-r.WinRates[class]) > 1e-4 {
			t.Errorf("class %d of %d wins %v, and is said to win %v", class, len(win), rate, r.WinRates[class])
		}
	}
	for _, ring := range r.Rings {
		for i, class := range ring.Classes {
			if rate := win[class][ring.Classes[(i+1)%len(ring.Classes)]]; rate < max(ring.Weakest, counterRate)-tie {
				t.Errorf("ring %+v has a link of %v", ring, rate)
			}
		}
	}
	if math.Abs(floats.Sum(r.PickRates)-1) > 1e-12 || floats.Min(r.PickRates) < 0 || len(r.Rings) > maxRings {
		t.Errorf("got %+v", r)
	}
}

// bestGain is, by gonum's simplex, the most that a mix gains over a class in its worst matchup.
func bestGain(win [][]float64, class int) (float64, error) {
	n := len(win)
	// The variables are the mix, a surplus for each opponent, and the gain plus 1.
	a, b, cost := mat.NewDense(n+1, 2*n+1, nil), make([]float64, n+1), make([]float64, 2*n+1)
	for opponent := range n {
		for i := range n {
			a.Set(opponent, i, win[i][opponent]+1)
		}
		a.Set(opponent, n+opponent, -1)
		a.Set(opponent, 2*n, -1)
		a.Set(n, opponent, 1)
		b[opponent] = win[class][opponent]
	}
	b[n], cost[2*n] = 1, -1
	least, _, err := lp.Simplex(cost, a, b, 1e-10, nil)
	return -least - 1, err
}

func TestDominationMatchesLinearProgramming(t *testing.T) {
	random, byMix := rand.New(rand.NewPCG(2, 2)), 0
	for trial := range 100 {
		win := families["random"](3+trial%5, random)
		r := solve(t, win)
		for class := range win {
			gain, err := bestGain(win, class)
			at := slices.IndexFunc(r.Dominated, func(d Domination) bool { return d.Class == class })
			if err != nil || (gain > 1e-8) != (at >= 0) {
				t.Fatalf("class %d of %v: gain %v, %v; dominated = %+v", class, win, gain, err, r.Dominated)
			}
			if at >= 0 && r.Dominated[at].Mix != nil {
				byMix++
			}
		}
	}
	if byMix == 0 {
		t.Error("no table had a class that only a mix dominates")
	}
}

func TestOrderOfClassesDoesNotMatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, 8).Draw(t, "classes")
		win := table(n, func(int, int) float64 { return 0.5 + float64(rapid.IntRange(-2, 2).Draw(t, "edge"))/10 })
		r, reversed := solve(t, win), solve(t, table(n, func(i, j int) float64 { return win[n-1-i][n-1-j] }))
		slices.Reverse(reversed.PickRates)
		if !floats.EqualApprox(r.PickRates, reversed.PickRates, 1e-5) || r.Unique != reversed.Unique || len(r.Dominated) != len(reversed.Dominated) {
			t.Errorf("%+v, but reversed %+v", r, reversed)
		}
	})
}

func TestLongRing(t *testing.T) {
	// Classes 1 to 5 each beat the next, and all else is even.
	win := table(6, func(i, j int) float64 {
		switch {
		case i > 0 && j == i+1:
			return 0.75
		case i == 1 && j == 5:
			return 0.375
		default:
			return 0.5
		}
	})
	if got, want := solve(t, win).Rings, []Ring{{[]int{1, 2, 3, 4, 5}, 0.625}}; !reflect.DeepEqual(got, want) {
		t.Errorf("rings = %v, want %v", got, want)
	}
}

func TestRefusals(t *testing.T) {
	var outOfRange *solver.RangeError
	for _, win := range [][][]float64{nil, {{math.NaN()}}, {{0.5, 60}, {40, 0.5}}, make([][]float64, MaxClasses+1)} {
		if _, err := Solve(t.Context(), win, nil); !errors.As(err, &outOfRange) {
			t.Errorf("%d classes: %v", len(win), err)
		}
	}
	if _, err := Solve(t.Context(), [][]float64{{0.5, 0.5}, {0.5}}, nil); !errors.Is(err, errNotSquare) {
		t.Errorf("a short row: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Solve(ctx, [][]float64{{0.5, 1}, {0, 0.5}}, func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func BenchmarkMetagame(b *testing.B) {
	for _, name := range []string{"fights", "random"} {
		for _, n := range []int{12, 30, 200} {
			win := families[name](n, rand.New(rand.NewPCG(3, 3)))
			b.Run(fmt.Sprintf("%s-%d/ours", name, n), func(b *testing.B) {
				for b.Loop() {
					solve(b, win)
				}
			})
		}
	}
}
