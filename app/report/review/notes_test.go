package review_test

import (
	"strings"
	"testing"

	"ballast/app/project"
	"ballast/app/report/review"
	"ballast/solver/hexsim"
)

func notesOf(c review.Comparison) string {
	var lines []string
	for _, note := range c.Notes {
		lines = append(lines, note.String())
	}
	return strings.Join(lines, "\n")
}

const smallGame = `
class = [{name = "Battleship", hp = 200, damage = 15, accuracy = 0.5, armour_type = "Heavy"}, {name = "Cruiser", hp = 130, damage = 11, accuracy = 0.7}]
bonus = [{attacker = "Cruiser", armour_type = "Heavy", multiplier = 1.01}, {attacker = "Cruiser", armour_type = "Light", multiplier = 1.3}]
curve = [{name = "Volley", particles = 20, expected_hits = 10, expected_damage = 50}]
duel = [{name = "Noon", ticks = 10, a = {accuracy = "t"}, b = {accuracy = "t"}}]
turret = [{name = "Basic", price = 60, damage = 10, reload = 0.5, range = 2}]
creep = [{name = "Grunt", hp = 75, speed = 1}]
level = [{name = "Yard", columns = 8, rows = 5, entrance = [0, 0], base = [7, 3], wave = [{groups = [{creep = "Grunt", count = 2}]}]}]`

func TestPatchNotes(t *testing.T) {
	for _, tt := range []struct {
		edit func(*project.Design)
		want string
	}{
		// 15 damage: 130 hit points take 9 hits and 140 take 10.
		{func(d *project.Design) { d.Classes[1].HP = 140 }, "Cruiser: hit points 130 → 140. It now survives one more Battleship hit."},
		{func(d *project.Design) { d.Classes[1].HP = 135 }, "Cruiser: hit points 130 → 135."},
		// 200 hit points: 19 hits of 11, and 17 of 12.
		{func(d *project.Design) { d.Classes[1].Damage = 12 }, "Cruiser: damage 11 → 12. It now needs two fewer hits to kill Battleship."},
		{func(d *project.Design) { d.Classes[0].Armour = 11 }, "Battleship: armour 0 → 11. It can no longer be killed by Cruiser."},
		{func(d *project.Design) { d.Classes[0].Accuracy = 0.1 }, "Battleship: accuracy 50% → 10%. It is no longer the favourite against Cruiser."},
		{func(d *project.Design) { d.Classes[0].Benched = true }, "Battleship: removed.\nCruiser against Heavy: removed."},
		{func(d *project.Design) { d.AddClass(2, project.NewClass("Sloop", 50, 4, 1)) }, "Sloop: new, with 50 HP · 4 dmg · 100%."},
		{func(d *project.Design) { d.Bonuses[0].Multiplier = 1.02 }, "Cruiser against Heavy: damage ×1.01 → ×1.02."},
		{func(d *project.Design) { d.Bonuses[1].Multiplier = 1.5 }, ""},   // No class has light armour.
		{func(d *project.Design) { d.Classes[0].CritMultiplier = 3 }, ""}, // It never crits.
		{func(d *project.Design) { d.Turrets[0].SlowTime = 3 }, ""},       // It does not slow.
		{func(d *project.Design) { d.Creeps = append(d.Creeps, project.NewCreep("Unsent")) }, ""},
		{func(d *project.Design) { d.Levels[0].Waves[0].Groups[0].HP = 75 }, ""}, // Those are the creep's own.
		{func(d *project.Design) { d.Levels[0].Waves[0].Groups[0].HP = 90 }, "Yard, wave 1: hit points 75 → 90."},
		{func(d *project.Design) { d.Creeps[0].HP = 90 }, "Grunt: hit points 75 → 90. It now survives one more Basic hit."},
		{func(d *project.Design) { d.Turrets[0].Name, d.Turrets[0].Price = "Plain", 70 }, "Plain: renamed from Basic, price 60 → 70."},
		{func(d *project.Design) { d.Rules.MinDamage = 1 }, "Rules: least damage 0 → 1."},
		// A curve that is centred deals twice the expected damage when all hit.
		{func(d *project.Design) { d.Curves[0].ExpectedDamage = 60 }, "Volley: damage at expected hits 50 → 60. If every particle hits, it now deals 120 where it dealt 100."},
		{func(d *project.Design) { d.Duels = nil }, "Noon: removed."},
		{func(d *project.Design) { d.Levels = nil }, "Yard: removed."},
		// 75 hit points: 8 shots of 10, 5 of 15, and 15 of 10 less 5.
		{func(d *project.Design) { d.Turrets[0].Damage = 15 }, "Basic: damage 10 → 15. It now needs three fewer hits to kill Grunt."},
		{func(d *project.Design) { d.Creeps[0].Armour = 5 }, "Grunt: armour 0 → 5. It now survives seven more Basic hits."},
		{func(d *project.Design) { d.Levels[0].Walls = []hexsim.Tile{{Column: 2}, {Column: 4}} }, "Yard: the map has changed."},
		{func(d *project.Design) { d.Levels[0].Waves[0].Groups[0].Count = 3 }, "Yard, wave 1: count 2 → 3."},
		{func(d *project.Design) {
			d.Classes[0].Notes, d.Levels[0].Plan.Total = "secret", 900
			d.Classes[0].Locked.Set(project.HP, true)
		}, ""},
	} {
		if _, c := compare(t, edited(t, design(t, smallGame), tt.edit)); notesOf(c) != tt.want || c.Same {
			t.Errorf("the notes are %q, not %q", notesOf(c), tt.want)
		}
	}
}

