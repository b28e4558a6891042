package chart

import (
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ballast/app/report"
)

// frame is the rectangle between two axes, with their ranges.
type frame struct {
	area vg.Rectangle
	x, y extent
}

// place returns where a point lies, which may be far outside the area.
func (f frame) place(p report.Point) vg.Point {
	const farthest = 1e9 // in widths of the area, so that clipping does not overflow
	size := f.area.Size()
	return vg.Point{
		X: f.area.Min.X + size.X*vg.Length(clamp((p.X-f.x.low)/f.x.width(), -farthest, farthest)),
		Y: f.area.Min.Y + size.Y*vg.Length(clamp((p.Y-f.y.low)/f.y.width(), -farthest, farthest)),
	}
}

// placeWithin moves a point that is outside the area to its edge.
func (f frame) placeWithin(p report.Point) vg.Point {
	return f.place(report.Point{X: clamp(p.X, f.x.low, f.x.high), Y: clamp(p.Y, f.y.low, f.y.high)})
}

func (f frame) shows(p report.Point) bool { return finite(p.X, p.Y) && holds(f.area, f.place(p)) }

func (f frame) data(at vg.Point) report.Point {
	size, offset := f.area.Size(), at.Sub(f.area.Min)
	return report.Point{
		X: clamp(f.x.low+f.x.width()*float64(offset.X/size.X), f.x.low, f.x.high),
		Y: clamp(f.y.low+f.y.width()*float64(offset.Y/size.Y), f.y.low, f.y.high),
	}
}

// graph is a chart of marks on two axes while it is drawn. Each kind of mark is a
// [plot.Plotter] over it.
type graph struct {
	frame
	chart    *report.Chart
	palette  *Palette
	labels   labels
	ends     []lineEnd
	forPaper bool
	symbols  int // how many lines have one so far
}

func (g *graph) pen(c draw.Canvas) pen { return pen{c, g.palette} }

// labelOverhang is how far a label may reach into the gap under the heading, as that of the tallest bar may need to.
const labelOverhang = 4

func drawGraph(pen pen, chart *report.Chart, forPaper bool) reader {
	pen.Max.Y = drawKey(pen, append(barKey(chart, pen.palette), ghostKey(chart)...))
	g := &graph{chart: chart, palette: pen.palette, forPaper: forPaper}
	body := draw.Crop(pen.Canvas, 0, -endLabelRoom(chart.Lines, pen.Size().X), 0, 0)
	if g.symbolCount() > 0 {
		body.Max.X -= symbolRoom
	}
	if slices.ContainsFunc(chart.Bars, func(bars report.Bars) bool { return bars.Labelled }) {
		body.Max.Y -= smallType.Height()/2 + 2 // For the value on a bar that reaches the top.
	}

	p := newPlot()
	g.layOutY(&p.Y, body.Size())
	body.Min.X += g.layOutX(&p.X, body.Size(), widestTick(p.Y.Tick.Marker.Ticks(g.y.low, g.y.high)))
	g.area = p.DataCanvas(body).Rectangle
	if size := g.area.Size(); !(size.X >= 10 && size.Y >= 10) {
		return nil
	}
	g.labels.bounds = g.area
	g.labels.bounds.Max.Y = pen.Max.Y + labelOverhang

	p.Add(zoneMarks{g}, gridMarks{g}, bandMarks{g}, barMarks{g}, guideMarks{g}, lineMarks{g}, spotMarks{g})
	p.Draw(body)
	g.drawEndLabels(pen)
	g.labels.draw(pen)
	return readout{g.frame, chart}
}

// labelSpill is how far the name of the upright axis may reach past each of its ends.
const labelSpill = 12

func (g *graph) layOutY(axis *plot.Axis, size vg.Point) {
	height := size.Y - 44 // Less the other axis, roughly.
	dressAxis(axis, g.palette, g.chart.Y.Label, height+2*labelSpill)
	_, data := dataExtents(g.chart)
	ticker := roundTicks{g.chart.Y, intervals(height, 24)}
	g.y = ticker.span(data)
	ticks := ticker.Ticks(g.y.low, g.y.high)
	if names := g.chart.Y.Names; len(names) > 0 {
		ticks = nameTicks(names, g.y, height/vg.Length(g.y.width()), smallType.Height(), size.X/4)
	}
	axis.Min, axis.Max, axis.Tick.Marker = g.y.low, g.y.high, plot.ConstantTicks(ticks)
}

