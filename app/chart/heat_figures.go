package chart

import (
	"math"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ballast/app/chart/lettering"
	"ballast/app/project"
	"ballast/app/report"
)

const heatKeyHeight = 20

// heatFigures says what is written in every cell of a heat map.
type heatFigures struct {
	format      func(float64) string // nil if there is no room for numbers
	value, note lettering.Style      // the note's size is 0 if there is no room for it
}

// chooseFigures gives up the notes, then the decimals, then the percent sign and
// then the numbers, until the widest fits.
func (g *heatGrid) chooseFigures() heatFigures {
	room := g.shape(report.GridPlace{}).Size()
	if room.X < 13 || room.Y < 10 {
		return heatFigures{}
	}
	for _, try := range []struct {
		format   func(float64) string
		smallest vg.Length
	}{
		{func(v float64) string { return reading(g.Unit, v) }, 10},
		{func(v float64) string { return wholeReading(g.Unit, v) }, 9.5},
		{func(v float64) string { return strings.TrimSuffix(wholeReading(g.Unit, v), "%") }, 8.5},
	} {
		values, notes := g.texts(try.format)
		value := lettering.Style{Size: 1, Bold: room.Y >= 26}
		value.Size = min((room.X*0.84-1.5)/value.Widest(values), room.Y*0.8, clamp(min(room.X, room.Y)/4.2, 12, 28))
		if value.Size < try.smallest {
			continue
		}
		figures := heatFigures{format: try.format, value: value}
		figures.value.Size = floor(2*value.Size) / 2
		if widest := (lettering.Style{Size: 1}).Widest(notes); widest > 0 {
			if size := min((room.X-6)/widest, clamp(0.65*value.Size, 10, 15)); size >= 9 && room.Y >= 1.3*(size+value.Size)+4 {
				figures.note.Size = floor(2*size) / 2
			}
		}
		return figures
	}
	return heatFigures{}
}

func (g *heatGrid) texts(format func(float64) string) (values, notes []string) {
	for _, row := range g.Cells {
		for _, cell := range row {
			if !math.IsNaN(cell.Value) || cell.Note != "" {
				values, notes = append(values, cellText(cell, format)), append(notes, cell.Note)
			}
		}
	}
	return values, notes
}

// wholeReading drops the decimals from a percentage and from a number of ten or more.
func wholeReading(unit project.Unit, v float64) string {
	switch {
	case !finite(v) || unit == project.Growth || unit == project.LogRatio:
		return unit.Format(v)
	case unit == project.Chance:
		return project.FormatChance(v, 0)
	case unit == project.Percent || unit == project.Share || unit == project.Points:
		return tickLabel(unit, math.Round(v*100)/100, 0.01)
	case math.Abs(v) < 10:
		return tickLabel(unit, math.Round(v*10)/10, 0.1)
	}
	return tickLabel(unit, math.Round(v), 1)
}

func (f heatFigures) draw(pen pen, cell report.HeatCell, shape vg.Rectangle) {
	at := middle(shape)
	if f.note.Size > 0 && cell.Note != "" {
		gap := min(3, (shape.Size().Y-f.value.Height()-f.note.Height())/8)
		under := vg.Point{X: at.X, Y: at.Y - f.value.Height()/2 - gap/2}
		pen.write(cell.Note, f.note, faded(pen.palette.Text, 0.88), under, draw.XCenter)
		at.Y += f.note.Height()/2 + gap/2
	}
	ink := pen.palette.Text
	if cell.Stale {
		ink = faded(ink, staleOpacity)
	}
	pen.write(cellText(cell, f.format), f.value, ink, at, draw.XCenter)
}

// staleOpacity is that of a cell which is being worked out again.
const staleOpacity = 0.35

// nearCertainty rewords the figures that only round to a certainty, for a cell whose "~" says so already.
var nearCertainty = strings.NewReplacer("<0.1", "0", "<1", "0", ">99.9", "100", ">99", "100")

func cellText(cell report.HeatCell, format func(float64) string) string {
	if cell.Simulated {
		return "~" + nearCertainty.Replace(format(cell.Value))
	}
	return format(cell.Value)
}

// drawKey shows the scale of colours under the cells, from the lowest value to the highest.
func (g *heatGrid) drawKey(pen pen) {
	const swatches = 9
	style := lettering.Style{Size: 10}
	reach := math.Abs(g.Reach)
	low := "≤ " + wholeReading(g.Unit, g.Centre-reach)
	high := "≥ " + wholeReading(g.Unit, g.Centre+reach)
	beside := max(style.Width(low), style.Width(high)) + 6
	width := floor(min(18, (pen.Size().X-2*beside)/swatches))
	half := width * swatches / 2
	leftmost, rightmost := pen.Min.X+half+beside, pen.Max.X-half-beside
	centre := vg.Point{
		X: floor(clamp(middle(g.area).X, leftmost, rightmost)),
		Y: g.area.Min.Y - heatKeyHeight + 5,
	}
	for i := range swatches {
		value := g.Centre + reach*(2*float64(i)/(swatches-1)-1)
		swatch := box(centre.X-half+vg.Length(i)*width, centre.Y-5, width, 10)
		pen.fill(swatch.Path(), g.colour(value))
		if g.side() >= 8 && (i == 0 || i == swatches-1) {
			g.drawSign(pen, value, middle(swatch), 2.5)
		}
	}
	pen.write(low, style, pen.palette.Muted, centre.Sub(vg.Point{X: half + 6}), draw.XRight)
	pen.write(high, style, pen.palette.Muted, centre.Add(vg.Point{X: half + 6}), draw.XLeft)
}
