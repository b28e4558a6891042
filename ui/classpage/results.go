package classpage

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/chart"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/app/report/fights"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/view"
)

// fewClasses is the largest roster whose heat map fits beside another chart.
const fewClasses = 5

// results is the right of the page: the verdict, and a tab for each part of the report.
type results struct {
	*view.Results
	page  *classPage
	view  *fyne.Container
	shown classes.Page

	tabs     *form.Tabs
	front    *fyne.Container // holds the one of the parts that is in sight
	parts    []fyne.CanvasObject
	overview *overviewLayout
	grid     *statGrid
	options  *viewOptions
	// One of these two is under the grid.
	series, byVariable *view.Chart
	// also names the bonuses, rules and folded stats, which may be scrolled out of sight on the left.
	also *look.Text
}

func newResults(c *classPage) *results {
	r := &results{
		Results:  view.NewResults(c.env),
		page:     c,
		overview: &overviewLayout{},
		grid:     newStatGrid(c),
		options:  newViewOptions(c),
	}
	r.also = look.NewText("", look.SmallSize, look.TextPaint).Wrapped()
	r.also.MostLines = 2
	r.series, r.byVariable = r.Chart(classes.SeriesID), r.Chart(fights.ByVariableID)
	r.byVariable.Hide()
	heat := r.Chart(classes.HeatMapID)
	heat.Help, heat.OnTapped = "Click a cell to look at that pair. A marked corner is a missed target.", r.pickCell
	squads := r.Table(classes.SquadsID)
	squads.Add(squadSizes(c))
	two := func(left, right fyne.CanvasObject) fyne.CanvasObject {
		return look.Grow(1, look.Beside(left, right))
	}
	over := func(top, bottom fyne.CanvasObject) fyne.CanvasObject {
		return look.Column(look.Gap, look.Grow(1.4, top), look.Grow(1, bottom))
	}
	// The tables of the metagame take turns, since each needs the whole width.
	tables := []fyne.CanvasObject{r.Table(classes.MetagameID).View, r.Table(classes.RingsID).View}
	table := container.NewStack(tables[0])
	whichTable := form.NewTabs([]string{"By class", "Counter rings"}, func(i int) {
		table.Objects = tables[i : i+1]
		table.Refresh()
	})
	overview := container.New(r.overview, heat, r.Chart(classes.SweepID), container.NewStack(r.series, r.byVariable))
	fight := look.Column(look.Gap,
		two(r.Chart(classes.HitsID), r.Chart(classes.SecondsID)),
		two(r.Chart(classes.WinnerHPID), look.Sized(330, 0, squads.View)),
	)
	r.parts = []fyne.CanvasObject{
		classes.Overview:       overview,
		classes.PairDetail:     fight,
		classes.PickRateDetail: look.Column(6, look.Grow(1, r.Chart(classes.PickRatesID)), whichTable.View, look.Grow(1, table)),
		classes.ValueDetail:    over(r.Chart(classes.ValueID), r.Table(classes.FairCostsID).View),
		classes.GainDetail:     over(r.Chart(classes.GainsID), r.Table(classes.GainsTableID).View),
		classes.StatGrid:       r.grid.view,
		classes.SideEffects:    over(r.Table(classes.SideEffectsID).View, r.Table(classes.TargetsID).View),
	}
	r.front = container.NewStack(r.parts[0])
	r.tabs = form.NewTabs([]string{"Odds", "Fight", "Pick rates", "Value for cost", "What helps", "All stats", "Side effects"}, func(i int) {
		r.turnTo(classes.Part(i))
		c.refresh()
	})
	r.view = look.Column(6, r.Banner.View, r.tabs.View, look.Row(6, look.Grow(1, r.also), r.options.view), look.Grow(1, r.front))
	return r
}

// turnTo brings a part into sight.
func (r *results) turnTo(part classes.Part) {
	r.page.focus.Part, r.front.Objects = part, r.parts[part:part+1]
	r.tabs.Select(int(part))
	r.front.Refresh()
}

// showTabs puts a proposal's side effects in the place of the grid of stats, which are today's.
// A game without costs has no tab for them.
func (r *results) showTabs(hasCosts bool) {
	shown, hidden := classes.StatGrid, classes.SideEffects
	if r.page.proposals.isOpen() {
		shown, hidden = hidden, shown
	}
	look.ShowIf(r.tabs.View.Objects[shown], true)
	look.ShowIf(r.tabs.View.Objects[hidden], false)
	look.ShowIf(r.tabs.View.Objects[classes.ValueDetail], hasCosts)
	if part := r.page.focus.Part; part == hidden || part == classes.ValueDetail && !hasCosts {
		r.turnTo(classes.Overview)
	}
}

