package curve_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"ballast/solver/curve"
)

// byEnumeration follows every sequence of volleys.
func byEnumeration(damage, chances []float64, hp float64, volleys int) (alive float64) {
	if volleys == 0 {
		return 1
	}
	for hits, chance := range chances {
		if damage[hits] < hp {
			alive += chance * byEnumeration(damage, chances, hp-damage[hits], volleys-1)
		}
	}
	return alive
}

func TestSurvivalAgreesWithEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := curve.Curve{Particles: rapid.IntRange(2, 12).Draw(t, "particles"), K: rapid.Float64Range(0.1, 1).Draw(t, "k")}
		c.ExpectedHits = rapid.Float64Range(0.5, float64(c.Particles)-0.5).Draw(t, "hits")
		c.ExpectedDamage = rapid.Float64Range(1, 200).Draw(t, "damage")
		volleys, whole := rapid.IntRange(1, 4).Draw(t, "volleys"), rapid.Bool().Draw(t, "whole")
		hp := math.Ceil(c.ExpectedDamage * float64(volleys) * rapid.Float64Range(0.5, 1.5).Draw(t, "share"))
		damage, _ := c.WholeTable()
		if !whole {
			damage, _ = c.Table()
			hp += 0.001 // In a tie, the order of a sum of floats would decide.
		}
		chances, _ := c.HitCounts(rapid.Float64Range(0, 1).Draw(t, "hit chance"))
		got, err := curve.Survive(t.Context(), damage, chances, hp, volleys)
		if err != nil || whole && got.Error != 0 {
			t.Fatal(got, err)
		}
		for volley, chance := range got.After {
			if want := byEnumeration(damage, chances, hp, volley); math.Abs(chance-want) > got.Error+1e-10 {
				t.Fatalf("after %d volleys the chance is %v ± %v, not %v", volley, chance, got.Error, want)
			}
		}
	})
}

func TestManyVolleysAreStillTight(t *testing.T) {
	// The curve is symmetrical about 50, so the total is as likely to be under 50 a volley as over.
	c := curve.Curve{Particles: 20, ExpectedHits: 10, ExpectedDamage: 50, K: 0.5}
	damage, _ := c.Table()
	chances, _ := c.HitCounts(0.5)
	got, err := curve.Survive(t.Context(), damage, chances, 2500, 50)
	if err != nil || got.Error > 0.01 || math.Abs(got.After[50]-0.5) > 0.002 {
		t.Errorf("the chance is %v ± %v, %v", got.After[50], got.Error, err)
	}
}

func TestSurvivalIsCertainOnlyIfNoRunOfHitsKills(t *testing.T) {
	// All 200 particles deal 200, so 500 hit points are sure to last two volleys, and only likely to last three.
	c := curve.Curve{Particles: 200, ExpectedHits: 100, ExpectedDamage: 100, K: 0.5}
	damage, _ := c.Table()
	chances, _ := c.HitCounts(0.01)
	got, err := curve.Survive(t.Context(), damage, chances, 500, 3)
	if err != nil || got.After[2] != 1 || got.After[3] >= 1 || got.After[3] < 1-1e-9 {
		t.Errorf("the chances are %v, %v", got.After, err)
	}
}
