package classes

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"ballast/app/project"
	"ballast/solver/combat"
)

// thirtyRich is the fantasy example grown to 30 classes that all differ, each with a target against the rest.
func thirtyRich() project.Design {
	d := example("fantasy")
	for i := 0; len(d.Classes) < 30; i++ {
		c := d.Classes[i]
		c.HP, c.Accuracy = c.HP+5, c.Accuracy-0.01
		d.AddClass(len(d.Classes), c)
	}
	d.TargetEveryoneEven()
	return d
}

// BenchmarkRichRowAndColumn sets one slider move at 30 rich classes against working out the page afresh.
func BenchmarkRichRowAndColumn(b *testing.B) {
	move := func(memo func() *combat.Engine) func(*testing.B) {
		return func(b *testing.B) {
			d := thirtyRich()
			must(must(NewArena(d, memo())).Page(b.Context(), Focus{Dragging: true}))
			for b.Loop() {
				d.Classes[0].Accuracy -= 1e-6 // Never a value that is remembered.
				must(must(NewArena(d, memo())).Page(b.Context(), Focus{Stat: project.Accuracy, Dragging: true}))
			}
		}
	}
	kept := &combat.Engine{}
	b.Run("ours", move(func() *combat.Engine { return kept }))
	b.Run("baseline", move(func() *combat.Engine { return &combat.Engine{} }))
}

func BenchmarkMatrixOf1000(b *testing.B) {
	var d project.Design
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 1000 {
		d.Classes = append(d.Classes, project.NewClass(fmt.Sprint(i), float64(60+random.IntN(141)), float64(8+random.IntN(8)), float64(30+random.IntN(71))/100))
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for b.Loop() {
		must(arenaOf(d).Matchups(b.Context()))
	}
	runtime.ReadMemStats(&after)
	b.ReportMetric(float64((after.TotalAlloc-before.TotalAlloc)/uint64(b.N)>>20), "MB-allocated")
}
