package form

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"ballast/app/report"
	"ballast/ui/look"
)

const gridRowHeight, cellMargin = 28, 8

// gridCells is the whole sheet inside its scroller: its geometry, pointer and keys.
type gridCells struct {
	widget.BaseWidget
	grid   *Grid
	scroll *container.Scroll
	least  []float32 // each column's width before spare room is shared out

	focused  bool
	shift    bool
	modifier fyne.KeyModifier // at the last press of the mouse
	dragging bool
}

func newGridCells(g *Grid) *gridCells {
	c := &gridCells{grid: g}
	c.ExtendBaseWidget(c)
	c.scroll = container.NewScroll(c)
	c.scroll.OnScrolled = func(fyne.Position) {
		if g.editor.Visible() {
			look.TakeFocus(c) // Its cell has moved from under it.
		}
		c.Refresh()
	}
	return c
}

func (c *gridCells) measure() {
	c.least = c.least[:0]
	for _, column := range c.grid.columns {
		heading := fyne.MeasureText(column.Heading, look.SmallSize, fyne.TextStyle{Bold: true}).Width
		c.least = append(c.least, max(column.Width, heading+2*cellMargin+iconWidth, 68))
	}
}

func (c *gridCells) leastWidth() (total float32) {
	for _, width := range c.least {
		total += width
	}
	return total
}

// spanOf returns where a column starts and how wide it is. The first keeps to the left edge.
func (c *gridCells) spanOf(column int) (x, width float32) {
	spare := min(40, max(0, c.Size().Width-c.leastWidth())/float32(len(c.least)))
	for _, before := range c.least[:column] {
		x += before + spare
	}
	if column == 0 {
		x = c.scroll.Offset.X
	}
	return x, c.least[column] + spare
}

// boundsOf places a cell. Row -1 is the head, which keeps to the top edge.
func (c *gridCells) boundsOf(at report.GridPlace) (fyne.Position, fyne.Size) {
	x, width := c.spanOf(at.Column)
	y := float32(at.Row+1) * gridRowHeight
	if at.Row < 0 {
		y = c.scroll.Offset.Y
	}
	return fyne.NewPos(x, y), fyne.NewSize(width, gridRowHeight)
}

func (c *gridCells) cellAt(p fyne.Position) report.GridPlace {
	at := report.GridPlace{Row: int(p.Y/gridRowHeight) - 1}
	if p.Y < c.scroll.Offset.Y+gridRowHeight {
		at.Row = -1
	}
	for at.Column+1 < len(c.least) {
		if x, width := c.spanOf(at.Column); p.X < x+width {
			break
		}
		at.Column++
	}
	return at
}

func (c *gridCells) reveal(cell report.GridPlace) {
	at, size := c.boundsOf(cell)
	offset, room := c.scroll.Offset, c.scroll.Size()
	offset.Y = min(max(offset.Y, at.Y+size.Height-room.Height), at.Y-gridRowHeight)
	if _, first := c.spanOf(0); cell.Column > 0 {
		offset.X = min(max(offset.X, at.X+size.Width-room.Width), at.X-first)
	}
	c.scroll.ScrollToOffset(offset)
	c.Refresh()
}

func (c *gridCells) MouseDown(event *desktop.MouseEvent) { c.modifier = event.Modifier }
func (*gridCells) MouseUp(*desktop.MouseEvent)           {}

// Tapped edits a cell that is clicked a second time.
func (c *gridCells) Tapped(event *fyne.PointEvent) {
	g := c.grid
	if len(g.columns) == 0 {
		return
	}
	hadFocus, at := c.focused, c.cellAt(event.Position)
	look.TakeFocus(c)
	switch {
	case at.Row < 0 && g.OnHeading != nil:
		g.OnHeading(at.Column)
	case at.Row < 0 || at.Row >= g.rows:
	case c.modifier == 0 && hadFocus && at == g.cursor && at == g.anchor && g.editor.open():
	default:
		if g.MoveTo(at, c.modifier); c.modifier == 0 {
			g.toggle()
		}
	}
}

