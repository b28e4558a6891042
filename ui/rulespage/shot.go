package rulespage

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"ballast/app/project"
	"ballast/solver/rules"
	"ballast/ui/form"
	"ballast/ui/look"
)

func newShotTab(r *rulesPage) tab {
	driving, showDriving := drivingLines(r, project.ShotLines)
	own := newOwnLines(r)
	legend := look.Small("Type as in a spreadsheet. a is the unit that acts and b its opponent, so b.armour is the armour of the one that is hit.").Wrapped()
	return tab{"A shot", look.Column(10, legend, driving, look.Rule(), own.view), func(p project.Project) {
		showDriving(p)
		own.show(p)
	}}
}

// ownLines edits the lines that the designer has named herself.
type ownLines struct {
	page       *rulesPage
	view, list *fyne.Container
	rows       []*ownLine
	none       *look.Text
}

type ownLine struct {
	*lineEditor
	nameBox *form.TextBox
}

func newOwnLines(r *rulesPage) *ownLines {
	o := &ownLines{page: r, list: look.Column(8)}
	o.none = look.Small("None. A line is a step with a name, like a helper cell: base, critical, variance. It is rolled once for each shot.").Wrapped()
	add := look.Link("Add", o.add).Helped("Add a line that other formulas can read by its name.")
	o.view = look.Section(look.Heading("Your own lines"), []fyne.CanvasObject{add}, o.list, o.none)
	return o
}

func (o *ownLines) add() {
	if o.page.env.Edit("add a line", (*project.Project).AddNewLine) {
		name := o.rows[len(o.rows)-1].nameBox
		look.TakeFocus(name)
		name.SelectAll()
	}
}

func (o *ownLines) addRow() {
	row := &ownLine{
		lineEditor: newLineEditor(o.page, "", "This line", "A formula that other lines can read by its name."),
		nameBox:    form.NewTextBox("The name", "Type to rename this line. The formulas that read it follow.", form.NewFault()),
	}
	row.nameBox.TextStyle.Bold = true
	row.nameBox.OnEntered = func(name string) error {
		if _, isDriving := project.FindDrivingLine(name); isDriving {
			return errors.New("is that of a line which drives the fight, and has a box of its own")
		}
		return o.page.env.Doc.Edit("rename "+row.name, func(p *project.Project) { p.RenameFormula(p.FormulaIndex(row.name), name) })
	}
	remove := look.IconButton(theme.DeleteIcon(), "Delete this line. Undo brings it back.", func() {
		err := o.page.roster().CheckUnread(row.name, rules.LineKey)
		if err == nil {
			err = o.page.env.Doc.Edit("delete "+row.name, func(p *project.Project) { p.DeleteFormula(p.FormulaIndex(row.name)) })
		}
		row.nameBox.Fault.Show("That", err)
	})
	o.rows = append(o.rows, row)
	head := look.Row(2, look.Sized(170, 0, row.nameBox), look.Spring(), remove)
	o.list.Add(look.Column(3, head, row.nameBox.Fault.View, row.box.View))
}

func (o *ownLines) show(p project.Project) {
	names := p.OwnLines()
	for len(o.rows) < len(names) {
		o.addRow()
	}
	if len(o.rows) > len(names) {
		o.rows, o.list.Objects = o.rows[:len(names)], slices.Clip(o.list.Objects[:len(names)])
		o.list.Refresh()
	}
	for i, row := range o.rows {
		row.name = names[i]
		row.nameBox.SetValue(names[i])
		row.show(p)
	}
	look.ShowIf(o.none, len(names) == 0)
}
