package chart

import (
	"gonum.org/v1/plot/vg"

	"ballast/app/report"
)

// Map turns a position in a drawn picture, in window units from its top left,
// into data. It is safe for concurrent use, and a nil Map finds nothing.
type Map struct {
	reader       reader
	height, zoom float64
}

// Probe is what lies under the pointer.
type Probe struct {
	// At is the pointer in data units, clamped to the axes. On a heat map it is in
	// columns and rows, whose centres are whole numbers, and on a tile map in tiles.
	At report.Point
	// Cell is the heat-map cell or the tile under the pointer.
	Cell *report.GridPlace
	// Handle is the index in Chart.Spots of a handle within reach, or -1.
	Handle int
	// Text is the hover read-out, in a few short lines. It may be empty.
	Text string
	// Markers are the points that are read out, for the window to ring.
	Markers []Marker
}

// Marker is a position in window units from the picture's top left.
type Marker struct {
	X, Y float64
	Ink  report.Ink
}

// reader is the part of a Map that differs between kinds of chart. It works in
// the canvas's coordinates, markers included.
type reader interface {
	data(at vg.Point) report.Point
	place(point report.Point) vg.Point
	probe(at vg.Point) (Probe, bool)
}

// Probe reads the chart at a position, and reports false off the axes or the grid.
func (m *Map) Probe(x, y float64) (Probe, bool) {
	if m == nil || m.reader == nil || !finite(x, y) {
		return Probe{Handle: -1}, false
	}
	probe, ok := m.reader.probe(m.onCanvas(x, y))
	if !ok {
		return Probe{Handle: -1}, false
	}
	probe.At = m.At(x, y)
	for i := range probe.Markers {
		marker := &probe.Markers[i]
		marker.X, marker.Y = m.inWindow(marker.X, marker.Y)
	}
	return probe, true
}

// At returns a position in data units, clamped to the axes, so that a drag may leave them.
func (m *Map) At(x, y float64) report.Point {
	if m == nil || m.reader == nil {
		return report.Point{}
	}
	return m.reader.data(m.onCanvas(x, y))
}

// Position is the inverse of [Map.At].
func (m *Map) Position(point report.Point) (x, y float64) {
	if m == nil || m.reader == nil {
		return 0, 0
	}
	at := m.reader.place(point)
	return m.inWindow(float64(at.X), float64(at.Y))
}

func (m *Map) onCanvas(x, y float64) vg.Point {
	return vg.Point{X: vg.Length(x / m.zoom), Y: vg.Length((m.height - y) / m.zoom)}
}

func (m *Map) inWindow(x, y float64) (float64, float64) { return x * m.zoom, m.height - y*m.zoom }
