package classes

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/store"
	"ballast/solver/balance"
)

// party never misses. At level L, a class needs hp ÷ (atk + L) attacks, rounded up.
const party = `format = 1
rules = { change = "relative", clock = "turns" }
stat = [{ key = "atk", kind = "whole" }]
variable = [{ key = "level", value = 5 }]
formulas.damage = "a.atk + level"
class = [
  { name = "Hero", hp = 100, stats.atk = 10, tags = ["Heroes"] }, { name = "Cleric", hp = 80, stats.atk = 6, tags = ["Heroes"] },
  { name = "Ogre", hp = 120, stats.atk = 8, tags = ["Monsters"] }, { name = "Imp", hp = 60, stats.atk = 12, tags = ["Monsters"] },
]
[[target]]
group = "Heroes"
against_group = "Monsters"
each = true
attacks = { min = 3, max = 12 }
at = { level = [1, 10] }
`

func designOf(text string) project.Design { return must(store.Decode("test", []byte(text))).Design }

func briefly() game.Settings {
	return game.Settings{Settings: balance.Settings{TimeLimit: 2 * time.Second}}
}

func TestOneTargetCoversEachMatchupAtEachLevel(t *testing.T) {
	r := must(arenaOf(designOf(party)).Targets(t.Context()))
	// Only Cleric on Ogre at level 1 is outside: 120 ÷ 7 is 18 attacks.
	var row []string
	for _, cell := range r.Blocks[0].Table.Rows[0] {
		row = append(row, cell.String())
	}
	want := []string{"Heroes kill each of Monsters", "3 to 12 attacks, at level 1 and 10", "", "18", "7 of 8 met", "Cleric kills Ogre at level 1"}
	if !slices.Equal(row, want) || r.Result.OK {
		t.Errorf("the row is %q", row)
	}
}

func TestOnePatchHoldsAtEveryLevelAndKeepsToTheSteering(t *testing.T) {
	for _, steer := range []string{``, `direction = "buffs"`, `direction = "nerfs"`, `only_tag = "Monsters"`, `only = ["Cleric"]`, `within = 0.25`} {
		d := designOf(party + "[steer]\n" + steer)
		found := must(arenaOf(d).Balance(t.Context(), briefly(), nil))
		if found.Status != balance.Solved {
			t.Errorf("%s: %+v", steer, found.Verdict)
			continue
		}
		for _, c := range found.Best().Patch.Stats {
			ratio, way := c.To/c.Value, d.Steering.Direction
			wrongWay := way == project.BuffsOnly && ratio < 1 || way == project.NerfsOnly && ratio > 1
			if wrongWay || !d.Steering.Allows(&c.Class) || d.Steering.Within > 0 && math.Abs(ratio-1) > 0.25 || ratio <= 0.5 || ratio >= 2 {
				t.Errorf("%s: %s's %s goes from %v to %v", steer, c.Class.Name, c.Stat, c.Value, c.To)
			}
		}
		found.Best().Patch.Apply(&d.Roster)
		for _, hero := range d.Classes[:2] {
			for _, monster := range d.Classes[2:] {
				if atk := hero.Own[0].Number; math.Ceil(monster.HP/(atk+1)) > 12 || math.Ceil(monster.HP/(atk+10)) < 3 {
					t.Errorf("%s: an attack of %v against %v hit points is off target", steer, atk, monster.HP)
				}
			}
		}
	}
}

func TestATimeToKillIsWordedInTurns(t *testing.T) {
	d := designOf(party)
	d.Targets = []project.Target{{Class: "Hero", Against: "Ogre", Measure: project.TimeToKill, Value: 5, Tolerance: 0.5}}
	check := must(arenaOf(d).Checks(t.Context()))[0] // 120 ÷ 15 is 8 attacks, and the eighth is at time 7.
	status, _ := Status(check)
	if got := TargetBand(check.Target, check.Clock) + "; " + check.Unit().Format(check.Actual) + "; " + status; got != "6 turns ± 0.5; 8 turns; 2 turns over" {
		t.Errorf("it reads %q", got)
	}
}

