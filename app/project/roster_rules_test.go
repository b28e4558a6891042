package project

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ballast/solver/rules"
)

// heroes has a stat of each sort, a variable, a table and formulas that read them.
func heroes() Design {
	var d Design
	d.AddClass(0, NewClass("Hero", 100, 0, 1))
	d.AddStat(OwnStat{Key: "atk", Label: "Attack", Default: 20})
	d.AddStat(OwnStat{Key: "element", Kind: TextStat, DefaultText: "Fire"})
	d.AddStat(OwnStat{Key: "sight"})
	d.AddClass(1, NewClass("Ogre", 200, 0, 1))
	d.Variables = []Variable{{Key: "level", Value: 3}}
	d.Tables = []Table{{Name: "Elements", Default: TableCell{1, true}}}
	d.SetFormula("base", "A.ATK * level")
	d.SetFormula("damage", `base * TABLE("elements", a.element, b.element) - b.armour`)
	d.Classes[0].Locked.Set("atk", true)
	d.Limits.Set("atk", Limits{10, 30, 1})
	return d
}

func TestOnlyWhatTheRulesReadIsOnShow(t *testing.T) {
	d := heroes()
	if want := []Stat{HP, Accuracy, Armour, "atk"}; !slices.Equal(d.MainStats(), want) {
		t.Errorf("the main stats are %v, not %v", d.MainStats(), want)
	}
	if want := []Stat{HP, Accuracy, Armour, Evasion, Interval, Delay, Shots, "atk"}; !slices.Equal(d.FightStats(), want) {
		t.Errorf("the stats of a fight are %v, not %v", d.FightStats(), want)
	}
	if plain := ships(); !slices.Equal(plain.MainStats(), PlainStats) || len(plain.FightStats()) != len(ClassFields)-1 {
		t.Errorf("the built-in rules have %v of %v on show", plain.MainStats(), plain.FightStats())
	}
}

func TestEverythingFollowsARename(t *testing.T) {
	d := heroes()
	d.NameStat(0, "Fighting spirit")
	d.RenameVariable(0, "tier")
	d.RenameFormula(0, "raw")
	d.RenameTable(0, "Affinity")
	want := []Formula{{"raw", "A.fighting_spirit * tier"}, {"damage", `raw * TABLE("Affinity", a.element, b.element) - b.armour`}}
	if err := d.Validate(); err != nil || !slices.Equal(d.Formulas, want) {
		t.Fatalf("the formulas are %q: %v", d.Formulas, err)
	}
	const renamed Stat = "fighting_spirit"
	hero, field := d.Classes[0], d.Field(renamed)
	if field.Label != "Fighting spirit" || field.Of(hero) != 20 || !hero.Locked.Of(renamed) || d.Limits.Of(renamed).Max != 30 {
		t.Errorf("the stat is %+v, and the hero %+v", field.Quantity, hero)
	}
}

func TestWhatAFormulaReadsCannotBeDeleted(t *testing.T) {
	d := heroes()
	for _, err := range []error{d.CheckUnread("atk", rules.StatKey), d.CheckUnread("level", rules.VariableKey), d.CheckUnread("base", rules.LineKey), d.CheckTableUnread("Elements")} {
		if err == nil {
			t.Error("something that is read may be deleted")
		}
	}
	if err := d.CheckUnread("sight", rules.StatKey); err != nil {
		t.Error(err)
	}
}

func TestEveryEditOfTheRulesLeavesTheRosterValid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := heroes()
		for range 12 {
			name := rapid.SampledFrom([]string{"hp", "d6", "Magic Res.", "攻撃", "level", "a", "2nd", "", "%"}).Draw(t, "name")
			i := rapid.IntRange(0, len(d.Stats)-1).Draw(t, "stat")
			isRead := d.CheckUnread(d.Stats[i].Key, rules.StatKey) != nil
			rapid.SampledFrom([]func(){
				func() { d.AddStat(OwnStat{Key: d.FreeKey(name, rules.StatKey), Kind: StatKind(i % len(StatKinds))}) },
				func() { d.RenameStat(i, d.FreeKey(name, rules.StatKey)) },
				func() { d.MoveStat(i, len(d.Stats)-1) },
				func() { d.AddClass(0, d.SuggestClass()) },
				func() { d.Variables = append(d.Variables, d.SuggestVariable()) },
				func() { d.Tables = append(d.Tables, d.SuggestTable()) },
				func() { d.SetFormula(MaxHPLine, "50"); d.Classes[0].HP = 0 },
				func() { d.SetFormula(MaxHPLine, "") },
				func() { d.Near.Set(d.NumberStats()[len(d.NumberStats())-1], true) },
				func() {
					if !isRead {
						d.SetStatKind(i, StatKind(rapid.IntRange(0, len(StatKinds)-1).Draw(t, "kind")))
					}
				},
				func() {
					if !isRead {
						d.DeleteStat(i)
					}
				},
			}).Draw(t, "edit")()
			if err := d.Validate(); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestByStatIsAMapWhoseCopiesAreIndependent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var values ByStat[int]
		model := map[Stat]int{}
		for range 10 {
			copied, before := values, maps.Clone(model)
			stat, value := rapid.SampledFrom([]Stat{HP, Cost, "atk"}).Draw(t, "stat"), rapid.IntRange(0, 2).Draw(t, "value")
			values.Set(stat, value)
			if model[stat] = value; value == 0 {
				delete(model, stat)
			}
			if !maps.Equal(maps.Collect(values.All()), model) || !maps.Equal(maps.Collect(copied.All()), before) {
				t.Fatalf("it holds %v and its copy %v, not %v and %v", values, copied, model, before)
			}
			if len(model) == 0 && !reflect.DeepEqual(values, ByStat[int]{}) {
				t.Fatalf("emptied, it is %#v", values)
			}
		}
	})
}

