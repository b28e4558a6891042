package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
)

// Box is a rectangle that follows the theme.
type Box struct {
	widget.BaseWidget
	Fill, Edge Paint
	Radius     float32
}

// NewBox returns a rectangle. Either paint may be nil.
func NewBox(fill, edge Paint, radius float32) *Box {
	b := &Box{Fill: fill, Edge: edge, Radius: radius}
	b.ExtendBaseWidget(b)
	return b
}

// SetPaints changes the colours.
func (b *Box) SetPaints(fill, edge Paint) {
	changed := fill.Now() != b.Fill.Now() || edge.Now() != b.Edge.Now()
	b.Fill, b.Edge = fill, edge
	if changed {
		b.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (b *Box) CreateRenderer() fyne.WidgetRenderer {
	shape := &canvas.Rectangle{}
	return &Renderer{
		Widget: b,
		Parts:  []fyne.CanvasObject{shape},
		Min:    func() fyne.Size { return fyne.NewSquareSize(1) },
		Update: func(size fyne.Size) {
			shape.FillColor, shape.StrokeColor, shape.CornerRadius, shape.StrokeWidth = b.Fill.Now(), b.Edge.Now(), b.Radius, 0
			if b.Edge != nil {
				shape.StrokeWidth = 1
			}
			shape.Resize(size)
			shape.Refresh()
		},
	}
}

// Card puts content on a rounded card.
func Card(content fyne.CanvasObject) *fyne.Container {
	return container.NewStack(NewBox(CardPaint, BorderPaint, Corner), content)
}

// Rule is a hairline, across a column or down a pane.
func Rule() fyne.CanvasObject { return NewBox(BorderPaint, nil, 0) }

// Section is a part of an input panel: a heading with its links, and what belongs under it.
func Section(heading *Text, links []fyne.CanvasObject, content ...fyne.CanvasObject) *fyne.Container {
	head := Row(2, append([]fyne.CanvasObject{Grow(1, heading.Shortened())}, links...)...)
	overhanging := container.New(layout.NewCustomPaddedLayout(0, 0, 0, -5), head)
	return Column(6, append([]fyne.CanvasObject{Sized(0, 24, overhanging)}, content...)...)
}

// Fold hides content behind a link until it is wanted.
type Fold struct {
	View           *fyne.Container
	link           *Button
	content        fyne.CanvasObject
	closed, opened string
	isOpen         bool
}

// NewFold returns a closed fold, with the link's text for each state, and any
// other links at the far end of its line.
func NewFold(closed, opened string, content fyne.CanvasObject, links ...fyne.CanvasObject) *Fold {
	f := &Fold{content: content, closed: closed, opened: opened}
	f.link = Link(closed, func() { f.setOpen(!f.isOpen) })
	content.Hide()
	f.View = Column(6, Pad(-5, 0, Row(0, append([]fyne.CanvasObject{f.link, Spring()}, links...)...)), content)
	return f
}

// SetClosedText changes what the link says while the fold is closed.
func (f *Fold) SetClosedText(text string) {
	f.closed = text
	f.setOpen(f.isOpen)
}

// setOpen opens or closes the fold.
func (f *Fold) setOpen(open bool) {
	f.isOpen = open
	ShowIf(f.content, open)
	if open {
		f.link.SetText(f.opened)
	} else {
		f.link.SetText(f.closed)
	}
}

// Beside gives two objects half of the width each.
func Beside(left, right fyne.CanvasObject) *fyne.Container {
	return Panes(Gap, Grow(1, left), Grow(1, right))
}

// Above gives two objects half of the height each.
func Above(top, bottom fyne.CanvasObject) *fyne.Container {
	return Column(Gap, Grow(1, top), Grow(1, bottom))
}
