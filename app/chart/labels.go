package chart

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ballast/app/chart/lettering"
)

// label is a text that belongs to a mark and can stand in several places.
type label struct {
	text   string
	style  lettering.Style
	colour color.NRGBA
	// places returns the centres that a label of that size may have, the best first.
	places func(size vg.Point) []vg.Point
}

// labels sets the labels within the axes, after all marks are drawn. No label
// covers another or a spot, and one covers a line or a bar only for want of a better place.
type labels struct {
	bounds  vg.Rectangle
	waiting []label
	taken   []vg.Rectangle
	lines   [][]vg.Point
	bars    []vg.Rectangle
}

func (l *labels) add(next label) {
	if next.text = next.style.Shorten(next.text, l.bounds.Size().X-12); next.text != "" {
		l.waiting = append(l.waiting, next)
	}
}

// draw starts with the last label added, since the topmost marks matter most.
func (l *labels) draw(pen pen) {
	for _, next := range slices.Backward(l.waiting) {
		where, crossings, ok := l.bestPlace(next)
		if !ok {
			continue
		}
		if crossings > 0 {
			pen.fill(rounded(grown(where, 1.5), 3), faded(pen.palette.Card, 0.85))
		}
		pen.write(next.text, next.style, next.colour, middle(where), draw.XCenter)
		l.taken = append(l.taken, grown(where, 1))
	}
}

func (l *labels) bestPlace(next label) (best vg.Rectangle, fewest int, ok bool) {
	size := vg.Point{X: next.style.Width(next.text), Y: next.style.Height()}
	fewest = math.MaxInt
	for _, centre := range next.places(size) {
		left := clamp(centre.X-size.X/2, l.bounds.Min.X+2, l.bounds.Max.X-size.X)
		where := box(left, centre.Y-size.Y/2, size.X, size.Y)
		if !holds(l.bounds, where.Min) || !holds(l.bounds, where.Max) || !l.isFree(where) {
			continue
		}
		if crossings := l.crossings(where); crossings < fewest {
			best, fewest, ok = where, crossings, true
		}
		if fewest == 0 {
			break
		}
	}
	return best, fewest, ok
}

func (l *labels) isFree(where vg.Rectangle) bool {
	return !slices.ContainsFunc(l.taken, func(taken vg.Rectangle) bool { return overlap(taken, where) })
}

// crossings counts the lines and bars that pass through a rectangle.
func (l *labels) crossings(where vg.Rectangle) int {
	count := 0
	for _, bar := range l.bars {
		if overlap(bar, where) {
			count++
		}
	}
	for _, line := range l.lines {
		for i, to := range line[1:] {
			if from := line[i]; from.X < where.Min.X && to.X < where.Min.X || from.X > where.Max.X && to.X > where.Max.X {
				continue
			}
			if _, _, crosses := clipSegment(where, line[i], to); crosses {
				count++
				break
			}
		}
	}
	return count
}

// around offers the places next to a point, starting above it.
func around(point vg.Point, gap vg.Length) func(vg.Point) []vg.Point {
	return func(size vg.Point) []vg.Point {
		across, up := size.X/2+gap, size.Y/2+gap
		places := []vg.Point{
			{Y: up}, {X: across + 2}, {X: -across - 2}, {X: -across + 3, Y: up - 3}, {X: across - 3, Y: up - 3},
			{X: across - 3, Y: 3 - up}, {X: 3 - across, Y: 3 - up}, {Y: -up}, {Y: up + size.Y + 2}, {Y: -up - size.Y - 2},
		}
		for i := range places {
			places[i] = places[i].Add(point)
		}
		return places
	}
}

// downwards offers places at each of some X, from the top of the area to its bottom.
func downwards(area vg.Rectangle, size vg.Point, xs ...vg.Length) []vg.Point {
	var places []vg.Point
	for y := area.Max.Y - size.Y/2 - 3; y > area.Min.Y; y -= size.Y + 2 {
		for _, x := range xs {
			places = append(places, vg.Point{X: x, Y: y})
		}
	}
	return places
}
