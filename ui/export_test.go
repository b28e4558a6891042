package ui_test

import (
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"ballast/ui/form"
	"ballast/ui/uitest"
)

const herSheet = "the designer's own workbook"

// withSheet opens a project that is named after the sheet beside it, as one is after an import.
func withSheet(t *testing.T) (d *uitest.Designer, sheet string) {
	d = uitest.Open(t, `name = "units"
class = [{ name = "Moth", hp = 5, damage = 1 }, { name = "Wren", hp = 4, damage = 2 }]
sheet = [{ kind = "classes", file = "units.xlsx" }]`)
	sheet = filepath.Join(d.Window.Env().Folder(), "units.xlsx")
	if err := os.WriteFile(sheet, []byte(herSheet), 0o644); err != nil {
		t.Fatal(err)
	}
	return d, sheet
}

func expectUntouched(t *testing.T, path string) {
	t.Helper()
	if data, err := os.ReadFile(path); string(data) != herSheet {
		t.Errorf("%s now holds %.20q, %v", path, data, err)
	}
}

func TestAnExportDoesNotOfferTheProjectsSheet(t *testing.T) {
	d, sheet := withSheet(t)
	d.Press("Export")
	d.Key(fyne.KeyReturn)
	d.Sees("Exported", "units export.xlsx")
	expectUntouched(t, sheet)
}

func TestTheDeckOfANewProjectHasNoBaseline(t *testing.T) {
	d := uitest.Start(t)
	d.Press("Classes")
	d.Press("Add a class")
	d.Press("Review")
	d.Press("Export")
	uitest.Find(d, "a list that is set to Nothing", func(list *form.DropDown) bool { return list.Selected == "Nothing" })
}

func TestAnExportRefusesTheProjectsSheet(t *testing.T) {
	d, sheet := withSheet(t)
	d.Press("Export")
	d.Type("The file", "units.xlsx")
	d.Sees("units.xlsx is your own sheet")
	d.Key(fyne.KeyReturn)
	expectUntouched(t, sheet)
}

func TestEnterDoesNotReplaceAFile(t *testing.T) {
	d, sheet := withSheet(t)
	other := filepath.Join(filepath.Dir(sheet), "units export.xlsx")
	if err := os.WriteFile(other, []byte(herSheet), 0o644); err != nil {
		t.Fatal(err)
	}
	d.Press("Export")
	d.Key(fyne.KeyReturn)
	d.Sees("Replace units export.xlsx?")
	d.Key(fyne.KeyReturn)
	expectUntouched(t, other)
}
