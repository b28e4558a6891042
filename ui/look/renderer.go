package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
)

// Renderer is a fyne.WidgetRenderer made of functions, so that a widget can keep
// its parts as local variables of CreateRenderer.
type Renderer struct {
	Widget fyne.Widget
	Parts  []fyne.CanvasObject
	Min    func() fyne.Size
	// Update makes the parts show the widget's state, at its size, in the
	// current theme, and refreshes them.
	Update func(fyne.Size)
}

// Layout implements fyne.WidgetRenderer.
func (r *Renderer) Layout(size fyne.Size) { r.Update(size) }

// MinSize implements fyne.WidgetRenderer.
func (r *Renderer) MinSize() fyne.Size { return r.Min() }

// Objects implements fyne.WidgetRenderer.
func (r *Renderer) Objects() []fyne.CanvasObject { return r.Parts }

// Refresh implements fyne.WidgetRenderer.
func (r *Renderer) Refresh() {
	r.Update(r.Widget.Size())
	canvas.Refresh(r.Widget)
}

// Destroy implements fyne.WidgetRenderer.
func (*Renderer) Destroy() {}

// Place moves and sizes an object.
func Place(o fyne.CanvasObject, x, y, width, height float32) {
	o.Move(fyne.NewPos(x, y))
	o.Resize(fyne.NewSize(width, height))
}

// ShowIf shows or hides an object, and does nothing if it is so already.
func ShowIf(o fyne.CanvasObject, shown bool) {
	switch {
	case shown == o.Visible():
	case shown:
		o.Show()
	default:
		o.Hide()
	}
}

// CanvasOf returns the canvas that shows o, or nil if there is no window. Fyne knows the canvas
// only of what it has painted, so a control that has just been shown gets that of our one window.
func CanvasOf(o fyne.CanvasObject) fyne.Canvas {
	driver := fyne.CurrentApp().Driver()
	if c := driver.CanvasForObject(o); c != nil {
		return c
	}
	if windows := driver.AllWindows(); len(windows) > 0 {
		return windows[0].Canvas()
	}
	return nil
}

// TakeFocus gives o the keyboard.
func TakeFocus(o interface {
	fyne.CanvasObject
	fyne.Focusable
}) {
	if c := CanvasOf(o); c != nil {
		c.Focus(o)
	}
}

// PassKey hands a key that the focused widget has no use for to the window, as
// Fyne does not. That is how Escape closes a dialog.
func PassKey(from fyne.CanvasObject, key *fyne.KeyEvent) {
	if c := CanvasOf(from); c != nil && c.OnTypedKey() != nil {
		c.OnTypedKey()(key)
	}
}
