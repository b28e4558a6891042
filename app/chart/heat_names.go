package chart

import (
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ballast/app/chart/lettering"
	"ballast/app/report"
)

const (
	nameGap        = 8
	heatLabelRoom  = 18 // for an axis's label
	widestHeatCell = 300
)

// heatNames says how the names of a heat map's rows and columns are set.
type heatNames struct {
	style                 lettering.Style
	rowWidth, columnWidth vg.Length
	turn                  turning   // zero if the columns' names are level
	top                   vg.Length // the height of the columns' names
	xLabel, yLabel        string
}

// layOut shares a rectangle between the names and the cells.
func (g *heatGrid) layOut(within vg.Rectangle, chart *report.Chart) heatNames {
	names := heatNames{style: bodyType, xLabel: chart.X.Label, yLabel: chart.Y.Label}
	if names.xLabel != "" {
		within.Max.Y -= heatLabelRoom
	}
	if names.yLabel != "" {
		within.Min.X += heatLabelRoom
	}
	size := within.Size()
	columns, rows := vg.Length(len(g.Columns)), vg.Length(len(g.Rows))
	names.style.Size = clamp(min(0.56*size.Y/rows, size.X/26, 0.66*size.X/columns), 9, 12)
	names.style.Size += clamp(floor((min(size.X/columns, size.Y/rows)-100)/30), 0, 4) // To match the figures in large cells.
	spare := size.X - nameGap - 64*columns                                            // Once the cells have room for their figures.
	names.rowWidth = min(clamp(spare, usualWidth(names.style, g.Rows), names.style.Widest(g.Rows)), 0.24*size.X)
	width := size.X - names.rowWidth - nameGap

	names.columnWidth = min(width/columns, widestHeatCell) - 6
	if snug := floor(2*names.style.Size*names.columnWidth/usualWidth(names.style, g.Columns)) / 2; snug >= 10 {
		names.style.Size = min(names.style.Size, snug) // Smaller type is better than shortened names.
	}
	names.top = names.style.Height() + 4
	widest := names.style.Widest(g.Columns)
	turn := turnNames(names.style, (width-4*names.style.Size)/columns) // Slanted names overhang.
	turnedWidth := min(usualWidth(names.style, g.Columns), 0.22*size.Y/turn.rise)
	switch {
	case widest <= names.columnWidth:
	case widest <= 2.5*names.style.Size: // Short names, such as numbers, are thinned out instead.
		names.columnWidth = widest
	case names.columnWidth < min(0.8*turnedWidth, 6*names.style.Size):
		names.turn, names.columnWidth, names.top = turn, turnedWidth, turnedWidth*turn.rise+10
		width -= max(0, turnedWidth*turn.run-width/columns/2-margin/2)
	}

	g.cell = vg.Point{X: min(width/columns, widestHeatCell), Y: (size.Y - names.top) / rows}
	g.cell.Y = min(g.cell.Y, max(g.cell.X, 24))
	if g.side() >= 20 { // Whole units keep edges sharp and gaps even.
		g.cell = vg.Point{X: floor(g.cell.X), Y: floor(g.cell.Y)}
	}
	left := floor(within.Min.X + names.rowWidth + nameGap + (width-g.cell.X*columns)/2)
	top := floor(within.Max.Y - names.top)
	g.area = box(left, top-g.cell.Y*rows, g.cell.X*columns, g.cell.Y*rows)
	return names
}

func floor(l vg.Length) vg.Length { return vg.Length(math.Floor(float64(l))) }

func (n heatNames) draw(pen pen, g *heatGrid) {
	ink := pen.palette.Text
	for row := 0; row < len(g.Rows); row += every(g.cell.Y, 1.05*n.style.Size) {
		at := vg.Point{X: g.area.Min.X - nameGap, Y: middle(g.shape(report.GridPlace{Row: row})).Y}
		pen.write(n.style.ShortenName(g.Rows[row], n.rowWidth), n.style, ink, at, draw.XRight)
	}
	room := n.columnWidth + 5
	if n.turn.angle != 0 {
		room = 0.9 * n.turn.room
	}
	for column := 0; column < len(g.Columns); column += every(g.cell.X, room) {
		name := n.style.ShortenName(g.Columns[column], n.columnWidth)
		x := middle(g.shape(report.GridPlace{Column: column})).X
		if n.turn.angle != 0 {
			pen.writeTurned(name, n.style, ink, vg.Point{X: x, Y: g.area.Max.Y + 6}, draw.XLeft, n.turn.angle)
		} else {
			pen.write(name, n.style, ink, vg.Point{X: x, Y: g.area.Max.Y + 4 + n.style.Height()/2}, draw.XCenter)
		}
	}

	centre, size := middle(g.area), g.area.Size()
	above := vg.Point{X: centre.X, Y: g.area.Max.Y + n.top + heatLabelRoom/2 + 2}
	pen.write(smallType.Shorten(n.xLabel, size.X), smallType, pen.palette.Muted, above, draw.XCenter)
	beside := vg.Point{X: g.area.Min.X - nameGap - n.rowWidth - heatLabelRoom/2 - 2, Y: centre.Y}
	pen.writeTurned(smallType.Shorten(n.yLabel, size.Y), smallType, pen.palette.Muted, beside, draw.XCenter, math.Pi/2)
}
