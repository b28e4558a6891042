package view

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"ballast/app/export"
	"ballast/app/report"
	"ballast/ui/look"
	"ballast/ui/page"
)

// Table is a card that shows one table under its title.
type Table struct {
	View *fyne.Container
	Grid *Grid

	block          report.Block
	title, caption *look.Text
	head, body     *fyne.Container
}

// newTable returns an empty card.
func newTable(env *page.Env) *Table {
	t := &Table{Grid: NewGrid(look.BodySize), title: look.Heading("").Shortened(), caption: look.Small("").Wrapped()}
	save := func(extension string) func() {
		return func() { saveBlock(env, t.block, "Save the table", extension) }
	}
	menu := look.IconButton(theme.MoreHorizontalIcon(), "Copy or save this table.", nil)
	menu.OnTapped = func() {
		if t.block.Table == nil {
			return
		}
		menu.ShowMenu(
			fyne.NewMenuItem("Copy", func() {
				env.App.Clipboard().SetContent(export.Tabbed(t.block.Table))
				env.Say("Copied the table. Paste it into a spreadsheet.")
			}),
			fyne.NewMenuItem("Save as Excel workbook…", save(".xlsx")),
			fyne.NewMenuItem("Save as CSV…", save(".csv")),
			fyne.NewMenuItem("Save as JSON…", save(".json")),
		)
	}
	t.head = look.Column(0, look.Row(4, look.Grow(1, t.title), menu), t.caption)
	t.body = look.Column(6, look.Pad(4, 0, t.head), look.Grow(1, t.Grid))
	t.View = look.Card(look.Pad(look.Inset-4, 8, t.body))
	return t
}

// Add puts a control between the caption and the table.
func (t *Table) Add(control fyne.CanvasObject) { t.head.Add(look.Pad(0, 3, control)) }

// AddBelow puts a control under the table.
func (t *Table) AddBelow(control fyne.CanvasObject) { t.body.Add(control) }

// SetBlock shows a table.
func (t *Table) SetBlock(block report.Block) {
	reworded := block.Caption != t.block.Caption || t.block.Table == nil
	t.block = block
	t.title.SetText(block.Title)
	t.caption.SetOrHide(block.Caption)
	if reworded {
		t.View.Refresh() // The caption may take another number of lines.
		look.Relayout(t.caption)
	}
	t.Grid.SetTable(block.Table)
}
