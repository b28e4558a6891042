package review_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/review"
)

// allWords is every title of a deck and every sentence of its page one.
func allWords(deck []report.Block) string {
	words := titles(deck)
	for _, part := range deck[0].Summary.Parts {
		words = append(words, wordsOf(part))
	}
	return strings.Join(words, "\n")
}

func checkWords(t *testing.T, deck []report.Block, wanted, unwanted []string) {
	t.Helper()
	words := allWords(deck)
	for _, want := range wanted {
		if !strings.Contains(words, want) {
			t.Errorf("the deck lacks %q:\n%s", want, words)
		}
	}
	for _, phrase := range unwanted {
		if strings.Contains(words, phrase) {
			t.Errorf("the deck says %q:\n%s", phrase, words)
		}
	}
}

// Each hit deals the damage times the level, and half of the attacks hit.
const heroesAndMonsters = `
variable = [{key = "level", value = 1}]
formulas = {damage = "a.damage * level"}
class = [
	{name = "Knight", hp = 40, damage = 10, accuracy = 0.5, tags = ["Heroes"]},
	{name = "Mage", hp = 40, damage = 10, accuracy = 0.5, tags = ["Heroes"]},
	{name = "Ogre", hp = 200, damage = 1, accuracy = 0.5, tags = ["Monsters"]},
	{name = "Rat", hp = 20, damage = 1, accuracy = 0.5, tags = ["Monsters"]}]
target = [{group = "Heroes", against_group = "Monsters", each = true, attacks = {max = 15}, at = {level = [2, 5]}}]`

func TestHeroesAreJudgedByTheirKillsAtTheLevelsAskedFor(t *testing.T) {
	// At level 5 the Knight needs 4 hits of 50 on the Ogre, and then 1 of 200. At level 2 it needs 10, and then 3.
	pair := edited(t, design(t, heroesAndMonsters), func(d *project.Design) { d.Classes[0].Damage = 40 })
	deck := argument(t, pair)
	checkWords(t, deck, []string{"nothing breaks", "Knight kills Ogre in 2 attacks at level 5, down from 8"}, []string{"Players are likely", "Knight beats Mage", "of the time"})

	i := slices.IndexFunc(deck, func(b report.Block) bool { return b.Chart != nil && b.Chart.Heat != nil })
	heat := deck[i].Chart.Heat
	// The Rat falls to one hit, so the Knight's mean at level 2 is that of 6 and 2, and was that of 20 and 2.
	const want = "[Knight Mage] [At level 2 At level 5] 4 was 11"
	if got := fmt.Sprintf("%v %v %.3g %s", heat.Rows, heat.Columns, heat.Cells[0][0].Value, heat.Cells[0][0].Note); got != want {
		t.Errorf("the roster's slide has %s, not %s", got, want)
	}
}

func TestTheComparisonMapsTheMeasureThatIsAskedFor(t *testing.T) {
	r, _ := compare(t, edited(t, design(t, heroesAndMonsters), func(d *project.Design) { d.Classes[0].Damage = 40 }))
	block, _ := r.Block(review.ChangeMapID)
	// At level 2 the Knight's mean is that of 6 and 2 attacks, and was that of 20 and 2.
	if cell := block.Chart.Heat.Cells[0][0]; fmt.Sprintf("%.3g %s", cell.Value, cell.Note) != "4 was 11" {
		t.Errorf("the first cell is %+v, under %q", cell, block.Caption)
	}
	if !strings.Contains(r.Verdict.Detail, "Knight kills Ogre in 2 attacks at level 5, down from 8") {
		t.Errorf("the verdict is %+v", r.Verdict)
	}
}

func TestTheAxisOfAKillEndsNearItsLine(t *testing.T) {
	// Within its limits, the Rifle takes at most 11 attacks.
	live := design(t, `
class = [{name = "Rifle", hp = 100, damage = 10, accuracy = 1, limits = {damage = {min = 10, max = 50, step = 1}}}, {name = "Dummy", hp = 110, damage = 1, accuracy = 1}]
target = [{class = "Rifle", against = "Dummy", attacks = {max = 6}}]`)
	deck := argument(t, edited(t, live, func(d *project.Design) { d.Classes[0].Damage = 20 }))
	i := slices.IndexFunc(deck, func(b report.Block) bool { return strings.HasPrefix(b.Title, "Rifle kills Dummy in 6") })
	if top := deck[i].Chart.Y.Max; top < 11 || top > 15 {
		t.Errorf("the axis ends at %v", top)
	}
}

