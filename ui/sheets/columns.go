package sheets

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/sheet"
	"ballast/app/sheet/grid"
	"ballast/ui/look"
)

// cellColumn is one column of the preview's table. Its functions get a row of the sheet.
type cellColumn struct {
	title   string
	numeric bool
	// heading is an index into the table's headings, or -1 if the column has no meaning to choose.
	heading int
	text    func(row int) string
	// cell is nil for a column that the sheet does not have.
	cell func(row int) grid.Ref
	// bad, if set, reports whether the row's value cannot be read.
	bad   func(row int) bool
	tones map[grid.Ref]report.Tone
}

func (c cellColumn) tone(row int) report.Tone {
	switch {
	case c.cell == nil:
		return report.Neutral
	case c.bad != nil && c.bad(row):
		return report.Bad
	}
	return c.tones[c.cell(row)]
}

// width fits the longest of the first rows' texts, within reason.
func (c cellColumn) width(rows int) float32 {
	const measured, margins, widest = 100, 24, 320
	longest := ""
	for row := range min(rows, measured) {
		if text := c.text(row); len(text) > len(longest) {
			longest = text
		}
	}
	return min(widest, fyne.MeasureText(brief(longest), look.BodySize, fyne.TextStyle{}).Width+margins)
}

// brief makes any cell's text one short line.
func brief(text string) string {
	const most = 60
	if letters := []rune(text); len(letters) > most {
		text = string(letters[:most]) + "…"
	}
	return strings.Join(strings.Fields(text), " ")
}

// columnsOf lists the names first, then what is asked about, the built-in numbers in the order
// of the stat grid, the built-in texts, the designer's own, and what is not read.
func columnsOf(r reading) (columns []cellColumn) {
	names, _ := r.Rows()
	if len(names) == 0 {
		return nil
	}
	name := cellColumn{title: "Name", heading: -1, text: func(row int) string { return names[row] }}
	if r.Chart != nil {
		columns = append([]cellColumn{name}, chartColumns(r)...)
	} else if columns = tableColumns(r.Table); r.Table.Has(sheet.NameKey) {
		columns[0].text = name.text
	} else {
		name.title = "Row"
		columns = append([]cellColumn{name}, columns...)
	}
	tones := map[grid.Ref]report.Tone{}
	for _, n := range slices.Backward(r.Notes) {
		for _, cell := range n.Cells {
			tones[cell] = report.Warning
			if n.IsError && n.Question == nil || n.LeavesOut {
				tones[cell] = report.Bad
			}
		}
	}
	for i := range columns {
		columns[i].tones = tones
	}
	return columns
}

func tableColumns(t *sheet.Table) []cellColumn {
	var name, numbers, texts, own, unread []cellColumn
	for i, h := range t.Headings {
		c := cellColumn{title: brief(h.ID), heading: i, cell: func(row int) grid.Ref { return t.Rows[row].Cell(h).Ref }}
		c.text = func(row int) string { return brief(t.Rows[row].Cell(h).Text) }
		meaning := h.Column
		switch {
		case h.IsAsked():
			c.title += " ?"
			name = append(name, c)
			continue
		case meaning == nil:
			c.title += " (not read)"
			unread = append(unread, c)
			continue
		case meaning.Own && t.Schema.Index(h.Key) < 0:
			c.title = brief(strings.TrimSuffix(meaning.Label, " (own)")) + " (own)"
		case h.Cell.Blank():
			c.title = meaning.Label
		case !strings.EqualFold(meaning.Label, strings.ReplaceAll(c.title, "rmor", "rmour")):
			c.title = meaning.Label + " (" + c.title + ")"
		}
		c.numeric, c.text = meaning.Type.IsNumeric(), func(row int) string { return shown(meaning, t.Rows[row].Values[i]) }
		c.bad = func(row int) bool { return t.Rows[row].Values[i].State == sheet.Bad }
		switch {
		case h.Key == sheet.NameKey:
			name = slices.Insert(name, 0, c)
		case meaning.Own && t.Schema.Index(h.Key) < 0:
			own = append(own, c)
		case c.numeric:
			numbers = append(numbers, c)
		default:
			texts = append(texts, c)
		}
	}
	place := func(c cellColumn) int { return t.Schema.Place(t.Headings[c.heading].Column) }
	slices.SortStableFunc(numbers, func(a, b cellColumn) int { return place(a) - place(b) })
	return slices.Concat(name, numbers, texts, own, unread)
}

func chartColumns(r reading) (columns []cellColumn) {
	meaning := &sheet.Column{Quantity: project.MultiplierField.Quantity, Type: sheet.Number}
	if r.Kind.Key == sheet.MatchupKind {
		meaning.Quantity = project.Measures[project.Win]
	}
	for j, name := range r.Chart.Columns {
		columns = append(columns, cellColumn{
			title: brief(name), numeric: true, heading: -1,
			text: func(row int) string { return shown(meaning, r.Chart.Values[row][j]) },
			cell: func(row int) grid.Ref { return r.Chart.Values[row][j].Cell.Ref },
			bad:  func(row int) bool { return r.Chart.Values[row][j].State == sheet.Bad },
		})
	}
	return columns
}

// shown is a value as it is read or, if it cannot be, as it stands in the sheet.
func shown(meaning *sheet.Column, v sheet.Value) string {
	switch {
	case v.State == sheet.Blank && (meaning.Own || meaning.Key == project.CreepCount):
		return ""
	case v.State == sheet.Blank && meaning.Type.IsNumeric():
		return "blank"
	case v.State == sheet.Bad:
		return brief(cmp.Or(v.Cell.Text, "blank")) + " ?"
	}
	return brief(meaning.Show(v))
}