func TestATemplatesRulesKeepHerClassesAndNames(t *testing.T) {
	var template Roster
	template.AddStat(OwnStat{Key: "ATK", Default: 5})
	template.AddStat(OwnStat{Key: "element", Default: 2}) // Hers is a text.
	template.AddStat(OwnStat{Key: "def", Default: 7})
	template.AddClass(0, NewClass("Stranger", 1, 1, 1))
	template.SetFormula("sight", "a.atk * a.element") // Hers is a stat.
	template.SetFormula("damage", "sight - b.def")
	d := heroes()
	d.AdoptRules(template)
	want := []Formula{{"sight_2", "a.atk * a.element_2"}, {"damage", "sight_2 - b.def"}}
	if err := d.Validate(); err != nil || !slices.Equal(d.Formulas, want) {
		t.Fatalf("the formulas are %q: %v", d.Formulas, err)
	}
	if hero := d.Classes[0]; len(d.Classes) != 2 || d.Field("atk").Of(hero) != 20 || d.Field("def").Of(hero) != 7 {
		t.Errorf("the classes are %+v", d.Classes)
	}
}

func TestATemplatesRulesKeepAllThatHerEffectsRead(t *testing.T) {
	var template Roster
	template.AddStat(OwnStat{Key: "rage"}) // Hers is a counter.
	template.SetFormula("base", "a.rage")  // Hers is a line that an effect needs.
	template.SetFormula("damage", "base")
	r := Roster{
		Formulas: []Formula{{"base", "2"}, {"unread", "3"}, {"extra", "base * 2"}, {"damage", "unread"}},
		Counters: []Counter{{Key: "rage"}},
		Effects:  []Effect{{Name: "Rage", When: rules.OnHit, Set: []string{"a.rage = extra"}}},
	}
	r.AdoptRules(template)
	want := []Formula{{"base_2", "a.rage_2"}, {"damage", "base_2"}, {"base", "2"}, {"extra", "base * 2"}}
	if err := r.validate(nil); err != nil || !slices.Equal(r.Formulas, want) {
		t.Errorf("the formulas are %q: %v", r.Formulas, err)
	}
}

func TestCompletions(t *testing.T) {
	d := heroes()
	for typed, want := range map[string]string{
		"2 * b.a": "b.atk b.accuracy b.armour b.attack_type b.armour_type", "lev": "level", "1 + ba": "base",
		"fl": "FLOOR(", "at": "attack a.atk a.attack_type b.atk b.attack_type", `table( "E`: `"Elements"`,
		"level": "", "2d": "", `a.element = "F`: "", "1 + ": "",
	} {
		_, found := d.Completions(typed, &d.Classes[0], nil)
		var texts []string
		for _, c := range found {
			texts = append(texts, c.Text)
		}
		if got := strings.Join(texts, " "); got != want {
			t.Errorf("%q offers %q, not %q", typed, got, want)
		}
	}
	if _, found := d.Completions("b.at", &d.Classes[0], &d.Classes[1]); found[0].Detail != "Ogre’s Attack: 20" {
		t.Errorf("it offers %v", found)
	}
}

func TestEachMendOfAnUnknownNameGivesValidRules(t *testing.T) {
	for text, want := range map[string][]string{
		"b.atc + 1":                   {"Use b.atk", "Make atc a stat"},
		"might * might":               {"Make might a stat", "A variable", "A line"},
		`IF(b.race = "Orc", 2, 1)`:    {"Make race a stat"},
		`HAS("é", "é") + a.攻撃力 + 1.5`: {"Make 攻撃力 a stat"},
	} {
		d := heroes()
		mistake, _ := errors.AsType[*rules.Error](d.TryRules(func(r *Roster) { r.SetFormula("damage", text) }))
		var labels []string
		for _, mend := range d.Mends("damage", text, mistake) {
			mended := d.Clone()
			if mend.Define != nil {
				mend.Define(&mended.Roster)
			}
			mended.SetFormula("damage", mend.Text)
			if mended.Validate() == nil {
				labels = append(labels, mend.Label)
			}
		}
		for _, label := range want {
			if !slices.Contains(labels, label) {
				t.Errorf("%q is mended by %q, and not by %q", text, labels, label)
			}
		}
	}
}

func TestAStatThatBecomesWholeKeepsItsLocksAndTheLimitsThatSuitIt(t *testing.T) {
	d := Design{Roster: Roster{Classes: []Class{NewClass("Hero", 10, 1, 1)}}}
	d.AddStat(OwnStat{Key: "atk"})
	hero := &d.Classes[0]
	hero.Locked.Set("atk", true)
	hero.Limits.Set("atk", Limits{0, 5, 0.5})
	d.Limits.Set("atk", Limits{0, 9, 1})
	d.SetStatKind(0, WholeStat)
	if err := d.Validate(); err != nil || !hero.Locked.Of("atk") || !hero.Limits.IsEmpty() || d.Limits.IsEmpty() {
		t.Errorf("the roster is %+v: %v", d.Roster, err)
	}
}
