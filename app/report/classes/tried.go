package classes

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
)

// TriedPage is [Arena.Page] for the roster as a patch would leave it, with today's behind every chart.
// Its checks are of today's targets, whatever the patch concedes.
func (a *Arena) TriedPage(ctx context.Context, patch game.Patch, focus Focus) (report.With[Page], error) {
	numbers := patch
	numbers.Concession = game.Concession{}
	patched, err := a.Patched(numbers)
	if err != nil {
		return report.With[Page]{}, err
	}
	focus.Dragging = true // No single fix is looked for.
	page, err := (&Arena{patched}).Page(ctx, focus)
	if err != nil || a.Len() < 2 {
		return page, err
	}
	today, err := a.Page(ctx, focus)
	if err != nil {
		return page, err
	}
	page.Report = page.Ghosted(today.Report)
	if grid, shown := page.Block(HeatMapID); shown {
		readOutToday(grid.Chart.Heat)
	}

	// Side effects take longer than charts do, so they wait for their own tab.
	if focus.Part == SideEffects {
		proposal, err := a.Propose(ctx, patch)
		if err != nil {
			return page, err
		}
		page.Blocks = slices.Concat([]report.Block{sideEffectsTable(nil)}, proposal.Blocks)
	}
	conceded, err := a.Patched(patch)
	if err != nil {
		return page, err
	}
	checks, err := conceded.Checks(ctx)
	if !focus.Part.HasOwnVerdict() {
		page.Verdict = triedVerdict(patch, checks)
	}
	return page, err
}

// readOutToday adds a cell's note of today's figure to its read-out, as a large grid has no room to write it.
func readOutToday(heat *report.HeatMap) {
	describe := heat.Describe
	heat.Describe = func(at report.GridPlace) string {
		if was, changed := strings.CutPrefix(heat.Cells[at.Row][at.Column].Note, "was "); changed {
			return describe(at) + "\nToday this cell is " + was
		}
		return describe(at)
	}
}

// triedVerdict reads "3 changes meet 2 of 3 targets". The checks are those after the patch.
func triedVerdict(patch game.Patch, checks []game.Check) report.Verdict {
	subject := report.Count(patch.Len(), "change meets", "changes meet")
	if patch.Len() == 0 {
		subject = "Today’s roster meets"
	}
	misses := missed(checks)
	v := report.Verdict{Tone: report.Good, Headline: subject + " every target"}
	var details []string
	switch {
	case len(checks) == 0:
		v = report.Verdict{Headline: "The roster with " + report.Count(patch.Len(), "change", "changes")}
	case len(misses) > 0:
		met, total := tally(checks)
		v = report.Verdict{Tone: report.Warning, Headline: fmt.Sprintf("%s %s of %s", subject, report.Thousands(int64(met)), total)}
		details = append(details, furthestOff(misses))
	case len(patch.Concession.Widen) > 0:
		v = report.Verdict{Tone: report.Warning, Headline: subject + " the targets, once they are widened"}
	case len(patch.Concession.Drop) > 0:
		v = report.Verdict{Tone: report.Warning, Headline: subject + " the targets that are left"}
	case unmetWishes(checks) != "":
		v.Headline += " that must hold"
		details = append(details, unmetWishes(checks))
	}
	v.Detail = strings.TrimSpace(strings.Join(append(details, largestMove(patch)), " "))
	return v
}

// tally counts the targets that must hold and are met. Where there is only one, it counts its cases. total reads "3 targets".
func tally(checks []game.Check) (met int, total string) {
	required := required(checks)
	if met, cases := required[0].Tally(); len(required) == 1 && cases > 1 {
		return met, "the target’s " + report.Count(cases, "case", "cases")
	}
	return len(required) - len(missed(required)), report.Count(len(required), "target", "targets")
}

// largestMove reads "The largest move is 17%." It is empty if there is no change, or one from 0.
func largestMove(patch game.Patch) string {
	largest := 0.0
	for _, c := range changesOf(patch) {
		largest = max(largest, math.Abs(c.growth()))
	}
	if largest == 0 || math.IsInf(largest, 0) {
		return ""
	}
	return "The largest move is " + project.Percent.Format(max(1, math.Round(largest*100))/100) + "."
}

// BestSoFar words the best roster of a search that is still running.
func BestSoFar(best game.Candidate) string {
	changes := report.Count(best.Patch.Len(), "change", "changes")
	if !best.MeetsTargets {
		if best.WorstMiss >= 1 {
			return "Closest so far: " + changes + ", still far from a target."
		}
		return "Closest so far: " + changes + ", up to " + project.Percent.Format(math.Ceil(best.WorstMiss*1000)/1000) + " off target."
	}
	return "Best so far: on target with " + changes + ". " + largestMove(best.Patch)
}
