package classes

import (
	"math"
	"testing"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/combat"
)

// twelveWithEffects is the heroes example with a tougher twin of each class. The first class stuns, so all its fights have state.
func twelveWithEffects() project.Design {
	d := example("heroes")
	for _, c := range d.Classes {
		c.HP, c.Accuracy = c.HP+5, c.Accuracy-0.01
		d.AddClass(len(d.Classes), c.Clone())
	}
	return d
}

func cellsOf(r report.Report) [][]report.HeatCell {
	block, _ := r.Block(HeatMapID)
	return block.Chart.Heat.Cells
}

func TestASketchHasThePickedPairAndMarksWhatIsStale(t *testing.T) {
	d, engine := twelveWithEffects(), &combat.Engine{}
	const moved, picked = 0, 4
	focus := Focus{Class: d.Classes[moved].Identity(), Opponent: d.Classes[picked].Identity()}
	sketch := func(reach Reach, last report.Report) report.Report {
		return must(must(NewArena(d, engine)).Sketch(t.Context(), focus, reach, last)).Report
	}
	before := sketch(WholeGrid, report.Report{})
	d.Classes[moved].Accuracy -= 0.1
	first := sketch(PickedPair, before)
	second := sketch(WholeGrid, first)

	if got, want := first.Blocks[0].Caption, before.Blocks[0].Caption; got != want {
		t.Errorf("stale cells turn the caption %q into %q", want, got)
	}

	afresh := must(arenaOf(d).Matrix(t.Context())).Win
	for i, row := range afresh {
		for j, want := range row {
			if i == j {
				continue
			}
			if got := cellsOf(second)[i][j]; got.Stale || !(math.Abs(got.Value-want) < 1e-12) {
				t.Errorf("cell %d, %d of the whole grid is %+v, want %v", i, j, got, want)
			}
			stale := (i == moved || j == moved) && i != picked && j != picked
			if stale {
				want = cellsOf(before)[i][j].Value
			}
			if got := cellsOf(first)[i][j]; got.Stale != stale || !(math.Abs(got.Value-want) < 1e-12) {
				t.Errorf("cell %d, %d of the first sketch is %+v, want %v and stale %v", i, j, got, want, stale)
			}
		}
	}
}

func TestTheVerdictDoesNotWaitForTheSweep(t *testing.T) {
	a := arenaOf(example("heroes"))
	sketch, page := must(a.Sketch(t.Context(), Focus{}, Targets, report.Report{})), must(a.Page(t.Context(), Focus{}))
	if sketch.Verdict.Headline != page.Verdict.Headline || len(sketch.Result.Checks) != len(page.Result.Checks) {
		t.Errorf("the sketch says %q, and the page %q", sketch.Verdict.Headline, page.Verdict.Headline)
	}
}

// BenchmarkSliderWithEffects sets the first picture after a slider move, at 12 classes, against the whole page.
func BenchmarkSliderWithEffects(b *testing.B) {
	focus := Focus{Stat: project.Accuracy, Dragging: true}
	move := func(show func(a *Arena, last report.Report)) func(*testing.B) {
		return func(b *testing.B) {
			d, engine := twelveWithEffects(), &combat.Engine{}
			focus.Class, focus.Opponent = d.Classes[0].Identity(), d.Classes[4].Identity()
			last := must(must(NewArena(d, engine)).Page(b.Context(), focus)).Report
			for b.Loop() {
				d.Classes[0].Accuracy -= 1e-6 // Never a value that is remembered.
				show(must(NewArena(d, engine)), last)
			}
		}
	}
	b.Run("ours", move(func(a *Arena, last report.Report) { must(a.Sketch(b.Context(), focus, PickedPair, last)) }))
	b.Run("baseline", move(func(a *Arena, _ report.Report) { must(a.Page(b.Context(), focus)) }))
}
