package page

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"ballast/app/document"
	"ballast/app/project"
	"ballast/app/store"
	"ballast/ui/form"
	"ballast/ui/look"
)

// Dialog is a modal card with a title and a line of buttons. Escape cancels it.
type Dialog struct {
	Title   string
	Content fyne.CanvasObject
	// Width and Height shrink to fit the window. With no Height, the dialog is as
	// tall as its content.
	Width, Height float32
	// Aside goes to the left of the buttons.
	Aside   fyne.CanvasObject
	Buttons []*look.Button
	// Last, if set, follows the buttons: a [JobButton].
	Last fyne.CanvasObject
	// Focus is where the keyboard starts: the last button if it is nil.
	Focus fyne.Focusable
	// Show, if set, is called with the project on opening and after each edit.
	Show     func(project.Project)
	OnClosed func()

	env   *Env
	foot  *fyne.Container
	popUp *widget.PopUp
	// before is what Cancel goes back to, if the dialog edits the project while it is open.
	before *document.Checkpoint
	// waiting holds the results of background work that ended behind such a dialog.
	waiting []func()
}

// Open shows d.
func (e *Env) Open(d *Dialog) {
	foot := look.Row(8, look.Spring())
	if d.Aside != nil {
		foot = look.Row(8, look.Grow(1, d.Aside))
	}
	for _, button := range d.Buttons {
		foot.Add(button)
	}
	if d.Last != nil {
		foot.Add(d.Last)
	}
	title := look.NewText(d.Title, look.TitleSize, look.TextPaint).Bolded().Wrapped()
	card := look.Pad(look.Inset+2, look.Inset-2, look.Column(look.Gap+2, title, look.Grow(1, d.Content), foot))
	canvas := e.Window.Canvas()
	d.env, d.foot, d.popUp = e, foot, widget.NewModalPopUp(container.New(fitted{d, canvas}, card), canvas)
	e.dialogs = append(e.dialogs, d)
	if d.Show != nil {
		d.Show(e.Doc.Project())
	}
	d.popUp.Show()
	if d.Focus == nil && len(d.Buttons) > 0 {
		d.Focus = d.Buttons[len(d.Buttons)-1]
	}
	canvas.Focus(d.Focus)
}

// fitted keeps a dialog within the window.
type fitted struct {
	dialog *Dialog
	canvas fyne.Canvas
}

func (f fitted) MinSize(objects []fyne.CanvasObject) fyne.Size {
	room := f.canvas.Size().SubtractWidthHeight(48, 48)
	card, width := objects[0], min(max(f.dialog.Width, 420), room.Width)
	card.Resize(fyne.NewSize(width, card.Size().Height))
	return card.MinSize().Max(fyne.NewSize(width, min(f.dialog.Height, room.Height)))
}

func (fitted) Layout(objects []fyne.CanvasObject, size fyne.Size) { objects[0].Resize(size) }

// Close takes the dialog away, after entering what is typed in it.
func (d *Dialog) Close() {
	if d.isOpen() {
		d.env.FinishTyping()
		d.hide()
		d.deliverWaiting()
	}
}

// Cancel takes the dialog away, and leaves the project as it was before the dialog.
func (d *Dialog) Cancel() {
	if !d.isOpen() {
		return
	}
	if box, ok := d.env.Window.Canvas().Focused().(form.Typing); ok {
		box.Revert()
	}
	look.DropWarning()
	d.hide()
	if d.before != nil && d.env.Doc.Rollback(*d.before, "the cancelled changes") {
		d.env.Say("Cancelled: the project is as it was. Redo brings the changes back.")
	}
	d.deliverWaiting()
}

// outsideDialogs calls deliver at once, unless a dialog that is not among known could take
// its edits back with Cancel. Then it calls it when that dialog has gone.
func (e *Env) outsideDialogs(known []*Dialog, deliver func()) {
	for _, d := range e.dialogs {
		if d.before != nil && !slices.Contains(known, d) {
			d.waiting = append(d.waiting, deliver)
			return
		}
	}
	deliver()
}

func (d *Dialog) deliverWaiting() {
	waiting := d.waiting
	d.waiting = nil
	for _, deliver := range waiting {
		deliver()
	}
}

