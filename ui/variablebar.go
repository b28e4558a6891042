package ui

import (
	"fyne.io/fyne/v2"

	"ballast/app/document"
	"ballast/app/project"
	"ballast/ui/form"
	"ballast/ui/look"
)

// variableBar is the slider in the top bar that moves one of the project's variables. Every page follows it.
type variableBar struct {
	view   *fyne.Container
	doc    *document.Document
	key    string       // of the variable on show
	menu   *look.Button // which names it
	slider *form.Slider
	box    *form.NumberBox
}

func newVariableBar(doc *document.Document) *variableBar {
	b := &variableBar{doc: doc, slider: form.NewSlider(project.Limits{Max: 1, Step: 1}, "")}
	b.menu = look.MenuLink("Pick the variable that this slider moves.", b.menuItems)
	b.slider.OnMoved = func(v float64) { _ = doc.Adjust("change "+b.key, b.set(v)) } // Every value of the range is legal.
	b.slider.OnReleased = doc.Commit
	// The bar has no room for a fault, which the status bar says when the box is left.
	b.box = form.NewNumberBox(project.Variable{}.Quantity(), form.NewFault())
	b.box.OnEntered = func(v float64) error { return doc.Edit("change "+b.key, b.set(v)) }
	b.view = look.Pad(4, 0, look.Row(6, b.menu, look.Yielding(60, 150, b.slider), look.Sized(56, 0, b.box)))
	return b
}

func (b *variableBar) set(value float64) func(*project.Project) {
	return func(p *project.Project) { p.Variables[project.Index(p.Variables, b.key)].Value = value }
}

func (b *variableBar) menuItems() (items []*fyne.MenuItem) {
	for _, variable := range b.doc.Project().Variables {
		label := variable.Title() + ": " + project.Decimal(variable.Value)
		items = append(items, &fyne.MenuItem{Label: label, Checked: variable.Key == b.key, Action: func() {
			b.key = variable.Key
			b.show(b.doc.Project())
			b.view.Refresh()
		}})
	}
	return items
}

func (b *variableBar) show(p project.Project) {
	if look.ShowIf(b.view, len(p.Variables) > 0); len(p.Variables) == 0 {
		return
	}
	variable := p.Variables[max(project.Index(p.Variables, b.key), 0)]
	q := variable.Quantity()
	b.key, b.slider.Help = variable.Key, q.Help
	b.box.Quantity, b.box.Label, b.box.Help = q, q.Label, q.Help
	b.menu.SetText(look.ShortName(q.Label))
	b.slider.Set(q.Span, variable.Value)
	b.box.SetValue(variable.Value)
}
