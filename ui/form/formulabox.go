package form

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"ballast/app/project"
	"ballast/ui/look"
)

// FormulaBox is a box for a formula. It grows with its text, completes names, and can mark a mistake.
type FormulaBox struct {
	box
	// View is the box with its completions, and with any mistake below it.
	View *fyne.Container
	// OnEntered stores the text and shows it again through SetValue, or says why not.
	OnEntered func(string) error
	// OnTyped follows each change of the text, whether it is typed or put back.
	OnTyped func(text string)
	// Complete finds the word that a text ends with, and the ways to finish it.
	Complete func(text string) (word string, found []project.Completion)

	names   *List
	namesAt *fyne.Container
	word    string
	offered []project.Completion
	rows    int
	colours *formulaColours

	before, wrong, after *look.Text
	mark, mends          *fyne.Container
}

const (
	offeredRows = 5
	// markedContext is how many characters are shown either side of a mistake.
	markedContext = 18
)

// NewFormulaBox returns an empty box.
func NewFormulaBox(label, help string) *FormulaBox {
	b := &FormulaBox{names: NewList(offeredRows, false), before: look.Small(""), after: look.Small("").Shortened()}
	b.colours = newFormulaColours(b)
	b.build(b, label, help, NewFault())
	b.MultiLine, b.Wrapping = true, fyne.TextWrapWord
	b.enter = func(text string) error { return b.OnEntered(strings.ReplaceAll(text, "\n", " ")) }
	b.OnChanged = func(text string) {
		b.fitRows()
		b.colours.Refresh()
		b.OnTyped(text)
	}
	b.fitRows()

	b.names.Help = "Tab takes the marked name."
	b.names.OnSelected = func(int) {
		if b.names.focused { // It was clicked, and not moved by the arrow keys.
			b.takeName()
		}
	}
	b.namesAt = look.Card(look.Pad(2, 2, b.names))
	b.wrong = look.NewText("", look.SmallSize, look.BadPaint).Bolded()
	marked := container.NewStack(look.NewBox(nil, look.BadPaint, 3), look.Pad(2, 0, b.wrong))
	b.mark, b.mends = look.Row(1, b.before, marked, look.Grow(1, b.after)), look.Row(0)
	b.View = look.Column(3, container.NewStack(b, b.colours, newWheelPasser(b)), b.namesAt, b.mark, b.Fault.View, b.mends)
	b.offer("", nil)
	b.ShowMistake(nil, 0, 0)
	return b
}

// SetValue shows what the project holds.
func (b *FormulaBox) SetValue(text string) { b.setValue(text) }

// IsCompleting reports whether names are on offer, so that the word at the cursor may be unfinished.
func (b *FormulaBox) IsCompleting() bool { return len(b.offered) > 0 }

// ShowMistake says what is wrong, or clears that if err is nil. The characters from one place up to
// another, counted from 1, are marked unless from is 0. mends are the buttons that would put it right.
func (b *FormulaBox) ShowMistake(err error, from, to int, mends ...fyne.CanvasObject) {
	b.Fault.Show(b.Label, err)
	letters := []rune(strings.TrimSpace(b.Text) + " ")
	isMarked := from > 0 && from <= len(letters)
	look.ShowIf(b.mark, isMarked)
	if isMarked {
		start, end := from-1, min(max(to-1, from), len(letters), from+2*markedContext)
		before := string(letters[max(0, start-markedContext):start])
		if start > markedContext {
			before = "…" + before
		}
		b.before.SetText(before)
		b.wrong.SetText(string(letters[start:end]))
		b.after.SetText(string(letters[end:]))
	}
	b.mends.Objects = mends
	look.ShowIf(b.mends, len(mends) > 0)
	b.View.Refresh()
}

func (b *FormulaBox) offer(word string, found []project.Completion) {
	b.word, b.offered, b.List = word, found, nil
	items := make([]Item, len(found))
	for i, completion := range found {
		items[i], b.List = Item{Title: completion.Text, Detail: completion.Detail}, b.names
	}
	b.names.SetItems(items)
	b.names.Select(0)
	look.ShowIf(b.namesAt, len(found) > 0)
	b.View.Refresh()
}