func (r *results) show(p project.Project) {
	r.showTabs(p.HasCosts())
	also := classes.AlsoDeciding(&p.Roster)
	if also != "" {
		also = "Also at work: " + also
	}
	r.also.SetOrHide(also)
	inPlay := len(p.InPlay())
	if many := inPlay > fewClasses; many != r.overview.many {
		r.overview.many = many
		r.parts[classes.Overview].Refresh()
	}
	if r.page.focus.Part == classes.StatGrid {
		r.grid.show(p)
	}
	r.options.show(r.shown.Opponent)
}

func (r *results) showReport(shown report.With[classes.Page]) {
	c := r.page
	r.shown = shown.Result
	if c.focus.Part == classes.Overview {
		_, isByRound := shown.Block(classes.SeriesID)
		look.ShowIf(r.series, isByRound)
		look.ShowIf(r.byVariable, !isByRound)
	}
	c.stats.showBreakpoints(r.shown)
	c.targets.showChecks(r.shown.Checks)
	r.options.show(r.shown.Opponent)
	switch fix := r.shown.Fix; {
	case r.shown.Repricing.Len() > 0 && !c.proposals.isOpen():
		repricing := r.shown.Repricing
		r.Banner.SetAction("Try these costs", func() { c.search.try("What each should cost", repricing) })
	case c.focus.Part.HasOwnVerdict():
		r.Banner.SetAction("", nil)
	case fix != nil:
		r.Banner.SetAction("Preview", func() { c.search.try("One change", *fix) })
	case len(classes.FirstShotOnly(r.shown.Checks)) > 0:
		r.Banner.SetAction("Require true counters", func() { c.requireTrueCounters() })
	case len(r.shown.Checks) == 0 && len(r.shown.InPlay) > 1:
		r.Banner.SetAction("Add a target", c.targets.add)
	default:
		r.Banner.SetAction("", nil)
	}
}

func (c *classPage) requireTrueCounters() {
	if c.env.Edit("require true counters", func(p *project.Project) { p.Rules.TrueCounters = true }) && c.proposals.isOpen() {
		c.search.run()
	}
}

func (r *results) pickCell(probe chart.Probe) {
	if at := probe.Cell; at != nil && at.Row != at.Column && max(at.Row, at.Column) < len(r.shown.InPlay) {
		r.page.pickPair(r.shown.InPlay[at.Row], r.shown.InPlay[at.Column])
	}
}

// squadSizes are the boxes for n against m.
func squadSizes(c *classPage) fyne.CanvasObject {
	fault := form.NewFault()
	row := look.Row(6, look.Small("Units"))
	for side := range c.focus.Squads {
		box := form.NewCountBox(classes.SquadSize, fault, &c.focus.Squads[side], c.refresh)
		if side == 1 {
			row.Add(look.Small("against"))
		}
		row.Add(look.Sized(46, 0, box))
	}
	return look.Column(2, row, fault.View)
}

// overviewLayout places the heat map, the sweep and the series. With many
// classes, the heat map gets the most room.
type overviewLayout struct{ many bool }

func (*overviewLayout) MinSize(charts []fyne.CanvasObject) fyne.Size {
	one := charts[0].MinSize()
	return one.Add(one).AddWidthHeight(look.Gap, look.Gap)
}

func (l *overviewLayout) Layout(charts []fyne.CanvasObject, size fyne.Size) {
	heat, sweep, series := charts[0], charts[1], charts[2]
	share := func(length, share float32) (first, rest float32) {
		first = float32(int((length - look.Gap) * share))
		return first, length - look.Gap - first
	}
	if l.many {
		left, right := share(size.Width, min(0.62, 1-240/size.Width))
		top, bottom := share(size.Height, 0.5)
		look.Place(heat, 0, 0, left, size.Height)
		look.Place(sweep, left+look.Gap, 0, right, top)
		look.Place(series, left+look.Gap, top+look.Gap, right, bottom)
		return
	}
	left, right := share(size.Width, 0.5)
	top, bottom := share(size.Height, 0.54)
	look.Place(heat, 0, 0, left, top)
	look.Place(sweep, left+look.Gap, 0, right, top)
	look.Place(series, 0, top+look.Gap, size.Width, bottom)
}
