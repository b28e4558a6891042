package ui_test

import (
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"ballast/ui/form"
	"ballast/ui/page"
	"ballast/ui/uitest"
)

// withGames starts the window in a home that has a folder Games, with two projects and a picture.
func withGames(t *testing.T) (d *uitest.Designer, games string) {
	d = uitest.Start(t)
	d.Press("Three ships")
	games = filepath.Join(d.Home, "Games")
	if err := os.Mkdir(games, 0o755); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"Zebra.ballast", "ant.ballast", "art.png"} {
		if err := os.WriteFile(filepath.Join(games, name), []byte("format = 1\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return d, games
}

// enter types text into whatever has the keyboard, and presses Enter.
func enter(d *uitest.Designer, text string) {
	for _, letter := range text {
		d.Window.Canvas().Focused().TypedRune(letter)
	}
	d.Key(fyne.KeyReturn)
}

func TestAProjectIsOpenedByKeyboard(t *testing.T) {
	for name, keys := range map[string]func(d *uitest.Designer, games string){
		"arrows": func(d *uitest.Designer, _ string) {
			for _, key := range []fyne.KeyName{fyne.KeyDown, fyne.KeyDown, fyne.KeyReturn, fyne.KeyDown, fyne.KeyDown, fyne.KeyDown, fyne.KeyReturn} {
				d.Key(key)
			}
		},
		"names": func(d *uitest.Designer, _ string) {
			for _, text := range []string{"Games", "..", "Games", "Zebra.ballast"} {
				enter(d, text)
			}
		},
		"a quoted path": func(d *uitest.Designer, games string) { enter(d, `"`+filepath.Join(games, "Zebra.ballast")+`"`) },
		"from home":     func(d *uitest.Designer, _ string) { enter(d, "~/Games/Zebra.ballast") },
	} {
		t.Run(name, func(t *testing.T) {
			d, games := withGames(t)
			d.Menu("File", "Open…")
			if keys(d, games); d.Window.Env().Path() != filepath.Join(games, "Zebra.ballast") {
				t.Errorf("%q is open, and the window says:\n%s", d.Window.Env().Path(), d.Text())
			}
		})
	}
}

func TestADoubleClickGoesIntoAFolder(t *testing.T) {
	d, games := withGames(t)
	d.Menu("File", "Open…")
	list := uitest.All[*form.List](d)[0]
	second := fyne.NewPos(20, 1.5*form.RowHeight)
	test.TapAt(list, second)
	test.TapAt(list, second)
	if d.Sees(games); len(list.Items()) != 3 {
		t.Errorf("it lists %v", list.Items())
	}
}

func TestAPathToNowhereIsExplained(t *testing.T) {
	d, _ := withGames(t)
	d.Menu("File", "Open…")
	enter(d, "lost.ballast")
	d.Sees("There is no file")
	d.Key(fyne.KeyEscape)
	d.Menu("File", "Save As")
	enter(d, "Lost/ships")
	d.Sees("There is no folder")
}

func TestSavingKeepsTheNameAcrossFoldersAndAsksBeforeReplacing(t *testing.T) {
	d, games := withGames(t)
	d.Menu("File", "Save As")
	enter(d, "Games")
	enter(d, "ant")
	d.Sees("Replace ant.ballast?")
	d.Press("Cancel")
	d.Key(fyne.KeyEscape)

	d.Menu("File", "Save As")
	enter(d, "Games")
	if d.Press("Save"); savedHP(t, filepath.Join(games, "Three ships.ballast")) != 200 {
		t.Error("it was not saved")
	}
}

func TestPicturesGoIntoTheFolderThatIsBrowsedTo(t *testing.T) {
	d, games := withGames(t)
	d.Press("Export")
	d.Choose("Folder of PNG pictures")
	d.Press("Browse…")
	enter(d, "Games")
	d.Press("Use this folder")
	if d.Press("Export"); !page.Exists(filepath.Join(games, "Three ships")) {
		t.Errorf("the window says:\n%s", d.Text())
	}
}