func TestNotesAreGroupedIntoBuffsAndNerfs(t *testing.T) {
	for _, tt := range []struct {
		want string
		edit func(*project.Design)
	}{
		{"Buffs", func(d *project.Design) { d.Classes[1].HP = 131 }}, // No fight moves, but more is better.
		{"Buffs", func(d *project.Design) { d.Classes[1].Interval = 0.9 }},
		{"Buffs", func(d *project.Design) { d.Classes[1].Dice = "1d6" }},
		{"Nerfs", func(d *project.Design) { d.Classes[1].Cost = 10 }},
		{"Adjustments", func(d *project.Design) { d.Classes[1].HP, d.Classes[1].Damage = 200, 10 }},
		{"Nerfs", func(d *project.Design) { d.Turrets[0].Reload = 1 }},
		{"Buffs", func(d *project.Design) { d.Creeps[0].Speed = 2 }},
		{"Levels", func(d *project.Design) { d.Levels[0].Lives++ }},
		// The Cruiser ends up worse off, but that is the Battleship's doing.
		{"Buffs Buffs", func(d *project.Design) { d.Classes[0].Damage, d.Classes[1].Accuracy = 40, 0.71 }},
		{"Buffs Nerfs Removed", func(d *project.Design) { d.Duels, d.Classes[0].HP, d.Turrets[0].Range = nil, 100, 3 }},
	} {
		_, c := compare(t, edited(t, design(t, smallGame), tt.edit))
		var groups []string
		for _, note := range c.Notes {
			groups = append(groups, note.Group)
			if strings.Count(note.Text, ". ") > 1 {
				t.Errorf("%q has more than one consequence", note)
			}
		}
		if got := strings.Join(groups, " "); got != tt.want {
			t.Errorf("%q is under %s, not %s", notesOf(c), got, tt.want)
		}
	}
}

func TestAStatThatHerRulesTurnRoundIsGroupedByWhatItDoes(t *testing.T) {
	// As in old tabletop games, a lower armour value is harder to hit.
	game := design(t, `
class = [{name = "Knight", hp = 10, damage = 3, armour = 5}, {name = "Orc", hp = 10, damage = 3, armour = 6}]
formulas = {hit = "d20 >= 15 - b.armour", damage = "a.damage"}`)
	_, c := compare(t, edited(t, game, func(d *project.Design) { d.Classes[0].Armour = 2 }))
	if c.Notes[0].Group != "Buffs" {
		t.Errorf("%q is under %s", c.Notes[0], c.Notes[0].Group)
	}
}

func TestADuelsNoteTellsHowItEnds(t *testing.T) {
	_, c := compare(t, edited(t, design(t, smallGame), func(d *project.Design) { d.Duels[0].Sides[1].Bullets = 2 }))
	if want := "Noon: B’s bullets 1 → 2. With the best play on both sides: B wins"; !strings.HasPrefix(notesOf(c), want) {
		t.Errorf("the note is %q", notesOf(c))
	}
}

