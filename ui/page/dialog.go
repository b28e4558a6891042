package page

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"ballast/app/project"
	"ballast/ui/look"
)

// Dialog is a modal card with a title and a line of buttons. Escape closes it.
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
	i := slices.Index(d.env.dialogs, d)
	if i < 0 {
		return
	}
	d.env.FinishTyping()
	d.env.dialogs = slices.Delete(d.env.dialogs, i, i+1)
	d.popUp.Hide()
	look.DropHint()
	if d.OnClosed != nil {
		d.OnClosed()
	}
}

// Button adds a button that closes the dialog and then runs action, if there is one.
func (d *Dialog) Button(style look.Style, text string, action func()) *look.Button {
	button := look.NewButton(style, text, func() {
		if !d.env.FinishTyping() {
			return
		}
		d.Close()
		if action != nil {
			action()
		}
	})
	d.Buttons = append(d.Buttons, button)
	return button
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

// Ask puts a question. The last answer is the one that Enter gives; Escape gives none.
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

// Sentence gives the text of an error a full stop, and a capital unless it starts with a file's name.
func Sentence(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if first, size := utf8.DecodeRuneInString(text); size > 0 && !strings.ContainsAny(word, `./\_`) {
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	return strings.TrimSuffix(text, ".") + "."
}
