package chart

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ballast/app/chart/lettering"
	"ballast/app/report"
)

const (
	endLabelGap   = 12 // between the axes' area and the labels, with room for a leader
	endLabelPitch = 14
)

// lineEnd is the last visible point of a line that is to be labelled.
type lineEnd struct {
	line   report.Line
	at     vg.Point
	symbol int // -1 for none
}

// isLabelled leaves it to the key to explain a ghost that has the name of a living line.
func isLabelled(line report.Line, all []report.Line) bool {
	return line.Name != "" && !line.Unlabelled && (!line.Ghost || !hasLivingLine(all, line.Name))
}

func hasLivingLine(lines []report.Line, name string) bool {
	return slices.ContainsFunc(lines, func(line report.Line) bool { return !line.Ghost && line.Name == name })
}

func endLabelType(line report.Line) lettering.Style {
	if line.Ghost || line.Faint {
		return smallType
	}
	return labelType
}

// endLabelRoom is the width kept at the right for the lines' names. It does not
// depend on the points, so the axes hold still during a drag.
func endLabelRoom(lines []report.Line, width vg.Length) vg.Length {
	var room vg.Length
	for _, line := range lines {
		if isLabelled(line, lines) {
			room = max(room, endLabelType(line).Width(line.Name)+endLabelGap-6)
		}
	}
	return min(room, 0.27*width, 200)
}

// drawEndLabels names each line in the right margin or, if it ends well short of
// that, next to its end. If there are too many, ghosts and later lines go unnamed.
func (g *graph) drawEndLabels(pen pen) {
	near := max(24, g.area.Size().X/12)
	if len(g.chart.Bars) > 0 { // A line that ends on the last bar is named beside it, not on it.
		near = max(near, 0.6*g.area.Size().X*vg.Length(barPitch(g.chart.Bars)/g.x.width()))
	}
	var ends, ghosts []lineEnd
	for _, end := range g.ends {
		switch line := end.line; {
		case end.at.X < g.area.Max.X-near:
			name := endLabelType(line).ShortenName(line.Name, g.area.Size().X/2)
			g.labels.add(label{name, endLabelType(line), g.palette.lettering(line.Ink), around(end.at, 5)})
		case line.Ghost:
			ghosts = append(ghosts, end)
		default:
			ends = append(ends, end)
		}
	}
	ends = append(ends, ghosts...)
	ends = ends[:min(len(ends), int(g.area.Size().Y/endLabelPitch)+1)]
	slices.SortStableFunc(ends, func(a, b lineEnd) int { return cmp.Compare(a.at.Y, b.at.Y) })

	wanted := make([]vg.Length, len(ends))
	for i, end := range ends {
		wanted[i] = end.at.Y
	}
	left := g.area.Max.X + endLabelGap
	for i, y := range spread(wanted, endLabelPitch, g.area.Min.Y, g.area.Max.Y) {
		line, style := ends[i].line, endLabelType(ends[i].line)
		if from, to := ends[i].at.Add(vg.Point{X: 3}), (vg.Point{X: left - 2, Y: y}); distance(from, to) > 9 {
			pen.stroke(polyline(from, to), faded(g.palette.Ink(line.Ink), 0.6), 0.8)
		}
		at := vg.Point{X: left, Y: y}
		if ends[i].symbol >= 0 {
			drawSymbol(pen, ends[i].symbol, line, at.Add(vg.Point{X: 3}))
			at.X += symbolRoom
		}
		pen.write(style.ShortenName(line.Name, pen.Max.X+margin/2-at.X), style, g.palette.lettering(line.Ink), at, draw.XLeft)
	}
}

// spread moves rising positions as little as it can, so that they are at least
// pitch apart and between low and high. It pools neighbours that are too close.
func spread(wanted []vg.Length, pitch, low, high vg.Length) []vg.Length {
	type pool struct{ sum, count vg.Length } // of positions less the pitches below them
	var pools []pool
	for i, position := range wanted {
		next := pool{position - vg.Length(i)*pitch, 1}
		for len(pools) > 0 {
			last := pools[len(pools)-1]
			if last.sum/last.count <= next.sum/next.count {
				break
			}
			next, pools = pool{last.sum + next.sum, last.count + next.count}, pools[:len(pools)-1]
		}
		pools = append(pools, next)
	}
	placed := make([]vg.Length, 0, len(wanted))
	for _, p := range pools {
		base := clamp(p.sum/p.count, low, high-vg.Length(len(wanted)-1)*pitch)
		for range int(p.count) {
			placed = append(placed, base+vg.Length(len(placed))*pitch)
		}
	}
	return placed
}
