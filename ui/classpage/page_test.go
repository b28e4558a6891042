package classpage_test

import (
	"reflect"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/ui/form"
	"ballast/ui/uitest"
)

// twins win 58.523% firing first, and 37.895% against 101 to 110 hit points.
const twins = `
rules.order = "first"
limits.hp = { min = 50, max = 200, step = 10 }
class = [{ name = "Ann", hp = 100, damage = 10, accuracy = 0.8 }, { name = "Bob", hp = 100, damage = 10, accuracy = 0.8 }]
target = [{ class = "Ann", against = "Bob", win = 0.585 }]
`

func TestADragShowsAtOnceAndIsOneUndo(t *testing.T) {
	d := uitest.Open(t, twins)
	d.Click("Bob")
	d.Drag(project.BuiltIn(project.HP).Quantity, 0.9, 0.1, 0.4)
	d.Sees("37.9%", "20.6 points under", "If Bob’s hit points change")
	d.Press("Undo")
	d.Sees("58.5%")
	if d.Window.Env().Doc.Unsaved() {
		t.Error("one undo does not take the whole drag back")
	}
}

func TestABadEntryIsMarkedAndTheResultStays(t *testing.T) {
	d := uitest.Open(t, twins)
	d.Type("Accuracy", "150")
	d.Sees("Accuracy must be from 0% to 100%, not 150%.", "58.5%")
	d.Type("The name", "Bob")
	d.Sees(`"Bob" is used twice`)
}

func TestOneUndoBringsBackAClassAndItsTargets(t *testing.T) {
	d := uitest.OpenExample(t, "three-ships")
	before := d.Project()
	d.Press("Delete this class")
	if p := d.Project(); len(p.Classes) != 2 || len(p.Targets) != 1 {
		t.Fatalf("%d classes and %d targets are left", len(p.Classes), len(p.Targets))
	}
	if d.Press("Undo"); !reflect.DeepEqual(d.Project(), before) {
		t.Error("the project is not as it was")
	}
}

func TestAddRenameAndDuplicate(t *testing.T) {
	d := uitest.Open(t, twins)
	d.Type("The name", "Anna")
	d.Press("Duplicate this class")
	d.Press("Add a class")
	if p := d.Project(); strings.Join(project.Names(p.Classes), ",") != "Anna,Anna 2,Bob,New class" || p.Targets[0].Class != "Anna" {
		t.Errorf("the roster is %+v", p.Roster)
	}
}

func TestNothingChangesUntilAProposalIsApplied(t *testing.T) {
	d := uitest.OpenExample(t, "three-ships")
	d.Press("Lock accuracy")
	before := d.Project()
	d.Press("Balance")
	d.Sees("every target", "Smallest change", "Nothing has changed yet")
	if d.Press("Discard"); !reflect.DeepEqual(d.Project(), before) {
		t.Fatal("looking at the proposals changed the project")
	}
	d.Press("Balance")
	d.Press("Next")
	d.Press("Next")
	d.Sees("Alternative 2")
	d.Press("Apply")
	d.Sees("All 3 targets are met")
	if got := d.Project().Classes[0].Accuracy; got != 0.5 {
		t.Errorf("the locked accuracy became %v", got)
	}
}

func TestTheFirstShotWarningOffersTrueCounters(t *testing.T) {
	d := uitest.Open(t, twins)
	d.Sees("the first shot decides")
	d.Press("Require true counters")
	d.Sees("The target is missed")
}

func TestWhyNotOffersAWayOut(t *testing.T) {
	d := uitest.Open(t, strings.NewReplacer("0.8 }", `0.8, locked = ["hp"] }`, "0.585", "0.379").Replace(twins))
	d.Press("Balance")
	d.Sees("Impossible within these limits and locks", "What conflicts", "Bob’s hit points locked")
	d.Press("The proposals")
	d.PopUp("Unlock Bob’s hit points")
	d.Press("Apply")
	if bob := d.Project().Classes[1]; bob.HP != 110 || bob.Locked.Of(project.HP) {
		t.Errorf("Bob is %+v", bob)
	}
}

func TestTheHeatMapReadsOutAndPicksAPair(t *testing.T) {
	d := uitest.OpenExample(t, "three-ships")
	heat := d.Chart(classes.HeatMapID)
	at := fyne.PointEvent{Position: heat.PositionOf(report.Point{X: 1, Y: 2})}
	if heat.MouseIn(&desktop.MouseEvent{PointEvent: at}); !strings.HasPrefix(heat.ReadOut(), "Destroyer v Cruiser") {
		t.Errorf("the read-out is %q", heat.ReadOut())
	}
	heat.Tapped(&at)
	d.Settle()
	d.Sees("Destroyer v Cruiser, round by round")
	d.Press("By round")
	d.PopUp("By round, until under 1% of")
	d.Sees("under 1% of fights are still going")
}

func TestTargetsBonusesAndLimitsAreEdited(t *testing.T) {
	d := uitest.Open(t, twins)
	d.Click("Ann beats Bob")
	d.Choose("HP left")
	d.Type("HP left", "15")
	d.Press("Done")
	d.Press("Add a bonus")
	d.Type("Multiplier", "1,5")
	d.Tick("Balance may choose it")
	d.Press("Done")
	d.Press("Limits")
	d.Type("Hit points, most,", "300")
	d.Press("Done")
	d.Choose("Both at once")
	p := d.Project()
	if p.Targets[0].Measure != project.HPLeft || p.Targets[0].Value != 0.15 || p.Bonuses[0].Multiplier != 1.5 || !p.Bonuses[0].Limits.IsSet() || p.Limits.Of(project.HP).Max != 300 {
		t.Errorf("the roster is %+v", p.Roster)
	}
	d.Sees("both fire at once")
}

