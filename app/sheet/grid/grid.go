// Package grid turns the bytes of a workbook, a text table or a JSON list into
// grids of cells, and writes single cells back without disturbing the rest. It
// knows nothing of what the cells mean.
package grid

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Ref is the position of a cell, counted from 0.
type Ref struct{ Row, Col int }

// String gives the position as a spreadsheet does: "B4".
func (r Ref) String() string { return Letter(r.Col) + strconv.Itoa(r.Row+1) }

// compare puts positions in reading order.
func (r Ref) compare(other Ref) int { return cmp.Or(r.Row-other.Row, r.Col-other.Col) }

// Letter names a column: "A" for 0, "AA" for 26.
func Letter(col int) string {
	if col < 26 {
		return string(rune('A' + col))
	}
	return Letter(col/26-1) + Letter(col%26)
}

// Area is a rectangle of cells, both corners included.
type Area struct{ From, To Ref }

func (a Area) String() string { return a.From.String() + ":" + a.To.String() }

// Holding widens the area until it holds r.
func (a Area) Holding(r Ref) Area {
	return Area{Ref{min(a.From.Row, r.Row), min(a.From.Col, r.Col)}, Ref{max(a.To.Row, r.Row), max(a.To.Col, r.Col)}}
}

func (a Area) holds(r Ref) bool {
	return a.From.Row <= r.Row && r.Row <= a.To.Row && a.From.Col <= r.Col && r.Col <= a.To.Col
}

func (a Area) size() int { return (a.To.Row - a.From.Row + 1) * (a.To.Col - a.From.Col + 1) }

// refs yields every position in the area, in reading order.
func (a Area) refs() iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		for row := a.From.Row; row <= a.To.Row; row++ {
			for col := a.From.Col; col <= a.To.Col; col++ {
				if !yield(Ref{row, col}) {
					return
				}
			}
		}
	}
}

var areaPattern = regexp.MustCompile(`^([A-Z]{1,3})(\d*):([A-Z]{1,3})(\d*)$`)

// ParseArea reads "B2:H11". "B2:H" and "B:H" run to the last row.
func ParseArea(text string) (Area, error) {
	if m := areaPattern.FindStringSubmatch(strings.NewReplacer("$", "", " ", "").Replace(strings.ToUpper(text))); m != nil {
		from, err1 := parseRef(m[1] + cmp.Or(m[2], "1"))
		to, err2 := parseRef(m[3] + cmp.Or(m[4], strconv.Itoa(excelize.TotalRows)))
		if err1 == nil && err2 == nil {
			return Area{from, from}.Holding(to), nil
		}
	}
	return Area{}, fmt.Errorf("%q is not a range of cells such as B2:H11", text)
}

func parseRef(name string) (Ref, error) {
	col, row, err := excelize.CellNameToCoordinates(name)
	return Ref{row - 1, col - 1}, err
}

// Kind is what a file says that a cell holds. In a text table, all is Text.
type Kind uint8

// The kinds of cell.
const (
	Text       Kind = iota
	Number          // Cell.Text is the stored value, with a decimal point
	Percentage      // a Number that is shown as a percentage: 0.85 for 85%
	Date            // Cell.Text is as in "9 June 2026"
	Failed          // a formula's error, such as #DIV/0!
	Uncomputed      // a formula with no stored result
)

// Cell is one cell of a grid. The zero value is a blank.
type Cell struct {
	Ref
	Text    string
	Kind    Kind
	Formula bool
	// Unit and Signed say what a number's format shows with it: a symbol, and a plus sign before it.
	Unit   Unit
	Signed bool
}

// Blank reports whether the cell shows nothing.
func (c Cell) Blank() bool { return c.Kind == Text && strings.TrimSpace(c.Text) == "" }

// Numeric reports whether the file stores the cell as a number.
func (c Cell) Numeric() bool { return c.Kind == Number || c.Kind == Percentage }

