package look

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// Reveal scrolls o into view. Fyne does not, when Tab moves the focus out of sight.
func Reveal(o fyne.CanvasObject) {
	var y float32 // how far down its holder o is
	for _, holder := range wayUp(o) {
		if scroll, ok := holder.(*container.Scroll); ok {
			top := y - scroll.Content.Position().Y
			offset := min(max(scroll.Offset.Y, top+o.Size().Height+Gap-scroll.Size().Height), top-2*Gap)
			scroll.ScrollToOffset(fyne.NewPos(0, max(offset, 0)))
		}
		y += holder.Position().Y
	}
}

// Relayout gives o the room that it now needs. Fyne misses a change of
// least size if something that comes later changes in the same frame.
func Relayout(o fyne.CanvasObject) {
	for _, holder := range slices.Backward(wayUp(o)) {
		if c, ok := holder.(*fyne.Container); ok && c.Layout != nil {
			c.Layout.Layout(c.Objects, c.Size())
		}
	}
}

// PassScroll hands a turn of the wheel to the panel around from, as Fyne does not.
func PassScroll(from fyne.CanvasObject, event *fyne.ScrollEvent) {
	for _, holder := range wayUp(from) {
		if scroll, ok := holder.(*container.Scroll); ok {
			scroll.Scrolled(event)
			return
		}
	}
}

// wayUp lists o and all that holds it, from the inside out.
func wayUp(o fyne.CanvasObject) []fyne.CanvasObject {
	c := CanvasOf(o)
	if c == nil {
		return nil
	}
	return wayUpTo(Front(c), o)
}

// Front returns what the designer can work in: the top dialog, or else the window's content.
func Front(c fyne.Canvas) fyne.CanvasObject {
	if popUp, ok := c.Overlays().Top().(*widget.PopUp); ok {
		return popUp.Content
	}
	return c.Content()
}

// Find returns the first T on show in root that matches, or the zero T.
func Find[T any](root fyne.CanvasObject, matches func(T) bool) (found T, ok bool) {
	if root == nil || !root.Visible() {
		return found, false
	}
	if candidate, ok := root.(T); ok && matches(candidate) {
		return candidate, true
	}
	for _, child := range childrenOf(root) {
		if found, ok = Find(child, matches); ok {
			break
		}
	}
	return found, ok
}

func wayUpTo(root, o fyne.CanvasObject) []fyne.CanvasObject {
	if root == nil || !root.Visible() {
		return nil
	}
	if root == o {
		return []fyne.CanvasObject{o}
	}
	for _, child := range childrenOf(root) {
		if way := wayUpTo(child, o); way != nil {
			return append(way, root)
		}
	}
	return nil
}

func childrenOf(o fyne.CanvasObject) []fyne.CanvasObject {
	switch parent := o.(type) {
	case *fyne.Container:
		return parent.Objects
	case *container.Scroll:
		return []fyne.CanvasObject{parent.Content}
	case Holder:
		return parent.Controls()
	}
	return nil
}
