package duel

import (
	"cmp"
	"context"
	"math"

	"ballast/solver"
)

const (
	// targetGap is the exploitability at which the search is content.
	targetGap = 2e-8
	// maxSteps ends a search that float error keeps from targetGap, and patience
	// ends it sooner once the answer is good and no longer improves.
	maxSteps, patience = 150, 8
)

// TickSolution is the best play in a silent duel on a Clock. Other strategies may
// be just as good; the value is unique.
type TickSolution struct {
	Strategies  [2]Strategy // by Side
	Outcome     Outcome     // of Strategies; its Value is the duel's
	Certificate Certificate // of Strategies exactly as they are given

	game game
}

// SolveTicks solves a silent duel on a clock, for any accuracies: steps, plateaus
// and falling curves too. Work grows with the ticks, the cube of the bullets and the
// square of the longer reload.
//
// If the answer can be exploited by more than TickTolerance it is returned all the
// same, with ErrUncertified. Other errors are those of Duel.Check, a
// *solver.RangeError for "ticks", a *SizeError, and the context's.
func SolveTicks(ctx context.Context, d Duel, clock Clock, progress solver.Progress) (TickSolution, error) {
	g, err := newGame(d, clock)
	if err := cmp.Or(err, Rules{Clock: clock}.CheckSize(d)); err != nil {
		return TickSolution{}, err
	}
	hazards, err := g.search(ctx, progress)
	if err != nil {
		return TickSolution{}, err
	}
	progress.Report(1)
	return g.tidySolution(hazards)
}

// search follows the linear programme towards its optimum and returns each side's
// best hazards on the way, as judged by the best reply and not by the programme.
func (g game) search(ctx context.Context, progress solver.Progress) (best [2][][]float64, err error) {
	layout := newLayout(g)
	point := newInteriorPoint(layout.programme())
	secured := [2]float64{math.Inf(-1), math.Inf(-1)}
	for step, idle := 0, 0; step < maxSteps; step++ {
		if err := ctx.Err(); err != nil {
			return best, err
		}
		idle++
		for _, side := range sides {
			hazard := layout.hazards(side, point)
			if value := g.secured(side, g.hitless(side, hazard)); value > secured[side] {
				best[side], secured[side], idle = hazard, value, 0
			}
		}
		gap := -secured[A] - secured[B]
		if gap <= targetGap || gap <= TickTolerance/10 && idle >= patience {
			break
		}
		progress.Report(clamp(math.Log(gap) / math.Log(targetGap)))
		point.step()
	}
	return best, nil
}

// tidySolution rounds and certifies the hazards. An interior point leaves a trace
// of chance on every tick; as much of it is swept away as costs next to nothing.
func (g game) tidySolution(hazards [2][][]float64) (TickSolution, error) {
	var best TickSolution
	for try, dust := range []float64{1e-5, 1e-6, 1e-7, 0} {
		tidied := TickSolution{game: g}
		for _, side := range sides {
			tidied.Strategies[side] = g.guns[side].strategyPlaying(hazards[side], dust)
		}
		tidied.Outcome, tidied.Certificate = g.certify(tidied.Strategies)
		if try == 0 || tidied.Certificate.Exploitability() < best.Certificate.Exploitability() {
			best = tidied
		}
		if best.Certificate.Exploitability() <= TickTolerance/50 {
			break
		}
	}
	if best.Certificate.Exploitability() > TickTolerance {
		return best, ErrUncertified
	}
	return best, nil
}
