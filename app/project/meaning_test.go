package project_test

import (
	"math"
	"reflect"
	"testing"

	"ballast/app/project"
	"ballast/app/store"
)

const warband = `format = 1
stat = [{key = "atk"}]
class = [
  {name = "Knight", hp = 30, tags = ["Heroes"], stats = {atk = 6}},
  {name = "Rogue", hp = 20, tags = ["heroes", "Sly"], stats = {atk = 7}},
  {name = "Ogre", hp = 50, tags = ["Monsters"], stats = {atk = 4}},
]
target = [{group = "Heroes", against_group = "Monsters", win = 0.6}]
formulas = {damage = 'a.atk + HAS(b.tags, "HEROES") + (b.name = "Heroes")'}
`

func decoded(t *testing.T, text string) project.Project {
	t.Helper()
	p, err := store.Decode("game.ballast", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestDeletingTheOnlyClassThatMayChangeFreesNoOther(t *testing.T) {
	for _, steering := range []string{`only = ["Ogre"]`, `only_tag = "Monsters"`} {
		p := decoded(t, warband+"[steer]\n"+steering)
		p.DeleteClass(2)
		p = decoded(t, string(store.Encode(p)))
		if p.Steering.Allows(&p.Classes[0]) {
			t.Errorf("%s: the Knight may now change", steering)
		}
		p.Steering.Toggle("Knight")
		if !p.Steering.Allows(&p.Classes[0]) || p.Steering.Allows(&p.Classes[1]) {
			t.Errorf("%s: choosing the Knight gives %+v", steering, p.Steering)
		}
	}
}

func TestAllThatNamesATagFollowsItsRename(t *testing.T) {
	p := decoded(t, warband+"[steer]\nonly_tag = \"Heroes\"")
	for _, refused := range []string{"", "*", "monsters", "Good, Bad"} {
		if p.CheckTagName("Heroes", refused) == nil {
			t.Errorf("%q is taken as a name", refused)
		}
	}
	p.RenameTag("Heroes", "Party")
	got := []string{p.Classes[0].TagList(), p.Classes[1].TagList(), p.Targets[0].Group, p.Steering.OnlyTag, p.FormulaText("damage")}
	want := []string{"Party", "Party, Sly", "Party", "Party", `a.atk + HAS(b.tags, "Party") + (b.name = "Heroes")`}
	if !reflect.DeepEqual(got, want) || p.Validate() != nil {
		t.Errorf("got %q, %v", got, p.Validate())
	}
}

func TestRestoringAStatsOldNameKeepsItsEngineField(t *testing.T) {
	p := decoded(t, warband)
	want := []project.FieldName{{Key: "stats.atk", Name: "AttackPower"}}
	p.Sheets.RememberExport(project.EngineExport{Table: "classes"}.Naming(want[0]))
	p.TakeSnapshot("Live", "")
	p.NameStat(0, "power")
	p.Classes[0].Own[0].Number++
	p.Restore(p.Review.Snapshots[0].Design())
	if got := p.Sheets.Exports[0].Fields; !reflect.DeepEqual(got, want) {
		t.Errorf("the fields are %+v", got)
	}
}

func TestATargetForAKillStartsFromARoundResult(t *testing.T) {
	for result, want := range map[float64]project.Band{0.437: {Min: 0.4, Max: 0.48}, 1.62: {Min: 1.4, Max: 1.8}, 312: {Min: 280, Max: 340}, math.Inf(1): {Min: 9, Max: 11}} {
		var target project.Target
		target.SetMeasure(project.TimeToKill)
		target.StartFrom(result)
		if target.Accepts() != want {
			t.Errorf("from %v it accepts %v, want %v", result, target.Accepts(), want)
		}
	}
}
