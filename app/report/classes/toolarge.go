package classes

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"ballast/app/report"
)

// Figures are results of which some may be NaN, as their fights are too large to work out. JSON has null for those.
type Figures []float64

// MarshalJSON implements json.Marshaler.
func (f Figures) MarshalJSON() ([]byte, error) {
	if !slices.ContainsFunc(f, math.IsNaN) {
		return json.Marshal([]float64(f))
	}
	nullable := make([]*float64, len(f))
	for i, v := range f {
		nullable[i] = report.OrNull(v)
	}
	return json.Marshal(nullable)
}

// Grid is a row of [Figures] for each class.
type Grid [][]float64

// MarshalJSON implements json.Marshaler.
func (g Grid) MarshalJSON() ([]byte, error) {
	rows := make([]Figures, len(g))
	for i, row := range g {
		rows[i] = row
	}
	return json.Marshal(rows)
}

const (
	tooLargeAdvice = "fewer hits to kill, or whole numbers for damage, would bring it within reach"
	// listedFights is how many fights a warning names.
	listedFights = 5
)

// TooLargeWarnings names the fights that have no value in a grid.
func (a *Arena) TooLargeWarnings(values [][]float64) []string {
	var fights []string
	for i := range values {
		for j := i; j < len(values); j++ {
			if math.IsNaN(values[i][j]) || math.IsNaN(values[j][i]) {
				fights = append(fights, a.Name(i)+" v "+a.Name(j))
			}
		}
	}
	if len(fights) == 0 {
		return nil
	}
	count := report.Count(len(fights), "fight is", "fights are")
	return []string{fmt.Sprintf("%s too large to work out: %s. For such a fight, %s.", count, joinSome(fights, listedFights), tooLargeAdvice)}
}

// dashNote ends the caption of a grid that lacks some values.
func dashNote(values [][]float64) string {
	if slices.ContainsFunc(values, func(row []float64) bool { return slices.ContainsFunc(row, math.IsNaN) }) {
		return "; a dash is a fight too large to work out"
	}
	return ""
}
