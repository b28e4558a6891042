package classes

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
)

// Fight is one matchup as a meeting sees it.
type Fight struct {
	// Block is the chart of its result as one stat changes.
	Block report.Block
	// After is the result. Before is that in the earlier roster, or NaN if there is none.
	Before, After float64
}

// Fight charts one class's result against one opponent, by the focus's stat and measure. earlier, if it is
// not nil, is drawn as a ghost. Both classes must be in play in both arenas.
func (a *Arena) Fight(ctx context.Context, class, opponent string, focus Focus, earlier *Arena) (Fight, error) {
	focus.Stat = a.Roster().StatOrFirst(focus.Stat)
	if earlier != nil && earlier.Roster().StatOrFirst(focus.Stat) != focus.Stat {
		earlier = nil // It does not have the stat.
	}
	for _, arena := range []*Arena{a, cmp.Or(earlier, a)} {
		i, err := arena.Find(class)
		if err != nil {
			return Fight{}, err
		}
		if span := arena.span(i, focus.Stat, focus); span.Min < span.Max {
			focus.Spans.Set(focus.Stat, span) // Both are drawn over a span that holds both values.
		}
	}
	now, hits, err := a.sweepAgainst(ctx, class, opponent, focus)
	if err != nil {
		return Fight{}, err
	}
	format := focus.Measure.Shown(a.Roster().Rules.Clock).Format
	fight := Fight{Block: now, Before: math.NaN(), After: now.Chart.Spots[0].Y}
	now.Chart.Spots[0].Label = "now " + format(fight.After)
	simulated := now.IsMarkedSimulated()
	if earlier != nil {
		was, oldHits, err := earlier.sweepAgainst(ctx, class, opponent, focus)
		if err != nil {
			return Fight{}, err
		}
		fight.Block = report.Report{Blocks: []report.Block{now}}.Ghosted(report.Report{Blocks: []report.Block{was}}).Blocks[0]
		simulated = simulated || was.IsMarkedSimulated()
		spot := was.Chart.Spots[0]
		fight.Before = spot.Y
		if spot.Point != now.Chart.Spots[0].Point {
			spot.Label, spot.Ink = "before "+format(spot.Y), report.MutedInk
			fight.Block.Chart.Spots = append(fight.Block.Chart.Spots, spot)
		}
		for side := range hits {
			if oldHits[side] != hits[side] {
				hits[side] += " (it was " + oldHits[side] + ")"
			}
		}
	}
	chart := fight.Block.Chart
	chart.Guides, chart.X.Label = nil, class+"’s "+inSentence(chart.X.Label)
	zoomIn(chart, focus.Measure)
	fight.Block.Caption = "The line is the result if " + chart.X.Label + " alone were changed"
	if !strings.Contains(hits[0]+hits[1], "?") { // A fight with effects has no number of hits.
		fight.Block.Caption = fmt.Sprintf("Hits to kill: %s needs %s, %s %s. %s", class, hits[0], opponent, hits[1], fight.Block.Caption)
	}
	fight.Block = fight.Block.MarkedSimulated(simulated)
	return fight, nil
}

// sweepAgainst also gives the hits that each of the two needs to kill the other.
func (a *Arena) sweepAgainst(ctx context.Context, class, opponent string, focus Focus) (_ report.Block, hits [2]string, err error) {
	i, classErr := a.Find(class)
	j, opponentErr := a.Find(opponent)
	if err := cmp.Or(classErr, opponentErr); err != nil {
		return report.Block{}, hits, err
	}
	block, err := a.sweep(ctx, i, []int{j}, focus)
	pair := a.Pair(i, j)
	return block, [2]string{hitsText(pair.HitsToKill(ctx)), hitsText(pair.Swapped().HitsToKill(ctx))}, err
}

// HeatMap charts who beats whom, with the missed targets marked.
func (a *Arena) HeatMap(ctx context.Context, measure project.Measure) (report.Block, error) {
	values, err := a.Grid(ctx, measure)
	if err != nil {
		return report.Block{}, err
	}
	checks, err := a.Checks(ctx)
	return a.heatMap(ctx, measure, values, checks, nil), err
}

// SingleFix words one change that would meet every target. It is empty if a brief search finds none.
func (a *Arena) SingleFix(ctx context.Context) string {
	standing, err := a.standing(ctx, true)
	if err != nil || standing.Fix == nil {
		return ""
	}
	return standing.verdict(false).Detail
}

// Fragility warns if one step of a stat of one of these classes swings a matchup that a target
// covers. It is empty if none does. Of many classes it looks at the first few.
func (a *Arena) Fragility(ctx context.Context, names []string) string {
	const mostPairs = 150
	var looked []int
	for _, name := range names[:min(len(names), mostPairs/max(a.Len(), 1))] {
		if i, err := a.Find(name); err == nil {
			looked = append(looked, i)
		}
	}
	if swing := a.LargestSwing(ctx, looked); swing.Size > fragileSwing {
		return fragileWarning(swing)
	}
	return ""
}
