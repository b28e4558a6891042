package report

import "ballast/app/project"

// Chart is a picture as plain data: a heat map if Heat is set, a tile map if Map
// is, and otherwise marks on two axes, drawn in the order of the fields.
type Chart struct {
	X, Y   Axis
	Zones  []Zone
	Bands  []Band
	Bars   []Bars
	Guides []Guide
	Lines  []Line
	Spots  []Spot

	Heat *HeatMap
	Map  *TileMap

	// Empty, if set, is shown in place of the picture: why there is none.
	Empty string
}

// Axis is one side of a chart. Marks are clipped to it.
type Axis struct {
	Label string
	// Unit formats the ticks and the hover read-out.
	Unit project.Unit
	// Min and Max are fixed by the report, so that the axis holds still during a
	// drag. If they are equal, the axis fits the data and ends on round numbers.
	Min, Max float64
	// Whole keeps the ticks on whole numbers.
	Whole bool
	// Names, if set, label the positions 0, 1, 2… in place of numbers.
	Names []string
}

// Ink is a colour by its role; the theme decides what it looks like. From 0 up
// it is the colour of the class, curve or side with that index, and the set repeats.
type Ink int

// The inks that belong to no series.
const (
	TextInk Ink = -1 - iota
	MutedInk
	OverInk  // blue
	UnderInk // orange, also for warnings
)

// Point is a position in the axes' units.
type Point struct{ X, Y float64 }

// Line joins points in order of rising X. A point that is not finite leaves a gap.
type Line struct {
	// Name is in the hover read-out and, unless Unlabelled, at the line's end.
	Name       string
	Unlabelled bool
	Ink        Ink
	Points     []Point
	// Steps holds each Y until the next X.
	Steps  bool
	Dashed bool
	// Faint draws the line thin and pale, as the background to another. It gets no ghost.
	Faint bool
	// Dots marks each point, where there is room.
	Dots bool
	// Ghost draws the line thin, faint and dotted: the same series in a baseline.
	Ghost bool
}

// Band shades the area between Low and High at each X.
type Band struct {
	Name         string // written inside it, where it is thickest
	Ink          Ink
	X, Low, High []float64
}

// Bars rise from 0 to each point. Several Bars stand side by side and get a key
// above the chart.
type Bars struct {
	Name   string
	Ink    Ink
	Points []Point
	// Inks, if set, gives each bar its own colour.
	Inks []Ink
	// Labelled writes each bar's value on top, where there is room.
	Labelled bool
	// Ghost draws pale bars to the left of those of the same ink: the same series in a baseline.
	Ghost bool
	// Backdrop draws faint bars on a scale of their own, the tallest a third of
	// the chart's height, and reads them out as chances.
	Backdrop bool
}

// Guide is a dashed rule across the chart at Y = At, or at X = At if Upright.
type Guide struct {
	At      float64
	Upright bool
	Label   string
	Ink     Ink
}

// Zone shades the whole height of the chart from one X to another.
type Zone struct {
	From, To float64
	Label    string
	Ink      Ink
}

// Spot marks one point.
type Spot struct {
	Point
	Label string
	Ink   Ink
	// Stem draws a line up to it from 0: a spike.
	Stem bool
	// Handle draws it as a ring that the designer can drag.
	Handle bool
}

// HeatMap is a grid of values, coloured blue over Centre and orange under it.
type HeatMap struct {
	Rows, Columns []string
	// Cells[row][column]; a NaN value is a blank cell or, if it has a note, a dash.
	Cells [][]HeatCell
	Unit  project.Unit
	// The colour is strongest at Centre ± Reach. A negative Reach swaps the colours.
	Centre, Reach float64
	// Picked is outlined, if set.
	Picked *GridPlace
	// Describe, if set, words the hover read-out of a cell.
	Describe func(GridPlace) string
}

// HeatCell is one value of a heat map.
type HeatCell struct {
	Value float64
	Note  string // under the value, where there is room
	// Flagged marks a corner of the cell: a missed target.
	Flagged bool
	// Simulated puts ~ before the value. Stale pales a cell whose value is being worked out again.
	Simulated, Stale bool
}

// GridPlace is a cell of a heat map or a tile of a hex map, counted from 0 at the top left.
type GridPlace struct{ Column, Row int }

// Pending stands in for a result that is on its way.
const Pending = "Working it out…"

// PendingChart keeps the place of a chart that is on its way.
func PendingChart(id string) Block { return Block{ID: id, Chart: &Chart{Empty: Pending}} }