func TestRichStatsAndTheOtherTabs(t *testing.T) {
	d := uitest.Open(t, twins)
	d.Press("More stats: dice, armour, crits…")
	d.Type("Dice", "9999d9999")
	d.Sees("Dice cannot be read")
	d.Type("Dice", "8-12")
	if ann := d.Project().Classes[0]; ann.Damage != 7 || ann.Dice != "1d5" {
		t.Errorf("Ann is %+v", ann)
	}
	d.Press("Fight")
	d.Sees("Hits to kill", "Time to kill", "The winner’s hit points", "5 v 5")
	d.Press("Pick rates")
	d.Sees("What players will pick")
}

func TestTheGridFiltersSortsAndEditsSeveral(t *testing.T) {
	d := uitest.OpenExample(t, "fantasy")
	d.Press("All stats")
	uitest.Find(d, "filter", func(b *form.TextBox) bool { return b.Label == "Filter" }).SetText("plate")
	cells := uitest.Find(d, "grid", func(o fyne.Widget) bool { return strings.HasSuffix(reflect.TypeOf(o).String(), "gridCells") })
	keys := cells.(desktop.Keyable)
	heading := &fyne.PointEvent{Position: fyne.NewPos(270, 5)} // Hit points.
	cells.(fyne.Tappable).Tapped(heading)
	for _, key := range []fyne.KeyName{fyne.KeyRight, fyne.KeyRight} {
		d.Key(key)
	}
	keys.KeyDown(&fyne.KeyEvent{Name: desktop.KeyShiftLeft})
	d.Key(fyne.KeyDown)
	keys.KeyUp(&fyne.KeyEvent{Name: desktop.KeyShiftLeft})
	d.Press("+10%")
	d.Key(fyne.KeyDown)
	d.Key(fyne.KeyLeft)
	d.Key(fyne.KeyReturn)
	// In plate, by rising hit points: Pikeman 160, Knight 190, Paladin 205.
	if c := d.Project().Classes; c[2].HP != 176 || c[0].HP != 209 || c[3].HP != 205 || !c[3].Benched {
		t.Errorf("Pikeman has %v, Knight %v, and Paladin is %+v", c[2].HP, c[0].HP, c[3])
	}
}

func TestARosterThatNeverMissesIsSteeredToHPLeft(t *testing.T) {
	d := uitest.Open(t, `
class = [{ name = "Grunt", hp = 700, damage = 20 }, { name = "Footman", hp = 420, damage = 12 }]
target = [{ class = "Grunt", against = "Footman", win = 0.6 }]`)
	d.Sees("Who wins by how much", "These classes never miss")
	d.Press("Presets")
	d.PopUp("Everyone even")
	d.Press("Balance")
	d.Press("Apply")
	d.Sees("The target is met", "all 2 met")
	if p := d.Project(); p.Targets[0].Measure != project.HPLeft || !p.Luckless() {
		t.Errorf("the roster is %+v", p.Roster)
	}
}

func TestLimitsFollowATypedStatAndTheBonusIsOnShow(t *testing.T) {
	d := uitest.OpenExample(t, "three-ships")
	d.Type("Hit points", "7000")
	d.Sees("Limits follow this class: hit points 3500 to 10500.", "Also at work: Destroyer deals ×1.3 to Battleship")
	d.Press("More stats: dice, armour, crits…")
	d.Type("Armour", "3")
	d.Press("Fewer stats")
	d.Sees("Armour 3", "to Battleship · armour")
}

func TestBalanceWithNoTargetsOffersSome(t *testing.T) {
	d := uitest.OpenExample(t, "three-ships")
	d.Press("Presets")
	d.PopUp("No targets")
	d.Press("Balance")
	d.Press("A ring")
	d.Press("Apply")
	d.Sees("All 3 targets are met")
}

func TestATimeToKillStartsFromTheGamesOwnAndIsChartedByDistance(t *testing.T) {
	// Each shot lands, so a kill takes 3 shots at distance 0, and 5 at distance 10: 0.2 s and 0.4 s.
	d := uitest.Open(t, `format = 1
variable = [{key = "distance", value = 0, range = {min = 0, max = 10, step = 1}}]
formulas = {damage = "a.damage - 2 * distance"}
class = [{name = "Pistol", hp = 100, damage = 40, interval = 0.1, tags = ["Guns"]}, {name = "Rifle", hp = 100, damage = 60}, {name = "Bow", hp = 100, damage = 90}]`)
	d.Press("Add a target")
	d.Choose("Time to kill")
	d.Type("At distance", "0, 10")
	d.Sees("Pistol kills Rifle: 0.2 s ± 0.02", "Now 0.2 s to 0.4 s: 1 of 2 met")
	d.Press("Done")
	d.Sees("Each class’s time to kill, by distance", "If Pistol’s damage changes")
	if bands := d.Chart("by-variable").Block().Chart.Bands; len(bands) != 1 || bands[0].High[0] != 0.22 {
		t.Errorf("the chart marks %+v as wanted", bands)
	}

	d.Press("More stats")
	d.Press("Rename tags")
	d.Type("The tag’s name", "Arms")
	d.Press("Done")
	if got := d.Project().Classes[0].TagList(); got != "Arms" {
		t.Errorf("the tags are %q", got)
	}
}
