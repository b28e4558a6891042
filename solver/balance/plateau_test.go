package balance

import (
	"context"
	"testing"
	"time"

	"ballast/solver/combat"
)

// siege is a simulated encounter that the party is sure to win until its one class has 60 hit points or fewer,
// and then wins 2.5 points less often for each. Its lead in hit points falls all the way.
type siege struct{}

func (siege) Classes() []int { return []int{0} }

func (siege) Measure(_ context.Context, _ *combat.Engine, v *Values, measure Measure, _ combat.Effort) (combat.Estimate, error) {
	strength := v.Units[0].HP * v.Units[0].Damage / 100
	if measure == HPLeft {
		return combat.Estimate{Value: (strength - 40) / 200}, nil
	}
	return combat.Estimate{Value: min(1, max(0, strength-20)/40), Sampling: combat.Sampling{Fights: 10_000, Error: 0.004}}, nil
}

func TestAForegoneEncounterGetsTheSmallestPatch(t *testing.T) {
	for name, least := range map[string]float64{"by one stat": 20, "only by two": 70} {
		p := Problem{
			Units: []combat.Unit{combat.NewUnit(100, 100, 1)},
			Knobs: []Knob{
				{Stat: HP, Limits: Limits{Min: least, Max: 200, Step: 0.1}}, {Stat: Damage, Limits: Limits{Min: 70, Max: 200, Step: 0.1}},
			},
			Targets: []Target{{Encounter: siege{}, Measure: Win, Band: &Band{Min: 0.75, Max: 0.9}}},
		}
		result, err := Solve(t.Context(), p, Settings{TimeLimit: time.Minute, StopWhenStale: true}, nil)
		if err != nil || result.Status != Solved {
			t.Fatalf("%s: it ends %v: %v", name, result.Status, err)
		}
		// The band ends at a strength of 56, and the margin for the simulation's error takes up to 0.8 off that.
		u := p.Apply(result.Proposals[0].Changes).Units[0]
		if strength := u.HP * u.Damage / 100; strength < 55 || strength > 56 {
			t.Errorf("%s: %v hit points and %v damage are not the smallest change", name, u.HP, u.Damage)
		}
	}
}
