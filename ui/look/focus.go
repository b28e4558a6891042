package look

import (
	"fyne.io/fyne/v2"
)

// FocusFirst gives the keyboard to the first control in root, and reports whether there was one.
func FocusFirst(c fyne.Canvas, root fyne.CanvasObject) bool {
	if control, ok := root.(fyne.Disableable); !root.Visible() || ok && control.Disabled() {
		return false
	}
	if control, ok := root.(fyne.Focusable); ok {
		c.Focus(control)
		return true
	}
	for _, child := range childrenOf(root) {
		if FocusFirst(c, child) {
			return true
		}
	}
	return false
}

// keepingFocus runs what a key on control does. If that takes control out of the
// window, the keyboard goes to what is now in its place, not back to the top bar.
func keepingFocus(control fyne.CanvasObject, action func()) {
	c, holders := CanvasOf(control), wayUp(control)
	action()
	if len(holders) == 0 || c.Overlays().Top() != nil {
		return
	}
	shown := func(o fyne.CanvasObject) bool { return wayUpTo(c.Content(), o) != nil }
	if focused, ok := c.Focused().(fyne.CanvasObject); shown(control) || ok && focused != control {
		return
	}
	for _, holder := range holders {
		if shown(holder) && FocusFirst(c, holder) {
			return
		}
	}
}
