package balance

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"

	"ballast/solver"
	"ballast/solver/combat"
	"ballast/solver/internal/tune"
)

func TestProposalsAreClearlyDifferent(t *testing.T) {
	p := threeShips(startShips, fullGrid, combat.Coin, 1.3)
	settings := unhurried
	settings.Proposals = 5
	proposals := solve(t, p, settings).Proposals
	if len(proposals) != 5 {
		t.Fatalf("got %d proposals, want 5", len(proposals))
	}
	for i, proposal := range proposals {
		changed := p.Apply(proposal.Changes)
		if !meetsDirectly(changed) {
			t.Errorf("%+v misses a target", proposal)
		}
		for _, better := range proposals[:i] {
			apart := 0.0
			for _, k := range p.Knobs {
				a, b := k.Stat.of(&changed.Units[k.Class]), k.Stat.of(&p.Apply(better.Changes).Units[k.Class])
				apart += math.Abs(a-b) / (k.Limits.Max - k.Limits.Min)
			}
			if apart < 0.2 || better.Distance > proposal.Distance {
				t.Errorf("%+v is %g from %+v, which comes before it", proposal, apart, better)
			}
		}
	}
}

func TestBalancedRosterIsLeftAlone(t *testing.T) {
	p := threeShips(ships{{200, 15, 33}, {130, 11, 66}, {100, 9, 96}}, fullGrid, combat.Coin, 1.3)
	want := Result{Status: Solved, Proposals: []Proposal{{}}, ProvedNearest: true}
	for _, p := range []Problem{p, p.withOnly(nil), {}} {
		if got := solve(t, p, Settings{Proposals: 5}); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestPlantedRosters(t *testing.T) {
	for _, tt := range loadReference(t).Planted {
		p := plainProblem(tt.Start, fullGrid)
		for a, row := range tt.Targets {
			for b, percent := range row[:a] {
				p.Targets = append(p.Targets, near(a, b, Win, percent/100, 0.01))
			}
		}
		if !reachWithin(t.Context(), p, math.Inf(1)) {
			t.Errorf("from %v: not solved", tt.Start)
		}
	}
}

func TestKnockedRostersAreRepaired(t *testing.T) {
	for seed := range 3 {
		if p, knock := knocked(seed, 6, 1+seed); !reachWithin(t.Context(), p, knock) {
			t.Errorf("seed %d: no patch within %g", seed, knock)
		}
	}
}

func TestSingleKnockIsProvedFewest(t *testing.T) {
	p, knock := knocked(7, 6, 1)
	settings := unhurried
	settings.Aim = FewestStats
	got := solve(t, p, settings)
	if best := got.Proposals[0]; !got.ProvedNearest || len(best.Changes) != 1 || best.Distance > knock || !meetsDirectly(p.Apply(best.Changes)) {
		t.Errorf("got %+v, want one change within %g", got, knock)
	}
}

func TestFewestStatsAreNoMoreThanTheKnocks(t *testing.T) {
	p, _ := knocked(2, 5, 2)
	s := must(newSearch(tune.NewPool(t.Context()), nil, newModel(p, FewestStats, new(combat.Engine))))
	s.begin()
	s.run(func() bool { return !settled(s) })
	if changes := s.best.proposal().Changes; len(changes) > 2 || !meetsDirectly(p.Apply(changes)) {
		t.Errorf("got %v, want at most two changes", changes)
	}
}

func TestRichRosterIsMadeEven(t *testing.T) {
	for measure, value := range map[Measure]float64{Win: 0.5, HPLeft: 0, Seconds: 15} {
		p := richRoster(rand.New(rand.NewPCG(1, 1)), 5)
		for class := range p.Units {
			p.Targets = append(p.Targets, near(class, Everyone, measure, value, 0.01*max(1, value)))
		}
		if meetsDirectly(p) || !reachWithin(t.Context(), p, math.Inf(1)) {
			t.Errorf("measure %d: met at the start, or not solved", measure)
		}
	}
}

// With equal HP and damage, a win needs the higher accuracy, so no ring exists.
func TestWhyNotNamesTheRingAndItsLocks(t *testing.T) {
	p := ring(plainProblem(ships{{100, 10, 70}, {100, 10, 70}, {100, 10, 70}}, fullGrid), 0.6, 0.02)
	for i, k := range p.Knobs {
		p.Knobs[i].Locked = k.Stat != Accuracy
	}
	p.Units = append(p.Units, combat.NewUnit(100, 10, 0.7))
	p.Targets = append(p.Targets, near(3, 0, Win, 0.5, 0.5))
	got := solve(t, p, unhurried)
	if got.Status != Impossible || !slices.Equal(got.WhyNot.Targets, []int{0, 1, 2}) || len(got.WhyNot.Locks) == 0 {
		t.Fatalf("got %+v, why not %+v", got, got.WhyNot)
	}
	// Three equal ships miss 58% by eight points, and no ring can do better.
	if miss := got.Proposals[0].WorstMiss; math.Abs(miss-0.08) > 1e-6 {
		t.Errorf("the closest roster misses by %g, want 0.08", miss)
	}
	var offered []Relaxation
	for _, remedy := range got.WhyNot.Remedies {
		offered = append(offered, remedy.Relaxation)
	}
	opens := slices.Contains(offered, OpenLock) || slices.Contains(offered, OpenLocks)
	if !opens || !slices.Contains(offered, WidenTolerances) || !slices.Contains(offered, DropTarget) {
		t.Errorf("offered %v", offered)
	}
}

// The roster has the odds that it is asked for, but for one target. Only accuracy
// may move, so that no roster meets that one too.
func TestWhyNotOffersToDropTheOddTargetOut(t *testing.T) {
	p := plainProblem(ships{{100, 10, 70}, {120, 10, 60}, {90, 12, 66}, {140, 9, 58}, {80, 13, 72}}, fullGrid)
	p.Knobs = slices.DeleteFunc(p.Knobs, func(k Knob) bool { return k.Stat != Accuracy })
	p = ownOdds(p, p.Units, 0.01)
	p.Targets[7].Value += 0.2
	got := solve(t, p, unhurried)
	if got.Status != Impossible || len(got.WhyNot.Targets) > 4 || !slices.Contains(got.WhyNot.Targets, 7) {
		t.Fatalf("got %+v, why not %+v", got, got.WhyNot)
	}
	if !slices.ContainsFunc(got.WhyNot.Remedies, func(r Remedy) bool {
		return r.Relaxation == DropTarget && r.Index == 7 && len(r.Proposal.Changes) == 0
	}) {
		t.Errorf("offered %+v", got.WhyNot.Remedies)
	}
}

func TestProofsOnGridsOfAnySize(t *testing.T) {
	for name, tt := range map[string]struct {
		targets []Target
		want    []int
	}{
		"both win":      {[]Target{near(0, 1, Win, 0.6, 0.01), near(0, 2, Win, 0.5, 0.1), near(1, 0, Win, 0.6, 0.01)}, []int{0, 2}},
		"two values":    {[]Target{near(0, 1, Seconds, 5, 1), near(0, 1, Seconds, 9, 1)}, []int{0, 1}},
		"out of reach":  {[]Target{near(0, 1, Win, 0.5, 0.1), near(1, 2, Seconds, 0.01, 0.001)}, []int{1}},
		"above average": {[]Target{near(0, Everyone, Win, 0.6, 0.01), near(1, Everyone, Win, 0.6, 0.01), near(2, Everyone, Win, 0.4, 0.01)}, []int{0, 1, 2}},
	} {
		p := richRoster(rand.New(rand.NewPCG(1, 1)), 3)
		p.Targets = tt.targets
		p.Knobs = slices.DeleteFunc(p.Knobs, func(k Knob) bool { return k.Stat == Damage })
		c := tune.NewPool(t.Context())
		if got := refute(c, must(newModel(p, Nearest, nil).today(c))).targets; !slices.Equal(got, tt.want) {
			t.Errorf("%s: conflict %v, want %v", name, got, tt.want)
		}
	}
}

func TestSameAnswerOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	// Its 5,000 × 100 shapes leave this one to the local search.
	fine := plainProblem(startShips[:2], [3]Limits{{1, 5000, 1}, {1, 100, 1}, {0.01, 1, 0.01}})
	fine.Targets = []Target{near(0, 1, Win, 0.3, 0.001)}
	settings := unhurried
	settings.Proposals = 2
	for _, p := range []Problem{threeShips(startShips, fullGrid, combat.First, 1), fine} {
		runtime.GOMAXPROCS(1)
		one := solve(t, p, settings)
		runtime.GOMAXPROCS(5)
		if five := solve(t, p, settings); one.Status != Solved || !reflect.DeepEqual(one, five) {
			t.Errorf("one core gave %+v, five %+v", one, five)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Solve(ctx, planted(1, 30, 0.05), unhurried, func(float64) { cancel() })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("Solve: got %v", err)
	}
	if _, _, err := QuickFix(ctx, planted(1, 5, 0.05), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("QuickFix: got %v", err)
	}
}

func TestOutOfTimeIsUndecided(t *testing.T) {
	got := solve(t, planted(1, 12, 0.01), Settings{TimeLimit: time.Nanosecond, Count: true})
	if got.Status != Undecided || got.Counted || got.Proposals[0].WorstMiss == 0 || len(got.WhyNot.Targets) == 0 {
		t.Errorf("got %+v", got)
	}
}

func TestProgressRisesToOne(t *testing.T) {
	var reports []float64
	must(Solve(t.Context(), threeShips(startShips, fullGrid, combat.Coin, 1), unhurried, func(done float64) { reports = append(reports, done) }))
	if len(reports) < 3 || !slices.IsSorted(reports) || reports[len(reports)-1] != 1 {
		t.Errorf("got %v", reports)
	}
}

func TestBadProblems(t *testing.T) {
	for name, tt := range map[string]struct {
		spoil func(*Problem)
		want  error // nil for a *solver.RangeError
	}{
		"no such class":      {spoil: func(p *Problem) { p.Targets[0].Against = 3 }},
		"win over 100%":      {spoil: func(p *Problem) { p.Targets[0].Value = 60 }},
		"no tolerance":       {spoil: func(p *Problem) { p.Targets[0].Tolerance = math.NaN() }},
		"limits upside down": {spoil: func(p *Problem) { p.Knobs[0].Limits = Limits{200, 60, 10} }},
		"step below zero":    {spoil: func(p *Problem) { p.Knobs[0].Limits.Step = -1 }},
		"too many steps":     {spoil: func(p *Problem) { p.Knobs[0].Limits.Step = 1e-12 }},
		"accuracy over 100%": {spoil: func(p *Problem) { p.Knobs[2].Limits.Max = 100 }},
		"no such stat":       {spoil: func(p *Problem) { p.Knobs[0].Stat = 99 }},
		"no such attacker":   {spoil: func(p *Problem) { p.Bonuses[0].Attackers = []int{-1} }},
		"no HP":              {spoil: func(p *Problem) { p.Units[0].HP = 0 }},
		"against itself":     {func(p *Problem) { p.Targets[0].Against = 0 }, errNoOpponent},
		"repeated knob":      {func(p *Problem) { p.Knobs[1] = p.Knobs[0] }, errRepeatedKnob},
	} {
		p := threeShips(startShips, fullGrid, combat.Coin, 1.3)
		tt.spoil(&p)
		_, err := Solve(t.Context(), p, unhurried, nil)
		var outOfRange *solver.RangeError
		if tt.want == nil && !errors.As(err, &outOfRange) || tt.want != nil && !errors.Is(err, tt.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
