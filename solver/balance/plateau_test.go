package balance

import (
	"context"
	"math"
	"testing"
	"time"

	"ballast/solver/combat"
)

// siege is an encounter that the party is sure to win until its one class has 60 hit points or fewer.
// Its lead in hit points falls all the way there.
type siege struct{}

func (siege) Classes() []int { return []int{0} }

func (siege) Measure(_ context.Context, _ *combat.Engine, v *Values, measure Measure, _ combat.Effort) (combat.Estimate, error) {
	hp := v.Units[0].HP
	if measure == HPLeft {
		return combat.Estimate{Value: (hp - 40) / 100}, nil
	}
	return combat.Estimate{Value: math.Min(1, (hp-20)/40)}, nil
}

func TestAForegoneEncounterIsMadeCloseByItsHitPoints(t *testing.T) {
	p := Problem{
		Units:   []combat.Unit{{HP: 100, Damage: 1, Accuracy: 1, Interval: 1, Shots: 1}},
		Knobs:   []Knob{{Stat: HP, Limits: Limits{Min: 20, Max: 120, Step: 1}}},
		Targets: []Target{{Encounter: siege{}, Measure: Win, Band: &Band{Min: 0.75, Max: 0.9}}},
	}
	level, err := Solve(t.Context(), p.levelling(), Settings{TimeLimit: time.Minute, StopWhenStale: true}, nil)
	if err != nil || level.Status != Solved {
		t.Fatalf("it ends %v: %v", level.Status, err)
	}
	// The lead is to be 16.25% give or take 5, which 61 hit points are the most to give.
	if hp := p.Apply(level.Proposals[0].Changes).Units[0].HP; hp != 61 {
		t.Errorf("the search would go on from %v hit points, not 61", hp)
	}
}
