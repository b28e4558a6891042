package reviewpage

import (
	"cmp"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"ballast/app/project"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// TakeSnapshot asks for a name and a note, and keeps the design as it stands.
func TakeSnapshot(env *page.Env) {
	review := env.Doc.Project().Review
	if len(review.Snapshots) == project.MaxSnapshots {
		env.Fail("Cannot take a snapshot", fmt.Errorf("a project keeps at most %d; delete some on the Review page", project.MaxSnapshots))
		return
	}
	name, note, pinned := review.FreeName(fmt.Sprint("Snapshot ", len(review.Snapshots)+1)), "", false
	nameBox := textBox("The name", "What to call this state, such as Live or Proposed.", &name)
	noteBox := textBox("The note", "Anything that you want to remember about it.", &note)
	pin := form.NewTick("Pin it as the baseline", pinHelp, func(on bool) { pinned = on })
	row := func(label string, box *form.TextBox) fyne.CanvasObject {
		return look.Row(8, look.Sized(50, 0, look.Body(label)), look.Grow(1, box))
	}
	d := &page.Dialog{Title: "Take a snapshot", Width: 460, Focus: nameBox, Content: look.Column(8,
		look.Small("It keeps the numbers of all four tools as they are now, inside the project.").Wrapped(),
		row("Name", nameBox), nameBox.Fault.View, row("Note", noteBox), pin,
	)}
	take := func() {
		env.FinishTyping()
		err := env.Doc.Edit("take a snapshot", func(p *project.Project) {
			if p.TakeSnapshot(name, note); pinned {
				p.Review.Pinned = name
			}
		})
		if nameBox.Fault.Show("That", err); err == nil {
			d.Close()
			env.Say("Kept as " + name + ". Review compares it with any other state.")
		}
	}
	nameBox.OnDone, noteBox.OnDone = take, take
	d.Button(look.Outline, "Cancel", nil)
	d.Buttons = append(d.Buttons, look.NewButton(look.Primary, "Take", take))
	env.Open(d)
	nameBox.SelectAll()
}

const pinHelp = "While you edit, every chart shows the baseline as a dotted ghost."

// Unpin takes the ghosts away. The snapshot stays.
func Unpin(env *page.Env) {
	env.Edit("unpin the baseline", func(p *project.Project) { p.Review.Pinned = "" })
}

// snapshotsPanel lists the snapshots, and edits the selected one.
type snapshotsPanel struct {
	env          *page.Env
	view, editor *fyne.Container
	list         *form.List
	none         *look.Text
	inputs       *form.Form[project.Snapshot]
	pin          *look.Button
	selected     int
}

func newSnapshotsPanel(selection *Selection) *snapshotsPanel {
	env := selection.env
	s := &snapshotsPanel{env: env, list: form.NewList(4, true), none: look.Small("None yet. Take one before you start a round of changes.").Wrapped()}
	s.inputs = form.New(env.Doc, func(p *project.Project) *project.Snapshot {
		if s.selected < len(p.Review.Snapshots) {
			return &p.Review.Snapshots[s.selected]
		}
		return nil
	})
	s.list.Help = "Click a snapshot to rename, restore, pin or delete it."
	s.list.OnSelected = func(i int) {
		s.selected = i
		s.show(env.Doc.Project())
	}
	name := form.NewTextBox("The name", "Type to rename this snapshot.", form.NewFault())
	name.TextStyle.Bold = true
	name.OnEntered = func(to string) error {
		from := s.current().Name
		return env.Doc.Edit("rename "+from, func(p *project.Project) {
			if p.Review.RenameSnapshot(s.selected, to); p.Validate() == nil {
				selection.followRename(from, to)
			}
		})
	}
	note := form.NewTextBox("The note", "Anything that you want to remember about this snapshot.", name.Fault)
	note.PlaceHolder = "Note"
	note.OnEntered = func(text string) error {
		return s.inputs.Edit("change the note", func(row *project.Snapshot) { row.Note = text })
	}
	s.inputs.OnShow(func(row *project.Snapshot) {
		name.SetValue(row.Name)
		note.SetValue(row.Note)
	})
	s.pin = look.NewButton(look.Outline, "", s.togglePin).Helped(pinHelp)
	s.editor = look.Column(6,
		look.Row(2, look.Grow(1, name), look.IconButton(theme.DeleteIcon(), "Delete this snapshot. Undo brings it back.", s.delete)),
		note, name.Fault.View,
		look.Row(8, look.Grow(2, look.NewButton(look.Outline, "Restore", s.restore).Helped("Put this snapshot’s numbers in place of the project’s. Undo takes it back.")), look.Grow(3, s.pin)),
	)
	take := look.Link("Take", func() { TakeSnapshot(env) }).Helped("Keep the project’s numbers as they are now.")
	s.view = look.Section(look.Heading("Snapshots"), []fyne.CanvasObject{take}, s.none, look.Pad(-8, 0, s.list), s.editor)
	return s
}

func (s *snapshotsPanel) current() project.Snapshot {
	return s.env.Doc.Project().Review.Snapshots[s.selected]
}

func (s *snapshotsPanel) show(p project.Project) {
	all := p.Review.Snapshots
	if len(all) > len(s.list.Items()) {
		s.selected = len(all) // The newest.
	}
	s.selected = max(0, min(s.selected, len(all)-1))
	items := make([]form.Item, len(all))
	for i, snapshot := range all {
		items[i] = form.Item{Title: snapshot.Name, Under: cmp.Or(snapshot.Note, "No note"), UnderDetail: snapshot.Date}
		if snapshot.Name == p.Review.Pinned {
			items[i].Detail = "baseline"
		}
	}
	s.list.SetItems(items)
	s.list.Select(s.selected)
	s.inputs.Show(p)
	if len(all) > 0 && all[s.selected].Name == p.Review.Pinned {
		s.pin.SetText("Unpin")
	} else {
		s.pin.SetText("Pin as baseline")
	}
	look.ShowIf(s.none, len(all) == 0)
	look.ShowIf(s.editor, len(all) > 0)
}

func (s *snapshotsPanel) restore() {
	snapshot := s.current()
	if s.env.Edit("restore "+snapshot.Name, func(p *project.Project) { p.Restore(snapshot.Design()) }) {
		s.env.Say("Restored " + snapshot.Name + ". Undo takes it back.")
	}
}

func (s *snapshotsPanel) togglePin() {
	name := s.current().Name
	if s.env.Doc.Project().Review.Pinned == name {
		Unpin(s.env)
		return
	}
	s.env.Edit("pin "+name, func(p *project.Project) { p.Review.Pinned = name })
}

func (s *snapshotsPanel) delete() {
	s.env.Edit("delete "+s.current().Name, func(p *project.Project) { p.Review.DeleteSnapshot(s.selected) })
}
