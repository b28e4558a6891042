package curve

import (
	"encoding/json"
	"errors"
	"math"
	"math/bits"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"
	"pgregory.net/rapid"

	"ballast/solver"
	"ballast/solver/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func near(t rapid.TB, what string, got, want float64) {
	t.Helper()
	if !scalar.EqualWithinAbsOrRel(got, want, 1e-8, 1e-9) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func TestReference(t *testing.T) {
	var file struct {
		Cases []struct {
			Particles      int
			ExpectedHits   float64 `json:"expected_hits"`
			ExpectedDamage float64 `json:"expected_damage"`
			K, Mean, SD    float64
			Damage         []float64
			Monotone       bool
		}
	}
	data, err := os.ReadFile("testdata/reference.json")
	if err = errors.Join(err, json.Unmarshal(data, &file)); err != nil || len(file.Cases) == 0 {
		t.Fatalf("no reference cases: %v", err)
	}
	for _, want := range file.Cases {
		c := Curve{want.Particles, want.ExpectedHits, want.ExpectedDamage, want.K}
		if table, err := c.Table(); err != nil || !floats.EqualApprox(table, want.Damage, 1e-9) {
			t.Errorf("%v: Table = %v, %v; want %v", c, table, err, want.Damage)
		}
		spread, _ := c.Spread(c.HitChance())
		near(t, "mean", spread.Mean, want.Mean)
		near(t, "sd", spread.SD, want.SD)
		damage, _ := c.ExpectedDamageFor(want.Mean)
		near(t, "expected damage", damage, want.ExpectedDamage)
		if drops, _ := c.drops(); c.Monotone() != want.Monotone || (drops == nil) != want.Monotone {
			t.Errorf("%v: Monotone = %v with drops %v; want %v", c, c.Monotone(), drops, want.Monotone)
		}
	}
}

func TestSpreadMatchesEveryPatternOfHits(t *testing.T) {
	c := Curve{9, 2.5, 40, 0.6}
	for _, chance := range []float64{0, 0.01, 0.4, 1} {
		for _, kind := range []struct {
			damage func(float64) float64
			spread func(float64) (Spread, error)
		}{{c.At, c.Spread}, {c.Linear, c.LinearSpread}} {
			var mean, square float64
			for pattern := range uint(1 << 9) {
				hits := float64(bits.OnesCount(pattern))
				share := math.Pow(chance, hits) * math.Pow(1-chance, 9-hits) * kind.damage(hits)
				mean, square = mean+share, square+share*kind.damage(hits)
			}
			got, _ := kind.spread(chance)
			near(t, "mean", got.Mean, mean)
			near(t, "variance", got.SD*got.SD, square-mean*mean)
		}
	}
}

func TestProperties(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		particles := rapid.IntRange(2, MaxParticles).Draw(t, "particles")
		n := float64(particles)
		c := Curve{particles, n * rapid.Float64Range(0.01, 0.99).Draw(t, "share"),
			rapid.Float64Range(0.1, 1e4).Draw(t, "damage"),
			rapid.OneOf(rapid.Just(MonotoneK), rapid.Float64Range(0.01, 0.36), rapid.Float64Range(0.37, 1)).Draw(t, "k")}
		for _, hits := range []float64{0, c.ExpectedHits, n} {
			near(t, "damage at a fixed point", c.At(hits), c.ExpectedDamage*hits/c.ExpectedHits)
		}
		chances, _ := c.HitCounts(rapid.Float64Range(0, 1).Draw(t, "chance"))
		near(t, "total chance", floats.Sum(chances), 1)

		from, to, falls := c.Falling()
		if whole, err := c.WholeTable(); err != nil || slices.Min(whole) < 0 || !falls && !slices.IsSorted(whole) {
			t.Fatalf("WholeTable = %v, %v", whole, err)
		}
		if falls && (c.At(from) < max(c.At(from*0.999), c.At(from*1.001)) || c.At(to) >= c.At(from)) {
			t.Errorf("%v to %v does not run from a peak to a trough", from, to)
		}
		drops, _ := c.drops()
		if len(drops) > 0 && (float64(drops[0]+1) < from || float64(slices.Max(drops)) > to) {
			t.Errorf("drops %v lie outside %v to %v", drops, from, to)
		}
	})
}

func TestBadInputNamesItsField(t *testing.T) {
	good := Curve{20, 10, 50, 0.5}
	table := func(c Curve) error { _, err := c.WholeTable(); return err }
	_, badChance := good.Spread(1.1)
	_, badMean := good.ExpectedDamageFor(0)
	for field, err := range map[string]error{
		"particles":       table(Curve{MaxParticles + 1, 10, 50, 0.5}),
		"expected_hits":   table(Curve{20, 20, 50, 0.5}),
		"expected_damage": table(Curve{20, 10, math.NaN(), 0.5}),
		"k":               table(Curve{20, 10, 50, 0}),
		"hit_chance":      badChance,
		"mean":            badMean,
	} {
		if bad, ok := errors.AsType[*solver.RangeError](err); !ok || bad.Field != field {
			t.Errorf("%s: got %v", field, err)
		}
	}
	if _, err := (Curve{MaxParticles, 0.1, 50, 0.01}).ExpectedDamageFor(50); !errors.Is(err, ErrMeanNotPositive) {
		t.Errorf("a curve whose likely hits deal nothing: got %v", err)
	}
}

// drops returns, in order, the whole numbers of hits at which one more hit deals less.
func (c Curve) drops() ([]int, error) {
	table, err := c.Table()
	var drops []int
	for hits := range len(table) - 1 {
		if table[hits+1] < table[hits] {
			drops = append(drops, hits)
		}
	}
	return drops, err
}
