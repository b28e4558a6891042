package project

import (
	"math"
	"strings"
	"testing"

	"ballast/solver/seeded"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func TestParse(t *testing.T) {
	for _, tt := range []struct {
		stat    Stat
		typed   string
		want    float64
		refusal string
	}{
		{HP, " 130 ", 130, ""},
		{HP, "12,5", 12.5, ""},
		{HP, "1.200", 1.2, ""},
		{HP, "1,200", 0, "type 1200 or 1.200"},
		{HP, "0", 0, "must be from 0.01 to 1000000, not 0"},
		{HP, "NaN", 0, "must be a number"},
		{HP, "1e3", 0, "must be a number"},
		{HP, "", 0, "must be a number"},
		{Accuracy, "57", 0.57, ""},
		{Accuracy, "99,9 %", 0.999, ""},
		{Accuracy, "150%", 0, "must be from 0% to 100%, not 150%"},
		{Armour, "−2", -2, ""},
		{Interval, "1.35 s", 1.35, ""},
		{CritMultiplier, "x1.5", 1.5, ""},
		{Shots, "2.5", 0, "must be a whole number"},
	} {
		got, err := tt.stat.Field().Parse(tt.typed)
		if tt.refusal == "" && (err != nil || got != tt.want) || tt.refusal != "" && (err == nil || !strings.Contains(err.Error(), tt.refusal)) {
			t.Errorf("%s: Parse(%q) = %v, %v; want %v, %q", tt.stat.Field().Key, tt.typed, got, err, tt.want, tt.refusal)
		}
	}
}

func TestWhatIsShownReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := rapid.SampledFrom(ClassFields).Draw(t, "field")
		v := float64(rapid.Int64Range(int64(math.Ceil(f.Min*1e4)), int64(min(f.Max, 1e6)*1e4)).Draw(t, "v")) / 1e4
		if f.Whole {
			v = math.Round(v)
		}
		if got, err := f.Parse(f.Format(v)); got != v || err != nil {
			t.Fatalf("%v shows as %q, which reads as %v, %v", v, f.Format(v), got, err)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"66%", "1,5", "×1.3", "-.5 s", "1,200", strings.Repeat("9", 400)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		for _, field := range ClassFields {
			if v, err := field.Parse(typed); err == nil && !(v >= field.Min && v <= field.Max) {
				t.Errorf("%s accepts %q as %v", field.Key, typed, v)
			}
		}
	})
}

func TestFormat(t *testing.T) {
	for _, tt := range []struct {
		unit Unit
		v    float64
		want string
	}{
		{Chance, 0.9999, ">99.9%"}, {Chance, 1e-9, "<0.1%"}, {Chance, 1, "100%"}, {Chance, 0, "0%"}, {Chance, 0.58523, "58.5%"},
		{Percent, 0.57, "57%"}, {Points, 0.058, "+5.8"}, {Points, -1e-9, "0.0"}, {Growth, -0.34, "-34%"},
		{Duration, math.Inf(1), "never"}, {Figure, math.NaN(), "–"}, {Times, 1.3, "×1.3"},
	} {
		if got := tt.unit.Format(tt.v); got != tt.want {
			t.Errorf("unit %d shows %v as %q, not %q", tt.unit, tt.v, got, tt.want)
		}
	}
}

func TestSnapCountsStepsFromTheLeast(t *testing.T) {
	limits := Limits{Min: 0.05, Max: 1, Step: 0.1}
	for v, want := range map[float64]float64{-3: 0.05, 0.32: 0.35, 0.74: 0.75, 9: 0.95} {
		if got := limits.Snap(v); got != want {
			t.Errorf("Snap(%v) = %v, not %v", v, got, want)
		}
	}
}
