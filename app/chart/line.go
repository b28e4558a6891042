package chart

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ballast/app/report"
)

// lineMarks draws the lines, with the ghosts underneath.
type lineMarks struct{ *graph }

func (m lineMarks) Plot(c draw.Canvas, _ *plot.Plot) {
	for _, ghosts := range []bool{true, false} {
		for _, line := range m.chart.Lines {
			if line.Ghost == ghosts {
				m.drawLine(m.pen(c), line)
			}
		}
	}
}

func (m lineMarks) drawLine(pen pen, line report.Line) {
	colour, width, dashes := m.palette.Ink(line.Ink), vg.Length(2.2), []vg.Length(nil)
	if len(m.chart.Lines) > 8 {
		width = 1.5
	}
	switch {
	case line.Ghost:
		colour, width, dashes = m.palette.lettering(line.Ink), 1.8, dotted
	case line.Faint:
		colour, width = faded(colour, 0.55), 1.1
	case line.Dashed:
		width, dashes = 0.85*width, []vg.Length{5, 6}
	}
	runs := m.visibleRuns(line)
	for _, run := range runs {
		if len(run) == 1 {
			pen.fill(circle(run[0], width), colour)
			continue
		}
		pen.stroke(polyline(run...), colour, width, dashes...)
		m.labels.lines = append(m.labels.lines, run)
	}
	if line.Ghost {
		m.labelGhost(line)
	}
	if line.Dots && !line.Ghost && m.area.Size().X >= 9*vg.Length(len(line.Points)) {
		for _, point := range line.Points {
			if m.shows(point) {
				pen.fill(circle(m.place(point), 3.2), colour)
			}
		}
	}
	if isLabelled(line, m.chart.Lines) && len(runs) > 0 {
		last := runs[len(runs)-1]
		end := lineEnd{line: line, at: last[len(last)-1], symbol: -1}
		if !line.Ghost && m.symbolCount() > 0 {
			end.symbol, m.symbols = m.symbols, m.symbols+1
			m.drawSymbols(pen, end.symbol, line, runs)
		}
		m.ends = append(m.ends, end)
	}
}

// visibleRuns returns the unbroken parts of a line that lie within the axes.
func (f frame) visibleRuns(line report.Line) [][]vg.Point {
	var (
		runs     [][]vg.Point
		run      []vg.Point
		previous vg.Point
		joined   bool
	)
	edges := grown(f.area, 0.01)
	endRun := func() {
		if len(run) > 0 {
			runs, run = append(runs, thinned(run)), nil
		}
	}
	lineTo := func(next vg.Point) {
		from, to, visible := clipSegment(edges, previous, next)
		if visible && len(run) == 0 && from != to {
			run = append(run, from)
		}
		if visible {
			run = append(run, to)
		}
		if previous = next; !visible || to != next {
			endRun()
		}
	}
	for _, point := range line.Points {
		if !finite(point.X, point.Y) {
			endRun()
			joined = false
			continue
		}
		next := f.place(point)
		if !joined {
			previous, joined = next, true
		} else if line.Steps {
			lineTo(vg.Point{X: next.X, Y: previous.Y})
		}
		lineTo(next)
	}
	endRun()
	return runs
}

// thinned keeps, of the points in each sliver of the width, only the first, the
// lowest, the highest and the last. That looks the same and bounds the work.
func thinned(run []vg.Point) []vg.Point {
	const sliver = 0.5
	kept := run[:0]
	for first := 0; first < len(run); {
		last, lowest, highest := first, first, first
		for last+1 < len(run) && max(run[last+1].X-run[first].X, run[first].X-run[last+1].X) < sliver {
			if last++; run[last].Y < run[lowest].Y {
				lowest = last
			} else if run[last].Y > run[highest].Y {
				highest = last
			}
		}
		for _, point := range [...]vg.Point{run[first], run[min(lowest, highest)], run[max(lowest, highest)], run[last]} {
			if len(kept) == 0 || kept[len(kept)-1] != point {
				kept = append(kept, point)
			}
		}
		first = last + 1
	}
	return kept
}
