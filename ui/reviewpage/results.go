package reviewpage

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/paging"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/app/report/review"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/view"
)

// The tabs.
const (
	changesTab = iota
	matchupsTab
	targetsTab
	chartsTab
	notesTab
)

// results is the right of the page: the verdict, and a tab for each part of the comparison.
type results struct {
	*view.Results
	page *reviewPage
	view *fyne.Container
	memo *classes.Memo

	tabs              *form.Tabs
	tab               int
	parts             []fyne.CanvasObject
	front, overview   *fyne.Container
	changeMap         *view.Chart
	verdicts, targets *fyne.Container
	charts            *chartsPanel
	notes             *notesPanel
}

func newResults(p *reviewPage) *results {
	r := &results{Results: view.NewResults(p.env), page: p, memo: &classes.Memo{}, notes: newNotesPanel(p.env)}
	r.OnReport = r.showReport
	r.charts, r.changeMap = newChartsPanel(p.env, r.memo), r.Chart(review.ChangeMapID)
	r.verdicts, r.targets = look.Grow(1, r.Table(review.VerdictsID).View), look.Grow(1, r.Table(review.TargetsID).View)
	r.overview = container.New(overviewLayout{r.changeMap}, r.changeMap, look.Column(look.Gap, look.Grow(1, r.Table(review.ChangesID).View), r.verdicts))
	r.parts = []fyne.CanvasObject{
		changesTab:  r.overview,
		matchupsTab: r.Table(review.ShiftsID).View,
		targetsTab:  look.Column(look.Gap, r.targets, look.Grow(1, r.Chart(review.PickRatesID))),
		chartsTab:   r.charts.view,
		notesTab:    r.notes.view,
	}
	r.front = container.NewStack(r.parts[changesTab])
	r.tabs = form.NewTabs([]string{"Changes", "Matchups", "Targets and picks", "Charts", "Patch notes"}, func(tab int) {
		r.turnTo(tab)
		p.refresh()
	})
	r.view = look.Column(6, r.Banner.View, r.tabs.View, look.Grow(1, r.front))
	return r
}

func (r *results) turnTo(tab int) {
	r.tab, r.front.Objects = tab, r.parts[tab:tab+1]
	r.tabs.Select(tab)
	r.front.Refresh()
}

func (r *results) show(before, after review.State) {
	hasRoster := len(before.Design.Classes)+len(after.Design.Classes) > 0
	for _, tab := range []int{matchupsTab, targetsTab} {
		if look.ShowIf(r.tabs.View.Objects[tab], hasRoster); r.tab == tab && !hasRoster {
			r.turnTo(changesTab)
		}
	}
	r.notes.game = after.Design.Name
	// The project is left out, since the ghosts here are those of before and not of the pinned baseline.
	r.Follow(project.Project{}, func(ctx context.Context, _ project.Design) (report.Report, error) {
		return review.NewPair(before, after, r.memo).Compare(ctx)
	})
	if r.tab == chartsTab {
		r.charts.show(before, after)
	}
}

func (r *results) showReport(shown report.Report) {
	c := shown.Data.(review.Comparison) // That is what the page asked for.
	look.ShowIf(r.changeMap, len(c.Matchups) > 0)
	look.ShowIf(r.verdicts, len(c.Verdicts) > 0)
	look.ShowIf(r.targets, len(c.Targets) > 0)
	r.front.Refresh()
	r.notes.show(c.Notes)
	switch env := r.page.env; {
	case c.Same && len(env.Doc.Project().Review.Snapshots) == 0:
		r.Banner.SetVerdict(report.Verdict{Headline: shown.Verdict.Headline, Detail: "Take a snapshot, change some numbers, and come back to see what the changes do."}, nil)
		r.Banner.SetAction("Take a snapshot", func() { TakeSnapshot(env) })
	case len(c.Breaks) > 1:
		r.Banner.SetVerdict(shown.Verdict, c.Breaks)
		fallthrough
	default:
		r.Banner.SetAction("", nil)
	}
}

// overviewLayout places the heat map above the tables or, in a wide window, beside them.
type overviewLayout struct{ heat *view.Chart }

func (overviewLayout) MinSize(objects []fyne.CanvasObject) fyne.Size { return objects[0].MinSize() }

func (l overviewLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	const wide = 1050
	switch heat, tables := objects[0], objects[1]; {
	case !heat.Visible():
		look.Place(tables, 0, 0, size.Width, size.Height)
	case size.Width >= wide:
		width := float32(int(size.Width * 0.58))
		look.Place(heat, 0, 0, width, size.Height)
		look.Place(tables, width+look.Gap, 0, size.Width-width-look.Gap, size.Height)
	default:
		wanted := size.Height / 2
		if c := l.heat.Block().Chart; c != nil {
			wanted = max(wanted, 170+22*float32(paging.GridRows(c)))
		}
		height := float32(int(min(wanted, size.Height*0.72, size.Height-look.Gap-tables.MinSize().Height)))
		look.Place(heat, 0, 0, size.Width, height)
		look.Place(tables, 0, height+look.Gap, size.Width, size.Height-height-look.Gap)
	}
}
