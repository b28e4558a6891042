package balance

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"ballast/solver/combat"
	"ballast/solver/internal/tune"
)

// sameRules is the built-in rules as a Game, of which the search knows nothing.
var sameRules = testGame{adjust: func(*Values, int, int, *combat.Unit) {}}

// worstEstimate returns the largest error in any matchup. One in seconds or attacks is a share.
func worstEstimate(p Problem, measure Measure) (worst float64) {
	p.Targets = []Target{{Group: indices(len(p.Units)), Against: Everyone, Each: true, Measure: measure}}
	p, _ = p.split()
	m, estimates := newModel(p, Nearest, nil), make([]float64, len(p.Targets))
	m.newEstimator()(m.tuning.Home(), indices(len(estimates)), estimates)
	for i, t := range p.Targets {
		exact := measureDirectly(p, t.Class, t.Against, measure, p.Rules.Order)
		worst = max(worst, math.Abs(estimates[i]-exact)/max(1, exact))
	}
	return worst
}

func TestEstimatesAreExactWithoutLuck(t *testing.T) {
	p := lopsided(1, 12)
	for class := range p.Units {
		p.Units[class].Accuracy = 1
	}
	for p.Rules.Order = combat.Coin; p.Rules.Order <= combat.Simultaneous; p.Rules.Order++ {
		for measure := range Edge + 1 {
			if worst := worstEstimate(p, measure); !(worst < 1e-9) {
				t.Errorf("order %d, measure %d: off by %g", p.Rules.Order, measure, worst)
			}
		}
	}
}

func TestEstimatesAreNearWithLuck(t *testing.T) {
	p := fantasy()
	for _, p.Game = range []Game{nil, sameRules} {
		for measure := range Edge + 1 {
			if worst := worstEstimate(p, measure); !(worst < 0.1) {
				t.Errorf("measure %d: off by %g", measure, worst)
			}
		}
	}
}

// With no armour to subtract, new stats scale every fight alike, so nothing is lost by scaling.
func TestScaledEstimatesFollowNewStats(t *testing.T) {
	p := everyoneEven(lopsided(1, 24), 0.02)
	for class := range p.Units {
		p.Units[class].Armour = 0
	}
	estimates := map[bool][]float64{}
	for _, p.Game = range []Game{nil, sameRules} {
		m := newModel(p, Nearest, nil)
		point, scaled := m.tuning.Home(), m.newScaler(24*23/2) != nil
		for v := 0; v < len(point); v += 2 {
			point[v] = min(point[v]+3, m.vars[v].Size-1)
		}
		estimates[scaled] = make([]float64, len(m.terms))
		m.newEstimator()(point, indices(len(m.terms)), estimates[scaled])
	}
	if !floats.EqualApprox(estimates[true], estimates[false], 1e-6) {
		t.Errorf("scaled estimates differ from direct ones by up to %g", floats.Distance(estimates[true], estimates[false], math.Inf(1)))
	}
}

// lopsided draws the units of a strategy game: of very different strengths, with fixed damage, most
// never missing, and all sharing wide limits.
func lopsided(seed, classes int) Problem {
	random := rand.New(rand.NewPCG(uint64(seed), uint64(classes)))
	about := func(middle, spread float64) float64 { return math.Ceil(middle * math.Exp(spread*random.NormFloat64())) }
	p := Problem{Rules: combat.Rules{MinDamage: 1}}
	for class := range classes {
		u := combat.NewUnit(about(60, 0.45), about(8, 0.5), 1)
		u.Armour, u.Interval = float64(random.IntN(5)/2), float64(6+random.IntN(8))/4
		if random.IntN(3) == 0 {
			u.Accuracy, u.Delay = float64(10+random.IntN(10))/20, float64(1+random.IntN(4))/4
		}
		p.Units, p.Costs = append(p.Units, u), append(p.Costs, about(100, 0.3))
		for stat, limits := range []Limits{HP: {2, 900, 1}, Damage: {0, 300, 1}, Accuracy: {0.01, 1, 0.01}} {
			p.Knobs = append(p.Knobs, Knob{Class: class, Stat: Stat(stat), Limits: limits})
		}
	}
	return p
}

// The distances are within 15% of the least that any method has found.
func TestFantasyPatchesAreSmall(t *testing.T) {
	relative := fantasy()
	relative.Sizing = Relative
	for name, tt := range map[string]struct {
		Problem
		distance float64
	}{"by range": {fantasy(), 1.15 * 0.379}, "relative": {relative, 1.15 * 0.141}} {
		if !reachWithin(t.Context(), tt.Problem, tt.distance) {
			t.Errorf("%s: no patch within %g", name, tt.distance)
		}
	}
}

func TestAnnealingKeepsTheOrderOfStats(t *testing.T) {
	p := fantasy()
	p.Sizing, p.KeepOrder = Relative, []Stat{HP, Accuracy}
	pool := tune.NewPool(t.Context())
	best := must(newModel(p, Nearest, new(combat.Engine)).today(pool))
	annealing := tune.NewAnnealing(best.Candidate)
	for round := 0; round < 50 && !best.Met(); round++ {
		found, _ := annealing.Round(pool, best.Candidate)
		best.Candidate = found[round%len(found)]
	}
	if changed := p.Apply(best.proposal().Changes); !meetsDirectly(changed) || !keepsOrderDirectly(p, changed) {
		t.Errorf("got %+v", best.proposal())
	}
}