func (d *Dialog) isOpen() bool { return slices.Contains(d.env.dialogs, d) }

func (d *Dialog) hide() {
	if !d.isOpen() { // Entering its text may have closed it.
		return
	}
	d.env.dialogs = slices.DeleteFunc(d.env.dialogs, func(open *Dialog) bool { return open == d })
	d.popUp.Hide()
	look.DropHint()
	if d.OnClosed != nil {
		d.OnClosed()
	}
}

// Button adds a button that closes the dialog and then runs action, if there is one. It waits
// for refused text to be corrected. A button that has no action and is not primary cancels.
func (d *Dialog) Button(style look.Style, text string, action func()) *look.Button {
	button := look.NewButton(style, text, func() {
		switch {
		case action == nil && style != look.Primary:
			d.Cancel()
		case d.env.FinishTyping():
			d.Close()
			if action != nil {
				action()
			}
		}
	})
	d.Buttons = append(d.Buttons, button)
	return button
}

// CancelOrDone adds the buttons of a dialog that edits the project as the designer works,
// so that the results behind it follow. Cancel and Escape go back to before.
func (d *Dialog) CancelOrDone(before document.Checkpoint) {
	d.before = &before
	d.Button(look.Outline, "Cancel", nil)
	d.Button(look.Primary, "Done", nil)
}

// front returns the dialog that has the keyboard: none while a menu is open over it.
func (e *Env) front() *Dialog {
	if len(e.dialogs) == 0 {
		return nil
	}
	top := e.dialogs[len(e.dialogs)-1]
	if over := e.Window.Canvas().Overlays().Top(); over != nil && over != top.popUp {
		return nil
	}
	return top
}

// CloseDialog closes the top dialog, and reports whether there was one.
func (e *Env) CloseDialog() bool {
	top := e.front()
	if top != nil {
		top.Close()
	}
	return top != nil
}

// CancelDialog cancels the top dialog, as Escape does, and reports whether there was one.
func (e *Env) CancelDialog() bool {
	top := e.front()
	if top != nil {
		top.Cancel()
	}
	return top != nil
}

// AcceptDialog presses the top dialog's primary button, if it has one.
func (e *Env) AcceptDialog() {
	if top := e.front(); top != nil {
		if primary := look.PrimaryIn(top.foot); primary != nil && e.FinishTyping() {
			primary.Tapped(nil)
		}
	}
}

// ShowDialogs passes an edit on to the open dialogs.
func (e *Env) ShowDialogs(p project.Project) {
	for _, d := range slices.Clone(e.dialogs) {
		if d.Show != nil {
			d.Show(p)
		}
	}
}

// Answer is one button of a question. Do may be nil.
type Answer struct {
	Text string
	Do   func()
}

// Ask puts a question. The last answer is the one that Enter gives, so it must never be
// one that loses work. Escape gives none.
func (e *Env) Ask(title, text string, answers ...Answer) {
	d := &Dialog{Title: title, Content: look.Body(text).Wrapped(), Width: 460}
	for i, answer := range answers {
		style := look.Outline
		if i == len(answers)-1 {
			style = look.Primary
		}
		d.Button(style, answer.Text, answer.Do)
	}
	e.Open(d)
}

// Fail tells the designer what could not be done, and why.
func (e *Env) Fail(title string, err error) { e.Ask(title, Sentence(err.Error()), Answer{Text: "OK"}) }

// FailOrRetry is [Env.Fail] for work on a file. If another program holds the file open, it says
// which file to close, and offers to call again.
func (e *Env) FailOrRetry(title string, err error, again func()) {
	inUse, ok := errors.AsType[*store.InUseError](err)
	if !ok {
		e.Fail(title, err)
		return
	}
	folder, name := filepath.Split(inUse.Path)
	e.Ask(name+" is open in another program",
		title+", because a program such as Excel is using "+name+" in "+filepath.Clean(folder)+". Close it there, and then try again.",
		Answer{Text: "Cancel"}, Answer{Text: "Try again", Do: again})
}

// Sentence gives the text of an error a full stop, and a capital unless it starts with a file's name.
func Sentence(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if first, size := utf8.DecodeRuneInString(text); size > 0 && !strings.ContainsAny(word, `./\_`) {
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	return strings.TrimSuffix(text, ".") + "."
}
