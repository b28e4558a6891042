package chart

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ballast/app/report"
)

// bandMarks shades the bands.
type bandMarks struct{ *graph }

func (m bandMarks) Plot(c draw.Canvas, _ *plot.Plot) {
	for _, band := range m.chart.Bands {
		var lows, highs []vg.Point
		shade := func() {
			slices.Reverse(highs)
			if shape := c.ClipPolygonXY(append(thinned(lows), thinned(highs)...)); len(shape) > 2 {
				m.pen(c).fill(polygon(shape...), faded(m.palette.Ink(band.Ink), 0.13))
			}
			lows, highs = nil, nil
		}
		low, high := bandEdges(band)
		for i := range low {
			if !finite(low[i].X, low[i].Y, high[i].Y) {
				shade()
				continue
			}
			lows, highs = append(lows, m.place(low[i])), append(highs, m.place(high[i]))
		}
		shade()
		m.labels.add(label{band.Name, bodyType, m.palette.lettering(band.Ink), func(size vg.Point) []vg.Point {
			return m.placesInside(low, high, size)
		}})
	}
}

func bandEdges(band report.Band) (low, high []report.Point) {
	for i := range min(len(band.X), len(band.Low), len(band.High)) {
		low = append(low, report.Point{X: band.X[i], Y: band.Low[i]})
		high = append(high, report.Point{X: band.X[i], Y: band.High[i]})
	}
	return low, high
}

// placesInside offers the places at which a label fits in a band, the thickest
// first, and then those just above it.
func (m bandMarks) placesInside(low, high []report.Point, size vg.Point) []vg.Point {
	type gap struct{ x, floor, ceiling, top vg.Length }
	var gaps []gap
	for x := m.area.Min.X + size.X/2 + 16; x < m.area.Max.X-size.X/2; x += m.area.Size().X / 24 {
		next, within := gap{x, m.area.Min.Y, m.area.Max.Y, m.area.Min.Y}, true
		for _, offset := range []vg.Length{-size.X / 2, 0, size.X / 2} {
			at := m.data(vg.Point{X: x + offset}).X
			bottom, hasBottom := valueAt(low, at, false)
			top, hasTop := valueAt(high, at, false)
			within = within && hasBottom && hasTop
			next.floor = max(next.floor, m.place(report.Point{Y: bottom}).Y)
			next.ceiling = min(next.ceiling, m.place(report.Point{Y: top}).Y)
			next.top = max(next.top, m.place(report.Point{Y: top}).Y)
		}
		if within {
			gaps = append(gaps, next)
		}
	}
	slices.SortStableFunc(gaps, func(a, b gap) int { return cmp.Compare(int(b.ceiling-b.floor), int(a.ceiling-a.floor)) })
	var inside, above []vg.Point
	for _, g := range gaps {
		if thickness := g.ceiling - g.floor; thickness >= size.Y {
			inset := min(thickness/2, 26)
			inside = append(inside, vg.Point{X: g.x, Y: g.ceiling - inset}, vg.Point{X: g.x, Y: g.floor + inset})
		}
		above = append(above, vg.Point{X: g.x, Y: g.top + size.Y/2 + 1})
	}
	return append(inside, above...)
}
