// Package classpage is the Classes page: the roster, its targets and rules on
// the left, and who beats whom on the right.
package classpage

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"ballast/app/document"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/solver/combat"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/view"
)

// classPage holds no numbers of the project, only what the designer is looking at.
type classPage struct {
	env    *page.Env
	engine *combat.Engine
	focus  classes.Focus
	// touched is the stat that the designer last turned to, if she has.
	touched project.Stat
	// measureChosen is set once the designer has said what the grid shows.
	measureChosen bool
	// variableChosen is set once she has said what the chart under the grid shows.
	variableChosen bool

	picker    *form.Picker[project.Class]
	stats     *statsPanel
	targets   *targetsPanel
	rules     *rulesPanel
	steering  *steeringPanel
	search    *search
	proposals *proposals
	results   *results
	// The invitation stands in for the editor until there is a class.
	editor, invitation *fyne.Container
	// editing is the inputs that give way while a proposal is tried.
	editing []fyne.CanvasObject
}

// New builds the page.
func New(env *page.Env) page.Page {
	c := &classPage{env: env, engine: &combat.Engine{}}
	c.focus = classes.Focus{Epsilon: classes.DefaultEpsilon, Squads: [2]int{5, 5}, Editing: true}
	c.picker = c.newPicker()
	c.stats, c.targets, c.rules, c.search = newStatsPanel(c), newTargetsPanel(c), newRulesPanel(c), newSearch(c)
	c.steering, c.proposals, c.results = newSteeringPanel(c), newProposals(c), newResults(c)
	above := look.Column(10, c.picker.List, look.Rule(), c.stats.view)
	below := look.Column(10, look.Rule(), c.rules.view, look.Rule(), c.steering.view)
	c.editing = []fyne.CanvasObject{above, below, c.rules.order}
	inputs := []fyne.CanvasObject{look.Column(10, c.proposals.view, above, below)}
	// The targets stay in sight, to be watched while a slider moves.
	c.editor = page.Split(inputs, look.Column(4, c.targets.view, c.rules.order, c.search.View, c.proposals.panel.Foot), c.results.view)
	c.invitation = newInvitation(env)
	env.OpenTarget = func(i int, before document.Checkpoint) { openTarget(c, i, false, before) }
	return page.Page{
		View:    container.New(listsByHeight{layout.NewStackLayout(), c}, c.editor, c.invitation),
		Show:    c.show,
		Subject: func() (report.Tool, string) { return report.Classes, "" },
	}
}

type stack = fyne.Layout

// listsByHeight is a stack that lets the lists of classes and targets grow with the window, and leaves the rest to the sliders.
type listsByHeight struct {
	stack
	page *classPage
}

func (l listsByHeight) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	// A page has about shortestPage in a window of 1024×700.
	const shortestPage, heightForARow = 580, 95
	more := max(0, int(size.Height-shortestPage)/heightForARow)
	l.page.picker.SetMostRows(4 + 2*more)
	l.page.targets.list.SetMostRows(3 + more)
	l.stack.Layout(objects, size)
}

func (c *classPage) newPicker() *form.Picker[project.Class] {
	return form.NewPicker(c.env.Doc, form.Rows[project.Class]{
		Title: "Classes", Noun: "class",
		Of: func(p *project.Project) []project.Class { return p.Classes },
		Item: func(i int, class *project.Class) form.Item {
			if class.Benched {
				return form.Item{Dot: look.BorderPaint, Title: class.Name, Detail: "not in play", Faint: true}
			}
			roster := c.roster()
			return form.Item{Dot: look.InkPaint(report.Ink(i)), Title: class.Name, Detail: classes.Summary(&roster, class)}
		},
		Add:        func(p *project.Project) { p.AddClass(len(p.Classes), p.SuggestClass()) },
		Duplicate:  func(p *project.Project, i int) { p.AddClass(i+1, p.Classes[i]) },
		Rename:     func(p *project.Project, i int, name string) { p.RenameClass(i, name) },
		Delete:     func(p *project.Project, i int) { p.DeleteClass(i) },
		OnSelected: c.refresh,
	}, 6)
}

