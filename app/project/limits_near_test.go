package project

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func withColumn(stat Stat, values ...float64) *Roster {
	var r Roster
	for _, v := range values {
		c := NewClass("Unit", 100, 10, 1)
		*BuiltIn(stat).Ref(&c) = v
		r.AddClass(len(r.Classes), c)
	}
	return &r
}

func TestAColumnKeepsItsOwnStep(t *testing.T) {
	for _, tt := range []struct {
		stat   Stat
		values []float64
		want   float64
	}{
		{HP, []float64{420, 835, 505, 290, 700, 1300}, 5},
		{HP, []float64{400, 800, 500, 300, 700, 1333}, 50}, // One stray does not count, and 100 is over a tenth of the median.
		{HP, []float64{42000, 83500, 50500, 29000, 70000, 130000}, 500},
		{HP, []float64{4500, 5200, 2400}, 50},
		{Damage, []float64{2, 4, 4, 6, 8, 2}, 1},
		{Damage, []float64{12.5, 9, 7.5, 20, 14.5, 11}, 0.5},
		{Accuracy, []float64{0.8, 0.9, 0.7, 0.8, 0.6, 1}, 0.05},
		{Accuracy, []float64{0.8, 0.9}, 0.01},
		{Interval, []float64{1, 2, 2, 1, 1, 3}, 0.1},
	} {
		if got := withColumn(tt.stat, tt.values...).ColumnStep(tt.stat); got != tt.want {
			t.Errorf("%s %v has the step %v, want %v", tt.stat, tt.values, got, tt.want)
		}
	}
}

func TestANewRosterGetsLimitsOfEachClassesOwn(t *testing.T) {
	var r Roster
	r.AddClass(0, NewClass("Knight", 835, 34, 1))
	r.AddClass(1, NewClass("Wisp", 120, 0, 0.8))
	r.FillLimits()
	for _, tt := range []struct {
		class int
		stat  Stat
		want  Limits
	}{
		{0, HP, Limits{420, 1665, 5}}, {0, Damage, Limits{18, 67, 1}}, {0, Accuracy, Limits{1, 1, 0.01}},
		{1, HP, Limits{65, 235, 5}}, {1, Damage, Limits{0, 0, 1}}, {1, Accuracy, Limits{0.41, 1, 0.01}},
		{1, Armour, Limits{}},
	} {
		if got := r.LimitsOf(&r.Classes[tt.class], tt.stat); got != tt.want {
			t.Errorf("%s's %s has the limits %v, want %v", r.Classes[tt.class].Name, tt.stat, got, tt.want)
		}
	}
}

func TestDefaultLimitsNeverHalveOrDouble(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scale := rapid.SampledFrom([]float64{0.01, 0.5, 1, 25, 1000}).Draw(t, "scale")
		var values []float64
		for _, v := range rapid.SliceOfN(rapid.IntRange(-50, 900), 1, 9).Draw(t, "values") {
			values = append(values, Tidy(float64(v)*scale))
		}
		r := withColumn(Damage, values...)
		r.FillLimits()
		for i, v := range values {
			l := r.LimitsOf(&r.Classes[i], Damage)
			if err := BuiltIn(Damage).CheckLimits(l); err != nil {
				t.Fatal(err)
			}
			for _, end := range []float64{l.Min, l.Max} {
				if end != v && !(end/v > 0.5 && end/v < 2) {
					t.Fatalf("%v may become %v", v, end)
				}
			}
		}
	})
}

func TestSteeringOnlyNarrows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		step := rapid.SampledFrom([]float64{0.5, 1, 3, 5, 10}).Draw(t, "step")
		least := float64(rapid.IntRange(1, 300).Draw(t, "least"))
		l := Limits{least, least + step*float64(rapid.IntRange(1, 100).Draw(t, "steps")), step}
		v := math.Round(rapid.Float64Range(l.Min, math.Floor(l.Max)).Draw(t, "value"))
		s := Steering{
			Round: rapid.Bool().Draw(t, "round"), Within: rapid.SampledFrom([]float64{0, 0.1, 0.5}).Draw(t, "within"),
			Direction: Direction(rapid.IntRange(0, 2).Draw(t, "direction")),
		}
		helps := rapid.IntRange(-1, 1).Draw(t, "helps")
		narrow := s.Narrow(BuiltIn(HP).Quantity, l, v, helps)
		for x := narrow.Min; x <= narrow.Max; x += narrow.Step {
			gain := (x - v) * float64(helps)
			switch {
			case x == v:
			case !l.Holds(x) || l.Snap(x) != x:
				t.Fatalf("%v is not one of the values of %v", x, l)
			case s.Within > 0 && math.Abs(x-v) > v*s.Within+1e-9:
				t.Fatalf("%v is too far from %v", x, v)
			case s.Direction == BuffsOnly && gain <= 0, s.Direction == NerfsOnly && gain >= 0:
				t.Fatalf("%v is the wrong way from %v", x, v)
			}
		}
	})
}

func TestRoundNumbers(t *testing.T) {
	round := Steering{Round: true}
	if got := round.Narrow(BuiltIn(HP).Quantity, Limits{420, 1665, 5}, 835, 0); got != (Limits{450, 1650, 50}) {
		t.Errorf("835 hit points get %v", got)
	}
	if got := round.Narrow(BuiltIn(Accuracy).Quantity, Limits{0.01, 1, 0.01}, 0.33, 0); got != (Limits{0.05, 1, 0.05}) {
		t.Errorf("an accuracy of 33%% gets %v", got)
	}
}
