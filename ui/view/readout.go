package view

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"ballast/app/chart"
	"ballast/ui/look"
)

// readOut is the label that follows the pointer over a chart, and the rings on
// the points that it reads.
type readOut struct {
	view  *fyne.Container
	text  string
	back  *canvas.Rectangle
	lines []*look.Text
	rings []*canvas.Circle
}

func newReadOut() *readOut {
	return &readOut{view: container.NewWithoutLayout(), back: &canvas.Rectangle{CornerRadius: 6}}
}

func (r *readOut) hide() {
	if len(r.view.Objects) > 0 {
		r.text, r.view.Objects = "", nil
		canvas.Refresh(r.back)
	}
}

func (r *readOut) show(probe chart.Probe, at fyne.Position, room fyne.Size, zoom float32) {
	if probe.Text == "" {
		r.hide()
		return
	}
	r.text, r.view.Objects = probe.Text, nil
	r.ring(probe.Markers, zoom)
	r.label(at, room, zoom)
	r.view.Resize(room)
	r.view.Refresh()
}

func (r *readOut) ring(markers []chart.Marker, zoom float32) {
	radius := 5 * zoom
	for i, m := range markers {
		if i == len(r.rings) {
			r.rings = append(r.rings, &canvas.Circle{})
		}
		ring := r.rings[i]
		ring.FillColor, ring.StrokeColor, ring.StrokeWidth = look.Palette().Card, look.Palette().Ink(m.Ink), 2*zoom
		look.Place(ring, float32(m.X)+cardEdge-radius, float32(m.Y)+cardEdge-radius, 2*radius, 2*radius)
		r.view.Objects = append(r.view.Objects, ring)
	}
}

// label puts the text beside the pointer, on whichever side keeps it within the card.
func (r *readOut) label(at fyne.Position, room fyne.Size, zoom float32) {
	const offset, margin = 14, 8
	texts := strings.Split(r.text, "\n")
	var width float32
	for i, text := range texts {
		if i == len(r.lines) {
			r.lines = append(r.lines, look.NewText("", 0, look.CardPaint).Shortened())
		}
		r.lines[i].Text, r.lines[i].TypeSize, r.lines[i].Bold = text, 12*zoom, i == 0
		width = max(width, r.lines[i].Width())
	}
	height := r.lines[0].MinSize().Height
	size := fyne.NewSize(min(width+2*margin, room.Width-margin), height*float32(len(texts))+margin)
	beside := func(at, length, room float32) float32 {
		if at+offset+length < room {
			return at + offset
		}
		return max(margin/2, at-offset-length)
	}
	x, y := beside(at.X, size.Width, room.Width), beside(at.Y, size.Height, room.Height)
	r.back.FillColor = look.Fade(look.Palette().Text, 0.95)
	look.Place(r.back, x, y, size.Width, size.Height)
	r.view.Objects = append(r.view.Objects, r.back)
	for i, line := range r.lines[:len(texts)] {
		look.Place(line, x+margin, y+margin/2+float32(i)*height, size.Width-2*margin, height)
		r.view.Objects = append(r.view.Objects, line)
	}
}
