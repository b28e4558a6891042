// Package reviewpage is the Review page: snapshots and decisions on the left, and
// on the right what has changed between any two states.
package reviewpage

import (
	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/review"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// Actions is what the page asks of the window.
type Actions struct{ Present, HandOut func() }

type reviewPage struct {
	env           *page.Env
	selection     *Selection
	before, after sideList
	snapshots     *snapshotsPanel
	decisions     *decisionsPanel
	results       *results
}

// New builds the page.
func New(selection *Selection, actions Actions) page.Page {
	r := &reviewPage{env: selection.env, selection: selection}
	r.before = selection.newSideList(&selection.before, "The state to compare with. Charts show it as a dotted ghost.", r.refresh)
	r.after = selection.newSideList(&selection.after, "The state under review.", r.refresh)
	r.snapshots, r.decisions, r.results = newSnapshotsPanel(selection), newDecisionsPanel(r.env), newResults(r)

	side := func(label string, list sideList) fyne.CanvasObject {
		return look.Row(8, look.Sized(50, 0, look.Body(label)), look.Grow(1, look.Sized(60, 0, list.DropDown)))
	}
	swap := look.Link("Swap", r.swap).Helped("Compare the two the other way round.")
	compare := look.Section(look.Heading("Compare"), []fyne.CanvasObject{swap}, side("Before", r.before), side("After", r.after))
	foot := look.Column(8,
		look.NewButton(look.Outline, "Page one…", func() { wordPageOne(r.env) }).
			Helped("Say in your own words what was wanted, and what decision you ask for."),
		look.Row(8,
			look.Grow(1, look.NewButton(look.Outline, "Slides…", func() { ChooseSlides(selection) }).
				Helped("Pick and order the slides of the presentation.")),
			look.Grow(1, look.NewButton(look.Outline, "Hand-out…", actions.HandOut).Helped("Write this comparison as a PDF deck, a web page or pictures.")),
		),
		look.Sized(0, 36, look.NewButton(look.Primary, "Present", actions.Present).Helped("Show this comparison full screen, with live sliders.")),
	)
	return page.Page{
		View:    page.Split([]fyne.CanvasObject{compare, r.snapshots.view, r.decisions.view}, foot, r.results.view),
		Show:    r.show,
		Subject: func() (report.Tool, string) { return review.Tool, "" },
	}
}

func (r *reviewPage) swap() {
	before, after := r.selection.Sides()
	r.selection.before, r.selection.after = after.choice(), before.choice()
	r.refresh()
}

func (r *reviewPage) refresh() { r.show(r.env.Doc.Project()) }

func (r *reviewPage) show(p project.Project) {
	before, after := r.selection.Sides()
	r.before.show(before)
	r.after.show(after)
	r.snapshots.show(p)
	r.decisions.show(p)
	r.results.show(before.State, after.State)
}

// textBox returns a box whose text is kept in *text until its dialog ends.
func textBox(label, help string, text *string) *form.TextBox {
	box := form.NewTextBox(label, help, form.NewFault())
	box.OnEntered = func(typed string) error {
		*text = typed
		box.SetValue(typed)
		return nil
	}
	box.SetValue(*text)
	return box
}
