package duel

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// band is a symmetric matrix, and then its Cholesky factor, of which each row is
// stored from its first entry to the diagonal. gonum's BandCholesky gives up on a
// vanishing pivot, and near an optimum there always are some.
type band struct {
	rows    [][]float64 // slices of entries
	entries []float64
}

// newBand makes room for the outer products of the columns.
func newBand(size int, columns [][]entry) *band {
	width := make([]int, size)
	for _, column := range columns {
		for _, e := range column {
			width[e.row] = max(width[e.row], e.row-column[0].row+1)
		}
	}
	total := 0
	for _, w := range width {
		total += w
	}
	b := &band{rows: make([][]float64, size), entries: make([]float64, total)}
	free := b.entries
	for i, w := range width {
		b.rows[i], free = free[:w], free[w:]
	}
	return b
}

func (b *band) reset() { clear(b.entries) }

// addOuter adds scale·column·columnᵀ.
func (b *band) addOuter(scale float64, column []entry) {
	for n, e := range column {
		row, factor := b.rows[e.row], scale*e.factor
		offset := len(row) - 1 - e.row
		for _, left := range column[:n+1] {
			row[offset+left.row] += factor * left.factor
		}
	}
}

// factorise replaces the matrix by its Cholesky factor, keeping reciprocals on the
// diagonal. A row whose pivot is lost in float error depends on earlier rows; its
// reciprocal is zero, which leaves it out of the equations.
func (b *band) factorise() {
	const lost = 1e-15 // added to each diagonal too, so that float error does not inflate a row
	for i, row := range b.rows {
		last := len(row) - 1
		for n := range last {
			above := b.rows[i-last+n]
			diagonal := len(above) - 1
			shared := min(n, diagonal)
			row[n] = (row[n] - floats.Dot(row[n-shared:n], above[diagonal-shared:diagonal])) * above[diagonal]
		}
		if pivot := row[last]*(1+lost) - floats.Dot(row[:last], row[:last]); pivot > lost*row[last] {
			row[last] = 1 / math.Sqrt(pivot)
		} else {
			row[last] = 0
		}
	}
}

// solve replaces v by the factorised matrix's inverse times v.
func (b *band) solve(v []float64) {
	for i, row := range b.rows {
		last := len(row) - 1
		v[i] = (v[i] - floats.Dot(row[:last], v[i-last:i])) * row[last]
	}
	for i := len(b.rows) - 1; i >= 0; i-- {
		row := b.rows[i]
		last := len(row) - 1
		v[i] *= row[last]
		floats.AddScaled(v[i-last:i], -v[i], row[:last])
	}
}
