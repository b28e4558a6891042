package towerpage_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/towers"
	"ballast/assets"
	"ballast/solver/hexsim"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/uitest"
)

// emptyLevel opens the article's level: one turret, one creep and an open field.
func emptyLevel(t *testing.T) *uitest.Designer {
	d := uitest.Open(t, `name = "Game"`)
	d.Press("Towers")
	d.Press("Start an empty level")
	return d
}

func level(d *uitest.Designer) project.Level { return d.Project().Levels[0] }

func tile(column, row int) report.Point {
	return report.Point(hexsim.Hex.Centre(hexsim.Tile{Column: column, Row: row}))
}

func tapMap(d *uitest.Designer, at report.Point) {
	card := d.Chart(towers.MapID)
	card.Tapped(&fyne.PointEvent{Position: card.PositionOf(at)})
	d.Settle()
}

func drag(d *uitest.Designer, id string, path ...report.Point) {
	card := d.Chart(id)
	for i, to := range path[1:] {
		from, at := card.PositionOf(path[i]), card.PositionOf(to)
		card.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: at}, Dragged: fyne.NewDelta(at.X-from.X, at.Y-from.Y)})
		d.Settle()
	}
	card.DragEnd()
	d.Settle()
}

func playing(d *uitest.Designer) bool {
	return slices.ContainsFunc(uitest.All[*look.Button](d), func(b *look.Button) bool { return b.Icon != nil && b.Icon.Name() == theme.MediaPauseIcon().Name() })
}

func TestClicksBuildAndASealIsRefused(t *testing.T) {
	d := emptyLevel(t)
	d.Sees("a route of 14 tiles")
	tapMap(d, tile(1, 0))
	tapMap(d, tile(0, 1))
	d.Sees("cannot go on column 0, row 1", "seal the route")
	if got := level(d).Towers; !slices.Equal(got, []project.Tower{{Turret: "Basic", At: hexsim.Tile{Column: 1}}}) {
		t.Fatalf("the towers are %v", got)
	}
	if tapMap(d, tile(1, 0)); len(level(d).Towers) != 0 {
		t.Error("a second click left the turret standing")
	}
}

func TestADragIsOneUndoStep(t *testing.T) {
	d := emptyLevel(t)
	d.Press("Wall")
	drag(d, towers.MapID, tile(4, 0), tile(4, 2))
	drag(d, towers.MapID, tile(13, 5), tile(13, 4), tile(13, 3))
	if l := level(d); len(l.Walls) != 3 || l.Base != (hexsim.Tile{Column: 13, Row: 3}) {
		t.Fatalf("the walls are %v, and the base %v", l.Walls, l.Base)
	}
	d.Press("Undo")
	if d.Press("Undo"); !reflect.DeepEqual(level(d), project.NewLevel("New level")) {
		t.Errorf("two undos left %+v", level(d))
	}
}

func TestTheMapTakesTheKeyboard(t *testing.T) {
	d := emptyLevel(t)
	for i := 0; i < 60 && d.Chart(towers.MapID).Block().Chart.Map.Cursor == nil; i++ {
		d.Window.Canvas().FocusNext()
	}
	for _, key := range []fyne.KeyName{fyne.KeyRight, fyne.KeyRight, fyne.KeyDown, fyne.KeySpace} {
		d.Key(key)
	}
	if got := level(d).Towers; len(got) != 1 || got[0].At != (hexsim.Tile{Column: 2, Row: 1}) {
		t.Errorf("the towers are %v", got)
	}
}

func TestLongestMaze(t *testing.T) {
	d := emptyLevel(t)
	d.Type(defence.MazeTurrets.Label, "40")
	d.Press("Longest maze")
	d.Sees("a route of 51 tiles")
	d.Press("Undo")
	d.Sees("a route of 14 tiles")
	d.Type(defence.MazeTurrets.Label, "90")
	d.Press("Longest maze")
	d.Sees("room for 77 turrets")
}

