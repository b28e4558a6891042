package form

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"ballast/app/project"
	"ballast/ui/look"
)

// BoxWidth is the width of a box for a number.
const BoxWidth = 68

// box is an entry that hands its text over on Enter and on losing the focus.
// Text that is refused stays, with the reason, until it is mended or Escape drops it.
type box struct {
	widget.Entry
	Label, Help string
	Fault       *Fault
	// OnDone, if set, follows an Enter that was accepted.
	OnDone func()
	// OnTouched, if set, tells that the designer has turned to this box.
	OnTouched func()
	// List, if set, is moved by the keys that go up and down.
	List *List

	self    fyne.Widget
	value   string // what the project holds, as text
	enter   func(text string) error
	refusal string // why the text was refused, or empty
	focused bool
	pressed bool // the mouse button is going down on it
	// undone is the text that Undo dropped, for as long as Redo can bring it back.
	undone *string
}

func (b *box) build(self fyne.Widget, label, help string, fault *Fault) {
	b.self, b.Label, b.Help, b.Fault = self, label, help, fault
	b.ExtendBaseWidget(self)
}

// setValue shows text, but leaves what is being typed alone while the value is the same.
func (b *box) setValue(text string) {
	if text != b.value {
		b.value, b.undone = text, nil
		b.Revert()
	}
}

// IsTyping implements [Typing].
func (b *box) IsTyping() bool { return b.Text != b.value }

// Refusal implements [Typing].
func (b *box) Refusal() string { return b.refusal }

// Revert implements [Typing].
func (b *box) Revert() {
	if b.IsTyping() {
		b.SetText(b.value)
		// The box scrolls to its cursor, and a long name is known by its start.
		b.moveCursor(b.focused)
	}
	if b.refusal != "" { // Otherwise the line, which boxes may share, is about another box.
		b.refusal = ""
		b.Fault.Show(b.Label, nil)
	}
}

// UndoTyping implements [Typing].
func (b *box) UndoTyping() bool {
	if !b.IsTyping() {
		return false
	}
	b.undone = new(b.Text)
	b.Revert()
	look.DropWarning()
	return true
}

// RedoTyping implements [Typing].
func (b *box) RedoTyping() bool {
	if b.undone == nil || b.IsTyping() {
		return false
	}
	b.SetText(*b.undone)
	b.undone = nil
	b.moveCursor(true)
	return true
}

// moveCursor puts the cursor at the start of the text, or at its end.
func (b *box) moveCursor(toEnd bool) {
	b.CursorRow, b.CursorColumn = 0, 0
	if toEnd && b.MultiLine {
		b.Entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyPageDown}) // Only the entry knows where its lines wrap.
	} else if toEnd {
		b.CursorColumn = len([]rune(b.Text))
	}
	b.Refresh()
}

// Enter implements [Typing]. The designer is turning to something else, which may take the
// box out of sight, so a refusal is said in the status bar too.
func (b *box) Enter() bool {
	accepted := b.submit()
	if !accepted {
		look.Warn("Not entered. " + b.refusal)
	}
	return accepted
}

// submit hands over the text, if it is new, and shows a refusal under the box.
func (b *box) submit() bool {
	if b.IsTyping() {
		if err := b.enter(strings.TrimSpace(b.Text)); err != nil {
			b.Fault.Show(b.Label, err)
			b.refusal = b.Fault.View.Text
			return false
		}
		look.DropWarning()
	}
	b.Revert()
	return true
}

func (b *box) FocusGained() {
	b.focused = true
	b.Entry.FocusGained()
	look.Hint(b.self, b.Help, true)
	if !b.pressed {
		look.Reveal(b.self)
	}
	if b.OnTouched != nil {
		b.OnTouched()
	}
}

// MouseDown gives the box the focus and leaves it where it is. If it moved from
// under the pointer, Fyne would take the focus away when the button comes up.
func (b *box) MouseDown(event *desktop.MouseEvent) {
	b.pressed = true
	b.Entry.MouseDown(event)
	b.pressed = false
}

// TypedRune brings a box that was clicked while half hidden into view.
func (b *box) TypedRune(letter rune) {
	if !b.IsTyping() {
		look.Reveal(b.self)
	}
	b.Entry.TypedRune(letter)
}

func (b *box) FocusLost() {
	b.focused, b.undone = false, nil
	b.Entry.FocusLost()
	look.Hint(b.self, b.Help, false)
	if b.Enter() && fyne.MeasureText(b.Text, look.BodySize, b.TextStyle).Width > b.Size().Width-look.Inset { // As in Revert.
		b.moveCursor(false)
	}
}

