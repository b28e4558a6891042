package realtest

import (
	"flag"
	"path/filepath"
	"testing"
)

var retake = flag.Bool("pictures", false, "retake docs/images, with -window")

// pictures says how to get to each picture of the manual. Retake one with
//
//	go test ./ui/realtest -run Pictures/NAME -window -pictures
var pictures = []struct {
	name  string
	steps func(*desk)
}{
	{"rules", func(d *desk) {
		d.open("role-playing")
		d.press("ctrl+1")
		d.hover(60, 600) // off the charts
	}},
	{"encounters", func(d *desk) {
		d.open("heroes")
		d.click(50, 219)     // Encounters.
		d.run("sleep", "15") // The lower charts take many fights, and nothing moves meanwhile.
		d.hover(60, 600)     // off the charts
	}},
	{"damage-curve", func(d *desk) {
		d.open("fire-volley")
		d.hover(60, 600) // off the charts
	}},
	{"duel", func(d *desk) {
		d.open("high-noon")
		d.hover(60, 600) // off the charts
	}},
	{"duel-fair", func(d *desk) {
		d.open("high-noon")
		d.click(310, 732) // Make it fair
	}},
	{"towers", func(d *desk) {
		d.open("stadium")
		d.click(355, 96)   // Waves.
		d.click(1100, 390) // A late wave.
		d.click(185, 96)   // Map.
		d.click(890, 743)  // Half-way through it.
		d.hover(1000, 790)
	}},
	{"levels", func(d *desk) {
		d.open("crossroads")
		d.click(355, 96)   // Waves.
		d.click(1150, 390) // A late wave.
		d.click(185, 96)   // Map.
		d.click(825, 743)  // A third of the way through it.
		d.hover(1000, 790)
	}},
	{"towers-plan", func(d *desk) {
		d.open("stadium")
		d.click(468, 96) // Plan.
		d.drag(1010, 338, 1010, 352)
		d.hover(1000, 790)
	}},
	{"classes", func(d *desk) {
		d.open("three-ships")
		d.balance()
		d.apply()
		d.click(220, 167) // Cruiser.
		d.hover(940, 640)
	}},
	{"proposals", func(d *desk) {
		d.open("three-ships")
		d.balance()
		d.hover(60, 600) // off the charts
	}},
	{"import", func(d *desk) {
		d.ballast("example", "border-units.csv", "-o", "border-units.csv")
		d.start("border-units.csv")
		d.awaitDialog()
	}},
	{"engines", func(d *desk) {
		d.open("fantasy")
		d.press("ctrl+shift+e")
		d.click(700, 649) // The file's box.
		d.press("ctrl+a")
		d.run("xdotool", "type", "/games/guilds/Content/DT_Classes.csv\t")
	}},
	{"review", func(d *desk) {
		d.openBalancedSinceLive()
		d.click(40, 379) // Review.
		d.hover(1000, 790)
	}},
	{"presenting", func(d *desk) {
		d.openBalancedSinceLive()
		d.press("ctrl+shift+p", "Down", "Down", "Down", "Down", "Down", "Down")
		d.hover(700, 890)
	}},
	{"fantasy", func(d *desk) {
		d.open("fantasy")
		d.hover(1000, 790)
	}},
}

// openBalancedSinceLive opens the three ships, balanced, with a snapshot of how they were.
func (d *desk) openBalancedSinceLive() {
	const file = "three-ships.ballast"
	d.ballast("example", "three-ships", "-o", file)
	d.ballast("snapshot", file, "Live", "--note", "As the players have it", "-o", file)
	d.ballast("balance", file, "-o", file)
	d.start(file)
}

func TestPictures(t *testing.T) {
	if !*retake {
		t.Skip("make screenshots retakes the pictures")
	}
	for _, picture := range pictures {
		t.Run(picture.name, func(t *testing.T) {
			path, err := filepath.Abs("../../docs/images/" + picture.name + ".png")
			if err != nil {
				t.Fatal(err)
			}
			d := newDesk(t)
			picture.steps(d)
			d.settle()
			// The pictures are built into the program, so they are kept small.
			d.run("import", "-silent", "-window", d.window, "+dither", "-colors", "255", "-strip", "PNG8:"+path)
		})
	}
}
