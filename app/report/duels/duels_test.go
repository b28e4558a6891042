package duels

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
	"pgregory.net/rapid"

	"ballast/app/chart"
	"ballast/app/game/shootout"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/duel"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func typed(a string, bulletsA float64, b string, bulletsB float64) project.Duel {
	d := project.NewDuel("D")
	d.Seconds = 0
	for side, formula := range []string{a, b} {
		d.Sides[side].Shape, d.Sides[side].Formula = project.FormulaShape, formula
	}
	d.Sides[duel.A].Bullets, d.Sides[duel.B].Bullets = bulletsA, bulletsB
	return d
}

func blockOf(t *testing.T, r interface {
	Block(string) (report.Block, bool)
}, id string) report.Block {
	t.Helper()
	block, ok := r.Block(id)
	if !ok {
		t.Fatalf("there is no %s", id)
	}
	return block
}

func TestTheClassicDuelIsDrawnAsItsClosedForm(t *testing.T) {
	r := must(Report(t.Context(), typed("t", 1, "t", 1), nil))
	density := blockOf(t, r, FiringIDs[duel.A]).Chart
	if guide := density.Guides[0]; !scalar.EqualWithinAbs(guide.At, 1.0/3, 1e-4) || guide.Label != "never fire before here" {
		t.Errorf("the guide is %v", guide)
	}
	for _, p := range density.Lines[0].Points {
		if want := 1 / (4 * p.X * p.X * p.X) / 60; !scalar.EqualWithinRel(p.Y, want, 1e-3) {
			t.Fatalf("the density at %v is %v, not %v", p.X, p.Y, want)
		}
	}
	for _, p := range blockOf(t, r, firedByIDs[duel.B]).Chart.Lines[0].Points {
		if want := (9 - 1/(p.X*p.X)) / 8; !scalar.EqualWithinAbs(p.Y, want, 1e-4) {
			t.Fatalf("%v has been fired by %v, not %v", p.Y, p.X, want)
		}
	}
	if r.Verdict.Tone != report.Good {
		t.Errorf("the verdict is %v", r.Verdict)
	}
}

func TestSpikesAreLabelled(t *testing.T) {
	for want, d := range map[string]project.Duel{
		"62.5% at once":          typed("0.4+0.6*t", 1, "0.4+0.6*t", 1), // (0.4·3 − 1)/(2·0.4²)
		"at the end":             typed("t", 2, "t", 1),
		"+ 2 bullets at the end": typed("0.5*t", 4, "0.1*t", 1),
	} {
		var labels []string
		for _, block := range must(Page(t.Context(), d, Focus{})).Blocks[:2] {
			for _, spot := range block.Chart.Spots {
				labels = append(labels, spot.Label)
			}
		}
		if !strings.Contains(strings.Join(labels, "\n"), want) {
			t.Errorf("%q is not among %q", want, labels)
		}
	}
}

// TestAnEngineThatPlaysTheTablesGetsTheOdds runs the manual's loop on the exported tables.
func TestAnEngineThatPlaysTheTablesGetsTheOdds(t *testing.T) {
	const games = 100_000
	random := rand.New(rand.NewPCG(1, 2))
	for _, volley := range []bool{true, false} {
		d := typed("0.1+0.6*step(t-0.5)", 3, "0.8*t", 2)
		d.Ticks, d.Volley = 12, volley
		r := must(Report(t.Context(), d, nil))
		hazards, accuracies := blockOf(t, r, HazardsID).Table.Rows, blockOf(t, r, AccuracyTableID).Table.Rows
		firstHit := func(side, firstColumn, bullets int) int {
			for tick, next := 0, 0; tick < len(hazards); tick++ {
				for next < bullets && random.Float64() < hazards[tick][firstColumn+next].Number {
					if random.Float64() < accuracies[tick][2+side].Number {
						return tick
					}
					if next++; !volley {
						break
					}
				}
			}
			return len(hazards)
		}
		var winsA, winsB float64
		for range games {
			if a, b := firstHit(0, 1, 3), firstHit(1, 4, 2); a < b {
				winsA++
			} else if b < a {
				winsB++
			}
		}
		if odds := r.Result.Ticks; math.Abs(winsA/games-odds.WinsA) > 0.007 || math.Abs(winsB/games-odds.WinsB) > 0.007 {
			t.Errorf("with volley = %v the sides won %v and %v, not %+v", volley, winsA/games, winsB/games, odds.Odds)
		}
	}
}

