package form

import (
	"fyne.io/fyne/v2"

	"ballast/ui/look"
)

// Typing is an input that may hold text which has not been entered yet.
type Typing interface {
	fyne.Focusable
	// IsTyping reports whether it does.
	IsTyping() bool
	// Enter hands the text over, and reports whether it was accepted.
	Enter() bool
	// Refusal is a sentence on why the text was refused, or empty if it was not.
	Refusal() string
	// Revert drops the text.
	Revert()
	// UndoTyping drops the text, and RedoTyping brings it back. Each reports whether there was any.
	UndoTyping() bool
	RedoTyping() bool
}

// FinishTyping enters what is typed in the focused box. It returns nil unless a box on show holds
// text that is refused, even one that was left earlier. That box then gets the keyboard back.
func FinishTyping(c fyne.Canvas) (refused Typing) {
	if focused, ok := c.Focused().(Typing); ok && !focused.Enter() {
		return focused
	}
	// What was refused is tried again, as other edits may have made it legal.
	refused, found := look.Find(look.Front(c), func(box Typing) bool { return box.Refusal() != "" && !box.Enter() })
	if found {
		c.Focus(refused)
	}
	return refused
}

// DropRefused drops the refused text of every box on show, as before the boxes turn to another row.
func DropRefused(c fyne.Canvas) {
	look.Find(look.Front(c), func(box Typing) bool {
		if box.Refusal() != "" {
			box.Revert()
		}
		return false // Go on to the next box.
	})
}
