package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"gonum.org/v1/plot/vg"

	"ballast/app/project"
	"ballast/app/report"
)

const (
	handleReach  = 12
	spotReach    = 7
	mostReadings = 6
	readoutWidth = 260 // of a name in the read-out
)

// readout reads marks on two axes.
type readout struct {
	frame
	chart *report.Chart
}

// finding is one line of a read-out and, if marked, the point that it is about.
type finding struct {
	name, value string
	at          vg.Point
	ink         report.Ink
	marked      bool
}

func (r readout) probe(at vg.Point) (Probe, bool) {
	probe := Probe{Handle: r.nearestSpot(at, true, handleReach)}
	if probe.Handle < 0 && !holds(grown(r.area, 4), at) {
		return probe, false
	}
	spot := probe.Handle
	if spot < 0 {
		spot = r.nearestSpot(at, false, spotReach)
	}
	var x float64
	var findings []finding
	if spot >= 0 && (probe.Handle >= 0 || r.isReadAlone(r.chart.Spots[spot])) {
		s := r.chart.Spots[spot]
		x, findings = s.X, []finding{{s.Label, axisReading(r.chart.Y, s.Y), r.place(s.Point), s.Ink, true}}
	} else {
		if x = r.snap(at); spot >= 0 {
			x = r.chart.Spots[spot].X
		}
		findings = slices.Concat(r.linesAt(x), r.barsAt(x), r.bandsAt(x))
	}
	if len(findings) == 0 {
		return probe, true
	}

	lines := []string{r.heading(x)}
	for _, found := range nearest(findings, at) {
		if name := cmp.Or(found.name, r.chart.Y.Label); name != "" {
			found.value = bodyType.ShortenName(name, readoutWidth) + ": " + found.value
		}
		lines = append(lines, found.value)
		if found.marked && holds(r.area, found.at) {
			probe.Markers = append(probe.Markers, Marker{float64(found.at.X), float64(found.at.Y), found.ink})
		}
	}
	if len(findings) > mostReadings {
		lines = append(lines, fmt.Sprintf("and %d more", len(findings)-mostReadings))
	}
	probe.Text = strings.Join(lines, "\n")
	return probe, true
}

// isReadAlone reports whether pointing at a spot gives its own reading, and not those of the lines at its X.
func (r readout) isReadAlone(spot report.Spot) bool {
	return spot.Label != "" || spot.Stem || len(r.chart.Lines) == 0
}

// nearest keeps the findings closest to the pointer, if there are too many.
func nearest(findings []finding, pointer vg.Point) []finding {
	if len(findings) <= mostReadings {
		return findings
	}
	nearestFirst := func(a, b finding) int { return cmp.Compare(distance(a.at, pointer), distance(b.at, pointer)) }
	highestFirst := func(a, b finding) int { return cmp.Compare(b.at.Y, a.at.Y) }
	slices.SortStableFunc(findings, nearestFirst)
	slices.SortStableFunc(findings[:mostReadings], highestFirst)
	return findings[:mostReadings]
}

func (r readout) heading(x float64) string {
	heading := axisReading(r.chart.X, x)
	if label := bodyType.Shorten(r.chart.X.Label, readoutWidth); label != "" && len(r.chart.X.Names) == 0 {
		if strings.Contains(label, " ") {
			label += ":"
		}
		heading = label + " " + heading
	}
	for _, zone := range r.chart.Zones {
		if zone.Label != "" && x >= zone.From && x <= zone.To {
			return heading + " (" + zone.Label + ")"
		}
	}
	return heading
}

func (r readout) nearestSpot(at vg.Point, handle bool, reach vg.Length) int {
	found := -1
	for i, spot := range r.chart.Spots {
		if far := distance(r.place(spot.Point), at); spot.Handle == handle && far <= reach && r.shows(spot.Point) {
			found, reach = i, far
		}
	}
	return found
}

