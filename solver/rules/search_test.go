package rules

import (
	"context"
	"math"
	"testing"
	"time"

	"ballast/solver/balance"
	"ballast/solver/combat"

	"pgregory.net/rapid"
)

// The stat k is the one that the searches move. Among these it is best in the middle of its range,
// both attacks and defends, helps in one line and harms in another, or feeds an effect.
var searchedLines = map[string][]string{
	Damage: {
		"a.damage", "a.damage + a.k", "a.damage + 3 - ABS(a.k - 3)", "MAX(1, a.damage + a.k - b.k)", "a.damage + DICE(1, a.k + 1)",
		"a.damage * 6 / (3 + b.k)", "a.damage + MOD(a.k, 3)", "IF(a.k > b.k, 2, 1) * a.damage", "a.damage + (attack = a.k) * 4",
	},
	Hit:        {"a.accuracy", "0.9 - a.k / 10", "d6 + a.k > b.k + 1", "0.5 + a.k * (6 - a.k) / 20"},
	MaxHP:      {"a.hp", "a.hp + 2 * a.k", "a.hp - a.k"},
	Initiative: {"0", "a.k", "d3 - a.k"},
	Interval:   {"1", "1 + a.k / 2", "6 / (3 + a.k)"},
	Shots:      {"1", "1 + (a.k >= 4)"},
}

func drawSearch(t *rapid.T) (*Game, balance.Problem) {
	d := Definition{Stats: []Stat{{Key: "k"}}, Turns: TurnRule(rapid.IntRange(0, 2).Draw(t, "turns"))}
	d.AlternateShots = rapid.Bool().Draw(t, "alternate")
	for _, name := range []string{Damage, Hit, MaxHP, Initiative, Interval, Shots} {
		if name == Damage || rapid.IntRange(0, 2).Draw(t, "typed") == 0 {
			d.Lines = append(d.Lines, Line{name, rapid.SampledFrom(searchedLines[name]).Draw(t, name)})
		}
	}
	if rapid.IntRange(0, 4).Draw(t, "has an effect") == 0 {
		d.Effects = []Effect{{Name: "Thorns", When: OnDealt, Set: []string{"a.hp_now = a.hp_now - FLOOR(damage * b.k / 6)"}}}
	}
	game := must(Compile(d))
	p := balance.Problem{Game: game.ForSearch(make([]Fighter, 3))}
	p.Rules.Order = combat.Order(rapid.IntRange(0, 3).Draw(t, "order"))
	for class := range 3 {
		whole := func(label string, least, most int) float64 {
			return float64(rapid.IntRange(least, most).Draw(t, label))
		}
		p.Units = append(p.Units, combat.NewUnit(whole("hp", 9, 16), whole("damage", 2, 4), whole("accuracy", 6, 9)/10))
		p.Stats = append(p.Stats, []float64{whole("k", 0, 5)})
		p.Knobs = append(p.Knobs, balance.Knob{Class: class, Stat: balance.OwnStat(0), Limits: balance.Limits{Max: 5, Step: 1}})
		p.Targets = append(p.Targets, balance.Target{
			Class: class, Against: (class + 1) % 3, Measure: rapid.SampledFrom([]balance.Measure{balance.Win, balance.HPLeft}).Draw(t, "measure"),
			Value: whole("value", 2, 6) / 10, Tolerance: whole("tolerance", 1, 3)/10 + 0.003,
		})
	}
	p.Targets = p.Targets[:rapid.IntRange(1, 3).Draw(t, "targets")]
	return game, p
}

// meets works out each target straight from the engine, with each class's k as given.
func meets(game *Game, engine *combat.Engine, p balance.Problem, k [3]float64) bool {
	for _, target := range p.Targets {
		fighter := func(class int) *Fighter { return &Fighter{Unit: p.Units[class], Numbers: []float64{k[class]}} }
		bout := must(game.Bout(Pair{A: fighter(target.Class), B: fighter(target.Against), BonusA: 1, BonusB: 1}))
		var value float64
		if target.Measure == balance.HPLeft {
			value = must(engine.HPLeft(context.Background(), bout, p.Rules.Order))
		} else {
			odds, _, err := engine.Odds(context.Background(), bout, p.Rules.Order)
			value = must(odds, err).Win
		}
		if math.Abs(value-target.Value) > target.Tolerance {
			return false
		}
	}
	return true
}

