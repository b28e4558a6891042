package chart

import (
	"image"
	"math"
	"sync"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"ballast/app/chart/lettering"
)

const (
	subpixels  = 4    // positions within a pixel at which a letter can start
	mostStamps = 8192 // letters kept before the cache starts again
)

// stamp is a letter at one size, angle and position within a pixel.
type stamp struct {
	glyph    *lettering.Glyph
	cos, sin int16 // of the baseline, times the size in eighths of a pixel
	x, y     int16 // in subpixels
}

var stamps = struct {
	sync.Mutex
	masks map[stamp]*image.Alpha
}{masks: map[stamp]*image.Alpha{}}

func (r *raster) FillString(face font.Face, at vg.Point, line string) {
	style := lettering.StyleOf(face.Font)
	size := float64(style.Size)
	cos, sin := int16(math.Round(8*size*r.toPixels.xx)), int16(math.Round(8*size*r.toPixels.yx))
	for _, glyph := range style.Pieces(line) {
		start := r.toPixels.apply(at)
		if sin == 0 { // A baseline between pixels would be blurred.
			start.y = math.Round(start.y)
		} else if cos == 0 {
			start.x = math.Round(start.x)
		}
		x, y := math.Floor(start.x), math.Floor(start.y)
		key := stamp{glyph, cos, sin, int16((start.x - x) * subpixels), int16((start.y - y) * subpixels)}
		r.paint(r.maskOf(key), image.Pt(int(x), int(y)))
		at.X += vg.Length(glyph.Advance * size)
	}
}

func (r *raster) maskOf(s stamp) *image.Alpha {
	stamps.Lock()
	defer stamps.Unlock()
	if mask := stamps.masks[s]; mask != nil {
		return mask
	}
	if len(stamps.masks) == mostStamps {
		clear(stamps.masks)
	}
	cos, sin := float64(s.cos)/8, float64(s.sin)/8
	r.outline.flatten(s.glyph.Outline, affine{
		xx: cos, xy: sin, x0: float64(s.x) / subpixels,
		yx: sin, yy: -cos, y0: float64(s.y) / subpixels,
	})
	mask := &image.Alpha{Rect: r.outline.bounds()}
	r.outline.cover(&r.filler, mask)
	for i, coverage := range mask.Pix { // Unhinted small type is faint without a little more weight.
		mask.Pix[i] = uint8(0xFF*math.Pow(float64(coverage)/0xFF, 0.85) + 0.5)
	}
	stamps.masks[s] = mask
	return mask
}
