package formula

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Table is what TABLE looks in.
type Table struct {
	Name string
	// Rows and Columns are the headings. One that reads as a number is also found by that number.
	Rows, Columns []string
	Cells         [][]float64 // by row; a cell that is NaN, or past the end of its row, is missing
	// Default stands for a missing cell if HasDefault is set. Otherwise reading one is an error.
	Default    float64
	HasDefault bool
}

func sameText(s, t string) bool { return strings.EqualFold(strings.TrimSpace(s), strings.TrimSpace(t)) }

// findTable returns the index of the table that the first value of a call to TABLE names.
func (p *Program) findTable(name *Node) (int, error) {
	if name.op != opText {
		return 0, name.token.fault(`TABLE needs the name of a table first, in double quotes as in "Types"`)
	}
	names := make([]string, len(p.tables))
	for i, table := range p.tables {
		if sameText(table.Name, name.text) {
			return i, nil
		}
		names[i] = table.Name
	}
	if len(names) == 0 {
		return 0, name.token.fault("there is no table called %q, or any other", name.text)
	}
	nearest, _ := Nearest(name.text, names)
	return 0, name.token.fault("there is no table called %q; the nearest is %q", name.text, nearest)
}

// heading is what a row or a column is looked up by.
type heading struct {
	text   string
	number float64
	isText bool
}

func (h heading) matches(typed string) bool {
	if h.isText {
		return sameText(h.text, typed)
	}
	number, err := strconv.ParseFloat(strings.TrimSpace(typed), 64)
	return err == nil && equal(number, h.number)
}

func (h heading) String() string {
	if h.isText {
		return strconv.Quote(h.text)
	}
	return FormatNumber(h.number)
}

func (t *Table) cell(row, column heading) (float64, error) {
	i, j := slices.IndexFunc(t.Rows, row.matches), slices.IndexFunc(t.Columns, column.matches)
	switch {
	case i >= 0 && j >= 0 && i < len(t.Cells) && j < len(t.Cells[i]) && !math.IsNaN(t.Cells[i][j]):
		return t.Cells[i][j], nil
	case t.HasDefault:
		return t.Default, nil
	case i < 0:
		return 0, fmt.Errorf("the table %q has no row %s", t.Name, row)
	case j < 0:
		return 0, fmt.Errorf("the table %q has no column %s", t.Name, column)
	}
	return 0, fmt.Errorf("the table %q has nothing in row %s, column %s", t.Name, row, column)
}

// ListSeparator parts the items of a list that HAS reads. A text without one is a list parted by commas.
const ListSeparator = "\n"

func has(list, item string) bool {
	separator := ListSeparator
	if !strings.Contains(list, separator) {
		separator = ","
	}
	for listed := range strings.SplitSeq(list, separator) {
		if sameText(listed, item) && strings.TrimSpace(item) != "" {
			return true
		}
	}
	return false
}

// FormatNumber writes a number as a formula would have it, to six digits or in full if it is large.
func FormatNumber(x float64) string {
	if math.Abs(x) >= 1e5 && math.Abs(x) < 1e15 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x+0, 'g', 6, 64)
}
