// Package paging shares a table or a heat map that is too large for one page or
// slide among several, so that nothing is clipped or too small to read.
package paging

import (
	"slices"

	"ballast/app/chart/lettering"
	"ballast/app/report"
)

// paragraph is the text of one cell, broken into lines.
type paragraph struct {
	lines []string
	style lettering.Style
	tone  report.Tone
}

// tableRow has a paragraph for each column of a page.
type tableRow []paragraph

func (r tableRow) lines() int {
	lines := 0
	for _, cell := range r {
		lines = max(lines, len(cell.lines))
	}
	return lines
}

// cut returns the first lines of the row and the rest.
func (r tableRow) cut(lines int) (first, rest tableRow) {
	for _, cell := range r {
		at := min(lines, len(cell.lines))
		first = append(first, paragraph{cell.lines[:at], cell.style, cell.tone})
		rest = append(rest, paragraph{cell.lines[at:], cell.style, cell.tone})
	}
	return first, rest
}

// TablePage is the part of a table that is on one page.
type TablePage struct {
	style   lettering.Style
	columns []column
	head    tableRow
	rows    []tableRow
}

// cellType sets good and bad news in bold, so that it stands out without colour.
func cellType(cell report.Cell, style lettering.Style) lettering.Style {
	return lettering.Style{Size: style.Size, Bold: cell.Tone != report.Neutral}
}

// Room is the size of the pages, of which the first may be shorter than the rest.
type Room struct{ Width, FirstHeight, Height lettering.Length }

// Table lays a table out in the largest of the type sizes, which must rise, that
// takes no more pages than the smallest.
func Table(table *report.Table, room Room, sizes ...lettering.Length) []TablePage {
	if len(table.Columns) == 0 {
		return []TablePage{{}}
	}
	var pages []TablePage
	for _, size := range sizes {
		larger := paginate(table, lettering.Style{Size: size}, room)
		if pages != nil && len(larger) > len(pages) {
			break
		}
		pages = larger
	}
	return pages
}

// paginate runs each group of columns down as many pages as it takes.
func paginate(table *report.Table, style lettering.Style, room Room) []TablePage {
	var pages []TablePage
	height := room.FirstHeight
	for _, columns := range layOutColumns(table, style, room.Width) {
		page := TablePage{style: style, columns: columns}
		for _, c := range columns {
			heading := bold(style).Wrap(table.Columns[c.index].Heading, c.room(), 4)
			page.head = append(page.head, paragraph{lines: heading, style: bold(style)})
		}
		left, earlier := height-page.height(page.head), len(pages)
		for _, cells := range table.Rows {
			row := page.wrapRow(cells)
			for page.height(row) > left && (len(page.rows) > 0 || row.lines() > 1) {
				if len(page.rows) == 0 { // Taller than a page.
					var part tableRow
					part, row = row.cut(max(1, int(left/style.Height())-1))
					page.rows = append(page.rows, part)
				}
				pages, page.rows = append(pages, page), nil
				left = room.Height - page.height(page.head)
			}
			page.rows, left = append(page.rows, row), left-page.height(row)
		}
		if len(pages) > earlier {
			page.takeCompany(&pages[len(pages)-1], left)
		}
		pages, height = append(pages, page), room.Height
	}
	return pages
}

// takeCompany moves rows from the page before, as far as there is room left, so
// that one or two are not alone on the last page.
func (p *TablePage) takeCompany(before *TablePage, left lettering.Length) {
	const fewest = 4
	for len(p.rows) < fewest && len(before.rows) > fewest {
		last := len(before.rows) - 1
		if left -= p.height(before.rows[last]); left < 0 {
			return
		}
		p.rows, before.rows = slices.Insert(p.rows, 0, before.rows[last]), before.rows[:last]
	}
}

func (p *TablePage) wrapRow(cells []report.Cell) tableRow {
	row := make(tableRow, len(p.columns))
	for i, c := range p.columns {
		cell := cells[c.index]
		style := cellType(cell, p.style)
		row[i] = paragraph{style.WrapAll(cell.String(), c.room()), style, cell.Tone}
	}
	return row
}

func (p *TablePage) padding() lettering.Length { return 0.7*p.style.Size - 3.7 }

func (p *TablePage) height(row tableRow) lettering.Length {
	return lettering.Length(max(row.lines(), 1))*p.style.Height() + 2*p.padding()
}
