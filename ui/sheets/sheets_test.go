package sheets_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/xuri/excelize/v2"

	"ballast/app/project"
	"ballast/assets"
	"ballast/ui/look"
	"ballast/ui/sheets"
	"ballast/ui/uitest"
)

func preview(d *uitest.Designer, name, text string) (path string) {
	path = filepath.Join(d.Home, name)
	put(d.T, path, text)
	sheets.ImportFile(d.Window.Env(), path)
	d.Settle()
	return path
}

func put(t testing.TB, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func content(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func paste(d *uitest.Designer, text string) {
	d.Window.Env().App.Clipboard().SetContent(text)
	d.Menu("Edit", "Paste")
}

func press(d *uitest.Designer, keys ...fyne.KeyName) {
	for _, key := range keys {
		d.Key(key)
	}
}

var units = string(assets.Sheets[0].Data())

func TestFromASheetToItsUpdatedCopy(t *testing.T) {
	d := uitest.Start(t)
	d.Press("Three ships")
	example := d.Project()
	preview(d, "units.csv", units)
	d.Sees("adds 6 classes and removes 3 classes", "Hit points (Health)", `as in "90/110"`)
	press(d, fyne.KeyRight, fyne.KeyDown, fyne.KeyReturn)
	d.Sees("Read 5 of 6 rows")
	d.Press("Import")
	if p := d.Project(); p.Name != "units" || !slices.Equal(project.Names(p.Classes), []string{"Pikeman", "Archer", "Outrider", "Lancer", "Maceman"}) || len(p.Targets) > 0 {
		t.Fatalf("got %+v", p)
	}
	d.Press("Undo")
	if !reflect.DeepEqual(d.Project(), example) {
		t.Error("one undo did not take the import back")
	}
	d.Press("Redo")

	paste(d, "Unit\tHP\nArcher\t95\n")
	d.Sees("changes 1 value", "95")
	d.Press("Import")
	d.Menu("File", "Update My Sheet")
	d.Sees("1 value changes in units.csv", "C7")
	d.Press("Save the copy")
	if got := content(t, filepath.Join(d.Home, "units-balanced.csv")); got != strings.Replace(units, "90/110", "95/110", 1) {
		t.Error(got)
	}
}

func TestWhatStandsInTheWayIsSettledAndRemembered(t *testing.T) {
	d := uitest.Open(t, "")
	const sheet = "Name;Vigour;Damage\n\xc9p\xe9e;1.200;12\n"
	preview(d, "odd.csv", sheet)
	d.Sees("not UTF-8")
	d.Choose("windows-1252")
	d.Sees("No hit points column")
	uitest.Find(d, "a disabled Import", func(b *look.Button) bool { return b.Text == "Import" && b.Disabled() })
	d.Choose("Vigour")
	d.Choose("Hit points")
	d.Sees("could be 1.2 or 1200")
	d.Choose("Comma: 1.200,5")
	d.Press("Import")
	if got := d.Project().Classes; len(got) != 1 || got[0].Name != "Épée" || got[0].HP != 1200 {
		t.Fatalf("got %+v", got)
	}
	preview(d, "odd.csv", strings.Replace(sheet, "1.200", "1.300", 1))
	d.Sees("changes 1 value", "1300")
}

func TestACorrectedFileIsReadAgain(t *testing.T) {
	d := uitest.Open(t, "")
	path := preview(d, "units.csv", "Name,HP,Damage\nOgre,90,09-Jun\n")
	d.Sees("C2: Damage is a date")
	put(t, path, "Name,HP,Damage\nOgre,90,6-9\n")
	d.Press("Read the file again")
	d.Sees("adds 1 class", "1d4+5")
}

func TestAMatchupChartGivesPickRatesWithoutClasses(t *testing.T) {
	d := uitest.Start(t)
	paste(d, "\tRock\tPaper\tScissors\nRock\t5\t3\t7\nPaper\t7\t5\t3\nScissors\t3\t7\t5\n")
	d.Sees("Every class is worth picking", "33.3%")
}

func TestAFormulaIsOverwrittenOnlyWhenAsked(t *testing.T) {
	book := excelize.NewFile()
	for cell, value := range map[string]any{"A1": "Name", "B1": "HP", "C1": "Damage", "A2": "Imp", "B2": 40, "C2": 5} {
		_ = book.SetCellValue("Sheet1", cell, value) // The preview would show a failure.
	}
	_ = book.SetCellFormula("Sheet1", "B2", "C2*8")
	data, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	d := uitest.Open(t, "")
	path := preview(d, "units.xlsx", data.String())
	d.Press("Import")
	paste(d, "Name\tHP\nImp\t45\n")
	d.Press("Import")
	d.Menu("File", "Update My Sheet")
	d.Sees("No cell of units.xlsx changes", "B2: This is a formula")
	d.Tick("Overwrite formulas with numbers")
	d.Sees("1 value changes")
	d.Press("Cancel")

	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	d.Menu("File", "Update My Sheet")
	d.Sees("The sheet is not where it was", "Find it…")
}

func TestExportAgainKeepsTheFieldNames(t *testing.T) {
	d := uitest.Open(t, `class = [{name = "Knight", hp = 100, damage = 10, accuracy = 0.85}]`)
	d.Menu("File", "Export Again")
	d.Choose("Godot: CSV with its keep file")
	for range 4 { // From Export back to the fields: Close, Browse and the file's box lie between.
		d.Window.Canvas().FocusPrevious()
	}
	press(d, fyne.KeyRight, fyne.KeyRight, fyne.KeyDown, fyne.KeyReturn)
	test.Type(d.Window.Canvas().Focused(), "health")
	d.Key(fyne.KeyReturn)
	d.Press("Export")
	path := d.Project().Sheets.Exports[0].File
	paste(d, "Name\tHP\nKnight\t120\n")
	d.Press("Import")
	d.Menu("File", "Export Again")
	if got := content(t, path); got != "name,health,damage,accuracy\nKnight,120,10,0.85\n" {
		t.Error(got)
	}
	const byHand = "name,health,damage,accuracy\nKnight,999,10,0.85\n"
	put(t, path, byHand)
	d.Menu("File", "Export Again")
	if d.Sees("Replace " + filepath.Base(path) + "?"); content(t, path) != byHand {
		t.Error("an edit by hand was replaced unasked")
	}
	if d.Press("Replace"); content(t, path) == byHand {
		t.Error("it was not replaced when asked")
	}
}

func TestSomeoneElsesProjectReplacesNoFileUnasked(t *testing.T) {
	d := uitest.Open(t, `class = [{name = "Knight", hp = 100, damage = 10}]`+"\n"+`engine = [{for = "godot", what = "classes", file = "mine.json"}]`)
	path := d.Project().Sheets.Exports[0].File
	put(t, path, "{}")
	d.Menu("File", "Export Again")
	d.Sees("Replace mine.json?")
	if d.Press("Cancel"); content(t, path) != "{}" {
		t.Error("the file was replaced")
	}
}
