package balance

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"ballast/solver/combat"
)

// meetsTargetDirectly spells out what the fields of a [Target] mean.
func meetsTargetDirectly(p Problem, t Target) bool {
	if len(t.At) > 0 {
		at := t.At[0]
		t.At = t.At[1:]
		return !slices.ContainsFunc(at.Values, func(value float64) bool {
			p = p.Apply(nil)
			p.Variables[at.Variable].Value = value
			return !meetsTargetDirectly(p, t)
		})
	}
	low, high := t.Value, t.Value
	if t.Band != nil {
		low, high = t.Band.Min, t.Band.Max
	}
	within := func(x float64) bool { return x >= low-t.Tolerance-1e-9 && x <= high+t.Tolerance+1e-9 }
	if t.Encounter != nil {
		return within(must(t.Encounter.Measure(context.Background(), nil, p.Values(), t.Measure, combat.Thorough)).Value)
	}
	holds := func(class int, opponents []int, average bool) bool {
		var actual, second, foeSecond float64
		counters := p.TrueCounters && t.Measure == Win
		for _, other := range opponents {
			actual += measureDirectly(p, class, other, t.Measure, p.Rules.Order) / float64(len(opponents))
			if counters {
				second += measureDirectly(p, class, other, Win, combat.Second) / float64(len(opponents))
				foeSecond += measureDirectly(p, other, class, Win, combat.Second)
			}
		}
		fake := low > 0.5 && second <= 0.5+1e-12 || high < 0.5 && !average && foeSecond <= 0.5+1e-12
		return len(opponents) == 0 || within(actual) && (!counters || !fake)
	}
	for class := range p.Units {
		if !slices.Contains(t.Group, class) && (t.Group != nil || class != t.Class) {
			continue
		}
		var opponents []int
		for other := range p.Units {
			named := t.AgainstGroup == nil && (t.Against == Everyone || t.Against == other)
			if other != class && (named || slices.Contains(t.AgainstGroup, other)) {
				opponents = append(opponents, other)
			}
		}
		if t.Each && slices.ContainsFunc(opponents, func(other int) bool { return !holds(class, []int{other}, false) }) ||
			!t.Each && !holds(class, opponents, t.Against == Everyone || t.AgainstGroup != nil) {
			return false
		}
	}
	return true
}

// keepsOrderDirectly compares every pair of classes.
func keepsOrderDirectly(before, after Problem) bool {
	size := func(p Problem, class int, stat Stat) float64 {
		u := p.Units[class]
		if stat == Damage && len(u.Curve) > 0 {
			return math.NaN()
		}
		if stat == Damage && len(u.Dice) > 0 {
			return u.Damage + 2 // The only die that is drawn has three sides.
		}
		return stat.of(&u)
	}
	for _, stat := range before.KeepOrder {
		for a := range before.Units {
			for b := range before.Units {
				if size(before, a, stat) > size(before, b, stat) && size(after, a, stat) < size(after, b, stat) {
					return false
				}
			}
		}
	}
	return true
}

// gauntlet is an encounter in which the first class must beat the others one by one, healed in between.
type gauntlet []int

func (g gauntlet) Classes() []int { return g }

func (g gauntlet) Measure(_ context.Context, _ *combat.Engine, v *Values, _ Measure, _ combat.Effort) (combat.Estimate, error) {
	chance := 1.0
	for _, foe := range g[1:] {
		fight := combat.Fight{A: v.Units[g[0]], B: v.Units[foe], BonusA: v.Bonus(g[0], foe), BonusB: v.Bonus(foe, g[0])}
		chance *= must(fight.Odds()).Win
	}
	return combat.Estimate{Value: chance}, nil
}

// harderEachLevel gives the first class more damage as the game's variable rises.
var harderEachLevel = testGame{adjust: func(v *Values, attacker, _ int, u *combat.Unit) {
	if attacker == 0 {
		u.Damage += v.Variables[0]
	}
}}

