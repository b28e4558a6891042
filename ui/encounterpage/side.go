package encounterpage

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"ballast/app/project"
	"ballast/app/report/encounters"
	"ballast/ui/form"
	"ballast/ui/look"
)

// sidePanel edits the troops of one side, in the order in which they are listed.
type sidePanel struct {
	page       *encounterPage
	side       int
	view, list *fyne.Container
	rows       []troopRow
	fault      *form.Fault
}

type troopRow struct {
	view   *fyne.Container
	inputs *form.Form[project.Troop]
	class  *form.DropDown
	up     *look.Button
}

func newSidePanel(e *encounterPage, side int) *sidePanel {
	s := &sidePanel{page: e, side: side, list: look.Column(4), fault: form.NewFault()}
	add := look.Link("Add a class", func() {
		s.edit("add a class to an encounter", func(p *project.Project) { p.AddTroop(e.picker.Selected(), side) })
	}).Helped("Put another class on this side.")
	s.view = look.Section(look.Heading(encounters.SideLabels[side]), []fyne.CanvasObject{add}, s.list, s.fault.View)
	return s
}

func (s *sidePanel) edit(label string, change func(*project.Project)) {
	s.fault.Show("This side", s.page.env.Doc.Edit(label, change))
}

func (s *sidePanel) troops(p *project.Project) *[]project.Troop {
	return &p.Encounters[s.page.picker.Selected()].Sides[s.side]
}

func (s *sidePanel) addRow() {
	i := len(s.rows)
	row := troopRow{inputs: form.New(s.page.env.Doc, func(p *project.Project) *project.Troop {
		if s.page.picker.Selected() < len(p.Encounters) && i < len(*s.troops(p)) {
			return &(*s.troops(p))[i]
		}
		return nil
	})}
	row.class = form.NewDropDown("The class of these units.", func(class int) {
		s.edit("change a class of an encounter", func(p *project.Project) { (*s.troops(p))[i].Class = p.Classes[class].Name })
	})
	row.up = look.IconButton(theme.MoveUpIcon(), "List these earlier. The first listed acts first among equals, and may be fired at first.", func() {
		s.edit("move a class in an encounter", func(p *project.Project) { slices.Reverse((*s.troops(p))[i-1 : i+1]) })
	})
	row.up.SetEnabled(i > 0)
	remove := look.IconButton(theme.DeleteIcon(), "Take these out of the encounter.", func() {
		s.edit("take a class out of an encounter", func(p *project.Project) { *s.troops(p) = slices.Delete(*s.troops(p), i, i+1) })
	})
	count := row.inputs.Box(project.CountField)
	row.view = look.Column(2, look.Row(4, look.Sized(46, 0, count), look.Body("×"),
		look.Grow(1, look.Sized(60, 0, row.class)), row.up, remove), count.Fault.View)
	s.rows = append(s.rows, row)
	s.list.Add(row.view)
}

func (s *sidePanel) show(p project.Project) {
	troops, names := *s.troops(&p), project.Names(p.Classes)
	for len(s.rows) < len(troops) {
		s.addRow()
	}
	for i, row := range s.rows {
		look.ShowIf(row.view, i < len(troops))
		if i < len(troops) {
			row.inputs.Show(p)
			row.class.SetChoices(names, slices.Index(names, troops[i].Class))
		}
	}
	s.view.Refresh()
}
