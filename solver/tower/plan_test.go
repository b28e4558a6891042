package tower

import (
	"context"
	"errors"
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"ballast/solver"
	"ballast/solver/hexsim"
)

func TestReferencePlan(t *testing.T) {
	s := mustPlan(t, standardPlan())
	for i, row := range readReference(t).Plan {
		want := row.PlannedWave
		want.Limit = 10 * row.SimulatedShots
		want.Strength, want.Capacity = want.Count*want.HP, want.Count*want.Limit
		want.Share = s.Waves[i].Share
		if s.Waves[i] != want || math.Abs(want.Share-float64(want.HP)/float64(want.Limit)) > 1e-9 {
			t.Errorf("wave %d = %+v\nwant %+v", i+1, s.Waves[i], want)
		}
	}
}

func TestPinnedWaveSurvivesReplanning(t *testing.T) {
	p := standardPlan()
	boss := hexsim.Wave{{Creep: hexsim.Creep{Name: "Boss", HP: 400, Speed: 500, Lives: 5}, Count: 1, Bounty: 20}}
	p.Pinned = map[int]hexsim.Wave{5: boss, 99: nil}
	for step, sixth := range map[float64]int{2: 15, 3: 20} {
		p.Counts = Curve{{1, 5}, {20, 5 + 19*step}}
		s := mustPlan(t, p)
		if !reflect.DeepEqual(s.Level.Waves[4], boss) || !s.Waves[4].Pinned || s.Waves[5].Count != sixth {
			t.Errorf("+%v a wave: wave 5 is %+v and wave 6 has %d creeps", step, s.Level.Waves[4], s.Waves[5].Count)
		}
		if s.Waves[5].HP > s.Waves[5].Limit || s.Waves[19].Purse < p.Total {
			t.Errorf("+%v a wave: the pin upset the plan: %+v", step, s.Waves)
		}
	}
}

func TestMixedPinnedWaveIsMeasured(t *testing.T) {
	p := standardPlan()
	mixed := func(hp int) hexsim.Wave {
		return hexsim.Wave{
			{Creep: hexsim.Creep{HP: hp / 2, Speed: 1600}, Count: 4, Gap: 5},
			{Creep: hexsim.Creep{HP: hp, Speed: 800, Flying: true}, Count: 2, Gap: 20},
		}
	}
	p.Waves, p.Pinned = 2, map[int]hexsim.Wave{1: mixed(100), 2: nil}
	s := mustPlan(t, p)
	first := s.Waves[0]
	board, _ := hexsim.NewBoard(p.Level.Field, mustPlay(t, s.Level, Player{Style: Greedy}).Rounds[0].Towers)
	atLimit, _ := board.Run(t.Context(), mixed(first.Limit))
	beyond, _ := board.Run(t.Context(), mixed(first.Limit+2))
	if atLimit.Leaks > 0 || beyond.Leaks == 0 || first.Strength != 400 || first.Capacity != 4*first.Limit {
		t.Errorf("%+v: %d leaks at the limit and %d beyond", first, atLimit.Leaks, beyond.Leaks)
	}
}

func TestCurve(t *testing.T) {
	curve := Curve{{7, 10}, {3, 20}, {9, 11}}
	for wave, want := range map[int]int{1: 20, 3: 20, 4: 17, 7: 10, 8: 10, 50: 11} {
		if got := curve.At(wave); got != want {
			t.Errorf("At(%d) = %d, want %d", wave, got, want)
		}
	}
	if none, repeated := (Curve{}).At(1), (Curve{{2, 5}, {2, 5}}).At(1); none != 0 || repeated != 5 {
		t.Errorf("an empty curve gives %d and a repeated knot %d, want 0 and 5", none, repeated)
	}
}

