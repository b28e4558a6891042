package towerpage_test

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/towers"
	"ballast/solver/hexsim"
	"ballast/ui/uitest"
)

func square(column, row int) report.Point { return report.Point{X: float64(column), Y: float64(row)} }

const squareLevel = `
turret = [{ name = "Archer", price = 60, damage = 10, reload = 0.5, range = 2 }]
creep = [{ name = "Slime", hp = 20, speed = 1, bounty = 4 }, { name = "Droplet", hp = 5, speed = 1 }]
[[level]]
name = "Meadow"
grid = "square"
wave = [{ groups = [{ creep = "Slime", count = 12 }] }]
`

func openSquares(t *testing.T, more string) *uitest.Designer {
	d := uitest.Open(t, squareLevel+more)
	d.Press("Towers")
	return d
}

func TestDrawingRoadsAndPlots(t *testing.T) {
	d := openSquares(t, "")
	d.Press("Road")
	for _, at := range []report.Point{square(0, 1), square(6, 1), square(6, 4)} {
		tapMap(d, at)
	}
	d.Sees("a road of 10 tiles")
	d.Press("Add a road")
	drag(d, towers.MapID, square(3, 0), square(3, 2), square(3, 6))
	d.Sees("roads of 10 and 7 tiles")

	d.Press("Plot")
	tapMap(d, square(8, 2))
	tapMap(d, square(5, 1))
	d.Sees("Nothing can stand on a road")
	d.Press("Turret")
	tapMap(d, square(9, 2))
	d.Sees("only on plots")
	tapMap(d, square(8, 2))

	// A road that is dragged across the plot, and on past it, leaves it standing.
	before := level(d)
	d.Press("Road")
	drag(d, towers.MapID, square(3, 6), square(8, 6), square(10, 6))
	l := level(d)
	if want := (hexsim.Road{{Column: 10}, {Column: 10, Row: 6}}); !slices.Equal(l.Paths[1], want) || len(l.Towers) != 1 || len(l.Plots) != 1 {
		t.Errorf("the roads are %v, the plots %v and the towers %v", l.Paths, l.Plots, l.Towers)
	}
	if d.Press("Undo"); !reflect.DeepEqual(level(d), before) {
		t.Errorf("one undo left %+v", level(d))
	}
}

func TestAFamilyIsOneTurretWithItsTiers(t *testing.T) {
	d := openSquares(t, "")
	d.Press("Turrets")
	d.Press("Add an upgrade")
	d.Sees("2 tiers", "+60, so 120 coins")
	d.Type("Price", "40")
	d.Sees("free: priced below Archer")
	d.Press("Level")
	d.Sees("Easy, normal and hard")
	d.Tick("Archer 2")
	d.Type("Hit points on hard", "100")
	d.Sees("but loses on hard")
	if l := level(d); !slices.Equal(l.Turrets, []string{"Archer"}) || l.Hard.HP != 100 {
		t.Errorf("the level allows %q, and on hard has %+v", l.Turrets, l.Hard)
	}
}

func TestAGroupPaysItsCreepsBountyUntilItSetsItsOwn(t *testing.T) {
	d := openSquares(t, "")
	d.Press("Waves")
	for typed, want := range map[string]float64{"0": 0, "9": 9, "": 4} {
		d.Type("Bounty", "1")
		d.Type("Bounty", typed)
		if p := d.Project(); p.BountyOf(level(d).Waves[0].Groups[0]) != want {
			t.Errorf("with %q typed, the group is %+v", typed, level(d).Waves[0].Groups[0])
		}
	}
}

func TestThePictureShowsUnderTheMapOrSaysWhyNot(t *testing.T) {
	path := filepath.Join(t.TempDir(), "meadow.png")
	link := "[[picture]]\nlevel = 'Meadow'\nfile = '" + path + "'\n"
	openSquares(t, link).Sees("The picture is not shown")

	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := png.Encode(file, image.NewGray(image.Rect(0, 0, 3200, 800))); err != nil {
		t.Fatal(err)
	}
	if err := file.Close(); err != nil {
		t.Fatal(err)
	}
	d := openSquares(t, link)
	if got := d.Chart(towers.MapID).Block().Chart.Map.Backdrop; got == nil || got.Bounds().Size() != image.Pt(1600, 400) {
		t.Fatal("the map has no picture of the right shape")
	}
	d.Press("Remove picture")
	if d.Chart(towers.MapID).Block().Chart.Map.Backdrop != nil || !slices.Equal(d.Project().Sheets.Pictures, []project.Picture(nil)) {
		t.Error("the picture is still there")
	}
}
