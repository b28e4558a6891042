package chart

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ballast/app/report"
)

// guideMarks draws the dashed rules.
type guideMarks struct{ *graph }

func (m guideMarks) Plot(c draw.Canvas, _ *plot.Plot) {
	for _, guide := range m.chart.Guides {
		from, to := report.Point{X: m.x.low, Y: guide.At}, report.Point{X: m.x.high, Y: guide.At}
		if guide.Upright {
			from, to = report.Point{X: guide.At, Y: m.y.low}, report.Point{X: guide.At, Y: m.y.high}
		}
		if !m.shows(from) {
			continue
		}
		rule := []vg.Point{m.place(from), m.place(to)}
		m.pen(c).stroke(polyline(rule...), faded(m.palette.Ink(guide.Ink), 0.85), 1.1, dashed...)
		m.labels.lines = append(m.labels.lines, rule)
		m.labels.add(label{guide.Label, labelType, m.palette.lettering(guide.Ink), func(size vg.Point) []vg.Point {
			if guide.Upright {
				return downwards(m.area, size, rule[0].X+size.X/2+6, rule[0].X-size.X/2-6)
			}
			return m.placesAlong(rule[0].Y, size)
		}})
	}
}

// placesAlong offers places over and under a level rule, from right to left.
func (m guideMarks) placesAlong(y vg.Length, size vg.Point) []vg.Point {
	const stops = 8
	var places []vg.Point
	for stop := range stops + 1 {
		x := m.area.Max.X - size.X/2 - (m.area.Size().X-size.X-4)*vg.Length(stop)/stops
		places = append(places, vg.Point{X: x, Y: y + size.Y/2 + 4}, vg.Point{X: x, Y: y - size.Y/2 - 4})
	}
	return places
}
