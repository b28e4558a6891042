package balance

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"ballast/solver/internal/tune"
)

// Each band is set at the edge of what two classes can reach, or some way off it, so that a proof
// that claimed too much would be caught.
func TestGapProofAgreesWithBruteForce(t *testing.T) {
	proofs, beyondOneClass := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		p := drawProblem(t)
		if len(p.Units) == 2 {
			p.Units = append(p.Units, drawUnit(t, false))
		}
		p.TrueCounters, p.Costs = false, []float64{2, 3, 4, 5}[:len(p.Units)]
		p.Knobs = p.Knobs[:2]
		if third := (Knob{Class: 2, Stat: HP, Limits: choices[HP]}); p.Knobs[0].Class != 2 && p.Knobs[1].Class != 2 {
			p.Knobs = append(p.Knobs, third)
		}
		measure := rapid.SampledFrom([]Measure{Win, HPLeft, Attacks, Edge}).Draw(t, "measure")
		var reached [][2]float64
		forEveryRoster(p, func(changes []Change) {
			changed := p.Apply(changes)
			of := func(class int) float64 { return measureDirectly(changed, class, Everyone, measure, p.Rules.Order) }
			reached = append(reached, [2]float64{of(0), of(1)})
		})
		for range 8 {
			bottom := min(rapid.SampledFrom(reached).Draw(t, "roster")[1], 100)
			top, alone := 100.0, 100.0
			for _, values := range reached {
				alone = min(alone, values[0])
				if values[1] >= bottom-2e-9 {
					top = min(top, values[0])
				}
			}
			shortfall := rapid.SampledFrom([]float64{0, 0.01, 0.05}).Draw(t, "shortfall")
			p.Targets = []Target{
				{Class: 0, Against: Everyone, Measure: measure, Band: &Band{math.Inf(-1), top - shortfall}},
				{Class: 1, Against: Everyone, Measure: measure, Band: &Band{bottom, math.Inf(1)}},
			}
			if !newModel(p, Nearest, nil).proves(tune.NewEvaluator(t.Context()), gap{0, 1}) {
				continue
			}
			if shortfall == 0 && top < 100 {
				t.Fatalf("proved impossible, yet a roster has %v and at least %v", top, bottom)
			}
			proofs++
			if alone <= top-shortfall {
				beyondOneClass++
			}
		}
	})
	if beyondOneClass == 0 {
		t.Errorf("none of the %d proofs needed both classes", proofs)
	}
}

func TestGapSaysHowFarLimitsMustWiden(t *testing.T) {
	p := everyoneEven(plainProblem(ships{{100, 10, 70}, {200, 10, 70}, {50, 10, 70}, {110, 10, 70}}, fullGrid), 0.05)
	p.Knobs = nil
	for class, u := range p.Units {
		p.Knobs = append(p.Knobs, Knob{Class: class, Stat: HP, Limits: Limits{u.HP - 10, u.HP + 10, 10}})
	}
	why := solve(t, p, unhurried).WhyNot
	if why == nil || why.Gap == nil || why.Gap.Strong != 1 || why.Gap.Weak != 2 {
		t.Fatalf("got %+v", why)
	}
	// Only equal HP is even, and 200 − 60% is 50 + 60%.
	if reach := why.Gap.Reach; reach < 0.5 || reach > 0.6 {
		t.Errorf("the limits must reach %v, want a little under 0.6", reach)
	}
	for _, remedy := range why.Remedies {
		if remedy.Relaxation == WidenLimits && remedy.Reach >= 0.6 && remedy.Reach < 0.7 && meetsDirectly(p.Apply(remedy.Proposal.Changes)) {
			return
		}
	}
	t.Errorf("offered %+v, want limits that reach 0.6", why.Remedies)
}

func TestThirtyClassesWithNarrowLimitsAreRefuted(t *testing.T) {
	pool := tune.NewPool(t.Context())
	p := loadJSON[Problem]("testdata/rich30-pm15.json")
	if got := refute(pool, must(newModel(p, Nearest, nil).today(pool))); got.gap == nil {
		t.Errorf("got %+v", got)
	}
}
