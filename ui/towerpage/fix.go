package towerpage

import (
	"context"
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/towers"
	"ballast/solver/tower"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// fixer is the Fix it button, and its proposal. The Variety tab shows the test
// with the proposal's changes, while the project stays as it is until Apply.
type fixer struct {
	tab       *variety
	job       *page.JobButton
	button    *fyne.Container
	timeLimit time.Duration

	section, choices *fyne.Container
	changes          *look.Text
	preview          *form.Tick

	// found is the last search's result, for the design that the tab has tested. It is nil once that is dropped.
	found *report.With[towers.Fix]
}

func newFixer(v *variety) *fixer {
	f := &fixer{tab: v, timeLimit: defence.DefaultFixTime, changes: look.Body("").Wrapped()}
	start := look.NewButton(look.Outline, "Fix it", f.run).
		Helped("Look for the smallest change of turrets after which the test passes. Nothing changes until you apply it.")
	f.job = v.page.env.NewJobButton(start, "Searching…")
	more := look.IconButton(theme.SettingsIcon(), "How Fix it searches, and what it may change.", nil)
	more.OnTapped = func() { more.ShowMenu(f.settingItems()...) }
	f.button = look.Row(6, look.Grow(1, f.job.View), more)
	f.preview = form.NewTick("Show the test with it", "Untick this to see the test of the turrets as they are.", func(bool) { v.page.refresh() })
	f.choices = look.Column(6, f.preview, look.Row(6,
		look.Grow(1, look.NewButton(look.Outline, "Discard", f.discard).Helped("Leave the turrets as they are.")),
		look.Grow(1, look.NewButton(look.Primary, "Apply", f.apply).Helped("Change the turrets. Undo takes it back."))))
	limits := look.Link("Locks and limits", f.openLimits).Helped("Keep Fix it off a stat, or within a range.")
	f.section = look.Section(look.Heading("Proposal"), []fyne.CanvasObject{limits}, f.changes, f.choices)
	return f
}

func (f *fixer) settingItems() []*fyne.MenuItem {
	limit := func(label string, limit time.Duration) *fyne.MenuItem {
		return &fyne.MenuItem{Label: "Search for up to " + label, Checked: f.timeLimit == limit, Action: func() { f.timeLimit = limit }}
	}
	return []*fyne.MenuItem{
		limit("10 seconds", 10*time.Second), limit("a minute", time.Minute), limit("10 minutes", 10*time.Minute),
		fyne.NewMenuItemSeparator(), fyne.NewMenuItem("Locks and limits…", f.openLimits),
	}
}

func (f *fixer) openLimits() {
	first := ""
	if f.proposing() {
		first = f.found.Result.Patch[0].Turret
	}
	openLimits(f.tab.page, first)
}

// proposing reports whether there are changes to apply.
func (f *fixer) proposing() bool { return f.found != nil && len(f.found.Result.Patch) > 0 }

// previewing reports whether the tab is to show the test with those changes.
func (f *fixer) previewing() bool { return f.proposing() && f.preview.Checked }

func (f *fixer) run() {
	t := f.tab.page
	if !t.env.FinishTyping() {
		return
	}
	f.tab.job.Cancel()
	f.found = nil
	asked := f.tab.now()
	settings := defence.FixSettings{Games: max(f.tab.games, tower.FixGames), TimeLimit: f.timeLimit}
	runOnLevel(t, f.job, "Cannot fix the level", func(ctx context.Context, l *defence.Level, progress func(float64)) (report.With[towers.Fix], error) {
		settings.Progress = progress
		settings.OnTrial = func(patch defence.TurretPatch) { t.env.Runner.Post(func() { f.showTrial(ctx, patch) }) }
		return towers.FixIt(ctx, l, settings)
	}, func(found report.With[towers.Fix]) {
		if before := found.Result.Before; before != nil {
			f.tab.keep(*before, asked)
			f.found = &found
			f.preview.SetValue(true)
		} else {
			t.env.Ask(found.Verdict.Headline, found.Verdict.Detail, page.Answer{Text: "OK"})
		}
		t.refresh()
	})
	t.refresh()
}

// showTrial tells what a search that is still running is about to test.
func (f *fixer) showTrial(search context.Context, patch defence.TurretPatch) {
	if search.Err() == nil {
		f.tab.page.env.Say("Trying " + strings.Join(describe(patch), "; ") + "…")
	}
}

func describe(patch defence.TurretPatch) []string {
	lines := make([]string, len(patch))
	for i, c := range patch {
		lines[i] = towers.DescribeChange(c)
	}
	return lines
}

// show offers the proposal only while the design is the one that it was found for.
func (f *fixer) show(upToDate bool) {
	look.ShowIf(f.section, upToDate && f.proposing())
	if f.proposing() {
		f.changes.SetText(strings.Join(describe(f.found.Result.Patch), "\n"))
	}
}

func (f *fixer) discard() {
	f.found = nil
	f.tab.page.refresh()
}

func (f *fixer) apply() {
	t, fix := f.tab.page, f.found.Result
	if t.env.Edit("apply the proposal", func(p *project.Project) { fix.Patch.Apply(&p.Defence) }) {
		f.tab.keep(*fix.After, f.tab.now())
		t.refresh()
		t.env.Say(fmt.Sprintf("Changed %s. Undo takes it back.", report.Count(len(fix.Patch), "stat", "stats")))
	}
}