// mostNumberedBars is how many bars each get their own number, where there is room.
const mostNumberedBars = 12

// layOutX returns how much more room slanted names need at the left.
func (g *graph) layOutX(axis *plot.Axis, size vg.Point, left vg.Length) vg.Length {
	if left += 9; g.chart.Y.Label != "" {
		left += 18
	}
	width := size.X - left
	dressAxis(axis, g.palette, g.chart.X.Label, width)
	data, _ := dataExtents(g.chart)
	ticker := roundTicks{g.chart.X, intervals(width, 34)}
	g.x = ticker.span(data)
	if room := barRoom(g.chart); room.low <= room.high && g.chart.X.Min == g.chart.X.Max && len(g.chart.X.Names) == 0 {
		g.x = data // Bars end at their own edges, not on round numbers.
		g.x.add(room.low, room.high)
	}
	axis.Min, axis.Max = g.x.low, g.x.high
	if g.chart.X.Whole && len(g.chart.Bars) > 0 && g.x.width() <= mostNumberedBars {
		ticker.most = mostNumberedBars
	}

	names := g.chart.X.Names
	apart := width / vg.Length(g.x.width())
	switch {
	case len(names) == 0:
		axis.Tick.Marker = plot.ConstantTicks(numberTicks(ticker, g.x, width))
	case usualWidth(smallType, names) <= apart-8:
		axis.Tick.Marker = plot.ConstantTicks(nameTicks(names, g.x, apart, 0, apart-8))
	case fitOnTwoLines(smallType, names, apart-8):
		ticks := nameTicks(names, g.x, apart, 0, apart-8)
		for i, tick := range ticks {
			ticks[i].Label = strings.Join(smallType.Wrap(names[int(tick.Value)], apart-8, 2), "\n")
		}
		axis.Tick.Marker = plot.ConstantTicks(ticks)
	default:
		turn := turnNames(smallType, apart)
		ticks := nameTicks(names, g.x, apart, turn.room, min(usualWidth(smallType, names), 0.28*size.Y/turn.rise))
		axis.Tick.Marker = plot.ConstantTicks(ticks)
		axis.Tick.Label.Rotation, axis.Tick.Label.XAlign, axis.Tick.Label.YAlign = turn.angle, draw.XRight, draw.YCenter
		axis.Padding = 4 + 6*turn.run
		return max(0, overhang(ticks, turn, g.x.low, apart)-left)
	}
	return 0
}

// overhang is how far slanted names reach to the left of the axis's start.
func overhang(ticks []plot.Tick, turn turning, start float64, apart vg.Length) vg.Length {
	var most vg.Length
	for _, tick := range ticks {
		most = max(most, smallType.Width(tick.Label)*turn.run+4-apart*vg.Length(tick.Value-start))
	}
	return most
}

// dataExtents returns the ranges that the marks take up.
func dataExtents(chart *report.Chart) (x, y extent) {
	x, y = noExtent(), noExtent()
	addPoints := func(points ...report.Point) {
		for _, p := range points {
			if finite(p.X, p.Y) {
				x.add(p.X)
				y.add(p.Y)
			}
		}
	}
	for _, line := range chart.Lines {
		addPoints(line.Points...)
	}
	for _, band := range chart.Bands {
		x.add(band.X...)
		y.add(band.Low...)
		y.add(band.High...)
	}
	for _, bars := range chart.Bars {
		if !bars.Backdrop {
			addPoints(bars.Points...)
			y.add(0)
		}
	}
	for _, spot := range chart.Spots {
		if addPoints(spot.Point); spot.Stem {
			y.add(0)
		}
	}
	for _, guide := range chart.Guides {
		if guide.Upright {
			x.add(guide.At)
		} else {
			y.add(guide.At)
		}
	}
	return x, y
}

// gridMarks rules the area at each tick of the upright axis, more firmly at zero.
type gridMarks struct{ *graph }

func (m gridMarks) Plot(c draw.Canvas, p *plot.Plot) {
	for _, tick := range p.Y.Tick.Marker.Ticks(p.Y.Min, p.Y.Max) {
		colour := faded(m.palette.Text, 0.08)
		if tick.Value == 0 && len(m.chart.Y.Names) == 0 {
			colour = faded(m.palette.Text, 0.2)
		}
		y := c.Y(p.Y.Norm(tick.Value))
		m.pen(c).stroke(polyline(vg.Point{X: c.Min.X, Y: y}, vg.Point{X: c.Max.X, Y: y}), colour, 1)
	}
}
