package project_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ballast/app/project"
	"ballast/app/store"
	"ballast/assets"
	"ballast/solver/hexsim"
)

func TestRenamingAndDeletingKeepADefenceValid(t *testing.T) {
	stadium, _, err := store.OpenExample(assets.TowerExample)
	if err != nil {
		t.Fatal(err)
	}
	stadium.Turrets[0].UpgradesTo, stadium.Levels[0].Plan.Creep = []string{"Rapid"}, "Runner"
	rapid.Check(t, func(t *rapid.T) {
		p := stadium.Clone()
		for range 6 {
			turret, creep := rapid.IntRange(0, len(p.Turrets)-1).Draw(t, "turret"), rapid.IntRange(0, len(p.Creeps)-1).Draw(t, "creep")
			switch rapid.IntRange(0, 3).Draw(t, "edit") {
			case 0:
				p.RenameTurret(turret, project.FreeName("Renamed", project.Names(p.Turrets)))
			case 1:
				p.RenameCreep(creep, project.FreeName("Renamed", project.Names(p.Creeps)))
			case 2:
				p.DeleteTurret(turret)
			case 3:
				p.DeleteCreep(creep)
			}
			if err := p.Validate(); err != nil {
				t.Fatal(err)
			}
		}
	})
	if err := stadium.Validate(); err != nil || stadium.Levels[0].Waves[0].Groups[0].Creep != "Grunt" {
		t.Errorf("editing a clone changed the original: %v", err)
	}
}

func TestResizingALevelKeepsWhatFits(t *testing.T) {
	l := project.NewLevel("Field")
	near, far := hexsim.Tile{Column: 2, Row: 2}, hexsim.Tile{Column: 12, Row: 1}
	l.Walls = []hexsim.Tile{near, far, {Column: 4, Row: 3}}
	if l.Resize(5, 4); l.Base != (hexsim.Tile{Column: 4, Row: 3}) || !slices.Equal(l.Walls, []hexsim.Tile{near}) {
		t.Errorf("the base is at %v, and the walls at %v", l.Base, l.Walls)
	}
	if l.Resize(64, 64); l.Base != (hexsim.Tile{Column: 63, Row: 62}) {
		t.Errorf("the base is at %v", l.Base)
	}
}
