package reviewpage

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/paging"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/review"
	"ballast/solver/combat"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/view"
)

// The tabs.
const (
	changesTab = iota
	breaksTab
	matchupsTab
	targetsTab
	verdictsTab
	chartsTab
	notesTab
	optionsTab
)

// results is the right of the page: the verdict, and a tab for each part of the comparison.
type results struct {
	*view.Results
	page *reviewPage
	view *fyne.Container
	memo *combat.Engine

	tabs      *form.Tabs
	tab       int
	parts     []fyne.CanvasObject
	front     *fyne.Container
	changeMap *view.Chart
	verdicts  *verdictsPanel
	targets   *fyne.Container
	picks     *fyne.Container
	charts    *chartsPanel
	notes     *notesPanel
	breaks    *breaksPanel
	options   *optionsPanel
}

func newResults(p *reviewPage) *results {
	r := &results{Results: view.NewResults(p.env), page: p, memo: &combat.Engine{}, notes: newNotesPanel(p.env, p.refresh)}
	r.charts, r.changeMap = newChartsPanel(p.env, r.memo), r.Chart(review.ChangeMapID)
	r.verdicts, r.targets = newVerdictsPanel(), look.Grow(1, r.Table(review.TargetsID).View)
	r.picks = look.Grow(1, r.Chart(review.PickRatesID))
	r.breaks, r.options = newBreaksPanel(p.env), newOptionsPanel(p.env, r.memo)
	r.parts = []fyne.CanvasObject{
		changesTab:  container.New(overviewLayout{r.changeMap}, r.changeMap, r.Table(review.ChangesID).View),
		matchupsTab: r.Table(review.ShiftsID).View,
		targetsTab:  look.Column(look.Gap, r.targets, r.picks),
		verdictsTab: r.verdicts.view,
		chartsTab:   r.charts.view,
		notesTab:    r.notes.view,
		breaksTab:   r.breaks.view,
		optionsTab:  r.options.view,
	}
	r.front = container.NewStack(r.parts[changesTab])
	// The names are short so that all eight fit in the smallest window.
	r.tabs = form.NewTabs([]string{"Changes", "Breaks", "Odds", "Targets", "Verdicts", "Charts", "Notes", "Options"}, func(tab int) {
		r.turnTo(tab)
		p.refresh()
	})
	r.view = look.Column(6, r.Banner.View, r.tabs.Wrapping(), look.Grow(1, r.front))
	return r
}

func (r *results) turnTo(tab int) {
	r.tab, r.front.Objects = tab, r.parts[tab:tab+1]
	r.tabs.Select(tab)
	r.front.Refresh()
}

// offer hides a tab that has nothing to say.
func (r *results) offer(tab int, wanted bool) {
	if look.ShowIf(r.tabs.View.Objects[tab], wanted); r.tab == tab && !wanted {
		r.turnTo(changesTab)
	}
	r.tabs.View.Refresh()
}

func (r *results) show(before, after review.State) {
	hasRoster := len(before.Design.Classes)+len(after.Design.Classes) > 0
	r.offer(matchupsTab, hasRoster)
	r.offer(targetsTab, hasRoster)
	kept := r.page.env.Doc.Project().Review
	r.offer(optionsTab, len(kept.Snapshots) > 0)
	r.notes.game = after.Design.Name
	isBenched := func(c project.Class) bool { return c.Benched }
	hasBenched := func(s review.State) bool { return slices.ContainsFunc(s.Design.Classes, isBenched) }
	look.ShowIf(r.notes.outOfPlay, hasBenched(before) || hasBenched(after))
	outOfPlay := r.notes.tellsOutOfPlay
	compare := func(ctx context.Context, _ project.Design) (report.With[review.Comparison], error) {
		pair := review.NewPair(before, after, r.memo)
		pair.NotesOutOfPlay, pair.Agenda = outOfPlay, kept.Agenda
		return pair.Compare(ctx)
	}
	// The project is left out, since the ghosts here are those of before and not of the pinned baseline.
	view.FollowResult(r.Results, project.Project{}, compare, r.showReport)
	switch r.tab {
	case chartsTab:
		r.charts.show(before, after)
	case optionsTab:
		r.options.show(before)
	}
}

func (r *results) showReport(shown report.With[review.Comparison]) {
	c := shown.Result
	moves, _ := shown.Block(review.ChangeMapID)
	look.ShowIf(r.changeMap, moves.Chart != nil && moves.Chart.Heat != nil)
	r.offer(verdictsTab, len(c.Verdicts) > 0)
	r.verdicts.show(c.Verdicts)
	r.offer(breaksTab, len(c.AllBreaks) > 0)
	r.breaks.show(c.AllBreaks)
	hasTargets := len(c.Targets)+len(c.Wishes) > 0
	look.ShowIf(r.targets, hasTargets)
	look.ShowIf(r.picks, len(c.PickRates) > 0 || !hasTargets)
	r.front.Refresh()
	r.notes.show(c.Notes, c.Before)
	switch env := r.page.env; {
	case c.Same && len(env.Doc.Project().Review.Snapshots) == 0:
		r.Banner.SetVerdict(report.Verdict{Headline: shown.Verdict.Headline, Detail: "Take a snapshot, change some numbers, and come back to see what the changes do."}, nil)
		r.Banner.SetAction("Take a snapshot", func() { TakeSnapshot(env) })
	case len(c.Breaks) > 0:
		r.Banner.SetAction("See the breaks", func() { r.turnTo(breaksTab) })
	default:
		r.Banner.SetAction("", nil)
	}
}

// overviewLayout places the heat map above the table of changes or, in a wide window, beside it.
type overviewLayout struct{ heat *view.Chart }

func (overviewLayout) MinSize(objects []fyne.CanvasObject) fyne.Size { return objects[0].MinSize() }

func (l overviewLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	const wide = 1050
	switch heat, table := objects[0], objects[1]; {
	case !heat.Visible():
		look.Place(table, 0, 0, size.Width, size.Height)
	case size.Width >= wide:
		width := float32(int(size.Width * 0.58))
		look.Place(heat, 0, 0, width, size.Height)
		look.Place(table, width+look.Gap, 0, size.Width-width-look.Gap, size.Height)
	default:
		wanted := size.Height / 2
		if c := l.heat.Block().Chart; c != nil {
			wanted = max(wanted, 170+22*float32(paging.GridRows(c)))
		}
		height := float32(int(min(wanted, size.Height*0.72, size.Height-look.Gap-table.MinSize().Height)))
		look.Place(heat, 0, 0, size.Width, height)
		look.Place(table, 0, height+look.Gap, size.Width, size.Height-height-look.Gap)
	}
}
