package chart

import (
	"image"
	"math"
	"sync"

	"golang.org/x/image/draw"
	"golang.org/x/image/vector"
	"gonum.org/v1/plot/vg"
)

// raster is a [vg.Canvas] that paints straight into an opaque image. It is quick
// because it visits only the pixels near each shape and keeps its buffers.
type raster struct {
	canvasState
	image *image.RGBA

	outline outline
	filler  vector.Rasterizer
	mask    []uint8 // coverage of the shape being filled
	ink     []uint8 // coverage of the stroke being drawn, a byte a pixel; zero between strokes
	inked   []int32 // the pixels at which ink is not zero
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
		brush.sweep(r.image.Pix[r.image.PixOffset(area.Min.X, y):][:4*area.Dx()])
	}
}

// paint lays the current colour through a mask that is moved by offset.
func (r *raster) paint(mask *image.Alpha, offset image.Point) {
	area := mask.Rect.Add(offset).Intersect(r.image.Rect)
	brush := newBrush(r.colour)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := r.image.Pix[r.image.PixOffset(area.Min.X, y):]
		coverage := mask.Pix[mask.PixOffset(area.Min.X-offset.X, y-offset.Y):][:area.Dx()]
		for x := 0; x < len(coverage); {
			run := 1
			switch coverage[x] {
			case 0:
				run = runLength(coverage[x:])
			case 0xFF:
				run = runLength(coverage[x:])
				brush.sweep(row[4*x:][:4*run])
			default:
				brush.dab(row[4*x:], coverage[x])
			}
			x += run
		}
	}
}
