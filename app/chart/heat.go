package chart

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ballast/app/report"
)

// smallestCell is the size under which cells are drawn as the pixels of an image.
const smallestCell = 6

// heatGrid is a heat map that has been laid out. It is a [plot.Plotter].
type heatGrid struct {
	*report.HeatMap
	palette *Palette
	area    vg.Rectangle
	cell    vg.Point // from one cell to the next
	figures heatFigures
}

func drawHeatMap(pen pen, chart *report.Chart) reader {
	if len(chart.Heat.Rows) == 0 || len(chart.Heat.Columns) == 0 {
		return nil
	}
	grid := &heatGrid{HeatMap: chart.Heat, palette: pen.palette}
	pen.Min.Y += 8
	names := grid.layOut(pen.Rectangle, chart)
	if grid.figures = grid.chooseFigures(); grid.figures.format == nil {
		withKey := pen.Rectangle
		withKey.Min.Y += heatKeyHeight
		names = grid.layOut(withKey, chart)
	}
	if size := grid.area.Size(); size.X < 10 || size.Y < 10 {
		return nil
	}
	names.draw(pen, grid)
	if grid.figures.format == nil {
		grid.drawKey(pen)
	}
	drawAlone(pen, grid.area, grid)
	return grid
}

// drawAlone draws a mark that has no axes.
func drawAlone(pen pen, area vg.Rectangle, mark plot.Plotter) {
	p := newPlot()
	p.HideAxes()
	p.X.Padding, p.Y.Padding = 0, 0
	p.Add(mark)
	p.Draw(draw.Canvas{Canvas: pen.Canvas.Canvas, Rectangle: area})
}

// at returns a blank for a cell that the report left out.
func (g *heatGrid) at(place report.GridPlace) report.HeatCell {
	if place.Row >= len(g.Cells) || place.Column >= len(g.Cells[place.Row]) {
		return report.HeatCell{Value: math.NaN()}
	}
	return g.Cells[place.Row][place.Column]
}

// strength runs from -1 (orange) to 1 (blue).
func (g *heatGrid) strength(value float64) float64 {
	if strength := (value - g.Centre) / g.Reach; !math.IsNaN(strength) {
		return clamp(strength, -1, 1)
	}
	return 0
}

func (g *heatGrid) colour(value float64) color.NRGBA {
	if math.IsNaN(value) {
		return mix(g.palette.Card, g.palette.Field, 0.7)
	}
	return g.palette.heat(g.strength(value))
}

func (g *heatGrid) side() vg.Length { return min(g.cell.X, g.cell.Y) }

func (g *heatGrid) gap() vg.Length { return clamp(vg.Length(math.Round(float64(g.side()/18))), 1, 3) }

func (g *heatGrid) shape(place report.GridPlace) vg.Rectangle {
	left, top := g.area.Min.X+vg.Length(place.Column)*g.cell.X, g.area.Max.Y-vg.Length(place.Row)*g.cell.Y
	if g.side() < smallestCell {
		return box(left, top-g.cell.Y, g.cell.X, g.cell.Y)
	}
	return box(left, top-g.cell.Y+g.gap(), g.cell.X-g.gap(), g.cell.Y-g.gap())
}

func (g *heatGrid) Plot(c draw.Canvas, _ *plot.Plot) {
	pen := pen{c, g.palette}
	radius := min(g.side()/10, 5)
	if radius < 2 {
		radius = 0
	}
	if g.side() < smallestCell {
		c.DrawImage(g.area, g.image())
	} else {
		for row := range g.Rows {
			for column := range g.Columns {
				g.drawCell(pen, report.GridPlace{Column: column, Row: row}, radius)
			}
		}
	}
	if picked := g.Picked; picked != nil && holds(g.area, middle(g.shape(*picked))) {
		pen.stroke(rounded(grown(g.shape(*picked), 0.75), radius+1), g.palette.Text, 1.5)
	}
}

