package duels

import (
	"context"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/duel"
)

// Part is one tab of the Duel page.
type Part int

// The parts.
const (
	Overview Part = iota
	OnTicks
	FixedRules
	Comparison
)

// Focus is what the designer is looking at.
type Focus struct {
	Part       Part
	Cumulative bool
	// Side is the one whose points can be dragged.
	Side duel.Side
	// Dragging keeps the overview to the smooth solution, which can follow a slider.
	Dragging bool
	// Ticks, if it fits the duel, stands in for solving it. Without it, a duel that
	// is not [Quick] is shown as far as it can be without its solution on ticks.
	Ticks *Ticks
}

// Page reports the verdict, and the blocks of one part.
func Page(ctx context.Context, d project.Duel, focus Focus) (report.Report, error) {
	s := newSolution(d)
	if err := s.solveFor(ctx, focus); err != nil {
		return report.Report{}, err
	}
	r := report.Report{Title: d.Name, Verdict: s.verdict(), Warnings: s.warnings()}
	switch {
	case focus.Part == Overview:
		accuracy := s.accuracyChart()
		s.addHandles(&accuracy, focus.Side)
		r.Blocks = append(s.firingCharts(focus.Cumulative), accuracy, s.outcomeChart())
	case focus.Part == OnTicks && d.Noisy:
		r.Blocks = []report.Block{s.scheduleTable()}
	case focus.Part == OnTicks:
		r.Blocks = append(s.tickCharts(focus.Cumulative), s.hazardsTable(), s.chancesTable())
	case focus.Part == FixedRules:
		r.Blocks = []report.Block{s.habitChart(), s.habitsTable()}
	default:
		r.Blocks = []report.Block{s.comparisonTable(), s.scheduleTable()}
	}
	return r, nil
}

// solveFor works out only what the part in sight needs.
func (s *solution) solveFor(ctx context.Context, focus Focus) (err error) {
	if s.Noisy || focus.Part == Comparison {
		if err := s.solveNoisy(); err != nil {
			return err
		}
	}
	if s.Noisy && focus.Part != Comparison {
		return nil
	}
	if err := s.solveSmooth(); err != nil {
		return err
	}
	switch {
	case focus.Dragging && focus.Part == Overview && s.smooth != nil:
	case focus.Ticks.Fit(s.Duel):
		s.ticks = focus.Ticks
	case Quick(s.Duel):
		s.ticks, err = SolveTicks(ctx, s.Duel, nil)
	}
	return err
}
