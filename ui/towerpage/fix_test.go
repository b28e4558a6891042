package towerpage_test

import (
	"reflect"
	"strings"
	"testing"

	"ballast/app/project"
	"ballast/ui/form"
	"ballast/ui/uitest"
)

// lopsided opens a level where the player can buy three turrets that fire once a wave.
// Each of three creeps has 350 HP and takes fourfold damage from one turret, so it
// would take one of each. But the Cannon deals 160 in place of 100, and wins without the others.
func lopsided(t *testing.T) *uitest.Designer {
	d := emptyLevel(t)
	d.Window.Env().Edit("set the level up", func(p *project.Project) {
		p.Turrets = nil
		for _, name := range []string{"Sling", "Bow", "Cannon"} {
			turret := project.NewTurret(name)
			turret.Damage, turret.Reload, turret.Range, turret.AttackType = 100, 100, 5, name
			p.Turrets = append(p.Turrets, turret)
		}
		p.Creeps = nil
		wave := project.Wave{}
		for i, name := range []string{"Rat", "Bat", "Ogre"} {
			creep := project.NewCreep(name)
			creep.HP, creep.ArmourType = 350, name
			p.Creeps = append(p.Creeps, creep)
			p.Bonuses = append(p.Bonuses, project.Bonus{AttackType: p.Turrets[i].Name, ArmourType: name, Multiplier: 4})
			wave.Groups = []project.Group{{Creep: name, Count: 1}}
			p.Levels[0].Waves = append(p.Levels[0].Waves, wave)
		}
		p.Turrets[2].Damage, p.Levels[0].Lives = 160, 1
	})
	d.Press("Variety")
	return d
}

func tickChange(d *uitest.Designer, about string, on bool) {
	uitest.Find(d, "tick", func(tick *form.Tick) bool { return strings.Contains(tick.Help, about) }).SetChecked(on)
	d.Settle()
}

// With two Cannon tiers that each win alone, the proposal changes both, and one alone is not enough.
func TestAPartOfAProposalIsTestedAndTheRestLocked(t *testing.T) {
	d := lopsided(t)
	d.Window.Env().Edit("add a tier", func(p *project.Project) {
		p.Turrets[2].Price = 59
		p.Turrets[p.AddTier(2)] = p.Turrets[2]
		p.Turrets[3].Name, p.Turrets[3].Price, p.Turrets[3].UpgradesTo = "Cannon 2", 60, nil
		for i := range p.Turrets {
			p.Turrets[i].LockAll(true)
			p.Turrets[i].Locked.Set("damage", false)
		}
	})
	d.Press("Fix it")
	d.Sees("With 2 changes", "Cannon 2 damage", "160 → 115")
	tickChange(d, "Cannon 2’s", false)
	d.Sees("can be won with only one or two", "Apply 1 change")
	d.Press("Lock it and search again")
	if turrets := d.Project().Turrets; !turrets[3].Locked.Of("damage") || turrets[2].Locked.Of("damage") {
		t.Errorf("the locks are %v and %v", turrets[2].LockedKeys(), turrets[3].LockedKeys())
	}
}

func TestFixItProposesOnThePageAndIsOneUndoStep(t *testing.T) {
	d := lopsided(t)
	before := d.Project().Turrets
	d.Press("Fix it")
	d.Sees("the variety test passes", "simulated", "Cannon ", " → ")
	if !reflect.DeepEqual(d.Project().Turrets, before) {
		t.Fatal("the proposal changed the project")
	}
	tickChange(d, "Cannon’s", false)
	d.Sees("can be won with only one or two")
	tickChange(d, "Cannon’s", true)
	d.Press("Apply 1 change")
	d.Sees("No win with one or two turret types was found")
	if after := d.Project().Turrets; !reflect.DeepEqual(after[:2], before[:2]) || reflect.DeepEqual(after[2], before[2]) {
		t.Errorf("the turrets are now %v", after)
	}
	d.Press("Undo")
	d.Sees("out of date")
	if !reflect.DeepEqual(d.Project().Turrets, before) {
		t.Error("one undo did not take the change back")
	}
}

func TestWavesEnteredByHandAreUnpinnedFromThePlan(t *testing.T) {
	d := lopsided(t)
	d.Window.Env().Edit("pin the waves", func(p *project.Project) {
		p.Levels[0].Plan.Waves = 3
		_ = p.Levels[0].SetPins("all", true)
	})
	d.Press("Plan")
	d.Press("Unpin all")
	if pinned := d.Project().Levels[0].PinnedWaves(); len(pinned) > 0 {
		t.Errorf("waves %v are still pinned", pinned)
	}
}

func TestFixItKeepsOffALockedTurret(t *testing.T) {
	d := lopsided(t)
	d.Press("Fix it")
	d.Press("Locks and limits")
	d.Press("Lock all")
	d.Press("Done")
	d.Press("Search again")
	if locked := d.Project().Turrets[2].LockedKeys(); len(locked) != len(project.TurretFields) {
		t.Errorf("the Cannon has %v locked", locked)
	}
	d.Sees("No change was found")
}
