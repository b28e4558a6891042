package review_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/review"
	"ballast/solver/combat"
)

func argument(t *testing.T, pair *review.Pair) (blocks []report.Block) {
	t.Helper()
	slides, err := pair.Argument(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range slides {
		blocks = append(blocks, s.Finding.Block)
	}
	return blocks
}

func titles(blocks []report.Block) (all []string) {
	for _, b := range blocks {
		all = append(all, b.Title)
	}
	return all
}

func wordsOf(part report.SummaryPart) string {
	var words []string
	for _, line := range part.Lines {
		words = append(words, line.Text)
	}
	return strings.Join(words, " ")
}

func TestPageOneStandsAlone(t *testing.T) {
	// By the closed form, accuracy 90% beats 50% with chance 71.1%, and 60% with 65.6% where 50% had 43.8%.
	pair := edited(t, design(t, oneHit), func(d *project.Design) { d.Classes[0].Accuracy = 0.9 })
	pair.Before.Date = "2030-01-02"
	deck := argument(t, pair)
	summary := deck[0].Summary
	for got, want := range map[string]string{
		deck[0].Title:             "After 1 change, the target is missed and 2 things break by accident",
		deck[0].Caption:           project.Today() + "  ·  Baseline: Live (2030-01-02)",
		wordsOf(summary.Parts[0]): "A beats B: 50%",
		wordsOf(summary.Parts[1]): "A: accuracy 50% → 90% (+80%).",
		wordsOf(summary.Parts[2]): "A beats C 65.6% of the time, up from 43.8%.",
		wordsOf(summary.Parts[3]): "Target lost: “A beats B” is now 21.1 points over.",
		wordsOf(summary.Decision): "Send the change back, or accept 2 breaks as intended.",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
	if !slices.Contains(titles(deck), "A beats B 71.1% of the time, up from 50.0%") {
		t.Errorf("the findings are %q", titles(deck))
	}
}

func TestTheMatchupShownIsTheOneThatMovedAndNotTheFirst(t *testing.T) {
	var live project.Design
	for i, accuracy := range []float64{0.1, 0.2, 0.5, 0.9} {
		live.AddClass(i, project.NewClass(fmt.Sprint("Class ", i), 1, 1, accuracy))
	}
	slides, err := edited(t, live, func(d *project.Design) { d.Classes[3].Accuracy = 0.95 }).Argument(t.Context())
	largest, want := 0.0, ""
	for _, c := range live.Classes[:3] {
		if move := oneHitChance(0.95, c.Accuracy) - oneHitChance(0.9, c.Accuracy); move > largest {
			largest, want = move, "Class 3 v "+c.Name
		}
	}
	i := slices.IndexFunc(slides, func(s review.Slide) bool { return s.Name != "" })
	if err != nil || slides[i].Name != want || !strings.Contains(slides[i].Finding.Block.Caption, "moved most") {
		t.Errorf("the first matchup is %+v, not %s: %v", slides[i], want, err)
	}
}

func TestAGameWithoutLuckShowsTheMarginThatMoved(t *testing.T) {
	// Both fire at once. The Golem takes 2 hits of 10 to deal 2 of 50, and later 4 to deal 4 of 25.
	live := design(t, `class = [{name = "Golem", hp = 100, damage = 50}, {name = "Imp", hp = 100, damage = 10}]`)
	live.Rules.Order = combat.Simultaneous
	deck := argument(t, edited(t, live, func(d *project.Design) { d.Classes[0].Damage = 25 }))
	const want = "Golem’s lead over Imp in hit points left is 60.0%, down from 80.0%"
	if !slices.Contains(titles(deck), want) || !strings.Contains(wordsOf(deck[0].Summary.Parts[2]), want) {
		t.Errorf("the findings are %q", titles(deck))
	}
}

func TestClassesThatDifferInCostAreNotSaidToBePassedOver(t *testing.T) {
	for dearest, want := range map[float64]bool{10: true, 90: false} {
		live := design(t, `class = [{name = "Golem", hp = 90, damage = 9, cost = 10}, {name = "Imp", hp = 10, damage = 1, cost = 10},
			{name = "Orc", hp = 30, damage = 3, cost = 10}]`)
		live.Classes[0].Cost = dearest
		deck := argument(t, edited(t, live, func(d *project.Design) { d.Classes[2].HP = 900 }))
		words := fmt.Sprint(titles(deck), wordsOf(deck[0].Summary.Parts[2]), wordsOf(deck[0].Summary.Parts[3]))
		if strings.Contains(words, "Players are likely") != want {
			t.Errorf("at a cost of %v the deck says %s", dearest, words)
		}
	}
}

func TestALevelThatBreaksIsShownWithItsChart(t *testing.T) {
	deck := argument(t, edited(t, example(t, "stadium"), func(d *project.Design) { d.Levels[0].Waves[0].Groups[0].HP = 100_000 }))
	i := slices.IndexFunc(deck, func(b report.Block) bool { return strings.HasPrefix(b.Title, "Stadium: the careful player loses") })
	if i < 0 || len(deck[i].Chart.Bars) == 0 || !strings.Contains(deck[i].Caption, "Before: the careful player stops all") {
		t.Errorf("the findings are %q", titles(deck))
	}
}

func TestOptionsAreJudgedAgainstTheSameBaseline(t *testing.T) {
	// A is to beat B 71.1% of the time, which takes accuracy 90%.
	live := design(t, strings.Replace(oneHit, "win = 0.5", "win = 0.711", 1))
	live.Classes[2].Benched = true
	pair := edited(t, live, func(*project.Design) {})
	for _, accuracy := range []float64{0.6, 0.9, 1} {
		option := live.Clone()
		option.Classes[0].Accuracy, option.Classes[2].HP = accuracy, 77
		pair.Options = append(pair.Options, review.State{Name: fmt.Sprint(accuracy), Design: option})
	}
	r, err := pair.CompareOptions(t.Context())
	if err != nil || !slices.Equal(r.Result.Best, []string{"B"}) {
		t.Fatalf("the best are %v: %v", r.Result.Best, err)
	}
	const results = "[A beats B, wanted 71.1% ± 0.5 50.0% 56.2% 71.1% 75.0%]"
	if got := fmt.Sprint(r.Blocks[2].Table.Rows[0]); got != results || len(r.Blocks[1].Table.Rows) != 1 {
		t.Errorf("the results are %s, and the changes, which must leave out the class out of play, %v", got, r.Blocks[1].Table.Rows)
	}
	deck := argument(t, pair)
	if deck[0].Title != "Option B does best: the target is met and nothing breaks" || wordsOf(deck[0].Summary.Decision) != "Choose option A, B or C." {
		t.Errorf("page one is %q, %+v", deck[0].Title, deck[0].Summary)
	}
}

func TestAnyPatchMakesAShortDeckInWhichEachSlideSaysWhy(t *testing.T) {
	roster := func(t *rapid.T) (d project.Design) {
		for i := range rapid.IntRange(1, 15).Draw(t, "classes") {
			hp, damage := rapid.IntRange(1, 6).Draw(t, "hp"), rapid.IntRange(0, 3).Draw(t, "damage")
			accuracy := rapid.SampledFrom([]float64{0, 0.4, 0.7, 1}).Draw(t, "accuracy")
			d.AddClass(i, project.NewClass(fmt.Sprint("A v ", i), float64(hp), float64(damage), accuracy))
		}
		if rapid.Bool().Draw(t, "even") && len(d.Classes) > 1 {
			d.TargetEveryoneEven()
		}
		return d
	}
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		before := roster(t)
		after := before
		if rapid.Bool().Draw(t, "changed") {
			after = roster(t)
		}
		slides, err := review.NewPair(review.State{Name: "Live", Design: before}, review.State{Name: "Now", Design: after}, nil).Argument(ctx)
		if err != nil || len(slides) > 12 || slides[0].Finding.Block.Summary == nil {
			t.Fatalf("there are %d slides: %v", len(slides), err)
		}
		for _, s := range slides[1:] {
			if block := s.Finding.Block; !strings.HasPrefix(block.Caption, "Shown because") || strings.Contains(block.Title+block.Caption, "NaN") {
				t.Fatalf("%q has the caption %q", block.Title, block.Caption)
			}
		}
	})
}
