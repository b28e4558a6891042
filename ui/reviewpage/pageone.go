package reviewpage

import (
	"ballast/app/project"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// wordPageOne lets the designer put the goal and the decision in her own words.
func wordPageOne(env *page.Env) {
	box := func(label, example string, text func(*project.Agenda) *string) *form.TextBox {
		b := form.NewTextBox(label, "One or two sentences for page one of the deck.", form.NewFault())
		b.PlaceHolder = example
		b.OnEntered = func(typed string) error {
			err := env.Doc.Edit("reword page one", func(p *project.Project) { *text(&p.Review.Agenda) = typed })
			if err == nil {
				b.SetValue(typed)
			}
			return err
		}
		agenda := env.Doc.Project().Review.Agenda
		b.SetValue(*text(&agenda))
		return b
	}
	goal := box("What was wanted", "Such as: no one class should be the only good pick", func(a *project.Agenda) *string { return &a.Goal })
	ask := box("The decision asked for", "Such as: ship this in the next patch?", func(a *project.Agenda) *string { return &a.Ask })
	d := &page.Dialog{Title: "Page one", Width: 600, Focus: goal, Content: look.Column(6,
		look.Small("Ballast writes page one of the deck from the targets and the results. Your own words, if you give any, are seen by all who read it.").Wrapped(),
		look.Body(goal.Label), goal, goal.Fault.View, look.Body(ask.Label), ask, ask.Fault.View,
	)}
	d.CancelOrDone(env.Doc.Checkpoint())
	env.Open(d)
}
