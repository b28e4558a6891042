package review_test

import (
	"testing"

	"ballast/app/project"
)

func TestAMarkCoversOnlyTheBreakThatWasAccepted(t *testing.T) {
	// Against accuracy 50%, accuracy p wins 1.5p / (1 + p): 71.1% at 90%, 73.1% at 95% and 25% at 20%.
	live := design(t, oneHit)
	live.Classes[2].Benched = true
	for _, hasTarget := range []bool{true, false} {
		if !hasTarget {
			live.Targets = nil
		}
		_, first := compare(t, edited(t, live, func(d *project.Design) { d.Classes[0].Accuracy = 0.9 }))
		mark := first.AllBreaks[0].Mark("A counters B")
		if want := (project.IntendedBreak{Break: "A beats B", Result: "71.1%", Reason: "A counters B"}); mark != want {
			t.Fatalf("the mark is %+v", mark)
		}
		for _, tt := range []struct {
			hp, accuracy float64
			accidents    int
		}{{1, 0.9, 0}, {1, 0.95, 0}, {5, 0.9, 1}, {1, 0.2, 1}} {
			pair := edited(t, live, func(d *project.Design) { d.Classes[0].HP, d.Classes[0].Accuracy = tt.hp, tt.accuracy })
			pair.Agenda.Intend(mark)
			if _, c := compare(t, pair); len(c.Breaks) != tt.accidents || len(c.AllBreaks) != 1 {
				t.Errorf("with %+v the breaks are %+v", tt, c.AllBreaks)
			}
		}
	}
}
