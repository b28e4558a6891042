package reviewpage

import (
	"slices"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// decisionsPanel lists what meetings have decided, the latest first.
type decisionsPanel struct {
	view *fyne.Container
	list *form.List
	none *look.Text
}

func newDecisionsPanel(env *page.Env) *decisionsPanel {
	d := &decisionsPanel{list: form.NewList(4, true), none: look.Small("None yet. Press N in a presentation to note one.").Wrapped()}
	d.list.Help = "Click a decision to reword or delete it. Hand-outs list them all."
	d.list.OnOpened = func(i int) { editDecision(env, len(d.list.Items())-1-i) }
	add := look.Link("Add", func() { NoteDecision(env, "", nil, func() {}) }).Helped("Note a decision.")
	d.view = look.Section(look.Heading("Decisions"), []fyne.CanvasObject{add}, d.none, look.Pad(-8, 0, d.list))
	return d
}

func (d *decisionsPanel) show(p project.Project) {
	var items []form.Item
	for _, decision := range slices.Backward(p.Review.Decisions) {
		items = append(items, form.Item{Title: decision.Text, Under: decision.Date})
	}
	d.list.SetItems(items)
	look.ShowIf(d.none, len(items) == 0)
}

// NoteDecision asks for a decision, starting from draft, and calls noted once it
// is in the project. aside, if set, goes beside the buttons.
func NoteDecision(env *page.Env, draft string, aside fyne.CanvasObject, noted func()) {
	askDecision(env, &page.Dialog{Title: "Note a decision", Aside: aside}, draft, func(text string) error {
		err := env.Doc.Edit("note a decision", func(p *project.Project) { p.Review.NoteDecision(text) })
		if err == nil {
			noted()
		}
		return err
	})
}

func editDecision(env *page.Env, i int) {
	// Undo still works while the dialog is open, and may take the decision away.
	edit := func(label string, change func(*project.Review)) error {
		return env.Doc.Edit(label, func(p *project.Project) {
			if i < len(p.Review.Decisions) {
				change(&p.Review)
			}
		})
	}
	d := &page.Dialog{Title: "Decision"}
	d.Button(look.Outline, "Delete", func() {
		_ = edit("delete a decision", func(r *project.Review) { r.Decisions = slices.Delete(r.Decisions, i, i+1) }) // One fewer is always valid.
	})
	askDecision(env, d, env.Doc.Project().Review.Decisions[i].Text, func(text string) error {
		return edit("reword a decision", func(r *project.Review) { r.Decisions[i].Text = text })
	})
}

func askDecision(env *page.Env, d *page.Dialog, text string, keep func(string) error) {
	box := textBox("The decision", "What was agreed, in a line.", &text)
	box.OnDone = func() {
		env.FinishTyping()
		err := keep(text)
		if box.Fault.Show("The decision", err); err == nil {
			d.Close()
		}
	}
	d.Width, d.Focus, d.Content = 640, box, look.Column(4, box, box.Fault.View)
	d.Button(look.Outline, "Cancel", nil)
	d.Buttons = append(d.Buttons, look.NewButton(look.Primary, "Note it", box.OnDone))
	env.Open(d)
	box.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEnd}) // What is typed follows the draft.
}
