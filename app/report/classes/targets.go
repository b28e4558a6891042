package classes

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
)

// BonusName reads "Destroyer deals ×1.3 to Battleship".
func BonusName(b project.Bonus) string {
	return fmt.Sprintf("%s deals %s to %s", cmp.Or(b.Attacker, b.AttackType), project.Times.Format(b.Multiplier), cmp.Or(b.Defender, b.ArmourType))
}

// missed lists the targets that are missed. A wish is never one of them.
func missed(checks []game.Check) []game.Check {
	return slices.DeleteFunc(slices.Clone(checks), func(c game.Check) bool { return !c.Fails() })
}

// required lists the targets that must hold.
func required(checks []game.Check) []game.Check {
	return slices.DeleteFunc(slices.Clone(checks), func(c game.Check) bool { return c.Target.IfPossible })
}

// unmetWishes is a sentence on the wishes that are not met, or is empty.
func unmetWishes(checks []game.Check) string {
	for _, c := range checks {
		if !c.Met && c.Target.IfPossible && !c.Unknown() {
			return fmt.Sprintf("“%s” was asked for only if possible, and is not met: at worst %s.", TargetName(c.Target), worstWords(c))
		}
	}
	return ""
}

// FirstShotOnly lists the targets that are met only thanks to who fires first.
func FirstShotOnly(checks []game.Check) []game.Check {
	return slices.DeleteFunc(slices.Clone(checks), func(c game.Check) bool { return !c.Met || !c.FirstShotOnly })
}

func firstShotWarnings(checks []game.Check) []string {
	var warnings []string
	for _, c := range FirstShotOnly(checks) {
		warnings = append(warnings, fmt.Sprintf("%s: the counter is only the first shot. Firing second, the favourite wins %s. Requiring true counters (true_counters = true) rules this out.",
			TargetName(c.WorstPart().Target), project.Chance.Format(c.WinFiringSecond)))
	}
	return warnings
}

// Standing is how the roster does on all its targets.
type Standing struct {
	Checks []game.Check
	// Fix, if set, is one change that would meet every target.
	Fix *game.Patch

	advice   string
	unfought []string // the encounters that have a target, and nobody on one side
}

// standing judges the targets and, if asked to, looks for a single change that meets them.
func (a *Arena) standing(ctx context.Context, findFix bool) (Standing, error) {
	checks, err := a.Checks(ctx)
	s := Standing{Checks: checks, advice: a.luckAdvice(checks), unfought: a.Roster().UnfoughtTargets()}
	if err != nil || !findFix || len(missed(checks)) == 0 || slices.ContainsFunc(checks, game.Check.Unknown) {
		return s, err
	}
	s.Fix = a.QuickFix(ctx)
	return s, ctx.Err()
}

func (s Standing) isEmpty() bool { return len(s.Checks)+len(s.unfought) == 0 }

// verdict names the next step only to a designer who is editing, and can take it.
func (s Standing) verdict(editing bool) report.Verdict {
	var whenMet, whenMissed string
	if editing {
		whenMet, whenMissed = "The stats are ready to export.", " Balance finds the smallest change that meets every target."
	}
	total, misses := len(s.Checks), missed(s.Checks)
	if len(s.unfought) > 0 {
		return report.Verdict{
			Tone: report.Warning, Headline: report.Count(len(s.unfought), "target", "targets") + " cannot be checked",
			Detail: "The encounter “" + s.unfought[0] + "” has nobody on one side. Add a class to that side, or delete the target.",
		}
	}
	if len(misses) == 0 {
		v := report.Verdict{Tone: report.Good, Headline: fmt.Sprintf("All %d targets are met", total), Detail: whenMet}
		if total == 1 {
			v.Headline = "The target is met"
		}
		if wishes := unmetWishes(s.Checks); wishes != "" {
			v.Headline, v.Detail = "Every target that must hold is met", wishes
		}
		if weak := FirstShotOnly(s.Checks); len(weak) > 0 {
			v.Tone, v.Headline = report.Warning, v.Headline+", but the first shot decides"
			v.Detail = fmt.Sprintf("In %s the favourite wins no more than half when it fires second.", report.Count(len(weak), "matchup", "matchups"))
		}
		return v
	}
	first := misses[0]
	if misses = slices.DeleteFunc(misses, game.Check.Unknown); len(misses) == 0 {
		return report.Verdict{
			Tone: report.Warning, Headline: report.Count(len(missed(s.Checks)), "target", "targets") + " cannot be checked",
			Detail: "“" + TargetName(first.Target) + "” rests on a fight that is too large to work out.",
		}
	}
	total = len(required(s.Checks))
	v := report.Verdict{Tone: report.Warning, Headline: fmt.Sprintf("%d of %d targets are missed", len(misses), total)}
	switch {
	case total == 1:
		v.Headline = "The target is missed"
		if met, cases := misses[0].Tally(); cases > 1 {
			v.Headline += fmt.Sprintf(" in %s of %s cases", report.Thousands(int64(cases-met)), report.Thousands(int64(cases)))
		}
	case len(misses) == 1:
		v.Headline = fmt.Sprintf("1 of %d targets is missed", total)
	}
	if s.Fix != nil {
		v.Detail = changesOf(*s.Fix)[0].String() + " meets every target."
		return v
	}
	v.Detail = cmp.Or(s.advice, furthestOff(misses)+whenMissed)
	return v
}

