package chart

import (
	"math"

	"gonum.org/v1/plot/vg"
)

// Stroke draws with round ends and joins. Each pixel is blended once, however
// many segments pass over it.
func (r *raster) Stroke(path vg.Path) {
	if r.width <= 0 {
		return
	}
	r.outline.flatten(path, r.toPixels)
	width := float64(r.width) * r.toPixels.stretch()
	if r.outline.isSquare() {
		width = max(1, math.Round(width))
		for i, p := range r.outline.points { // Edges on whole pixels are sharp.
			r.outline.points[i] = pixel{math.Round(p.x-width/2) + width/2, math.Round(p.y-width/2) + width/2}
		}
	}
	for run := range r.outline.runs() {
		if len(r.dashes) > 0 {
			r.inkDashes(run, width)
			continue
		}
		for i, to := range run[1:] {
			r.inkSegment(run[i], to, width)
		}
	}
	brush := newBrush(r.colour)
	columns := r.image.Rect.Dx()
	for _, at := range r.inked {
		offset := 4 * int(at)
		if r.image.Stride != 4*columns {
			offset = r.image.PixOffset(int(at)%columns, int(at)/columns)
		}
		brush.dab(r.image.Pix[offset:], r.ink[at])
		r.ink[at] = 0
	}
	r.inked = r.inked[:0]
}

func (r *raster) inkDashes(run []pixel, width float64) {
	stretch := r.toPixels.stretch()
	dash, left := 0, float64(r.dashes[0])*stretch
	for i, to := range run[1:] {
		for from := run[i]; from != to; {
			length, end := from.distance(to), to
			if length > left {
				length, end = left, from.towards(to, left/length)
			}
			if dash%2 == 0 {
				r.inkSegment(from, end, width)
			}
			if from, left = end, left-length; left <= 0 {
				dash++
				left = float64(r.dashes[dash%len(r.dashes)]) * stretch
			}
		}
	}
}

// inkSegment takes each nearby pixel's coverage from its distance to the segment.
func (r *raster) inkSegment(from, to pixel, width float64) {
	reach := width/2 + 0.5
	dx, dy := to.x-from.x, to.y-from.y
	perSquare := 1 / max(dx*dx+dy*dy, 1e-12)
	columns, rows := r.image.Rect.Dx(), r.image.Rect.Dy()
	top, bottom := int(min(from.y, to.y)-reach+0.5), int(max(from.y, to.y)+reach-0.5)
	for y := max(top, 0); y <= min(bottom, rows-1); y++ {
		down := float64(y) + 0.5 - from.y
		left, right := 0.0, dx // of the part of the segment within reach of this row
		if dy != 0 {
			left, right = dx*clamp((down-reach)/dy, 0, 1), dx*clamp((down+reach)/dy, 0, 1)
		}
		first, last := int(from.x+min(left, right)-reach+0.5), int(from.x+max(left, right)+reach-0.5)
		for x := max(first, 0); x <= min(last, columns-1); x++ {
			across := float64(x) + 0.5 - from.x
			along := unitRange((across*dx + down*dy) * perSquare)
			offX, offY := across-along*dx, down-along*dy
			coverage := uint8(0xFF * unitRange(reach-math.Sqrt(offX*offX+offY*offY)))
			if at := y*columns + x; coverage > r.ink[at] {
				if r.ink[at] == 0 {
					r.inked = append(r.inked, int32(at))
				}
				r.ink[at] = coverage
			}
		}
	}
}

// unitRange is clamp(v, 0, 1) without the cost of minding NaN.
func unitRange(v float64) float64 {
	if v < 0 {
		return 0
	}
	if v > 1 {
		return 1
	}
	return v
}
