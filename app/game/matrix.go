package game

import (
	"context"
	"math"
	"slices"

	"ballast/app/project"
	"ballast/solver/parallel"
)

// Matrix is every class against every other, from the row's side. A class
// against itself is the mirror match.
type Matrix struct {
	Classes []string
	// Win and Draw are NaN for a fight that is too large to work out.
	Win, Draw [][]float64
	// Error is the standard error of each win chance, which is 0 for an exact one.
	Error [][]float64
}

// Matrix works out all matchups.
func (a *Arena) Matrix(ctx context.Context) (Matrix, error) {
	m := Matrix{a.Names(), square(a.Len()), square(a.Len()), square(a.Len())}
	return m, parallel.For(ctx, a.Len(), func(i int) error {
		for j := i; j < a.Len() && ctx.Err() == nil; j++ {
			outcome, err := a.Pair(i, j).Outcome(ctx)
			if err != nil {
				return err
			}
			row, column := outcome.Odds(a.Order()), outcome.Swapped().Odds(a.Order())
			m.Win[j][i], m.Draw[j][i] = column.Win, column.Draw
			m.Win[i][j], m.Draw[i][j] = row.Win, row.Draw
			if outcome.HasState() {
				m.Error[j][i] = outcome.Swapped().Sampling(a.Order()).Error
				m.Error[i][j] = outcome.Sampling(a.Order()).Error
			}
		}
		return nil
	})
}

// Simulated reports whether any fight between two different classes is.
func (m Matrix) Simulated() bool {
	for i, row := range m.Error {
		for j, standardError := range row {
			if i != j && standardError > 0 {
				return true
			}
		}
	}
	return false
}

// Grid gives any measure of each class against each other, or NaN for a fight that is
// too large to work out. The diagonal is filled in only for win chances.
func (a *Arena) Grid(ctx context.Context, measure project.Measure) ([][]float64, error) {
	if measure == project.Win {
		m, err := a.Matrix(ctx)
		return m.Win, err
	}
	values := square(a.Len())
	return values, parallel.For(ctx, a.Len(), func(i int) (err error) {
		for j := 0; j < a.Len() && err == nil && ctx.Err() == nil; j++ {
			if i != j {
				values[i][j], err = a.Pair(i, j).Measure(ctx, measure)
			}
		}
		return err
	})
}

func square(n int) [][]float64 {
	rows := make([][]float64, n)
	for i := range rows {
		rows[i] = make([]float64, n)
	}
	return rows
}

// KnownPart is the part of a [Matrix] that has every win chance, as pick rates need.
type KnownPart struct {
	Kept, LeftOut []int       // classes, in order
	Win           [][]float64 // among those that are kept
}

// KnownPart leaves classes out of m until every fight among the rest is known.
func (a *Arena) KnownPart(m Matrix) KnownPart {
	var part KnownPart
	for i := range m.Win {
		part.Kept = append(part.Kept, i)
	}
	for {
		worst, found := a.leastKnown(m, part.Kept)
		if !found {
			break
		}
		part.LeftOut = append(part.LeftOut, worst)
		part.Kept = slices.DeleteFunc(part.Kept, func(i int) bool { return i == worst })
	}
	slices.Sort(part.LeftOut)
	part.Win = square(len(part.Kept))
	for row, i := range part.Kept {
		for column, j := range part.Kept {
			part.Win[row][column] = m.Win[i][j]
		}
		if math.IsNaN(m.Win[i][i]) {
			part.Win[row][row] = 0.5 // A mirror match favours nobody, however long it is.
		}
	}
	return part
}

// leastKnown returns the one of the classes that has the most unknown fights with the others.
// Of two alike it takes the one with more hit points, which is the likelier cause.
func (a *Arena) leastKnown(m Matrix, classes []int) (worst int, found bool) {
	most := 0
	for _, i := range classes {
		unknown := 0
		for _, j := range classes {
			if i != j && math.IsNaN(m.Win[i][j]) {
				unknown++
			}
		}
		if unknown > most || unknown == most && a.Class(i).HP > a.Class(worst).HP {
			worst, most = i, unknown
		}
	}
	return worst, most > 0
}