// furthestOff is a sentence on the worst of some targets that are missed.
func furthestOff(misses []game.Check) string {
	worst := slices.MaxFunc(misses, func(x, y game.Check) int { return cmp.Compare(relativeMiss(x), relativeMiss(y)) })
	return "Furthest off: " + worstWords(worst) + "."
}

func relativeMiss(c game.Check) float64 { return c.Target.Relative(math.Abs(OffBy(c))) }

// targetsTable has a column for the results before a change, if they are given.
// A target that asks for several things has the result of its worst, which the last column names.
func targetsTable(checks, before []game.Check) report.Block {
	t := &report.Table{Columns: []report.Column{{Key: "target", Heading: "Target"}, {Key: "wanted", Heading: "Wanted"}}}
	if before == nil {
		t.Columns = append(t.Columns, report.Column{Key: "tolerance", Heading: "Give or take"}, report.Column{Key: "actual", Heading: "Actual"})
	} else {
		t.Columns = append(t.Columns, report.Column{Key: "before", Heading: "Before"}, report.Column{Key: "actual", Heading: "After"})
	}
	t.Columns = append(t.Columns,
		report.Column{Key: "win_firing_second", Heading: "Firing second"}, report.Column{Key: "status", Heading: "Status"},
		report.Column{Key: "worst", Heading: "Worst case"})
	for i, c := range checks {
		wanted, toleranceOrBefore := wantedCells(c)
		if before != nil {
			toleranceOrBefore = report.Number(before[i].Actual, c.Unit())
		}
		var firingSecond, worst report.Cell
		if c.Target.Measure == project.Win && c.Target.Encounter == "" && c.Target.Aim().Min >= 0.5 {
			firingSecond = report.Number(c.WinFiringSecond, project.Chance)
		}
		if len(c.Parts) > 1 {
			worst = report.Text(TargetName(c.WorstPart().Target))
		}
		status, tone := Status(c)
		t.Add(
			report.Text(TargetName(c.Target)),
			wanted,
			toleranceOrBefore,
			report.Number(c.Actual, c.Unit()),
			firingSecond,
			report.Text(status).Toned(tone),
			worst,
		)
	}
	dropIfEmpty(t, "win_firing_second")
	dropIfEmpty(t, "worst")
	return report.Block{ID: TargetsID, Title: "Targets", Table: t}
}

// wantedCells returns a target's value and tolerance as numbers or, if it has more to it, in words.
func wantedCells(c game.Check) (wanted, tolerance report.Cell) {
	t := c.Target
	if t.HasBand || t.IfPossible || !t.At.IsEmpty() {
		return report.Text(TargetBand(t, c.Clock)), report.Cell{}
	}
	unit := t.Measure.Typed(c.Clock).Unit
	return report.Number(t.Measure.ToTyped(c.Clock, t.Value), unit), report.Number(t.Tolerance, unit)
}

// dropIfEmpty removes a column that has nothing in it.
func dropIfEmpty(t *report.Table, key string) {
	column := t.ColumnIndex(key)
	if !slices.ContainsFunc(t.Rows, func(row []report.Cell) bool { return row[column] != report.Cell{} }) {
		t.DeleteColumn(column)
	}
}

// TargetResults is whether a roster meets its targets.
type TargetResults struct {
	OK      bool           `json:"ok"`
	Targets []TargetRecord `json:"targets"`
}

// Targets reports whether the roster meets its targets.
func (a *Arena) Targets(ctx context.Context) (report.With[TargetResults], error) {
	s, err := a.standing(ctx, true)
	if err != nil {
		return report.With[TargetResults]{}, err
	}
	r := report.Report{
		Title: "Targets", Verdict: s.verdict(false), Blocks: []report.Block{targetsTable(s.Checks, nil)},
		Warnings: append(a.benchedTargets(s.Checks), firstShotWarnings(s.Checks)...),
	}
	if s.isEmpty() {
		r.Verdict = report.Verdict{Headline: "There are no targets to check"}
		r.Warnings = append(r.Warnings, "Nothing was checked, as there are no targets.")
	}
	return report.WithResult(r, TargetResults{len(missed(s.Checks))+len(s.unfought) == 0, targetRecords(s.Checks)}), nil
}

// luckAdvice explains why a target for a win chance may be out of reach, or is empty.
func (a *Arena) luckAdvice(checks []game.Check) string {
	missesWinChance := func(c game.Check) bool { return c.Fails() && !c.Unknown() && c.Target.Measure == project.Win }
	if a.Roster().Luckless() && slices.ContainsFunc(checks, missesWinChance) {
		return "These classes never miss, so each fight is a certain win or loss. Ask for HP left or time to kill, not a win chance."
	}
	return ""
}

func (a *Arena) benchedTargets(checks []game.Check) []string {
	if skipped := len(a.Roster().Targets) - len(checks) - len(a.Roster().UnfoughtTargets()); skipped > 0 {
		return []string{report.Count(skipped, "target is", "targets are") + " left out, for want of classes in play."}
	}
	return nil
}
