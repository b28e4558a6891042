package classes

import (
	"cmp"
	"context"
	"math"
	"slices"

	"ballast/app/report"
)

// Reach says which fights a sketch waits for.
type Reach int

// The reaches, from the quickest.
const (
	PickedPair Reach = iota
	WholeGrid
	Targets // the whole grid, and whatever else the targets rest on
)

// Sketch is the part of the overview that can follow a slider when fights have state: the picked pair round by
// round, and the heat map. Fights beyond its reach that are still to be worked out are marked stale, and keep
// their figure from the last report. Only the reach Targets has a verdict and a result.
func (a *Arena) Sketch(ctx context.Context, focus Focus, reach Reach, last report.Report) (report.With[Standing], error) {
	if a.Len() < 2 {
		return report.WithResult(emptyPage(), Standing{}), nil
	}
	r, err := a.sketchCharts(ctx, focus, reach, last)
	if err != nil || reach != Targets {
		return report.WithResult(r, Standing{}), err
	}
	standing, err := a.standing(ctx, false)
	if err != nil {
		return report.With[Standing]{}, err
	}
	r.Verdict, r.Warnings = standing.pageVerdict(focus), last.Warnings
	return report.WithResult(r, standing), nil
}

func (a *Arena) sketchCharts(ctx context.Context, focus Focus, reach Reach, last report.Report) (report.Report, error) {
	class, opponent := a.focused(focus)
	for _, pair := range [][2]int{{class, opponent}, {opponent, class}} {
		if _, err := a.Pair(pair[0], pair[1]).Measure(ctx, focus.Measure); err != nil {
			return report.Report{}, err
		}
	}
	if reach != PickedPair {
		if _, err := a.Grid(ctx, focus.Measure); err != nil {
			return report.Report{}, err
		}
	}

	values, stale := a.KnownGrid(ctx, focus.Measure)
	remembered, cancel := context.WithCancel(ctx)
	cancel() // The notes of the cells then cost no work.
	block := a.heatMap(remembered, focus.Measure, values, nil, &report.GridPlace{Row: class, Column: opponent})
	earlier := &report.HeatMap{}
	if old, shown := last.Block(HeatMapID); shown && old.Title == block.Title && old.Chart.Heat != nil {
		earlier = old.Chart.Heat
	}
	for i, row := range block.Chart.Heat.Cells {
		for j := range row {
			old := cellOf(earlier, a.Name(i), a.Name(j))
			row[j].Flagged = old.Flagged
			if stale[i][j] {
				row[j] = old
				row[j].Stale = true
			}
		}
	}

	r := report.Report{Blocks: []report.Block{block}}
	if focus.Variable == "" { // The chart by a variable takes a fight for each point, so it comes with the rest.
		r.Blocks = append(r.Blocks, a.seriesChart(ctx, class, opponent, cmp.Or(focus.Epsilon, DefaultEpsilon)))
	}
	if _, shown := last.Block(SweepID); !shown {
		r.Blocks = append(r.Blocks, report.PendingChart(SweepID))
	}
	return r, ctx.Err()
}

// cellOf finds a cell by the names of its classes. It is blank if the map lacks either.
func cellOf(heat *report.HeatMap, class, opponent string) report.HeatCell {
	row, column := slices.Index(heat.Rows, class), slices.Index(heat.Columns, opponent)
	if row < 0 || column < 0 {
		return report.HeatCell{Value: math.NaN()}
	}
	return heat.Cells[row][column]
}
