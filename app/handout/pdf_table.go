package handout

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"

	"ballast/app/chart/lettering"
	"ballast/app/report"
)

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
		first = append(first, paragraph{cell.lines[:at], cell.style, cell.colour})
		rest = append(rest, paragraph{cell.lines[at:], cell.style, cell.colour})
	}
	return first, rest
}

// tablePage is the part of a table that is on one page.
type tablePage struct {
	style   lettering.Style
	columns []column
	head    tableRow
	rows    []tableRow
}

// cellType sets good and bad news in bold, so that it stands out without colour.
func cellType(cell report.Cell, style lettering.Style) lettering.Style {
	return lettering.Style{Size: style.Size, Bold: cell.Tone != report.Neutral}
}

// tableSlides uses the largest type that takes no more pages than the smallest.
// Only the first page has more banners than the verdict.
func tableSlides(block report.Block, first slide) []slide {
	if len(block.Table.Columns) == 0 {
		return []slide{first}
	}
	later := slide{banners: first.banners[:1], heading: first.heading}
	var pages []tablePage
	for _, size := range []vg.Length{9.5, 10.5, 11.5, 13} {
		larger := paginate(block.Table, lettering.Style{Size: size}, first.bodyTop(), later.bodyTop())
		if pages != nil && len(larger) > len(pages) {
			break
		}
		pages = larger
	}
	slides := make([]slide, len(pages))
	for i, page := range pages {
		if slides[i] = later; i == 0 {
			slides[i] = first
		}
		if len(pages) > 1 {
			slides[i].heading = headingOf(block, fmt.Sprintf(" (%d of %d)", i+1, len(pages)))
		}
		slides[i].body = func(c *pdfCanvas, top vg.Length) error {
			page.draw(c, top)
			return nil
		}
	}
	return slides
}

// paginate runs each group of columns down as many pages as it takes.
func paginate(table *report.Table, style lettering.Style, firstTop, laterTop vg.Length) []tablePage {
	var pages []tablePage
	top := firstTop
	for _, columns := range splitColumns(measureColumns(table, style)) {
		page := tablePage{style: style, columns: columns}
		for _, c := range columns {
			page.head = append(page.head, wrap(table.Columns[c.index].Heading, bold(style), palette.Text, c.width-2*cellPadding, 4))
		}
		left, earlier := bodyBottom-top-page.height(page.head), len(pages)
		for _, cells := range table.Rows {
			row := page.wrapRow(cells)
			for page.height(row) > left {
				if len(page.rows) == 0 { // Taller than a page.
					var part tableRow
					part, row = row.cut(max(1, int(left/style.Height())-1))
					page.rows = append(page.rows, part)
				}
				pages, page.rows = append(pages, page), nil
				left = bodyBottom - laterTop - page.height(page.head)
			}
			page.rows, left = append(page.rows, row), left-page.height(row)
		}
		if len(pages) > earlier {
			page.takeCompany(&pages[len(pages)-1], left)
		}
		pages, top = append(pages, page), laterTop
	}
	return pages
}

// takeCompany moves rows from the page before, as far as there is room left, so
// that one or two are not alone on the last page.
func (p *tablePage) takeCompany(before *tablePage, left vg.Length) {
	const fewest = 4
	for len(p.rows) < fewest && len(before.rows) > fewest {
		last := len(before.rows) - 1
		if left -= p.height(before.rows[last]); left < 0 {
			return
		}
		p.rows, before.rows = slices.Insert(p.rows, 0, before.rows[last]), before.rows[:last]
	}
}

func (p *tablePage) wrapRow(cells []report.Cell) tableRow {
	row := make(tableRow, len(p.columns))
	for i, c := range p.columns {
		cell := cells[c.index]
		style := cellType(cell, p.style)
		row[i] = paragraph{wrapAll(cell.String(), style, c.width-2*cellPadding), style, palette.Tone(cell.Tone)}
	}
	return row
}

func (p *tablePage) padding() vg.Length { return 0.7*p.style.Size - 3.7 }

func (p *tablePage) height(row tableRow) vg.Length {
	return vg.Length(max(row.lines(), 1))*p.style.Height() + 2*p.padding()
}

func (p *tablePage) draw(c *pdfCanvas, top vg.Length) {
	var width vg.Length
	for _, column := range p.columns {
		width += column.width
	}
	if p.head.lines() > 0 {
		p.drawRow(c, p.head, top, true)
		top += p.height(p.head)
	}
	for i, row := range p.rows {
		if i%2 == 1 {
			c.panel(palette.Field, pageMargin, top, width, p.height(row), 0)
		}
		if i == 0 {
			c.panel(palette.Text, pageMargin, top-0.8, width, 0.8, 0)
		}
		p.drawRow(c, row, top, false)
		top += p.height(row)
	}
	c.panel(palette.Border, pageMargin, top, width, 0.8, 0)
	if len(p.rows) == 0 {
		c.write("None", p.style, palette.Muted, pageMargin+cellPadding, top+p.padding())
	}
}

// drawRow sets the cells of a head on its last line, and other cells on the first.
func (p *tablePage) drawRow(c *pdfCanvas, row tableRow, top vg.Length, head bool) {
	left := vg.Length(pageMargin)
	for i, cell := range row {
		y := top + p.padding()
		if head {
			y += vg.Length(row.lines()-len(cell.lines)) * p.style.Height()
		}
		for _, line := range cell.lines {
			x := left + cellPadding
			if p.columns[i].numeric {
				x = left + p.columns[i].width - cellPadding - cell.style.Width(line)
			}
			c.write(line, cell.style, cell.colour, x, y)
			y += p.style.Height()
		}
		left += p.columns[i].width
	}
}
