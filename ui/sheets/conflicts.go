package sheets

import (
	"maps"
	"slices"

	"fyne.io/fyne/v2"

	"ballast/app/report"
	"ballast/app/sheet"
	"ballast/ui/form"
	"ballast/ui/look"
)

// conflictList shows the values that the sheet and the project disagree on, and asks which to keep.
type conflictList struct {
	view    *fyne.Container
	heading *look.Text
	grid    *form.Grid
	shown   []sheet.Conflict
	// choices is replaced on each answer, so that it may be handed to another goroutine.
	choices sheet.Choices
	chosen  func()
}

// newConflictList returns a list that calls chosen after each answer.
func newConflictList(chosen func()) *conflictList {
	l := &conflictList{heading: look.Small("").Bolded(), grid: form.NewGrid(), chosen: chosen}
	l.grid.Help = "Tick the value to keep. Space ticks, and Shift with the arrows selects several."
	all := func(text string, side sheet.Side) *look.Button {
		return look.NewButton(look.Outline, text, func() { l.keepAll(side) }).Helped("Choose this side in every row of the list.")
	}
	bar := look.Row(6, l.heading, look.Spring(), all("Keep all the sheet’s", sheet.SheetSide), all("Keep all Ballast’s", sheet.BallastSide))
	l.view = look.Column(4, bar, look.Sized(0, 150, look.Card(look.Pad(1, 1, l.grid.View))))
	l.view.Hide()
	return l
}

func (l *conflictList) show(conflicts []sheet.Conflict) {
	l.shown = slices.Clone(conflicts)
	heading := "All are chosen"
	if open := sheet.Unsettled(conflicts); open > 0 {
		heading = report.Count(open, "value", "values") + " to choose"
	}
	l.heading.SetText(heading)
	l.grid.SetContent([]form.GridColumn{
		l.textColumn("Cell", 70, func(c sheet.Conflict) string { return c.Place }),
		l.textColumn("Name", 130, func(c sheet.Conflict) string { return c.Row }),
		l.textColumn("What", 110, func(c sheet.Conflict) string { return c.Label }),
		l.textColumn("In the sheet", 100, func(c sheet.Conflict) string { return c.InSheet }),
		l.textColumn("In Ballast", 100, func(c sheet.Conflict) string { return c.InBallast }),
		l.tickColumn("Keep the sheet’s", sheet.SheetSide),
		l.tickColumn("Keep Ballast’s", sheet.BallastSide),
	}, len(conflicts))
	look.ShowIf(l.view, len(conflicts) > 0)
}

func (l *conflictList) textColumn(heading string, width float32, text func(sheet.Conflict) string) form.GridColumn {
	return form.GridColumn{Heading: heading, Width: width, Text: func(row int) string { return text(l.shown[row]) }}
}

func (l *conflictList) tickColumn(heading string, side sheet.Side) form.GridColumn {
	return form.GridColumn{
		Heading: heading,
		Ticked:  func(row int) bool { return l.shown[row].Kept == side },
		Tick: func(rows []int, on bool) {
			if on {
				l.keep(side, rows)
			} else {
				l.keep(sheet.Undecided, rows)
			}
		},
	}
}

func (l *conflictList) keepAll(side sheet.Side) {
	rows := make([]int, len(l.shown))
	for i := range rows {
		rows[i] = i
	}
	l.keep(side, rows)
}

// keep answers for some rows. An answer never covers a conflict that she has not been shown.
func (l *conflictList) keep(side sheet.Side, rows []int) {
	cells := map[string]sheet.Side{}
	maps.Copy(cells, l.choices.Cells)
	for _, row := range rows {
		cells[l.shown[row].Place], l.shown[row].Kept = side, side
	}
	l.choices = sheet.Choices{Cells: cells}
	l.show(l.shown)
	l.chosen()
}

// forget drops the answers, when the cells that they were about may hold something else.
func (l *conflictList) forget() { l.choices = sheet.Choices{} }

// withoutConflicts leaves out the notes that a conflictList shows better.
func withoutConflicts(notes sheet.Notes) sheet.Notes {
	return slices.DeleteFunc(slices.Clone(notes), func(n sheet.Note) bool { return n.Cause == sheet.InConflict })
}
