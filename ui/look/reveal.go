package look

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// Reveal scrolls o into view. Fyne does not, when Tab moves the focus out of sight.
func Reveal(o fyne.CanvasObject) {
	c := CanvasOf(o)
	if c == nil {
		return
	}
	root := c.Content()
	if popUp, ok := c.Overlays().Top().(*widget.PopUp); ok {
		root = popUp.Content
	}
	reveal(root, o)
}

// reveal looks for o in and under from, and returns how far down from's parent it is.
func reveal(from, o fyne.CanvasObject) (y float32, found bool) {
	if from == nil || !from.Visible() {
		return 0, false
	}
	switch parent := from.(type) {
	case *fyne.Container:
		found = slices.ContainsFunc(parent.Objects, func(child fyne.CanvasObject) (ok bool) {
			y, ok = reveal(child, o)
			return ok
		})
	case *container.Scroll:
		if y, found = reveal(parent.Content, o); found {
			top := y - parent.Content.Position().Y
			offset := min(max(parent.Offset.Y, top+o.Size().Height+Gap-parent.Size().Height), top-2*Gap)
			parent.ScrollToOffset(fyne.NewPos(0, max(offset, 0)))
		}
	default:
		found = from == o
	}
	return from.Position().Y + y, found
}
