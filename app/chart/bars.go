package chart

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ballast/app/report"
)

func barInk(bars report.Bars, bar int) report.Ink {
	if bar < len(bars.Inks) {
		return bars.Inks[bar]
	}
	return bars.Ink
}

// barMarks draws the backdrops, then the bars, then their ghosts.
type barMarks struct{ *graph }

func (m barMarks) Plot(c draw.Canvas, _ *plot.Plot) {
	layout := layOutBars(m.frame, m.chart.Bars)
	for layer := range 3 {
		for series, bars := range m.chart.Bars {
			if barLayer(bars) != layer {
				continue
			}
			shapes := layout.shapes(series)
			for i, shape := range shapes {
				drawBar(m.pen(c), shape, bars, m.palette.Ink(barInk(bars, i)), layout.patterns[series])
			}
			if !bars.Ghost && !bars.Backdrop {
				m.labels.bars = append(m.labels.bars, shapes...)
			}
		}
	}
	room := m.area.Size().X * vg.Length(layout.pitch/m.x.width()) / vg.Length(layout.group)
	for _, ghosts := range []bool{true, false} { // Where two labels want one place, the later has it.
		for series, bars := range m.chart.Bars {
			if bars.Labelled && bars.Ghost == ghosts {
				m.label(bars, layout.shapes(series), room)
			}
		}
	}
}

func barLayer(bars report.Bars) int {
	switch {
	case bars.Ghost:
		return 2
	case bars.Backdrop:
		return 0
	}
	return 1
}

func drawBar(pen pen, shape vg.Rectangle, bars report.Bars, colour color.NRGBA, pattern int) {
	size := shape.Size()
	switch {
	case size.X <= 0 || size.Y < 0.1:
	case bars.Ghost:
		pen.fill(shape.Path(), faded(colour, 0.22))
		if size.X >= 8 {
			pen.stroke(grown(shape, -0.5).Path(), colour, 1, 1, 3)
		}
	case bars.Backdrop:
		pen.fill(shape.Path(), faded(colour, 0.22))
	case size.X < 8 || size.Y < 3:
		pen.fill(shape.Path(), colour)
	default:
		pen.fill(rounded(shape, 2), colour)
		hatch(pen, shape, pattern)
	}
}

// hatch tells the bars of a group apart without colour. The first is plain.
func hatch(pen pen, shape vg.Rectangle, pattern int) {
	const apart = 7
	if pattern%4 == 0 {
		return
	}
	rise := shape.Size().X * [...]vg.Length{1, -1, 0}[pattern%4-1]
	var stripes vg.Path
	for y := shape.Min.Y - shape.Size().X; y < shape.Max.Y+shape.Size().X; y += apart {
		left := vg.Point{X: shape.Min.X, Y: y}
		right := vg.Point{X: shape.Max.X, Y: y + rise}
		if from, to, ok := clipSegment(grown(shape, -0.5), left, right); ok {
			stripes = append(stripes, polyline(from, to)...)
		}
	}
	pen.stroke(stripes, faded(pen.palette.Card, 0.4), 1)
}

// label writes all of a series' values, without decimals if need be, or none if any is wider than room.
func (m barMarks) label(bars report.Bars, shapes []vg.Rectangle, room vg.Length) {
	texts := make([]string, len(shapes))
	for i, point := range bars.Points {
		texts[i] = reading(m.chart.Y.Unit, point.Y)
	}
	if smallType.Widest(texts) > room-3 {
		for i, point := range bars.Points {
			texts[i] = wholeReading(m.chart.Y.Unit, point.Y)
		}
	}
	if smallType.Widest(texts) > room-3 {
		return
	}
	colour := m.palette.Text
	if bars.Ghost {
		colour = m.palette.Muted
	}
	for i, shape := range shapes {
		if shape.Size().X <= 0 {
			continue
		}
		m.labels.add(label{texts[i], smallType, colour, func(size vg.Point) []vg.Point {
			over := vg.Point{X: middle(shape).X, Y: shape.Max.Y + size.Y/2 + 1}
			if bars.Points[i].Y < 0 {
				return []vg.Point{{X: over.X, Y: shape.Min.Y - size.Y/2 - 1}, over}
			}
			return []vg.Point{over}
		}})
	}
}

// barKey names the bars, if there are several series or lines to tell them from.
func barKey(chart *report.Chart, palette *Palette) []keyEntry {
	if len(chart.Bars) < 2 && len(chart.Lines) == 0 {
		return nil
	}
	patterns := layOutBars(frame{}, chart.Bars).patterns
	var entries []keyEntry
	for i, bars := range chart.Bars {
		ink := bars.Ink
		if len(bars.Inks) > 0 { // No one colour stands for them.
			ink = report.MutedInk
			if slices.Max(patterns) == 0 { // Nor is there another series to tell them from, and grey would pass for a ghost.
				continue
			}
		}
		if bars.Name != "" && !bars.Ghost {
			entries = append(entries, keyEntry{bars.Name, func(pen pen, at vg.Point) {
				drawBar(pen, square(at, 5.5), bars, palette.Ink(ink), patterns[i])
			}})
		}
	}
	return entries
}
