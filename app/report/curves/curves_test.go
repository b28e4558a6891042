package curves_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
	"pgregory.net/rapid"

	"ballast/app/chart"
	"ballast/app/document"
	"ballast/app/game/volley"
	"ballast/app/jsondata"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/curves"
	"ballast/app/store"
	"ballast/assets"
)

func curve(particles, hits, damage, k float64) project.Curve {
	return project.Curve{Name: "C", Particles: particles, ExpectedHits: hits, ExpectedDamage: damage, K: k}
}

func reportOn(t *testing.T, all ...project.Curve) report.With[curves.Result] {
	t.Helper()
	r, err := curves.Report(t.Context(), all, 0)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestVerdicts(t *testing.T) {
	for _, tt := range []struct {
		curve    project.Curve
		tone     report.Tone
		says     string
		warnings int
	}{
		{curve(20, 10, 50, 0.5), report.Neutral, "A player hit 20% more often takes 4% more damage, not 20%", 0},
		{curve(20, 3, 30, 0.5), report.Neutral, "takes 28.55 on average, give or take 6.46. With linear damage it would be 30, give or take 15.97", 0},
		{curve(20, 18, 50, 0.5), report.Neutral, "A player hit 20% less often", 0},
		{curve(2, 1, 50, 0.2), report.Neutral, "20% more damage, as with linear damage", 1}, // Its table is 0, 50, 100.
		{curve(20, 10, 50, 0.25), report.Warning, "One more hit can deal less", 1},
		{curve(20, 3, 30, 0.1), report.Bad, "Some hits deal no damage at all", 1},
	} {
		r := reportOn(t, tt.curve)
		if v := r.Verdict; v.Tone != tt.tone || !strings.Contains(v.Headline+v.Detail, tt.says) || len(r.Warnings) != tt.warnings {
			t.Errorf("%v gives %v with %q", tt.curve, v, r.Warnings)
		}
	}
}

func TestNothingIsBelowZero(t *testing.T) {
	r := reportOn(t, curve(20, 10, 50, 0.02)) // The bare formula gives −21.67 at 19 hits.
	result := r.Result
	if result.Damage[19] != 0 || slices.Min(result.Damage) < 0 || slices.Min(result.ExactDamage) < 0 {
		t.Errorf("the table is %v", result.Damage)
	}
	mean, ways := 0.0, 1.0
	for hits, damage := range result.Damage {
		mean += damage * ways / (1 << 20)
		ways *= float64(20-hits) / float64(hits+1)
	}
	if !scalar.EqualWithinAbs(result.Mean, mean, 1e-9) {
		t.Errorf("the average is given as %v, but that of the table is %v", result.Mean, mean)
	}
	for _, block := range r.Blocks {
		if block.Chart == nil {
			continue
		}
		for _, line := range block.Chart.Lines {
			if slices.ContainsFunc(line.Points, func(p report.Point) bool { return p.X < 0 || p.Y < 0 }) {
				t.Errorf("%s draws %s below zero", block.ID, line.Name)
			}
		}
	}
}

func TestTheFallingStretchIsMarked(t *testing.T) {
	r := reportOn(t, curve(200, 100, 50, 0.25))
	block, _ := r.Block(curves.DamageID)
	zone, damage := block.Chart.Zones[0], r.Result.Damage
	peak := slices.Index(damage, slices.Max(damage[:100]))
	if math.Abs(zone.From-float64(peak)) > 1 || math.Abs(zone.To-float64(200-peak)) > 1 {
		t.Errorf("%v is marked, but the table peaks at %d", zone, peak)
	}
}

func TestOnlyOverlaidCurvesAreDrawn(t *testing.T) {
	shown, hidden, broken := curve(40, 20, 500, 0.5), curve(60, 10, 50, 0.5), curve(5, 5, 50, 0.5)
	shown.Name, shown.Overlaid, broken.Overlaid = "Shown", true, true
	r := reportOn(t, curve(20, 10, 50, 0.5), hidden, shown, broken)
	block, _ := r.Block(curves.DamageID)
	if c := block.Chart; len(c.Lines) != 3 || c.Lines[1].Name != "Shown" || c.Lines[1].Ink != 2 || c.X.Max != 40 || c.Y.Max < 1000 {
		t.Errorf("there are %d lines, on %v and %v", len(c.Lines), c.X, c.Y)
	}
	if len(r.Warnings) != 1 || !strings.Contains(r.Warnings[0], "expects 5 hits of 5 particles") {
		t.Errorf("the warnings are %q", r.Warnings)
	}
}

func TestABulletHellFillsItsChartsAndItsFirstHitIsPointedOut(t *testing.T) {
	r := reportOn(t, curve(400, 4, 30, 0.5))
	// A novice's hits are nearly Poisson with a mean of 6, which passes 15 once in 2,000 volleys.
	for id, most := range map[string]float64{curves.DamageID: 20, curves.SkillID: 10, curves.ExtraID: 21, curves.SpreadID: 100} {
		if block, _ := r.Block(id); block.Chart.X.Max > most || block.Chart.X.Max < 0.75*most || block.Chart.Y.Max > 200 {
			t.Errorf("%s has the axes %v and %v", id, block.Chart.X, block.Chart.Y)
		}
	}
	// 30·(2/π)·acos(3/4)/(5/8) is 22.09.
	if !strings.Contains(r.Verdict.Detail, "the 1st hit costs 22.09 and the 5th only 1.0") {
		t.Errorf("the verdict is %v", r.Verdict)
	}
	table, _ := r.Block(curves.TableID)
	var landed float64
	for _, row := range table.Table.Rows {
		if landed += row[4].Number; !scalar.EqualWithinAbs(landed, row[1].Number, 1e-9) {
			t.Fatalf("%v hits add up to %v, not %v", row[0], landed, row[1])
		}
	}
}

func TestEveryLegalCurveIsReported(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		particles := float64(rapid.IntRange(2, 60).Draw(t, "particles"))
		c := curve(particles, rapid.Float64Range(0.01, particles-0.01).Draw(t, "hits"), rapid.Float64Range(0.01, 1e6).Draw(t, "damage"), rapid.Float64Range(0.01, 1).Draw(t, "k"))
		c.Whole, c.AllHits = rapid.Bool().Draw(t, "whole"), rapid.Bool().Draw(t, "all hits")
		c.PlayerHP, c.NoviceHits = float64(rapid.IntRange(0, 1e6).Draw(t, "hp")), float64(rapid.IntRange(0, 70).Draw(t, "novice"))
		r, err := curves.Report(t.Context(), []project.Curve{c}, 0)
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		if err := jsondata.Write(&out, r.Result); err != nil {
			t.Fatal(err)
		}
		for _, block := range r.Blocks {
			if block.Chart == nil {
				continue
			}
			if _, _, err := (chart.Picture{Block: block, Width: 300, Height: 200}).Raster(1, nil); err != nil {
				t.Fatal(block.ID, err)
			}
		}
		if c.ExpectedDamage, err = volley.ExpectedDamageFor(c, 40); err != nil {
			return // No legal damage has that mean.
		}
		r, err = curves.Report(t.Context(), []project.Curve{c}, 0)
		if mean := r.Result.Mean; err != nil || !scalar.EqualWithinAbs(mean, 40, 1e-3) {
			t.Fatalf("the wanted mean of 40 comes out as %v, %v", mean, err)
		}
	})
}

// BenchmarkSlider is one move of a slider on the example: the edit, the report,
// and both charts in sight at the sizes that they have in a window of 1280×800.
func BenchmarkSlider(b *testing.B) {
	p, _, err := store.OpenExample(assets.CurveExample)
	if err != nil {
		b.Fatal(err)
	}
	b.Run("ours", func(b *testing.B) {
		doc, spares := document.New(p), map[string]*image.RGBA{}
		for move := 0; b.Loop(); move++ {
			if err := doc.Adjust("change flatness", func(p *project.Project) { p.Curves[0].K = 0.4 + float64(move%50)/100 }); err != nil {
				b.Fatal(err)
			}
			r, err := curves.Report(b.Context(), doc.Project().Curves, 0)
			if err != nil {
				b.Fatal(err)
			}
			for id, height := range map[string]float64{curves.DamageID: 305, curves.SkillID: 241} {
				block, _ := r.Block(id)
				if spares[id], _, err = (chart.Picture{Block: block, Width: 771, Height: height}).Raster(1, spares[id]); err != nil {
					b.Fatal(err)
				}
			}
		}
	})
}
