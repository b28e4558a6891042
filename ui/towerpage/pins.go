package towerpage

import (
	"ballast/app/project"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// pinsLink opens the dialog that pins and unpins many waves at once.
func pinsLink(t *towerPage) *look.Button {
	return look.Link("Pins", func() { openPins(t) }).Helped("Pin or unpin many waves at once. The planner leaves a pinned wave as it is.")
}

// pinSummary says which of a level's waves are pinned.
func pinSummary(level project.Level) string {
	switch pinned := level.PinnedWaves(); len(pinned) {
	case 0:
		return "No wave is pinned."
	case len(level.Waves):
		return "Every wave is pinned."
	default:
		return "Pinned: " + project.FormatWaves(pinned) + "."
	}
}

func openPins(t *towerPage) {
	list, state := "all", look.Body("").Wrapped()
	box := form.NewTextBox("Waves", "Which waves: all, or a list such as 1-5, 10.", form.NewFault())
	box.SetValue(list)
	box.OnEntered = func(text string) error {
		if _, err := project.ParseWaves(text, len(t.level().Waves)); err != nil {
			return err
		}
		list = text
		box.SetValue(text)
		return nil
	}
	button := func(text, label string, pinned bool) *look.Button {
		return look.NewButton(look.Outline, text, func() {
			if t.env.FinishTyping() {
				t.editLevel(label, func(l *project.Level) { _ = l.SetPins(list, pinned) }) // The box holds only a list that can be read.
			}
		}).Helped(text + " the waves in the box.")
	}
	d := &page.Dialog{Title: "Pins", Width: 440, Focus: box, Content: look.Column(look.Gap,
		look.Small("The planner leaves a pinned wave as it is, and editing a wave pins it. Type all, or a list such as 1-5, 10.").Wrapped(),
		look.Row(8, look.Body("Waves"), look.Grow(1, box), button("Pin", "pin waves", true), button("Unpin", "unpin waves", false)),
		box.Fault.View, state,
	)}
	d.Show = func(project.Project) { state.SetText(pinSummary(t.level())) }
	d.CancelOrDone(t.env.Doc.Checkpoint())
	t.env.Open(d)
	box.SelectAll()
}
