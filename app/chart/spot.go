package chart

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ballast/app/report"
)

// spotMarks draws the dots, spikes and handles.
type spotMarks struct{ *graph }

func (m spotMarks) Plot(c draw.Canvas, _ *plot.Plot) {
	pen := m.pen(c)
	for _, spot := range m.chart.Spots {
		colour, at := m.palette.Ink(spot.Ink), m.placeWithin(spot.Point)
		if foot := (report.Point{X: spot.X, Y: clamp(0, m.y.low, m.y.high)}); spot.Stem && finite(spot.Y) && m.shows(foot) {
			stem := []vg.Point{m.place(foot), at}
			pen.stroke(polyline(stem...), colour, 2.2)
			m.labels.lines = append(m.labels.lines, stem)
		} else if !m.shows(spot.Point) {
			continue
		}
		radius := vg.Length(4)
		switch {
		case !m.shows(spot.Point): // A spike that runs off the chart has no head.
		case spot.Handle:
			radius = 7
			pen.fill(circle(at, radius+3.5), faded(colour, 0.18))
			pen.fill(circle(at, radius), colour)
			pen.fill(circle(at, radius-2.4), m.palette.Card)
		default:
			pen.fill(circle(at, radius+1.2), m.palette.Card)
			pen.fill(circle(at, radius), colour)
		}
		m.labels.taken = append(m.labels.taken, square(at, radius))
		m.labels.add(label{spot.Label, labelType, m.palette.lettering(spot.Ink), around(at, radius+4)})
	}
}
