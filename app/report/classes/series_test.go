package classes

import (
	"strings"
	"testing"

	"ballast/app/project"
	"ballast/solver/combat"
)

func TestASimulatedFightIsNotWonInItsFirstRound(t *testing.T) {
	// Every fight ended with the fifth or the sixth attack, at 4 or 5 seconds.
	s := combat.Series{
		Exact: 0.9, PartialSums: []float64{0.7, 0.9}, TailBounds: []float64{0.3, 0}, Seconds: []float64{4, 5},
		Sampling: combat.Sampling{Fights: 10_000},
	}
	for _, want := range []struct {
		fight    course
		firstWin float64
		words    string
	}{
		{course{Series: s}, 4, "After 5 s,"},
		{course{s, project.InTurns}, 5, "After turn 6,"},
	} {
		if got := want.fight.caption(DefaultEpsilon); !strings.Contains(got, want.words) {
			t.Errorf("the caption is %q, want %q in it", got, want.words)
		}
		want.fight.trace(8, func(x, won, _ float64) {
			if x < want.firstWin && won > 0 {
				t.Errorf("%v is won at %v, before any fight has ended", won, x)
			}
		})
	}
}
