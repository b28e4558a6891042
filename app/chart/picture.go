// Package chart draws a [report.Chart] with gonum/plot, on any canvas, and maps
// positions in the picture back to data.
//
// Inside the package, as in gonum/plot, Y runs upwards and lengths are window
// units before the zoom. Only [Map] counts from the top left.
package chart

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ballast/app/report"
)

// maxPixels is the size of the largest image that is drawn.
const maxPixels = 1 << 26

const (
	margin     = 16
	buttonRoom = 36 // kept free at the title's right
)

// Picture is a chart at a size and in a theme.
type Picture struct {
	Block report.Block
	// Palette is Light if nil.
	Palette *Palette
	// Width and Height are in window units: pixels at a scale of 1.
	Width, Height float64
	// Zoom enlarges type and strokes, for slides. 0 means 1.
	Zoom float64
	// Bare leaves out the title and the caption.
	Bare bool
	// ForPaper tells lines apart by symbols too, since it may be printed in grey and has no hover.
	ForPaper bool
}

// Draw paints the picture on a canvas whose origin is the picture's bottom left
// and whose unit is the window's.
func (p Picture) Draw(canvas vg.Canvas) (_ *Map, err error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the chart %q cannot be drawn: %v", p.Block.Title, cause)
		}
	}()
	zoom := cmp.Or(p.Zoom, 1)
	canvas.Push()
	defer canvas.Pop()
	canvas.Scale(zoom, zoom)

	whole := box(0, 0, vg.Length(p.Width/zoom), vg.Length(p.Height/zoom))
	pen := pen{Canvas: draw.Canvas{Canvas: canvas, Rectangle: whole}, palette: cmp.Or(p.Palette, Light)}
	pen.fill(whole.Path(), pen.palette.Card)
	pen.Canvas = draw.Crop(pen.Canvas, margin, -margin, 8, -11)
	if !p.Bare {
		pen.Max.Y = drawHeading(pen, p.Block)
	}
	return &Map{reader: drawChart(pen, p.Block.Chart, p.ForPaper), height: p.Height, zoom: zoom}, nil
}

func (p Picture) check() error {
	if p.Block.Chart == nil {
		return fmt.Errorf("%q is not a chart", p.Block.Title)
	}
	if !(p.Width >= 1 && p.Height >= 1 && p.Zoom >= 0 && p.Width*p.Height <= maxPixels) {
		return fmt.Errorf("a chart cannot be drawn at %g × %g with a zoom of %g", p.Width, p.Height, p.Zoom)
	}
	return nil
}

// drawHeading returns the height at which the chart may start.
func drawHeading(pen pen, block report.Block) vg.Length {
	top, width := pen.Max.Y, pen.Size().X
	for _, line := range titleType.Wrap(block.Title, width-buttonRoom, 2) {
		pen.write(line, titleType, pen.palette.Text, vg.Point{X: pen.Min.X, Y: top - 10}, draw.XLeft)
		top -= 19
	}
	if block.Title != "" {
		top -= 3
	}
	const heightPerLine = 70 // A caption takes no more than about a fifth of the picture.
	for _, line := range smallType.Wrap(block.Caption, width, max(2, int(pen.Size().Y/heightPerLine))) {
		pen.write(line, smallType, pen.palette.Muted, vg.Point{X: pen.Min.X, Y: top - 7}, draw.XLeft)
		top -= 15
	}
	return top - 8
}

// drawChart returns nil if there is nothing to point at.
func drawChart(pen pen, chart *report.Chart, forPaper bool) reader {
	switch size := pen.Size(); {
	case size.X < 80 || size.Y < 60:
		return nil
	case chart.Empty != "":
		drawEmpty(pen, chart.Empty)
		return nil
	case chart.Heat != nil:
		return drawHeatMap(pen, chart)
	case chart.Map != nil:
		return drawTileMap(pen, chart.Map)
	}
	return drawGraph(pen, chart, forPaper)
}

func drawEmpty(pen pen, reason string) {
	panel := draw.Crop(pen.Canvas, 0, 0, 8, 0)
	pen.fill(rounded(panel.Rectangle, 6), pen.palette.Field)
	lines := bodyType.Wrap(reason, min(panel.Size().X-2*margin, 420), int(panel.Size().Y/bodyType.Height()))
	pen.writeLines(lines, bodyType, pen.palette.Muted, panel.Center(), draw.XCenter)
}

// Raster paints the picture at scale pixels to the unit, into reuse if that has
// the right size. It is safe for concurrent use.
func (p Picture) Raster(scale float64, reuse *image.RGBA) (*image.RGBA, *Map, error) {
	if err := p.check(); err != nil {
		return nil, nil, err
	}
	width, height := math.Round(p.Width*scale), math.Round(p.Height*scale)
	if !(width >= 1 && height >= 1 && width*height <= maxPixels) {
		return nil, nil, errors.New("the chart is too large or too small for an image")
	}
	if bounds := image.Rect(0, 0, int(width), int(height)); reuse == nil || reuse.Rect != bounds {
		reuse = image.NewRGBA(bounds)
	}
	canvas := newRaster(reuse, width/p.Width, height/p.Height)
	defer canvas.release()
	positions, err := p.Draw(canvas)
	if err != nil {
		return nil, nil, err
	}
	return reuse, positions, nil
}

// WritePNG writes the picture at two pixels to the unit.
func (p Picture) WritePNG(w io.Writer) error {
	pixels, _, err := p.Raster(2, nil)
	if err != nil {
		return err
	}
	return png.Encode(w, pixels)
}
