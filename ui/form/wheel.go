package form

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"ballast/ui/look"
)

// wheelPasser lies over a box that scrolls its own text, which would keep the mouse wheel from the panel around it.
type wheelPasser struct {
	widget.BaseWidget
	box fyne.CanvasObject
}

func newWheelPasser(box fyne.CanvasObject) *wheelPasser {
	w := &wheelPasser{box: box}
	w.ExtendBaseWidget(w)
	return w
}

func (w *wheelPasser) Scrolled(event *fyne.ScrollEvent) { look.PassScroll(w.box, event) }

func (*wheelPasser) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(&canvas.Rectangle{})
}

// wheelPassingRenderer draws a box with a wheelPasser over it.
type wheelPassingRenderer struct {
	fyne.WidgetRenderer
	passer *wheelPasser
}

func (r wheelPassingRenderer) Layout(size fyne.Size) {
	r.WidgetRenderer.Layout(size)
	r.passer.Resize(size)
}

func (r wheelPassingRenderer) Objects() []fyne.CanvasObject {
	return append(slices.Clip(r.WidgetRenderer.Objects()), r.passer)
}
