// Package encounterpage is the Encounters page: two sides built from the roster on the left, and
// how their fight goes on the right.
package encounterpage

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/rules"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

const pitch = "Put some of your classes on each side, and learn whether the party survives: who falls, " +
	"how long it takes, and how many enemies it can take at each level."

// encounterPage holds no numbers of the project, only what the designer is looking at.
type encounterPage struct {
	env     *page.Env
	picker  *form.Picker[project.Encounter]
	sides   [2]*sidePanel
	results *results

	editor, invitation *fyne.Container
	add, addClasses    *look.Button
}

// New builds the page.
func New(env *page.Env) page.Page {
	e := &encounterPage{env: env}
	e.picker, e.results = e.newPicker(), newResults(e)
	e.sides = [2]*sidePanel{newSidePanel(e, project.Party), newSidePanel(e, project.Enemies)}
	targeting := e.picker.Form.Choice("Shots go for", "Which living enemy each shot picks, on both sides.", project.EnemyPicks,
		func(one *project.Encounter) int { return int(one.Targeting) },
		func(one *project.Encounter, i int) { one.Targeting = rules.Targeting(i) })
	target := look.Link("Make it a target", e.addTarget).
		Helped("Say how often the party should win this, and at which levels. Balance then works towards it.")
	inputs := []fyne.CanvasObject{
		e.picker.List, look.Column(8, e.picker.Head, e.sides[0].view, e.sides[1].view),
		look.Column(6, targeting, look.Pad(-5, 0, look.Row(0, target))),
	}
	e.editor = page.Split(inputs, nil, e.results.view)

	e.add = look.NewButton(look.Primary, "Add an encounter", func() { env.Edit("add an encounter", addEncounter) })
	e.addClasses = look.NewButton(look.Primary, "Add some classes first", func() { env.GoTo(report.Classes) })
	e.invitation = page.Invitation("Does the party survive?", pitch, e.add, e.addClasses)
	return page.Page{
		View: container.NewStack(e.editor, e.invitation), Show: e.show,
		Subject: func() (report.Tool, string) { return report.Encounters, e.picker.Row().Name },
	}
}

func addEncounter(p *project.Project) { p.AddEncounter() }

// addTarget opens the selected encounter's target on the Classes page, and first adds one if it has none.
func (e *encounterPage) addTarget() {
	name, targets, before := e.picker.Row().Name, e.env.Doc.Project().Targets, e.env.Doc.Checkpoint()
	index := slices.IndexFunc(targets, func(t project.Target) bool { return t.Encounter == name })
	if index < 0 {
		index = len(targets)
		if !e.env.Edit("add a target", func(p *project.Project) { p.Targets = append(p.Targets, project.EncounterTarget(name)) }) {
			return
		}
	}
	e.env.GoTo(report.Classes)
	e.env.OpenTarget(index, before)
}

func (e *encounterPage) newPicker() *form.Picker[project.Encounter] {
	return form.NewPicker(e.env.Doc, form.Rows[project.Encounter]{
		Title: "Encounters", Noun: "encounter",
		Of: func(p *project.Project) []project.Encounter { return p.Encounters },
		Item: func(_ int, one *project.Encounter) form.Item {
			return form.Item{Title: one.Name, Detail: one.Sizes()}
		},
		Add: addEncounter,
		Duplicate: func(p *project.Project, i int) {
			twin := p.Encounters[i].Clone()
			twin.Name = project.FreeName(twin.Name, project.Names(p.Encounters))
			p.Encounters = slices.Insert(p.Encounters, i+1, twin)
		},
		Rename:     func(p *project.Project, i int, name string) { p.RenameEncounter(i, name) },
		Delete:     func(p *project.Project, i int) { p.DeleteEncounter(i) },
		OnSelected: e.refresh,
	}, 5)
}

// refresh shows the project again after a change of focus.
func (e *encounterPage) refresh() { e.show(e.env.Doc.Project()) }

func (e *encounterPage) show(p project.Project) {
	look.ShowIf(e.editor, len(p.Encounters) > 0)
	look.ShowIf(e.invitation, len(p.Encounters) == 0)
	look.ShowIf(e.add, len(p.Classes) > 0)
	look.ShowIf(e.addClasses, len(p.Classes) == 0)
	e.picker.Show(p)
	if len(p.Encounters) == 0 {
		return
	}
	for _, side := range e.sides {
		side.show(p)
	}
	e.results.show(p)
}
