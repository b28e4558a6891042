package rules

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"ballast/solver/combat"
	"ballast/solver/formula"
)

func lines(namesAndFormulas ...string) (d Definition) {
	for i := 0; i < len(namesAndFormulas); i += 2 {
		d.Lines = append(d.Lines, Line{namesAndFormulas[i], namesAndFormulas[i+1]})
	}
	return d
}

func effectOf(when Trigger, statement string) Definition {
	return Definition{Counters: []Counter{{Key: "stacks"}}, Effects: []Effect{{Name: "Bleed", When: when, Every: 1, Set: []string{statement}}}}
}

var refusedOnLoading = []struct {
	rules Definition
	want  string
}{
	{lines("damage", "a.damge * 2"), `damage, at character 1: "a.damge" is not known; the nearest is a.damage`},
	{lines("damage", "IF(1, 2, nothing)"), `damage, at character 10: "nothing" is not known`},
	{lines("hit", "1 - evasion"), "evasion is a stat, so say whose"},
	{lines("x", "y + 1", "y", "b.x"), "it goes round in a circle: x needs y needs x"},
	{lines("damage", "damage + 1"), "for the stat, write a.damage"},
	{lines("damage", "a.name"), "damage: it must give a number"},
	{lines("max_hp", "x", "x", "b.hp"), "max_hp: it may not read b"},
	{lines("max_hp", "ally.hp"), "max_hp: it may not read ally"},
	{lines("interval", "d6"), "interval: it may not roll dice"},
	{lines("targets", "d2"), "targets: it may not roll dice"},
	{lines("delay", "time"), "delay: it may not read shot, attack or time"},
	{lines("initiative", "a.hp_now"), "initiative: it may not read hp_now"},
	{lines("damage", "dealt"), "dealt can be read only in an effect"},
	{lines("d6", "1"), `"d6" must be a letter`},
	{lines("x", "1", "X", "2"), `"X" is already the name`},
	{lines("x", strings.Repeat("1+", formula.MaxLength)), "at most 2000 characters"},
	{Definition{Counters: []Counter{{"stacks", "d6"}}}, `the start of counter "stacks": it may not roll dice`},
	{Definition{Counters: []Counter{{"stacks", "a.hp_now"}}}, "it may not read hp_now or another counter"},
	{Definition{Counters: []Counter{{Key: "armour"}}}, `"armour" is a built-in stat`},
	{Definition{Effects: []Effect{{Name: "Tick", When: Periodic}}}, `effect "Tick": its period must be from 0.001`},
	{effectOf(OnHit, "b.stacks = b.stack + 1"), `statement 1 of effect "Bleed", at character 12: "b.stack" is not known; the nearest is b.stacks`},
	{effectOf(OnHit, "stacks = 1"), "stacks is a counter, so say whose"},
	{effectOf(OnHit, "b.stacks + 1"), "it must name what to set"},
	{effectOf(OnHit, "b.hp = 1"), "set b.hp_now"},
	{effectOf(OnHit, "b.armour = 1"), "only counters change in a fight"},
	{effectOf(OnHit, "b.stacks = dealt"), "dealt can be read only"},
	{effectOf(OnDealt, "damage = 1"), "damage can be set only when a shot hits"},
	{effectOf(Periodic, "shots = 0"), "shots can be set only as an attack begins"},
}

func TestMistakesAreRefusedWithTheirPlace(t *testing.T) {
	for _, tt := range refusedOnLoading {
		_, err := Compile(tt.rules)
		if _, ok := errors.AsType[*Error](err); !ok || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("got %v, want %s", err, tt.want)
		}
	}
}

var refusedInAFight = []struct {
	name  string
	rules Definition
	want  string
}{
	{"zero", lines("share", "10 / (d6 - 3)", "damage", "share"), "share: it divides by zero"},
	{"huge-dice", lines("damage", "DICE(1000000, 1000000)"), "damage: it has too many outcomes"},
	{"huge-range", lines("damage", "RANDBETWEEN(1, 1e12)"), "damage: it has too many outcomes"},
	{"huge-product", lines("damage", "d1000 * d1000 * d1000"), "damage: it has too many outcomes"},
	{"shared-dice", lines("w", "d100", "x", "d100", "y", "d100", "z", "d100", "damage", "MAX(w, x, y, z) + w + x + y + z"), "too many outcomes"},
	{"half-a-die", lines("damage", "DICE(1.5, 6)"), "must be a whole number"},
	{"pick", lines("damage", "PICK(50%, 1, 40%, 2)"), "add up to 90%"},
	{"interval", lines("interval", "3 - attack"), "interval: it gives 0, and must be above 0"},
	{"shots", lines("shots", "1000"), "shots: it gives 1000, and must be at most 100"},
	{"no-hp", lines("max_hp", "a.hp - 50"), "max_hp: it gives 0, and must be above 0"},
	{"huge-effect", effectOf(OnHit, "b.stacks = DICE(1000000, 1000000)"), `statement 1 of effect "Bleed": it has too many outcomes`},
	{"late-effect", effectOf(Periodic, "a.stacks = LN(3 - time)"), "it takes the logarithm of 0"},
}