func (b *box) TypedKey(key *fyne.KeyEvent) {
	switch {
	case look.IsEnter(key):
		if b.submit() && b.OnDone != nil {
			b.OnDone()
		}
	case key.Name == fyne.KeyEscape && b.IsTyping() && b.OnDone == nil:
		b.UndoTyping()
	case key.Name == fyne.KeyEscape:
		b.Revert()
		look.PassKey(b.self, key)
	case key.Name == fyne.KeyF1 || key.Name == fyne.KeyF6:
		look.PassKey(b.self, key)
	case b.List != nil && slices.Contains([]fyne.KeyName{fyne.KeyUp, fyne.KeyDown, fyne.KeyPageUp, fyne.KeyPageDown}, key.Name):
		b.List.TypedKey(key)
	default:
		b.Entry.TypedKey(key)
	}
}

// TypedShortcut passes on the window's own shortcuts, which Fyne would give only to the box.
func (b *box) TypedShortcut(shortcut fyne.Shortcut) {
	if window, ok := look.CanvasOf(b.self).(fyne.Shortcutable); ok && isForWindow(shortcut) {
		window.TypedShortcut(shortcut)
		return
	}
	b.Entry.TypedShortcut(shortcut)
}

// isForWindow picks out undo, redo, and Ctrl with either Enter key.
func isForWindow(shortcut fyne.Shortcut) bool {
	switch keys := shortcut.(type) {
	case *fyne.ShortcutUndo, *fyne.ShortcutRedo:
		return true
	case *desktop.CustomShortcut:
		return slices.Contains([]fyne.KeyName{fyne.KeyZ, fyne.KeyReturn, fyne.KeyEnter}, keys.KeyName)
	}
	return false
}

func (b *box) MouseIn(*desktop.MouseEvent)  { look.Hint(b.self, b.Help, true) }
func (*box) MouseMoved(*desktop.MouseEvent) {}
func (b *box) MouseOut()                    { look.Hint(b.self, b.Help, false) }

// SelectAll selects the text, so that typing replaces it.
func (b *box) SelectAll() { b.TypedShortcut(&fyne.ShortcutSelectAll{}) }

// TextBox is a box for one line of text.
type TextBox struct {
	box
	// OnEntered stores the text and shows it again through SetValue, or says why not.
	OnEntered func(string) error
}

// NewTextBox returns an empty box that explains refusals in fault.
func NewTextBox(label, help string, fault *Fault) *TextBox {
	b := &TextBox{}
	b.build(b, label, help, fault)
	b.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	b.enter = func(text string) error { return b.OnEntered(text) }
	return b
}

// CreateRenderer implements fyne.Widget.
func (b *TextBox) CreateRenderer() fyne.WidgetRenderer {
	return wheelPassingRenderer{b.Entry.CreateRenderer(), newWheelPasser(b)}
}

// SetValue shows what the project holds.
func (b *TextBox) SetValue(text string) { b.setValue(text) }

// NumberBox is a box for one quantity.
type NumberBox struct {
	box
	Quantity project.Quantity
	// OnEntered stores a legal value and shows it again through SetValue, or says why not.
	OnEntered func(float64) error
	// OnCleared, if set, lets the box be emptied.
	OnCleared func() error

	fresh bool // it has not been clicked since it got the focus
}

// NewNumberBox returns an empty box that explains refusals in fault.
func NewNumberBox(q project.Quantity, fault *Fault) *NumberBox {
	b := &NumberBox{Quantity: q}
	b.build(b, q.Label, q.Help, fault)
	// An entry that scrolls would keep the wheel from the panel around it.
	b.Wrapping, b.Scroll = fyne.TextWrapOff, fyne.ScrollNone
	b.enter = func(text string) error {
		if text == "" && b.OnCleared != nil {
			return b.OnCleared()
		}
		v, err := b.Quantity.Parse(text)
		if err != nil {
			return err
		}
		return b.OnEntered(v)
	}
	return b
}

// SetValue shows what the project holds.
func (b *NumberBox) SetValue(v float64) { b.setValue(b.Quantity.Format(v)) }

// SetEmpty shows that the project holds nothing.
func (b *NumberBox) SetEmpty() { b.setValue("") }

// FocusGained implements fyne.Focusable. As in a spreadsheet, typing replaces the number.
func (b *NumberBox) FocusGained() {
	b.box.FocusGained()
	b.SelectAll()
	b.fresh = true
}

// MouseUp implements desktop.Mouseable: the click that gives the focus selects the number. Tapped
// would be too late, as Fyne first waits for a second click, and by then she may be typing.
func (b *NumberBox) MouseUp(event *desktop.MouseEvent) {
	b.Entry.MouseUp(event)
	if b.fresh && b.SelectedText() == "" {
		b.SelectAll()
	}
	b.fresh = false
}

// NewCountBox returns a box for a whole number that steers a page and is no part
// of the project. changed, if set, follows each entry.
func NewCountBox(q project.Quantity, fault *Fault, count *int, changed func()) *NumberBox {
	box := NewNumberBox(q, fault)
	box.SetValue(float64(*count))
	box.OnEntered = func(v float64) error {
		*count = int(v)
		if box.SetValue(v); changed != nil {
			changed()
		}
		return nil
	}
	return box
}
