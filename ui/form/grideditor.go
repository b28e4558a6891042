package form

import (
	"fyne.io/fyne/v2"

	"ballast/ui/look"
)

// gridEditor is the box that lies over the cell being edited.
type gridEditor struct {
	box
	grid  *Grid
	shift bool // Shift is held, which turns Tab round
}

func newGridEditor(g *Grid) *gridEditor {
	e := &gridEditor{grid: g}
	e.build(e, "", "Enter keeps it, and Escape drops it.", g.Fault)
	e.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	e.Hide()
	return e
}

// open edits the cell under the cursor, with its text selected so that typing replaces it.
func (e *gridEditor) open() bool {
	g := e.grid
	if g.empty() || g.columns[g.cursor.Column].Enter == nil {
		return false
	}
	column, row := g.columns[g.cursor.Column], g.cursor.Row
	e.Label = column.Heading
	e.enter = func(text string) error {
		err := column.Enter(row, text)
		if err == nil {
			e.value = e.Text
		}
		return err
	}
	g.cells.reveal(g.cursor)
	e.value = column.Text(row)
	e.Revert()
	at, size := g.cells.boundsOf(g.cursor)
	e.Move(at.Subtract(g.cells.scroll.Offset))
	e.Resize(size)
	e.Show()
	look.TakeFocus(e)
	e.SelectAll()
	return true
}

// cancel closes the box without entering its text.
func (e *gridEditor) cancel() {
	if e.Visible() {
		e.Revert()
		e.Hide()
		look.TakeFocus(e.grid.cells)
	}
}

// Enter implements [Typing], and closes the box if its text is accepted.
func (e *gridEditor) Enter() bool {
	accepted := e.box.Enter()
	if accepted {
		e.cancel()
	}
	return accepted
}

// FocusLost enters the text and closes the box. If the text is refused, the reason stays under the grid.
func (e *gridEditor) FocusLost() {
	e.shift = false
	e.box.FocusLost()
	e.Hide()
}

// FocusGained implements fyne.Focusable. The box is closed when the designer comes back from
// another program: it opens again on refused text, or else hands the keyboard to the cells.
func (e *gridEditor) FocusGained() {
	if !e.Visible() && !e.IsTyping() {
		look.TakeFocus(e.grid.cells)
		return
	}
	e.Show()
	e.box.FocusGained()
}

// AcceptsTab lets Tab move along the row.
func (*gridEditor) AcceptsTab() bool { return true }

func (e *gridEditor) KeyDown(key *fyne.KeyEvent) {
	e.shift = e.shift || isShift(key)
	e.box.KeyDown(key)
}

func (e *gridEditor) KeyUp(key *fyne.KeyEvent) {
	e.shift = e.shift && !isShift(key)
	e.box.KeyUp(key)
}

func (e *gridEditor) TypedKey(key *fyne.KeyEvent) {
	next := e.grid.cursor
	switch {
	case key.Name == fyne.KeyEscape:
		e.cancel()
		look.DropWarning()
		return
	case key.Name == fyne.KeyTab && e.shift:
		next.Column--
	case key.Name == fyne.KeyTab:
		next.Column++
	case key.Name == fyne.KeyUp:
		next.Row--
	case key.Name == fyne.KeyDown || look.IsEnter(key):
		next.Row++
	default:
		e.box.TypedKey(key)
		return
	}
	if e.submit() {
		e.cancel()
		e.grid.MoveTo(next, 0)
	}
}