// drawDesignersProblem adds bands, groups, levels, costs, encounters and an order to keep.
func drawDesignersProblem(t *rapid.T) Problem {
	p := drawProblem(t)
	n := len(p.Units)
	p.Sizing, p.Targets = Sizing(rapid.IntRange(0, 1).Draw(t, "sizing")), nil
	p.KeepOrder = rapid.SampledFrom([][]Stat{nil, {HP}, {HP, Damage, Accuracy}}).Draw(t, "order to keep")
	p.Costs = rapid.SliceOfN(rapid.SampledFrom([]float64{2, 3, 4}), n, n).Draw(t, "costs")
	if rapid.IntRange(0, 3).Draw(t, "cost may move") == 0 {
		p.Knobs[0] = Knob{Stat: Cost, Limits: Limits{1, 4, 1}}
	}
	if rapid.IntRange(0, 3).Draw(t, "levels") == 0 {
		p.Game, p.Variables = harderEachLevel, []Variable{{Value: 1, Limits: Limits{1, 2, 1}}}
	}
	group := rapid.SliceOfNDistinct(rapid.IntRange(0, n-1), 2, n, rapid.ID)
	for range rapid.IntRange(1, 2).Draw(t, "targets") {
		target := Target{Against: Everyone, Each: rapid.Bool().Draw(t, "each")}
		target.Measure = rapid.SampledFrom([]Measure{Win, Win, HPLeft, Attacks, Edge}).Draw(t, "measure")
		target.Band = new(rapid.SampledFrom(map[Measure][]Band{
			Win:     {{0.4, 0.6}, {0.1, 0.9}, {0.55, math.Inf(1)}, {math.Inf(-1), 0.45}},
			HPLeft:  {{-0.1, 0.1}, {-0.4, math.Inf(1)}},
			Attacks: {{3, 7}, {math.Inf(-1), 6}},
			Edge:    {{-0.1, 0.1}, {-0.4, 0.4}},
		}[target.Measure]).Draw(t, "band"))
		if rapid.Bool().Draw(t, "group") {
			target.Group = group.Draw(t, "classes")
		}
		if rapid.Bool().Draw(t, "against a group") {
			target.AgainstGroup = group.Draw(t, "opponents")
		}
		if p.Game != nil && rapid.Bool().Draw(t, "at") {
			target.At = []VariableValues{{0, []float64{0, 1.5}}}
		}
		if target.Measure == Win && rapid.IntRange(0, 4).Draw(t, "encounter") == 0 {
			target.Encounter = gauntlet(group.Draw(t, "gauntlet"))
		}
		p.Targets = append(p.Targets, target)
	}
	return p
}

func TestDesignersTargetsAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawDesignersProblem(t)
		for i, v := range must(p.Check(t.Context(), nil)) {
			if v.Met != meetsTargetDirectly(p, p.Targets[i]) || v.Worst.Target != i {
				t.Fatalf("target %d: got %+v", i, v)
			}
		}
		checkAgainstBruteForce(t, p)
	})
}

// With 10 damage and no misses, the attacks to kill are a tenth of the opponent's HP.
func TestVerdictNamesTheWorstMatchup(t *testing.T) {
	p := plainProblem(ships{{30, 10, 100}, {50, 10, 100}, {90, 10, 100}, {70, 10, 100}}, fullGrid)
	p.Targets = []Target{{Group: []int{0, 1}, Against: Everyone, Each: true, Measure: Attacks, Band: &Band{3, 6}}}
	got := must(p.Check(t.Context(), nil))[0]
	if got.Met || got.Actual != 9 || got.Worst.Class != 0 || got.Worst.Against != 2 || len(got.Parts) != 6 {
		t.Errorf("got %+v", got)
	}
	p.Targets[0].Measure = Edge
	if _, err := p.Check(t.Context(), nil); !errors.Is(err, ErrNoCost) {
		t.Errorf("an edge without costs: got %v", err)
	}
}

func TestTargetIsGivenUpOnlyIfItMustBe(t *testing.T) {
	p := plainProblem(ships{{100, 10, 50}, {100, 10, 70}}, fullGrid)
	p.Targets = []Target{{Against: 1, Measure: Attacks, Band: &Band{5, 10}, IfPossible: true}, near(0, 1, Win, 0.5, 0.02)}
	if got := solve(t, p, unhurried); got.GivenUp != nil || !meetsDirectly(p.Apply(got.Proposals[0].Changes)) {
		t.Errorf("within reach: got %+v", got)
	}
	p.Targets[0].Band = &Band{1, 2}
	got := solve(t, p, unhurried)
	if got.Status != Solved || !slices.Equal(got.GivenUp, []int{0}) || !meetsDirectly(p.Apply(got.Proposals[0].Changes).withOnly([]int{1})) {
		t.Errorf("out of reach: got %+v", got)
	}
}

func TestBestSoFarCanBeTaken(t *testing.T) {
	p, _ := knocked(1, 4, 2)
	enough, shown := make(chan struct{}), math.Inf(1)
	got := solve(t, p, Settings{TimeLimit: time.Hour, Enough: enough, OnBest: func(best Proposal) {
		if best.WorstMiss == 0 && math.IsInf(shown, 1) {
			shown = best.Distance
			close(enough)
		}
	}})
	if best := got.Proposals[0]; got.Status != Solved || best.Distance > shown || !meetsDirectly(p.Apply(best.Changes)) {
		t.Errorf("got %+v, after a distance of %v was shown", got, shown)
	}
}
