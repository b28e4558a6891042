package chart

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ballast/app/report"
)

// barLayout says where each series' bars stand.
type barLayout struct {
	frame
	all []report.Bars
	// pitch is the least distance in X between the bars of a series.
	pitch float64
	// slots[series] is its place in a group. A ghost shares that of the series it haunts.
	slots []int
	group int
}

func layOutBars(f frame, all []report.Bars) barLayout {
	layout := barLayout{frame: f, all: all, pitch: barPitch(all), slots: make([]int, len(all))}
	var inks []report.Ink
	for i, bars := range all {
		if !bars.Ghost && !bars.Backdrop {
			layout.slots[i], inks = len(inks), append(inks, bars.Ink)
		}
	}
	layout.group = max(1, len(inks))
	ghosts := 0
	for i, bars := range all {
		if !bars.Ghost {
			continue
		}
		if layout.slots[i] = slices.Index(inks, bars.Ink); layout.slots[i] < 0 {
			layout.slots[i] = ghosts % layout.group
		}
		ghosts++
	}
	return layout
}

func barPitch(all []report.Bars) float64 {
	pitch := math.Inf(1)
	for _, bars := range all {
		for i := 1; i < len(bars.Points); i++ {
			if apart := math.Abs(bars.Points[i].X - bars.Points[i-1].X); apart > 0 {
				pitch = min(pitch, apart)
			}
		}
	}
	if math.IsInf(pitch, 1) {
		return 1
	}
	return pitch
}

// barRoom is the range of X that the bars cover.
func barRoom(chart *report.Chart) extent {
	room, pitch := noExtent(), barPitch(chart.Bars)
	for _, bars := range chart.Bars {
		for _, point := range bars.Points {
			room.add(point.X-pitch/2, point.X+pitch/2)
		}
	}
	return room
}

// shapes returns the rectangle of each bar of a series, cut to the axes. That of a
// bar which does not show is zero.
func (l barLayout) shapes(series int) []vg.Rectangle {
	bars := l.all[series]
	group, slot := vg.Length(l.group), vg.Length(l.slots[series])
	heights := extent{}
	if bars.Backdrop {
		group, slot = 1, 0
		for _, point := range bars.Points {
			heights.add(point.Y)
		}
	}
	width := min(0.8*l.area.Size().X*vg.Length(l.pitch/l.x.width())/group, 72)
	gap := min(width/10, 2) * min(group-1, 1)

	shapes := make([]vg.Rectangle, len(bars.Points))
	for i, point := range bars.Points {
		if !finite(point.X, point.Y) {
			continue
		}
		foot, head := l.placeWithin(report.Point{}).Y, l.placeWithin(point).Y
		if bars.Backdrop {
			foot = l.area.Min.Y
			head = foot + l.area.Size().Y/3*vg.Length(clamp(point.Y/max(heights.high, math.SmallestNonzeroFloat64), 0, 1))
		}
		left := l.place(point).X + (slot-group/2)*width + gap/2
		if from, to := max(left, l.area.Min.X), min(left+width-gap, l.area.Max.X); from < to {
			shapes[i] = box(from, min(foot, head), to-from, max(head-foot, foot-head))
		}
	}
	return shapes
}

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
				drawBar(m.pen(c), shape, bars, m.palette.Ink(barInk(bars, i)), layout.slots[series])
				if bars.Ghost {
					m.labels.lines = append(m.labels.lines, []vg.Point{{X: shape.Min.X, Y: shape.Max.Y}, shape.Max})
				}
			}
			if bars.Labelled && !bars.Ghost {
				m.label(bars, shapes, m.area.Size().X*vg.Length(layout.pitch/m.x.width())/vg.Length(layout.group))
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

func drawBar(pen pen, shape vg.Rectangle, bars report.Bars, colour color.NRGBA, slot int) {
	size := shape.Size()
	switch {
	case size.X <= 0 || size.Y < 0.1:
	case bars.Ghost:
		pen.stroke(shape.Path(), faded(pen.palette.Text, 0.75), 1.1, 1, 3)
	case bars.Backdrop:
		pen.fill(shape.Path(), faded(colour, 0.22))
	case size.X < 8 || size.Y < 3:
		pen.fill(shape.Path(), colour)
	default:
		pen.fill(rounded(shape, 2), colour)
		hatch(pen, shape, slot)
	}
}

// hatch tells the bars of a group apart without colour. The first is plain.
func hatch(pen pen, shape vg.Rectangle, slot int) {
	const apart = 7
	if slot%4 == 0 {
		return
	}
	rise := shape.Size().X * [...]vg.Length{1, -1, 0}[slot%4-1]
	var stripes vg.Path
	for y := shape.Min.Y - shape.Size().X; y < shape.Max.Y+shape.Size().X; y += apart {
		if from, to, ok := clipSegment(grown(shape, -0.5), vg.Point{X: shape.Min.X, Y: y}, vg.Point{X: shape.Max.X, Y: y + rise}); ok {
			stripes = append(stripes, polyline(from, to)...)
		}
	}
	pen.stroke(stripes, faded(pen.palette.Card, 0.4), 1)
}

// label writes all of a series' values, or none if any is wider than room.
func (m barMarks) label(bars report.Bars, shapes []vg.Rectangle, room vg.Length) {
	texts := make([]string, len(shapes))
	for i, point := range bars.Points {
		texts[i] = reading(m.chart.Y.Unit, point.Y)
	}
	if smallType.Widest(texts) > room-3 {
		return
	}
	for i, shape := range shapes {
		if shape.Size().X <= 0 {
			continue
		}
		m.labels.add(label{texts[i], smallType, m.palette.Text, func(size vg.Point) []vg.Point {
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
	slots := layOutBars(frame{}, chart.Bars).slots
	var entries []keyEntry
	for i, bars := range chart.Bars {
		ink := bars.Ink
		if len(bars.Inks) > 0 { // No one colour stands for them.
			ink = report.MutedInk
		}
		if bars.Name != "" && !bars.Ghost {
			entries = append(entries, keyEntry{bars.Name, func(pen pen, at vg.Point) {
				drawBar(pen, square(at, 5.5), bars, palette.Ink(ink), slots[i])
			}})
		}
	}
	return entries
}
