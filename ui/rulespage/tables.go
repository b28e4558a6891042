package rulespage

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// tablesTab edits the lookup tables, the selected one as a grid.
type tablesTab struct {
	page   *rulesPage
	picker *form.Picker[project.Table]
	grid   *form.Grid
	usage  *look.Text
}

// gridHeight leaves room for the heading and seven rows.
const gridHeight = 270

func newTablesTab(r *rulesPage) tab {
	t := &tablesTab{page: r, grid: form.NewGrid(), usage: look.Small("").Wrapped()}
	t.picker = form.NewPicker(r.env.Doc, form.Rows[project.Table]{
		Title: "Tables", Noun: "table",
		Of: func(p *project.Project) []project.Table { return p.Tables },
		Item: func(_ int, table *project.Table) form.Item {
			return form.Item{Title: table.Name, Detail: fmt.Sprintf("%d by %d", len(table.Rows), len(table.Columns))}
		},
		Add:        func(p *project.Project) { p.Tables = append(p.Tables, p.SuggestTable()) },
		Duplicate:  func(p *project.Project, i int) { p.DuplicateTable(i) },
		Rename:     func(p *project.Project, i int, name string) { p.RenameTable(i, name) },
		InUse:      func(p *project.Project, i int) error { return p.CheckTableUnread(p.Tables[i].Name) },
		Delete:     func(p *project.Project, i int) { p.Tables = slices.Delete(p.Tables, i, i+1) },
		OnSelected: r.refresh,
	}, 4)
	t.grid.OnHeading, t.grid.OnPaste = t.editColumn, t.paste
	t.grid.Help = "Type to replace a cell. Click a column’s heading to rename or delete it. Paste a whole table, with its headings."
	actions := look.Pad(-5, 0, look.Row(0,
		look.Link("Add a row", func() { t.edit("add a row", (*project.Table).AddRow) }),
		look.Link("Add a column", func() { t.edit("add a column", (*project.Table).AddColumn) }),
		look.Link("Delete rows", t.deleteRows).Helped("Delete the rows of the selected cells."),
		look.Spring(),
		look.Link("Paste", t.paste).Helped("Replace this table with cells copied from a spreadsheet, headings and all."),
	))
	body := look.Column(6, actions, look.Sized(0, gridHeight, t.grid.View), t.defaultCell(), t.usage)
	none := look.Small("None. A table gives a number for a row and a column, such as an attack type against an armour type. Add one, then type it or paste it from your spreadsheet.").Wrapped()
	return tab{"Tables", look.Column(6, t.picker.List, none, t.picker.Head, body), func(p project.Project) {
		t.picker.Show(p)
		look.ShowIf(none, len(p.Tables) == 0)
		look.ShowIf(body, len(p.Tables) > 0)
		if len(p.Tables) > 0 {
			t.show(p.Tables[t.picker.Selected()])
		}
	}}
}

func (t *tablesTab) table() project.Table { return t.page.roster().Tables[t.picker.Selected()] }

func (t *tablesTab) edit(label string, change func(*project.Table)) {
	t.grid.Fault.Show("The table’s rows and columns", t.picker.Form.Edit(label, change))
}

func (t *tablesTab) show(table project.Table) {
	columns := []form.GridColumn{{
		Width: 100, Text: func(row int) string { return table.Rows[row].Heading },
		Enter: func(row int, text string) error {
			return t.picker.Form.Edit("rename a row", func(table *project.Table) { table.Rows[row].Heading = text })
		},
	}}
	for j, heading := range table.Columns {
		columns = append(columns, form.GridColumn{
			Heading: heading, Numeric: true, Text: func(row int) string { return table.Rows[row].Cells[j].String() },
			Enter: func(row int, text string) error {
				cell, err := project.ParseTableCell(text)
				if err != nil {
					return err
				}
				return t.picker.Form.Edit("change a cell", func(table *project.Table) { table.Rows[row].Cells[j] = cell })
			},
		})
	}
	t.grid.SetContent(columns, len(table.Rows))
	t.usage.SetText(`A formula reads it as TABLE("` + table.Name +
		`", row, column), where the row and the column may be stats such as a.attack_type and b.armour_type.`)
}

func (t *tablesTab) defaultCell() fyne.CanvasObject {
	box := form.NewTextBox("Any other cell",
		"The number for a row or a column that the table lacks, or a blank cell. Left empty, reading one is an error.", form.NewFault())
	box.PlaceHolder = "an error"
	box.OnEntered = func(text string) error {
		cell, err := project.ParseTableCell(text)
		if err != nil {
			return err
		}
		return t.picker.Form.Edit("change a table’s default", func(table *project.Table) { table.Default = cell })
	}
	t.picker.Form.OnShow(func(table *project.Table) { box.SetValue(table.Default.String()) })
	return look.Column(2, form.Labelled(box.Label, box), box.Fault.View)
}

func (t *tablesTab) deleteRows() {
	rows := t.grid.SelectedRows()
	t.edit("delete rows", func(table *project.Table) {
		for _, row := range slices.Backward(rows) {
			table.Rows = slices.Delete(table.Rows, row, row+1)
		}
	})
}

func (t *tablesTab) paste() {
	pasted := t.table()
	if err := pasted.Paste(t.page.env.App.Clipboard().Content()); err != nil {
		t.grid.Fault.Show("Nothing was pasted:", err)
		return
	}
	t.edit("paste a table", func(table *project.Table) { *table = pasted })
}

// editColumn renames or deletes a column of the grid, whose first holds the rows' headings.
func (t *tablesTab) editColumn(column int) {
	if column == 0 {
		return
	}
	j := column - 1
	d := &page.Dialog{Title: "A column of " + t.table().Name, Width: 360}
	name := form.NewTextBox("The columns", "The text, or the number, that a formula looks this column up by.", form.NewFault())
	name.OnEntered = func(text string) error {
		return t.picker.Form.Edit("rename a column", func(table *project.Table) { table.Columns[j] = text })
	}
	name.OnDone = d.Close
	d.Content, d.Focus = look.Column(2, form.Labelled("Heading", name), name.Fault.View), name
	d.Show = func(project.Project) {
		if columns := t.table().Columns; j < len(columns) {
			name.SetValue(columns[j])
		}
	}
	d.Aside = look.Row(0, look.Link("Delete the column", func() {
		name.Revert()
		d.Close()
		t.edit("delete a column", func(table *project.Table) { table.DeleteColumn(j) })
	}))
	d.CancelOrDone(t.page.env.Doc.Checkpoint())
	t.page.env.Open(d)
	name.SelectAll()
}
