package project

import (
	"fmt"
	"slices"
	"testing"
)

// rivals has rules that know its classes by name.
func rivals() Design {
	d := heroes()
	d.Tables = []Table{{Name: "Grudge", Columns: []string{"hero", "Ogre"}, Rows: []TableRow{
		{"Hero", []TableCell{{1, true}, {2, true}}}, {"Ogre", []TableCell{{3, true}, {4, true}}},
	}}}
	d.SetFormula("damage", `TABLE("Grudge", a.name, b.name) + (a.name = "OGRE") + ("Ogre" <> B.Name) + (a.element = "Fire")`)
	return d
}

func wantRules(t *testing.T, d Design, damage, table string) {
	t.Helper()
	if err := d.Validate(); err != nil {
		t.Fatal(err)
	}
	if got := d.Formulas[d.FormulaIndex("damage")].Text; got != damage {
		t.Errorf("damage is %s", got)
	}
	if got := fmt.Sprint(d.Tables[0].solver().Rows, d.Tables[0].Columns, d.Tables[0].solver().Cells); got != table {
		t.Errorf("the table is %s", got)
	}
}

func TestFormulasAndTablesFollowARenamedClass(t *testing.T) {
	d := rivals()
	d.RenameClass(1, `"Big" Troll`)
	wantRules(t, d, `TABLE("Grudge", a.name, b.name) + (a.name = """Big"" Troll") + ("""Big"" Troll" <> B.Name) + (a.element = "Fire")`,
		`[Hero "Big" Troll] [hero "Big" Troll] [[1 2] [3 4]]`)

	// "Fire" is an element too, so its headings stay for whatever looks that up.
	d.RenameClass(1, "Fire")
	d.RenameClass(1, "Imp")
	wantRules(t, d, `TABLE("Grudge", a.name, b.name) + (a.name = "Imp") + ("Imp" <> B.Name) + (a.element = "Fire")`,
		`[Hero Fire Imp] [hero Fire Imp] [[1 2 2] [3 4 4] [3 4 4]]`)
}

func TestTwoClassesSwapNamesInTheRules(t *testing.T) {
	d := rivals()
	d.Classes[0].Name, d.Classes[1].Name = "Ogre", "Hero"
	d.FollowClassNames(map[string]string{"Hero": "Ogre", "Ogre": "Hero"})
	wantRules(t, d, `TABLE("Grudge", a.name, b.name) + (a.name = "Hero") + ("Hero" <> B.Name) + (a.element = "Fire")`,
		`[Ogre Hero] [Ogre Hero] [[1 2] [3 4]]`)
}

func TestDisclosedRulesDoNotNameAClassOutOfPlay(t *testing.T) {
	d := rivals()
	d.Classes[1].Benched = true
	wantRules(t, d.Disclosed(Disclosure{}),
		`TABLE("Grudge", a.name, b.name) + (a.name = "a class out of play") + ("a class out of play" <> B.Name) + (a.element = "Fire")`,
		`[Hero] [hero] [[1]]`)
}

func TestADeletedVariableLeavesItsTargets(t *testing.T) {
	d := heroes()
	d.Variables = append(d.Variables, Variable{Key: "distance"})
	level := Setting{"level", []float64{1, 10}}
	d.Targets = []Target{{Class: "Hero", Value: 0.5, At: NewSettings(level, Setting{"distance", []float64{5}})}}
	d.DeleteVariable(1)
	if err := d.Validate(); err != nil || d.Targets[0].At != NewSettings(level) {
		t.Errorf("the target holds at %v: %v", d.Targets[0].At.All(), err)
	}
}

func TestATemplateKeepsTheMeasureOfHerLimits(t *testing.T) {
	d := heroes()
	d.Rules.Change = ByRange
	if d.AdoptRules(Roster{Rules: Rules{Change: Relative}}); d.Rules.Change != ByRange {
		t.Error("changes are now relative")
	}
}

func TestAStatKeepsItsEngineField(t *testing.T) {
	p := Project{Design: heroes()}
	p.Sheets.Exports = []EngineExport{{Table: "classes", Fields: []FieldName{{"stats.atk", "Might"}, {"stats.sight", ""}}}}
	p.NameStat(0, "vigour")
	if got, want := p.Sheets.Exports[0].Fields, []FieldName{{"stats.sight", ""}, {"stats.vigour", "Might"}}; !slices.Equal(got, want) {
		t.Errorf("after a rename the fields are %v", got)
	}
	p.DeleteStat(2)
	if got, want := p.Sheets.Exports[0].Fields, []FieldName{{"stats.vigour", "Might"}}; !slices.Equal(got, want) {
		t.Errorf("after a deletion the fields are %v", got)
	}
}

func TestMoreColumnsOfNotesStayPrivate(t *testing.T) {
	d := heroes()
	d.Stats[1].Label = "Element notes" // A formula reads it.
	for i, label := range []string{"Dev comment", "TODO", "Faction", "design_notes", "Banknote", "Комментарий", "策划备注"} {
		d.AddStat(OwnStat{Key: fmt.Sprint("s", i), Label: label, Kind: TextStat})
	}
	if got := Names(d.Disclosed(Disclosure{}).Stats); !slices.Equal(got, []string{"atk", "element", "sight", "s2", "s4"}) {
		t.Errorf("a hand-out has the stats %v", got)
	}
	if got := d.Disclosed(Disclosure{Notes: true}).Stats; len(got) != len(d.Stats) {
		t.Errorf("with notes it has %v", got)
	}
}
