package encounterpage

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/encounters"
	"ballast/solver/combat"
	"ballast/ui/look"
	"ballast/ui/view"
)

// results is the right of the page: the verdict, who falls, and three charts.
type results struct {
	*view.Results
	page   *encounterPage
	engine *combat.Engine
	view   *fyne.Container

	variable   string // the key of the one that is charted
	byVariable *fyne.Container
	pickOther  *look.Button
}

func newResults(e *encounterPage) *results {
	r := &results{Results: view.NewResults(e.env), page: e, engine: &combat.Engine{}}
	r.pickOther = look.MenuLink("Pick the variable to chart the result by.", r.variableItems)
	chart := look.Grow(1, r.Chart(encounters.ByVariableID))
	r.byVariable = look.Grow(1, look.Column(2, chart, look.Row(0, look.Spring(), r.pickOther)))
	top := look.Panes(look.Gap, look.Grow(1.3, r.Table(encounters.UnitsID).View), look.Grow(1, r.Chart(encounters.CourseID)))
	bottom := look.Panes(look.Gap, look.Grow(1.3, r.Chart(encounters.ByEnemiesID)), r.byVariable)
	r.view = look.Column(look.Gap, r.Banner.View, look.Grow(1.1, top), look.Grow(1, bottom))
	return r
}

func (r *results) variableItems() (items []*fyne.MenuItem) {
	for _, key := range encounters.ChartedVariables(new(r.page.env.Doc.Project().Roster)) {
		items = append(items, fyne.NewMenuItem("By "+key, func() {
			r.variable = key
			r.page.refresh()
		}))
	}
	return items
}

func (r *results) show(p project.Project) {
	keys := encounters.ChartedVariables(&p.Roster)
	if len(keys) > 0 && !slices.Contains(keys, r.variable) {
		r.variable = keys[0]
	}
	r.pickOther.SetText("By " + r.variable)
	look.ShowIf(r.pickOther, len(keys) > 1)
	if wanted := len(keys) > 0; wanted != r.byVariable.Visible() {
		look.ShowIf(r.byVariable, wanted)
		r.view.Refresh()
	}

	// The charts of other sizes and levels take a fight for each point, so the fight itself comes first, and then each chart.
	name, variable := r.page.picker.Row().Name, r.variable
	charts := func(ctx context.Context, d project.Design, variables ...string) (report.Report, error) {
		fight, err := r.open(d, name) // A baseline may lack it.
		if err != nil {
			return report.Report{}, err
		}
		return fight.Everything(ctx, variables)
	}
	overview := func(ctx context.Context, d project.Design, last report.Report) (report.Report, error) {
		fight, err := r.open(d, name)
		if err != nil {
			return report.Report{}, err
		}
		return fight.Sketch(ctx, last)
	}
	byEnemies := func(ctx context.Context, d project.Design, _ report.Report) (report.Report, error) {
		return charts(ctx, d)
	}
	everything := func(ctx context.Context, d project.Design) (report.Report, error) { return charts(ctx, d, variable) }
	r.SketchFirst(p, overview, func() {
		r.Banner.SetAction("", nil)
		if r.page.picker.Row().CanBeFought() {
			r.Banner.SetAction("Watch a fight", r.openStory)
		}
		r.SketchFirst(p, byEnemies, func() { r.Follow(p, everything) })
	})
}

func (r *results) open(d project.Design, name string) (encounters.Fight, error) {
	fight, err := encounters.Open(d, name, r.engine)
	fight.SidesShown = true
	return fight, err
}

func (r *results) openStory() {
	name := r.page.picker.Row().Name
	view.OpenStory(r.page.env, func(ctx context.Context, d project.Design, seed uint64) (report.Block, error) {
		fight, err := r.open(d, name)
		if err != nil {
			return report.Block{}, err
		}
		return fight.Story(ctx, seed)
	})
}