func TestAnUncertifiedAnswerIsNeverTheBestPlay(t *testing.T) {
	d := typed("step(t-0.5)/2", 2, "t", 1)
	ticks := must(must(shootout.New(d)).Solve(t.Context(), nil))
	ticks.Certified, ticks.Upper = false, ticks.Upper+0.0123
	for part := range FixedRules + 1 {
		r := must(Page(t.Context(), d, Focus{Part: part, Play: ticks}))
		if r.Verdict.Tone != report.Bad || !strings.Contains(r.Verdict.Detail, "up to 2%") {
			t.Errorf("the verdict is %v", r.Verdict)
		}
		for _, block := range r.Blocks {
			if block.ID != AccuracyID && !isEmpty(block) && !strings.HasPrefix(block.Caption, uncertified) {
				t.Errorf("%s says %q", block.ID, block.Caption)
			}
		}
	}
}

func TestALargeDuelIsShownWithoutItsTicks(t *testing.T) {
	d := typed("t", 10, "t", 10)
	stale := must(must(shootout.New(typed("t", 1, "t", 1))).Solve(t.Context(), nil))
	d.Ticks = duel.MaxTicks
	r := must(Page(t.Context(), d, Focus{Part: OnTicks, Play: stale}))
	if !strings.Contains(r.Verdict.Detail, "A preview") || blockOf(t, r, HazardsID).Caption != waiting {
		t.Errorf("the verdict is %v", r.Verdict)
	}
}

func TestSixShootersThatKillEachOtherAreNotCalledFair(t *testing.T) {
	d := typed("0.2+0.8*t", 6, "0.2+0.8*t", 6)
	r := must(Page(t.Context(), d, Focus{}))
	if v := r.Verdict; v.Tone != report.Warning || !strings.Contains(v.Detail, "empty their guns") || !r.Result.Reloads {
		t.Errorf("the verdict is %v", v)
	}
	d.AddReloads()
	if v := must(Report(t.Context(), d, nil)).Verdict; !strings.HasPrefix(v.Headline, "Timing decides nothing") {
		t.Errorf("with reload times the verdict is %v", v)
	}
	// (1 − 0.6⁶)² of these kill both.
	v := must(Page(t.Context(), typed("0.4", 6, "0.4", 6), Focus{})).Verdict
	if !strings.HasPrefix(v.Headline, "90.9% of duels kill both") || !strings.Contains(v.Detail, "empty their guns on the first tick") {
		t.Errorf("at a steady 40%% the verdict is %v", v)
	}
}

func TestAnEnemyThatNoTimingGivesIsExplained(t *testing.T) {
	d := typed("t", 1, "t", 1)
	d.Seconds, d.Player, d.Enemies = 10, project.Player{Aim: 4.5, Reaction: 0.5}, project.UsualEnemies()
	// The one shot leaves at half-time, so it wins at most 1/2, and (1 − 1/2)/2 against a shot on the same tick.
	r := must(Page(t.Context(), d, Focus{Part: Enemies}))
	if v := r.Verdict; v.Tone != report.Warning || !strings.Contains(v.Detail, "Easy cannot be beaten 80% of the time: whenever it fires, this player wins at most 50.0%") {
		t.Errorf("the verdict is %v", v)
	}
	found := must(Report(t.Context(), d, nil)).Result
	if hard := found.Enemies.Each[2]; found.Reached() || !hard.Reached || math.Abs(hard.PlayerWins-0.45) > 1e-6 || math.Abs(found.Enemies.Least-0.25) > 1e-6 {
		t.Errorf("the player wins %v against Hard, and at least %v", hard.PlayerWins, found.Enemies.Least)
	}
}

