package duelpage_test

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/duels"
	"ballast/assets"
	"ballast/solver/duel"
	"ballast/ui/look"
	"ballast/ui/uitest"
)

func TestAnEmptyProjectIsInvitedToTheClassicDuel(t *testing.T) {
	d := uitest.Open(t, "")
	d.Press("Duel")
	d.Press("Add a duel")
	d.Sees("The duel is fair", "Checked on 60 ticks")
	d.Drag(project.BulletsField.Quantity, 0.5, 0.15)
	d.Press("Heard misses")
	d.Sees("A wins", "Silent, no ticks", "+30.6", "+33.3") // Two bullets against one: 0.306 silent, a third noisy.
}

func TestMakeItFairIsPreviewedAndUndone(t *testing.T) {
	d := uitest.OpenExample(t, assets.DuelExample)
	outlawScale := func() float64 { return d.Project().Duels[0].Sides[duel.B].Scale }
	d.Press("Make it fair")
	d.Sees("2 ways to make it fair", "Before", "After")
	d.Press("Cancel")
	if outlawScale() != 1 {
		t.Fatal("the preview changed the duel")
	}
	d.Press("Make it fair")
	d.Press("Apply")
	d.Sees("The duel is fair")
	if outlawScale() >= 1 {
		t.Errorf("the leader's accuracy is scaled by %v", outlawScale())
	}
	d.Press("Undo")
	d.Sees("Outlaw wins")
}

func TestABadFormulaIsRefusedWhereItWasTyped(t *testing.T) {
	d := uitest.OpenExample(t, assets.DuelExample)
	d.Choose("Typed formula")
	d.Type("The formula", "t^")
	d.Sees("The formula cannot be read at character 3", "Outlaw wins")
	d.Type("The formula", "1.25*t")
	d.Sees("leaves that range at t = 0.8")
	if got := d.Project().Duels[0].Sides[duel.A].Formula; got != "t^1.5" {
		t.Errorf("the formula is %q", got)
	}
	d.Type("The formula", "step(t-0.25)")
	d.Sees("By ticks, as Sheriff’s accuracy jumps at 1.5 s", "Checked on 60 ticks")
}

func TestPointsAreEditedOnTheChart(t *testing.T) {
	d := uitest.OpenExample(t, assets.DuelExample)
	d.Click("One bullet each")
	d.Type("Duel lasts", "4")
	d.Choose("Dragged points")
	card := d.Chart(duels.AccuracyID)
	at := func(time, accuracy float64) fyne.PointEvent {
		return fyne.PointEvent{Position: card.PositionOf(report.Point{X: 4 * time, Y: accuracy})}
	}
	from, to := at(0.5, 0.5), at(0.4, 0.6)
	card.Dragged(&fyne.DragEvent{PointEvent: to, Dragged: fyne.NewDelta(to.Position.Subtract(from.Position).Components())})
	card.DragEnd()
	d.Settle()
	card.Tapped(new(at(0.9, 0.3)))
	d.Settle()
	card.TappedSecondary(new(at(0.25, 0.25)))
	d.Settle()
	want := []duel.Point{{}, {Time: 0.4, Accuracy: 0.6}, {Time: 0.75, Accuracy: 0.75}, {Time: 0.9, Accuracy: 0.3}, {Time: 1, Accuracy: 1}}
	if got := d.Project().Duels[1].Sides[duel.A].Points; !slices.Equal(got, want) {
		t.Fatalf("the points are %v, not %v", got, want)
	}
	d.Sees("A’s accuracy falls at 3 s")

	d.Press("Type them…")
	d.Press("Remove")
	d.Press("Done")
	if got := d.Project().Duels[1].Sides[duel.A].Points; !slices.Equal(got, want[1:]) {
		t.Errorf("without the first, the points are %v", got)
	}
}

func TestALargeDuelCanBeCancelledAndResumed(t *testing.T) {
	d := uitest.OpenExample(t, assets.DuelExample)
	d.Press("On ticks")
	// Nothing is delivered until the window settles, so the work is still under way.
	d.Window.Env().Edit("change ticks", func(p *project.Project) { p.Duels[0].Ticks = 500 })
	uitest.Find(d, "Cancel", func(b *look.Button) bool { return b.Text == "Cancel" }).Tapped(nil)
	d.Settle()
	d.Sees("A preview", "Waiting for the solution on ticks")
	d.Press("Solve on ticks")
	d.Sees("Checked on 500 ticks", "For the engine")
	d.Type("Side’s name", "Marshal")
	d.Sees("Checked on 500 ticks", "Marshal’s shots")
}

func TestANoisyDuelHasATable(t *testing.T) {
	d := uitest.OpenExample(t, assets.DuelExample)
	d.Click("One bullet each")
	d.Tick("Misses are heard")
	d.Sees("the first shot is due at 50.0% of the duel")
	d.Press("On ticks")
	d.Sees("For the engine", "Foe has")
}

func TestSixShootersGetReloadTimesAndEnemies(t *testing.T) {
	d := uitest.Open(t, `duel = [{name = "D", a = {accuracy = "0.2+0.8*t", bullets = 6}, b = {accuracy = "0.2+0.8*t", bullets = 6}}]`)
	d.Press("Duel")
	d.Sees("of duels kill both")
	d.Press("Add reload times")
	d.Sees("Timing decides nothing", "has a reload time")
	d.Press("Enemies")
	d.Press("Add enemies")
	d.Sees("The player beats Easy 80.0%, Normal 60.0% and Hard 45.0%", "Easy: fire now?")
	d.Click("Hard")
	d.Type("Player wins", "50")
	d.Sees("Hard 50.0%", "Hard: fire now?")
	for range 3 {
		d.Press("Delete this difficulty")
	}
	d.Sees("Enemies that a person can beat")
}
