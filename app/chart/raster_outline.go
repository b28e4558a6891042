package chart

import (
	"image"
	"image/draw"
	"iter"
	"math"
	"slices"

	"golang.org/x/image/vector"
	"gonum.org/v1/plot/vg"
)

// pixel is a position in an image, from its top left.
type pixel struct{ x, y float64 }

func (p pixel) towards(q pixel, share float64) pixel {
	return pixel{p.x + (q.x-p.x)*share, p.y + (q.y-p.y)*share}
}

func (p pixel) distance(q pixel) float64 {
	return math.Sqrt((p.x-q.x)*(p.x-q.x) + (p.y-q.y)*(p.y-q.y))
}

// outline is a path as runs of straight segments, in pixels.
type outline struct {
	points []pixel
	starts []int // of each run, in points
}

func (o *outline) flatten(path vg.Path, toPixels affine) {
	o.points, o.starts = o.points[:0], o.starts[:0]
	for _, part := range path {
		if part.Type == vg.MoveComp || len(o.starts) == 0 {
			o.starts = append(o.starts, len(o.points))
		}
		switch part.Type {
		case vg.MoveComp, vg.LineComp:
			o.points = append(o.points, toPixels.apply(part.Pos))
		case vg.CurveComp:
			o.curve(part, toPixels)
		case vg.CloseComp:
			if start := o.starts[len(o.starts)-1]; start < len(o.points) {
				o.points = append(o.points, o.points[start])
			}
		default:
			panic("arcs must be given as curves")
		}
	}
}

// curve follows a quadratic or cubic Bézier curve by de Casteljau's method.
func (o *outline) curve(part vg.PathComp, toPixels affine) {
	from, to := o.points[len(o.points)-1], toPixels.apply(part.Pos)
	first, second := toPixels.apply(part.Control[0]), toPixels.apply(part.Control[len(part.Control)-1])
	if len(part.Control) == 1 {
		first, second = from.towards(first, 2.0/3), to.towards(second, 2.0/3)
	}
	steps := 2 + int(1.2*math.Sqrt(from.distance(to)))
	for step := 1; step <= steps; step++ {
		t := float64(step) / float64(steps)
		between := first.towards(second, t)
		early, late := from.towards(first, t).towards(between, t), between.towards(second.towards(to, t), t)
		o.points = append(o.points, early.towards(late, t))
	}
}

func (o *outline) runs() iter.Seq[[]pixel] {
	return func(yield func([]pixel) bool) {
		end := len(o.points)
		for _, start := range slices.Backward(o.starts) {
			if start < end && !yield(o.points[start:end]) {
				return
			}
			end = start
		}
	}
}

// isSquare reports whether every segment is level or upright.
func (o *outline) isSquare() bool {
	for run := range o.runs() {
		for i, p := range run[1:] {
			if p.x != run[i].x && p.y != run[i].y {
				return false
			}
		}
	}
	return true
}

func (o *outline) bounds() image.Rectangle {
	if len(o.points) == 0 {
		return image.Rectangle{}
	}
	low, high := o.points[0], o.points[0]
	for _, p := range o.points {
		low, high = pixel{min(low.x, p.x), min(low.y, p.y)}, pixel{max(high.x, p.x), max(high.y, p.y)}
	}
	return image.Rect(int(math.Floor(low.x)), int(math.Floor(low.y)), int(math.Ceil(high.x)), int(math.Ceil(high.y)))
}

// cover sets each pixel within mask.Rect to the share of it that is inside the outline.
func (o *outline) cover(filler *vector.Rasterizer, mask *image.Alpha) {
	width, height := mask.Rect.Dx(), mask.Rect.Dy()
	mask.Pix, mask.Stride = slices.Grow(mask.Pix[:0], width*height)[:width*height], width
	if mask.Rect.Empty() {
		return
	}
	filler.Reset(width, height)
	filler.DrawOp = draw.Src
	left, top := float64(mask.Rect.Min.X), float64(mask.Rect.Min.Y)
	for run := range o.runs() {
		filler.MoveTo(float32(run[0].x-left), float32(run[0].y-top))
		for _, p := range run[1:] {
			filler.LineTo(float32(p.x-left), float32(p.y-top))
		}
		filler.ClosePath()
	}
	filler.Draw(mask, mask.Rect, image.Opaque, image.Point{})
}