func TestPlanningKeepsAnEditedWave(t *testing.T) {
	d := emptyLevel(t)
	d.Press("Plan the waves")
	d.Sees("With this plan, the careful player stops all 20 waves", "A preview")
	d.Press("Use this plan")
	d.Sees("The level has these waves")
	d.Press("Waves")
	d.Click(fmt.Sprintf("3: %d × Grunt", level(d).Waves[2].Count()))
	d.Type("Hit points", "900")
	d.Sees("Wave 3 is the first that breaks")
	d.Press("Plan")
	drag(d, towers.DifficultyID, report.Point{X: 1, Y: 0.7}, report.Point{X: 1, Y: 0.5})
	before := level(d)
	d.Press("Use this plan")
	// An easier first wave has the same creeps, further apart.
	first := level(d).Waves[0].Groups[0]
	if waves := level(d).Waves; first.HP != 0 || first.Gap <= before.Waves[0].Groups[0].Gap || waves[2].Groups[0].HP != 900 {
		t.Errorf("the waves begin %v", waves[:3])
	}
	if d.Press("Undo"); !reflect.DeepEqual(level(d), before) {
		t.Error("one undo did not take the plan back")
	}
	d.Press("Pins")
	d.Press("Pin")
	d.Sees("Every wave is pinned")
	d.Type("Waves", "2-19")
	d.Press("Unpin")
	d.Press("Done")
	d.Sees("Pinned: 1, 20.")
}

func TestPlannedWavesAreWatchedAgainstThePlayerTheyWerePlannedFor(t *testing.T) {
	d := emptyLevel(t)
	for _, button := range []string{"Plan the waves", "Use this plan", "Watch them", "Play or pause"} {
		d.Press(button)
	}
	d.Sees("The careful player stops all 20 waves")
}

func TestMixingAWaveAndOrderingPurchases(t *testing.T) {
	d := uitest.OpenExample(t, assets.TowerExample)
	d.Press("Waves")
	d.Press("Add a group")
	d.Type("Count", "2")
	if wave := level(d).Waves[0]; towers.WaveSummary(wave) != "7 × Grunt + 2 × Runner" || !wave.Pinned {
		t.Errorf("the wave is %+v", wave)
	}
	d.Press("Plan")
	d.Press("Build order")
	d.Click("1. Basic")
	d.Choose("Tar")
	if d.Press("Earlier"); !slices.Equal(level(d).Plan.Order[:2], []string{"Tar", "Basic"}) {
		t.Errorf("the order is %v", level(d).Plan.Order)
	}
}

func TestPlaybackScrubsAndStopsWithThePage(t *testing.T) {
	d := uitest.OpenExample(t, assets.TowerExample)
	d.Choose("20: 2 × Boss")
	uitest.All[*form.Slider](d)[0].OnMoved(4)
	if creeps := d.Chart(towers.MapID).Block().Chart.Map.Creeps; len(creeps) != 2 {
		t.Errorf("after 4 s, with a gap of 3 s, the map has %d bosses", len(creeps))
	}
	if d.Press("Play or pause"); !playing(d) {
		t.Fatal("it does not play")
	}
	before := d.Chart(towers.MapID).Block().Chart
	if d.Wait(); d.Chart(towers.MapID).Block().Chart == before {
		t.Error("the next frame was not drawn")
	}
	d.Press("Classes")
	if d.Press("Towers"); playing(d) {
		t.Error("it played on behind another page")
	}
}

func TestAWinnerIsCaughtAndReplayed(t *testing.T) {
	d := uitest.OpenExample(t, assets.TowerExample)
	d.Press("Turrets")
	d.Click("Mortar")
	d.Type("Damage", "40")
	d.Press("Variety")
	d.Press("Run the variety test")
	d.Sees("can be won with only one or two")
	d.Click("Basic + Mortar")
	if d.Sees("Basic + Mortar ", "Use this layout"); !playing(d) {
		t.Error("the replay does not play")
	}
	d.Press("Variety")
	d.Press("Undo")
	d.Sees("out of date")
}

func TestEveryTabFitsAndSurvivesLosingEverything(t *testing.T) {
	d := uitest.OpenExample(t, assets.TowerExample)
	visit := func() {
		for _, tab := range []string{"Turrets", "Creeps", "Waves", "Plan", "Variety", "Quick sums", "Map"} {
			if d.Press(tab); d.Window.Content().MinSize().Max(fyne.NewSize(1024, 670)) != fyne.NewSize(1024, 670) {
				t.Errorf("%s needs %v", tab, d.Window.Content().MinSize())
			}
		}
	}
	visit()
	for tab, noun := range map[string]string{"Turrets": "turret", "Creeps": "creep"} {
		d.Press(tab)
		for range map[string]int{"turret": 10, "creep": 6}[noun] {
			d.Press("Delete this " + noun)
		}
	}
	visit()
	d.Sees("There is nothing to play yet")
	d.Press("Delete this level")
	d.Press("Maze example")
	d.Sees("Your layout stops all 20 waves")
}

func TestQuickSums(t *testing.T) {
	d := emptyLevel(t)
	d.Press("Quick sums")
	d.Sees("stop 13 creeps", "the simulation stops 14", "says 30 (32 rounded)")
	d.Type("Turrets", "50")
	d.Sees("a wave of any length")
}
