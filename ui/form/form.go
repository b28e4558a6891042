// Package form builds inputs from the project's field tables. An input holds no
// value of its own: it edits the document, and shows what comes back.
package form

import (
	"errors"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/document"
	"ballast/app/project"
	"ballast/ui/look"
)

// Form is a set of inputs for one row of a project, such as the selected class.
type Form[T any] struct {
	doc   *document.Document
	row   func(*project.Project) *T
	shows []func(*T)
}

// New returns a form for the row that row picks, which is nil if there is none.
func New[T any](doc *document.Document, row func(*project.Project) *T) *Form[T] {
	return &Form[T]{doc: doc, row: row}
}

// Fresh returns a form for the same row that has no inputs yet, for a part of a panel that is built anew.
func (f *Form[T]) Fresh() *Form[T] { return New(f.doc, f.row) }

// Show makes every input show its value in p.
func (f *Form[T]) Show(p project.Project) {
	if row := f.row(&p); row != nil {
		for _, show := range f.shows {
			show(row)
		}
	}
}

// Has reports whether the form's row is in p.
func (f *Form[T]) Has(p project.Project) bool { return f.row(&p) != nil }

// OnShow adds to what [Form.Show] does. The row must not be changed.
func (f *Form[T]) OnShow(show func(*T)) { f.shows = append(f.shows, show) }

// Edit changes the row as one undo step.
func (f *Form[T]) Edit(label string, change func(*T)) error {
	return f.doc.Edit(label, f.onRow(change))
}

// Adjust changes the row as one move of a drag, which the document's Commit ends.
func (f *Form[T]) Adjust(label string, change func(*T)) error {
	return f.doc.Adjust(label, f.onRow(change))
}

func (f *Form[T]) onRow(change func(*T)) func(*project.Project) {
	return func(p *project.Project) {
		if row := f.row(p); row != nil {
			change(row)
		}
	}
}

func changeOf(label string) string { return "change " + strings.ToLower(label) }

// Slider returns a labelled slider with its typed box.
func (f *Form[T]) Slider(field project.Field[T]) *SliderRow {
	get := func(row *T) float64 { return *field.Ref(row) }
	set := func(row *T, v float64) { *field.Ref(row) = v }
	return f.SliderOf(field.Quantity, get, set)
}

// SliderOf is [Form.Slider] for a number that the row holds in another form.
func (f *Form[T]) SliderOf(q project.Quantity, get func(*T) float64, set func(*T, float64)) *SliderRow {
	to := func(v float64) func(*T) { return func(row *T) { set(row, v) } }
	s := newSliderRow(q)
	s.Slider.OnMoved = func(v float64) { s.Box.Fault.Show(q.Label, f.Adjust(changeOf(q.Label), to(v))) }
	s.Slider.OnReleased = f.doc.Commit
	s.Box.OnEntered = func(v float64) error { return f.Edit(changeOf(q.Label), to(v)) }
	f.OnShow(func(row *T) { s.show(get(row)) })
	return s
}

// Box returns a typed box alone, for a table. Its fault needs a place too.
func (f *Form[T]) Box(field project.Field[T]) *NumberBox {
	box := NewNumberBox(field.Quantity, NewFault())
	box.OnEntered = func(v float64) error {
		return f.Edit(changeOf(field.Label), func(row *T) { *field.Ref(row) = v })
	}
	f.OnShow(func(row *T) { box.SetValue(*field.Ref(row)) })
	return box
}

// Number returns a labelled typed box, for a number that is rarely dragged.
func (f *Form[T]) Number(field project.Field[T]) *fyne.Container {
	box := f.Box(field)
	label := look.Body(field.Label).Shortened()
	return look.Column(2, look.Row(8, look.Grow(1, label), look.Sized(BoxWidth, 0, box)), box.Fault.View)
}

// Text returns a labelled box for one line of text.
func (f *Form[T]) Text(label, help string, ref func(*T) *string) *fyne.Container {
	box := NewTextBox(label, help, NewFault())
	box.OnEntered = func(text string) error { return f.Edit(changeOf(label), func(row *T) { *ref(row) = text }) }
	f.OnShow(func(row *T) { box.SetValue(*ref(row)) })
	return look.Column(2, Labelled(label, box), box.Fault.View)
}

// Choice returns a labelled drop-down list of fixed choices.
func (f *Form[T]) Choice(label, help string, choices []project.Choice, get func(*T) int, set func(*T, int)) *fyne.Container {
	labels := project.Labels(choices)
	return f.Pick(label, help, func(row *T) ([]string, int) { return labels, get(row) }, set)
}

// Pick returns a labelled drop-down list whose options depend on the project.
func (f *Form[T]) Pick(label, help string, options func(*T) (all []string, picked int), set func(*T, int)) *fyne.Container {
	fault := NewFault()
	list := NewDropDown(help, func(i int) { fault.Show(label, f.Edit(changeOf(label), func(row *T) { set(row, i) })) })
	f.OnShow(func(row *T) { list.SetChoices(options(row)) })
	return look.Column(2, Labelled(label, list), fault.View)
}

// Check returns a tick box.
func (f *Form[T]) Check(label, help string, get func(*T) bool, set func(*T, bool)) *Tick {
	tick := NewTick(label, help, func(on bool) {
		_ = f.Edit(changeOf(label), func(row *T) { set(row, on) }) // If it is refused, the tick goes back.
	})
	f.OnShow(func(row *T) { tick.SetValue(get(row)) })
	return tick
}

// Labelled puts a label to the left of a control.
func Labelled(label string, control fyne.CanvasObject) *fyne.Container {
	return look.Row(8, look.Grow(2, look.Body(label).Shortened()), look.Grow(3, look.Sized(60, 0, control)))
}

// Fault is the line under an input that says why an entry was refused.
type Fault struct{ View *look.Text }

// NewFault returns a line that is hidden until there is something to say.
func NewFault() *Fault {
	text := look.NewText("", look.SmallSize, look.BadPaint).Wrapped()
	text.Hide()
	return &Fault{text}
}

// Show says what is wrong with the input called label, or clears the line if err is nil.
func (f *Fault) Show(label string, err error) {
	if err == nil {
		f.View.SetOrHide("")
		return
	}
	f.View.SetOrHide(strings.TrimSpace(label+" "+causeOf(err)) + ".")
}

// causeOf words an error without the place of a fault, which is plain to see.
func causeOf(err error) string {
	if fault, ok := errors.AsType[*project.Fault](err); ok {
		return fault.Cause.Error()
	}
	return err.Error()
}
