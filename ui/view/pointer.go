package view

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"ballast/app/chart"
	"ballast/app/report"
	"ballast/ui/look"
)

// Gestures hand clicks and drags on a chart to its page, in data units. Each may be nil.
type Gestures struct {
	// Help is shown in the status bar while the pointer is over the chart.
	Help string
	// OnTapped and OnTappedSecondary follow a click on the axes or the grid.
	OnTapped, OnTappedSecondary func(chart.Probe)
	// OnDragged follows each move of a drag. from is what was under the pointer
	// when it began, such as a handle; now is what is under it now, with At set
	// even outside the axes.
	OnDragged func(from, now chart.Probe)
	OnDropped func()
	// OnHovered follows each move of the pointer, and gets an empty probe when it leaves.
	OnHovered func(chart.Probe)
}

type pointer struct {
	at     fyne.Position
	inside bool
	probe  chart.Probe
	found  bool
	from   *chart.Probe // where the drag began; nil if there is none
}

func (c *Chart) probeAt(at fyne.Position) (chart.Probe, bool) {
	x, y := float64(at.X-cardEdge), float64(at.Y-cardEdge)
	probe, found := c.shown.places.Probe(x, y)
	if !found {
		probe = chart.Probe{At: c.shown.places.At(x, y), Handle: -1}
	}
	return probe, found
}

func (c *Chart) readAtPointer() {
	p := &c.pointer
	if p.probe, p.found = c.probeAt(p.at); p.inside && p.found && p.from == nil {
		c.readOut.show(p.probe, p.at, c.Size(), float32(max(c.Zoom, 1)))
	} else {
		c.readOut.hide()
	}
}

// ReadOut returns the text of the hover read-out, or "" if none is shown.
func (c *Chart) ReadOut() string { return c.readOut.text }

// PositionOf returns where in the card a point of the chart is.
func (c *Chart) PositionOf(point report.Point) fyne.Position {
	x, y := c.shown.places.Position(point)
	return fyne.NewPos(float32(x)+cardEdge, float32(y)+cardEdge)
}

// MouseIn implements desktop.Hoverable.
func (c *Chart) MouseIn(event *desktop.MouseEvent) {
	if c.Help != "" {
		look.Hint(c, c.Help, true)
	} else {
		look.Hint(c, c.block.Caption, true)
	}
	c.MouseMoved(event)
}

// MouseMoved implements desktop.Hoverable.
func (c *Chart) MouseMoved(event *desktop.MouseEvent) {
	c.pointer.at, c.pointer.inside = event.Position, true
	if c.readAtPointer(); c.OnHovered != nil {
		c.OnHovered(c.pointer.probe)
	}
}

// MouseOut implements desktop.Hoverable.
func (c *Chart) MouseOut() {
	look.Hint(c, "", false)
	c.pointer.inside = false
	if c.readAtPointer(); c.OnHovered != nil {
		c.OnHovered(chart.Probe{Handle: -1})
	}
}

// Cursor implements desktop.Cursorable.
func (c *Chart) Cursor() desktop.Cursor {
	if p := c.pointer; p.found && (p.probe.Cell != nil && c.OnTapped != nil || p.probe.Handle >= 0) {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}

// Tapped implements fyne.Tappable.
func (c *Chart) Tapped(event *fyne.PointEvent) { c.tap(event, c.OnTapped) }

// TappedSecondary implements fyne.SecondaryTappable.
func (c *Chart) TappedSecondary(event *fyne.PointEvent) { c.tap(event, c.OnTappedSecondary) }

func (c *Chart) tap(event *fyne.PointEvent, handler func(chart.Probe)) {
	if probe, found := c.probeAt(event.Position); found && handler != nil {
		handler(probe)
	}
}

// Dragged implements fyne.Draggable.
func (c *Chart) Dragged(event *fyne.DragEvent) {
	if c.pointer.from == nil {
		from, _ := c.probeAt(event.Position.Subtract(event.Dragged))
		c.pointer.from = &from
	}
	c.pointer.at = event.Position
	c.readAtPointer()
	if c.OnDragged != nil {
		c.OnDragged(*c.pointer.from, c.pointer.probe)
	}
}

// DragEnd implements fyne.Draggable. A hand that slips while it clicks still clicks.
func (c *Chart) DragEnd() {
	c.pointer.from = nil
	switch {
	case c.OnDropped != nil:
		c.OnDropped()
	case c.OnDragged == nil:
		c.Tapped(&fyne.PointEvent{Position: c.pointer.at})
	}
}
