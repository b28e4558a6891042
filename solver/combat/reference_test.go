package combat

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"ballast/solver/seeded"
)

const exact = 1e-12

var orders = map[string]Order{"coin": Coin, "first": First, "second": Second, "simultaneous": Simultaneous}

func TestMain(m *testing.M) { seeded.Main(m) }

func near(t interface {
	Helper()
	Errorf(string, ...any)
}, what string, got, want, tolerance float64,
) {
	t.Helper()
	if got != want && !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.16g, want %.16g", what, got, want)
	}
}

// must is for calls on input that is known to be good.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func duel(a, b Unit, order Order) Fight {
	return Fight{A: a, B: b, BonusA: 1, BonusB: 1, Rules: Rules{Order: order}}
}

type referenceUnit struct {
	Unit
	Multiplier float64
}

func (r *referenceUnit) UnmarshalJSON(data []byte) error {
	r.Unit, r.Multiplier = NewUnit(0, 0, 1), 1
	return json.Unmarshal(data, &struct {
		*Unit
		Multiplier     *float64
		CritChance     *float64 `json:"crit_chance"`
		CritMultiplier *float64 `json:"crit_multiplier"`
	}{&r.Unit, &r.Multiplier, &r.CritChance, &r.CritMultiplier})
}

// Each reference result was worked out in exact fractions or to 50 digits, as its source says.
func TestReferenceMatchups(t *testing.T) {
	var cases []struct {
		Name   string
		A, B   referenceUnit
		Hits   []float64 `json:"hits_needed"`
		Result map[string][3]float64
	}
	if err := json.Unmarshal(must(os.ReadFile("testdata/matchups.json")), &cases); err != nil || len(cases) != 41 {
		t.Fatalf("read %d cases: %v", len(cases), err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			f := Fight{A: c.A.Unit, B: c.B.Unit, BonusA: c.A.Multiplier, BonusB: c.B.Multiplier}
			byA, byB := f.Attacks()
			raced := must(raceOutcome(t.Context(), killOf(byA), killOf(byB)))
			for name, want := range c.Result {
				f.Rules.Order = orders[name]
				for _, got := range []Odds{must(f.Odds()), raced.Odds(f.Rules.Order)} {
					near(t, name+" win", got.Win, want[0], exact)
					near(t, name+" draw", got.Draw, want[1], exact)
					near(t, name+" loss", got.Loss, want[2], exact)
				}
				checkSeries(t, f, want[0], raced.Stalemate == 1)
			}
			for i, want := range c.Hits {
				if got, fixed, err := hitsToKillOf([]Attack{byA, byB}[i]); got != want || !fixed || err != nil {
					t.Errorf("hits to kill = %v, %v, %v; want %v", got, fixed, err, want)
				}
			}
		})
	}
}

func checkSeries(t *testing.T, f Fight, win float64, stalemate bool) {
	t.Helper()
	const epsilon = 1e-9
	s := must(seriesOf(f, epsilon))
	if stalemate != (len(s.PartialSums) == 0) {
		t.Fatalf("the series has %d rounds", len(s.PartialSums))
	}
	for n, sum := range s.PartialSums {
		if sum > win+exact || sum+s.TailBounds[n] < win-exact {
			t.Fatalf("round %d: %v + %v does not hold %v", n+1, sum, s.TailBounds[n], win)
		}
		if ends := n == len(s.PartialSums)-1 && !s.Truncated; ends != (s.TailBounds[n] < epsilon) {
			t.Fatalf("round %d of %d has the bound %v", n+1, len(s.PartialSums), s.TailBounds[n])
		}
	}
}
