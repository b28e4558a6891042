package paging

import (
	"image/color"

	"ballast/app/chart"
	"ballast/app/chart/lettering"
)

// Surface is what a page of a table is drawn on. Positions count from the table's top left.
type Surface interface {
	Write(line string, style lettering.Style, colour color.NRGBA, left, top lettering.Length)
	Fill(colour color.NRGBA, left, top, width, height lettering.Length)
}

// Draw paints the page, with every second row shaded.
func (p *TablePage) Draw(s Surface, palette *chart.Palette) {
	if len(p.columns) == 0 {
		return
	}
	var width, top lettering.Length
	for _, column := range p.columns {
		width += column.width
	}
	if p.head.lines() > 0 {
		p.drawRow(s, palette, p.head, top, true)
		top += p.height(p.head)
	}
	for i, row := range p.rows {
		if i%2 == 1 {
			s.Fill(palette.Field, 0, top, width, p.height(row))
		}
		if i == 0 {
			s.Fill(palette.Text, 0, top-0.8, width, 0.8)
		}
		p.drawRow(s, palette, row, top, false)
		top += p.height(row)
	}
	s.Fill(palette.Border, 0, top, width, 0.8)
	if len(p.rows) == 0 {
		s.Write("None", p.style, palette.Muted, cellPadding, top+p.padding())
	}
}

// drawRow sets the cells of a head on its last line, and other cells on the first.
func (p *TablePage) drawRow(s Surface, palette *chart.Palette, row tableRow, top lettering.Length, head bool) {
	var left lettering.Length
	for i, cell := range row {
		y := top + p.padding()
		if head {
			y += lettering.Length(row.lines()-len(cell.lines)) * p.style.Height()
		}
		for _, line := range cell.lines {
			x := left + cellPadding + p.columns[i].indent
			if p.columns[i].numeric {
				x = left + p.columns[i].width - cellPadding - cell.style.Width(line)
			}
			s.Write(line, cell.style, palette.Tone(cell.tone), x, y)
			y += p.style.Height()
		}
		left += p.columns[i].width
	}
}
