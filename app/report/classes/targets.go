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

// TargetName reads "Battleship beats Cruiser".
func TargetName(t project.Target) string {
	opponent := cmp.Or(t.Against, "the rest")
	switch t.Measure {
	case project.HPLeft:
		return t.Class + "’s HP left v " + opponent
	case project.TimeToKill:
		return t.Class + " kills " + opponent
	}
	return t.Class + " beats " + opponent
}

// TargetBand reads "60% ± 0.5".
func TargetBand(t project.Target) string {
	tolerance := t.Tolerance
	if t.Measure != project.TimeToKill {
		tolerance *= 100
	}
	return project.Measures[t.Measure].Format(t.Value) + " ± " + project.Decimal(tolerance)
}

// BonusName reads "Destroyer deals ×1.3 to Battleship".
func BonusName(b project.Bonus) string {
	return fmt.Sprintf("%s deals %s to %s", cmp.Or(b.Attacker, b.AttackType), project.Times.Format(b.Multiplier), cmp.Or(b.Defender, b.ArmourType))
}

func offBy(c game.Check) float64 { return c.Actual - c.Target.Value }

// Status reads "on target" or "5.8 points over".
func Status(c game.Check) (string, report.Tone) {
	off := math.Abs(offBy(c))
	side := "over"
	if offBy(c) < 0 {
		side = "under"
	}
	switch {
	case c.OutOfTime:
		return "not worked out in time", report.Warning
	case c.Unknown():
		return "too large to work out", report.Warning
	case c.Met && c.FirstShotOnly:
		return "met by the first shot", report.Warning
	case c.Met:
		return "on target", report.Good
	case off <= c.Target.Tolerance:
		return "only by the first shot", report.Warning
	case math.IsInf(off, 0):
		return "cannot kill", report.Warning
	case c.Target.Measure == project.TimeToKill:
		return project.Figure.Format(off) + " s " + side, report.Warning
	case off-c.Target.Tolerance < 0.0005: // One decimal would make it look like the edge.
		return fmt.Sprintf("%.2f points %s", off*100, side), report.Warning
	}
	return fmt.Sprintf("%.1f points %s", off*100, side), report.Warning
}

func missed(checks []game.Check) []game.Check {
	return slices.DeleteFunc(slices.Clone(checks), func(c game.Check) bool { return c.Met })
}

// FirstShotOnly lists the targets that are met only thanks to who fires first.
func FirstShotOnly(checks []game.Check) []game.Check {
	return slices.DeleteFunc(slices.Clone(checks), func(c game.Check) bool { return !c.Met || !c.FirstShotOnly })
}

func firstShotWarnings(checks []game.Check) []string {
	var warnings []string
	for _, c := range FirstShotOnly(checks) {
		warnings = append(warnings, fmt.Sprintf("%s: the counter is only the first shot. Firing second, the favourite wins %s. Requiring true counters (true_counters = true) rules this out.",
			TargetName(c.Target), project.Chance.Format(c.WinFiringSecond)))
	}
	return warnings
}

// Standing is how the roster does on all its targets.
type Standing struct {
	Checks []game.Check
	// Fix, if set, is one change that would meet every target.
	Fix *game.Patch

	advice string
}

// standing judges the targets and, if asked to, looks for a single change that meets them.
func (a *Arena) standing(ctx context.Context, findFix bool) (Standing, error) {
	checks, err := a.Checks(ctx)
	s := Standing{Checks: checks, advice: a.luckAdvice(checks)}
	if err != nil || !findFix || len(missed(checks)) == 0 || slices.ContainsFunc(checks, game.Check.Unknown) {
		return s, err
	}
	s.Fix = a.QuickFix(ctx)
	return s, ctx.Err()
}

