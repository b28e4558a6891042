package project

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"ballast/solver/formula"
)

// Table is a grid of numbers that formulas look in with TABLE. A heading is a text or a number.
type Table struct {
	Name    string
	Columns []string
	Rows    []TableRow
	// Default, if set, stands for every cell that is missing. Otherwise reading one is an error.
	Default TableCell
}

// TableRow is a heading, and one cell for each of the table's columns.
type TableRow struct {
	Heading string
	Cells   []TableCell
}

// TableCell is a number, or nothing.
type TableCell struct {
	Value float64
	IsSet bool
}

// The limits on tables.
const (
	maxTables     = 100
	MaxTableCells = 100_000 // in one table
)

// TableCellQuantity describes the number in a table's cell.
var TableCellQuantity = Quantity{Key: "cell", Label: "The cell", Min: -maxOwnNumber, Max: maxOwnNumber, Span: Limits{0, 2, 0.01}}

// RowName returns the table's name.
func (t Table) RowName() string { return t.Name }

func (t Table) clone() Table {
	t.Columns = slices.Clone(t.Columns)
	t.Rows = cloneEach(t.Rows, func(row TableRow) TableRow { return TableRow{row.Heading, slices.Clone(row.Cells)} })
	return t
}

func (t Table) equal(other Table) bool {
	sameRow := func(a, b TableRow) bool { return a.Heading == b.Heading && slices.Equal(a.Cells, b.Cells) }
	return t.Name == other.Name && t.Default == other.Default &&
		slices.Equal(t.Columns, other.Columns) && slices.EqualFunc(t.Rows, other.Rows, sameRow)
}

// RowHeadings lists the rows' headings, in order.
func (t Table) RowHeadings() []string {
	headings := make([]string, len(t.Rows))
	for i, row := range t.Rows {
		headings[i] = row.Heading
	}
	return headings
}

func (t Table) solver() formula.Table {
	table := formula.Table{
		Name: t.Name, Rows: t.RowHeadings(), Columns: slices.Clone(t.Columns),
		Default: t.Default.Value, HasDefault: t.Default.IsSet,
	}
	for _, row := range t.Rows {
		cells := make([]float64, len(row.Cells))
		for j, cell := range row.Cells {
			cells[j] = cell.Value
			if !cell.IsSet {
				cells[j] = math.NaN()
			}
		}
		table.Cells = append(table.Cells, cells)
	}
	return table
}

func (t Table) validate(at place) error {
	if len(t.Rows)*len(t.Columns) > MaxTableCells {
		return at.fault("rows", fmt.Errorf("must not hold more than %d cells", MaxTableCells))
	}
	for _, row := range t.Rows {
		if len(row.Cells) != len(t.Columns) {
			return at.fault("rows", fmt.Errorf("must have a cell for each of the %d columns, and %q has %d",
				len(t.Columns), row.Heading, len(row.Cells)))
		}
		for _, cell := range row.Cells {
			if err := TableCellQuantity.Check(cell.Value); err != nil {
				return at.fault("rows", fmt.Errorf("have a cell in %q that %w", row.Heading, err))
			}
		}
	}
	return cmp.Or(
		at.fault("columns", checkHeadings(t.Columns)),
		at.fault("rows", checkHeadings(t.RowHeadings())),
		at.fault("default", TableCellQuantity.Check(t.Default.Value)),
	)
}

// checkHeadings refuses two headings that a formula could not tell apart.
func checkHeadings(headings []string) error {
	seen := make(map[string]bool, len(headings))
	for _, heading := range headings {
		key := strings.ToLower(strings.TrimSpace(heading))
		if number, ok := ParseNumeral(key, DecimalPoint); ok {
			key = Decimal(number)
		}
		if seen[key] {
			return fmt.Errorf("have the heading %q twice", heading)
		}
		if checkLine(heading) != nil {
			return errors.New("must have headings that are one short line each")
		}
		seen[key] = true
	}
	return nil
}
