package classes

import (
	"context"
	"fmt"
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
	return fmt.Sprintf("; %s simulated, with a standard error of at most %s",
		report.Count(count, "figure is", "figures are"), report.ErrorPoints(rules.MaxError))
}