func (c *gridCells) Dragged(event *fyne.DragEvent) {
	if !c.dragging {
		c.dragging = true
		look.TakeFocus(c)
		c.grid.MoveTo(c.cellAt(event.Position.Subtract(event.Dragged)), c.modifier)
	}
	at := c.cellAt(event.Position)
	if at.Row < 0 {
		at.Row = c.grid.cursor.Row - 1
	}
	if at != c.grid.cursor {
		c.grid.MoveTo(at, fyne.KeyModifierShift)
	}
}

func (c *gridCells) DragEnd() { c.dragging = false }

func (c *gridCells) FocusGained() {
	c.focused = true
	look.Hint(c, c.grid.Help, true)
	c.Refresh()
}

func (c *gridCells) FocusLost() {
	c.focused, c.shift = false, false
	look.Hint(c, "", false)
	c.Refresh()
}

func isShift(key *fyne.KeyEvent) bool {
	return key.Name == desktop.KeyShiftLeft || key.Name == desktop.KeyShiftRight
}

func (c *gridCells) KeyDown(key *fyne.KeyEvent) { c.shift = c.shift || isShift(key) }
func (c *gridCells) KeyUp(key *fyne.KeyEvent)   { c.shift = c.shift && !isShift(key) }

func (c *gridCells) TypedRune(r rune) {
	if r == ' ' {
		c.grid.toggle()
	} else if c.grid.editor.open() {
		c.grid.editor.TypedRune(r)
	}
}

func (c *gridCells) TypedKey(key *fyne.KeyEvent) {
	g := c.grid
	at, page := g.cursor, int(c.scroll.Size().Height/gridRowHeight)-2
	switch key.Name {
	case fyne.KeyLeft:
		at.Column--
	case fyne.KeyRight:
		at.Column++
	case fyne.KeyUp:
		at.Row--
	case fyne.KeyDown:
		at.Row++
	case fyne.KeyPageUp:
		at.Row -= page
	case fyne.KeyPageDown:
		at.Row += page
	case fyne.KeyHome:
		at.Row = 0
	case fyne.KeyEnd:
		at.Row = g.rows - 1
	case fyne.KeyReturn, fyne.KeyEnter, fyne.KeyF2:
		_ = g.toggle() || g.editor.open()
		return
	default:
		look.PassKey(c, key)
		return
	}
	var with fyne.KeyModifier
	if c.shift {
		with = fyne.KeyModifierShift
	}
	g.MoveTo(at, with)
}

// CreateRenderer builds parts for only the cells in sight, the frozen ones last so that they lie on top.
func (c *gridCells) CreateRenderer() fyne.WidgetRenderer {
	var pool []*gridCell
	minSize := func() fyne.Size { return fyne.NewSize(c.leastWidth(), float32(c.grid.rows+1)*gridRowHeight) }
	r := &look.Renderer{Widget: c, Min: minSize}
	r.Update = func(fyne.Size) {
		r.Parts = r.Parts[:0]
		offset, room, used := c.scroll.Offset, c.scroll.Size(), 0
		first := int(offset.Y / gridRowHeight)
		for row := min(c.grid.rows, first+int(room.Height/gridRowHeight)+1) - 1; row >= first-1; row-- {
			for column := len(c.least) - 1; column >= 0; column-- {
				at := report.GridPlace{Column: column, Row: row}
				if row < first {
					at.Row = -1
				}
				position, size := c.boundsOf(at)
				if position.X+size.Width < offset.X || position.X > offset.X+room.Width {
					continue
				}
				if used == len(pool) {
					pool = append(pool, newGridCell())
				}
				r.Parts = append(r.Parts, pool[used].show(c, at, position, size)...)
				used++
			}
		}
	}
	return r
}