func TestDifficultyCurveIsFollowed(t *testing.T) {
	p := standardPlan()
	p.Difficulty = Curve{{10, 40}, {9, 80}, {11, 80}, {14, 80}, {15, 130}}
	s := mustPlan(t, p)
	if got := s.Waves[9].HP; got != 84 { // 40% of the reference limit of 21 shots
		t.Errorf("the easy wave has %d HP, want 84", got)
	}
	if s.Careful.FirstLeak != 15 {
		t.Errorf("the first leak is in wave %d, want 15", s.Careful.FirstLeak)
	}
}

func TestAnyPlanMeetsItsBudgetAndHolds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := standardPlan()
		p.Waves, p.Total = rapid.IntRange(1, 12).Draw(t, "waves"), rapid.IntRange(0, 1200).Draw(t, "total")
		p.Creep.Armour, p.Creep.Flying = rapid.IntRange(0, 12).Draw(t, "armour"), rapid.Bool().Draw(t, "flying")
		if rapid.Bool().Draw(t, "upgrades") {
			p.Level = withUpgrade(p.Level, 25, 120)
		}
		s, err := Plan(t.Context(), p, nil)
		if err != nil || len(s.Waves) != p.Waves || s.Careful.Leaks > 0 {
			t.Fatalf("%d waves, %d leaks, %v", len(s.Waves), s.Careful.Leaks, err)
		}
		for i, w := range s.Waves {
			if round := s.Careful.Rounds[i]; w.Purse != round.Purse || w.Turrets != len(round.Towers) || w.HP > w.Limit {
				t.Fatalf("wave %d was planned as %+v but played with %d coins and %d towers", i+1, w, round.Purse, len(round.Towers))
			}
		}
		// Bounties are rounded up, by less than a coin a creep.
		if last, goal := s.Waves[p.Waves-1], max(p.Total, p.Level.Coins); p.Waves > 1 && (last.Purse < goal || last.Purse >= goal+last.Count) {
			t.Fatalf("the purse reaches %d, want %d", last.Purse, goal)
		}
	})
}

func TestFasterCreepsLowerTheLimit(t *testing.T) {
	p := standardPlan()
	p.Waves, p.Creep.Speed = 1, 1600
	if got := mustPlan(t, p).Waves[0].Limit; got >= 80 || got == 0 {
		t.Errorf("limit = %d, want less than the 80 at half the speed", got)
	}
}

func TestBadPlans(t *testing.T) {
	for field, change := range map[string]func(*PlanProblem){
		"waves":      func(p *PlanProblem) { p.Waves = 0 },
		"total":      func(p *PlanProblem) { p.Total = -1 },
		"speed":      func(p *PlanProblem) { p.Creep.Speed = 0 },
		"count":      func(p *PlanProblem) { p.Counts = Curve{{1, 1e6}} },
		"difficulty": func(p *PlanProblem) { p.Difficulty = Curve{{1, math.NaN()}} },
		"hp":         func(p *PlanProblem) { p.Pinned = map[int]hexsim.Wave{3: {{Count: 1}}} },
	} {
		p := standardPlan()
		change(&p)
		_, err := Plan(t.Context(), p, nil)
		if bad, ok := errors.AsType[*solver.RangeError](err); !ok || bad.Field != field {
			t.Errorf("bad %s: %v", field, err)
		}
	}
	p := standardPlan()
	p.Counts = Curve{{3, 5}, {3, 6}}
	if _, err := Plan(t.Context(), p, nil); !errors.Is(err, ErrRepeatedKnot) {
		t.Errorf("two knots on a wave: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := Plan(ctx, standardPlan(), func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

// standardPlan returns the article's problem: 20 waves of grunts on the
// standard field, and a purse that grows from three basic turrets to thirty.
func standardPlan() PlanProblem {
	basic := hexsim.Turret{Name: "Basic", Damage: 10, Reload: 10, Range: 1840, Ground: true, Air: true}
	return PlanProblem{
		Level: Level{Field: standardField, Turrets: []Turret{{Turret: basic, Price: 60}}, Coins: 180, Lives: 10},
		Creep: hexsim.Creep{Name: "Grunt", Speed: 800, Lives: 1},
		Gap:   10, Waves: 20, Total: 1800,
	}
}
