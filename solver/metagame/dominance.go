package metagame

import (
	"context"
	"math"
	"slices"

	"ballast/solver"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Domination is a class that does worse than some other choice against every
// opponent. A class can be unpicked without being dominated.
type Domination struct {
	Class int
	// By lists the classes that each do better against every opponent.
	By []int
	// Mix is set if no one class does: it holds the pick rates of a mix that does.
	Mix []float64
}

// dominated looks only at unpicked classes, as no equilibrium picks a dominated one.
func dominated(ctx context.Context, margins *mat.Dense, pickRates []float64, progress solver.Progress) ([]Domination, error) {
	var found []Domination
	var gains mat.Dense // of each class over the one in question, against each opponent
	for class, rate := range pickRates {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		progress.Report(float64(class+1) / float64(len(pickRates)))
		if rate > 0 {
			continue
		}
		d := Domination{Class: class}
		gains.CloneFrom(margins)
		for other := range pickRates {
			row := gains.RawRowView(other)
			if floats.Sub(row, margins.RawRowView(class)); floats.Min(row) > tie {
				d.By = append(d.By, other)
			}
		}
		if d.By == nil {
			d.Mix = winningMix(&gains)
		}
		if d.By != nil || d.Mix != nil {
			found = append(found, d)
		}
	}
	return found, nil
}

// winningMix returns a mix of rows that gains in every column, or nil.
//
// With 2 added to each gain, it maximises Σy subject to Gy ≤ 1 and y ≥ 0. The
// value of the game is 1/Σy − 2, and the mix is the dual solution. gonum's
// lp.Simplex factorises afresh at each pivot and cannot stop early, which is too
// slow for one program per class.
func winningMix(gains *mat.Dense) []float64 {
	n, _ := gains.Dims()
	t := newTableau(gains)
	for range 50 * n {
		objective := t.cells.RawRowView(n)
		if 1/objective[n]-2 <= tie {
			return nil // some mix of opponents holds every row to no gain
		}
		column := floats.MinIdx(objective[:n])
		if objective[column] > -1e-13 || !t.pivot(column) {
			break
		}
	}
	mix := make([]float64, n)
	for column, variable := range t.columns {
		if variable >= n {
			mix[variable-n] = max(t.cells.At(n, column), 0)
		}
	}
	floats.Scale(1/floats.Sum(mix), mix)
	// The claim rests on this check, and not on the pivots.
	var gained mat.VecDense
	gained.MulVec(gains.T(), mat.NewVecDense(n, mix))
	if slices.ContainsFunc(gained.RawVector().Data, func(gain float64) bool { return !(gain > tie) }) {
		return nil
	}
	return mix
}

// tableau is a condensed simplex tableau, with the objective as its last row
// and the bounds as its last column. Variable n+i is the slack of row i.
type tableau struct {
	cells         *mat.Dense
	rows, columns []int // the variable of each
}

func newTableau(gains *mat.Dense) tableau {
	n, _ := gains.Dims()
	t := tableau{cells: mat.NewDense(n+1, n+1, nil)}
	for i := range n {
		row := t.cells.RawRowView(i)
		copy(row, gains.RawRowView(i))
		floats.AddConst(2, row)
		row[n] = 1 + 1e-11*math.Sin(float64(i)) // unequal bounds keep ties from cycling
		t.cells.Set(n, i, -1)
		t.rows, t.columns = append(t.rows, n+i), append(t.columns, i)
	}
	return t
}

// pivot brings a column's variable in, and reports whether it could.
func (t tableau) pivot(column int) bool {
	n, leaving, least := len(t.rows), -1, math.Inf(1)
	for i := range n {
		if row := t.cells.RawRowView(i); row[column] > tie && max(row[n], 0)/row[column] < least {
			leaving, least = i, max(row[n], 0)/row[column]
		}
	}
	if leaving < 0 {
		return false
	}
	pivotRow := t.cells.RawRowView(leaving)
	scale := 1 / pivotRow[column]
	pivotRow[column] = 1
	floats.Scale(scale, pivotRow)
	for i := range n + 1 {
		if row := t.cells.RawRowView(i); i != leaving {
			factor := row[column]
			row[column] = 0
			floats.AddScaled(row, -factor, pivotRow)
		}
	}
	t.rows[leaving], t.columns[column] = t.columns[column], t.rows[leaving]
	return true
}
