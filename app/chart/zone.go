package chart

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ballast/app/report"
)

// zoneMarks shades the zones.
type zoneMarks struct{ *graph }

func (m zoneMarks) Plot(c draw.Canvas, _ *plot.Plot) {
	for _, zone := range m.chart.Zones {
		from, to := min(zone.From, zone.To), max(zone.From, zone.To)
		if math.IsNaN(from) || to < m.x.low || from > m.x.high {
			continue
		}
		shaded := vg.Rectangle{
			Min: m.placeWithin(report.Point{X: from, Y: m.y.low}),
			Max: m.placeWithin(report.Point{X: to, Y: m.y.high}),
		}
		m.pen(c).fill(shaded.Path(), faded(m.palette.Ink(zone.Ink), 0.11))
		m.labels.add(label{zone.Label, smallType, m.palette.lettering(zone.Ink), func(size vg.Point) []vg.Point {
			return downwards(m.area, size, middle(shaded).X)
		}})
	}
}
