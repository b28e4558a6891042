package sheet

import (
	"slices"
	"strings"
	"testing"

	"ballast/app/project"
	"ballast/solver/hexsim"
)

func TestAnEmptyLevelTakesOnTheScaleOfTheSheets(t *testing.T) {
	const turrets = "Tower,Cost,Damage,Reload,Range\nBolt,7000,900,0.6,3\nMortar,14000,3000,2,4\n"
	var empty project.Design
	empty.AddFirstLevel()
	d := taken(t, turrets, Keep, empty).Design
	d = taken(t, "Creep,HP,Speed,Bounty\nGnawer,4000,1.5,500\n", Keep, d).Design
	if names := append(project.Names(d.Turrets), project.Names(d.Creeps)...); !slices.Equal(names, []string{"Bolt", "Mortar", "Gnawer"}) {
		t.Errorf("the project has %q", names)
	}
	d.AddLevel()
	for _, l := range d.Levels {
		if l.Coins != 3*7000 || l.Plan.Total != 30*7000 {
			t.Errorf("%s starts with %v of %v coins", l.Name, l.Coins, l.Plan.Total)
		}
	}
	empty.Turrets[0].Damage++
	if d = taken(t, turrets, Keep, empty).Design; len(d.Turrets) != 3 || d.Levels[0].Coins != empty.Levels[0].Coins {
		t.Errorf("with a turret of her own, it has %q and %v coins", project.Names(d.Turrets), d.Levels[0].Coins)
	}
}

func TestWavesWithRoadsBonusesAndTheCreepsOwnBounty(t *testing.T) {
	d := taken(t, "Creep,HP,Speed,Bounty,Splits into\nSlime,40,1,4,Drop; Bat\nDrop,9,1,1,\nBat,20,2,3,\n", Keep, project.Design{}).Design
	if got := d.Creeps[0].SplitsInto; !slices.Equal(got, []string{"Drop", "Bat"}) {
		t.Fatalf("Slime splits into %q", got)
	}
	d.AddLevel()
	d.Levels[0].AddPath(hexsim.Tile{}, hexsim.Tile{Row: 4})
	d.Levels[0].AddPath(hexsim.Tile{Column: 2}, hexsim.Tile{Row: 4})

	const waves = "Wave,Creep,Count,Bounty,Path,Bonus\n1,Slime,5,,2,25\n1,Bat,2,0,1,\n2,Slime,6,7,3,30\n"
	im := taken(t, waves, Keep, d)
	d = im.Design
	first, second := &d.Levels[0].Waves[0], d.Levels[0].Waves[1]
	got := []float64{d.BountyOf(first.Groups[0]), d.BountyOf(first.Groups[1]), d.BountyOf(second.Groups[0]), first.Bonus, second.Bonus}
	if want := []float64{4, 0, 7, 25, 30}; !slices.Equal(got, want) || first.Groups[0].Path != 1 {
		t.Errorf("bounties and bonuses are %v, want %v; the first wave is %+v", got, want, first)
	}
	if !slices.ContainsFunc(im.Notes, func(n Note) bool { return strings.Contains(n.Text, "has no road 3") }) {
		t.Errorf("the notes are %v", im.Notes)
	}

	first.Bonus = 40
	u := overwritten(Pasted(waves), d, false, project.Mapping{Kind: WaveKind})
	if want := "1,Slime,5,,2,40\n1,Bat,2,0,1,\n"; !strings.Contains(string(u.Data), want) {
		t.Errorf("updated to %s with %v", u.Data, u.Notes)
	}
}
