package rulespage

import (
	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/solver/rules"
	"ballast/ui/form"
	"ballast/ui/look"
)

// newVariablesPanel edits the list of variables. Their sliders are in the top bar.
func newVariablesPanel(r *rulesPage) (*fyne.Container, *form.Picker[project.Variable]) {
	picker := form.NewPicker(r.env.Doc, form.Rows[project.Variable]{
		Title: "Variables", Noun: "variable",
		Of: func(p *project.Project) []project.Variable { return p.Variables },
		Item: func(_ int, variable *project.Variable) form.Item {
			return form.Item{Title: variable.Key, Detail: project.Decimal(variable.Value)}
		},
		Add:        func(p *project.Project) { p.Variables = append(p.Variables, p.SuggestVariable()) },
		Rename:     func(p *project.Project, i int, name string) { p.RenameVariable(i, name) },
		InUse:      func(p *project.Project, i int) error { return p.CheckUnread(p.Variables[i].Key, rules.VariableKey) },
		Delete:     func(p *project.Project, i int) { p.DeleteVariable(i) },
		OnSelected: r.refresh,
	}, 4)
	inputs, fault := picker.Form, form.NewFault()
	span := look.Row(6)
	for _, part := range []struct {
		label string
		get   func(project.Limits) float64
		set   func(*project.Limits, float64)
	}{
		{"From", func(l project.Limits) float64 { return l.Min }, (*project.Limits).SetMin},
		{"to", func(l project.Limits) float64 { return l.Max }, (*project.Limits).SetMax},
		{"in steps of", func(l project.Limits) float64 { return l.Step }, func(l *project.Limits, step float64) { l.Step = step }},
	} {
		q := project.Variable{}.Quantity()
		q.Label, q.Help = "The range", "What the variable’s slider and its chart cover."
		box := form.NewNumberBox(q, fault)
		box.OnEntered = func(value float64) error {
			return inputs.Edit("change a variable’s range", func(variable *project.Variable) {
				l := variable.Quantity().Span
				part.set(&l, value)
				variable.SetRange(l)
			})
		}
		inputs.OnShow(func(variable *project.Variable) { box.SetValue(part.get(variable.Quantity().Span)) })
		span.Add(look.Body(part.label))
		span.Add(look.Sized(60, 0, box))
	}
	free := inputs.Check("Balance may change it", "Tick it for a number that is yours to tune. Unticked, it only says where you look, and moving it is no change on the Review page.",
		func(variable *project.Variable) bool { return variable.Limits.IsSet() }, (*project.Variable).SetFree)
	none := look.Small("None. A variable is one number for the whole game, such as the level or the distance. " +
		"It gets a slider in the top bar.")
	return picker.Panel(none.Wrapped(), span, fault.View, free), picker
}
