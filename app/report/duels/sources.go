// Package duels reports on a duel: when each side should fire, who wins, what
// would make it fair, and how its enemies play.
package duels

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver"
)

// The IDs of the blocks.
const (
	AccuracyID      = "duel-accuracy"
	OutcomeID       = "duel-outcome"
	HabitChartID    = "duel-predictable"
	HazardsID       = "duel-hazards"
	ChancesID       = "duel-chances"
	AccuracyTableID = "duel-accuracy-table"
	windowsID       = "duel-windows"
	HabitsID        = "duel-habits"
	ComparisonID    = "duel-comparison"
	ScheduleID      = "duel-schedule"
	EnemiesID       = "duel-enemies"
	EnemyChartID    = "duel-enemies-fire"
	// EnemyPlanID is the table of the enemy in sight on the page. In an export each has one, with -1, -2… added.
	EnemyPlanID = "duel-enemy"
)

// The IDs of the charts that each side has one of.
var (
	FiringIDs  = [2]string{"duel-firing-a", "duel-firing-b"}
	firedByIDs = [2]string{"duel-fired-by-a", "duel-fired-by-b"}
	TickIDs    = [2]string{"duel-ticks-a", "duel-ticks-b"}
)

// Sources lists a report for each duel.
func Sources(d project.Design) []report.Source {
	sources := make([]report.Source, len(d.Duels))
	for i, one := range d.Duels {
		sources[i] = report.Source{Tool: report.Duels, Name: one.Name, Build: func(ctx context.Context) (report.Report, error) {
			r, err := Report(ctx, one, nil)
			return r.WithOwnedTables(), err
		}}
	}
	return sources
}

// Report reports all that is exported about a duel.
func Report(ctx context.Context, d project.Duel, progress solver.Progress) (report.With[Result], error) {
	s, err := newSolution(d)
	if err == nil {
		s.play, err = s.Solve(ctx, progress)
	}
	if err == nil {
		err = cmp.Or(s.solveContinuous(true, true), s.solveOther(ctx), s.fitEnemies(ctx))
	}
	if err != nil {
		return report.With[Result]{}, err
	}
	blocks := slices.Concat(
		s.firingCharts(false), []report.Block{s.accuracyChart(), s.outcomeChart()}, s.enemyBlocks(), s.playBlocks(),
		[]report.Block{s.scheduleTable(), s.comparisonTable(), s.accuracyTable()})
	r := report.Report{
		Title: d.Name, Verdict: s.verdict(), Warnings: append(s.warnings(), s.missedEnemies()...),
		Blocks: slices.DeleteFunc(blocks, isEmpty),
	}
	return report.WithResult(r, s.result()), nil
}

// EnemiesReport is the verdict on a duel's enemies, with their table. It is empty if there are none, or no certified best play.
func EnemiesReport(ctx context.Context, d project.Duel) (report.Report, error) {
	if len(d.Enemies) == 0 {
		return report.Report{}, nil
	}
	s, err := newSolution(d)
	if err == nil {
		s.play, err = s.Solve(ctx, nil)
	}
	if err == nil {
		err = s.fitEnemies(ctx)
	}
	if err != nil || !s.play.Certified {
		return report.Report{}, err
	}
	return report.Report{Title: d.Name, Verdict: s.enemiesVerdict(), Blocks: []report.Block{s.enemiesTable()}}, nil
}

// playBlocks show the best play on the game's ticks.
func (s *solution) playBlocks() (blocks []report.Block) {
	if s.missingContinuous() == nil { // Otherwise the firing charts are on ticks already.
		blocks = s.tickCharts(false)
	}
	if s.Noisy {
		return append(blocks, s.hazardsTable())
	}
	for side, block := range s.firingCharts(true) {
		block.ID, block.Title = firedByIDs[side], block.Title+", added up"
		blocks = append(blocks, block)
	}
	blocks = append(blocks, s.habitChart(), s.hazardsTable(), s.chancesTable(), s.habitsTable())
	if s.smooth.Solution != nil {
		blocks = append(blocks, s.windowsTable())
	}
	return blocks
}

// HasRowForEachTick reports whether a block is one of the long tables that are meant for an engine.
func HasRowForEachTick(b report.Block) bool {
	return b.ID == HazardsID || b.ID == ChancesID || b.ID == AccuracyTableID || strings.HasPrefix(b.ID, EnemyPlanID)
}

func isEmpty(b report.Block) bool {
	return b.Chart != nil && b.Chart.Empty != "" || b.Table != nil && len(b.Table.Rows) == 0
}