// Grid is one sheet. Blank cells take no room, unless they hold a formula or spaces.
type Grid struct {
	Name   string
	Hidden bool
	// Cells are in reading order.
	Cells []Cell
	// HiddenRows has those that the designer has hidden, but none that a filter or a folded group hides for the moment.
	HiddenRows map[int]bool
}

// At returns the cell at r, which may be a blank.
func (g *Grid) At(r Ref) Cell {
	if i, found := slices.BinarySearchFunc(g.Cells, Cell{Ref: r}, readingOrder); found {
		return g.Cells[i]
	}
	return Cell{Ref: r}
}

func readingOrder(a, b Cell) int { return a.compare(b.Ref) }

// within yields the cells that are stored in an area. They may be changed.
func (g *Grid) within(a Area) iter.Seq[*Cell] {
	return func(yield func(*Cell) bool) {
		i, _ := slices.BinarySearchFunc(g.Cells, Cell{Ref: a.From}, readingOrder)
		for ; i < len(g.Cells) && g.Cells[i].compare(a.To) <= 0; i++ {
			if a.holds(g.Cells[i].Ref) && !yield(&g.Cells[i]) {
				return
			}
		}
	}
}

// Line is a row of a grid, or a column.
type Line struct {
	Index    int
	Sideways bool // it is a column
	// Cells holds those that are not blank, in order. There is at least one.
	Cells []Cell
}

// Position says how far along the line c is.
func (l Line) Position(c Cell) int {
	if l.Sideways {
		return c.Row
	}
	return c.Col
}

// At returns the cell at a position along the line, which may be a blank.
func (l Line) At(position int) Cell {
	if i := position - l.Position(l.Cells[0]); i >= 0 && i < len(l.Cells) && l.Position(l.Cells[i]) == position {
		return l.Cells[i] // No blank comes before it.
	}
	i, found := slices.BinarySearchFunc(l.Cells, position, func(c Cell, p int) int { return l.Position(c) - p })
	switch {
	case found:
		return l.Cells[i]
	case l.Sideways:
		return Cell{Ref: Ref{position, l.Index}}
	}
	return Cell{Ref: Ref{l.Index, position}}
}

// Lines returns the rows, or the columns, that are not blank within an area.
// A nil area is the whole grid.
func (g *Grid) Lines(within *Area, sideways bool) []Line {
	lineOf := func(c *Cell) (index int, wanted bool) {
		if index = c.Row; sideways {
			index = c.Col
		}
		return index, !c.Blank() && (within == nil || within.holds(c.Ref))
	}
	if !sideways && within == nil {
		return g.rows()
	}
	// The lines are measured first, so that no cell is copied twice.
	lengths := map[int]int{}
	for i := range g.Cells {
		if index, wanted := lineOf(&g.Cells[i]); wanted {
			lengths[index]++
		}
	}
	lines, places := make([]Line, len(lengths)), make(map[int]*Line, len(lengths))
	for i, index := range slices.Sorted(maps.Keys(lengths)) {
		lines[i], places[index] = Line{index, sideways, make([]Cell, 0, lengths[index])}, &lines[i]
	}
	for i := range g.Cells {
		if index, wanted := lineOf(&g.Cells[i]); wanted {
			places[index].Cells = append(places[index].Cells, g.Cells[i])
		}
	}
	return lines
}

// rows returns every row that is not blank. They share the grid's cells, as a large one is looked at many times.
func (g *Grid) rows() (lines []Line) {
	for start, end := 0, 0; start < len(g.Cells); start = end {
		hasBlank := false
		for ; end < len(g.Cells) && g.Cells[end].Row == g.Cells[start].Row; end++ {
			hasBlank = hasBlank || g.Cells[end].Blank()
		}
		cells := g.Cells[start:end:end]
		if hasBlank {
			cells = slices.DeleteFunc(slices.Clone(cells), Cell.Blank)
		}
		if len(cells) > 0 {
			lines = append(lines, Line{Index: g.Cells[start].Row, Cells: cells})
		}
	}
	return lines
}
