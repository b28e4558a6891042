package classes

import (
	"math"
	"testing"
	"time"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/solver/balance"
)

// rogueAndBoss is a fight of some 90,000 rolled hits, which is past the limit on work.
func rogueAndBoss() project.Design {
	rogue := project.NewClass("Rogue", 500, 7.35, 0.9)
	rogue.Dice, rogue.CritChance, rogue.CritMultiplier = "1d6", 0.2, 1.5
	return project.Design{Roster: project.Roster{Classes: []project.Class{project.NewClass("Boss", 1e6, 50, 1), rogue}}}
}

func TestALongFightIsSweptAtFewValues(t *testing.T) {
	line := must(arenaOf(rogueAndBoss()).sweep(t.Context(), 0, []int{1}, Focus{})).Chart.Lines[0]
	if len(line.Points) > 7 || !math.IsNaN(line.Points[len(line.Points)-1].Y) {
		t.Errorf("the line is %v, want a few points that end unknown", line.Points)
	}
	short := rogueAndBoss()
	short.Classes[0].HP = 200
	if line := must(arenaOf(short).sweep(t.Context(), 0, []int{1}, Focus{})).Chart.Lines[0]; len(line.Points) < 15 {
		t.Errorf("a short fight has only %d points", len(line.Points))
	}
}

func TestTargetsThatWereNeverWorkedOutAreNotCalledMissed(t *testing.T) {
	d := rogueAndBoss()
	d.Classes[0].HP = 20_000
	d.TargetEveryoneEven()
	search := must(arenaOf(d).Balance(t.Context(), game.Settings{Settings: balance.Settings{TimeLimit: time.Nanosecond}}, nil))
	if search.Status != balance.Undecided || search.Conflict.Title != "What is not known to be met" {
		t.Errorf("the search is %v, and lists %q", search.Verdict, search.Conflict.Title)
	}
}