func TestAWishThatIsMissedFailsNothing(t *testing.T) {
	r := must(arenaOf(designOf(party + "if_possible = true")).Targets(t.Context()))
	if !r.Result.OK || !strings.Contains(r.Verdict.Detail, "Cleric kills Ogre at level 1, 6 attacks over") {
		t.Errorf("the verdict is %+v", r.Verdict)
	}
}

// Giant kills in 5 shots and dies in 20, so by the square law it is worth 2 of Levy, at 1.5 times the cost.
const priced = `format = 1
class = [{ name = "Giant", hp = 200, damage = 20, cost = 150 }, { name = "Levy", hp = 100, damage = 10, cost = 100 }]
`

func TestValueForCostFollowsTheSquareLaw(t *testing.T) {
	d := designOf(priced)
	r := must(arenaOf(d).Value(t.Context()))
	if !strings.HasPrefix(r.Verdict.Detail, "Giant gives 33% more for the money, and Levy 25% less for the money. It is a model") {
		t.Errorf("the verdict is %+v", r.Verdict)
	}
	if edge := (*must(arenaOf(d).Matchups(t.Context())).Result.Edge)[0][1]; math.Abs(edge-math.Log(2/1.5)) > 1e-9 {
		t.Errorf("the edge is %v", edge)
	}
	// The fair costs are √15000 × √2 and ÷ √2.
	if r.Result.Repricing.Apply(&d.Roster); d.Classes[0].Cost != 173 || d.Classes[1].Cost != 87 {
		t.Errorf("the costs become %v and %v", d.Classes[0].Cost, d.Classes[1].Cost)
	}
}

func TestWhatHelpsMostComesFirst(t *testing.T) {
	d := designOf(`format = 1
class = [{ name = "A", hp = 100, damage = 10, accuracy = 0.8 }, { name = "B", hp = 100, damage = 10, accuracy = 0.8 }]`)
	// 105 hit points take one hit more, which is worth 19 points. 10.5 damage still needs ten hits.
	c := must(arenaOf(d).Page(t.Context(), Focus{Part: GainDetail})).Blocks[0].Chart
	if gains := c.Bars[0].Points; !slices.Equal(c.X.Names, []string{"Hit points", "Accuracy", "Damage"}) || math.Abs(gains[0].Y-0.19) > 0.01 || gains[2].Y != 0 {
		t.Errorf("%q gain %v", c.X.Names, gains)
	}
}

func TestANearlyEvenClassIsStillPicked(t *testing.T) {
	r := must(PickRates(t.Context(), []string{"A", "B"}, [][]float64{{0.5, 0.52}, {0.48, 0.5}}))
	// Against any mix A wins two points more than B, so it is picked e^(20 × 0.02) times as often.
	if likely := r.Result.LikelyPickRates; math.Abs(likely[0]/likely[1]-math.Exp(0.4)) > 1e-6 || r.Result.PickRates[1] != 0 {
		t.Errorf("the rates are %+v", r.Result)
	}
	if r.Verdict.Headline != "Every class is worth picking" {
		t.Errorf("the verdict is %+v", r.Verdict)
	}
}

// A needs 300 hits and B 90, so no one step of a stat moves the chance from 0.
func TestAForegoneFightIsBalancedFromLevel(t *testing.T) {
	d := designOf(`format = 1
rules.change = "relative"
class = [{ name = "A", hp = 1800, damage = 10, accuracy = 0.6 }, { name = "B", hp = 3000, damage = 20, accuracy = 0.8 }]
target = [{ class = "A", against = "B", win = 0.6, tolerance = 0.02 }]`)
	found := must(arenaOf(d).Balance(t.Context(), game.Settings{Settings: balance.Settings{TimeLimit: 6 * time.Second}}, nil))
	distance := 0.0
	for _, c := range found.Best().Patch.Stats {
		distance += math.Pow(math.Log(c.To/c.Value), 2) + 0.01
	}
	found.Best().Patch.Apply(&d.Roster)
	win := must(arenaOf(d).Matrix(t.Context())).Win[0][1]
	if math.Abs(win-0.6) > 0.02 || math.Abs(found.Report().Result.Distance-distance) > 1e-9 {
		t.Errorf("A wins %v, at a distance of %v and not %v: %+v", win, found.Report().Result.Distance, distance, found.Verdict)
	}
}
