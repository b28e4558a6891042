package report

import (
	"slices"
	"strings"

	"ballast/app/project"
)

// Table is rows of cells that are not yet formatted. Each row has a cell for each column.
type Table struct {
	Columns []Column
	Rows    [][]Cell
}

// Column is the head of one column.
type Column struct {
	Key     string // for programs, in CSV and JSON: "hp"
	Heading string // for people: "Hit points"
}

// Cell is a text, or a number with its unit. The zero value is a blank.
type Cell struct {
	Text     string
	Number   float64
	Unit     project.Unit
	IsNumber bool
	Tone     Tone
}

// Text returns a cell that stays text wherever it goes.
func Text(text string) Cell { return Cell{Text: text} }

// Number returns a cell that is a real number in a spreadsheet.
func Number(v float64, unit project.Unit) Cell { return Cell{Number: v, Unit: unit, IsNumber: true} }

// Whole returns a cell that holds a count.
func Whole(n int) Cell { return Number(float64(n), project.Plain) }

// Toned returns the cell marked as good or bad news.
func (c Cell) Toned(tone Tone) Cell {
	c.Tone = tone
	return c
}

// String formats the cell for reading.
func (c Cell) String() string {
	if c.IsNumber {
		return c.Unit.Format(c.Number)
	}
	return c.Text
}

// Value returns the number that goes into a sheet or a file. It counts turns from 1, as they are shown.
func (c Cell) Value() float64 {
	if c.Unit == project.TurnCount {
		return c.Number + 1
	}
	return c.Number
}

// Add appends a row.
func (t *Table) Add(cells ...Cell) { t.Rows = append(t.Rows, cells) }

// ColumnIndex returns the index of the column with a key, or -1.
func (t *Table) ColumnIndex(key string) int {
	return slices.IndexFunc(t.Columns, func(c Column) bool { return c.Key == key })
}

// DeleteColumn removes a column with its cells.
func (t *Table) DeleteColumn(column int) {
	t.Columns = slices.Delete(t.Columns, column, column+1)
	for i, row := range t.Rows {
		t.Rows[i] = slices.Delete(row, column, column+1)
	}
}

// IsNumeric reports whether a column holds numbers, and so is set flush right.
func (t *Table) IsNumeric(column int) bool {
	for _, row := range t.Rows {
		if row[column].IsNumber {
			return true
		}
	}
	return false
}

// Difference returns the cell that says how far a number has moved: in points
// for a percentage, and otherwise as a share of what it was, if that was above 0.
func Difference(before, after float64, unit project.Unit) Cell {
	switch {
	case unit == project.Percent:
		points := strings.TrimSuffix(project.Points.Format(after-before), ".0")
		if points == "+1" || points == "-1" {
			return Text(points + " point")
		}
		return Text(points + " points")
	case before > 0:
		return Number(after/before-1, project.Growth)
	}
	return Cell{}
}
