package sheets_test

import (
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/ui/look"
	"ballast/ui/uitest"
)

const twoClasses = "Name,HP,Damage\nKnight,100,10\nArcher,60,15\n"

// bothEdited imports a sheet, and then changes both classes' hit points in the project and in the sheet.
func bothEdited(t *testing.T) (d *uitest.Designer, path string) {
	d = uitest.Open(t, "")
	path = preview(d, "units.csv", twoClasses)
	d.Press("Import")
	paste(d, "Name\tHP\tDamage\nKnight\t120\t11\nArcher\t65\t15\n")
	d.Press("Import")
	put(t, path, "Name,HP,Damage\nKnight,110,10\nArcher,70,18\n")
	return d, path
}

func TestAnUpdateAsksAboutCellsThatBothChanged(t *testing.T) {
	d, _ := bothEdited(t)
	d.Menu("File", "Update My Sheet")
	d.Sees("2 values were changed both in the sheet and in Ballast", `Damage of "Archer" was changed to 18`)
	uitest.Find(d, "a disabled Save", func(b *look.Button) bool { return b.Text == "Save the copy" && b.Disabled() })
	d.Press("Keep all the sheet’s")
	d.Sees("1 value changes")
	d.Window.Canvas().Focus(uitest.Find(d, "a button", func(b *look.Button) bool { return b.Text == "Keep all Ballast’s" }))
	d.Window.Canvas().FocusNext()
	for range 6 { // To the last column of ticks.
		d.Key(fyne.KeyRight)
	}
	d.Key(fyne.KeyReturn)
	d.Sees("2 values change")
	d.Press("Save the copy")
	if got := content(t, filepath.Join(d.Home, "units-balanced.csv")); got != "Name,HP,Damage\nKnight,120,11\nArcher,70,18\n" {
		t.Error(got)
	}
}

func TestASheetThatChangesUnderTheDialogIsReadAgain(t *testing.T) {
	d, path := bothEdited(t)
	d.Menu("File", "Update My Sheet")
	d.Press("Keep all Ballast’s")
	put(t, path, strings.Replace(twoClasses, "100", "999", 1))
	d.Press("Save the copy")
	d.Sees("units.csv has just been changed")
	d.Press("OK")
	d.Sees("1 value was changed both", "999")
}

func TestUndoDoesNotForgetAnUpdate(t *testing.T) {
	d := uitest.Open(t, "")
	path := preview(d, "units.csv", twoClasses)
	d.Press("Import")
	paste(d, "Name\tHP\nKnight\t120\n")
	d.Press("Import")
	d.Menu("File", "Update My Sheet")
	d.Press("Save the copy")
	copied := filepath.Join(d.Home, "units-balanced.csv")
	put(t, path, content(t, copied))
	d.Press("Undo")
	d.Menu("File", "Update My Sheet")
	d.Press("Save the copy")
	d.Press("Replace")
	if got := content(t, copied); got != twoClasses {
		t.Error(got)
	}
}

func TestImportingAgainAsksToo(t *testing.T) {
	d, path := bothEdited(t)
	preview(d, "units.csv", content(t, path))
	d.Sees("2 values were changed both", `damage of "Knight" stays 11`)
	d.Press("Keep all the sheet’s")
	d.Press("Import")
	if got := d.Project().Classes; got[0].HP != 110 || got[0].Damage != 11 || got[1].Damage != 18 {
		t.Errorf("got %+v", got)
	}
}

func TestWavesGoToTheLevelOnScreen(t *testing.T) {
	const waves = "Wave\tCreep\tCount\n1\tBat\t4\n"
	for name, bring := range map[string]func(*uitest.Designer){
		"pasted":   func(d *uitest.Designer) { paste(d, waves) },
		"imported": func(d *uitest.Designer) { preview(d, "waves.tsv", waves) },
	} {
		d := uitest.Open(t, "")
		d.Window.Env().Edit("add levels", func(p *project.Project) {
			p.Levels = []project.Level{project.NewLevel("Meadow"), project.NewLevel("Cave")}
		})
		d.Press("Towers")
		d.Choose("Cave")
		bring(d)
		d.Press("Import")
		if levels := d.Project().Levels; len(levels[0].Waves) != 0 || len(levels[1].Waves) != 1 {
			t.Errorf("%s: got %+v", name, levels)
		}
	}
}
