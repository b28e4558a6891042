// Package metagame works out, from a table of win chances, which classes
// players will settle on, which are never worth picking, and which counter one
// another in rings.
package metagame

import (
	"context"
	"errors"

	"ballast/solver"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// MaxClasses is the largest roster that [Solve] accepts.
const MaxClasses = 400

// minPickRate is the least pick rate that is not reported as 0.
const minPickRate = 1e-5

// tie is the difference between two win rates below which they are equal.
const tie = 1e-9

// errNotSquare means that the table lacks a row or a column for some class.
var errNotSquare = errors.New("the table of win chances is not square")

// Result describes a roster's metagame. Classes are the indices of the table.
type Result struct {
	// Likely is what players are likely to pick. The rest supposes that they play perfectly.
	Likely Likely
	// PickRates is the most even of the mixes that no class beats: the
	// equilibrium of maximum entropy. It sums to 1.
	PickRates []float64
	// WinRates holds each class's win rate against that mix, with a draw as half
	// a win. It is 0.5 for a picked class, and no more for the others.
	WinRates []float64
	// Unique is true if no other mix is stable.
	Unique bool
	// AnyMix is true if every matchup is even, so that every mix is stable.
	AnyMix bool
	// Dominated lists the classes that are never worth picking, in order.
	Dominated []Domination
	// Rings holds the shortest ring through each class that is in one, without
	// repeats. The most decisive come first, and there are at most 20.
	Rings []Ring
}

// Solve analyses a table in which win[i][j] is the chance that class i beats
// class j. Class i's win rate is taken as (1 + win[i][j] − win[j][i]) / 2, which
// counts a draw as half a win and gives each side the first shot half the time.
func Solve(ctx context.Context, win [][]float64, progress solver.Progress) (Result, error) {
	margins, err := marginsOf(win)
	if err != nil {
		return Result{}, err
	}
	mix, slack, err := equilibrium(ctx, margins, func(done float64) { progress.Report(done / 2) })
	if err != nil {
		return Result{}, err
	}
	r := Result{Unique: unique(margins, mix, slack), AnyMix: mat.Max(margins) == 0, Rings: rings(margins)}
	if r.Likely, err = likely(ctx, margins); err != nil {
		return Result{}, err
	}
	r.WinRates = times(margins, mix)
	for class, rate := range mix {
		if rate >= minPickRate {
			r.WinRates[class] = 0.5
			continue
		}
		mix[class], r.WinRates[class] = 0, 0.5+min(r.WinRates[class], 0)
	}
	floats.Scale(1/floats.Sum(mix), mix)
	r.PickRates = mix
	r.Dominated, err = dominated(ctx, margins, mix, func(done float64) { progress.Report((1 + done) / 2) })
	if err != nil {
		return Result{}, err
	}
	return r, nil
}

// marginsOf returns each win rate less one half: an antisymmetric matrix.
func marginsOf(win [][]float64) (*mat.Dense, error) {
	n := len(win)
	if err := solver.CheckRange("classes", float64(n), 1, MaxClasses); err != nil {
		return nil, err
	}
	margins := mat.NewDense(n, n, nil)
	for i, row := range win {
		if len(row) != n {
			return nil, errNotSquare
		}
		for j, chance := range row {
			if err := solver.CheckRange("win", chance, 0, 1); err != nil {
				return nil, err
			}
			if j >= i {
				continue
			}
			if margin := (chance - win[j][i]) / 2; margin > tie || margin < -tie {
				margins.Set(i, j, margin)
				margins.Set(j, i, -margin)
			}
		}
	}
	return margins, nil
}

func times(m *mat.Dense, x []float64) []float64 {
	var product mat.VecDense
	product.MulVec(m, mat.NewVecDense(len(x), x))
	return product.RawVector().Data
}
