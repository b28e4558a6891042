package report

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

// Ghosted returns r with before, the same report for another design, behind each
// chart that both have: lines and bars as ghosts, and a heat map's old figures as
// notes. What has not changed gets no ghost.
func (r Report) Ghosted(before Report) Report {
	r.Blocks = slices.Clone(r.Blocks)
	for i, block := range r.Blocks {
		if old, ok := before.Block(block.ID); ok && chartAlike(block, old) {
			r.Blocks[i].Chart = block.Chart.ghosted(old.Chart)
		}
	}
	return r
}

// OnAxesOf returns r with each chart on the axes that it has in other, so that
// only the data moves when one is shown in place of the other.
func (r Report) OnAxesOf(other Report) Report {
	r.Blocks = slices.Clone(r.Blocks)
	for i, block := range r.Blocks {
		if model, ok := other.Block(block.ID); ok && chartAlike(block, model) {
			c := *block.Chart
			c.X, c.Y = c.X.Holding(model.Chart.X), c.Y.Holding(model.Chart.Y)
			r.Blocks[i].Chart = &c
		}
	}
	return r
}

// chartAlike reports whether two blocks chart the same thing. Their titles tell,
// but for any figures in them: a class that is new has nothing to be compared with.
func chartAlike(a, b Block) bool {
	words := func(title string) []string {
		return strings.FieldsFunc(title, func(r rune) bool { return !unicode.IsLetter(r) })
	}
	return a.Chart != nil && b.Chart != nil && a.Chart.X.Label == b.Chart.X.Label && slices.Equal(words(a.Title), words(b.Title))
}

// Holding widens a fixed axis to the range of another.
func (a Axis) Holding(other Axis) Axis {
	if a.Min < a.Max && other.Min < other.Max && a.Names == nil {
		a.Min, a.Max = min(a.Min, other.Min), max(a.Max, other.Max)
	}
	return a
}

func (c Chart) ghosted(before *Chart) *Chart {
	if c.Heat != nil && before.Heat != nil {
		c.Heat = c.Heat.noted(before.Heat)
	}
	var lines []Line
	for _, old := range before.Lines {
		old.Points = renumbered(old.Points, before.X.Names, c.X.Names)
		coincides := func(line Line) bool { return samePoints(line.Points, old.Points) }
		if !old.Ghost && !old.Faint && !slices.ContainsFunc(c.Lines, coincides) {
			old.Ghost, old.Unlabelled, old.Dots = true, true, false
			lines = append(lines, old)
		}
	}
	var bars []Bars
	for _, old := range before.Bars {
		old.Points, old.Inks = renumbered(old.Points, before.X.Names, c.X.Names), nil
		same := func(now Bars) bool { return now.Name == old.Name && samePoints(now.Points, old.Points) }
		if len(c.Bars) == 0 && slices.ContainsFunc(c.Lines, func(now Line) bool { return now.Name == old.Name }) {
			// The series has grown too long for bars, and its ghost takes the same form.
			lines = append(lines, Line{Name: old.Name, Ink: old.Ink, Points: old.Points, Ghost: true, Unlabelled: true})
		} else if !old.Ghost && !old.Backdrop && !slices.ContainsFunc(c.Bars, same) {
			old.Ghost = true
			if len(before.Bars) == 1 && len(c.Bars) == 1 && len(c.Bars[0].Inks) > 0 {
				old.Ink = MutedInk // No one colour stands for the series.
			}
			bars = append(bars, old)
		}
	}
	if len(lines)+len(bars) > 0 {
		c.X, c.Y = c.X.Holding(before.X), c.Y.Holding(before.Y)
	}
	c.Lines, c.Bars = append(lines, c.Lines...), slices.Concat(c.Bars, bars)
	c.Guides = append(slices.Clone(c.Guides), c.movedGuides(before)...)
	return &c
}

// NowLabel is the label of an upright rule at the value in force. Such a rule may also have none.
const NowLabel = "now"

// movedGuides marks where the rule at the value in force used to be.
func (c Chart) movedGuides(before *Chart) (guides []Guide) {
	for _, old := range before.Guides {
		if old.Upright && (old.Label == "" || old.Label == NowLabel) && !slices.Contains(c.Guides, old) {
			guides = append(guides, Guide{At: old.At, Upright: true, Label: "before", Ink: MutedInk})
		}
	}
	return guides
}

// renumbered moves points from one named axis to another, and drops those that have no place there.
func renumbered(points []Point, from, to []string) []Point {
	if slices.Equal(from, to) {
		return points
	}
	var moved []Point
	for _, p := range points {
		if i := int(p.X); i >= 0 && i < len(from) && slices.Contains(to, from[i]) {
			moved = append(moved, Point{float64(slices.Index(to, from[i])), p.Y})
		}
	}
	slices.SortFunc(moved, func(a, b Point) int { return int(a.X - b.X) })
	return moved
}

// samePoints allows one more point in either, as a sweep has one at the value in force.
func samePoints(a, b []Point) bool {
	strays := 0
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].X < b[0].X:
			a, strays = a[1:], strays+1
		case a[0].X > b[0].X:
			b, strays = b[1:], strays+1
		case math.Abs(a[0].Y-b[0].Y) > 1e-9:
			return false
		default:
			a, b = a[1:], b[1:]
			if len(a)+len(b) == 0 {
				return strays <= 2
			}
		}
	}
	return len(a)+len(b)+strays == 0
}

// noted writes the old figure under each one that reads differently now.
func (h HeatMap) noted(before *HeatMap) *HeatMap {
	columns := make([]int, len(h.Columns))
	for j, name := range h.Columns {
		columns[j] = slices.Index(before.Columns, name)
	}
	h.Cells = slices.Clone(h.Cells)
	for i, name := range h.Rows {
		row := slices.Index(before.Rows, name)
		if row < 0 {
			continue
		}
		h.Cells[i] = slices.Clone(h.Cells[i])
		for j, column := range columns {
			if cell := &h.Cells[i][j]; column >= 0 && before.Cells[row][column].Value != cell.Value {
				if was := h.Unit.Format(before.Cells[row][column].Value); was != h.Unit.Format(cell.Value) {
					cell.Note = "was " + was
				}
			}
		}
	}
	return &h
}
