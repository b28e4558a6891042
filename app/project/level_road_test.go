package project_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ballast/app/project"
	"ballast/app/store"
	"ballast/assets"
	"ballast/solver/hexsim"
)

func at(column, row int) hexsim.Tile { return hexsim.Tile{Column: column, Row: row} }

func crossroads(t *testing.T) project.Project {
	p, _, err := store.OpenExample(assets.RoadExample)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestDrawingARoadOnSquares(t *testing.T) {
	l := project.NewLevel("Field")
	l.SetGrid(hexsim.Square)
	l.Walls = []hexsim.Tile{at(2, 1), at(2, 2)}
	expect := func(step string, want ...hexsim.Tile) {
		t.Helper()
		if !slices.Equal(l.Paths[0], want) {
			t.Fatalf("after %s the road is %v, want %v", step, l.Paths[0], want)
		}
	}
	l.AddPath(at(0, 1), at(3, 1))
	l.ExtendPath(0, at(6, 4))
	expect("a click out of line", at(0, 1), at(6, 1), at(6, 4))
	if !slices.Equal(l.Walls, []hexsim.Tile{at(2, 2)}) {
		t.Errorf("the walls are %v", l.Walls)
	}
	l.MoveWaypoint(0, 1, at(7, 0))
	expect("moving the bend", at(0, 0), at(7, 0), at(7, 4))
	l.RemoveWaypoint(0, 1)
	expect("removing the bend", at(0, 0), at(0, 4), at(7, 4))
	if l.RemovePath(0); l.Entrance != at(0, 0) || l.Base != at(7, 4) {
		t.Errorf("without its road the level runs from %v to %v", l.Entrance, l.Base)
	}
}

// The window refuses an edit that leaves a level invalid. Only one that shrinks a road to nothing may.
func TestEditsOfRoadsKeepALevelValid(t *testing.T) {
	example := crossroads(t)
	rapid.Check(t, func(t *rapid.T) {
		p := example.Clone()
		l := &p.Levels[0]
		for range 8 {
			road := rapid.IntRange(0, len(l.Paths)-1).Draw(t, "road")
			waypoint := rapid.IntRange(0, len(l.Paths[road])-1).Draw(t, "waypoint")
			tile := rapid.SampledFrom(l.Field().Tiles()).Draw(t, "tile")
			switch rapid.IntRange(0, 5).Draw(t, "edit") {
			case 0:
				l.ExtendPath(road, tile)
			case 1:
				l.MoveWaypoint(road, waypoint, tile)
			case 2:
				l.RemoveWaypoint(road, waypoint)
			case 3:
				l.SetGrid(1 - l.Grid)
			case 4:
				l.Resize(float64(tile.Column+3), float64(tile.Row+3))
			case 5:
				l.RemovePath(road)
			}
			if slices.ContainsFunc(l.Paths, func(r hexsim.Road) bool { return len(r) < 2 }) {
				return
			}
			if err := p.Validate(); err != nil {
				t.Fatal(err)
			}
			if len(l.Paths) == 0 {
				return
			}
		}
	})
}

func TestFamilies(t *testing.T) {
	var d project.Defence
	d.Turrets = []project.Turret{project.NewTurret("Archer"), project.NewTurret("Mage")}
	second := d.AddTier(0)
	d.AddTier(second)
	d.AddTier(second)
	if got := project.Names(d.Turrets); !slices.Equal(got, []string{"Archer", "Archer 2", "Archer 3", "Archer 3b", "Mage"}) {
		t.Fatalf("the turrets are %q", got)
	}
	tier := func(turret, from, depth int) project.Tier {
		return project.Tier{Turret: turret, From: from, Depth: depth}
	}
	want := []project.Family{{tier(0, -1, 0), tier(1, 0, 1), tier(2, 1, 2), tier(3, 1, 2)}, {tier(4, -1, 0)}}
	if got := d.Families(); !reflect.DeepEqual(got, want) {
		t.Errorf("the families are %v", got)
	}
	if got := d.LowerTierChoices(second); !slices.Equal(got, []int{0, 4}) {
		t.Errorf("Archer 2 could be an upgrade of %v", got)
	}
	if d.DeleteTurret(second); !slices.Equal(d.Turrets[0].UpgradesTo, []string{"Archer 3", "Archer 3b"}) {
		t.Errorf("without its second tier, Archer upgrades to %q", d.Turrets[0].UpgradesTo)
	}
	d.Turrets[1].SetUpgrade("Archer", true)
	if got := slices.Concat(d.Families()...); len(got) != len(d.Turrets) {
		t.Errorf("with a ring of upgrades, the tiers are %v", got)
	}
}

func TestADifficultyMultipliesACopy(t *testing.T) {
	p := crossroads(t)
	p.Levels[0].Hard = project.Multipliers{HP: 1.25, Speed: 1.1, Bounty: 0.1, Price: 1.08, Coins: 0.5, Lives: 0.001}
	p.Levels[0].Waves[0].Groups[0].HP = 10
	before := p.Clone()
	hard := p.AtDifficulty(0, project.Hard)
	goblin, level := hard.Creeps[0], hard.Levels[0]
	got := []float64{goblin.HP, goblin.Speed, goblin.Bounty, hard.Turrets[0].Price, level.Coins, level.Lives, level.Waves[0].Bonus, level.Waves[0].Groups[0].HP}
	if want := []float64{50, 1.21, 1, 76, 240, 1, 5, 13}; !slices.Equal(got, want) {
		t.Errorf("on hard: %v, want %v", got, want)
	}
	if !reflect.DeepEqual(p, before) {
		t.Error("the project changed")
	}
}

func TestALevelsOnlyTurretCannotBeDeleted(t *testing.T) {
	p := crossroads(t)
	p.Levels[0].Turrets = []string{"Mage"}
	mage := project.Index(p.Turrets, "Mage")
	if p.CheckTurretSpare(mage) == nil || p.CheckTurretSpare(mage+1) != nil {
		t.Error("only the Mage should be needed")
	}
	if p.DeleteTurret(mage); p.Clone().Validate() == nil {
		t.Errorf("the level now allows the Archer: %v", p.Levels[0].Allows("Archer"))
	}
}

func TestSplitsMustEnd(t *testing.T) {
	for want, change := range map[string]func(slime, droplet *project.Creep){
		"split without end":      func(_, droplet *project.Creep) { droplet.SplitsInto = []string{"Slime"} },
		`the nearest is "Slime"`: func(_, droplet *project.Creep) { droplet.SplitsInto = []string{"Slim"} },
		"leads to 1001000 creeps": func(slime, droplet *project.Creep) {
			slime.SplitCount, droplet.SplitCount, droplet.SplitsInto = 1000, 1000, []string{"Goblin"}
		},
		"wave 18: groups split into 144000 creeps": func(slime, _ *project.Creep) {
			slime.SplitCount, slime.SplitsInto = 750, []string{"Droplet", "Goblin"}
		},
	} {
		p := crossroads(t)
		change(&p.Creeps[project.Index(p.Creeps, "Slime")], &p.Creeps[project.Index(p.Creeps, "Droplet")])
		if err := p.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %s", err, want)
		}
	}
}