func TestBalanceAgreesWithBruteForce(t *testing.T) {
	verdicts := map[balance.Status]int{}
	rapid.Check(t, func(t *rapid.T) {
		game, p := drawSearch(t)
		engine := new(combat.Engine)
		var solutions int64
		fewest := math.MaxInt
		for n := range 6 * 6 * 6 {
			k := [3]float64{float64(n % 6), float64(n / 6 % 6), float64(n / 36)}
			if !meets(game, engine, p, k) {
				continue
			}
			changes := 0
			for class := range k {
				if k[class] != p.Stats[class][0] {
					changes++
				}
			}
			solutions, fewest = solutions+1, min(fewest, changes)
		}

		settings := balance.Settings{TimeLimit: time.Minute, Count: true, Aim: balance.FewestStats, Engine: engine}
		result := must(balance.Solve(context.Background(), p, settings, nil))
		verdicts[result.Status]++
		if (result.Status == balance.Solved) != (solutions > 0) || result.Counted && result.Solutions != solutions {
			t.Fatalf("brute force finds %d rosters; got %+v", solutions, result)
		}
		if result.Status != balance.Solved {
			return
		}
		best := result.Proposals[0]
		stats := p.Apply(best.Changes).Stats
		if !meets(game, engine, p, [3]float64{stats[0][0], stats[1][0], stats[2][0]}) || result.ProvedNearest && len(best.Changes) != fewest {
			t.Fatalf("brute force needs %d changes; got %+v", fewest, result)
		}
	})
	if verdicts[balance.Solved] < 10 || verdicts[balance.Impossible] < 10 {
		t.Errorf("the problems are too much alike: %v", verdicts)
	}
}

func TestAnEffectRulesOutProofsForAClassWithACurveToo(t *testing.T) {
	today := &balance.Values{Units: []combat.Unit{combat.NewUnit(9, 1, 0.5), combat.NewUnit(9, 1, 0.5)}}
	today.Units[0].Curve = []float64{0, 1, 3}
	enemysHP := balance.Number{Kind: balance.ClassStat, Index: 1, Stat: balance.HP}
	for _, effects := range [][]Effect{nil, {{Name: "Thorns", When: OnDealt, Set: []string{"a.hp_now = a.hp_now - 1"}}}} {
		game := must(Compile(Definition{Effects: effects})).ForSearch(make([]Fighter, 2))
		if _, proved := game.Trend(&balance.Ranges{Today: today}, enemysHP, 0, 1, balance.Win); proved != (effects == nil) {
			t.Errorf("with %d effects, proved is %v", len(effects), proved)
		}
	}
}

func TestBalanceOfASimulatedEncounterIsCheckedAndProvesNothing(t *testing.T) {
	game := must(Compile(lines("initiative", "d100"))) // So many rolls are past the exact method at once.
	p := balance.Problem{Game: game.ForSearch(make([]Fighter, 2)), Units: []combat.Unit{combat.NewUnit(2, 1, 0.5), combat.NewUnit(2, 1, 0.5)}}
	p.Knobs = []balance.Knob{{Stat: balance.Accuracy, Limits: balance.Limits{Min: 0.5, Max: 0.9, Step: 0.1}}}
	encounter := game.EncounterForSearch(make([]Fighter, 2), [2][]int{{0, 0}, {1, 1}}, Random)
	settings := balance.Settings{TimeLimit: time.Minute, Engine: new(combat.Engine)}
	solve := func(band balance.Band) (balance.Result, balance.Verdict) {
		p.Targets = []balance.Target{{Encounter: encounter, Band: &band}}
		result := must(balance.Solve(t.Context(), p, settings, nil))
		return result, must(p.Apply(result.Proposals[0].Changes).Check(t.Context(), settings.Engine))[0]
	}
	if r, v := solve(balance.Band{Min: 0.6, Max: 1}); r.Status != balance.Solved || r.ProvedNearest || v.Error == 0 || v.Actual-2*v.Error < 0.6 {
		t.Errorf("within reach: %+v, %+v", r, v)
	}
	if r, _ := solve(balance.Band{Min: 0.99, Max: 1}); r.Status != balance.Undecided {
		t.Errorf("out of reach: %+v", r)
	}
	// The sides are alike, so the truth is a half, and the band is narrower than the error.
	p.Targets[0].Band = &balance.Band{Min: 0.491, Max: 0.509}
	if v := must(p.Check(t.Context(), settings.Engine))[0]; v.Met {
		t.Errorf("too close to call: %+v", v)
	}
	p.Units[0].Accuracy = 0.9
	r, v := solve(balance.Band{Min: 0.495, Max: 0.505})
	if r.Status != balance.Undecided || len(r.WhyNot.TooNarrow) != 1 || math.Abs(v.Actual-0.5) > 0.02 {
		t.Fatalf("too narrow to confirm: %+v, %+v", r, v)
	}
	p.Targets[0].Tolerance = r.WhyNot.Remedies[0].Tolerances[0]
	if v := must(p.Apply(r.Proposals[0].Changes).Check(t.Context(), settings.Engine))[0]; !v.Met || p.Targets[0].Tolerance > 0.03 {
		t.Errorf("widened by %v: %+v", p.Targets[0].Tolerance, v)
	}
}
