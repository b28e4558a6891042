package tune

import (
	"context"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ballast/solver/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

// formulas is a Model whose terms are functions of all its variables, and all have one trend.
type formulas struct {
	variables []Variable
	terms     []func(x []float64) float64
	sign      int
	proved    bool
}

func (f *formulas) NewReader() Reader {
	x := make([]float64, len(f.variables))
	return func(_ context.Context, point []int, term int) (float64, Work, error) {
		for v, i := range point {
			x[v] = f.variables[v].Value(i)
		}
		return f.terms[term](x), 100, nil
	}
}

func (f *formulas) Trend(int, int) (sign int, proved bool) { return f.sign, f.proved }

func (f *formulas) Inputs(int) []int { return []int{0, 1, 2}[:len(f.variables)] }

// today asks for each term to be in a band, with every variable on one range.
func (f *formulas) today(pool *Pool, r Range, current []float64, bands ...Band) *Candidate {
	var goals []Goal
	for i, band := range bands {
		goals = append(goals, Goal{Band: band, From: i, To: i + 1, Unit: 1})
	}
	reach := ReachOf(goals, func(int) bool { return true })
	for _, x := range current {
		f.variables = append(f.variables, Variable{Grid: NewGrid(r, x), Reach: reach, Additive: true})
	}
	c, err := pool.Today(NewProblem(Problem{
		Model: f, Variables: f.variables, Goals: goals, GroupGoals: [][]int{reach.Goals}, ReadWork: 100,
	}))
	if err != nil {
		panic(err)
	}
	return c
}

func TestSearchFindsTheCheapestPoint(t *testing.T) {
	sum := func(x []float64) float64 { return x[0] + 2*x[1] + 4*x[2] }
	// The hill is flat where the search starts, so its slopes say nothing.
	hill := func(x []float64) float64 { return max(0, 1-math.Abs(x[0]-7)) }
	for name, tt := range map[string]struct {
		model formulas
		bands []Band
		want  []float64
	}{
		"proved":  {formulas{terms: []func([]float64) float64{sum}, sign: 1, proved: true}, []Band{{50, 51}}, []float64{0, 5, 10}},
		"unknown": {formulas{terms: []func([]float64) float64{sum, hill}}, []Band{{50.5, 51}, {0.5, 2}}, []float64{6.5, 2, 10}},
	} {
		pool := NewPool(t.Context())
		best := tt.model.today(pool, Range{Max: 10, Step: 0.01}, []float64{0, 0, 0}, tt.bands...)
		search := NewSearch(best)
		for range 30 {
			found, _ := search.Round(pool)
			for _, c := range found {
				if c.Beats(best) {
					best = c
				}
			}
		}
		want := (tt.want[0] + tt.want[1] + tt.want[2]) / 10
		if !best.Met() || math.Abs(best.Cost()-want) > 0.01 {
			t.Errorf("%s: got %v, which misses by %v; want %v", name, best.Point, best.WorstMiss(), tt.want)
		}
	}
}

func TestSingleFixWithNoDirectionAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		peak, level := rapid.Float64Range(0, 10).Draw(t, "peak"), rapid.Float64Range(0, 3).Draw(t, "level")
		step := rapid.SampledFrom([]float64{0.01, 0.0005}).Draw(t, "step")
		f := formulas{terms: []func([]float64) float64{func(x []float64) float64 { return math.Abs(x[0] - peak) }}}
		pool, band := NewPool(t.Context()), Band{level, level + 0.02}
		today := f.today(pool, Range{Max: 10, Step: step}, []float64{float64(rapid.IntRange(0, 10).Draw(t, "today"))}, band)
		if today.Met() {
			t.Skip()
		}
		v, want := f.variables[0], math.Inf(1)
		for i, x := range v.Values() {
			if band.Holds(math.Abs(x - peak)) {
				want = min(want, v.Cost(i))
			}
		}
		fix, _, ok := SingleFix(pool, today)
		if !ok || math.Abs(v.Cost(fix.Index)-want) > 1e-9 || fix.Cheapest != (v.Size <= fullScan) {
			t.Fatalf("got %+v, %v; want a cost of %v", fix, ok, want)
		}
	})
}

func TestOutOfReachNeedsAProvedDirection(t *testing.T) {
	for _, proved := range []bool{true, false} {
		f := formulas{terms: []func([]float64) float64{func(x []float64) float64 { return x[0] }}, sign: 1, proved: proved}
		pool := NewPool(t.Context())
		if _, got := OutOfReach(pool, f.today(pool, Range{Max: 10}, []float64{1}, Band{11, 12})); got != proved {
			t.Errorf("proved %v: got %v", proved, got)
		}
	}
}

func TestGrid(t *testing.T) {
	for _, tt := range []struct {
		r       Range
		current float64
		want    []float64
	}{
		{Range{Min: 0.1, Max: 0.7, Step: 0.1}, 0.3, []float64{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7}},
		{Range{Min: 0.05, Max: 0.4, Step: 0.15}, 0.33, []float64{0.05, 0.2, 0.33, 0.35}},
		{Range{Min: 0.05, Max: 0.4, Step: 0.15}, 0.4, []float64{0.05, 0.2, 0.35, 0.4}},
		{Range{Min: 1, Max: 2, Step: 5}, 1.5, []float64{1, 1.5}},
		{Range{Min: -1.1, Max: 1.1, Step: 1.1}, 4, []float64{-1.1, 0, 1.1, 2.2, 3.3, 4}},
		{Range{Min: 0.7, Max: 0.9, Step: 0.2}, 0.25, []float64{0.25, 0.3, 0.5, 0.7, 0.9}},
		{Range{Min: 0.5, Max: 3.5, Step: 0.25, Whole: true}, 2, []float64{1, 2, 3}},
		{Range{Min: 0, Max: 2, Step: 1, Positive: true}, 0.5, []float64{0.5, 1, 2}},
	} {
		if g := NewGrid(tt.r, tt.current); !slices.Equal(g.Values(), tt.want) || g.Value(g.Home) != tt.current {
			t.Errorf("%v from %v: got %v, want %v", tt.r, tt.current, g.Values(), tt.want)
		}
	}
}
