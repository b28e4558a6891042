package form

import (
	"cmp"
	"maps"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/report"
	"ballast/ui/look"
)

// GridColumn is one column of a [Grid]. It has either Text or Ticked. The
// functions get a row, and are asked only about those in sight.
type GridColumn struct {
	Heading string
	// Width is the least; 0 fits the heading.
	Width   float32
	Numeric bool
	// Sorted marks the heading with an arrow.
	Sorted, Descending bool

	Text func(row int) string
	// Value, if set, gives the number behind Text, so that seconds which show rounded are copied in full.
	Value func(row int) float64
	// Enter, if set, stores what was typed into a cell, or says why not.
	Enter func(row int, text string) error
	// Locked and Tone, if set, mark a cell with a padlock and a colour.
	Locked func(row int) bool
	Tone   func(row int) report.Tone

	Ticked func(row int) bool
	Tick   func(rows []int, on bool)
}

// Grid is a table to edit as in a spreadsheet: arrows move, typing replaces a
// cell, Enter or F2 edits it, Space ticks, and a drag, Shift or Ctrl selects
// several. The head and the first column stay in sight. One box does all the
// editing, since a box in each cell would be reused as the rows scroll.
type Grid struct {
	View  *fyne.Container
	Fault *Fault
	// Help is shown in the status bar while the grid has the keyboard.
	Help string
	// OnHeading, if set, follows a click on a column's heading.
	OnHeading func(column int)
	// OnMoved, if set, follows the cursor.
	OnMoved func(row int)
	// OnPaste, if set, takes over the window's Paste while the grid has the keyboard.
	OnPaste func()

	columns []GridColumn
	rows    int
	cells   *gridCells
	editor  *gridEditor

	// The selection is the rectangle from anchor to cursor, and the cells in extra.
	cursor, anchor report.GridPlace
	extra          map[report.GridPlace]bool
}

// NewGrid returns an empty grid.
func NewGrid() *Grid {
	g := &Grid{Fault: NewFault(), extra: map[report.GridPlace]bool{}}
	g.Help = "Type to replace a cell. Enter edits it, Space ticks, and Shift with the arrows selects several. Blocks copy and paste as in a spreadsheet."
	g.cells, g.editor = newGridCells(g), newGridEditor(g)
	g.View = look.Column(4, look.Grow(1, container.NewStack(g.cells.scroll, container.NewWithoutLayout(g.editor))), g.Fault.View)
	return g
}

// Cells returns the part of the grid that takes the keyboard.
func (g *Grid) Cells() fyne.Focusable { return g.cells }

// SetContent shows the cells again, with these columns and this many rows.
func (g *Grid) SetContent(columns []GridColumn, rows int) {
	reshaped := rows != g.rows || len(columns) != len(g.columns)
	g.columns, g.rows = columns, rows
	if reshaped {
		g.ClearSelection()
	}
	g.cells.measure()
	g.cells.scroll.Refresh()
}

// ClearSelection leaves only the cursor selected, and drops what is being typed.
func (g *Grid) ClearSelection() {
	g.editor.cancel()
	g.cursor = g.within(g.cursor)
	g.anchor = g.cursor
	clear(g.extra)
}

func (g *Grid) within(at report.GridPlace) report.GridPlace {
	return report.GridPlace{Column: max(0, min(at.Column, len(g.columns)-1)), Row: max(0, min(at.Row, g.rows-1))}
}

func (g *Grid) empty() bool { return g.rows == 0 || len(g.columns) == 0 }

func between(v, a, b int) bool { return min(a, b) <= v && v <= max(a, b) }

func (g *Grid) selected(at report.GridPlace) bool {
	return g.extra[at] || between(at.Row, g.anchor.Row, g.cursor.Row) && between(at.Column, g.anchor.Column, g.cursor.Column)
}

// Selection lists the selected cells, row by row.
func (g *Grid) Selection() []report.GridPlace {
	if g.empty() {
		return nil
	}
	all := maps.Clone(g.extra)
	for row := min(g.anchor.Row, g.cursor.Row); row <= max(g.anchor.Row, g.cursor.Row); row++ {
		for column := min(g.anchor.Column, g.cursor.Column); column <= max(g.anchor.Column, g.cursor.Column); column++ {
			all[report.GridPlace{Column: column, Row: row}] = true
		}
	}
	return slices.SortedFunc(maps.Keys(all), func(a, b report.GridPlace) int { return cmp.Or(a.Row-b.Row, a.Column-b.Column) })
}

// SelectedRows lists the rows that have a selected cell.
func (g *Grid) SelectedRows() (rows []int) {
	for _, at := range g.Selection() {
		rows = append(rows, at.Row)
	}
	return slices.Compact(rows)
}

// MoveTo puts the cursor on a cell. With Shift the selection stretches to it,
// and with Ctrl what was selected stays so.
func (g *Grid) MoveTo(at report.GridPlace, with fyne.KeyModifier) {
	if g.empty() {
		return
	}
	at = g.within(at)
	switch {
	case with&fyne.KeyModifierShift != 0:
	case with&fyne.KeyModifierShortcutDefault != 0:
		for _, kept := range g.Selection() {
			g.extra[kept] = true
		}
		g.anchor = at
	default:
		clear(g.extra)
		g.anchor = at
	}
	g.cursor = at
	g.cells.reveal(at)
	if g.OnMoved != nil {
		g.OnMoved(at.Row)
	}
}

// toggle ticks or unticks the selected rows, if the cursor is in a column of ticks.
func (g *Grid) toggle() bool {
	if g.empty() || g.columns[g.cursor.Column].Tick == nil {
		return false
	}
	column := g.columns[g.cursor.Column]
	column.Tick(g.SelectedRows(), !column.Ticked(g.cursor.Row))
	return true
}
