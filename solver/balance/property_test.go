package balance

import (
	"context"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ballast/solver/combat"
)

// choices are small grids whose steps are exact in binary, so that brute force
// can list them by plain addition.
var choices = [...]Limits{
	HP: {8, 20, 4}, Damage: {2.5, 5.5, 1}, Accuracy: {0, 1, 0.25}, CritChance: {0, 1, 0.5},
	CritMultiplier: {0.5, 2, 0.75}, Armour: {-1, 3, 2}, Evasion: {0, 0.5, 0.25},
	Interval: {0.5, 1.5, 0.5}, Delay: {0, 1, 0.5}, Shots: {1, 2, 1},
}

// allowed lists the values of a number by the rule that [Limits] states.
func allowed(l Limits, current float64) []float64 {
	var values []float64
	for x := l.Min - 20*l.Step; x <= max(l.Max, current); x += l.Step {
		if x >= min(l.Min, current) {
			values = append(values, x)
		}
	}
	if !slices.Contains(values, current) {
		values = append(values, current)
	}
	return values
}

// measureDirectly uses package combat and nothing of the search.
func measureDirectly(p Problem, class, against int, measure Measure, order combat.Order) float64 {
	if against == Everyone {
		sum := 0.0
		for other := range p.Units {
			if other != class {
				sum += measureDirectly(p, class, other, measure, order)
			}
		}
		return sum / float64(len(p.Units)-1)
	}
	f := combat.Fight{A: p.Units[class], B: p.Units[against], BonusA: 1, BonusB: 1, Rules: p.Rules}
	f.Rules.Order = order
	for _, b := range p.Bonuses {
		if slices.Contains(b.Attackers, class) && slices.Contains(b.Defenders, against) {
			f.BonusA *= b.Multiplier
		}
		if slices.Contains(b.Attackers, against) && slices.Contains(b.Defenders, class) {
			f.BonusB *= b.Multiplier
		}
	}
	if game, ok := p.Game.(testGame); ok {
		f = game.fight(p.Values(), class, against)
		f.Rules.Order = order
	}
	var forgetful *combat.Engine
	switch measure {
	case HPLeft:
		return must(forgetful.HPLeft(context.Background(), must(f.Bout()), order))
	case Attacks:
		return must(forgetful.MeanAttacks(context.Background(), must(f.Bout()).A))
	case Edge:
		return math.Log(must(worth(context.Background(), nil, must(f.Bout()))) * p.Costs[against] / p.Costs[class])
	case Seconds:
		return must(forgetful.MeanSeconds(context.Background(), must(f.Bout()).A))
	}
	return must(f.Odds()).Win
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func meetsDirectly(p Problem) bool {
	return !slices.ContainsFunc(p.Targets, func(t Target) bool { return !meetsTargetDirectly(p, t) })
}

// everyChange returns, for each number that may move, all that it may do.
func everyChange(p Problem) (options [][]Change) {
	add := func(knob, bonus, variable int, l Limits, current float64) {
		var changes []Change
		for _, x := range allowed(l, current) {
			changes = append(changes, Change{knob, bonus, variable, current, x})
		}
		options = append(options, changes)
	}
	for i, k := range p.Knobs {
		if !k.Locked {
			add(i, -1, -1, k.Limits, p.Values().Of(Number{ClassStat, k.Class, k.Stat}))
		}
	}
	for i, b := range p.Bonuses {
		if b.Limits != (Limits{}) {
			add(-1, i, -1, b.Limits, b.Multiplier)
		}
	}
	for i, v := range p.Variables {
		if v.Limits != (Limits{}) {
			add(-1, -1, i, v.Limits, v.Value)
		}
	}
	return options
}

func sizeOf(p Problem, changes ...Change) (distance float64, count int) {
	for _, c := range changes {
		if c.To == c.From {
			continue
		}
		l := p.limitsOf(c)
		share := math.Abs(c.To-c.From) / (l.Max - l.Min)
		count++
		switch {
		case p.Sizing == ByRange:
			distance += share
		case c.From == 0:
			distance += 0.01 + share*share
		case c.To/c.From > 0:
			distance += 0.01 + math.Pow(math.Log(c.To/c.From), 2)
		default:
			least := 1.0
			for _, x := range allowed(l, c.From) {
				if x/c.From > 0 {
					least = min(least, x/c.From)
				}
			}
			distance += 0.01 + math.Pow(math.Log(least), 2) + share*share
		}
	}
	return distance, count
}

// truth is what trying every roster finds.
type truth struct {
	solutions, trueCycles int64
	nearest               float64
	fewest                int
}

// forEveryRoster visits every combination of the values that the numbers may take.
func forEveryRoster(p Problem, visit func([]Change)) {
	options := everyChange(p)
	var extend func(chosen []Change)
	extend = func(chosen []Change) {
		if len(chosen) == len(options) {
			visit(chosen)
			return
		}
		for _, c := range options[len(chosen)] {
			extend(append(chosen, c))
		}
	}
	extend(nil)
}

func bruteForce(p Problem) truth {
	found := truth{nearest: math.Inf(1), fewest: math.MaxInt}
	forEveryRoster(p, func(chosen []Change) {
		if changed := p.Apply(chosen); keepsOrderDirectly(p, changed) && meetsDirectly(changed) {
			distance, count := sizeOf(p, chosen...)
			found.solutions, found.nearest, found.fewest = found.solutions+1, min(found.nearest, distance), min(found.fewest, count)
			if changed.TrueCounters = true; meetsDirectly(changed) {
				found.trueCycles++
			}
		}
	})
	return found
}

func drawUnit(t *rapid.T, rich bool) combat.Unit {
	u := combat.NewUnit(
		rapid.SampledFrom([]float64{8, 12, 13, 16, 24}).Draw(t, "hp"),
		rapid.SampledFrom([]float64{2.5, 3, 4.5}).Draw(t, "damage"),
		rapid.SampledFrom([]float64{0.5, 0.6, 0.75, 1}).Draw(t, "accuracy"))
	if rich {
		u.Dice = rapid.SampledFrom([][]int{nil, {3}}).Draw(t, "dice")
		u.Curve = rapid.SampledFrom([][]float64{nil, nil, nil, {0, 3, 5}, {0, 9, 1}}).Draw(t, "curve")
		u.CritChance = rapid.SampledFrom([]float64{0, 0.5}).Draw(t, "crit")
		u.CritMultiplier = rapid.SampledFrom([]float64{0.5, 1, 2}).Draw(t, "multiplier")
	}
	return u
}

// drawProblem makes a problem of a few hundred rosters. Its targets are near the
// values of one of them, so that it is about as often possible as not.
func drawProblem(t *rapid.T) Problem {
	rich, n := rapid.Bool().Draw(t, "rich"), rapid.IntRange(2, 4).Draw(t, "classes")
	class := rapid.IntRange(0, n-1)
	p := Problem{TrueCounters: rapid.IntRange(0, 3).Draw(t, "true counters") == 0}
	p.Rules.Order = combat.Order(rapid.IntRange(0, 3).Draw(t, "order"))
	for range n {
		p.Units = append(p.Units, drawUnit(t, rich))
	}
	lastStat := Accuracy
	if rich {
		lastStat = Shots
	}
	p.Knobs = rapid.SliceOfNDistinct(rapid.Custom(func(t *rapid.T) Knob {
		stat := Stat(rapid.IntRange(0, int(lastStat)).Draw(t, "stat"))
		return Knob{
			Class: class.Draw(t, "class"), Stat: stat, Limits: choices[stat], Locked: rapid.IntRange(0, 5).Draw(t, "lock") == 5,
		}
	}), 2, 4, func(k Knob) [2]int { return [2]int{k.Class, int(k.Stat)} }).Draw(t, "knobs")
	if rapid.Bool().Draw(t, "bonus") {
		side := rapid.SliceOfN(class, 1, 2)
		p.Bonuses = []Bonus{{side.Draw(t, "attackers"), side.Draw(t, "defenders"), 1, Limits{0.5, 1.5, 0.5}}}
	}
	var hidden []Change
	for _, options := range everyChange(p) {
		hidden = append(hidden, rapid.SampledFrom(options).Draw(t, "hidden"))
	}
	for range rapid.IntRange(1, 4).Draw(t, "targets") {
		target := Target{Class: class.Draw(t, "class"), Against: class.Draw(t, "against")}
		if target.Against == target.Class {
			target.Against = Everyone
		}
		target.Measure = rapid.SampledFrom([]Measure{Win, Win, Win, HPLeft, Seconds}).Draw(t, "measure")
		target.Tolerance = rapid.SampledFrom([]float64{0, 0.02, 0.1}).Draw(t, "tolerance")
		value := measureDirectly(p.Apply(hidden), target.Class, target.Against, target.Measure, p.Rules.Order)
		target.Value = min(value, 100) * rapid.SampledFrom([]float64{1, 1, 1, 0.9}).Draw(t, "shift")
		p.Targets = append(p.Targets, target)
	}
	return p
}

func TestSolveAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkAgainstBruteForce(t, drawProblem(t)) })
}