// offerAtCursor lists the names that would finish the word before the cursor.
func (b *FormulaBox) offerAtCursor() {
	letters := []rune(b.Text)
	b.offer(b.Complete(string(letters[:min(b.CursorTextOffset(), len(letters))])))
	b.OnTyped(b.Text)
}

func (b *FormulaBox) stopOffering() {
	if b.IsCompleting() {
		b.offer("", nil)
		b.OnTyped(b.Text)
	}
}

// takeName puts the marked name in place of the word that is being typed.
func (b *FormulaBox) takeName() {
	name, word := b.offered[max(b.names.cursor, 0)].Text, b.word
	look.TakeFocus(b)
	for range []rune(word) {
		b.Entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyBackspace})
	}
	for _, letter := range name {
		b.Entry.TypedRune(letter)
	}
	b.stopOffering()
}

// AcceptsTab implements fyne.Tabbable. Tab takes a name if one is on offer, and otherwise moves on.
func (b *FormulaBox) AcceptsTab() bool { return b.IsCompleting() }

// TypedRune implements fyne.Focusable.
func (b *FormulaBox) TypedRune(letter rune) {
	b.Entry.TypedRune(letter)
	b.offerAtCursor()
}

// movesAlongLine reports whether a key moves the cursor without changing the text.
func movesAlongLine(key *fyne.KeyEvent) bool {
	return key.Name == fyne.KeyLeft || key.Name == fyne.KeyRight || key.Name == fyne.KeyHome || key.Name == fyne.KeyEnd
}

// TypedKey implements fyne.Focusable.
func (b *FormulaBox) TypedKey(key *fyne.KeyEvent) {
	unfinished := b.IsCompleting() && !strings.EqualFold(b.offered[max(b.names.cursor, 0)].Text, b.word)
	switch {
	case b.IsCompleting() && key.Name == fyne.KeyTab, unfinished && look.IsEnter(key):
		b.takeName()
	case b.IsCompleting() && key.Name == fyne.KeyEscape:
		b.stopOffering()
	case key.Name == fyne.KeyBackspace:
		b.box.TypedKey(key)
		b.offerAtCursor()
	case look.IsEnter(key), movesAlongLine(key):
		b.stopOffering()
		b.box.TypedKey(key)
	default:
		b.box.TypedKey(key)
	}
}

// Tapped implements fyne.Tappable. A click moves the cursor away from the word.
func (b *FormulaBox) Tapped(event *fyne.PointEvent) {
	b.stopOffering()
	b.Entry.Tapped(event)
}

// FocusGained implements fyne.Focusable.
func (b *FormulaBox) FocusGained() {
	b.box.FocusGained()
	b.colours.Refresh()
}

// FocusLost implements fyne.Focusable. A click on an offered name takes the keyboard only for a moment.
func (b *FormulaBox) FocusLost() {
	if b.IsCompleting() && b.names.hovered >= 0 {
		b.Entry.FocusLost()
		return
	}
	b.stopOffering()
	b.box.FocusLost()
	b.colours.Refresh()
}

// Resize implements fyne.Widget.
func (b *FormulaBox) Resize(size fyne.Size) {
	b.Entry.Resize(size)
	b.fitRows()
}

// wrap parts the text at spaces into the lines that the box has room for. A word that is wider than the box takes extra rows.
func (b *FormulaBox) wrap() (lines []string, extraRows int) {
	room := b.Size().Width - 2*theme.InnerPadding() - 4
	if room <= 0 {
		return []string{b.Text}, 0
	}
	width := func(text string) float32 { return fyne.MeasureText(text, theme.TextSize(), b.TextStyle).Width }
	line := ""
	for word := range strings.SplitAfterSeq(b.Text, " ") {
		if line != "" && width(line+word) > room {
			lines, line = append(lines, line), ""
		}
		line += word
		extraRows += int(width(word) / room)
	}
	return append(lines, line), extraRows
}

// fitRows makes the box as tall as its text.
func (b *FormulaBox) fitRows() {
	lines, extraRows := b.wrap()
	if rows := len(lines) + extraRows; rows != b.rows {
		b.rows = rows
		b.SetMinRowsVisible(rows)
	}
}
