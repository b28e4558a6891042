// Package rulespage is the Rules page: the designer's formulas, stats, variables and
// tables on the left, and one shot worked out under them on the right.
package rulespage

import (
	"context"

	"fyne.io/fyne/v2"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/fights"
	"ballast/solver/combat"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/view"
)

// Tool names the page, for [page.Env.GoTo].
const Tool report.Tool = "rules"

// rulesPage holds no rules of the project, only what the designer is looking at and typing.
type rulesPage struct {
	env    *page.Env
	engine *combat.Engine
	focus  fights.Focus
	// draft puts in a formula that is being typed and can be read. The results follow it before it is entered.
	draft func(*project.Roster)

	tabs    []tab
	current int
	results *results
}

// tab is one part of the inputs.
type tab struct {
	title string
	view  fyne.CanvasObject
	show  func(project.Project)
}

// New builds the page.
func New(env *page.Env) page.Page {
	r := &rulesPage{env: env, engine: &combat.Engine{}}
	r.results = newResults(r)
	r.tabs = []tab{newShotTab(r), newTurnsTab(r), newEffectsTab(r), newStatsTab(r), newTablesTab(r)}

	front := look.Column(0, r.tabs[0].view)
	titles := make([]string, len(r.tabs))
	for i, t := range r.tabs {
		titles[i] = t.title
	}
	tabs := form.NewTabs(titles, func(i int) {
		form.DropRefused(env.Window.Canvas())
		r.current, front.Objects = i, []fyne.CanvasObject{r.tabs[i].view}
		r.refresh()
		front.Refresh()
	})
	head := look.Section(look.Heading("Rules"), []fyne.CanvasObject{
		look.Link("Functions", func() { openFunctions(env) }).Helped("List the functions that a formula can use, with an example of each."),
		page.TemplateMenu(env),
	}, look.Pad(-6, 0, tabs.View), look.Pad(0, 4, front))
	return page.Page{
		View:    page.WideSplit([]fyne.CanvasObject{head}, r.results.view),
		Show:    r.show,
		Subject: func() (report.Tool, string) { return report.Classes, "" },
	}
}

func (r *rulesPage) roster() *project.Roster { return new(r.env.Doc.Project().Roster) }

// refresh shows the project again after a change of focus.
func (r *rulesPage) refresh() { r.show(r.env.Doc.Project()) }

func (r *rulesPage) show(p project.Project) {
	r.tabs[r.current].show(p)
	r.results.show(p)
	r.follow(p)
}

// follow works the results out for p, with any draft in place.
func (r *rulesPage) follow(p project.Project) {
	if r.draft != nil {
		drafted := p.Clone()
		r.draft(&drafted.Roster)
		if drafted.Design.Validate() == nil {
			p = drafted
		}
	}
	focus := r.focus
	followAll := func() {
		view.FollowResult(r.results.Results, p, func(ctx context.Context, d project.Design) (report.With[fights.Shown], error) {
			arena, err := game.NewArena(d, r.engine)
			if err != nil {
				return report.With[fights.Shown]{}, err
			}
			return fights.Page(ctx, arena, focus)
		}, r.results.showReport)
	}
	if !p.MayHaveState() || len(p.Variables) == 0 {
		followAll()
		return
	}

	// With effects the chart by a variable may take seconds, so the pair itself comes first.
	var sketch report.With[fights.Shown]
	r.results.SketchFirst(p, func(ctx context.Context, d project.Design, last report.Report) (report.Report, error) {
		arena, err := game.NewArena(d, r.engine)
		if err != nil {
			return report.Report{}, err
		}
		sketch, err = fights.Sketch(ctx, arena, focus)
		_, made := sketch.Block(fights.ByVariableID)
		if _, shown := last.Block(fights.ByVariableID); !made && !shown {
			sketch.Blocks = append(sketch.Blocks, report.PendingChart(fights.ByVariableID))
		}
		return sketch.Report, err
	}, func() {
		r.results.showReport(sketch)
		followAll()
	})
}

// preview has the results follow a formula that is being typed, or the project again if it is nil.
func (r *rulesPage) preview(draft func(*project.Roster)) {
	if draft != nil || r.draft != nil {
		r.draft = draft
		r.follow(r.env.Doc.Project())
	}
}