func TestALevelThatIsNoLongerWonIsABreak(t *testing.T) {
	_, c := compare(t, edited(t, example(t, "stadium"), func(d *project.Design) { d.Levels[0].Waves[0].Groups[0].HP = 100_000 }))
	if !c.Verdicts[0].Break || !strings.Contains(c.Breaks[0], "The careful player loses in wave 1") {
		t.Errorf("the verdicts are %+v", c.Verdicts)
	}
}

func TestNamesStayTextInMarkdown(t *testing.T) {
	notes := review.PatchNotes{{"Buffs", "Classes", "<script>", "new."}, {"Buffs", "Turrets", "1. *Star* [x](y)", "removed."}, {"Rules", "Rules", "- Rules", "a."}}
	const want = `# R\&D: patch notes

Changes since “v1\_2”.

## Buffs

- \<script\>: new.
- 1\. \*Star\* \[x\](y): removed.

## Rules

- \- Rules: a.
`
	if got := notes.Markdown("R&D", "v1_2"); got != want {
		t.Errorf("the Markdown is\n%s", got)
	}
}

func TestHitsOnACreepAreCountedAsTheWavesSendIt(t *testing.T) {
	for _, tt := range []struct {
		groups string
		edit   func(*project.Design)
		want   string
	}{
		{`hp = 300`, func(d *project.Design) { d.Creeps[0].HP = 500 }, ""},
		// 300 hit points take 30 shots of 10, and 20 of 15.
		{`hp = 300`, func(d *project.Design) { d.Turrets[0].Damage = 15 }, "Basic: damage 10 → 15. It now needs 10 fewer hits to kill Grunt."},
		{`hp = 300}, {creep = "Grunt", count = 1`, func(d *project.Design) { d.Turrets[0].Damage = 15 }, "Basic: damage 10 → 15."},
	} {
		game := design(t, strings.Replace(smallGame, "count = 2", "count = 2, "+tt.groups, 1))
		if _, c := compare(t, edited(t, game, tt.edit)); notesOf(c) != tt.want {
			t.Errorf("with %s the notes are %q, not %q", tt.groups, notesOf(c), tt.want)
		}
	}
}

func TestEachSentenceIsTrueOfTheWholePatch(t *testing.T) {
	game := design(t, `class = [
		{name = "Golem", hp = 7000, damage = 370}, {name = "Knight", hp = 5100, damage = 400},
		{name = "Archer", hp = 3100, damage = 400}, {name = "Ghoul", hp = 2600, damage = 400},
		{name = "Monk", hp = 3100, damage = 400}, {name = "Wisp", hp = 2600, damage = 400}]`)
	_, c := compare(t, edited(t, game, func(d *project.Design) { d.Classes[0].Damage, d.Classes[1].HP = 450, 5600 }))
	// The Golem needed 14, 9 and 8 hits, and needs 13, 7 and 6. The others needed 13 on the Knight, and need 14.
	const want = "Golem: damage 370 → 450. It now needs two fewer hits to kill most opponents.\n" +
		"Knight: hit points 5100 → 5600. It now survives one more hit from most opponents."
	if got := notesOf(c); got != want {
		t.Errorf("the notes are\n%s", got)
	}
}

func TestClassesOutOfPlayStayOutOfTheNotes(t *testing.T) {
	game := design(t, smallGame)
	game.AddClass(2, project.NewClass("Dragon", 9000, 4, 1))
	game.Classes[2].Benched = true
	pair := edited(t, game, func(d *project.Design) { d.Classes[2].HP = 9900 })
	if _, c := compare(t, pair); notesOf(c) != "" {
		t.Errorf("the notes are %q", notesOf(c))
	}
	pair.NotesOutOfPlay = true
	if _, c := compare(t, pair); notesOf(c) != "Dragon: hit points 9000 → 9900." {
		t.Errorf("ticked in, the notes are %q", notesOf(c))
	}
	_, c := compare(t, edited(t, game, func(d *project.Design) { d.Classes[2].HP, d.Classes[2].Benched = 9900, false }))
	if want := "Dragon: new, with 9900 HP · 4 dmg · 100%."; notesOf(c) != want {
		t.Errorf("on its release the notes are %q, not %q", notesOf(c), want)
	}
}
