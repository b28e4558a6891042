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

const (
	// fragileSwing is the change in a result, for one step of one stat, above which it is fragile.
	fragileSwing = 0.10
	// drasticChange is the share of a stat by which it can move and leave its class recognisable.
	drasticChange = 0.5
	// listedSideEffects is how many are shown, largest first.
	listedSideEffects = 40
)

// The tables of a proposal's targets and side effects.
const (
	TargetsID     = "targets"
	SideEffectsID = "side-effects"
)

// Proposal is a patch with all that it would do.
type Proposal struct {
	Title string
	Patch game.Patch
	// Checks are the targets after the patch.
	Checks []game.Check
	// Blocks are tables: the changes, the targets, and side effects if there are any.
	Blocks   []report.Block
	Warnings []string
	// Fragile and Drastic each have a warning.
	Fragile, Drastic bool

	after    project.Roster
	distance float64
}

// Summary reads "3 stats change, fragile".
func (p Proposal) Summary() string {
	parts := []string{report.Count(p.Patch.Len(), "stat changes", "stats change")}
	if misses := len(missed(p.Checks)); misses > 0 {
		parts = append(parts, fmt.Sprint(misses, " missed"))
	}
	if len(FirstShotOnly(p.Checks)) > 0 {
		parts = append(parts, "first shot")
	}
	if p.Drastic {
		parts = append(parts, "drastic")
	}
	if p.Fragile {
		parts = append(parts, "fragile")
	}
	return strings.Join(parts, ", ")
}

// Propose describes what a patch would do. If ctx reaches a deadline first, it
// makes do with the fights that are known, and says so.
func (a *Arena) Propose(ctx context.Context, patch game.Patch) (Proposal, error) {
	trial, err := a.Try(ctx, patch)
	if err != nil {
		return Proposal{}, err
	}
	p := Proposal{
		Patch: patch, Checks: trial.After, after: trial.Roster,
		Blocks:   []report.Block{changesTable(patch), targetsTable(trial.After, trial.Before)},
		Warnings: firstShotWarnings(trial.After),
	}
	if len(trial.SideEffects) > 0 {
		p.Blocks = append(p.Blocks, sideEffectsTable(trial.SideEffects))
	}
	if trial.Swing.Size > fragileSwing {
		p.Fragile = true
		p.Warnings = append(p.Warnings, fragileWarning(trial.Swing))
	}
	changes := changesOf(patch)
	if i := slices.IndexFunc(changes, change.isDrastic); i >= 0 {
		p.Drastic = true
		p.Warnings = append(p.Warnings,
			"Drastic: "+changes[i].String()+" makes it another class. Narrower limits keep each near what it is.")
	}
	if trial.OutOfTime {
		p.Warnings = append(p.Warnings, "Time ran out before all side effects were looked at. Allow more time to see them.")
	}
	return p, nil
}

// isDrastic leaves out the small numbers, such as 1 armour to 2, where any step is a large share.
func (c change) isDrastic() bool {
	return c.from >= 10 && math.Abs(c.to-c.from) > drasticChange*max(c.from, c.to)
}

func sideEffectsTable(shifts []game.Shift) report.Block {
	t := &report.Table{Columns: []report.Column{
		{Key: "matchup", Heading: "Matchup"}, {Key: "before", Heading: "Before"},
		{Key: "after", Heading: "After"}, {Key: "points", Heading: "Points"},
	}}
	caption := "Matchups that have no target of their own, largest change first"
	if len(shifts) == 0 {
		caption = "There are none: no matchup without a target of its own moves by half a point"
	}
	if len(shifts) > listedSideEffects {
		caption += fmt.Sprintf(": the first %d of %s", listedSideEffects, report.Thousands(int64(len(shifts))))
		shifts = shifts[:listedSideEffects]
	}
	for _, s := range shifts {
		t.Add(
			report.Text(s.Class+" v "+s.Against), report.Number(s.Before, project.Chance),
			report.Number(s.After, project.Chance), report.Number(s.By(), project.Points),
		)
	}
	return report.Block{ID: SideEffectsID, Title: "Side effects", Caption: caption, Table: t}
}

func fragileWarning(s game.Swing) string {
	return fmt.Sprintf("Fragile: one step (%s) of %s’s %s swings its fight with %s by %.0f points.",
		s.Stat.Format(s.Step), s.Class, strings.ToLower(s.Stat.Label), s.Against, s.Size*100)
}
