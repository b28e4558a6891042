package chart

import (
	"cmp"
	"math"

	"gonum.org/v1/plot/vg"
)

// box returns the rectangle with that bottom left corner and size.
func box(x, y, width, height vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: x, Y: y}, Max: vg.Point{X: x + width, Y: y + height}}
}

func square(centre vg.Point, half vg.Length) vg.Rectangle {
	return box(centre.X-half, centre.Y-half, 2*half, 2*half)
}

func grown(r vg.Rectangle, by vg.Length) vg.Rectangle {
	return box(r.Min.X-by, r.Min.Y-by, r.Size().X+2*by, r.Size().Y+2*by)
}

func middle(r vg.Rectangle) vg.Point { return r.Min.Add(r.Max).Scale(0.5) }

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

// holds allows for the rounding of a point that should be on the edge.
func holds(r vg.Rectangle, p vg.Point) bool {
	const slack = 0.01
	return p.X >= r.Min.X-slack && p.X <= r.Max.X+slack && p.Y >= r.Min.Y-slack && p.Y <= r.Max.Y+slack
}

func distance(a, b vg.Point) vg.Length {
	return vg.Length(math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)))
}

// towards returns the point that far from centre at an angle.
func towards(centre vg.Point, angle float64, far vg.Length) vg.Point {
	sin, cos := math.Sincos(angle)
	return vg.Point{X: centre.X + far*vg.Length(cos), Y: centre.Y + far*vg.Length(sin)}
}

func clamp[T cmp.Ordered](v, low, high T) T { return max(low, min(v, high)) }

func finite(values ...float64) bool {
	for _, v := range values {
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return false
		}
	}
	return true
}

func polyline(points ...vg.Point) vg.Path {
	path := make(vg.Path, 0, len(points)+1)
	for i, point := range points {
		if i == 0 {
			path.Move(point)
		} else {
			path.Line(point)
		}
	}
	return path
}

func polygon(points ...vg.Point) vg.Path {
	path := polyline(points...)
	path.Close()
	return path
}

// rounded is made of cubic curves, not arcs, so that no canvas here needs arcs.
func rounded(r vg.Rectangle, radius vg.Length) vg.Path {
	radius = min(radius, r.Size().X/2, r.Size().Y/2)
	if radius <= 0 {
		return r.Path()
	}
	const bulge = 1 - 0.5523 // From a corner to the control points of a quarter circle.
	corners := [...]vg.Point{{X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}, r.Min}
	in := vg.Point{X: radius}
	path := make(vg.Path, 0, 10)
	path.Move(r.Min.Add(in))
	for _, corner := range corners {
		out := vg.Point{X: -in.Y, Y: in.X}
		path.Line(corner.Sub(in))
		path.CubeTo(corner.Sub(in.Scale(bulge)), corner.Add(out.Scale(bulge)), corner.Add(out))
		in = out
	}
	path.Close()
	return path
}

func circle(centre vg.Point, radius vg.Length) vg.Path {
	return rounded(square(centre, radius), radius)
}

// clipSegment returns the part of a segment inside r, by Liang and Barsky's method.
func clipSegment(r vg.Rectangle, a, b vg.Point) (from, to vg.Point, ok bool) {
	run := b.Sub(a)
	enter, leave := vg.Length(0), vg.Length(1)
	for _, edge := range [...]struct{ outward, room vg.Length }{
		{-run.X, a.X - r.Min.X}, {run.X, r.Max.X - a.X}, {-run.Y, a.Y - r.Min.Y}, {run.Y, r.Max.Y - a.Y},
	} {
		switch {
		case edge.outward < 0:
			enter = max(enter, edge.room/edge.outward)
		case edge.outward > 0:
			leave = min(leave, edge.room/edge.outward)
		case edge.room < 0:
			return a, b, false
		}
	}
	if leave < 1 {
		b = a.Add(run.Scale(leave))
	}
	return a.Add(run.Scale(enter)), b, enter <= leave
}
