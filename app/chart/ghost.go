package chart

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"ballast/app/report"
)

// mostNamedGhosts is the most dotted lines that each get the word "before". Any more have only the key.
const mostNamedGhosts = 4

// ghostKey explains the pale bars, or the dotted lines that have no name of their own.
func ghostKey(chart *report.Chart) []keyEntry {
	const name = "Before"
	if slices.ContainsFunc(chart.Bars, func(bars report.Bars) bool { return bars.Ghost }) {
		return []keyEntry{{name, func(pen pen, at vg.Point) {
			drawBar(pen, square(at, 5.5), report.Bars{Ghost: true}, pen.palette.Muted, 0)
		}}}
	}
	if namelessGhosts(chart.Lines) == 0 {
		return nil
	}
	return []keyEntry{{name, func(pen pen, at vg.Point) {
		pen.stroke(polyline(at.Sub(vg.Point{X: 7}), at.Add(vg.Point{X: 7})), pen.palette.Muted, 1.6, dotted...)
	}}}
}

func namelessGhosts(lines []report.Line) (count int) {
	for _, line := range lines {
		if line.Ghost && !isLabelled(line, lines) {
			count++
		}
	}
	return count
}

// labelGhost writes "before" beside a dotted line, where it is furthest from the other lines.
func (g *graph) labelGhost(ghost report.Line) {
	const stops, leastGap = 12, 4
	marksIt := func(spot report.Spot) bool {
		y, _ := valueAt(ghost.Points, spot.X, ghost.Steps)
		return spot.Ink == report.MutedInk && spot.Label != "" && y == spot.Y
	}
	if slices.ContainsFunc(g.chart.Spots, marksIt) {
		return // The spot's label says it.
	}
	if isLabelled(ghost, g.chart.Lines) || namelessGhosts(g.chart.Lines) > mostNamedGhosts {
		return
	}
	type stop struct {
		at  vg.Point
		gap float64
	}
	var apart []stop
	for i := 1; i < stops; i++ {
		x := g.x.low + g.x.width()*float64(i)/stops
		y, ok := valueAt(ghost.Points, x, ghost.Steps)
		point := report.Point{X: x, Y: y}
		if gap := g.gapToLines(point); ok && g.shows(point) && gap >= leastGap {
			apart = append(apart, stop{g.place(point), gap})
		}
	}
	slices.SortStableFunc(apart, func(a, b stop) int { return cmp.Compare(b.gap, a.gap) })
	g.labels.add(label{"before", smallType, g.palette.lettering(ghost.Ink), func(size vg.Point) (places []vg.Point) {
		for _, s := range apart[:min(len(apart), 3)] {
			places = append(places, around(s.at, 4)(size)[:8]...)
		}
		return places
	}})
}

// gapToLines is the height from a point to the nearest line that is no ghost, in the picture's units.
func (g *graph) gapToLines(point report.Point) float64 {
	gap := math.Inf(1)
	for _, line := range g.chart.Lines {
		if y, ok := valueAt(line.Points, point.X, line.Steps); ok && !line.Ghost {
			gap = min(gap, math.Abs(y-point.Y)/g.y.width()*float64(g.area.Size().Y))
		}
	}
	return gap
}
