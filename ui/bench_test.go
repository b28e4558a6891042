package ui_test

import (
	"runtime"
	"testing"

	"fyne.io/fyne/v2"

	"ballast/assets"
	"ballast/ui/form"
	"ballast/ui/uitest"
)

// mover returns a function that drags the page's first slider one step, to and
// fro, and waits for the finished charts.
func mover(b *testing.B, example string) func() {
	d := uitest.OpenExample(b, example)
	slider, step := uitest.All[*form.Slider](d)[0], 0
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
	for _, example := range []string{assets.FirstExample, "fantasy", assets.CurveExample, assets.DuelExample, assets.TowerExample} {
		b.Run(example, func(b *testing.B) {
			move := mover(b, example)
			for b.Loop() {
				move()
			}
		})
	}
}

func BenchmarkSuiteHeapAfter5000Moves(b *testing.B) {
	move := mover(b, assets.FirstExample)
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
