package duels

import (
	"context"
	"fmt"
	"math"

	"ballast/app/game/shootout"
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

// Unfair says that no multiplier on one side's accuracy evens a duel.
func Unfair(d project.Duel, side duel.Side, best *duel.UnfairError) string {
	ahead := shootout.Leader(duel.Outcome{Wins: [2]float64{best.Value}})
	return fmt.Sprintf("No multiplier on %s’s accuracy is enough: at best %s still leads by %.1f points.",
		Name(d, side), Name(d, ahead), 100*math.Abs(best.Value))
}

// MakeFair tries each side's accuracy in turn.
func MakeFair(ctx context.Context, d project.Duel, progress solver.Progress) (Fairness, error) {
	s, err := newSolution(d)
	if err != nil {
		return Fairness{}, err
	}
	before, tried, err := s.Evenings(ctx, progress)
	if err != nil {
		return Fairness{}, err
	}
	if len(tried) == 0 {
		v := report.Verdict{
			Tone: report.Good, Headline: "The duel is fair already",
			Detail: "Each side wins " + chance(before.Wins[duel.A]) + " of the time.",
		}
		if shootout.BothOftenDie(before) {
			v.Tone, v.Detail = report.Warning, v.Detail+" But "+chance(before.BothHit)+" of duels kill both."
		}
		return Fairness{Verdict: v}, nil
	}
	found := Fairness{Verdict: report.Verdict{
		Tone: report.Bad, Headline: "Accuracy alone cannot make this duel fair",
		Detail: fmt.Sprintf("%s leads by %.1f points on %s.", s.name(shootout.Leader(before)), 100*math.Abs(before.Value()), s.tickCount()),
	}}
	for _, attempt := range tried {
		if attempt.Unfair != nil {
			found.Verdict.Detail += " " + Unfair(d, attempt.Side, attempt.Unfair)
			continue
		}
		found.Ways = append(found.Ways, s.evening(before, attempt))
		found.Verdict.Tone, found.Verdict.Headline = report.Good, report.Count(len(found.Ways), "way", "ways")+" to make it fair"
	}
	return found, nil
}

func (s *solution) evening(before duel.Outcome, found shootout.Evening) Evening {
	side, evened := found.Side, &solution{Duel: found.Evened}
	scale := evened.Sides[side].Scale
	way := Evening{
		Side: side, Scale: scale, Title: "Sharpen " + s.name(side),
		Change: fmt.Sprintf("Accuracy %s in place of %s", project.Times.Format(scale), project.Times.Format(s.Sides[side].Scale)),
		Odds:   s.beforeAndAfter(before, found.After), Accuracy: evened.accuracyChart(),
	}
	if side == shootout.Leader(before) {
		way.Title = "Weaken " + s.name(side)
	}
	ghost := s.accuracyChart().Chart.Lines[side]
	ghost.Ghost = true
	way.Accuracy.Title, way.Accuracy.Chart.Lines = "Accuracy afterwards", append(way.Accuracy.Chart.Lines, ghost)
	return way
}

func (s *solution) beforeAndAfter(before, after duel.Outcome) report.Block {
	t := &report.Table{Columns: []report.Column{{Key: "ending"}, {Key: "before", Heading: "Before"}, {Key: "after", Heading: "After"}}}
	for _, side := range project.Sides {
		t.Add(report.Text(s.name(side)+" wins"), chanceCell(before.Wins[side]), chanceCell(after.Wins[side]))
	}
	t.Add(report.Text("Draw"), chanceCell(before.BothHit+before.BothMiss), chanceCell(after.BothHit+after.BothMiss))
	return report.Block{Title: "How it ends", Table: t}
}