func (g *heatGrid) drawCell(pen pen, place report.GridPlace, radius vg.Length) {
	cell, shape := g.at(place), g.shape(place)
	colour := g.colour(cell.Value)
	if cell.Stale {
		colour = faded(colour, staleOpacity)
	}
	pen.fill(rounded(shape, radius), colour)
	if cell.Flagged {
		size := clamp(g.side()/5, 4, 11)
		corner := grown(shape, -radius/2).Max
		pen.fill(polygon(corner, corner.Sub(vg.Point{X: size}), corner.Sub(vg.Point{Y: size})), g.palette.Text)
	}
	switch {
	case math.IsNaN(cell.Value) && cell.Note == "":
	case g.figures.format != nil:
		g.figures.draw(pen, cell, shape)
	case g.side() >= 8:
		g.drawSign(pen, cell.Value, middle(shape), min(g.side()/5, 4))
	}
}

// drawSign marks a value that is well over or under the centre, for those who see no colour.
func (g *heatGrid) drawSign(pen pen, value float64, centre vg.Point, half vg.Length) {
	if math.Abs(g.strength(value)) < 0.2 {
		return
	}
	half = vg.Length(math.Round(float64(half)-0.3)) + 0.5
	colour := mix(g.colour(value), g.palette.Text, 0.5)
	pen.fill(box(centre.X-half, centre.Y-0.5, 2*half, 1).Path(), colour)
	if value > g.Centre {
		pen.fill(box(centre.X-0.5, centre.Y-half, 1, 2*half).Path(), colour)
	}
}

// image has a pixel for each cell or, if they are finer than can be seen, for the mean of each block.
func (g *heatGrid) image() image.Image {
	across, down := every(g.cell.X, 1), every(g.cell.Y, 1)
	columns, rows := len(g.Columns), len(g.Rows)
	pixels := image.NewRGBA(image.Rect(0, 0, (columns+across-1)/across, (rows+down-1)/down))
	for y := range pixels.Rect.Dy() {
		for x := range pixels.Rect.Dx() {
			var sum, count float64
			for row := y * down; row < min((y+1)*down, rows); row++ {
				for column := x * across; column < min((x+1)*across, columns); column++ {
					if value := g.at(report.GridPlace{Column: column, Row: row}).Value; !math.IsNaN(value) {
						sum, count = sum+value, count+1
					}
				}
			}
			pixels.SetRGBA(x, y, color.RGBA(g.colour(sum/count)))
		}
	}
	return pixels
}

func (g *heatGrid) place(p report.Point) vg.Point {
	return vg.Point{X: g.area.Min.X + vg.Length(p.X+0.5)*g.cell.X, Y: g.area.Max.Y - vg.Length(p.Y+0.5)*g.cell.Y}
}

func (g *heatGrid) data(at vg.Point) report.Point {
	return report.Point{
		X: clamp(float64((at.X-g.area.Min.X)/g.cell.X)-0.5, 0, float64(len(g.Columns)-1)),
		Y: clamp(float64((g.area.Max.Y-at.Y)/g.cell.Y)-0.5, 0, float64(len(g.Rows)-1)),
	}
}

func (g *heatGrid) probe(at vg.Point) (Probe, bool) {
	if !holds(g.area, at) {
		return Probe{}, false
	}
	point := g.data(at)
	place := report.GridPlace{Column: int(math.Round(point.X)), Row: int(math.Round(point.Y))}
	probe := Probe{Cell: &place, Handle: -1}
	if cell := g.at(place); g.Describe != nil {
		probe.Text = g.Describe(place)
	} else if !math.IsNaN(cell.Value) {
		probe.Text = fmt.Sprintf("%s, %s: %s", g.Rows[place.Row], g.Columns[place.Column], reading(g.Unit, cell.Value))
		if cell.Note != "" {
			probe.Text += "\n" + cell.Note
		}
	}
	return probe, true
}
