package classes

import (
	"context"
	"fmt"
	"math"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/rules"
)

// simulatedFights lists the fights of a grid that are simulated, as the row's and the column's class.
func (a *Arena) simulatedFights(ctx context.Context, measure project.Measure) (places []report.GridPlace) {
	if !a.Roster().MayHaveState() {
		return nil
	}
	for i := range a.Len() {
		for j := range a.Len() {
			if i != j && a.Pair(i, j).Sampling(ctx, measure).Simulated() {
				places = append(places, report.GridPlace{Row: i, Column: j})
			}
		}
	}
	return places
}

// markSimulated marks the cells of a heat map that are simulated, and says so in its caption.
func (a *Arena) markSimulated(ctx context.Context, block *report.Block, measure project.Measure) {
	places := a.simulatedFights(ctx, measure)
	for _, at := range places {
		cell := &block.Chart.Heat.Cells[at.Row][at.Column]
		cell.Simulated = true
		if a.Len() <= notedClasses {
			cell.Note = "simulated"
		}
	}
	if len(places) > 0 {
		block.Caption += "; ~ marks a figure that is simulated"
	}
}

// errorsTable gives the standard error of each win chance, if any is simulated.
func (a *Arena) errorsTable(errors [][]float64) []report.Block {
	if !slices.ContainsFunc(errors, func(row []float64) bool { return slices.Max(row) > 0 }) {
		return nil
	}
	return []report.Block{a.matrixTable("errors", "Standard errors", "Of each chance to win that is simulated; 0% is exact", errors)}
}

// simulatedCount ends the caption of a table of win chances of which some are simulated.
func simulatedCount(errors [][]float64) string {
	count := 0
	for _, row := range errors {
		for _, standardError := range row {
			if standardError > 0 {
				count++
			}
		}
	}
	if count == 0 {
		return ""
	}
	return fmt.Sprintf("; %s simulated, with a standard error of at most %s", report.Count(count, "figure is", "figures are"), report.ErrorPoints(rules.MaxError))
}

// Sketch is the part of the overview that can follow a slider when fights have state: the picked pair,
// and a heat map in which the fights that are still to be worked out are marked stale and keep
// their figure from the last report.
func (a *Arena) Sketch(ctx context.Context, focus Focus, last report.Report) (report.Report, error) {
	if a.Len() < 2 || focus.Part != Overview {
		return report.Report{}, nil
	}
	class, opponent := a.focused(focus)
	for _, pair := range [][2]int{{class, opponent}, {opponent, class}} {
		if _, err := a.Pair(pair[0], pair[1]).Measure(ctx, focus.Measure); err != nil {
			return report.Report{}, err
		}
	}
	earlier := &report.HeatMap{}
	if block, shown := last.Block(HeatMapID); shown && block.Chart.Heat != nil && block.Chart.Heat.Unit == a.Roster().Rules.Clock.Unit(focus.Measure.Shown(a.Roster().Rules.Clock)) {
		earlier = block.Chart.Heat
	}
	earlierCell := func(i, j int) report.HeatCell {
		row, column := slices.Index(earlier.Rows, a.Name(i)), slices.Index(earlier.Columns, a.Name(j))
		if row < 0 || column < 0 {
			return report.HeatCell{Value: math.NaN()}
		}
		return earlier.Cells[row][column]
	}

	values, stale := make([][]float64, a.Len()), map[report.GridPlace]bool{}
	for i := range values {
		values[i] = make([]float64, a.Len())
		for j := range values[i] {
			if value, known := a.Pair(i, j).Known(ctx, focus.Measure); known {
				values[i][j] = value
			} else if i != j {
				stale[report.GridPlace{Row: i, Column: j}] = true
			}
		}
	}
	remembered, cancel := context.WithCancel(ctx)
	cancel() // The notes of the cells then cost no work.
	block := a.heatMap(remembered, focus.Measure, values, nil, &report.GridPlace{Row: class, Column: opponent})
	for i, row := range block.Chart.Heat.Cells {
		for j := range row {
			if row[j].Flagged = earlierCell(i, j).Flagged; stale[report.GridPlace{Row: i, Column: j}] {
				row[j] = earlierCell(i, j)
				row[j].Stale = true
			}
		}
	}
	return report.Report{Blocks: []report.Block{block}}, ctx.Err()
}
