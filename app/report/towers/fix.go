package towers

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ballast/app/game/defence"
	"ballast/app/report"
)

// ChangesID is the table of what Fix it would change.
const ChangesID = "turret-changes"

// The statuses of a [Fix].
const (
	Solved    = "solved"
	Undecided = "undecided"
)

// Fix is what Fix it found.
type Fix struct {
	Status  string   `json:"status"`
	Changes []Change `json:"changes"`
	Games   int      `json:"games"`  // for each pair, in the test that the changes pass
	Trials  int      `json:"trials"` // changes that were put to the test

	Patch defence.TurretPatch `json:"-"`
	// Before is the test of the level as it is, unless time ran out during it.
	// After is the test with the changes, if they solve it.
	Before, After *report.With[Variety] `json:"-"`
}

// Change is a new value for one stat, which is named by its key in the project file.
type Change struct {
	Turret string  `json:"turret"`
	Stat   string  `json:"stat"`
	Before float64 `json:"before"`
	After  float64 `json:"after"`
}

// FixIt reports on the search for a change of turrets after which the variety test passes.
func FixIt(ctx context.Context, l *defence.Level, settings defence.FixSettings) (report.With[Fix], error) {
	found, err := l.Fix(ctx, settings)
	if err != nil {
		return report.With[Fix]{}, err
	}
	fix := Fix{Status: Undecided, Changes: []Change{}, Games: settings.Games, Trials: found.Trials, Patch: found.Patch}
	if len(found.Before.Subsets) > 0 {
		fix.Before = new(varietyReport(l, found.Before, settings.Games))
	}
	if !found.Solved {
		return report.WithResult(levelReport(l, undecided(found, fix.Before)), fix), nil
	}
	fix.Status, fix.After = Solved, new(varietyReport(l, found.After, settings.Games))
	if len(found.Patch) == 0 {
		passes := report.Verdict{Tone: report.Good, Headline: "The level passes as it is", Detail: fix.After.Verdict.Detail}
		return report.WithResult(levelReport(l, passes), fix), nil
	}
	for _, c := range found.Patch {
		fix.Changes = append(fix.Changes, Change{c.Turret, c.Field.Key, c.Before, c.After})
	}
	r := levelReport(l, solved(found.Patch, settings.Games), changeTable(found.Patch))
	if before, after := found.Before.Careful, found.After.Careful; before.Won && !after.Won {
		r.Verdict.Tone = report.Warning
		r.Verdict.Detail = fmt.Sprintf("But the careful player’s build order then loses in wave %d, though another wins: plan the waves again, or change the order. %s",
			after.Survived+1, r.Verdict.Detail)
	}
	(*warnings)(&r.Warnings).otherLevels(l, found.Patch)
	return report.WithResult(r, fix), nil
}

// ChangeLines words a patch for a list, in its own order.
func ChangeLines(patch defence.TurretPatch) (lines []report.ChangeLine) {
	for _, c := range patch {
		stat := strings.ToLower(c.Field.Label)
		sentence := fmt.Sprintf("%s’s %s goes from %s to %s", c.Turret, stat, c.Field.Format(c.Before), c.Field.Format(c.After))
		lines = append(lines, report.NewChangeLine(c.Turret+" "+stat, c.Field.Unit, c.Before, c.After, sentence))
	}
	return lines
}

// Trying tells of a patch that a search is putting to the test: "Trying Mortar damage 36 → 24…".
func Trying(patch defence.TurretPatch) string {
	var changes []string
	for _, line := range ChangeLines(patch) {
		changes = append(changes, line.What+" "+line.Values)
	}
	return "Trying " + report.List(changes) + "…"
}

func solved(patch defence.TurretPatch, games int) report.Verdict {
	headline := fmt.Sprintf("With %d changes, the variety test passes", len(patch))
	if c := patch[0]; len(patch) == 1 {
		headline = fmt.Sprintf("With %s’s %s at %s, the variety test passes", c.Turret, strings.ToLower(c.Field.Label), c.Field.Format(c.After))
	}
	return report.Verdict{Tone: report.Good, Headline: headline, Detail: fmt.Sprintf(
		"This is simulated, not proved: in %s a pair no one or two types won, and all together did. "+
			"It is the smallest change found, so a longer test, or a clever player, may still win.", report.Count(games, "game", "games"))}
}

func undecided(found defence.Remedy, before *report.With[Variety]) report.Verdict {
	v := report.Verdict{Tone: report.Warning, Headline: "No change was found that passes the variety test"}
	switch {
	case before == nil:
		v.Detail = "Time ran out during the first test. Allow more time, or fewer games."
	case len(before.Result.Types) <= 2:
		v.Detail = "The level offers no third type of turret, so any win is a win with one or two. Add more turrets."
	case found.Movable == 0:
		v.Detail = "Every stat is locked. Unlock those that may change."
	case found.TimedOut:
		v.Detail = fmt.Sprintf("Time ran out after %s. Allow more time, or do it by hand. %s",
			report.Count(found.Trials, "simulated trial", "simulated trials"), before.Verdict.Detail)
	default:
		v.Detail = "The search is simulated and does not prove that there is none. Widen the limits, unlock stats, or change the waves. " + before.Verdict.Detail
	}
	return v
}

func changeTable(patch defence.TurretPatch) report.Block {
	t := &report.Table{Columns: []report.Column{
		column("turret", "Turret"), column("stat", "Stat"), column("before", "Before"), column("after", "After"),
	}}
	for _, c := range patch {
		before, after := report.Number(c.Before, c.Field.Unit), report.Number(c.After, c.Field.Unit)
		t.Add(report.Text(c.Turret), report.Text(c.Field.Label), before, after)
	}
	return report.Block{ID: ChangesID, Title: "Changes", Table: t}
}

// otherLevels names those that a patch touches too.
func (w *warnings) otherLevels(l *defence.Level, patch defence.TurretPatch) {
	var others []string
	for _, level := range l.Design.Levels {
		sells := func(c defence.TurretChange) bool { return level.Allows(c.Turret) }
		if level.Name != l.Source.Name && slices.ContainsFunc(patch, sells) {
			others = append(others, level.Name)
		}
	}
	if len(others) > 0 {
		w.add("Turrets are shared, so this also changes %s, which Fix it has not tested.", report.List(others))
	}
}