func TestMakeFair(t *testing.T) {
	d := typed("t", 2, "t", 1)
	d.Ticks, d.Sides[duel.A].Scale = 200, 1.5 // An old multiplier must not be built upon.
	found := must(MakeFair(t.Context(), d, nil))
	// The reference's 0.56155 is for smooth time.
	if way := found.Ways[0]; way.Side != duel.A || math.Abs(way.Scale-0.56155) > 0.003 {
		t.Errorf("the first way is %s", way.Change)
	}
	for _, way := range found.Ways {
		evened := d
		evened.Sides[way.Side].Scale = way.Scale
		if again := must(MakeFair(t.Context(), evened, nil)); again.Verdict.Headline != "The duel is fair already" {
			t.Errorf("after %s: %v", way.Change, again.Verdict)
		}
	}
	if hopeless := must(MakeFair(t.Context(), typed("t", 1, "0", 1), nil)); len(hopeless.Ways) > 0 || !strings.Contains(hopeless.Verdict.Detail, "A still leads") {
		t.Errorf("against a side that cannot hit: %v", hopeless.Verdict)
	}
}

func anyDuel(t *rapid.T) project.Duel {
	d := project.NewDuel("D")
	d.Ticks, d.Volley, d.Noisy = float64(rapid.IntRange(1, 40).Draw(t, "ticks")), rapid.Bool().Draw(t, "volley"), rapid.Bool().Draw(t, "noisy")
	for i := range d.Sides {
		side := &d.Sides[i]
		side.Reshape(project.Shape(rapid.IntRange(0, int(project.ExponentialShape)).Draw(t, "shape")))
		for _, f := range side.Fields() {
			*f.Ref(side) = f.Span.Snap(rapid.Float64Range(f.Span.Min, f.Span.Max).Draw(t, f.Key))
		}
		if rapid.Bool().Draw(t, "rises from 0") {
			side.Start = 0
		}
		if rapid.IntRange(0, 3).Draw(t, "points") == 3 {
			side.Reshape(project.PointsShape)
			side.Join = duel.Join(rapid.IntRange(0, int(duel.Stepped)).Draw(t, "join"))
		}
		side.Reload = max(0, float64(rapid.IntRange(-10, 10).Draw(t, "reload"))/40)
	}
	if rapid.Bool().Draw(t, "enemies") {
		shootout.AddEnemy(&d)
	}
	return d
}

func TestEveryDuelThatTheSlidersReachIsReported(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := anyDuel(t)
		r := must(Report(t.Context(), d, nil))
		must(json.Marshal(r.Result))
		focus := Focus{Part: Part(rapid.IntRange(0, int(Comparison)).Draw(t, "part")), Cumulative: rapid.Bool().Draw(t, "cumulative")}
		shown := must(Page(t.Context(), d, focus))
		if shown.Verdict != r.Verdict && focus.Part != Enemies {
			t.Fatalf("the page says %v, and the export %v", shown.Verdict, r.Verdict)
		}
		for _, block := range shown.Blocks {
			if block.Chart == nil {
				continue
			}
			if _, _, err := (chart.Picture{Block: block, Width: 260, Height: 220}).Raster(1, nil); err != nil {
				t.Fatal(block.ID, err)
			}
		}
		chances, silent := r.Block(ChancesID)
		if silent == d.Noisy {
			t.Fatalf("noisy is %v, but so is having chances", d.Noisy)
		}
		for column := 1; silent && column < len(chances.Table.Columns); column++ {
			var sum float64
			for _, row := range chances.Table.Rows {
				sum += row[column].Number
			}
			if sum != 1 {
				t.Fatalf("column %d sums to %v", column, sum)
			}
		}
	})
}
