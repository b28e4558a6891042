package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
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

// Holder is a widget with controls of its own inside it.
type Holder interface{ Controls() []fyne.CanvasObject }

// Pane marks o as one of the parts of a page that [FocusNextPane] goes round.
func Pane(o fyne.CanvasObject) *fyne.Container {
	return container.New(pane{layout.NewStackLayout()}, o)
}

type pane struct{ stacked }

// FocusNextPane moves the keyboard to the next pane in root that has a control:
// to its primary button, or else to its first.
func FocusNextPane(c fyne.Canvas, root fyne.CanvasObject) {
	panes := panesIn(root)
	focused, _ := c.Focused().(fyne.CanvasObject)
	current := -1
	for i, p := range panes {
		if wayUpTo(p, focused) != nil {
			current = i // Of a pane within a pane, the inner counts.
		}
	}
	for i := range panes {
		next := panes[(current+1+i)%len(panes)]
		if primary := PrimaryIn(next); primary != nil && FocusFirst(c, primary) || FocusFirst(c, next) {
			return
		}
	}
	FocusFirst(c, root)
}

func panesIn(root fyne.CanvasObject) (panes []fyne.CanvasObject) {
	if !root.Visible() {
		return nil
	}
	if c, ok := root.(*fyne.Container); ok {
		if _, ok := c.Layout.(pane); ok {
			panes = append(panes, root)
		}
	}
	for _, child := range childrenOf(root) {
		panes = append(panes, panesIn(child)...)
	}
	return panes
}
