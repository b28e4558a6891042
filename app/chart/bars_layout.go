package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"ballast/app/report"
)

// barLayout says where each series' bars stand.
type barLayout struct {
	frame
	all []report.Bars
	// pitch is the least distance in X between the bars of a series.
	pitch float64
	// slots[series] is its place in a group of bars, and patterns[series] the hatching that tells it from the others.
	slots, patterns []int
	group           int
}

// layOutBars stands each ghost to the left of the series that has its ink, or else of the whole group.
func layOutBars(f frame, all []report.Bars) barLayout {
	layout := barLayout{frame: f, all: all, pitch: barPitch(all), slots: make([]int, len(all)), patterns: make([]int, len(all))}
	var order []int
	for i, bars := range all {
		if !bars.Ghost && !bars.Backdrop {
			layout.patterns[i], order = len(order), append(order, i)
		}
	}
	for i, bars := range all {
		if bars.Ghost {
			living := slices.IndexFunc(order, func(k int) bool { return !all[k].Ghost && all[k].Ink == bars.Ink })
			order = slices.Insert(order, max(living, 0), i)
		}
	}
	for slot, series := range order {
		layout.slots[series] = slot
	}
	layout.group = max(1, len(order))
	return layout
}

func barPitch(all []report.Bars) float64 {
	pitch := math.Inf(1)
	for _, bars := range all {
		for i := 1; i < len(bars.Points); i++ {
			if apart := math.Abs(bars.Points[i].X - bars.Points[i-1].X); apart > 0 {
				pitch = min(pitch, apart)
			}
		}
	}
	if math.IsInf(pitch, 1) {
		return 1
	}
	return pitch
}

// barRoom is the range of X that the bars cover.
func barRoom(chart *report.Chart) extent {
	room, pitch := noExtent(), barPitch(chart.Bars)
	for _, bars := range chart.Bars {
		for _, point := range bars.Points {
			room.add(point.X-pitch/2, point.X+pitch/2)
		}
	}
	return room
}

// shapes returns the rectangle of each bar of a series, cut to the axes. That of a
// bar which does not show is zero.
func (l barLayout) shapes(series int) []vg.Rectangle {
	bars := l.all[series]
	group, slot := vg.Length(l.group), vg.Length(l.slots[series])
	heights := extent{}
	if bars.Backdrop {
		group, slot = 1, 0
		for _, point := range bars.Points {
			heights.add(point.Y)
		}
	}
	width := min(0.8*l.area.Size().X*vg.Length(l.pitch/l.x.width())/group, 72)
	gap := min(width/10, 2) * min(group-1, 1)

	shapes := make([]vg.Rectangle, len(bars.Points))
	for i, point := range bars.Points {
		if !finite(point.X, point.Y) {
			continue
		}
		foot, head := l.placeWithin(report.Point{}).Y, l.placeWithin(point).Y
		if bars.Backdrop {
			foot = l.area.Min.Y
			head = foot + l.area.Size().Y/3*vg.Length(clamp(point.Y/max(heights.high, math.SmallestNonzeroFloat64), 0, 1))
		}
		left := l.place(point).X + (slot-group/2)*width + gap/2
		if from, to := max(left, l.area.Min.X), min(left+width-gap, l.area.Max.X); from < to {
			shapes[i] = box(from, min(foot, head), to-from, max(head-foot, foot-head))
		}
	}
	return shapes
}