// verdict names the next step only to a designer who is editing, and can take it.
func (s Standing) verdict(editing bool) report.Verdict {
	var whenMet, whenMissed string
	if editing {
		whenMet, whenMissed = "The stats are ready to export.", " Balance finds the smallest change that meets every target."
	}
	total, misses := len(s.Checks), missed(s.Checks)
	if len(misses) == 0 {
		v := report.Verdict{Tone: report.Good, Headline: fmt.Sprintf("All %d targets are met", total), Detail: whenMet}
		if total == 1 {
			v.Headline = "The target is met"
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
	v := report.Verdict{Tone: report.Warning, Headline: fmt.Sprintf("%d of %d targets are missed", len(misses), total)}
	switch {
	case total == 1:
		v.Headline = "The target is missed"
	case len(misses) == 1:
		v.Headline = fmt.Sprintf("1 of %d targets is missed", total)
	}
	if s.Fix != nil {
		v.Detail = changesOf(*s.Fix)[0].String() + " meets every target."
		return v
	}
	worst := slices.MaxFunc(misses, func(x, y game.Check) int { return cmp.Compare(relativeMiss(x), relativeMiss(y)) })
	status, _ := Status(worst)
	v.Detail = cmp.Or(s.advice, fmt.Sprintf("Furthest off: %s, %s.%s", TargetName(worst.Target), status, whenMissed))
	return v
}

func relativeMiss(c game.Check) float64 { return c.Target.Relative(math.Abs(offBy(c))) }

// targetsTable has a column for the results before a change, if they are given.
func targetsTable(checks, before []game.Check) report.Block {
	t := &report.Table{Columns: []report.Column{{Key: "target", Heading: "Target"}, {Key: "wanted", Heading: "Wanted"}}}
	if before == nil {
		t.Columns = append(t.Columns, report.Column{Key: "tolerance", Heading: "Give or take"}, report.Column{Key: "actual", Heading: "Actual"})
	} else {
		t.Columns = append(t.Columns, report.Column{Key: "before", Heading: "Before"}, report.Column{Key: "actual", Heading: "After"})
	}
	t.Columns = append(t.Columns, report.Column{Key: "win_firing_second", Heading: "Firing second"}, report.Column{Key: "status", Heading: "Status"})
	const secondColumn = 4
	for i, c := range checks {
		unit, shown := project.Measures[c.Target.Measure].Unit, c.Target.Measure.Shown()
		third, second := report.Number(c.Target.Tolerance, unit), report.Cell{}
		if before != nil {
			third = report.Number(before[i].Actual, shown)
		}
		if c.Target.Measure == project.Win && c.Target.Value >= 0.5 {
			second = report.Number(c.WinFiringSecond, project.Chance)
		}
		status, tone := Status(c)
		t.Add(report.Text(TargetName(c.Target)), report.Number(c.Target.Value, unit), third, report.Number(c.Actual, shown), second, report.Text(status).Toned(tone))
	}
	if !t.IsNumeric(secondColumn) {
		t.Columns = slices.Delete(t.Columns, secondColumn, secondColumn+1)
		for i, row := range t.Rows {
			t.Rows[i] = slices.Delete(row, secondColumn, secondColumn+1)
		}
	}
	return report.Block{ID: "targets", Title: "Targets", Table: t}
}

// TargetResults is whether a roster meets its targets.
type TargetResults struct {
	OK      bool            `json:"ok"`
	Targets []report.Object `json:"targets"`
}

func targetRecords(checks []game.Check) []report.Object {
	records := make([]report.Object, len(checks))
	for i, c := range checks {
		var against, win, second any // Null where they do not apply.
		if c.Target.Against != "" {
			against = c.Target.Against
		}
		if c.Target.Measure == project.Win {
			win, second = c.Target.Value, report.OrNull(c.WinFiringSecond)
		}
		records[i] = report.Object{{Key: "class", Value: c.Target.Class}, {Key: "against", Value: against}, {Key: "win", Value: win}}
		if c.Target.Measure != project.Win {
			records[i] = append(records[i], report.Member{Key: project.Measures[c.Target.Measure].Key, Value: c.Target.Value})
		}
		records[i] = append(records[i], report.Object{
			{Key: "tolerance", Value: c.Target.Tolerance}, {Key: "actual", Value: report.OrNull(c.Actual)}, {Key: "met", Value: c.Met},
			{Key: "win_firing_second", Value: second}, {Key: "first_shot_only", Value: c.FirstShotOnly},
		}...)
	}
	return records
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
	if len(s.Checks) == 0 {
		r.Verdict = report.Verdict{Headline: "There are no targets to check"}
		r.Warnings = append(r.Warnings, "Nothing was checked, as there are no targets.")
	}
	return report.WithResult(r, TargetResults{len(missed(s.Checks)) == 0, targetRecords(s.Checks)}), nil
}

// luckAdvice explains why a target for a win chance may be out of reach, or is empty.
func (a *Arena) luckAdvice(checks []game.Check) string {
	if a.Roster().Luckless() && slices.ContainsFunc(checks, func(c game.Check) bool { return !c.Met && !c.Unknown() && c.Target.Measure == project.Win }) {
		return "These classes never miss, so each fight is a certain win or loss. Ask for HP left or time to kill, not a win chance."
	}
	return ""
}

func (a *Arena) benchedTargets(checks []game.Check) []string {
	if skipped := len(a.Roster().Targets) - len(checks); skipped > 0 {
		return []string{report.Count(skipped, "target is", "targets are") + " left out, for want of classes in play."}
	}
	return nil
}
