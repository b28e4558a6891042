package review_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"ballast/app/project"
	"ballast/app/report/review"
)

// accuracyFor inverts oneHitChance, for an opponent of accuracy q.
func accuracyFor(chance, q float64) float64 { return 2 * chance * q / (2 - q - 2*chance*(1-q)) }

func TestWhichMovesOfAMatchupAreBreaks(t *testing.T) {
	const opponent = 0.05
	for _, tt := range []struct {
		was, now float64
		want     review.Break
	}{
		{0.115, 0.517, ""}, {0.3, 0.55, ""}, {0.47, 0.54, ""}, // These end even.
		{0.1, 0.7, ""}, {0.95, 0.91, ""}, // These move towards even.
		{0.6, 0.8, ""}, {0.88, 0.91, ""},
		{0.4, 0.7, review.NewFavourite}, {0.5, 0.7, review.NewFavourite},
		{0.95, 0.13, review.NewFavourite}, {0.02, 0.93, review.NewFavourite}, // These are nearer to even, but overturned.
		{0.5, 0.92, review.NowOneSided}, {0.3, 0.05, review.NowOneSided},
	} {
		var before project.Design
		before.Classes = []project.Class{project.NewClass("A", 1, 1, accuracyFor(tt.was, opponent)), project.NewClass("B", 1, 1, opponent)}
		_, c := compare(t, edited(t, before, func(d *project.Design) { d.Classes[0].Accuracy = accuracyFor(tt.now, opponent) }))
		if got := c.Matchups[0].Break; got != tt.want {
			t.Errorf("from %v to %v is %q, not %q", tt.was, tt.now, got, tt.want)
		}
	}
}

func TestAFightThatNobodyWinsAnyMoreIsABreak(t *testing.T) {
	before := design(t, `class = [{name = "A", hp = 9, damage = 1}, {name = "B", hp = 9, damage = 1}]`)
	_, c := compare(t, edited(t, before, func(d *project.Design) { d.Classes[0].Armour, d.Classes[1].Armour = 1, 1 }))
	if len(c.Breaks) != 1 || c.Matchups[0].Break != review.NoWinner {
		t.Errorf("the breaks are %q", c.Breaks)
	}
}

func TestClassesThatAreBalancedOnAverageMayCounterEachOther(t *testing.T) {
	before := design(t, oneHit)
	before.Targets = []project.Target{{Class: "A", Value: 0.5, Tolerance: 0.2}, {Class: "B", Value: 0.5, Tolerance: 0.2}, {Class: "C", Value: 0.5, Tolerance: 0.2}}
	r, c := compare(t, edited(t, before, func(d *project.Design) { d.Classes[0].Accuracy = 0.8 }))
	if len(c.Breaks) > 0 || !strings.HasPrefix(r.Verdict.Headline, "3 of 3 targets met") {
		t.Errorf("the verdict is %+v", r.Verdict)
	}
}

func TestADuelThatBecomesUnfairIsABreak(t *testing.T) {
	fair := design(t, smallGame)
	unfair := edited(t, fair, func(d *project.Design) { d.Duels[0].Sides[0].Bullets = 4 })
	if _, c := compare(t, unfair); len(c.Breaks) != 1 || !strings.HasPrefix(c.Breaks[0], "Noon: A wins") {
		t.Errorf("the breaks are %q", c.Breaks)
	}
	if _, c := compare(t, review.NewPair(unfair.After, unfair.Before, nil)); len(c.Breaks) > 0 {
		t.Errorf("making it fair breaks %q", c.Breaks)
	}
}

func TestABossThatTheTypicalPlayerNoLongerSurvivesIsABreak(t *testing.T) {
	// Even six volleys of the most damage, 20, leave a player alive. Six of about 100 do not.
	live := design(t, `curve = [{name = "Boss", particles = 20, expected_hits = 10, expected_damage = 10, k = 0.5, player_hp = 180, volleys = 6}]`)
	deadly := edited(t, live, func(d *project.Design) { d.Curves[0].ExpectedDamage = 100 })
	deck := argument(t, deadly)
	checkWords(t, deck, []string{"1 thing breaks by accident. Boss. Survives 6 volleys"}, nil)
	if last := deck[len(deck)-1]; last.Chart.X.Label != "Volleys" {
		t.Errorf("the curve's slide is about %q", last.Chart.X.Label)
	}
	if _, c := compare(t, edited(t, live, func(d *project.Design) { d.Curves[0].ExpectedDamage = 12 })); len(c.Breaks) > 0 {
		t.Errorf("a boss that is still survived breaks %q", c.Breaks)
	}
}

func TestAVarietyTestThatNoLongerPassesIsABreak(t *testing.T) {
	_, c := compare(t, edited(t, example(t, "stadium"), func(d *project.Design) { d.Turrets[project.Index(d.Turrets, "Mortar")].Damage = 40 }))
	if !slices.ContainsFunc(c.Breaks, func(b string) bool { return strings.HasPrefix(b, "Stadium, variety test: It can be won") }) {
		t.Errorf("the verdicts are %+v", c.Verdicts)
	}
}

func TestALevelBreaksWhenItGetsOutOfReachOrTooEasy(t *testing.T) {
	// No turret stops a creep of this health, so each one takes one of the ten lives.
	hard := design(t, strings.Replace(smallGame, "hp = 75", "hp = 100000", 1))
	lost := edited(t, hard, func(d *project.Design) { d.Levels[0].Waves[0].Groups[0].Count = 20 })
	if _, c := compare(t, lost); len(c.Breaks) != 1 || !strings.Contains(c.Breaks[0], "The careful player loses") {
		t.Errorf("from a narrow win to a loss, the breaks are %q", c.Breaks)
	}
	_, c := compare(t, edited(t, lost.After.Design, func(d *project.Design) { d.Creeps[0].HP = 1 }))
	if len(c.Breaks) != 1 || !strings.HasPrefix(c.Breaks[0], "Yard, careless player") {
		t.Errorf("when anybody wins, the breaks are %q", c.Breaks)
	}
}

func TestACancelledComparisonGivesNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	pair := edited(t, example(t, "stadium"), func(d *project.Design) { d.Turrets[0].Damage++ })
	if r, err := pair.Compare(ctx); !errors.Is(err, context.Canceled) || r.Blocks != nil {
		t.Errorf("it gives %+v and %v", r.Verdict, err)
	}
}
