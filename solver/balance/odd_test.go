package balance

import (
	"errors"
	"math"
	"slices"
	"testing"

	"ballast/solver/combat"
)

// Each case alters an even duel in which the first unit's accuracy may move, and
// is compared with brute force.
func TestOddProblems(t *testing.T) {
	for name, alter := range map[string]func(p *Problem){
		"one class":            func(p *Problem) { p.Units, p.Targets = p.Units[:1], nil },
		"no targets":           func(p *Problem) { p.Targets = nil },
		"no knobs":             func(p *Problem) { p.Knobs = nil },
		"all locked":           func(p *Problem) { p.Knobs[0].Locked = true },
		"a step past the max":  func(p *Problem) { p.Knobs[0].Limits.Step = 8 },
		"above its limits":     func(p *Problem) { p.Knobs[0].Limits.Max = 0.25 },
		"met, but outside":     func(p *Problem) { p.Knobs[0].Limits.Min, p.Targets[0].Value = 0.625, 0.5 },
		"outside, no targets":  func(p *Problem) { p.Knobs[0].Limits.Min, p.Targets = 0.75, nil },
		"nobody hits":          func(p *Problem) { p.Units[0].Accuracy, p.Units[1].Accuracy, p.Targets[0].Value = 0, 0, 1 },
		"no damage":            func(p *Problem) { p.Units[0].Damage, p.Units[1].Damage = 0, 0 },
		"armour stops all":     func(p *Problem) { p.Units[0].Armour, p.Units[1].Armour = 50, 50 },
		"nobody can be hit":    func(p *Problem) { p.Units[0].Evasion, p.Units[1].Evasion, p.Targets[0].Measure = 1, 1, HPLeft },
		"an endless kill":      func(p *Problem) { p.Units[0].Accuracy, p.Targets[0] = 0, Target{0, 1, Seconds, 5, 0.5} },
		"always endless":       func(p *Problem) { p.Units[0].Damage, p.Targets[0] = 0, Target{0, 1, Seconds, 5, 0.5} },
		"a kill in no time":    func(p *Problem) { p.Units[0].Damage, p.Targets[0] = 99, Target{0, 1, Seconds, 0, 0} },
		"any result will do":   func(p *Problem) { p.Targets[0].Tolerance = 5 },
		"a target twice":       func(p *Problem) { p.Targets = append(p.Targets, p.Targets[0]) },
		"the average of one":   func(p *Problem) { p.Targets[0].Against = Everyone },
		"a bonus of nothing":   func(p *Problem) { p.Bonuses = []Bonus{{[]int{0}, []int{1}, 0, Limits{0, 2, 0.5}}} },
		"a bonus for nobody":   func(p *Problem) { p.Bonuses = []Bonus{{nil, nil, 3, Limits{0, 2, 0.5}}} },
		"a bonus on both ends": func(p *Problem) { p.Bonuses = []Bonus{{[]int{0, 1}, []int{0, 1}, 1, Limits{0, 4, 0.5}}} },
	} {
		t.Run(name, func(t *testing.T) {
			p := Problem{
				Units:   []combat.Unit{combat.NewUnit(30, 10, 0.5), combat.NewUnit(30, 10, 0.5)},
				Knobs:   []Knob{{Class: 0, Stat: Accuracy, Limits: Limits{0, 1, 0.125}}},
				Targets: []Target{{0, 1, Win, 0.75, 0.1}},
			}
			alter(&p)
			settings := unhurried
			settings.Count, settings.Proposals = true, 5
			got, want := solve(t, p, settings), bruteForce(p)
			if !got.Counted || got.Solutions != want.solutions || want.solutions == 0 && got.Status != Impossible ||
				want.solutions > 0 && (got.Status != Solved || math.Abs(got.Proposals[0].Distance-want.nearest) > 1e-9) {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
}

// Putting the HP back costs 0.5. Moving it just inside its limits costs 0.4, so
// a change of accuracy that costs under 0.5 by itself is still the larger patch.
func TestKnockOutsideTheLimitsIsPutBack(t *testing.T) {
	p := Problem{
		Units: []combat.Unit{combat.NewUnit(60, 10, 0.5), combat.NewUnit(110, 10, 0.5)},
		Knobs: []Knob{
			{Class: 0, Stat: HP, Limits: Limits{100, 200, 10}},
			{Class: 0, Stat: Accuracy, Limits: Limits{0.45, 0.55, 0.001}},
		},
		Targets: []Target{{0, 1, Win, 0.5, 0.01}},
	}
	s := must(newSearch(newCrew(t.Context()), nil, p, Nearest))
	s.begin()
	if got, want := s.best.proposal().Changes, []Change{{0, -1, 60, 110}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The far end of this grid takes more hits than the evaluator will work out.
func TestGridThatReachesPastTheEvaluator(t *testing.T) {
	p := Problem{
		Units:   []combat.Unit{combat.NewUnit(100, 10, 0.7), combat.NewUnit(400, 10, 0.7)},
		Knobs:   []Knob{{Class: 0, Stat: HP, Limits: Limits{1, 1e9, 1}}},
		Targets: []Target{{0, 1, Win, 0.5, 0.001}},
	}
	want := Change{0, -1, 100, 391} // The least HP that takes 40 hits, like the opponent's.
	if got, ok, err := QuickFix(t.Context(), p, nil); !ok || got != want {
		t.Errorf("QuickFix: got %v, %v, %v; want %v", got, ok, err, want)
	}
	if got := solve(t, p, unhurried); got.Status != Solved || !slices.Equal(got.Proposals[0].Changes, []Change{want}) {
		t.Errorf("Solve: got %+v, want %v", got, want)
	}
}

func TestCheckUsesKnownMatchups(t *testing.T) {
	p := everyoneEven(plainProblem(startShips, fullGrid), 0.01)
	p.Targets = append(p.Targets, Target{2, 0, Win, 0.4, 0.1})
	p.Knobs[0].Limits.Step = -1 // Limits play no part.
	known := func(class, against int, _ Measure, order combat.Order) (float64, error) {
		if order == combat.Second {
			return 0.125, nil
		}
		return float64(class+against) / 4, nil
	}
	want := []Verdict{{0.375, false, 0.125, false}, {0.5, true, 0.125, false}, {0.625, false, 0.125, false}, {0.5, true, 0.125, true}}
	if got, err := p.Check(t.Context(), known); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	failing := func(int, int, Measure, combat.Order) (float64, error) { return 0, combat.ErrTooLarge }
	if _, err := p.Check(t.Context(), failing); !errors.Is(err, combat.ErrTooLarge) {
		t.Errorf("got %v, want the supplier's error", err)
	}
}