func (c *classPage) roster() project.Roster { return c.env.Doc.Project().Roster }

// selected returns the selected class, if there is any class.
func (c *classPage) selected() (project.Class, bool) {
	if all := c.roster().Classes; c.picker.Selected() < len(all) {
		return all[c.picker.Selected()], true
	}
	return project.Class{}, false
}

// refresh shows the project again after a change of focus.
func (c *classPage) refresh() { c.show(c.env.Doc.Project()) }

func (c *classPage) show(p project.Project) {
	look.ShowIf(c.editor, len(p.Classes) > 0)
	look.ShowIf(c.invitation, len(p.Classes) == 0)
	c.picker.Show(p)
	class, _ := c.selected()
	c.focus.Class, c.focus.Dragging = class.Identity(), c.env.Doc.Adjusting()
	if !c.measureChosen && !c.focus.Dragging {
		c.focus.Measure = p.TargetedMeasure()
	}
	c.focus.Stat = p.StatToChart(c.touched, c.focus.Measure)
	if !c.variableChosen || project.Index(p.Variables, c.focus.Variable) < 0 {
		c.focus.Variable = valueIf(!p.MayHaveState(), p.TargetedVariable()) // Fights with state are too slow to chart unasked.
	}
	c.stats.show(p)
	c.targets.show(p)
	c.rules.show(p)
	c.steering.show(p)
	c.proposals.show(p)
	c.search.Show(c.proposals.panel)
	for _, input := range c.editing {
		look.ShowIf(input, !c.proposals.isOpen())
	}
	c.results.show(p)
	if c.proposals.isOpen() {
		c.followProposal(p)
		return
	}

	focus := c.focus
	follow := func() {
		view.FollowResult(c.results.Results, p, func(ctx context.Context, d project.Design) (report.With[classes.Page], error) {
			arena, err := classes.NewArena(d, c.engine)
			if err != nil {
				return report.With[classes.Page]{}, err
			}
			return arena.Page(ctx, focus)
		}, c.results.showReport)
	}
	if !p.MayHaveState() || focus.Part != classes.Overview {
		follow()
		return
	}
	c.sketchFrom(classes.PickedPair, p, follow)
}

// sketchFrom shows ever fuller sketches of the overview, from one reach on, and then calls follow.
func (c *classPage) sketchFrom(reach classes.Reach, p project.Project, follow func()) {
	focus := c.focus
	var sketch report.With[classes.Standing]
	c.results.SketchFirst(p, func(ctx context.Context, d project.Design, last report.Report) (report.Report, error) {
		arena, err := classes.NewArena(d, c.engine)
		if err != nil {
			return report.Report{}, err
		}
		sketch, err = arena.Sketch(ctx, focus, reach, last)
		return sketch.Report, err
	}, func() {
		if reach != classes.Targets {
			c.sketchFrom(reach+1, p, follow)
			return
		}
		c.targets.showChecks(sketch.Result.Checks)
		follow()
	})
}

// followProposal shows the roster as the ticked changes would leave it. Today's takes the place of any pinned baseline.
func (c *classPage) followProposal(p project.Project) {
	focus, patch, warnings := c.focus, c.proposals.ticked(), c.proposals.warnings()
	view.FollowResult(c.results.Results, project.Project{Design: p.Design}, func(ctx context.Context, d project.Design) (report.With[classes.Page], error) {
		arena, err := classes.NewArena(d, c.engine)
		if err != nil {
			return report.With[classes.Page]{}, err
		}
		tried, err := arena.TriedPage(ctx, patch, focus)
		tried.Warnings = slices.Compact(slices.Sorted(slices.Values(append(tried.Warnings, warnings...))))
		return tried, err
	}, c.results.showReport)
}

// tell puts a verdict in a dialog.
func (c *classPage) tell(v report.Verdict) { c.env.Ask(v.Headline, v.Detail, page.Answer{Text: "OK"}) }

// pickPair selects a class, and shows it against an opponent. Both are identities.
func (c *classPage) pickPair(class, opponent string) {
	c.focus.Opponent = opponent
	for i, candidate := range c.roster().Classes {
		if candidate.Identity() == class {
			c.picker.Select(i)
		}
	}
}
