// Package curvepage is the Damage curve page: the project's curves on the left,
// and what the selected one deals on the right.
package curvepage

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/curves"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/view"
)

const pitch = "When a volley has many particles, linear damage makes the fight a test of dodging. " +
	"A damage curve is flat around the hits that you expect, so a few lucky or unlucky particles barely matter, while a perfect dodge still does."

type curvePage struct {
	env      *page.Env
	picker   *form.Picker[project.Curve]
	shape    *shapePanel
	overlays *overlayPanel
	results  *view.Results

	editor, invitation *fyne.Container
}

// New builds the page.
func New(env *page.Env) page.Page {
	c := &curvePage{env: env, results: view.NewResults(env)}
	c.picker = c.newPicker()
	c.shape, c.overlays = newShapePanel(c), newOverlayPanel(c)
	inputs := []fyne.CanvasObject{c.picker.List, c.shape.view, c.playersPanel(), c.overlays.view}
	c.editor = page.Split(inputs, nil, c.resultsView())
	c.invitation = page.Invitation("Make dodging matter less", pitch,
		look.NewButton(look.Primary, "Add a curve", func() { env.Edit("add a curve", addCurve) }))
	return page.Page{
		View: container.NewStack(c.editor, c.invitation), Show: c.show,
		Subject: func() (report.Tool, string) { return report.Curves, c.picker.Row().Name },
	}
}

func addCurve(p *project.Project) { p.AddCurve() }

func (c *curvePage) newPicker() *form.Picker[project.Curve] {
	return form.NewPicker(c.env.Doc, form.Rows[project.Curve]{
		Title: "Damage curves", Noun: "curve",
		Of: func(p *project.Project) []project.Curve { return p.Curves },
		Item: func(i int, curve *project.Curve) form.Item {
			return form.Item{Dot: look.InkPaint(report.Ink(i)), Title: curve.Name, Detail: curves.Summary(curve)}
		},
		Add:       addCurve,
		Duplicate: func(p *project.Project, i int) { p.DuplicateCurve(i) },
		Rename:    func(p *project.Project, i int, name string) { p.RenameCurve(i, name) },
		Delete: func(p *project.Project, i int) {
			if users := p.CurveUsers(i); len(users) > 0 {
				c.env.Say("Without " + p.Curves[i].Name + ", plain damage is now dealt by " + report.List(users) + ". Undo takes it back.")
			}
			p.DeleteCurve(i)
		},
		OnSelected: func() { c.show(c.env.Doc.Project()) },
	}, 5)
}

func (c *curvePage) resultsView() fyne.CanvasObject {
	r := c.results
	parts := []fyne.CanvasObject{
		look.Column(look.Gap, look.Grow(4, r.Chart(curves.DamageID)), look.Grow(3, r.Chart(curves.SkillID))),
		look.Column(look.Gap, look.Grow(1, r.Chart(curves.SurvivalID)), look.Sized(0, 200, r.Table(curves.PlayersID).View)),
		r.Chart(curves.SpreadID),
		look.Column(look.Gap, look.Grow(2, r.Chart(curves.ExtraID)), look.Grow(3, r.Table(curves.TableID).View)),
	}
	front := container.NewStack(parts[0])
	tabs := form.NewTabs([]string{"Curve", "Who survives", "Luck", "Lookup table"}, func(i int) {
		front.Objects = parts[i : i+1]
		front.Refresh()
	})
	allHits := c.picker.Form.Check("Show all hits", "Run the charts up to every particle, and not only to the hits that are likely.",
		func(curve *project.Curve) bool { return curve.AllHits }, func(curve *project.Curve, on bool) { curve.AllHits = on })
	return look.Column(6, r.Banner.View, look.Row(0, tabs.View, look.Spring(), look.Sized(0, 26, allHits)), look.Grow(1, front))
}

func (c *curvePage) show(p project.Project) {
	look.ShowIf(c.editor, len(p.Curves) > 0)
	look.ShowIf(c.invitation, len(p.Curves) == 0)
	c.picker.Show(p)
	if len(p.Curves) == 0 {
		return
	}
	c.shape.showUsers(p.CurveUsers(c.picker.Selected()))
	c.overlays.show(p)
	name := c.picker.Row().Name
	view.FollowResult(c.results, p, func(ctx context.Context, d project.Design) (report.With[curves.Result], error) {
		i, err := project.Find("curve", d.Curves, name) // A baseline may lack it.
		if err != nil {
			return report.With[curves.Result]{}, err
		}
		return curves.Report(ctx, d.Curves, i)
	}, c.showReport)
}

func (c *curvePage) showReport(r report.With[curves.Result]) {
	result := r.Result
	c.shape.showMean(result.Mean)
	if result.Monotone {
		c.results.Banner.SetAction("", nil)
		return
	}
	c.results.Banner.SetAction("Stop it falling", func() {
		_ = c.picker.Form.Edit("stop the curve falling", (*project.Curve).StopFalling) // That flatness is legal.
	})
}
