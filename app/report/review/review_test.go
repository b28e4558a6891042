package review_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/app/report/review"
	"ballast/app/store"
)

func design(t testing.TB, toml string) project.Design {
	t.Helper()
	p, err := store.Decode("test.ballast", []byte(toml))
	if err != nil {
		t.Fatal(err)
	}
	return p.Design
}

func example(t testing.TB, name string) project.Design {
	t.Helper()
	p, _, err := store.OpenExample(name)
	if err != nil {
		t.Fatal(err)
	}
	return p.Design
}

func edited(t testing.TB, before project.Design, edit func(*project.Design)) *review.Pair {
	t.Helper()
	after := before.Clone()
	edit(&after)
	if err := after.Validate(); err != nil {
		t.Fatal(err)
	}
	return review.NewPair(review.State{Name: "Live", Design: before}, review.State{Name: "Proposed", Design: after}, nil)
}

func compare(t *testing.T, pair *review.Pair) (report.Report, review.Comparison) {
	t.Helper()
	r, err := pair.Compare(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return r.Report, r.Result
}

// oneHit has three classes that die of one hit. With a coin for the first shot,
// accuracy p beats q with chance p(2 − q) / 2(p + q − pq).
const oneHit = `
class = [{name = "A", hp = 1, damage = 1, accuracy = 0.5}, {name = "B", hp = 1, damage = 1, accuracy = 0.5}, {name = "C", hp = 1, damage = 1, accuracy = 0.6}]
target = [{class = "A", against = "B", win = 0.5}]`

func oneHitChance(p, q float64) float64 { return p * (2 - q) / (2 * (p + q - p*q)) }

func TestMatchupsMoveByTheClosedFormWithBreaksFirst(t *testing.T) {
	r, c := compare(t, edited(t, design(t, oneHit), func(d *project.Design) { d.Classes[0].Accuracy = 0.9 }))
	was, now := map[string]float64{"A": 0.5, "B": 0.5, "C": 0.6}, map[string]float64{"A": 0.9, "B": 0.5, "C": 0.6}
	var breaks []review.Break
	for _, s := range c.Matchups {
		if math.Abs(s.Before-oneHitChance(was[s.Class], was[s.Against])) > 1e-12 || math.Abs(s.After-oneHitChance(now[s.Class], now[s.Against])) > 1e-12 {
			t.Errorf("%+v is not the closed form", s)
		}
		breaks = append(breaks, s.Break)
	}
	if want := []review.Break{review.TargetLost, review.TargetLost, review.NewFavourite, review.NewFavourite}; !slices.Equal(breaks, want) {
		t.Errorf("the breaks are %v, not %v", breaks, want)
	}
	if want := "0 of 1 target met. 1 change: 1 target lost and 1 other break"; r.Verdict.Headline != want || r.Verdict.Tone != report.Warning {
		t.Errorf("the verdict is %+v, not %q", r.Verdict, want)
	}
	block, _ := r.Block(review.ChangeMapID)
	if cell := block.Chart.Heat.Cells[0][1]; math.Abs(cell.Value-(oneHitChance(0.9, 0.5)-0.5)) > 1e-12 || !cell.Flagged || block.Chart.Heat.Cells[1][2].Flagged {
		t.Errorf("A against B is mapped as %+v", cell)
	}
}

func TestAMoveThatATargetAsksForIsNoBreak(t *testing.T) {
	before := design(t, strings.Replace(oneHit, `against = "B", win = 0.5`, `against = "C", win = 0.65625`, 1))
	before.Classes[1].Benched = true
	r, c := compare(t, edited(t, before, func(d *project.Design) { d.Classes[0].Accuracy = 0.9 }))
	if len(c.Breaks) > 0 || c.Targets[0].Status != "gained" || r.Verdict.Tone != report.Good {
		t.Errorf("the breaks are %q and the target is %s", c.Breaks, c.Targets[0].Status)
	}
}

func TestAGainIsNotGoodNewsWhileATargetIsMissed(t *testing.T) {
	before := design(t, strings.Replace(oneHit, `win = 0.5}`, `win = 0.5}, {class = "C", against = "A", win = 0.6}`, 1))
	before.Classes[1].Accuracy, before.Classes[2].Accuracy = 0.49, 0.9
	r, _ := compare(t, edited(t, before, func(d *project.Design) { d.Classes[1].Accuracy = 0.5 }))
	if v := r.Verdict; v.Tone != report.Neutral || !strings.Contains(v.Headline, "1 target gained") || !strings.HasPrefix(v.Detail, "1 target is not yet met.") {
		t.Errorf("the verdict is %+v", v)
	}
}

func TestRenamedRowsAreFollowed(t *testing.T) {
	_, c := compare(t, edited(t, design(t, oneHit), func(d *project.Design) {
		d.RenameClass(0, "spare")
		d.RenameClass(2, "A")
		d.RenameClass(0, "C")
	}))
	if len(c.Changes) != 2 || len(c.Matchups) > 0 || c.Targets[0].Status != "still met" {
		t.Errorf("swapping two names gives %+v", c)
	}
	pair := edited(t, example(t, "stadium"), func(d *project.Design) { d.RenameTurret(0, "Plain") })
	if len(pair.Changes) != 1 || pair.Changes[0].Phrase() != "renamed from Basic" {
		t.Errorf("renaming a turret gives %+v", pair.Changes)
	}
}

func TestAClassMayTakeTheNameOfOneThatIsGone(t *testing.T) {
	_, c := compare(t, edited(t, design(t, oneHit), func(d *project.Design) {
		d.DeleteClass(2)
		d.RenameClass(1, "C")
	}))
	if got, want := notesOf(c), "C: renamed from B.\nC (old): removed."; got != want || len(c.Matchups) > 0 {
		t.Errorf("the notes are %q, not %q, with %d matchups moved", got, want, len(c.Matchups))
	}
}

func blockOf(t *testing.T, pair *review.Pair, source int, id string) *report.Chart {
	t.Helper()
	r, err := pair.Sources()[source].Build(t.Context())
	block, ok := r.Block(id)
	if err != nil || !ok {
		t.Fatalf("there is no %s: %v", id, err)
	}
	return block.Chart
}

func ghosts(c *report.Chart) []report.Line {
	return slices.DeleteFunc(slices.Clone(c.Lines), func(line report.Line) bool { return !line.Ghost })
}

func TestGhostsAreTheSamePairBefore(t *testing.T) {
	pair := edited(t, design(t, oneHit), func(d *project.Design) {
		d.Classes[1].Accuracy = 0.8
		d.Targets = []project.Target{{Class: "B", Against: "C", Value: 0.5}}
	})
	old := ghosts(blockOf(t, pair, 1, classes.SeriesID))
	if len(old) != 1 || math.Abs(old[0].Points[len(old[0].Points)-1].Y-oneHitChance(0.5, 0.6)) > 1e-4 {
		t.Errorf("the ghost of B against C is %+v", old)
	}
	if note := blockOf(t, pair, 1, classes.HeatMapID).Heat.Cells[0][1].Note; note != "was 50.0%" {
		t.Errorf("A against B is noted %q", note)
	}
	// B's own accuracy is the sweep's axis, so its lines have not moved.
	if old := ghosts(blockOf(t, pair, 1, classes.SweepID)); len(old) > 0 {
		t.Errorf("the sweep has %d ghosts", len(old))
	}
}

func TestANewClassHasNoGhost(t *testing.T) {
	pair := edited(t, design(t, oneHit), func(d *project.Design) { d.AddClass(0, project.NewClass("D", 3, 1, 0.4)) })
	if old := ghosts(blockOf(t, pair, 1, classes.SeriesID)); len(old) > 0 {
		t.Errorf("D is haunted by %q", old[0].Name)
	}
	bars := blockOf(t, pair, 0, review.PickRatesID).Bars
	if ghost := bars[len(bars)-1]; !ghost.Ghost || !slices.ContainsFunc(ghost.Points, func(p report.Point) bool { return p.X == 3 && p.Y > 0.5 }) {
		t.Errorf("C, now the fourth class, was picked most, but the ghost is %+v", ghost)
	}
}

func TestALargeRosterMapsOnlyTheRowsThatTell(t *testing.T) {
	var before project.Design
	for i := range 20 {
		before.AddClass(i, project.NewClass("Class", 100, 10, 0.5+float64(i)/50))
	}
	heat := blockOf(t, edited(t, before, func(d *project.Design) { d.Classes[6].HP = 150 }), 0, review.ChangeMapID).Heat
	if !slices.Equal(heat.Rows, []string{"Class 7"}) || len(heat.Columns) != 20 {
		t.Errorf("the map has rows %q and %d columns", heat.Rows, len(heat.Columns))
	}
}

func TestEverySlideCanBeShownInBothStates(t *testing.T) {
	pair := edited(t, allTools(t), func(d *project.Design) { d.Classes[1].HP, d.Curves[0].K = 140, 0.8 })
	all, err := pair.Slides(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, slide := range review.Chosen(all, nil) {
		if slide.Tool == string(report.Duels) {
			t.Errorf("%s is suggested, though no change touches it", slide.Title)
		}
		again, err := pair.Finding(t.Context(), slide.Slide, classes.Focus{})
		if err != nil || again.Title != slide.Title {
			t.Errorf("%q is made anew as %q, %v", slide.Title, again.Title, err)
		}
		if earlier, err := pair.Unchanged().Finding(t.Context(), slide.Slide, classes.Focus{}); err != nil || earlier.Title == "" {
			t.Errorf("%q has no earlier state: %v", slide.Title, err)
		}
	}
	for _, slide := range all {
		if slide.Finding != nil || slide.Tool == string(report.Towers) || slide.Tool == string(report.Duels) {
			continue
		}
		after, err := pair.Slide(t.Context(), pair.After.Design, slide.Slide, pair.Focus())
		earlier, before := pair.Earlier(t.Context(), slide.Slide, pair.Focus())
		_, hasAfter := after.Block(slide.Block)
		if _, hasBefore := before.Block(earlier.Block); err != nil || !hasAfter || !hasBefore {
			t.Errorf("%s: after %v, before %v, %v", slide.Block, hasAfter, hasBefore, err)
		}
	}
	picked := []project.Slide{{Tool: "curve", Name: "Deleted", Block: "curve-damage"}, all[3].Slide, all[0].Slide}
	if chosen := review.Chosen(all, picked); !slices.Equal(chosen, []review.Slide{all[3], all[0]}) {
		t.Errorf("the chosen slides are %+v", chosen)
	}
}

func TestTargetsAreCountedAsOnTheClassesPage(t *testing.T) {
	before := design(t, oneHit)
	before.Targets = []project.Target{
		{Group: project.EveryClass, Measure: project.Win, Value: 0.5, Tolerance: 0.1},
		{Class: "A", Against: "B", Measure: project.Win, Value: 0.5, Tolerance: 0.01, IfPossible: true},
	}
	// By the closed form A beats B 53.2% of the time at accuracy 55%. At 90% it beats the rest 68.3%, and B only 36.4%.
	for accuracy, want := range map[float64][2]string{
		0.55: {"1 of 2 targets met. 1 change: nothing broken", "every target that must hold is met"},
		0.9:  {"0 of 2 targets met. 1 change: 2 target cases lost", "none of the 2 targets is met"},
	} {
		pair := edited(t, before, func(d *project.Design) { d.Classes[0].Accuracy = accuracy })
		r, c := compare(t, pair)
		table, _ := r.Block(review.TargetsID)
		if !strings.HasPrefix(r.Verdict.Headline, want[0]) || len(c.Wishes) != 1 || c.Wishes[0].Status != "lost" || len(table.Table.Rows) != 4 {
			t.Errorf("the headline is %q, and the wishes are %+v", r.Verdict.Headline, c.Wishes)
		}
		deck := argument(t, pair)
		showsWish := slices.ContainsFunc(deck, func(b report.Block) bool {
			return b.ID == "finding-targets" && strings.Contains(b.Caption, "if possible")
		})
		if !strings.Contains(deck[0].Title, want[1]) || !showsWish {
			t.Errorf("the deck is %q, and shows the wish: %v", titles(deck), showsWish)
		}
	}
}