func fightUnder(ctx context.Context, d Definition) (combat.Odds, error) {
	game, err := Compile(d)
	if err != nil {
		return combat.Odds{}, err
	}
	bout, err := game.Bout(plainPair(combat.NewUnit(50, 3, 0.8), combat.NewUnit(50, 4, 0.7)))
	if err != nil {
		return combat.Odds{}, err
	}
	bout.A.Effort = combat.Rough
	odds, _, err := new(combat.Engine).Odds(ctx, bout, combat.Coin)
	return odds, err
}

func TestImpossibleValuesNameTheirLine(t *testing.T) {
	for _, tt := range refusedInAFight {
		_, err := fightUnder(t.Context(), tt.rules)
		if _, ok := errors.AsType[*formula.LineError](err); !ok || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: got %v, want %s", tt.name, err, tt.want)
		}
	}
}

func TestASkippedBranchCannotFail(t *testing.T) {
	if _, err := fightUnder(t.Context(), lines("roll", "d6", "share", "12 / (roll - 1)", "damage", "IF(roll = 1, 0, share)")); err != nil {
		t.Error(err)
	}
}

// BenchmarkRefusal shows how long the slowest mistakes take to be refused.
func BenchmarkRefusal(b *testing.B) {
	for _, tt := range refusedInAFight[1:5] {
		b.Run(tt.name+"/ours", func(b *testing.B) {
			for b.Loop() {
				if _, err := fightUnder(b.Context(), tt.rules); err == nil {
					b.Fatal("it was not refused")
				}
			}
		})
	}
}

func TestRename(t *testing.T) {
	for _, tt := range []struct {
		text, want string
		use        KeyUse
	}{
		{`A.Max + max + MAX(b.max, "max")`, `A.top + max + MAX(b.top, "max")`, StatKey},
		{"ally.max = ally.max + a.maximum", "ally.top = ally.top + a.maximum", CounterKey},
		{"max * a.max", "top * a.max", VariableKey},
		{"max × b.max +", "top × b.top +", LineKey},
	} {
		if got := Rename(tt.text, "max", "top", tt.use); got != tt.want {
			t.Errorf("got %s, want %s", got, tt.want)
		}
	}
}

func TestExplainPutsTheNumbersIn(t *testing.T) {
	d := lines("base", "a.damage * 4 - b.shield", "damage", "base + d2")
	d.Counters = []Counter{{"shield", "a.hp / 10"}}
	steps := must(Compile(d)).Explain(plainPair(combat.NewUnit(50, 3, 0.8), combat.NewUnit(20, 4, 0.7)))
	var got []string
	for _, step := range steps[:3] {
		got = append(got, fmt.Sprint(step.Name, " = ", step.Working, " ", step.Outcomes))
	}
	want := "hit = 80% × (1 − 0%) [{0.8 1}]; base = 3 × 4 − 2 [{10 1}]; damage = 10 + d2 [{11 0.5} {12 0.5}]"
	if strings.Join(got, "; ") != want {
		t.Errorf("got %q", got)
	}
}

func FuzzRules(f *testing.F) {
	f.Add("a.damage + b.stacks", "CHANCE(50%)", "b.stacks = MIN(3, b.stacks + 1)", uint8(OnHit))
	f.Add("DICE(shot, 4)", "ally.hp_now < 9", "ally.hp_now = ally.hp_now + 1", uint8(Periodic))
	f.Add("b.damage", "", "shots = d3 - 1", uint8(OnAttack))
	f.Fuzz(func(t *testing.T, damage, condition, statement string, when uint8) {
		d := effectOf(Trigger(when%5), statement)
		d.Lines, d.Effects[0].If, d.TimeLimit = []Line{{Damage, damage}}, condition, 8
		if odds, err := fightUnder(t.Context(), d); err == nil {
			near(t, "the sum of the odds", odds.Win+odds.Draw+odds.Loss, 1, 1e-9)
		}
	})
}
