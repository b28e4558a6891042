package classes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
)

const (
	// noticedShift is the least change in a win chance that is listed as a side effect.
	noticedShift = 0.005
	// fragileSwing is the change in a result, for one step of one stat, above which it is fragile.
	fragileSwing = 0.10
	// drasticChange is the share of a stat by which it can move and leave its class recognisable.
	drasticChange = 0.5
	// listedSideEffects is how many are shown, largest first.
	listedSideEffects = 40
)

// Proposal is a patch with all that it would do.
type Proposal struct {
	Title string
	Patch Patch
	// Checks are the targets after the patch.
	Checks []Check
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

// Propose works out what a patch would do. If ctx reaches a deadline first, it
// makes do with the fights that are known, and says so.
func (a *Arena) Propose(ctx context.Context, patch Patch) (Proposal, error) {
	design := a.design.Clone()
	patch.Apply(&design.Roster)
	after, err := NewArena(design, a.memo)
	if err != nil {
		return Proposal{}, err
	}
	// The old stats are judged by the new targets, so that the rows match.
	unpatched := *a
	unpatched.design.Targets = design.Targets
	before, err := unpatched.Checks(ctx)
	if isFault(err) {
		return Proposal{}, err
	}
	p := Proposal{Patch: patch, after: design.Roster}
	if p.Checks, err = after.Checks(ctx); isFault(err) {
		return Proposal{}, err
	}
	p.Blocks, p.Warnings = []report.Block{patch.table(), targetsTable(p.Checks, before)}, firstShotWarnings(p.Checks)
	if patch.Len() == 0 {
		return p, nil
	}
	effects, err := a.sideEffects(ctx, after)
	if isFault(err) {
		return Proposal{}, err
	}
	if err == nil && len(effects.Table.Rows) > 0 {
		p.Blocks = append(p.Blocks, effects)
	}
	if warning := after.fragility(ctx, patch); warning != "" {
		p.Fragile, p.Warnings = true, append(p.Warnings, warning)
	}
	if i := slices.IndexFunc(patch.changes(), change.isDrastic); i >= 0 {
		p.Drastic, p.Warnings = true, append(p.Warnings, "Drastic: "+patch.changes()[i].String()+" makes it another class. Narrower limits keep each near what it is.")
	}
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		p.Warnings = append(p.Warnings, "Time ran out before all side effects were looked at. Allow more time to see them.")
		return p, nil
	}
	return p, ctx.Err()
}

// isFault is true of any error but running out of time.
func isFault(err error) bool { return err != nil && !errors.Is(err, context.DeadlineExceeded) }

// isDrastic leaves out the small numbers, such as 1 armour to 2, where any step is a large share.
func (c change) isDrastic() bool {
	return c.from >= 10 && math.Abs(c.to-c.from) > drasticChange*max(c.from, c.to)
}

// sideEffects lists the matchups that move although no target names them.
func (a *Arena) sideEffects(ctx context.Context, after *Arena) (report.Block, error) {
	was, err := a.Matrix(ctx)
	if err != nil {
		return report.Block{}, err
	}
	now, err := after.Matrix(ctx)
	if err != nil {
		return report.Block{}, err
	}
	targeted := map[[2]string]bool{}
	for _, t := range after.design.Targets {
		targeted[[2]string{t.Class, t.Against}], targeted[[2]string{t.Against, t.Class}] = true, true
	}
	shift := func(at [2]int) float64 { return now.Win[at[0]][at[1]] - was.Win[at[0]][at[1]] }
	var moved [][2]int
	for i := range a.Len() {
		for j := i + 1; j < a.Len(); j++ {
			if math.Abs(shift([2]int{i, j})) >= noticedShift && !targeted[[2]string{a.name(i), a.name(j)}] {
				moved = append(moved, [2]int{i, j})
			}
		}
	}
	slices.SortStableFunc(moved, func(x, y [2]int) int { return cmp.Compare(math.Abs(shift(y)), math.Abs(shift(x))) })
	block := report.Block{ID: "side-effects", Title: "Side effects", Caption: "Matchups that have no target of their own, largest change first", Table: &report.Table{Columns: []report.Column{
		{Key: "matchup", Heading: "Matchup"}, {Key: "before", Heading: "Before"}, {Key: "after", Heading: "After"}, {Key: "points", Heading: "Points"},
	}}}
	if len(moved) > listedSideEffects {
		block.Caption += fmt.Sprintf(": the first %d of %s", listedSideEffects, report.Thousands(int64(len(moved))))
	}
	for _, at := range moved[:min(len(moved), listedSideEffects)] {
		i, j := at[0], at[1]
		block.Table.Add(report.Text(a.name(i)+" v "+a.name(j)), report.Number(was.Win[i][j], project.Chance), report.Number(now.Win[i][j], project.Chance), report.Number(shift(at), project.Points))
	}
	return block, nil
}

// fragility words the largest swing that one step of one stat of a patched class
// causes in a matchup that a target covers, if it is over fragileSwing.
func (a *Arena) fragility(ctx context.Context, patch Patch) (warning string) {
	worst, seen := fragileSwing, map[int]bool{}
	for _, change := range patch.Stats {
		i := a.indexOf(change.Class.Identity())
		if seen[i] {
			continue
		}
		seen[i] = true
		for _, j := range a.targetedOpponents(i) {
			if ctx.Err() != nil {
				return ""
			}
			if stat, step, swing := a.largestSwing(ctx, i, j); swing > worst {
				f := stat.Field()
				worst, warning = swing, fmt.Sprintf("Fragile: one step (%s) of %s’s %s swings its fight with %s by %.0f points.", f.Format(step), a.name(i), strings.ToLower(f.Label), a.name(j), swing*100)
			}
		}
	}
	return warning
}

func (a *Arena) targetedOpponents(i int) (opponents []int) {
	for _, t := range a.design.Targets {
		class, inPlay := a.byName[t.Class]
		against, opposed := a.byName[t.Against]
		switch {
		case inPlay && opposed && (class == i || against == i):
			opponents = append(opponents, class+against-i)
		case inPlay && t.Against == "" && class != i:
			opponents = append(opponents, class)
		}
	}
	slices.Sort(opponents)
	return slices.Compact(opponents)
}

// largestSwing tries one step up and down of each of class i's stats that has limits.
func (a *Arena) largestSwing(ctx context.Context, i, j int) (worst project.Stat, step, swing float64) {
	p := a.pair(i, j)
	now, err := p.measure(ctx, project.Win)
	if err != nil {
		return worst, 0, 0
	}
	for stat := range project.Cost {
		limits, value := a.design.LimitsOf(&p.a.class, stat), stat.Field().Of(p.a.class)
		for _, v := range []float64{value - limits.Step, value + limits.Step} {
			if v = project.Tidy(v); limits.Min == limits.Max || stat.Field().Check(v) != nil {
				continue
			}
			if win, err := p.varied(stat, v).measure(ctx, project.Win); err == nil && math.Abs(win-now) > swing {
				worst, step, swing = stat, limits.Step, math.Abs(win-now)
			}
		}
	}
	return worst, step, swing
}
