package ui_test

import (
	"fmt"
	"runtime"
	"testing"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/store"
	"ballast/assets"
	"ballast/ui/form"
	"ballast/ui/uitest"
)

// handle is one slider of an example, counted from the top of a tab.
type handle struct {
	example, tab string
	slider       int
}

var handles = []handle{
	{assets.FirstExample, "Odds", 0}, {"fantasy", "Odds", 0}, {assets.CurveExample, "Curve", 3},
	{assets.DuelExample, "When to fire", 2}, {assets.TowerExample, "Quick sums", 0},
}

// mover returns a function that drags the slider a little, and waits for the finished charts.
func (h handle) mover(b *testing.B) func() {
	d := uitest.OpenExample(b, h.example)
	d.Press(h.tab)
	slider, step := uitest.All[*form.Slider](d)[h.slider], 0
	return func() {
		step++
		share := 0.3 + 0.1*float32(step%6)
		slider.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(share*slider.Size().Width, 0)}})
		d.Settle()
	}
}

// BenchmarkSliderToCharts is the edit, the forms, the report and every chart in
// sight at 1280×800: all but the window's own paint.
func BenchmarkSliderToCharts(b *testing.B) {
	for _, h := range handles {
		b.Run(h.example, func(b *testing.B) {
			move := h.mover(b)
			for b.Loop() {
				move()
			}
		})
	}
}

func BenchmarkSuiteHeapAfter5000Moves(b *testing.B) {
	move := handles[0].mover(b)
	heapAfter := func(moves int) float64 {
		for range moves {
			move()
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc >> 20)
	}
	for b.Loop() {
		b.ReportMetric(heapAfter(500), "MB-at-500")
		b.ReportMetric(heapAfter(4500), "MB-at-5000")
	}
}

// BenchmarkSliderUnderATemplate is BenchmarkSliderToCharts for a larger roster under typed rules.
// The baseline is as many classes under the built-in rules. No value comes twice, so no fight is remembered.
func BenchmarkSliderUnderATemplate(b *testing.B) {
	for _, count := range []int{12, 30} {
		for _, side := range [][2]string{{"ours", "role-playing"}, {"baseline", "fantasy"}} {
			b.Run(fmt.Sprint(count, "-classes/", side[0]), func(b *testing.B) {
				p, _, _ := store.OpenExample(side[1])
				for i := 0; len(p.Classes) < count; i++ {
					c := p.Classes[i]
					c.HP, c.Accuracy = c.HP+5, c.Accuracy-0.01
					p.AddClass(len(p.Classes), c)
				}
				d := uitest.Open(b, string(store.Encode(p)))
				for b.Loop() {
					if err := d.Window.Env().Doc.Adjust("drag", func(p *project.Project) { p.Classes[0].Accuracy -= 1e-6 }); err != nil {
						b.Fatal(err)
					}
					d.Settle()
				}
			})
		}
	}
}
