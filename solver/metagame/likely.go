package metagame

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Sharpness is how strongly players favour what wins. At 20, five points more against
// the mix is e times the picks.
const Sharpness = 20

const (
	settledResidual = 1e-11
	maxLikelySteps  = 200
)

var errUnsettled = errors.New("the likely pick rates did not settle")

// Likely is a model of players who favour what wins but do not pick perfectly: the logit
// equilibrium. It is unique, and moves only a little when the win chances do.
type Likely struct {
	// PickRates sums to 1. Each is in proportion to exp(Sharpness × the class's win rate).
	PickRates []float64
	// WinRates holds each class's win rate against that mix, with a draw as half a win.
	WinRates []float64
}

// likely solves z = Sharpness · margins · softmax(z) by Newton's method with backtracking.
// The margins are antisymmetric, so the Jacobian is never singular.
func likely(ctx context.Context, margins *mat.Dense) (Likely, error) {
	n, _ := margins.Dims()
	scores := make([]float64, n)
	for range maxLikelySteps {
		if err := ctx.Err(); err != nil {
			return Likely{}, err
		}
		residual := logitResidual(margins, scores)
		size := floats.Norm(residual, 2)
		if size < settledResidual {
			mix := logitMix(scores)
			winRates := times(margins, mix)
			floats.AddConst(0.5, winRates)
			return Likely{mix, winRates}, nil
		}
		var step mat.VecDense
		if err := step.SolveVec(logitJacobian(margins, logitMix(scores)), mat.NewVecDense(n, residual)); err != nil {
			return Likely{}, err
		}
		next := make([]float64, n)
		for length := 1.0; length > 1e-9; length /= 2 {
			floats.AddScaledTo(next, scores, -length, step.RawVector().Data)
			if floats.Norm(logitResidual(margins, next), 2) <= (1-length/4)*size {
				break
			}
		}
		scores = next
	}
	return Likely{}, errUnsettled
}

// logitMix is the softmax of some scores.
func logitMix(scores []float64) []float64 {
	mix, total := make([]float64, len(scores)), floats.LogSumExp(scores)
	for i, score := range scores {
		mix[i] = math.Exp(score - total)
	}
	return mix
}

func logitResidual(margins *mat.Dense, scores []float64) []float64 {
	return floats.AddScaledTo(make([]float64, len(scores)), scores, -Sharpness, times(margins, logitMix(scores)))
}

// logitJacobian is I − Sharpness · margins · (diag(mix) − mix·mixᵀ).
func logitJacobian(margins *mat.Dense, mix []float64) *mat.Dense {
	againstMix := times(margins, mix)
	var jacobian mat.Dense
	jacobian.Apply(func(i, j int, margin float64) float64 {
		slope := -Sharpness * (margin - againstMix[i]) * mix[j]
		if i == j {
			slope++
		}
		return slope
	}, margins)
	return &jacobian
}
