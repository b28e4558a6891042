package balance

import (
	"context"
	"testing"
	"time"

	"ballast/solver/combat"
	"ballast/solver/internal/tune"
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

// raid is a simulated encounter of class 0 against one enemy. The party is sure to win until the enemy has half its strength.
type raid struct{ enemy int }

func (r raid) Classes() []int { return []int{0, r.enemy} }

func (r raid) Measure(_ context.Context, _ *combat.Engine, v *Values, measure Measure, _ combat.Effort) (combat.Estimate, error) {
	party, enemy := v.Units[0], v.Units[r.enemy]
	odds := enemy.HP * enemy.Damage / (party.HP * party.Damage)
	if measure == HPLeft {
		return combat.Estimate{Value: 1 - odds}, nil
	}
	return combat.Estimate{Value: min(1, max(0, 1.5-odds)), Sampling: combat.Sampling{Fights: 10_000, Error: 0.004}}, nil
}

func TestEachMissedEncounterIsFirstMendedByOneStatOfItsEnemy(t *testing.T) {
	p := Problem{Units: []combat.Unit{combat.NewUnit(100, 100, 1)}}
	for _, hp := range []float64{40, 55, 120} {
		p.Targets = append(p.Targets, Target{Encounter: raid{len(p.Units)}, Measure: Win, Band: &Band{Min: 0.75, Max: 0.9}})
		p.Units = append(p.Units, combat.NewUnit(hp, 100, 1))
	}
	for class := range p.Units {
		limits := Limits{Min: 20, Max: 200, Step: 1}
		p.Knobs = append(p.Knobs, Knob{Class: class, Stat: HP, Limits: limits}, Knob{Class: class, Stat: Damage, Limits: limits})
	}
	pool, engine := tune.NewPool(t.Context()), new(combat.Engine)
	split, _ := p.split()
	s, err := newSearch(pool, nil, newModel(split.forSearch(pool, engine), unhurried.Aim, engine))
	if err != nil {
		t.Fatal(err)
	}
	s.begin()
	if changes := s.best.proposal().Changes; !s.best.Met() || len(changes) != 3 {
		t.Errorf("before any round the changes are %+v", changes)
	}
}
