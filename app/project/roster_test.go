package project

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func ships() Design {
	d := Design{Roster: Roster{Classes: []Class{NewClass("Battleship", 200, 15, 0.5), NewClass("Cruiser", 130, 11, 0.7), NewClass("Destroyer", 70, 8, 0.9)}}}
	d.Bonuses = []Bonus{{Attacker: "Destroyer", Defender: "Battleship", Multiplier: 1.3}}
	d.TargetRing()
	return d
}

func TestRenameKeepsIdentityAndReferences(t *testing.T) {
	d := ships()
	d.RenameClass(2, "Corvette")
	if d.Classes[2].Identity() != "Destroyer" || d.Bonuses[0].Attacker != "Corvette" || d.Targets[1].Against != "Corvette" || d.Targets[2].Class != "Corvette" {
		t.Errorf("after the rename: %+v", d.Roster)
	}
	d.AddClass(3, NewClass("Destroyer", 1, 1, 1))
	if d.Classes[3].Identity() == "Destroyer" {
		t.Error("a new class took over the identity of a renamed one")
	}
}

func TestDeleteTakesItsTargetsAndBonuses(t *testing.T) {
	d := ships()
	d.DeleteClass(2)
	if len(d.Bonuses) != 0 || len(d.Targets) != 1 || d.Targets[0].Against != "Cruiser" {
		t.Errorf("after the deletion: %+v", d.Roster)
	}
}

func TestScaleMovesByAtLeastOneStep(t *testing.T) {
	c := NewClass("Imp", 130, 3, 0.95)
	for _, stat := range PlainStats {
		c.Scale(BuiltIn(stat), 1.1)
	}
	if c.HP != 143 || c.Damage != 4 || c.Accuracy != 1 {
		t.Errorf("+10%% gives %v, %v, %v", c.HP, c.Damage, c.Accuracy)
	}
}

func TestSetRoll(t *testing.T) {
	for typed, want := range map[string]Class{"2d6+3": {Damage: 3, Dice: "2d6"}, "8-12": {Damage: 7, Dice: "1d5"}, "2d6": {Damage: 5, Dice: "2d6"}, "": {Damage: 5}} {
		c := Class{Damage: 5, Dice: "1d4"}
		if err := c.SetRoll(typed); err != nil || c.Damage != want.Damage || c.Dice != want.Dice {
			t.Errorf("%q gives damage %v and dice %q, %v", typed, c.Damage, c.Dice, err)
		}
	}
}

func TestEveryEditLeavesTheRosterValid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := ships()
		for range 20 {
			name := rapid.SampledFrom([]string{"Battleship", "Cruiser", "Cruiser 2", "=1+1"}).Draw(t, "name")
			i := rapid.IntRange(0, len(d.Classes)-1).Draw(t, "class")
			rapid.SampledFrom([]func(){
				func() { d.AddClass(i, NewClass(name, rapid.Float64Range(0.01, 1e6).Draw(t, "hp"), 0, 1)) },
				func() { d.AddClass(i+1, d.Classes[i]) },
				func() { d.RenameClass(i, FreeName(name, Names(d.Classes))) },
				func() { d.DeleteClass(i); d.AddClass(0, NewClass(name, 1, 1, 1)) },
				func() { d.Classes[i].Scale(ClassFields[i%len(ClassFields)], 0.9) },
				func() { d.Steering.Toggle(d.Classes[i].Name) },
				func() { d.SetTypeBonus("Pierce", name, float64(i)) },
				d.FillLimits, d.TargetRing, d.TargetEveryoneEven,
			}).Draw(t, "edit")()
			if err := d.Validate(); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestTypeBonusOfOneLeavesNoRow(t *testing.T) {
	var r Roster
	r.SetTypeBonus("Pierce", "Light", 2)
	r.SetTypeBonus("Siege", "Light", 0.5)
	r.SetTypeBonus("Pierce", "Light", 1)
	if want := []Bonus{{AttackType: "Siege", ArmourType: "Light", Multiplier: 0.5}}; !slices.Equal(r.Bonuses, want) {
		t.Errorf("the bonuses are %v", r.Bonuses)
	}
}
