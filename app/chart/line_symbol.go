package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"ballast/app/report"
)

const (
	symbolsPerLine = 4
	symbolRoom     = 11 // before a line's name
)

// symbolCount is how many lines get a symbol: on paper, the labelled ones, unless dashes alone tell them apart.
func (g *graph) symbolCount() int {
	byDashes := map[bool]int{}
	for _, line := range g.chart.Lines {
		if g.forPaper && !line.Ghost && isLabelled(line, g.chart.Lines) {
			byDashes[line.Dashed]++
		}
	}
	if max(byDashes[true], byDashes[false]) < 2 {
		return 0
	}
	return byDashes[true] + byDashes[false]
}

// drawSymbol draws the nth of circle, square, triangle and diamond, solid and then hollow.
func drawSymbol(pen pen, n int, line report.Line, at vg.Point) {
	shape := circle(at, 3.6)
	if sides := [...]int{0, 4, 3, 4}[n%4]; sides > 0 {
		corners := make([]vg.Point, sides)
		for i := range corners {
			corners[i] = towards(at, [...]float64{0, math.Pi / 4, math.Pi / 2, 0}[n%4]+2*math.Pi*float64(i)/float64(sides), 4.6)
		}
		shape = polygon(corners...)
	}
	colour := pen.palette.lettering(line.Ink)
	if n/4%2 == 0 {
		pen.fill(shape, colour)
		return
	}
	pen.fill(shape, pen.palette.Card)
	pen.stroke(shape, colour, 1.3)
}

// drawSymbols puts a few along the nth line, staggered so that lines which run together hide none.
func (g *graph) drawSymbols(pen pen, n int, line report.Line, runs [][]vg.Point) {
	for k := range symbolsPerLine {
		share := (vg.Length(k) + (vg.Length(n)+0.5)/vg.Length(g.symbolCount())) / symbolsPerLine
		x := g.area.Min.X + share*g.area.Size().X
		for _, run := range runs {
			if i := slices.IndexFunc(run, func(p vg.Point) bool { return p.X > x }); i > 0 {
				from, to := run[i-1], run[i]
				drawSymbol(pen, n, line, from.Add(to.Sub(from).Scale((x-from.X)/(to.X-from.X))))
			}
		}
	}
}
