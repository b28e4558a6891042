package chart

import (
	"fmt"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	keyRowHeight = 19
	keySample    = 20 // the width of a sample and the gap after it
	keyGap       = 14
)

// keyEntry is a name and a way to draw its sample, about 14 units across, at a centre.
type keyEntry struct {
	name   string
	sample func(pen pen, centre vg.Point)
}

// mostKeyRows gives a key up to a quarter of the height.
func mostKeyRows(size vg.Point) int { return clamp(int(size.Y/4/keyRowHeight), 1, 4) }

// keyRows flows entries into rows, and counts those left over in a last entry.
func keyRows(entries []keyEntry, size vg.Point) [][]keyEntry {
	mostRows := mostKeyRows(size)
	var rows [][]keyEntry
	left := vg.Length(0)
	for i, entry := range entries {
		entry.name = smallType.ShortenName(entry.name, min(size.X-keySample-60, 220))
		needed := keySample + smallType.Width(entry.name)
		if len(rows) == mostRows && i < len(entries)-1 {
			needed += 60 // For the count.
		}
		if needed > left && len(rows) == mostRows {
			rows[mostRows-1] = append(rows[mostRows-1], keyEntry{name: fmt.Sprintf("%d more", len(entries)-i)})
			break
		}
		if needed > left {
			rows, left = append(rows, nil), size.X
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], entry)
		left -= keySample + smallType.Width(entry.name) + keyGap
	}
	return rows
}

// drawKey draws a key at the top of the pen's area and returns the height under it.
func drawKey(pen pen, entries []keyEntry) vg.Length {
	return drawKeyRows(pen, keyRows(entries, pen.Size()), vg.Point{X: pen.Min.X, Y: pen.Max.Y})
}

func drawKeyRows(pen pen, rows [][]keyEntry, topLeft vg.Point) vg.Length {
	for _, row := range rows {
		at := vg.Point{X: topLeft.X, Y: topLeft.Y - 7}
		for _, entry := range row {
			if entry.sample != nil {
				entry.sample(pen, at.Add(vg.Point{X: 7}))
				at.X += keySample
			}
			pen.write(entry.name, smallType, pen.palette.Text, at, draw.XLeft)
			at.X += smallType.Width(entry.name) + keyGap
		}
		topLeft.Y -= keyRowHeight
	}
	return topLeft.Y
}

func keyWidth(rows [][]keyEntry) vg.Length {
	var widest vg.Length
	for _, row := range rows {
		width := vg.Length(-keyGap)
		for _, entry := range row {
			width += keySample + smallType.Width(entry.name) + keyGap
		}
		widest = max(widest, width)
	}
	return widest
}