func TestEachSlideAtASettingCanBeMadeAnew(t *testing.T) {
	pair := edited(t, design(t, heroesAndMonsters), func(d *project.Design) { d.Classes[0].Damage = 40 })
	slides, err := pair.Argument(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range slides {
		if again, err := pair.Finding(t.Context(), s.Slide, s.Finding.Focus); err != nil || again.Title != s.Title {
			t.Errorf("%q becomes %q: %v", s.Title, again.Title, err)
		}
	}
}

func TestAMonsterThatOverturnsAFightStillBreaksIt(t *testing.T) {
	deck := argument(t, edited(t, design(t, heroesAndMonsters), func(d *project.Design) { d.Classes[2].Damage = 40 }))
	checkWords(t, deck, []string{"2 things break by accident", "Ogre beats Knight"}, nil)
}

func TestClassesOnOneSideOnlyByOneTargetAreNotTakenForAllies(t *testing.T) {
	// The second target sets the two heroes against each other, so the game has no sides.
	live := design(t, strings.Replace(heroesAndMonsters, "target = [", `target = [{class = "Knight", against = "Mage", win = 0.5}, `, 1))
	checkWords(t, argument(t, edited(t, live, func(d *project.Design) { d.Classes[0].Damage = 40 })), []string{"Target lost: “Knight beats Mage”"}, nil)
}

func TestARosterMadeEvenForItsCostIsNotJudgedOneAgainstOne(t *testing.T) {
	live := design(t, `class = [{name = "Grunt", hp = 700, damage = 20, accuracy = 0.5, cost = 100}, {name = "Spear", hp = 300, damage = 20, accuracy = 0.5, cost = 120}]
		target = [{group = "*", edge = 0, tolerance = 0.1}]`)
	// By the square law, 1.44 times the hit points are worth 1.2 times the cost.
	deck := argument(t, edited(t, live, func(d *project.Design) { d.Classes[1].HP = 1000 }))
	checkWords(t, deck, []string{"the target is met and nothing breaks", "value for cost"}, []string{"of the time", "hit points left"})
}

func TestAMatchupThatBecomesABadBuyIsARisk(t *testing.T) {
	live := design(t, `class = [{name = "Levy", hp = 100, damage = 14, cost = 1}, {name = "Knight", hp = 40, damage = 10, armour = 10, cost = 1}]
		target = [{group = "*", edge = 0, tolerance = 0.9}]`)
	// Each needs 10 hits. Then the Levy needs 40, which by the square law halves its value.
	deck := argument(t, edited(t, live, func(d *project.Design) { d.Classes[0].Damage = 11 }))
	checkWords(t, deck, []string{"One matchup is less even: Levy’s value for cost against Knight is -50%"}, nil)
}

func TestAnEncounterThatMovesOntoItsTargetIsNoBreak(t *testing.T) {
	live := design(t, `class = [{name = "Hero", hp = 1, damage = 1, accuracy = 0.5}, {name = "Imp", hp = 1, damage = 1, accuracy = 0.5}]
		encounter = [{name = "Cellar", a = [{class = "Hero"}], b = [{class = "Imp"}]}]
		target = [{encounter = "Cellar", win = {min = 0.7}}]`)
	deck := argument(t, edited(t, live, func(d *project.Design) { d.Classes[0].Accuracy = 0.9 }))
	checkWords(t, deck, []string{"the target is met and nothing breaks", "Cellar: the party wins 71.1% of the time. It was 50.0%."}, []string{"Hero beats Imp"})
}

func TestTheDeckCountsOnlyChangesThatPlayersMeet(t *testing.T) {
	deck := argument(t, edited(t, design(t, oneHit), func(d *project.Design) { d.Classes[0].Accuracy, d.Rules.TrueCounters = 0.501, true }))
	if !strings.HasPrefix(deck[0].Title, "After 1 change") || len(deck[1].Table.Rows) != 1 || !strings.Contains(deck[1].Caption, "Left out: 1 change") {
		t.Errorf("page one is %q, and the changes %+v", deck[0].Title, deck[1])
	}
}

func TestOptionsShowWhatIsWantedOnlyIfPossible(t *testing.T) {
	live := design(t, oneHit)
	live.Targets[0].IfPossible = true
	pair := edited(t, live, func(*project.Design) {})
	for _, accuracy := range []float64{0.6, 0.9} {
		option := live.Clone()
		option.Classes[0].Accuracy = accuracy
		pair.Options = append(pair.Options, review.State{Name: fmt.Sprint(accuracy), Design: option})
	}
	r, err := pair.CompareOptions(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(r.Blocks[2].Table.Rows[0]); !strings.HasSuffix(got, "if possible 50.0% 56.2% 71.1%]") {
		t.Errorf("the first result is %s", got)
	}
}

func TestOptionsShowEveryBreakAndTheBaselineOfANewTarget(t *testing.T) {
	// A draws level with B, C and D, which moves it most. Its fight with E goes from 89% to 98%, which is a break.
	live := design(t, `class = [
		{name = "A", hp = 1, damage = 1, accuracy = 0.1}, {name = "B", hp = 1, damage = 1, accuracy = 0.5},
		{name = "C", hp = 1, damage = 1, accuracy = 0.5}, {name = "D", hp = 1, damage = 1, accuracy = 0.5},
		{name = "E", hp = 1, damage = 1, accuracy = 0.0125}]`)
	pair := edited(t, live, func(*project.Design) {})
	for _, accuracy := range []float64{0.5, 0.45} {
		option := live.Clone()
		option.Classes[0].Accuracy, option.Targets = accuracy, design(t, oneHit).Targets
		pair.Options = append(pair.Options, review.State{Name: fmt.Sprint(accuracy), Design: option})
	}
	r, err := pair.CompareOptions(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	rows := fmt.Sprint(r.Blocks[2].Table.Rows)
	for _, want := range []string{"A beats E ", project.Chance.Format(oneHitChance(0.1, 0.5)) + " 50.0% " + project.Chance.Format(oneHitChance(0.45, 0.5))} {
		if !strings.Contains(rows, want) {
			t.Errorf("the results lack %q: %s", want, rows)
		}
	}
	if strings.Contains(rows, "  ") {
		t.Errorf("a result is blank: %s", rows)
	}
}

func TestNewTargetsAreNotCountedAsGains(t *testing.T) {
	// A and B are twins, so both new targets held before the change to C, too.
	live := design(t, oneHit)
	live.Targets[0].Against = "C"
	deck := argument(t, edited(t, live, func(d *project.Design) {
		even := design(t, oneHit).Targets[0]
		mirrored := even
		mirrored.Class, mirrored.Against = even.Against, even.Class
		d.Targets, d.Classes[2].Accuracy = []project.Target{even, mirrored}, 0.61
	}))
	checkWords(t, deck, []string{"All 2 targets are met"}, []string{"are met, up from"})
}

func TestPatchNotesCountHitsOnACreepWithTheTypeChart(t *testing.T) {
	// A hit of 10 on Plate deals 5, and one of 20 deals 10: 100 hit points take 20 hits, and then 10.
	live := design(t, `bonus = [{attack_type = "Pierce", armour_type = "Plate", multiplier = 0.5}]
		turret = [{name = "Bow", price = 10, damage = 10, reload = 1, range = 2, attack_type = "Pierce"}]
		creep = [{name = "Knight", hp = 100, speed = 1, armour_type = "Plate"}]`)
	r, err := edited(t, live, func(d *project.Design) { d.Turrets[0].Damage = 20 }).Compare(t.Context())
	if notes := fmt.Sprint(r.Result.Notes); err != nil || !strings.Contains(notes, "It now needs 10 fewer hits to kill Knight") {
		t.Errorf("the notes are %s: %v", notes, err)
	}
}

func TestEnemiesThatCanNoLongerBeGivenAreABreak(t *testing.T) {
	// A player who hits at most one time in ten with each of three bullets cannot win 80% of duels.
	pair := edited(t, example(t, "high-noon"), func(d *project.Design) {
		d.Duels = d.Duels[:1]
		d.Duels[0].Sides[d.Duels[0].Player.Side].Scale = 0.1
	})
	_, c := compare(t, pair)
	if !slices.ContainsFunc(c.Verdicts, func(v review.VerdictShift) bool { return v.Test == "enemies" && v.Break }) {
		t.Errorf("the verdicts are %+v", c.Breaks)
	}
	checkWords(t, argument(t, pair), []string{"a player who beats Easy 80%"}, nil)
}