func checkAgainstBruteForce(t *rapid.T, p Problem) {
	want := bruteForce(p)
	settings := unhurried
	settings.Count, settings.Proposals, settings.Aim = true, 3, Aim(rapid.IntRange(0, 1).Draw(t, "aim"))
	got := must(Solve(t.Context(), p, settings, nil))
	if !got.Counted || got.Solutions != want.solutions || got.TrueCycles != want.trueCycles {
		t.Fatalf("got %+v, want %+v", got, want)
	}
	if want.solutions == 0 {
		checkWhyNot(t, p, got)
		return
	}
	best := got.Proposals[0]
	if got.Status != Solved || !got.ProvedNearest ||
		settings.Aim == Nearest && math.Abs(best.Distance-want.nearest) > 1e-9 ||
		settings.Aim == FewestStats && len(best.Changes) != want.fewest {
		t.Fatalf("got %+v, want %+v", got, want)
	}
	for _, proposal := range got.Proposals {
		if distance, _ := sizeOf(p, proposal.Changes...); !meetsDirectly(p.Apply(proposal.Changes)) || math.Abs(distance-proposal.Distance) > 1e-9 {
			t.Fatalf("wrong proposal %+v", proposal)
		}
	}
}

func checkWhyNot(t *rapid.T, p Problem, got Result) {
	if got.Status != Impossible || got.Proposals[0].WorstMiss == 0 || bruteForce(p.withOnly(got.WhyNot.Targets)).solutions > 0 {
		t.Fatalf("got %+v, why not %+v; want a true conflict", got, got.WhyNot)
	}
	if !keepsOrderDirectly(p, p.Apply(got.Proposals[0].Changes)) {
		t.Fatalf("the closest roster breaks the order: %+v", got)
	}
	if len(got.WhyNot.Remedies) == 0 {
		t.Fatal("no way out")
	}
	for _, remedy := range got.WhyNot.Remedies {
		relaxed := p.Apply(remedy.Proposal.Changes)
		relaxed.Targets = slices.Clone(p.Targets)
		switch remedy.Relaxation {
		case WidenTolerances:
			for i, tolerance := range remedy.Tolerances {
				relaxed.Targets[i].Tolerance = tolerance
			}
		case DropTarget:
			relaxed.Targets = slices.Delete(relaxed.Targets, remedy.Index, remedy.Index+1)
		case DropTargets:
			relaxed = relaxed.withOnly(slices.DeleteFunc(indices(len(p.Targets)), func(i int) bool { return slices.Contains(remedy.Targets, i) }))
		case AllowFirstShot:
			relaxed.TrueCounters = false
		}
		if !meetsDirectly(relaxed) || remedy.Relaxation != AllowReorder && !keepsOrderDirectly(p, relaxed) {
			t.Fatalf("remedy %+v does not help", remedy)
		}
	}
}

func TestQuickFixAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawProblem(t)
		want := math.Inf(1)
		for _, c := range slices.Concat(everyChange(p)...) {
			if distance, _ := sizeOf(p, c); !meetsDirectly(p) && meetsDirectly(p.Apply([]Change{c})) {
				want = min(want, distance)
			}
		}
		change, ok, err := QuickFix(t.Context(), p, nil)
		if err != nil || ok == math.IsInf(want, 1) {
			t.Fatalf("got %v, %v, %v; want a distance of %v", change, ok, err, want)
		}
		if !ok {
			return
		}
		if got, _ := sizeOf(p, change); math.Abs(got-want) > 1e-9 || !meetsDirectly(p.Apply([]Change{change})) {
			t.Fatalf("got %v; want a distance of %v", change, want)
		}
	})
}
