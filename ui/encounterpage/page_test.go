package encounterpage_test

import (
	"testing"

	"ballast/app/project"
	"ballast/app/report/encounters"
	"ballast/ui/uitest"
)

// Nobody misses, and the guards strike first. Two guards kill two rats a turn, and fall to three bites each.
const guardsAndRats = `
rules = { order = "first", clock = "turns" }
class = [{ name = "Guard", hp = 15, damage = 5 }, { name = "Rat", hp = 5, damage = 5 }]
`

func TestAnEncounterIsBuiltFromTheRoster(t *testing.T) {
	d := uitest.Open(t, guardsAndRats)
	d.Press("Encounters")
	d.Press("Add an encounter")
	d.Sees("The party wins 100% of the time", "Guard 2", "Rat 2")

	// Of five rats three bite, and a guard falls. Two and then one bite the other, which is enough.
	if caption := d.Chart(encounters.ByEnemiesID).Block().Caption; caption != "The party wins at least half the time against up to 4 × Rat; it now faces 2" {
		t.Errorf("the caption is %q", caption)
	}
	d.Type(project.CountField.Label, "1")
	d.Choose("The weakest")
	if got := d.Project().Encounters[0]; got.Summary() != "Guard v 2 × Rat" || project.EnemyPicks[got.Targeting].Key != "weakest" {
		t.Errorf("the encounter is %+v", got)
	}

	d.Press("Watch a fight")
	d.Sees("This time the party wins", "Guard hits Rat 1 for 5, and Rat 1 falls")
	d.Press("Close")

	d.Press("Make it a target")
	d.Sees("The party wins New encounter: 75% to 90%")
	d.Press("Done")
	if targets := d.Project().Targets; len(targets) != 1 || targets[0].Encounter != "New encounter" {
		t.Errorf("the targets are %+v", targets)
	}
	d.Press("Encounters")
	d.Press("Take these out")
	d.Sees("One side has nobody on it")
}

func TestClassesThatAreRenamedOrDeletedAreFollowed(t *testing.T) {
	d := uitest.OpenExample(t, "heroes")
	d.Type("The name", "Paladin")
	d.Press("Encounters")
	d.Sees("Paladin falls most often")
	d.Chart(encounters.ByVariableID)
	d.Press("Classes")
	d.Press("Delete this class")
	if got := d.Project().Encounters[0].SideText(project.Party); got != "Ranger, Cleric" {
		t.Errorf("the party is %s", got)
	}
}

func TestANewEncounterStartsWithTheTaggedParty(t *testing.T) {
	d := uitest.Open(t, `class = [
  { name = "Guard", hp = 15, damage = 5, tags = ["Heroes"] }, { name = "Rat", hp = 5, damage = 5 },
  { name = "Monk", hp = 9, damage = 5, tags = ["Heroes"] }, { name = "Dragon", hp = 500, damage = 50 },
]`)
	d.Press("Encounters")
	d.Press("Add an encounter")
	d.Sees("Guard", "Monk", "Rat 2")
	if e := d.Project().Encounters[0]; e.Sizes() != "2 v 2" || e.Sides[project.Party][1].Class != "Monk" {
		t.Errorf("the encounter is %+v", e)
	}
}
