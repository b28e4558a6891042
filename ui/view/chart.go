package view

import (
	"context"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ballast/app/chart"
	"ballast/app/report"
	"ballast/app/task"
	"ballast/ui/look"
	"ballast/ui/page"
)

// Chart is a card that shows one chart, drawn in the background, with a hover read-out.
type Chart struct {
	widget.BaseWidget
	Gestures
	// Zoom enlarges the type, for slides. Bare leaves out the card, the title and the menu.
	Zoom float64
	Bare bool

	env      *page.Env
	block    report.Block
	painter  *task.Latest[frame]
	asked    drawing // what was last handed to the painter
	shown    frame
	spares   chan *image.RGBA // buffers that are no longer on screen
	picture  *canvas.Image
	readOut  *readOut
	menu     *look.Button
	pointer  pointer
	enlarged *Chart
}

type drawing struct {
	picture chart.Picture
	scale   float64
}

type frame struct {
	pixels *image.RGBA
	places *chart.Map
}

// cardEdge keeps the opaque picture off the card's rounded corners.
const cardEdge = 3

// NewChart returns an empty card.
func NewChart(env *page.Env) *Chart {
	c := &Chart{env: env, spares: make(chan *image.RGBA, 1), readOut: newReadOut()}
	c.picture = &canvas.Image{ScaleMode: canvas.ImageScaleFastest}
	c.painter = task.NewLatest(env.Runner, c.show)
	c.menu = look.IconButton(theme.MoreHorizontalIcon(), "Enlarge this chart, or save it as a picture.", func() { c.menu.ShowMenu(c.menuItems()...) })
	c.ExtendBaseWidget(c)
	return c
}

// Controls implements look.Holder.
func (c *Chart) Controls() []fyne.CanvasObject { return []fyne.CanvasObject{c.menu} }

// Block returns what the card shows.
func (c *Chart) Block() report.Block { return c.block }

// SetBlock shows a chart.
func (c *Chart) SetBlock(block report.Block) {
	c.block = block
	c.draw()
	if c.enlarged != nil {
		c.enlarged.SetBlock(block)
	}
}

// draw asks for a new picture, unless the last one asked for is still right.
func (c *Chart) draw() {
	size := c.Size().SubtractWidthHeight(2*cardEdge, 2*cardEdge)
	if c.block.Chart == nil || size.Width < 40 || size.Height < 40 {
		return
	}
	const span = 1000 // A long distance gives the scale without rounding.
	pixels, _ := c.env.Window.Canvas().PixelCoordinateForPosition(fyne.NewPos(span, 0))
	next := drawing{chart.Picture{
		Block: c.block, Palette: look.Palette(), Zoom: c.Zoom, Bare: c.Bare,
		Width: float64(int(size.Width)), Height: float64(int(size.Height)),
	}, float64(pixels) / span}
	if next == c.asked {
		return
	}
	c.asked = next
	c.painter.Submit(func(context.Context) (frame, error) {
		var spare *image.RGBA
		select {
		case spare = <-c.spares:
		default:
		}
		pixels, places, err := next.picture.Raster(next.scale, spare)
		return frame{pixels, places}, err
	})
}

func (c *Chart) show(next frame, err error) {
	if err != nil {
		if c.block.Chart.Empty == "" {
			blank := &report.Chart{Empty: page.Sentence(err.Error())}
			c.SetBlock(report.Block{ID: c.block.ID, Title: c.block.Title, Chart: blank})
		}
		return
	}
	old := c.shown.pixels
	c.shown, c.picture.Image = next, next.pixels
	scale := float32(c.asked.scale)
	look.Place(c.picture, cardEdge, cardEdge, float32(next.pixels.Rect.Dx())/scale, float32(next.pixels.Rect.Dy())/scale)
	c.picture.Refresh()
	c.readAtPointer()
	select {
	case c.spares <- old:
	default:
	}
}

// CreateRenderer implements fyne.Widget.
func (c *Chart) CreateRenderer() fyne.WidgetRenderer {
	card := look.NewBox(look.CardPaint, look.BorderPaint, look.Corner)
	return &look.Renderer{
		Widget: c,
		Parts:  []fyne.CanvasObject{card, c.picture, c.menu, c.readOut.view},
		Min:    func() fyne.Size { return fyne.NewSize(170, 170) },
		Update: func(size fyne.Size) {
			look.ShowIf(card, !c.Bare)
			look.ShowIf(c.menu, !c.Bare)
			card.Resize(size)
			card.Refresh()
			look.Place(c.menu, size.Width-36, 8, 28, 26)
			c.menu.Refresh()
			c.draw()
		},
	}
}
