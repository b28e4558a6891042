package review_test

import (
	"encoding/json"
	"strings"
	"testing"

	"ballast/app/project"
)

// ownGame has luck in it, so that every change of a stat that is read moves a fight.
const ownGame = `
stat = [{key = "atk"}, {key = "def"}]
variable = [{key = "level", value = 1}]
table = [{name = "Pairs", columns = ["Knight", "Rogue"], rows = [["Knight", 0, 1], ["Rogue", 1, 0]], default = 0}]
class = [{name = "Knight", hp = 30, stats = {atk = 6, def = 2}}, {name = "Rogue", hp = 30, stats = {atk = 7, def = 1}}]
[formulas]
base = "a.atk - b.def + level"
roll = "base + d6"
damage = 'roll + TABLE("Pairs", a.name, b.name)'`

func TestABuffIsJudgedRightWhenStatsWereMovedOrAdded(t *testing.T) {
	for name, change := range map[string]func(*project.Design){
		"moved": func(d *project.Design) { d.MoveStat(0, 1) },
		"added": func(d *project.Design) {
			d.AddStat(project.OwnStat{Key: "luck"})
			d.MoveStat(2, 0)
		},
	} {
		_, c := compare(t, edited(t, design(t, ownGame), func(d *project.Design) {
			change(d)
			*d.Field("atk").Ref(&d.Classes[0]) = 5
		}))
		if len(c.Notes) == 0 || c.Notes[0].Name != "Knight" || c.Notes[0].Group != "Nerfs" {
			t.Errorf("%s: less attack is not a nerf: %+v", name, c.Notes)
		}
	}
}

func TestAStatThatAFormulaReadsIsNeverIdle(t *testing.T) {
	before := design(t, ownGame)
	before.SetFormula("roll", "base + d6 * a.crit_multiplier")
	_, c := compare(t, edited(t, before, func(d *project.Design) { d.Classes[0].CritMultiplier = 3 }))
	if got := notesOf(c); !strings.HasPrefix(got, "Knight: crit multiplier ×2 → ×3.") {
		t.Errorf("the notes are %q", got)
	}
}

func TestPeopleReadFlatnessAndProgramsReadK(t *testing.T) {
	_, c := compare(t, edited(t, design(t, smallGame), func(d *project.Design) { d.Curves[0].K = 0.8 }))
	if got := notesOf(c); !strings.HasPrefix(got, "Volley: flatness 50% → 20%.") {
		t.Errorf("the notes are %q", got)
	}
	text, err := json.Marshal(c.Changes)
	if err != nil || !strings.Contains(string(text), `"stat":"k","before":0.5,"after":0.8`) {
		t.Errorf("the changes are %s, %v", text, err)
	}
}

func TestPlayersHearNothingOfRenamedStatsAndLines(t *testing.T) {
	renameAll := func(d *project.Design) {
		d.RenameStat(0, "power")
		d.RenameStat(1, "DEF")
		d.RenameVariable(0, "rank")
		d.RenameTable(0, "Rivals")
		d.RenameFormula(0, "raw")
		d.RenameFormula(1, "rolled")
	}
	_, c := compare(t, edited(t, design(t, ownGame), renameAll))
	if len(c.Changes) != 6 || len(c.Notes) > 0 || len(c.Matchups) > 0 {
		t.Errorf("six renames are the changes %+v, and the notes\n%s", c.Changes, notesOf(c))
	}

	_, c = compare(t, edited(t, design(t, ownGame), func(d *project.Design) {
		renameAll(d)
		*d.Field("power").Ref(&d.Classes[0]) = 7
	}))
	if len(c.Notes) != 1 || !strings.HasPrefix(notesOf(c), "Knight: power 6 → 7.") {
		t.Errorf("the notes are\n%s", notesOf(c))
	}
}

func TestAFormulaThatMovesToAnotherDrivingLineIsNoRename(t *testing.T) {
	before := design(t, ownGame)
	before.SetFormula("shots", "2")
	_, c := compare(t, edited(t, before, func(d *project.Design) {
		d.SetFormula("shots", "")
		d.SetFormula("interval", "2")
	}))
	if got := notesOf(c); got != "Rules: interval none → 2, shots 2 → none." {
		t.Errorf("the notes are %q", got)
	}
}

func TestAnOwnStatMayBeNamedLikeAKeyOfAClass(t *testing.T) {
	before := design(t, ownGame)
	before.RenameStat(0, "locked")
	before.RenameStat(1, "present")
	pair := edited(t, before, func(d *project.Design) { *d.Field("present").Ref(&d.Classes[0]) = 3 })
	if _, c := compare(t, pair); len(c.Changes) != 1 || !strings.HasPrefix(notesOf(c), "Knight: present 2 → 3.") {
		t.Errorf("the changes are %+v", c.Changes)
	}
	if got := pair.ChangedStats("class", "Knight"); len(got) != 1 || got[0] != "present" {
		t.Errorf("the changed stats are %v", got)
	}
}

func TestATableGivesNoClassAwayThatIsOutOfPlay(t *testing.T) {
	before := design(t, ownGame)
	before.AddClass(2, project.NewClass("Secret", 90, 0, 1))
	before.Classes[2].Benched = true
	table := &before.Tables[0]
	table.AddRow()
	table.AddColumn()
	table.Rows[2].Heading, table.Columns[2] = "Secret", "secret"
	_, c := compare(t, edited(t, before, func(d *project.Design) {
		rows, two := d.Tables[0].Rows, project.TableCell{Value: 2, IsSet: true}
		rows[2].Cells[0], rows[0].Cells[2], rows[0].Cells[1] = two, two, two
	}))
	if got := notesOf(c); got != "Pairs: Knight against Rogue 1 → 2." {
		t.Errorf("the notes are %q", got)
	}

	before.SetFormula("damage", `roll + TABLE("Pairs", "Secret", b.name)`)
	if shown := before.Disclosed(project.Disclosure{}); len(shown.Tables[0].Rows) != 3 {
		t.Error("a row that fights in play read was left out")
	}
}

func TestLookingAtAnotherLevelIsNoChange(t *testing.T) {
	before := design(t, ownGame)
	before.Variables[0].Range = project.Limits{Min: 1, Max: 20, Step: 1}
	lookAtLevel9 := func(d *project.Design) { d.Variables[0].Value = 9 }
	if _, c := compare(t, edited(t, before, lookAtLevel9)); len(c.Changes)+len(c.Matchups)+len(c.Notes) > 0 {
		t.Errorf("the changes are %+v, and the matchups %+v", c.Changes, c.Matchups)
	}
	before.Variables[0].SetFree(true)
	if _, c := compare(t, edited(t, before, lookAtLevel9)); notesOf(c) != "Rules: level 1 → 9." {
		t.Errorf("for a number that is tuned, the notes are %q", notesOf(c))
	}
}
