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
)

const pitch = "Two sides close in, their accuracy grows, and neither hears the other miss. " +
	"Find when each should fire, who wins, what would make it fair, and the table that lets your game’s AI play it perfectly."

// duelPage holds no numbers of the project, only what the designer is looking at.
type duelPage struct {
	env   *page.Env
	focus duels.Focus

	picker  *form.Picker[project.Duel]
	side    *sidePanel
	results *results
	ticker  *ticker

	editor, invitation *fyne.Container
}

// New builds the page.
func New(env *page.Env) page.Page {
	d := &duelPage{env: env}
	d.picker = d.newPicker()
	d.side, d.ticker = newSidePanel(d), newTicker(d)
	d.results = newResults(d)
	inputs := []fyne.CanvasObject{d.picker.List, look.Column(6, d.picker.Head, d.side.view), d.rules()}
	d.editor = page.Split(inputs, look.Column(8, d.ticker.job.View, newFairButton(d).View), d.results.view)
	d.invitation = page.Invitation("Find the best moment to fire", pitch,
		look.NewButton(look.Primary, "Add a duel", func() { env.Edit("add a duel", addDuel) }))
	return page.Page{
		View: container.NewStack(d.editor, d.invitation), Show: d.show,
		Subject: func() (report.Tool, string) { return report.Duels, d.selected().Name },
	}
}

func addDuel(p *project.Project) {
	p.Duels = append(p.Duels, project.NewDuel(project.FreeName("New duel", project.Names(p.Duels))))
}

func (d *duelPage) newPicker() *form.Picker[project.Duel] {
	return form.NewPicker(d.env.Doc, form.Rows[project.Duel]{
		Title: "Duels", Noun: "duel",
		Of: func(p *project.Project) []project.Duel { return p.Duels },
		Item: func(_ int, one *project.Duel) form.Item {
			return form.Item{Title: one.Name, Detail: duels.Summary(one)}
		},
		Add: addDuel,
		Duplicate: func(p *project.Project, i int) {
			twin := p.Duels[i].Clone()
			twin.Name = project.FreeName(twin.Name, project.Names(p.Duels))
			p.Duels = slices.Insert(p.Duels, i+1, twin)
		},
		Rename:     func(p *project.Project, i int, name string) { p.Duels[i].Name = name },
		Delete:     func(p *project.Project, i int) { p.Duels = slices.Delete(p.Duels, i, i+1) },
		OnSelected: d.refresh,
	}, 4)
}

func (d *duelPage) rules() fyne.CanvasObject {
	inputs := d.picker.Form
	volley := inputs.Check("Several bullets may leave on one tick", "Without this, a side fires at most one bullet a tick.",
		func(one *project.Duel) bool { return one.Volley }, func(one *project.Duel, on bool) { one.Volley = on })
	inputs.OnShow(func(one *project.Duel) { look.ShowIf(volley, !one.Noisy) })
	return look.Section(look.Heading("Rules"), nil, inputs.Slider(project.TicksField).View,
		inputs.Check("Misses are heard", "In a noisy duel each side knows how many bullets the other has left, and fires at most one a tick.",
			func(one *project.Duel) bool { return one.Noisy }, func(one *project.Duel, on bool) { one.Noisy = on }),
		volley)
}

// selected returns the selected duel, or the zero duel if there is none.
func (d *duelPage) selected() project.Duel {
	if all := d.env.Doc.Project().Duels; d.picker.Selected() < len(all) {
		return all[d.picker.Selected()]
	}
	return project.Duel{}
}

// refresh shows the project again after a change of focus.
func (d *duelPage) refresh() { d.show(d.env.Doc.Project()) }

func (d *duelPage) show(p project.Project) {
	look.ShowIf(d.editor, len(p.Duels) > 0)
	look.ShowIf(d.invitation, len(p.Duels) == 0)
	d.picker.Show(p)
	one := d.selected()
	d.focus.Dragging = d.env.Doc.Adjusting()
	d.ticker.follow(one)
	if len(p.Duels) == 0 {
		return
	}
	d.side.show(p)
	d.results.show(one)

	focus := d.focus
	d.results.Follow(p, func(ctx context.Context, design project.Design) (report.Report, error) {
		i, err := project.Find("duel", design.Duels, one.Name) // A baseline may lack it.
		if err != nil {
			return report.Report{}, err
		}
		return duels.Page(ctx, design.Duels[i], focus)
	})
}
