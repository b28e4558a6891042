package project

import (
	"math"
	"testing"

	"ballast/solver/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func TestASliderHasRoomAboveALargeNumber(t *testing.T) {
	coins := Quantity{Max: 1e6, Span: Limits{0, 600, 10}}
	for v, want := range map[float64]Limits{180: {0, 600, 10}, 700: {0, 700, 10}, 21000: {0, 60000, 1000}, 900000: {0, 900000, 10000}} {
		if got := coins.SpanFor(v); got != want {
			t.Errorf("at %v it covers %+v, not %+v", v, got, want)
		}
	}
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
		{Seconds, 1 / 1.7, "0.5882 s"}, {Seconds, 0.0166667, "0.0166667 s"}, {Duration, 0.776, "0.78 s"}, {Duration, 1, "1.0 s"}, {Duration, 12.44, "12.4 s"},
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
