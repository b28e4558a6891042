package view

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ballast/app/report"
	"ballast/ui/look"
)

// measuredRows is how many rows decide the columns' widths.
const measuredRows = 100

// Grid shows a report's table to read. It scrolls, and builds only the cells in sight.
type Grid struct {
	widget.BaseWidget
	typeSize float32
	table    *report.Table
	numeric  []bool
	natural  []float32 // each column's width, were there room
	widths   []float32
	cells    *keyedTable
}

// NewGrid returns an empty grid with type of that size.
func NewGrid(typeSize float32) *Grid {
	g := &Grid{typeSize: typeSize, table: &report.Table{}, cells: &keyedTable{}}
	newCell := func() fyne.CanvasObject { return newGridCell(typeSize) }
	g.cells.Length = func() (int, int) { return len(g.table.Rows), len(g.table.Columns) }
	g.cells.CreateCell, g.cells.UpdateCell = newCell, g.showCell
	g.cells.CreateHeader, g.cells.UpdateHeader = newCell, g.showCell
	g.cells.ShowHeaderRow, g.cells.HideSeparators = true, true
	g.cells.OnSelected = func(widget.TableCellID) { g.cells.UnselectAll() }
	g.cells.ExtendBaseWidget(g.cells)
	g.ExtendBaseWidget(g)
	return g
}

// Table returns what the grid shows.
func (g *Grid) Table() *report.Table { return g.table }

// SetTable shows a table.
func (g *Grid) SetTable(t *report.Table) {
	if t == nil || t == g.table {
		return
	}
	g.table, g.numeric, g.natural = t, make([]bool, len(t.Columns)), make([]float32, len(t.Columns))
	for i, column := range t.Columns {
		g.numeric[i] = t.IsNumeric(i)
		longest := ""
		for _, row := range t.Rows[:min(len(t.Rows), measuredRows)] {
			if text := row[i].String(); len(text) > len(longest) {
				longest = text
			}
		}
		heading := fyne.MeasureText(column.Heading, g.typeSize, fyne.TextStyle{Bold: true}).Width
		g.natural[i] = max(heading, fyne.MeasureText(longest, g.typeSize, fyne.TextStyle{}).Width*1.08) + 1.4*g.typeSize
	}
	g.Refresh()
}

func (g *Grid) showCell(id widget.TableCellID, cell fyne.CanvasObject) {
	if id.Col < 0 || id.Col >= len(g.table.Columns) || id.Row >= len(g.table.Rows) {
		return
	}
	text := cell.(*gridCell).text // As newCell made it.
	text.Text, text.Bold, text.Paint, text.Align = g.table.Columns[id.Col].Heading, true, look.MutedPaint, fyne.TextAlignLeading
	if id.Row >= 0 {
		value := g.table.Rows[id.Row][id.Col]
		text.Text, text.Bold, text.Paint = value.String(), false, look.TextPaint
		if value.Tone != report.Neutral {
			text.Paint = look.TonePaint(value.Tone)
		}
	}
	if g.numeric[id.Col] {
		text.Align = fyne.TextAlignTrailing
	}
	text.Refresh()
}

func (g *Grid) fitColumns(room float32) {
	room -= g.Theme().Size(theme.SizeNamePadding) * float32(len(g.natural))
	for i, width := range g.widthsFor(room) {
		if i == len(g.widths) {
			g.widths = append(g.widths, 0)
		}
		if width != g.widths[i] {
			g.widths[i] = width
			g.cells.SetColumnWidth(i, width)
		}
	}
}

// widthsFor cuts the columns to fit. If the table has to scroll even so, its words are left whole, as cutting them gains nothing.
func (g *Grid) widthsFor(room float32) []float32 {
	shortest, longest := 7*g.typeSize, 22*g.typeSize
	widths := fitWidths(g.natural, room, shortest)
	var least float32
	for _, width := range g.natural {
		least += min(width, shortest)
	}
	for i, width := range g.natural {
		if least > room && !g.numeric[i] {
			widths[i] = min(width, longest)
		}
	}
	return widths
}

// CreateRenderer implements fyne.Widget.
func (g *Grid) CreateRenderer() fyne.WidgetRenderer {
	return &look.Renderer{
		Widget: g,
		Parts:  []fyne.CanvasObject{g.cells},
		Min:    func() fyne.Size { return fyne.NewSize(120, 5*g.typeSize) },
		Update: func(size fyne.Size) {
			g.fitColumns(size.Width)
			g.cells.Resize(size)
			g.cells.Refresh()
		},
	}
}

// gridCell puts its whole text in the status bar when it has had to shorten it.
type gridCell struct {
	widget.BaseWidget
	text *look.Text
}

func newGridCell(typeSize float32) *gridCell {
	c := &gridCell{text: look.NewText("", typeSize, look.TextPaint).Shortened()}
	c.ExtendBaseWidget(c)
	return c
}

func (c *gridCell) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(look.Pad(c.text.TypeSize*0.6, c.text.TypeSize*0.2, c.text))
}

func (c *gridCell) MouseIn(*desktop.MouseEvent) {
	look.Hint(c, c.text.Text, c.text.Width() > c.text.Size().Width)
}
func (*gridCell) MouseMoved(*desktop.MouseEvent) {}
func (c *gridCell) MouseOut()                    { look.Hint(c, "", false) }

// keyedTable lets Escape through to the window.
type keyedTable struct{ widget.Table }

func (t *keyedTable) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeyEscape {
		look.PassKey(t, key)
		return
	}
	t.Table.TypedKey(key)
}
