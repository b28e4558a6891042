package metagame

import (
	"context"
	"errors"
	"math"
	"slices"

	"ballast/solver"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	stages       = 12 // each cuts the slack tenfold
	stepsInStage = 60
	maxSlack     = 2e-5
)

// errNoConvergence means that the pick rates that were found are not stable.
var errNoConvergence = errors.New("the pick rates did not settle")

// dual is the dual of the search for the most even mix x with Ax ≤ slack, where
// A is the margins. It minimises, over prices λ > 0,
//
//	log Σ exp(Aλ) + slack · Σ (λ − log λ)
//
// and then x = softmax(Aλ). With no slack the minimum would lie at infinity
// whenever a class is unpicked, so the slack is taken towards 0 in stages.
type dual struct {
	margins *mat.Dense
	slack   float64
	prices  []float64
	room    []float64 // estimates slack − Ax, which is slack/λ at the minimum

	spread   mat.Dense
	hessian  mat.SymDense
	cholesky mat.Cholesky
}

// equilibrium returns the most even mix that no class beats by more than slack.
//
// The slack ends at 1e-12 unless some classes differ by little more than that.
// Telling those apart takes prices too large to compute with, so the last stage
// that settled stands, and they share as clones do.
func equilibrium(ctx context.Context, margins *mat.Dense, progress solver.Progress) (mix []float64, slack float64, err error) {
	n, _ := margins.Dims()
	d := dual{margins: margins, slack: 1, prices: slices.Repeat([]float64{1}, n), room: slices.Repeat([]float64{1}, n)}
	slack = d.slack
	for stage := 1; stage <= stages; stage++ {
		d.slack /= 10
		settled := d.settle(ctx)
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		if settled == nil {
			break
		}
		mix, slack = settled, d.slack
		progress.Report(float64(stage) / stages)
	}
	if slack > maxSlack {
		return nil, 0, errNoConvergence
	}
	return mix, slack, nil
}

// settle returns the mix at the minimum, or nil if that is not reached.
func (d *dual) settle(ctx context.Context) []float64 {
	for steps := 0; steps < stepsInStage && ctx.Err() == nil; steps++ {
		if d.step() > d.slack/2 {
			continue
		}
		if mix := softmax(times(d.margins, d.prices)); floats.Max(times(d.margins, mix)) <= 2*d.slack {
			return mix
		}
	}
	return nil
}

// softmax works in place.
func softmax(scores []float64) []float64 {
	top := floats.Max(scores)
	for i, score := range scores {
		// Vanishing rates are made 0, since arithmetic on subnormal numbers is slow.
		if scores[i] = 0; score-top > -200 {
			scores[i] = math.Exp(score - top)
		}
	}
	floats.Scale(1/floats.Sum(scores), scores)
	return scores
}

// step takes one primal-dual Newton step, and returns the fall that it promised.
func (d *dual) step() float64 {
	scores := times(d.margins, d.prices)
	mix := softmax(slices.Clone(scores))
	advantage := times(d.margins, mix)
	downhill := make([]float64, len(mix))
	for i, price := range d.prices {
		downhill[i] = advantage[i] - d.slack*(1-1/price)
	}
	direction := d.newton(mix, advantage, downhill)
	length := d.stepLength(scores, direction)
	for i, price := range d.prices {
		room := (d.slack - d.room[i]*direction[i]) / price
		d.prices[i] += length * direction[i]
		centred := d.slack / d.prices[i]
		d.room[i] = min(max(room, centred/10), centred*10)
	}
	return floats.Dot(downhill, direction)
}

// newton solves for the step. The Hessian of the log-sum is the covariance,
// under the mix, of the rows of the margins.
func (d *dual) newton(mix, advantage, downhill []float64) []float64 {
	d.spread.Apply(func(i, j int, margin float64) float64 {
		return (margin - advantage[i]) * math.Sqrt(mix[j])
	}, d.margins)
	d.hessian.SymOuterK(1, &d.spread)
	for i, price := range d.prices {
		d.hessian.SetSym(i, i, d.hessian.At(i, i)+d.room[i]/price)
	}
	// Clones make the Hessian singular to within rounding.
	for ridge := 1e-15; !d.cholesky.Factorize(&d.hessian) && ridge < 1; ridge *= 10 {
		for i := range mix {
			d.hessian.SetSym(i, i, d.hessian.At(i, i)*(1+ridge))
		}
	}
	direction := mat.NewVecDense(len(mix), nil)
	var illConditioned mat.Condition // expected; the line search makes the step safe
	err := d.cholesky.SolveVecTo(direction, mat.NewVecDense(len(mix), downhill))
	if err != nil && !errors.As(err, &illConditioned) {
		return downhill
	}
	return direction.RawVector().Data
}

// stepLength bisects on the slope, which rounding spoils much later than it
// does the value. It keeps the prices above 0.
func (d *dual) stepLength(scores, direction []float64) float64 {
	change, moved := times(d.margins, direction), make([]float64, len(scores))
	slope := func(length float64) float64 {
		sum := floats.Dot(change, softmax(floats.AddScaledTo(moved, scores, length, change)))
		for i, price := range d.prices {
			sum += d.slack * direction[i] * (1 - 1/(price+length*direction[i]))
		}
		return sum
	}
	low, high := 0.0, 4.0
	for i, price := range d.prices {
		if direction[i] < 0 {
			high = min(high, -0.99*price/direction[i])
		}
	}
	for i := 0; i < 60 && high-low > 0.01*high; i++ {
		if middle := (low + high) / 2; slope(middle) < 0 {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// unique reports whether the most even equilibrium is the only one. It picks
// every class that any equilibrium does, and the equilibria fill out the null
// space of the margins among those classes.
func unique(margins *mat.Dense, mix []float64, slack float64) bool {
	var picked []int
	for class, rate := range mix {
		if rate > min(1e4*slack, minPickRate) {
			picked = append(picked, class)
		}
	}
	n := len(picked)
	among := mat.NewDense(n, n, nil)
	among.Apply(func(i, j int, _ float64) float64 { return margins.At(picked[i], picked[j]) }, among)
	var svd mat.SVD
	return n == 1 || svd.Factorize(among, mat.SVDNone) && svd.Values(nil)[n-2] > max(tie, 100*slack)
}
