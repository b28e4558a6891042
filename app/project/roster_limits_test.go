package project

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestLimitsFollowAStatThatLeavesThem(t *testing.T) {
	shipHP := Limits{60, 200, 10}
	for _, tt := range []struct {
		stat         Stat
		stated, want Limits
		value        float64
	}{
		{HP, shipHP, shipHP, 135},
		{HP, shipHP, Limits{60, 220, 10}, 215},
		{HP, shipHP, Limits{40, 200, 10}, 45},
		{HP, shipHP, Limits{1200, 3600, 10}, 2400},
		{HP, shipHP, Limits{350_000, 1_000_000, 1000}, 700_000},
		{HP, shipHP, Limits{4, 12, 1}, 8},
		{HP, Limits{5, 200, 10}, Limits{2, 6, 1}, 4},
		{HP, Limits{100, 100, 1}, Limits{100, 100, 1}, 5000},
		{HP, Limits{}, Limits{}, 5000},
		{Damage, Limits{8, 15, 1}, Limits{0, 15, 1}, 0},
		{Accuracy, Limits{0.1, 0.5, 0.05}, Limits{0.1, 1, 0.05}, 1},
	} {
		if got := BuiltIn(tt.stat).Following(tt.stated, tt.value); got != tt.want {
			t.Errorf("%s of %v with limits %v gives %v, not %v", BuiltIn(tt.stat).Key, tt.value, tt.stated, got, tt.want)
		}
	}
}

func TestLimitsInForceAreLegalAndHoldTheValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		field := rapid.SampledFrom(ClassFields).Draw(t, "stat")
		v := math.Round(rapid.Float64Range(field.Min, field.Max).Draw(t, "value")*1e6) / 1e6
		if field.Whole {
			v = float64(int(v))
		}
		got := field.Following(field.Span, v)
		if err := field.CheckLimits(got); err != nil || !got.Holds(v) {
			t.Fatalf("%s of %v gives %v, %v", field.Key, v, got, err)
		}
	})
}

func TestANewClassIsTheSizeOfTheRosterAndNotOfItsOldLimits(t *testing.T) {
	d := ships()
	d.Limits.Set(HP, Limits{60, 200, 10})
	if hp := d.SuggestClass().HP; hp != 130 {
		t.Errorf("within limits of 60 to 200 it has %v hit points", hp)
	}
	d.Classes[0].HP, d.Classes[1].HP, d.Classes[2].HP = 7000, 4500, 2400
	if hp := d.SuggestClass().HP; hp < 2400 || hp > 7000 {
		t.Errorf("among classes of 2400 to 7000 it has %v hit points", hp)
	}
}
