package duels

import (
	"context"
	"errors"
	"fmt"
	"math"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver"
	"ballast/solver/duel"
)

// Evening is one way to make a duel fair on its ticks.
type Evening struct {
	Side duel.Side
	// Scale is the side's new accuracy multiplier.
	Scale float64
	// Title names it, and Change gives its size.
	Title, Change string
	// Odds and Accuracy show the duel before and after.
	Odds, Accuracy report.Block
}

// Fairness is what the search for a fair duel found.
type Fairness struct {
	Verdict report.Verdict
	// Ways has first the one that weakens the leader. It is empty if the duel is fair already, or cannot be made so.
	Ways []Evening
}

// UnfairError says that no multiplier on one side's accuracy evens a duel.
type UnfairError struct{ sentence string }

func (e *UnfairError) Error() string { return e.sentence }

// FairScale returns the multiplier for one side's accuracy, to four or five
// digits, that makes the duel fair on its ticks. If there is none, the error is an [*UnfairError].
func FairScale(ctx context.Context, d project.Duel, side duel.Side, progress solver.Progress) (float64, error) {
	d.Sides[side].Scale = 1 // The cap at 100% keeps two multipliers from being combined.
	scale, err := duel.FairScale(ctx, duellists(d), side, duel.Rules{Clock: clockOf(d), Noisy: d.Noisy}, progress)
	if unfair, ok := errors.AsType[*duel.UnfairError](err); ok {
		ahead := leader(duel.Outcome{Wins: [2]float64{unfair.Value}})
		return 0, &UnfairError{fmt.Sprintf("No multiplier on %s’s accuracy is enough: at best %s still leads by %.1f points.", Name(d, side), Name(d, ahead), 100*math.Abs(unfair.Value))}
	}
	if err != nil {
		return 0, blame(d, err)
	}
	unit := math.Pow10(int(math.Floor(math.Log10(scale/2))) - 3)
	return project.Tidy(unit * math.Round(scale/unit)), nil
}

// MakeFair tries each side's accuracy in turn.
func MakeFair(ctx context.Context, d project.Duel, progress solver.Progress) (Fairness, error) {
	before, err := settle(ctx, d)
	if err != nil {
		return Fairness{}, err
	}
	if isFair(before) {
		return Fairness{Verdict: report.Verdict{Tone: report.Good, Headline: "The duel is fair already", Detail: "Each side wins " + chance(before.Wins[duel.A]) + " of the time."}}, nil
	}
	ahead := leader(before)
	found := Fairness{Verdict: report.Verdict{
		Tone: report.Bad, Headline: "Accuracy alone cannot make this duel fair",
		Detail: fmt.Sprintf("%s leads by %.1f points on %s.", Name(d, ahead), 100*math.Abs(before.Value()), tickCount(d)),
	}}
	for i, side := range []duel.Side{ahead, ahead.Other()} {
		way, err := even(ctx, d, side, before, func(done float64) { progress.Report((float64(i) + done) / 2) })
		if unfair, ok := errors.AsType[*UnfairError](err); ok {
			found.Verdict.Detail += " " + unfair.Error()
			continue
		} else if err != nil {
			return Fairness{}, err
		}
		found.Ways = append(found.Ways, way)
		found.Verdict.Tone, found.Verdict.Headline = report.Good, report.Count(len(found.Ways), "way", "ways")+" to make it fair"
	}
	return found, nil
}

// settle returns how a duel ends on its ticks. An answer that fails its certificate is an error.
func settle(ctx context.Context, d project.Duel) (duel.Outcome, error) {
	if d.Noisy {
		noisy, err := duel.SolveNoisyTicks(duellists(d), int(d.Ticks))
		return noisy.Outcome, blame(d, err)
	}
	solution, err := duel.SolveTicks(ctx, duellists(d), clockOf(d), nil)
	return solution.Outcome, blame(d, err)
}

func even(ctx context.Context, d project.Duel, side duel.Side, before duel.Outcome, progress solver.Progress) (Evening, error) {
	scale, err := FairScale(ctx, d, side, progress)
	if err != nil {
		return Evening{}, err
	}
	evened := d
	evened.Sides[side].Scale = scale
	after, err := settle(ctx, evened)
	if err != nil {
		return Evening{}, err
	}
	old, now := newSolution(d), newSolution(evened)
	way := Evening{
		Side: side, Scale: scale, Title: "Sharpen " + old.name(side),
		Change: fmt.Sprintf("Accuracy %s in place of %s", project.Times.Format(scale), project.Times.Format(d.Sides[side].Scale)),
		Odds:   old.beforeAndAfter(before, after), Accuracy: now.accuracyChart(),
	}
	if side == leader(before) {
		way.Title = "Weaken " + old.name(side)
	}
	ghost := old.accuracyChart().Chart.Lines[side]
	ghost.Ghost = true
	way.Accuracy.Title, way.Accuracy.Chart.Lines = "Accuracy afterwards", append(way.Accuracy.Chart.Lines, ghost)
	return way, nil
}

func (s *solution) beforeAndAfter(before, after duel.Outcome) report.Block {
	t := &report.Table{Columns: []report.Column{{Key: "ending"}, {Key: "before", Heading: "Before"}, {Key: "after", Heading: "After"}}}
	for _, side := range project.Sides {
		t.Add(report.Text(s.name(side)+" wins"), chanceCell(before.Wins[side]), chanceCell(after.Wins[side]))
	}
	t.Add(report.Text("Draw"), chanceCell(before.BothHit+before.BothMiss), chanceCell(after.BothHit+after.BothMiss))
	return report.Block{Title: "How it ends", Table: t}
}
