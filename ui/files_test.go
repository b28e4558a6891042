package ui_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"ballast/app/store"
	"ballast/assets"
	"ballast/ui/uitest"
)

func savedHP(t *testing.T, path string) float64 {
	t.Helper()
	p, _, err := store.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return p.Classes[0].HP
}

func edited(t *testing.T) (d *uitest.Designer, path string) {
	d = uitest.OpenExample(t, assets.FirstExample)
	d.Type("Hit points", "150")
	return d, d.Window.Env().Path()
}

func TestFiveClicksFromLaunchToASheet(t *testing.T) {
	d := uitest.Start(t)
	for _, button := range []string{"Three ships", "Balance", "Apply", "Export", "Export"} {
		d.Press(button)
	}
	if _, err := os.Stat(filepath.Join(d.Home, "Three ships.xlsx")); err != nil {
		t.Error(err)
	}
	d.Sees("All 3 targets are met")
}

func TestClosingWithEditsAsks(t *testing.T) {
	d, path := edited(t)
	d.Menu("File", "Quit")
	d.Sees("Save the changes to “Three ships”?")
	d.Press("Cancel")
	d.Menu("File", "New")
	if d.Press("Save"); savedHP(t, path) != 150 || d.Window.Env().Path() != "" {
		t.Error("the edit was not saved before the new project")
	}
	if d.Menu("File", "Open Recent", "game.ballast"); d.Project().Classes[0].HP != 150 {
		t.Error("the recent project did not open")
	}
}

func TestAFailedSaveKeepsTheEditsAndTheFile(t *testing.T) {
	d, path := edited(t)
	if err := os.Chmod(path, 0o444); err != nil {
		t.Fatal(err)
	}
	d.Menu("File", "Save")
	d.Sees("The project was not saved", "it is read-only")
	if d.Press("Cancel"); savedHP(t, path) != 200 || !d.Window.Env().Doc.Unsaved() {
		t.Error("the file or the edit was lost")
	}
}

func TestAChangeOnDiskIsNotOverwrittenUnasked(t *testing.T) {
	d, path := edited(t)
	_, file, _ := store.OpenExample(assets.FirstExample)
	if err := store.WriteFile(path, []byte(strings.Replace(string(file), "hp = 200", "hp = 190", 1))); err != nil {
		t.Fatal(err)
	}
	d.Menu("File", "Save")
	if d.Sees("has changed on disk"); savedHP(t, path) != 190 {
		t.Error("it was overwritten")
	}
	if d.Press("Overwrite"); savedHP(t, path) != 150 {
		t.Error("it was not saved when asked")
	}
}

func TestSaveAsLeavesAFileThatItCannotWrite(t *testing.T) {
	d, path := edited(t)
	if err := os.Chmod(path, 0o444); err != nil {
		t.Fatal(err)
	}
	d.Menu("File", "Save As")
	d.Press("Save")
	d.Press("Replace")
	if d.Sees("The project was not saved"); savedHP(t, path) != 200 {
		t.Error("the old file was lost")
	}
}

func TestWorkThatACrashLeftIsOfferedBack(t *testing.T) {
	d, path := edited(t)
	// A copy of the recovery file that no window has locked is what a kill leaves.
	copies, _ := filepath.Glob(filepath.Join(d.Home, ".ballast", "recovery", "*.recovery"))
	if len(copies) != 1 {
		t.Fatalf("the recovery copies are %v", copies)
	}
	if err := os.Link(copies[0], filepath.Join(filepath.Dir(copies[0]), "left.recovery")); err != nil {
		t.Fatal(err)
	}
	next := uitest.StartIn(t, d.Home, "")
	next.Press("Restore")
	if next.Menu("File", "Save"); savedHP(t, path) != 150 {
		t.Error("the restored work was not saved to its file")
	}
}

func TestAMalformedProjectIsExplained(t *testing.T) {
	uitest.Open(t, "[[class]]\nname = 'A'\nhpp = 1").Sees("Cannot open game.ballast", "line 3", "the nearest known key is hp")
}

func TestEveryPageOfEveryExampleFitsASmallScreen(t *testing.T) {
	for _, name := range assets.ExampleNames() {
		d := uitest.OpenExample(t, name)
		view := d.Window.MainMenu().Items[slices.IndexFunc(d.Window.MainMenu().Items, func(m *fyne.Menu) bool { return m.Label == "View" })]
		d.Window.Resize(fyne.NewSize(1024, 618)) // What the bars of Windows and the menu leave of 1080 pixels at 150%.
		for _, item := range view.Items[:slices.IndexFunc(view.Items, func(item *fyne.MenuItem) bool { return item.IsSeparator })] {
			d.Menu("View", item.Label)
			if least := d.Window.Content().MinSize(); least.Width > 1024 || least.Height > 618 || strings.Contains(d.Text(), "cannot be worked out") {
				t.Errorf("%s, %s: it needs %v, and says:\n%s", name, item.Label, least, d.Text())
			}
		}
	}
}
