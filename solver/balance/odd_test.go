package balance

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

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
		"an endless kill":      func(p *Problem) { p.Units[0].Accuracy, p.Targets[0] = 0, near(0, 1, Seconds, 5, 0.5) },
		"always endless":       func(p *Problem) { p.Units[0].Damage, p.Targets[0] = 0, near(0, 1, Seconds, 5, 0.5) },
		"a kill in no time":    func(p *Problem) { p.Units[0].Damage, p.Targets[0] = 99, near(0, 1, Seconds, 0, 0) },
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
				Targets: []Target{near(0, 1, Win, 0.75, 0.1)},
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

func TestLimitsDragNothingInside(t *testing.T) {
	p := plainProblem(ships{{2400, 300, 50}, {2400, 300, 50}, {7000, 3, 50}}, fullGrid)
	p.Targets = []Target{near(0, 1, Win, 0.5, 0.01)}
	if got := solve(t, p, unhurried); got.Status != Solved || len(got.Proposals[0].Changes) > 0 {
		t.Errorf("a roster that meets its target: got %+v", got)
	}
	// One hit fewer is the least that makes the first ship the favourite.
	p.Knobs, p.Targets = p.Knobs[3:4], []Target{near(0, 1, Win, 0.75, 0.2)}
	if got, want := solve(t, p, unhurried).Proposals[0].Changes, []Change{{0, -1, -1, 2400, 2100}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The far end of this grid takes more hits than the evaluator will work out.
func TestGridThatReachesPastTheEvaluator(t *testing.T) {
	p := Problem{
		Units:   []combat.Unit{combat.NewUnit(100, 10, 0.7), combat.NewUnit(400, 10, 0.7)},
		Knobs:   []Knob{{Class: 0, Stat: HP, Limits: Limits{1, 1e9, 1}}},
		Targets: []Target{near(0, 1, Win, 0.5, 0.001)},
	}
	want := Change{0, -1, -1, 100, 391} // The least HP that takes 40 hits, like the opponent's.
	if got, ok, err := QuickFix(t.Context(), p, nil); !ok || got != want {
		t.Errorf("QuickFix: got %v, %v, %v; want %v", got, ok, err, want)
	}
	if got := solve(t, p, unhurried); got.Status != Solved || !slices.Equal(got.Proposals[0].Changes, []Change{want}) {
		t.Errorf("Solve: got %+v, want %v", got, want)
	}
}

func TestOneHugeFightLeavesOnlyItsTargetsUnknown(t *testing.T) {
	p := Problem{
		Units:   []combat.Unit{combat.NewUnit(30, 10, 0.5), combat.NewUnit(30, 10, 0.5), combat.NewUnit(1e9, 10, 0.5)},
		Knobs:   []Knob{{Class: 0, Stat: Accuracy, Limits: Limits{0, 1, 0.125}}},
		Targets: []Target{near(0, 1, Win, 0.75, 0.1), near(1, 2, Win, 0.5, 0.5)},
	}
	verdicts := must(p.Check(t.Context(), nil))
	if verdicts[0].Unknown() || verdicts[0].Actual != 0.5 || !verdicts[1].Unknown() || verdicts[1].Met {
		t.Errorf("Check: got %+v", verdicts)
	}
	if got := solve(t, p.withOnly([]int{0}), unhurried); got.Status != Solved {
		t.Errorf("without the huge fight: got %+v", got)
	}
	for _, p := range []Problem{p, p.withoutLimits()} {
		p.Targets = []Target{near(0, 1, Win, 0.5, 0.1), p.Targets[1]}
		got := solve(t, p, Settings{TimeLimit: 200 * time.Millisecond})
		if got.Status != Undecided || !slices.Equal(got.WhyNot.Unknown, []int{1}) || len(got.WhyNot.Remedies) == 0 {
			t.Errorf("with it: got %+v, why not %+v", got, got.WhyNot)
		}
	}
}

func TestTimeLimitCoversTodaysFights(t *testing.T) {
	p := everyoneEven(richRoster(rand.New(rand.NewPCG(1, 1)), 3), 0.5)
	got := solve(t, p, Settings{TimeLimit: time.Nanosecond})
	if got.Status != Undecided || len(got.WhyNot.Unknown) != 3 || len(got.WhyNot.Remedies) == 0 {
		t.Errorf("got %+v, why not %+v", got, got.WhyNot)
	}
}

func TestCheckOutOfTimeGivesWhatTheEngineKnows(t *testing.T) {
	p := richRoster(rand.New(rand.NewPCG(1, 1)), 3)
	p.Targets = []Target{near(0, 1, Win, 0.5, 0.5), near(0, 2, Win, 0.5, 0.5)}
	p.Knobs[0].Limits.Step = -1 // Limits play no part.
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	got, err := p.Check(ctx, remembered(p.withOnly([]int{0})))
	if !errors.Is(err, context.Canceled) || got[0].Actual != measureDirectly(p, 0, 1, Win, combat.Coin) || !got[1].Unknown() {
		t.Errorf("got %v, %v", got, err)
	}
}

// A wide tolerance can be met by a favourite that loses, and then no shot has made a counter.
func TestLosingFavouriteIsNotFirstShotOnly(t *testing.T) {
	p := plainProblem(ships{{100, 10, 65}, {100, 10, 70}}, fullGrid)
	p.Targets = []Target{near(0, 1, Win, 0.6, 0.4), near(1, 0, Win, 0.4, 0.4)}
	for _, v := range must(p.Check(t.Context(), nil)) {
		if !v.Met || v.FirstShotOnly {
			t.Errorf("got %+v", v)
		}
	}
}

// Each target alone is out of reach, so dropping one is not enough, and no tolerance makes a true counter.
func TestThereIsAlwaysAWayOut(t *testing.T) {
	p := plainProblem(ships{{100, 10, 0}, {100, 10, 70}}, fullGrid).withoutLimits()
	p.TrueCounters = true
	p.Targets = []Target{near(0, 1, Win, 0.6, 0.01), near(0, 1, Seconds, 5, 1), near(1, 0, HPLeft, 1, 0)}
	remedies := solve(t, p, unhurried).WhyNot.Remedies
	if len(remedies) != 1 || remedies[0].Relaxation != DropTargets || !slices.Equal(remedies[0].Targets, []int{1, 0}) {
		t.Errorf("got %+v", remedies)
	}
}
