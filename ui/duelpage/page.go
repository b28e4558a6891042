// Package duelpage is the Duel page: the two sides on the left, and when each
// should fire on the right.
package duelpage

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/duels"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/view"
)

const pitch = "Two sides close in, their accuracy grows, and neither hears the other miss. " +
	"Find when each should fire, who wins, what would make it fair, and the tables for an easy, a normal and a hard enemy."

// duelPage holds no numbers of the project, only what the designer is looking at.
type duelPage struct {
	env   *page.Env
	focus duels.Focus

	picker  *form.Picker[project.Duel]
	side    *sidePanel
	enemies *enemyPanel
	results *results
	ticker  *ticker
	fair    *page.JobButton

	// setup has the inputs of the duel itself, which give way to those of the enemies on their tab.
	setup, editor, invitation *fyne.Container
}

// New builds the page.
func New(env *page.Env) page.Page {
	d := &duelPage{env: env}
	d.picker = d.newPicker()
	d.side, d.ticker = newSidePanel(d), newTicker(d)
	d.enemies, d.fair = newEnemyPanel(d), newFairButton(d)
	d.results = newResults(d)
	d.setup = look.Column(6, d.secondsSlider(), d.side.view, look.Rule(), d.rules())
	inputs := []fyne.CanvasObject{d.picker.List, look.Column(6, d.picker.Head, d.setup, d.enemies.view)}
	d.editor = page.Split(inputs, look.Column(8, d.ticker.job.View, d.fair.View), d.results.view)
	d.invitation = page.Invitation("Find the best moment to fire", pitch,
		look.NewButton(look.Primary, "Add a duel", func() { env.Edit("add a duel", addDuel) }))
	return page.Page{
		View: container.NewStack(d.editor, d.invitation), Show: d.show,
		Subject: func() (report.Tool, string) { return report.Duels, d.picker.Row().Name },
	}
}

func addDuel(p *project.Project) { p.AddDuel() }

func (d *duelPage) newPicker() *form.Picker[project.Duel] {
	return form.NewPicker(d.env.Doc, form.Rows[project.Duel]{
		Title: "Duels", Noun: "duel",
		Of: func(p *project.Project) []project.Duel { return p.Duels },
		Item: func(_ int, one *project.Duel) form.Item {
			return form.Item{Title: one.Name, Detail: duels.Summary(one)}
		},
		Add:        addDuel,
		Duplicate:  func(p *project.Project, i int) { p.DuplicateDuel(i) },
		Rename:     func(p *project.Project, i int, name string) { p.Duels[i].Name = name },
		Delete:     func(p *project.Project, i int) { p.Duels = slices.Delete(p.Duels, i, i+1) },
		OnSelected: d.refresh,
	}, 4)
}

func (d *duelPage) secondsSlider() fyne.CanvasObject {
	row := d.picker.Form.Slider(project.SecondsField)
	d.picker.Form.OnShow(func(one *project.Duel) {
		if one.Seconds == 0 {
			row.SetNote("not set")
		} else {
			row.SetNote(project.Figure.Format(one.Ticks/one.Seconds) + " ticks a second")
		}
	})
	return row.View
}

func (d *duelPage) rules() fyne.CanvasObject {
	inputs := d.picker.Form
	volley := inputs.Check("Several bullets may leave on one tick", "Without this, even a side with no reload time fires at most one bullet a tick.",
		func(one *project.Duel) bool { return one.Volley }, func(one *project.Duel, on bool) { one.Volley = on })
	inputs.OnShow(func(one *project.Duel) { look.ShowIf(volley, !one.Noisy) })
	return look.Section(look.Heading("Rules"), nil, inputs.Slider(project.TicksField).View,
		inputs.Check("Misses are heard", "Each side then knows how many bullets the other has left, and fires at most one a tick.",
			func(one *project.Duel) bool { return one.Noisy }, func(one *project.Duel, on bool) { one.Noisy = on }),
		volley)
}

// refresh shows the project again after a change of focus.
func (d *duelPage) refresh() { d.show(d.env.Doc.Project()) }

func (d *duelPage) show(p project.Project) {
	look.ShowIf(d.editor, len(p.Duels) > 0)
	look.ShowIf(d.invitation, len(p.Duels) == 0)
	d.picker.Show(p)
	one := d.picker.Row()
	d.focus.Dragging = d.env.Doc.Adjusting()
	d.ticker.follow(one)
	if len(p.Duels) == 0 {
		return
	}
	onEnemies := d.focus.Part == duels.Enemies && len(one.Enemies) > 0
	look.ShowIf(d.setup, !onEnemies)
	look.ShowIf(d.enemies.view, onEnemies)
	look.ShowIf(d.fair.View, !onEnemies || d.fair.Running())
	d.side.show(p)
	d.enemies.show(p)
	d.results.show(one)

	focus := d.focus
	view.FollowResult(d.results.Results, p, func(ctx context.Context, design project.Design) (report.With[duels.Offer], error) {
		i, err := project.Find("duel", design.Duels, one.Name) // A baseline may lack it.
		if err != nil {
			return report.With[duels.Offer]{}, err
		}
		return duels.Page(ctx, design.Duels[i], focus)
	}, d.showOffer)
}

func (d *duelPage) showOffer(r report.With[duels.Offer]) {
	if !r.Result.Reloads {
		d.results.Banner.SetAction("", nil)
		return
	}
	d.results.Banner.SetAction("Add reload times", func() {
		_ = d.picker.Form.Edit("add reload times", (*project.Duel).AddReloads) // They are legal.
	})
}
