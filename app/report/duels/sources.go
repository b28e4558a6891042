// Package duels reports on a duel: when each side should fire, who wins, and
// what would make it fair.
package duels

import (
	"cmp"
	"context"
	"slices"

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
	s := newSolution(d)
	err := cmp.Or(s.solveSmooth(), s.solveNoisy())
	if err == nil && (!d.Noisy || Quick(d)) {
		s.ticks, err = SolveTicks(ctx, d, progress)
	}
	if err != nil {
		return report.With[Result]{}, err
	}
	blocks := append(s.firingCharts(false), s.accuracyChart(), s.outcomeChart())
	if !d.Noisy {
		blocks = append(blocks, s.silentBlocks()...)
	}
	blocks = append(blocks, s.scheduleTable(), s.comparisonTable(), s.accuracyTable())
	r := report.Report{Title: d.Name, Verdict: s.verdict(), Warnings: s.warnings(), Blocks: slices.DeleteFunc(blocks, isEmpty)}
	return report.WithResult(r, s.result()), nil
}

func (s *solution) silentBlocks() []report.Block {
	blocks := s.firingCharts(true)
	for side := range blocks {
		blocks[side].ID, blocks[side].Title = firedByIDs[side], blocks[side].Title+", added up"
	}
	blocks = append(blocks, s.habitChart(), s.hazardsTable(), s.chancesTable(), s.habitsTable())
	if s.smooth == nil { // The firing charts are on ticks already.
		return blocks
	}
	return slices.Concat(s.tickCharts(false), blocks, []report.Block{s.windowsTable()})
}

func isEmpty(b report.Block) bool {
	return b.Chart != nil && b.Chart.Empty != "" || b.Table != nil && len(b.Table.Rows) == 0
}
