package sheets

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/sheet"
	"ballast/app/sheet/grid"
	"ballast/ui/form"
	"ballast/ui/look"
)

// cells is the preview's table: the values as they are read, with a tick for each row.
type cells struct {
	preview       *preview
	view, tickBar *fyne.Container
	grid          *form.Grid
	meaning       *meaningBar

	names  []string
	ticked []bool
	filter string
	// rows gives the sheet's row for each of the grid's.
	rows    []int
	columns []cellColumn
}

func newCells(d *preview) *cells {
	c := &cells{preview: d, grid: form.NewGrid(), meaning: newMeaningBar(d)}
	c.grid.OnHeading = func(column int) {
		c.pickColumn(column)
		if c.columns[column].heading >= 0 {
			c.meaning.meanings.Tapped(nil)
		}
	}
	c.grid.OnMoved = func(int) {
		if selected := c.grid.Selection(); len(selected) == 1 {
			c.pickColumn(selected[0].Column)
		}
	}
	filter := form.NewTextBox("Find", "Show only the rows whose name has these letters.", form.NewFault())
	filter.PlaceHolder, filter.OnEntered = "Find a row", func(string) error { return nil }
	filter.OnChanged = func(text string) {
		filter.SetValue(text)
		c.filter = strings.ToLower(strings.TrimSpace(text))
		c.arrange()
	}
	tickAll := func(text, help string, on bool) *look.Button {
		return look.Link(text, func() { c.tick(c.rows, on) }).Helped(help)
	}
	c.tickBar = look.Row(4, tickAll("Tick all", "Take every row that is shown.", true), tickAll("Untick all", "Leave out every row that is shown.", false), look.Sized(150, 0, filter))
	c.tickBar.Hide()
	c.grid.Help = "Click a heading to say what its column means. Space ticks the selected rows; Shift with the arrows selects several."
	c.view = look.Column(6, c.meaning.view, look.Grow(1, look.Card(look.Pad(2, 2, c.grid.View))))
	return c
}

func (c *cells) show(r reading) {
	c.names, c.ticked = r.Rows()
	c.ticked, c.columns = slices.Clone(c.ticked), columnsOf(r)
	if len(c.columns) > 0 {
		c.columns = slices.Insert(c.columns, 1, cellColumn{title: "Take", heading: -1})
	}
	c.meaning.show(r)
	c.arrange()
}

func (c *cells) arrange() {
	c.rows = nil
	for i, name := range c.names {
		if strings.Contains(strings.ToLower(name), c.filter) {
			c.rows = append(c.rows, i)
		}
	}
	columns := make([]form.GridColumn, len(c.columns))
	for i, column := range c.columns {
		if column.text == nil {
			columns[i] = form.GridColumn{Heading: column.title, Ticked: func(row int) bool { return c.ticked[c.rows[row]] }, Tick: c.tickShown}
			continue
		}
		columns[i] = form.GridColumn{
			Heading: column.title, Numeric: column.numeric, Width: column.width(len(c.names)),
			Text: func(row int) string { return column.text(c.rows[row]) },
			Tone: func(row int) report.Tone { return column.tone(c.rows[row]) },
		}
	}
	c.grid.SetContent(columns, len(c.rows))
}

func (c *cells) tickShown(shown []int, on bool) {
	rows := make([]int, len(shown))
	for i, row := range shown {
		rows[i] = c.rows[row]
	}
	c.tick(rows, on)
}

// tick remembers the few rows that are taken, or else the few that are not, so
// that a row which is added to the sheet later goes with the many.
func (c *cells) tick(rows []int, on bool) {
	for _, row := range rows {
		c.ticked[row] = on
	}
	var taken, left []string
	for i, name := range c.names {
		if c.ticked[i] {
			taken = append(taken, name)
		} else {
			left = append(left, name)
		}
	}
	c.preview.change(func(r *sheet.Request) {
		if r.Only, r.Skip = nil, left; len(taken) > 0 && len(taken) < len(left) {
			r.Only, r.Skip = taken, nil
		}
	})
	c.arrange()
}

func (c *cells) pickColumn(column int) {
	if heading := c.columns[column].heading; heading >= 0 {
		c.meaning.pick(heading)
	}
}

// controlFor returns the control of the picked column that settles a note, if there is one.
func (c *cells) controlFor(remedy sheet.Remedy) fyne.Focusable {
	if c.preview.shown.Table == nil || len(c.preview.shown.Table.Headings) == 0 {
		return nil
	}
	return map[sheet.Remedy]fyne.Focusable{sheet.SetColumn: c.meaning.meanings, sheet.SetScale: c.meaning.scales, sheet.SetSecond: c.meaning.second}[remedy]
}

// find returns the sheet's row and the grid's column of a note's first cell. A heading counts as in the first row.
func (c *cells) find(n sheet.Note) (at report.GridPlace, found bool) {
	if len(n.Cells) == 0 || len(c.names) == 0 {
		return at, false
	}
	across := func(r grid.Ref) grid.Ref { return r }
	if c.preview.shown.Orientation == project.Sideways {
		across = func(r grid.Ref) grid.Ref { return grid.Ref{Row: r.Col, Col: r.Row} }
	}
	wanted := across(n.Cells[0])
	at.Column = slices.IndexFunc(c.columns, func(column cellColumn) bool { return column.cell != nil && across(column.cell(0)).Col == wanted.Col })
	if at.Column < 0 {
		return at, false
	}
	for at.Row = range c.names {
		if across(c.columns[at.Column].cell(at.Row)).Row == wanted.Row {
			return at, true
		}
	}
	at.Row = 0
	return at, wanted.Row == across(c.preview.shown.Area.From).Row
}

func (c *cells) has(n sheet.Note) bool {
	_, found := c.find(n)
	return found
}

func (c *cells) reveal(n sheet.Note) {
	if at, found := c.find(n); found {
		at.Row = max(0, slices.Index(c.rows, at.Row))
		c.grid.MoveTo(at, 0)
		c.pickColumn(at.Column)
	}
}
