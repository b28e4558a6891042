package duels

import (
	"context"

	"ballast/app/game/shootout"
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
	Enemies
	FixedRules
	Comparison
)

// Focus is what the designer is looking at.
type Focus struct {
	Part       Part
	Cumulative bool
	// Side is the one whose points can be dragged.
	Side duel.Side
	// Enemy is the one whose table is shown.
	Enemy int
	// Dragging keeps the overview to the solution without ticks, which can follow a slider.
	Dragging bool
	// Play, if it fits the duel, stands in for solving it. Without it, a duel that
	// is not quick is shown as far as it can be without its solution on ticks.
	Play *shootout.Play
}

// Offer is what the page can do for the designer.
type Offer struct {
	// Reloads is set if the duel has a flaw that reload times may cure.
	Reloads bool
}

// Page reports the verdict, and the blocks of one part.
func Page(ctx context.Context, d project.Duel, focus Focus) (report.With[Offer], error) {
	s, err := newSolution(d)
	if err == nil {
		err = s.solveFor(ctx, focus)
	}
	if err != nil {
		return report.With[Offer]{}, err
	}
	r := report.Report{Title: d.Name, Verdict: s.verdict(), Warnings: append(s.warnings(), s.missedEnemies()...)}
	offer := Offer{Reloads: s.reloadsWouldHelp()}
	switch focus.Part {
	case Overview:
		accuracy := s.accuracyChart()
		s.addHandles(&accuracy, focus.Side)
		r.Blocks = append(s.firingCharts(focus.Cumulative), accuracy, s.outcomeChart())
	case OnTicks:
		r.Blocks = append(s.tickCharts(focus.Cumulative), s.hazardsTable(), s.chancesTable())
	case Enemies:
		selected := min(focus.Enemy, len(d.Enemies)-1)
		r.Blocks = []report.Block{s.narrowEnemiesTable(), s.enemiesChart(), s.enemyTable(EnemyPlanID, selected)}
		if s.enemies != nil && s.play.Certified {
			r.Verdict, offer = s.enemiesVerdict(), Offer{}
		}
	case FixedRules:
		r.Blocks = []report.Block{s.habitChart(), s.habitsTable()}
	case Comparison:
		r.Blocks = []report.Block{s.comparisonTable(), s.scheduleTable()}
	}
	return report.WithResult(r, offer), nil
}

// solveFor works out only what the part in sight needs.
func (s *solution) solveFor(ctx context.Context, focus Focus) (err error) {
	comparing := focus.Part == Comparison
	if err := s.solveContinuous(comparing || !s.Noisy, comparing || s.Noisy); err != nil {
		return err
	}
	switch {
	case focus.Dragging && focus.Part == Overview && s.smooth.Solution != nil:
	case focus.Play.Fits(s.Duel.Duel):
		s.play = focus.Play
	case s.Quick():
		s.play, err = s.Solve(ctx, nil)
	}
	switch {
	case err != nil:
		return err
	case comparing:
		return s.solveOther(ctx)
	case focus.Part == Enemies:
		return s.fitEnemies(ctx)
	}
	return nil
}
