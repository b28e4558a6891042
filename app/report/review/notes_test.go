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
class = [{name = "Battleship", hp = 200, damage = 15, accuracy = 0.5}, {name = "Cruiser", hp = 130, damage = 11, accuracy = 0.7}]
bonus = [{attacker = "Cruiser", armour_type = "Light", multiplier = 1.3}]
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
		{func(d *project.Design) { d.Classes[0].Benched = true }, "Battleship: out of play."},
		{func(d *project.Design) { d.AddClass(2, project.NewClass("Sloop", 50, 4, 1)) }, "Sloop: new, with 50 HP · 4 dmg · 100%."},
		{func(d *project.Design) { d.Bonuses[0].Multiplier = 1.5 }, "Cruiser against Light: damage ×1.3 → ×1.5."},
		{func(d *project.Design) { d.Rules.MinDamage = 1 }, "Rules: least damage 0 → 1."},
		// A curve that is centred deals twice the expected damage when all hit.
		{func(d *project.Design) { d.Curves[0].ExpectedDamage = 60 }, "Volley: expected damage 50 → 60. If every particle hits, it now deals 120 where it dealt 100."},
		{func(d *project.Design) { d.Duels = nil }, "Noon: removed."},
		{func(d *project.Design) { d.Levels = nil }, "Yard: removed."},
		// 75 hit points: 8 shots of 10, 5 of 15, and 15 of 10 less 5.
		{func(d *project.Design) { d.Turrets[0].Damage = 15 }, "Basic: damage 10 → 15. It now needs three fewer hits to kill Grunt."},
		{func(d *project.Design) { d.Creeps[0].Armour = 5 }, "Grunt: armour 0 → 5. It now survives seven more Basic hits."},
		{func(d *project.Design) { d.Levels[0].Walls = []hexsim.Tile{{Column: 2}, {Column: 4}} }, "Yard: the map has changed."},
		{func(d *project.Design) { d.Levels[0].Waves[0].Groups[0].Count = 3 }, "Yard, wave 1: count 2 → 3."},
		{func(d *project.Design) {
			d.Classes[0].Notes, d.Classes[0].Locked[0], d.Levels[0].Plan.Total = "secret", true, 900
		}, ""},
	} {
		if _, c := compare(t, edited(t, design(t, smallGame), tt.edit)); notesOf(c) != tt.want || c.Same {
			t.Errorf("the notes are %q, not %q", notesOf(c), tt.want)
		}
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
	if len(c.Verdicts) != 1 || !c.Verdicts[0].Break || len(c.Breaks) != 1 {
		t.Errorf("the verdicts are %+v", c.Verdicts)
	}
}

func TestNamesStayTextInMarkdown(t *testing.T) {
	notes := review.PatchNotes{{"Classes", "<script>", "new."}, {"Classes", "1. *Star* [x](y)", "removed."}, {"Rules", "- Rules", "a."}}
	const want = `# R\&D: patch notes

## Classes

- \<script\>: new.
- 1\. \*Star\* \[x\](y): removed.

## Rules

- \- Rules: a.
`
	if got := notes.Markdown("R&D"); got != want {
		t.Errorf("the Markdown is\n%s", got)
	}
}