// snap returns the X to read out: that of the nearest bar or point or, where
// points are few and far between, a round number near the pointer.
func (r readout) snap(at vg.Point) float64 {
	x := r.data(at).X
	unit := r.x.width() / float64(r.area.Size().X)
	best, least := x, math.Inf(1)
	consider := func(points []report.Point, reach float64) {
		for _, point := range points {
			if far := math.Abs(point.X - x); far < least && far <= reach && point.X >= r.x.low && point.X <= r.x.high {
				best, least = point.X, far
			}
		}
	}
	for _, bars := range r.chart.Bars {
		consider(bars.Points, barPitch(r.chart.Bars)/2)
	}
	for _, line := range r.chart.Lines {
		switch {
		case line.Dots:
			consider(line.Points, math.Inf(1))
		case line.Steps:
			consider(line.Points, 2*unit)
		default:
			consider(line.Points, 8*unit)
		}
	}
	if finite(least) {
		return best
	}
	step := math.Pow10(int(math.Floor(math.Log10(3 * unit))))
	if r.chart.X.Whole || len(r.chart.X.Names) > 0 {
		step = max(step, 1)
	}
	return clamp(project.Tidy(math.Round(x/step)*step), r.x.low, r.x.high)
}

func (r readout) linesAt(x float64) []finding {
	var findings []finding
	for _, line := range r.chart.Lines {
		if y, ok := valueAt(line.Points, x, line.Steps); ok {
			findings = append(findings, finding{
				name:   r.seriesName(line.Name, line.Ghost),
				value:  axisReading(r.chart.Y, y),
				at:     r.place(report.Point{X: x, Y: y}),
				ink:    line.Ink,
				marked: !line.Ghost,
			})
		}
	}
	return findings
}

// seriesName tells a ghost from a series of the same name.
func (r readout) seriesName(name string, ghost bool) string {
	switch {
	case !ghost:
		return name
	case strings.TrimSuffix(name, ", before") == "":
		return "Before"
	case hasLivingLine(r.chart.Lines, name),
		slices.ContainsFunc(r.chart.Bars, func(b report.Bars) bool { return !b.Ghost && b.Name == name }):
		return name + ", before"
	}
	return name
}

func (r readout) barsAt(x float64) []finding {
	var findings []finding
	layout := layOutBars(r.frame, r.chart.Bars)
	for series, bars := range r.chart.Bars {
		i := slices.IndexFunc(bars.Points, func(p report.Point) bool { return math.Abs(p.X-x) < layout.pitch/2 && finite(p.Y) })
		if i < 0 {
			continue
		}
		point := bars.Points[i]
		at := vg.Point{X: middle(layout.shapes(series)[i]).X, Y: r.place(point).Y}
		found := finding{r.seriesName(bars.Name, bars.Ghost), axisReading(r.chart.Y, point.Y), at, barInk(bars, i), !bars.Ghost}
		if bars.Backdrop {
			found.name, found.value, found.marked = cmp.Or(found.name, "Chance"), project.Chance.Format(point.Y), false
		}
		findings = append(findings, found)
	}
	return findings
}

func (r readout) bandsAt(x float64) []finding {
	var findings []finding
	for _, band := range r.chart.Bands {
		lows, highs := bandEdges(band)
		low, hasLow := valueAt(lows, x, false)
		high, hasHigh := valueAt(highs, x, false)
		from, to := axisReading(r.chart.Y, low), axisReading(r.chart.Y, high)
		if hasLow && hasHigh && band.Name != "" && from != to {
			centre := r.place(report.Point{X: x, Y: (low + high) / 2})
			findings = append(findings, finding{name: band.Name, value: from + " to " + to, at: centre})
		}
	}
	return findings
}

// valueAt returns the height of a line at x, unless it has a gap there.
func valueAt(points []report.Point, x float64, steps bool) (float64, bool) {
	after := sort.Search(len(points), func(i int) bool {
		for i < len(points)-1 && math.IsNaN(points[i].X) {
			i++
		}
		return !(points[i].X <= x)
	})
	if after == 0 {
		return 0, false
	}
	from := points[after-1]
	switch {
	case from.X == x || steps && after < len(points):
		return from.Y, finite(from.Y)
	case after == len(points):
		return 0, false
	}
	to := points[after]
	y := from.Y + (to.Y-from.Y)*(x-from.X)/(to.X-from.X)
	return y, finite(y)
}

func axisReading(axis report.Axis, v float64) string {
	if i := math.Round(v); i >= 0 && i < float64(len(axis.Names)) {
		return axis.Names[int(i)]
	}
	return reading(axis.Unit, v)
}

// reading formats a computed value, rounding it even in a unit that shows every digit.
func reading(unit project.Unit, v float64) string {
	if unit.ShowsEveryDigit() && v != 0 && finite(v) {
		scale := math.Pow10(clamp(3-int(math.Floor(math.Log10(math.Abs(v)))), 0, 12))
		v = math.Round(v*scale) / scale
	}
	return unit.Format(v)
}
