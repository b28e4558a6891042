package paging

import (
	"fmt"
	"math"
	"slices"

	"ballast/app/report"
)

// mostTiles is the most parts along one side of a heat map. A larger one stays
// whole, as a picture of its pattern.
const mostTiles = 4

// Chart cuts a heat map with more than side rows or columns into even parts,
// leaving out those that are blank. Any other chart stays whole.
func Chart(block report.Block, side int) []report.Block {
	heat := block.Chart.Heat
	if heat == nil {
		return []report.Block{block}
	}
	rows, columns := cuts(len(heat.Rows), side), cuts(len(heat.Columns), side)
	if max(len(rows), len(columns)) > mostTiles {
		return []report.Block{block}
	}
	var parts []report.Block
	for _, down := range rows {
		for _, across := range columns {
			part, c := block, *block.Chart
			if c.Heat = tile(*heat, down, across); !isBlank(c.Heat) {
				part.Chart = &c
				parts = append(parts, part)
			}
		}
	}
	if len(parts) == 0 {
		return []report.Block{block}
	}
	return parts
}

// span is the rows or columns from one up to, but without, another.
type span struct{ from, to int }

func cuts(count, side int) []span {
	spans := make([]span, (count+side-1)/side)
	for i := range spans {
		spans[i] = span{i * count / len(spans), (i + 1) * count / len(spans)}
	}
	return spans
}

func tile(whole report.HeatMap, down, across span) *report.HeatMap {
	part := whole
	part.Rows = whole.Rows[down.from:down.to]
	part.Columns = whole.Columns[across.from:across.to]
	part.Cells, part.Picked = nil, nil
	for _, row := range whole.Cells[down.from:down.to] {
		part.Cells = append(part.Cells, row[across.from:across.to])
	}
	if whole.Describe != nil {
		part.Describe = func(at report.GridPlace) string {
			return whole.Describe(report.GridPlace{Column: at.Column + across.from, Row: at.Row + down.from})
		}
	}
	return &part
}

func isBlank(heat *report.HeatMap) bool {
	return !slices.ContainsFunc(slices.Concat(heat.Cells...), func(c report.HeatCell) bool { return !math.IsNaN(c.Value) })
}

// Part reads " (2 of 4)", to follow the title of part i. It is empty if there is only one.
func Part(i, parts int) string {
	if parts < 2 {
		return ""
	}
	return fmt.Sprintf(" (%d of %d)", i+1, parts)
}

// GridRows is how many rows of a heat map or a tile map need room.
func GridRows(c *report.Chart) float64 {
	switch {
	case c.Heat != nil:
		return float64(len(c.Heat.Rows))
	case c.Map != nil:
		return float64(c.Map.Rows)
	}
	return 0
}

// Zoom is the largest, up to most, at which a chart of that size keeps all its names.
func Zoom(c *report.Chart, width, height, most float64) float64 {
	return max(most*0.45, min(height/(13*GridRows(c)+110), width/(16*float64(len(c.X.Names))+80), most))
}
