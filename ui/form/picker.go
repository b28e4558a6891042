package form

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"ballast/app/document"
	"ballast/app/project"
	"ballast/ui/look"
)

// Rows describes one kind of named row, such as the classes or the curves.
// Add, Duplicate, Rename and Delete get a project that they may change.
type Rows[T project.Named] struct {
	Title string // "Classes"
	Noun  string // "class"
	Of    func(*project.Project) []T
	Item  func(i int, row *T) Item
	// Add appends a row, and Duplicate puts a copy of row i after it. Duplicate may be nil.
	Add       func(*project.Project)
	Duplicate func(p *project.Project, i int)
	Rename    func(p *project.Project, i int, name string)
	Delete    func(p *project.Project, i int)
	// InUse, if set, says why row i cannot be deleted, if it cannot.
	InUse func(p *project.Project, i int) error
	// Move, if set, puts a row in another place. UpHelp and DownHelp then explain its two buttons.
	Move             func(p *project.Project, from, to int)
	UpHelp, DownHelp string
	// OnSelected follows the designer's choice of another row.
	OnSelected func()
}

// one reads "a class" or "an effect".
func (r Rows[T]) one() string {
	if strings.IndexAny(r.Noun, "aeio") == 0 {
		return "an " + r.Noun
	}
	return "a " + r.Noun
}

// Picker is a list of named rows of which one is selected, with the controls to
// add, rename, duplicate and delete, and a form for the selected row.
type Picker[T project.Named] struct {
	// List is the section with the list, and Head the line that names the selected row.
	List, Head *fyne.Container
	Form       *Form[T]

	doc      *document.Document
	rows     Rows[T]
	list     *List
	name     *TextBox
	selected int

	up, down   *look.Button      // nil unless rows can be moved
	none, body fyne.CanvasObject // nil unless [Picker.Panel] has been called
}

// NewPicker returns a picker that lists up to mostRows rows before it scrolls.
// links go beside its Add link.
func NewPicker[T project.Named](doc *document.Document, rows Rows[T], mostRows int, links ...fyne.CanvasObject) *Picker[T] {
	k := &Picker[T]{doc: doc, rows: rows, list: NewList(mostRows, false)}
	k.Form = New(doc, func(p *project.Project) *T {
		if all := rows.Of(p); k.selected < len(all) {
			return &all[k.selected]
		}
		return nil
	})
	k.list.Help = "Click " + rows.one() + " to edit it."
	k.list.OnSelected, k.list.OnOpened = k.Select, func(int) { k.TypeName() }
	add := look.Link("Add", k.add).Helped("Add " + rows.one() + ".")
	if rows.Move != nil {
		k.up = look.IconButton(theme.MoveUpIcon(), rows.UpHelp, func() { k.move(-1) })
		k.down = look.IconButton(theme.MoveDownIcon(), rows.DownHelp, func() { k.move(1) })
		links = append([]fyne.CanvasObject{k.up, k.down}, links...)
	}
	k.List = look.Section(look.Heading(rows.Title), append(links, add), look.Pad(-8, 0, k.list))

	k.name = NewTextBox("The name", "Type to rename this "+rows.Noun+".", NewFault())
	k.name.TextStyle.Bold = true
	k.name.OnEntered = func(name string) error {
		return doc.Edit("rename "+k.name.value, func(p *project.Project) { rows.Rename(p, k.selected, name) })
	}
	k.Form.OnShow(func(row *T) { k.name.SetValue((*row).RowName()) })
	duplicate := look.IconButton(theme.ContentCopyIcon(), "Duplicate this "+rows.Noun+".", k.duplicate)
	look.ShowIf(duplicate, rows.Duplicate != nil)
	k.Head = look.Column(2, look.Row(2, look.Grow(1, k.name), duplicate,
		look.IconButton(theme.DeleteIcon(), "Delete this "+rows.Noun+". Undo brings it back.", k.delete),
	), k.name.Fault.View)
	return k
}

// SetMostRows changes how many rows are listed before the list scrolls.
func (k *Picker[T]) SetMostRows(rows int) { k.list.SetMostRows(rows) }

// Selected returns the index of the selected row. It is 0 if there are no rows.
func (k *Picker[T]) Selected() int { return k.selected }

// Row returns the selected row, or the zero row if there is none, as when an undo has just taken it away.
func (k *Picker[T]) Row() (row T) {
	if all := k.rows.Of(new(k.doc.Project())); k.selected < len(all) {
		row = all[k.selected]
	}
	return row
}

// Panel returns the list above the inputs for the selected row. While there are no rows, it shows none in their place.
func (k *Picker[T]) Panel(none fyne.CanvasObject, inputs ...fyne.CanvasObject) *fyne.Container {
	k.none, k.body = none, look.Column(6, inputs...)
	return look.Column(6, k.List, k.none, k.Head, k.body)
}

// Select selects row i, and reports it.
func (k *Picker[T]) Select(i int) {
	if c := look.CanvasOf(k.list); c != nil && i != k.selected {
		DropRefused(c) // It was typed for the other row, and the status bar has said that it was not entered.
	}
	k.selected = i
	k.name.Fault.Show("", nil)
	k.rows.OnSelected()
}

// Show makes the list and the form show p.
func (k *Picker[T]) Show(p project.Project) {
	all := k.rows.Of(&p)
	k.selected = max(0, min(k.selected, len(all)-1))
	items := make([]Item, len(all))
	for i := range all {
		items[i] = k.rows.Item(i, &all[i])
	}
	k.list.SetItems(items)
	k.list.Select(k.selected)
	look.ShowIf(k.Head, len(all) > 0)
	k.Form.Show(p)
	if k.body != nil {
		look.ShowIf(k.body, len(all) > 0)
		look.ShowIf(k.none, len(all) == 0)
	}
	if k.rows.Move != nil {
		k.up.SetEnabled(k.selected > 0)
		k.down.SetEnabled(k.selected < len(all)-1)
	}
}

// edit reports whether the change was accepted. It is refused only at a stated limit.
func (k *Picker[T]) edit(label string, change func(*project.Project)) bool {
	err := k.doc.Edit(label, change)
	k.name.Fault.Show("That", err)
	return err == nil
}

func (k *Picker[T]) add() {
	if k.edit("add "+k.rows.one(), k.rows.Add) {
		k.Select(len(k.list.items) - 1)
		k.TypeName()
	}
}

func (k *Picker[T]) duplicate() {
	if k.edit("duplicate "+k.name.value, func(p *project.Project) { k.rows.Duplicate(p, k.selected) }) {
		k.Select(k.selected + 1)
		k.TypeName()
	}
}

func (k *Picker[T]) move(by int) {
	from := k.selected
	if k.edit("move "+k.rows.one(), func(p *project.Project) { k.rows.Move(p, from, from+by) }) {
		k.Select(from + by)
	}
}

func (k *Picker[T]) delete() {
	if k.rows.InUse != nil {
		if err := k.rows.InUse(new(k.doc.Project()), k.selected); err != nil {
			k.name.Fault.Show("That", err)
			return
		}
	}
	k.edit("delete "+k.name.value, func(p *project.Project) { k.rows.Delete(p, k.selected) })
}

// TypeName gives the keyboard to the selected row's name, ready to be typed over.
func (k *Picker[T]) TypeName() {
	look.TakeFocus(k.name)
	k.name.SelectAll()
}
