package shootout

import (
	"context"
	"errors"
	"math"

	"ballast/app/project"
	"ballast/solver"
	"ballast/solver/duel"
)

// FairScale returns the multiplier for one side's accuracy, to four or five digits, that
// makes the duel fair on its ticks. If there is none, the error is a [*duel.UnfairError].
func (d Duel) FairScale(ctx context.Context, side duel.Side, progress solver.Progress) (float64, error) {
	unscaled := d.scaled(side, 1) // The cap at 100% keeps two multipliers from being combined.
	scale, err := duel.FairScale(ctx, unscaled.Duellists, side, d.Rules, progress)
	if err != nil {
		return 0, d.blame(err)
	}
	unit := math.Pow10(int(math.Floor(math.Log10(scale/2))) - 3)
	return project.Tidy(unit * math.Round(scale/unit)), nil
}

// scaled returns the duel with another multiplier on one side's accuracy.
func (d Duel) scaled(side duel.Side, scale float64) Duel {
	d.Sides[side].Scale = scale
	d.Duellists[side].Accuracy = d.Sides[side].Accuracy()
	return d
}

// Evening is the attempt to make a duel fair by one side's accuracy.
type Evening struct {
	Side duel.Side
	// Unfair is set if no multiplier is enough. Otherwise Evened is the fair duel, and After how it ends.
	Unfair *duel.UnfairError
	Evened Duel
	After  duel.Outcome
}

// Evenings returns how the duel ends now and, unless that is fair, an attempt for each side, the leader first.
func (d Duel) Evenings(ctx context.Context, progress solver.Progress) (before duel.Outcome, tried []Evening, err error) {
	if before, err = d.certifiedOutcome(ctx); err != nil || IsFair(before) {
		return before, nil, err
	}
	for i, side := range []duel.Side{Leader(before), Leader(before).Other()} {
		scale, err := d.FairScale(ctx, side, func(done float64) { progress.Report((float64(i) + done) / 2) })
		if unfair, ok := errors.AsType[*duel.UnfairError](err); ok {
			tried = append(tried, Evening{Side: side, Unfair: unfair})
			continue
		} else if err != nil {
			return before, nil, err
		}
		way := Evening{Side: side, Evened: d.scaled(side, scale)}
		if way.After, err = way.Evened.certifiedOutcome(ctx); err != nil {
			return before, nil, err
		}
		tried = append(tried, way)
	}
	return before, tried, nil
}

func (d Duel) certifiedOutcome(ctx context.Context) (duel.Outcome, error) {
	play, err := d.Solve(ctx, nil)
	if err != nil {
		return duel.Outcome{}, err
	}
	if !play.Certified {
		return duel.Outcome{}, duel.ErrUncertified
	}
	return play.Outcome, nil
}
