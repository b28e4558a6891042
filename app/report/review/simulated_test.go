package review_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/app/report/fights"
	"ballast/app/report/review"
	"ballast/solver/combat"
)

// tallied has two classes whose fights have too many states to count, as each keeps a tally of wide rolls.
const tallied = `
counter = [{ key = "tally" }]
effect = [{ name = "Momentum", when = "hit", set = ["a.tally = a.tally * 1.01 + RANDBETWEEN(1, 1000)", "damage = damage + a.tally / 1000"] }]
class = [
  { name = "A", hp = 30, damage = 10, accuracy = 0.8, cost = 10 },
  { name = "B", hp = 30, damage = 10, accuracy = 0.8, cost = 10 },
]`

// remembered spares these tests from simulating one fight twice.
var remembered combat.Engine

func simulatedPair(before project.Design, edit func(*project.Design)) *review.Pair {
	after := before.Clone()
	edit(&after)
	return review.NewPair(review.State{Name: "Live", Design: before}, review.State{Name: "Proposed", Design: after}, &remembered)
}

func TestWhatRestsOnASimulatedFightSaysSo(t *testing.T) {
	for text, simulated := range map[string]bool{tallied: true, oneHit: false} {
		arena, err := classes.NewArena(design(t, text), &remembered)
		if err != nil {
			t.Fatal(err)
		}
		for _, part := range []classes.Part{classes.PickRateDetail, classes.ValueDetail, classes.GainDetail} {
			page, err := arena.Page(t.Context(), classes.Focus{Part: part})
			if err != nil || len(page.Blocks) == 0 {
				t.Fatal(err)
			}
			for _, block := range page.Blocks {
				if strings.Contains(block.Caption, "simulated") != simulated {
					t.Errorf("%s has the caption %q", block.ID, block.Caption)
				}
			}
		}
		heat, err := arena.HeatMap(t.Context(), project.Win)
		if err != nil || heat.Chart.Heat.Cells[0][1].Simulated != simulated || strings.Contains(heat.Caption, "~") != simulated {
			t.Errorf("the heat map has the caption %q: %v", heat.Caption, err)
		}
		fight, err := fights.Of(arena.Arena, 0, 1).Report(t.Context())
		if r := fight.Result; err != nil || (r.AttacksMethod == "simulated") != simulated || (r.AttacksError > 0) != simulated {
			t.Errorf("the attacks are %s ± %v: %v", r.AttacksMethod, r.AttacksError, err)
		}
	}
}

func TestASimulatedMoveSaysSo(t *testing.T) {
	pair := simulatedPair(design(t, tallied), func(d *project.Design) { d.Classes[0].Damage = 16 })
	r, c := compare(t, pair)
	if len(c.Breaks) != 1 || !strings.Contains(c.Breaks[0], "(simulated)") || c.Matchups[0].Error <= 0 {
		t.Errorf("the breaks are %q, and the shifts %+v", c.Breaks, c.Matchups)
	}
	for _, block := range slices.Concat(r.Blocks, argument(t, pair)) {
		isOfFights := slices.Contains([]string{
			review.ChangeMapID, review.ShiftsID, review.PickRatesID, review.SummaryID, "finding-breaks", "finding-roster", "finding-matchup",
		}, block.ID)
		if isOfFights && !strings.Contains(block.Caption, "simulated") {
			t.Errorf("%s has the caption %q", block.ID, block.Caption)
		}
	}
}

func TestSimulationNoiseIsNoMoveAndNoBreak(t *testing.T) {
	before := design(t, tallied+"\n"+`target = [{ class = "A", against = "B", win = 0.5 }]`)
	chanceIn := func(d project.Design) (chance, standardError float64) {
		arena, err := classes.NewArena(d, &remembered)
		if err != nil {
			t.Fatal(err)
		}
		m, err := arena.Matrix(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return m.Win[0][1], m.Error[0][1]
	}
	// A fifth of a point of accuracy moves the estimate by about one standard error.
	nudge := func(d *project.Design) { d.Classes[0].Accuracy = 0.802 }
	after := before.Clone()
	nudge(&after)
	was, standardError := chanceIn(before)
	now, _ := chanceIn(after)
	if now == was {
		t.Fatalf("the estimate goes from %v to %v", was, now)
	}
	// The target is only just met, so that the nudge loses it.
	before.Targets[0].Value, before.Targets[0].Tolerance = was, 2*standardError+math.Abs(now-was)/2
	r, c := compare(t, simulatedPair(before, nudge))
	if len(c.Matchups) > 0 || len(c.Breaks) > 0 || c.Targets[0].Status != "too close to call" || r.Verdict.Tone == report.Warning {
		t.Errorf("the shifts are %+v, the breaks %q and the target is %s", c.Matchups, c.Breaks, c.Targets[0].Status)
	}
}

func TestAnEncounterIsTheNewsWhereNoDuelReadsDifferently(t *testing.T) {
	before := design(t, `
class = [{ name = "Hero", hp = 100, damage = 10, accuracy = 0.3 }, { name = "Rat", hp = 10, damage = 3.4, accuracy = 0.8 }]
encounter = [{ name = "Cellar", a = [{ class = "Hero" }], b = [{ class = "Rat", count = 7 }] }]
target = [{ encounter = "Cellar", win = { min = 0.5 } }]`)
	pair := simulatedPair(before, func(d *project.Design) { d.Classes[1].Damage = 0.5 })
	r, err := pair.Compare(t.Context())
	if err != nil || !strings.HasPrefix(r.Verdict.Detail, "Cellar") {
		t.Errorf("the verdict is %+v: %v", r.Verdict, err)
	}
	slide, err := pair.Finding(t.Context(), project.Slide{Block: "finding-encounter", Name: "Cellar"}, classes.Focus{})
	if err != nil || len(slide.Chart.Bars) > 0 || len(slide.Chart.Lines) != 2 {
		t.Errorf("the two states are not drawn alike: %+v, %v", slide.Chart, err)
	}
}
