package towerpage

import (
	"context"

	"fyne.io/fyne/v2"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/towers"
	"ballast/app/task"
	"ballast/solver/tower"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/proposal"
)

// fixer is the Fix it button, and its proposal. The Variety tab shows the test
// with the changes that are ticked, while the project stays as it is until Apply.
type fixer struct {
	tab     *variety
	search  *proposal.Search
	panel   *proposal.Panel
	section *fyne.Container

	// found is the last search's result, for the design that the tab has tested. It is nil once that is dropped.
	found *report.With[towers.Fix]
	// tried is the test with the ticked changes. It is nil while retest works that out.
	tried  *report.With[towers.Variety]
	retest *task.Latest[report.With[towers.Variety]]
	// applying keeps tried while the changes are made, as any change of the design drops the proposal.
	applying *report.With[towers.Variety]
}

func newFixer(v *variety) *fixer {
	f, env := &fixer{tab: v}, v.page.env
	start := look.NewButton(look.Outline, "Fix it", f.lockAndRun).
		Helped("Look for the smallest change of turrets after which the test passes. Nothing changes until you apply it.")
	f.search = proposal.NewSearch(env, start, defence.DefaultFixTime, func() []*fyne.MenuItem {
		return append(f.search.TimeItems(), fyne.NewMenuItemSeparator(), fyne.NewMenuItem("Locks and limits…", f.openLimits))
	})
	f.panel = proposal.NewPanel(env, proposal.Owner{
		Snapshot: "Before Fix it", Refresh: f.tryTicked, Close: f.close,
		Apply: func(p *project.Project) {
			f.applying = f.tried
			f.ticked().Apply(&p.Defence)
		},
	})
	f.retest = task.NewLatest(env.Runner, func(tried report.With[towers.Variety], err error) {
		if err != nil {
			env.Fail("Cannot test the level", err)
			return
		}
		f.tried = &tried
		v.page.refresh()
	})
	limits := look.Link("Locks and limits", f.openLimits).Helped("Keep Fix it off a stat, or within a range.")
	f.section = look.Section(look.Heading("Proposal"), []fyne.CanvasObject{limits}, f.panel.View)
	return f
}

func (f *fixer) openLimits() {
	first := ""
	if f.panel.IsOpen() {
		first = f.found.Result.Patch[0].Turret
	}
	openLimits(f.tab.page, first)
}

func (f *fixer) ticked() defence.TurretPatch { return f.found.Result.Patch.Without(f.panel.IsLeftOut) }

// lockAndRun first locks the changes that the designer has unticked, if there are any.
func (f *fixer) lockAndRun() {
	lock := func(p *project.Project) { f.found.Result.Patch.Without(f.panel.IsTicked).Lock(&p.Defence) }
	if env := f.tab.page.env; env.FinishTyping() && (f.panel.LeftOut() == 0 || env.Edit("lock what was unticked", lock)) {
		f.run()
	}
}

func (f *fixer) run() {
	t, asked, tell := f.tab.page, f.tab.now(), f.search.Watch(nil)
	f.tab.job.Cancel()
	f.drop()
	settings := defence.FixSettings{
		Games: max(f.tab.games, tower.FixGames), TimeLimit: f.search.TimeLimit,
		OnTrial: func(patch defence.TurretPatch) { tell(towers.Trying(patch)) },
	}
	search := func(ctx context.Context, l *defence.Level, progress func(float64)) (report.With[towers.Fix], error) {
		settings.Progress = progress
		return towers.FixIt(ctx, l, settings)
	}
	offer := func(found report.With[towers.Fix]) { f.offer(found, asked) }
	runOnLevel(t, f.search.Job, "Cannot fix the level", search, offer)
	t.refresh()
}

func (f *fixer) offer(found report.With[towers.Fix], asked tested) {
	fix := found.Result
	if fix.Before != nil {
		f.tab.keep(*fix.Before, asked)
		f.found, f.tried = &found, fix.After
	}
	switch {
	case len(fix.Patch) > 0:
		f.panel.Offer("", towers.ChangeLines(fix.Patch))
	case fix.Before == nil || fix.Status == towers.Solved:
		f.tab.page.env.Ask(found.Verdict.Headline, found.Verdict.Detail, page.Answer{Text: "OK"})
	}
	f.tab.page.refresh()
}

// tryTicked shows the test with the changes that are ticked. The search has already run it with all and with none.
func (f *fixer) tryTicked() {
	t, fix := f.tab.page, f.found.Result
	f.retest.Cancel()
	switch patch := f.ticked(); len(patch) {
	case len(fix.Patch):
		f.tried = fix.After
	case 0:
		f.tried = fix.Before
	default:
		f.tried = nil
		changed, games := t.env.Doc.Project().Clone(), f.tab.games
		patch.Apply(&changed.Defence)
		test := onLevel(t.level().Name, func(ctx context.Context, l *defence.Level) (report.With[towers.Variety], error) {
			return towers.VarietyTest(ctx, l, games, nil)
		})
		f.retest.Submit(func(ctx context.Context) (report.With[towers.Variety], error) { return test(ctx, changed.Design) })
	}
	t.refresh()
}

// verdict is about the level with the changes that are ticked.
func (f *fixer) verdict() (report.Verdict, []string) {
	switch {
	case f.panel.LeftOut() == 0:
		return f.found.Verdict, f.found.Warnings
	case f.tried == nil:
		return report.Verdict{Headline: "Testing the changes that are ticked…", Detail: "It takes a few seconds."}, nil
	}
	return f.tried.Verdict, f.tried.Warnings
}

// show offers the proposal only while the design is the one that it was found for.
func (f *fixer) show(upToDate bool) {
	if !upToDate {
		f.drop()
	}
	look.ShowIf(f.section, f.panel.IsOpen())
	f.panel.Show(false)
	f.search.Show(f.panel)
}

// drop forgets what the last search found.
func (f *fixer) drop() {
	f.retest.Cancel()
	f.panel.Withdraw()
	f.found, f.tried = nil, nil
}

func (f *fixer) close(applied bool) {
	if applied && f.applying != nil {
		f.tab.keep(*f.applying, f.tab.now())
	}
	f.drop()
	f.tab.page.refresh()
}
