package classpage

import (
	"fyne.io/fyne/v2/container"

	"ballast/app/project"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// tagsInSight is how many tags the dialog shows before it scrolls.
const tagsInSight = 8

// openTags has a box for each tag, in which it is renamed.
func openTags(env *page.Env) {
	inputs := form.New(env.Doc, func(p *project.Project) *project.Roster { return &p.Roster })
	tags := func() []string { return new(env.Doc.Project()).Tags() }
	boxes := look.Column(4)
	for i := range tags() {
		box := form.NewTextBox("The tag’s name", "Type to rename this tag.", form.NewFault())
		box.OnEntered = func(name string) error {
			tag := tags()[i]
			if err := new(env.Doc.Project()).CheckTagName(tag, name); err != nil {
				return err
			}
			return inputs.Edit("rename "+tag, func(r *project.Roster) { r.RenameTag(tag, name) })
		}
		inputs.OnShow(func(r *project.Roster) { box.SetValue(r.Tags()[i]) })
		boxes.Add(look.Column(2, box, box.Fault.View))
	}
	count := len(boxes.Objects)
	d := &page.Dialog{
		Title: "Tags", Width: 400, Height: float32(190 + 34*min(count, tagsInSight)),
		Content: look.Column(8, look.Small("Classes, targets, formulas and steering follow a new name.").Wrapped(), look.Grow(1, container.NewVScroll(boxes))),
	}
	d.Show = func(p project.Project) {
		if len(p.Tags()) == count {
			inputs.Show(p)
		} else {
			d.Close() // Undo has gone back past the dialog.
		}
	}
	d.CancelOrDone(env.Doc.Checkpoint())
	env.Open(d)
}
