package sheet

import (
	"reflect"
	"testing"

	"ballast/app/project"
)

func twoShips() project.Design {
	var d project.Design
	d.Classes = []project.Class{project.NewClass("Cutter", 100, 10, 0.5), project.NewClass("Barge", 200, 5, 0.75)}
	d.Classes[0].Dice = "1d4"
	d.Classes[0].Locked.Set(project.HP, true)
	d.Classes[1].Limits.Set(project.Damage, project.Limits{Min: 1, Max: 9, Step: 1})
	d.Targets = []project.Target{{Class: "Cutter", Against: "Barge", Value: 0.6, Tolerance: 0.02}}
	return d
}

func TestMergeKeepsWhatTheSheetLacks(t *testing.T) {
	design, want := twoShips(), twoShips()
	want.Classes[0].HP = 120
	got := Pasted("Name,HP,Accuracy\ncutter,120,\nBarge,200,75").Classes(Options{}, design)
	if must(t, got.Err()); !reflect.DeepEqual(got.Roster, want.Roster) || !reflect.DeepEqual(design, twoShips()) {
		t.Errorf("got %+v", got.Roster)
	}
	if want := []Change{{Row: "Cutter", Key: "hp", Label: "Hit points", Before: "100", After: "120"}}; !reflect.DeepEqual(got.Changes, want) {
		t.Errorf("got changes %+v", got.Changes)
	}
	wantNote(t, Pasted("Name,HP\nRaft,5").Classes(Options{}, design).Notes.Errors(), NoColumn, "damage")
}

func TestMergeOfDice(t *testing.T) {
	for text, want := range map[string]string{
		"Name,Damage\nCutter,8":              "1d4", // The sheet says nothing of dice.
		"Name,Damage\nCutter,8\nBarge,2d6":   "",
		"Name,Damage\nCutter,\nBarge,2d6":    "1d4",
		"Name,Damage,Dice\nCutter,8,":        "",
		"Name,Damage,Dice\nCutter,1d6+8,1d8": "1d6+1d8",
	} {
		if got := Pasted(text).Classes(Options{}, twoShips()); got.Err() != nil || got.Roster.Classes[0].Dice != want {
			t.Errorf("%q: got %q, %v", text, got.Roster.Classes[0].Dice, got.Err())
		}
	}
}

func TestMergeFollowsRenames(t *testing.T) {
	design := imported(t, Pasted("id,name,hp,damage\n7,Imp,10,1\n8,Orc,20,2"), Options{})
	design.Targets = []project.Target{{Class: "Imp", Against: "Orc", Value: 0.5}}
	got := Pasted("id,name,hp,damage\n8,Orc,20,2\n7,Sprite,11,1\n9,Imp,30,3").Classes(Options{}, design)
	if want := "Sprite hp=11 damage=1; Orc hp=20 damage=2; Imp hp=30 damage=3"; brief(got.Roster.Classes) != want || got.Roster.Targets[0].Class != "Sprite" {
		t.Errorf("renamed in the sheet: got %s, %+v", brief(got.Roster.Classes), got.Roster.Targets)
	}

	design = twoShips()
	design.RenameClass(0, "Sloop")
	got = Pasted("Name,HP\nCutter,120").Classes(Options{}, design)
	if c := got.Roster.Classes; got.Err() != nil || len(c) != 2 || c[0].Name != "Sloop" || c[0].HP != 120 {
		t.Errorf("renamed in the project: got %s, %v", brief(c), got.Err())
	}
}
