package chart

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"sync"

	"golang.org/x/image/draw"
	"golang.org/x/image/vector"
	"gonum.org/v1/plot/vg"
)

// raster is a [vg.Canvas] that paints straight into an opaque image. It is quick
// because it visits only the pixels near each shape and keeps its buffers.
type raster struct {
	rasterState
	saved []rasterState
	image *image.RGBA

	outline outline
	filler  vector.Rasterizer
	mask    []uint8 // coverage of the shape being filled
	ink     []uint8 // coverage of the stroke being drawn, a byte a pixel; zero between strokes
	inked   []int32 // the pixels at which ink is not zero
}

type rasterState struct {
	toPixels affine
	colour   color.NRGBA
	width    vg.Length
	dashes   []vg.Length
}

var spareRasters = sync.Pool{New: func() any { return new(raster) }}

// newRaster takes the pixels to the unit across and down.
func newRaster(into *image.RGBA, across, down float64) *raster {
	r := spareRasters.Get().(*raster)
	r.image, r.saved = into, r.saved[:0]
	r.toPixels = affine{xx: across, yy: -down, y0: float64(into.Rect.Dy())}
	if pixels := into.Rect.Dx() * into.Rect.Dy(); len(r.ink) < pixels {
		r.ink = make([]uint8, pixels)
	}
	vg.Initialize(r)
	return r
}

func (r *raster) release() {
	r.image = nil
	if len(r.inked) == 0 { // Otherwise a stroke was cut short, and ink is not clean.
		spareRasters.Put(r)
	}
}

func (r *raster) SetLineWidth(width vg.Length)                { r.width = width }
func (r *raster) SetLineDash(dashes []vg.Length, _ vg.Length) { r.dashes = dashes }
func (r *raster) SetColor(c color.Color)                      { r.colour = color.NRGBAModel.Convert(c).(color.NRGBA) }
func (r *raster) Rotate(angle float64)                        { r.toPixels.rotate(angle) }
func (r *raster) Translate(by vg.Point)                       { r.toPixels.translate(by) }
func (r *raster) Scale(x, y float64)                          { r.toPixels.scale(x, y) }
func (r *raster) Push()                                       { r.saved = append(r.saved, r.rasterState) }

func (r *raster) Pop() {
	last := len(r.saved) - 1
	r.rasterState, r.saved = r.saved[last], r.saved[:last]
}

func (r *raster) DrawImage(where vg.Rectangle, source image.Image) {
	to := pixelBox(r.toPixels.apply(where.Min), r.toPixels.apply(where.Max))
	draw.NearestNeighbor.Scale(r.image, to, source, source.Bounds(), draw.Src, nil)
}

func (r *raster) Fill(path vg.Path) {
	r.outline.flatten(path, r.toPixels)
	if points := r.outline.points; len(points) == 5 && r.outline.isSquare() {
		r.fillBox(pixelBox(points[0], points[2]).Intersect(r.image.Rect))
		return
	}
	mask := image.Alpha{Pix: r.mask, Rect: r.outline.bounds().Intersect(r.image.Rect)}
	r.outline.cover(&r.filler, &mask)
	r.mask = mask.Pix
	r.paint(&mask, image.Point{})
}

// pixelBox rounds to whole pixels, so that edges are sharp, but to no less than one.
func pixelBox(a, b pixel) image.Rectangle {
	whole := func(v float64) int { return int(math.Round(v)) }
	r := image.Rect(whole(a.x), whole(a.y), whole(b.x), whole(b.y))
	if r.Dx() == 0 && a.x != b.x {
		r.Max.X++
	}
	if r.Dy() == 0 && a.y != b.y {
		r.Min.Y--
	}
	return r
}

func (r *raster) fillBox(area image.Rectangle) {
	if r.colour.A == 0xFF {
		draw.Draw(r.image, area, image.NewUniform(r.colour), image.Point{}, draw.Src)
		return
	}
	brush := newBrush(r.colour)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := r.image.Pix[r.image.PixOffset(area.Min.X, y):]
		for x := range area.Dx() {
			brush.dab(row[4*x:], 0xFF)
		}
	}
}

// paint lays the current colour through a mask that is moved by offset.
func (r *raster) paint(mask *image.Alpha, offset image.Point) {
	area := mask.Rect.Add(offset).Intersect(r.image.Rect)
	brush := newBrush(r.colour)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := r.image.Pix[r.image.PixOffset(area.Min.X, y):]
		for x, coverage := range mask.Pix[mask.PixOffset(area.Min.X-offset.X, y-offset.Y):][:area.Dx()] {
			if coverage != 0 {
				brush.dab(row[4*x:], coverage)
			}
		}
	}
}

// brush is a colour with red and blue in one word, so that they blend together.
type brush struct{ redBlue, green, opacity uint32 }

func newBrush(c color.NRGBA) brush {
	return brush{redBlue: uint32(c.R) | uint32(c.B)<<16, green: uint32(c.G) << 8, opacity: uint32(c.A) * 259}
}

// dab blends the colour into the first pixel of row.
func (b brush) dab(row []uint8, coverage uint8) {
	share := b.opacity * uint32(coverage) >> 16 // From 0 to 256.
	old := binary.LittleEndian.Uint32(row)
	redBlue := (b.redBlue*share + old&0xFF00FF*(256-share)) & 0xFF00FF00
	green := (b.green*share + old&0xFF00*(256-share)) & 0xFF0000
	binary.LittleEndian.PutUint32(row, (redBlue|green)>>8|0xFF000000)
}
