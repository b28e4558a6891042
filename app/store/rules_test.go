package store_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"ballast/app/project"
	"ballast/app/store"
	"ballast/assets"
)

const ownRules = `
STAT = [{ Key = "攻撃", kind = "Whole", default = 3 }, { key = "note", kind = "text", default = "none" }]
variable = [{ key = "level", value = 2, range = { min = 1, max = 9 } }]
table = [{ name = "Ranks", columns = [1, 2.5], rows = [["it's \"odd\"", 4], [7, "", 1.5]], default = 0 }]
rules = { turns = "SWAP", alternate_shots = true, time_limit = 30, clock = "turns" }
limits."攻撃" = { min = 1, max = 9 }

[formulas]
zeta = 'a.攻撃 + TABLE("Ranks", 7, level)'
max_hp = 40
Alpha = "IF(a.note = \"it's\", 1, 2)"
damage = "zeta * alpha"

[[class]]
name = "Imp"
tags = ["Small"]
stats = { "攻撃" = 5, NOTE = "" }
locked = ["攻撃"]
`

func TestOwnRulesAreSavedWholeAndInOrder(t *testing.T) {
	p, err := store.Decode("own.ballast", []byte(ownRules))
	if err != nil {
		t.Fatal(err)
	}
	if got := project.Names(p.Formulas); !slices.Equal(got, []string{"zeta", "max_hp", "Alpha", "damage"}) {
		t.Errorf("the lines are %q", got)
	}
	if imp := p.Classes[0]; imp.HP != 0 || imp.Own[0].Number != 5 || imp.Own[1].Text != "" || !imp.Locked.Of("攻撃") {
		t.Errorf("the class is %+v", imp)
	}
	p.TakeSnapshot("Before", "")
	again, err := store.Decode("saved.ballast", store.Encode(p))
	if err != nil || !reflect.DeepEqual(again.Design, p.Design) || !reflect.DeepEqual(again.Review.Snapshots[0].Design(), p.Design) {
		t.Errorf("it is saved as\n%s\n%v", store.Encode(p), err)
	}
}

func TestFaultsInOwnRulesNameTheirPlace(t *testing.T) {
	for _, tt := range []struct{ old, typed, want string }{
		{`STAT = [`, `stat = [{ key = "HP", kind = "text" }, `, `line 2: stat "HP": key is a built-in stat`},
		{`key = "level"`, `key = "Note"`, `line 3: variable "Note": key is already the name of a stat`},
		{`"攻撃" = 5`, `"攻撃" = 5.5`, `line 17: class "Imp": stats.攻撃 must be a whole number`},
		{`NOTE = ""`, `nope = 1`, `line 17: class "Imp", stats: nope is an unknown key; the nearest known key is note`},
		{`[7, "", 1.5]`, `[7, 1, 2, 3]`, `line 4: table "Ranks": rows must have a cell for each of the 2 columns`},
		{`[1, 2.5]`, `[1, "1.0"]`, `columns have the heading "1.0" twice`},
		{`zeta * alpha`, `zeta * (alpha`, "line 12: formulas: damage has a mistake at character"},
		{"max_hp = 40\n", "", `class "Imp": hp is missing`},
	} {
		text := strings.Replace(ownRules, tt.old, tt.typed, 1)
		if _, err := store.Decode("own.ballast", []byte(text)); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("with %s the error is %v, not %q", tt.typed, err, tt.want)
		}
	}
}

func TestEachTemplateFitsAnyRoster(t *testing.T) {
	templates := store.Templates()
	for i, template := range templates {
		if _, _, err := store.OpenExample(assets.TemplateNames[i]); err != nil || len(template.Classes) < 3 {
			t.Fatalf("%s has %d classes: %v", assets.TemplateNames[i], len(template.Classes), err)
		}
		for _, before := range templates {
			d := before.Clone()
			if d.AdoptRules(template.Roster); d.Validate() != nil || !slices.Equal(project.Names(d.Classes), project.Names(before.Classes)) {
				t.Errorf("%s over %s gives %v", template.Name, before.Name, d.Validate())
			}
		}
	}
}

func TestSlowStillLengthensTheIntervalUnderAnotherTemplate(t *testing.T) {
	gallery := store.Gallery()
	slow := gallery[slices.IndexFunc(gallery, func(g project.GalleryEffect) bool { return g.Name == "Slow" })]
	for _, template := range store.Templates() {
		for _, before := range store.Templates() {
			// The order of the two steps must not matter.
			got, want := before.Clone(), before.Clone()
			got.AddGalleryEffect(slow, []int{0}, 0.5)
			got.AdoptRules(template.Roster)
			want.AdoptRules(template.Roster)
			want.AddGalleryEffect(slow, []int{0}, 0.5)
			if interval := got.FormulaText("interval"); interval != want.FormulaText("interval") || got.Validate() != nil {
				t.Errorf("%s over %s has the interval %q: %v", template.Name, before.Name, interval, got.Validate())
			}
		}
	}
}
