package form

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/ui/look"
)

// numberGrid shows two rows of two numbers, with the keyboard on the first.
func numberGrid(t *testing.T) (fyne.Canvas, *Grid, *[2][2]float64) {
	values := &[2][2]float64{{10, 20}, {30, 40}}
	var columns []GridColumn
	for column := range 2 {
		columns = append(columns, GridColumn{
			Heading: "Hit points",
			Text:    func(row int) string { return project.Decimal(values[row][column]) },
			Enter: func(row int, text string) error {
				v, err := project.BuiltIn(project.HP).Parse(text)
				if err == nil {
					values[row][column] = v
				}
				return err
			},
		})
	}
	grid := NewGrid()
	c := show(t, look.Grow(1, grid.View))
	grid.SetContent(columns, 2)
	c.Focus(grid.Cells())
	return c, grid, values
}

func TestAGridIsFilledInAsASpreadsheetIs(t *testing.T) {
	c, grid, values := numberGrid(t)
	typeText(c, "4 500")
	press(c, fyne.KeyTab)
	typeText(c, "1,5")
	press(c, fyne.KeyReturn)
	typeText(c, "7")
	grid.editor.KeyDown(&fyne.KeyEvent{Name: desktop.KeyShiftLeft})
	press(c, fyne.KeyTab)
	typeText(c, "8")
	c.Unfocus()
	if want := [2][2]float64{{4500, 1.5}, {8, 7}}; *values != want {
		t.Errorf("the grid holds %v, want %v", *values, want)
	}
}

func TestEscapeLeavesACellAsItWas(t *testing.T) {
	c, grid, values := numberGrid(t)
	typeText(c, "99")
	press(c, fyne.KeyEscape)
	if values[0][0] != 10 || c.Focused() != grid.Cells() {
		t.Errorf("the cell holds %v, with the keyboard on %v", values[0][0], c.Focused())
	}
}

func TestARefusedCellIsQuotedOnceItIsLeft(t *testing.T) {
	c, grid, values := numberGrid(t)
	typeText(c, "lots")
	press(c, fyne.KeyReturn)
	if c.Focused() != grid.editor {
		t.Fatal("Enter left a cell that was refused")
	}
	c.Focus(grid.Cells())
	if fault := grid.Fault.View; values[0][0] != 10 || !fault.Visible() || !strings.Contains(fault.Text, "“lots”") {
		t.Errorf("the cell holds %v, and the grid says %q", values[0][0], fault.Text)
	}
}

func TestTypingGoesOnInSightAfterAVisitToAnotherProgram(t *testing.T) {
	c, grid, values := numberGrid(t)
	visit := func() {
		c.Focused().FocusLost()
		c.Focused().FocusGained()
	}
	typeText(c, "1,200,")
	visit()
	if !grid.editor.Visible() {
		t.Fatal("the unfinished text is out of sight")
	}
	press(c, fyne.KeyBackspace)
	visit()
	if values[0][0] != 1200 || c.Focused() != grid.Cells() {
		t.Errorf("the cell holds %v, with the keyboard on %v", values[0][0], c.Focused())
	}
}

func TestShiftStretchesASelectionAndCtrlAddsToIt(t *testing.T) {
	_, grid, _ := numberGrid(t)
	grid.MoveTo(report.GridPlace{Column: 9}, fyne.KeyModifierShift)
	grid.MoveTo(report.GridPlace{Row: 1, Column: 1}, fyne.KeyModifierShortcutDefault)
	want := []report.GridPlace{{}, {Column: 1}, {Row: 1, Column: 1}}
	if got := grid.Selection(); !slices.Equal(got, want) {
		t.Errorf("the selection is %v, want %v", got, want)
	}
}
