package project

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// SuggestTable returns a table to add. It has the roster's attack types against its armour types, if it has both.
func (r *Roster) SuggestTable() Table {
	t := Table{Name: FreeName("Types", Names(r.Tables)), Columns: r.ArmourTypes()}
	rows := r.AttackTypes()
	if len(rows) == 0 || len(t.Columns) == 0 {
		rows, t.Columns = []string{"Row 1", "Row 2"}, []string{"Column 1", "Column 2"}
	}
	for _, heading := range rows {
		t.Rows = append(t.Rows, TableRow{heading, slices.Repeat([]TableCell{{1, true}}, len(t.Columns))})
	}
	return t
}

// DuplicateTable puts a copy of table i after it.
func (r *Roster) DuplicateTable(i int) {
	duplicate := r.Tables[i].clone()
	duplicate.Name = FreeName(duplicate.Name, Names(r.Tables))
	r.Tables = slices.Insert(r.Tables, i+1, duplicate)
}

// AddRow appends an empty row.
func (t *Table) AddRow() {
	t.Rows = append(t.Rows, TableRow{FreeName("New row", t.RowHeadings()), make([]TableCell, len(t.Columns))})
}

// AddColumn appends an empty column.
func (t *Table) AddColumn() {
	t.Columns = append(t.Columns, FreeName("New column", t.Columns))
	for i := range t.Rows {
		t.Rows[i].Cells = append(t.Rows[i].Cells, TableCell{})
	}
}

// DeleteColumn removes column j.
func (t *Table) DeleteColumn(j int) {
	t.Columns = slices.Delete(t.Columns, j, j+1)
	for i := range t.Rows {
		t.Rows[i].Cells = slices.Delete(t.Rows[i].Cells, j, j+1)
	}
}

// String is empty for a missing cell.
func (c TableCell) String() string {
	if c.IsSet {
		return Decimal(c.Value)
	}
	return ""
}

// ParseTableCell reads a number as it is typed or pasted: "1.5", "1,5", "×2", "150%" or "½". A blank or a dash is a missing cell.
func ParseTableCell(typed string) (TableCell, error) {
	typed = strings.NewReplacer("½", "0.5", "¼", "0.25", "¾", "0.75").Replace(strings.TrimSpace(typed))
	if strings.Trim(typed, "-–—") == "" {
		return TableCell{}, nil
	}
	q := TableCellQuantity
	if strings.ContainsAny(typed, "%×*xX") {
		q.Unit = Times // It reads both a share and a multiplier.
	}
	value, err := q.Parse(typed)
	return TableCell{value, true}, err
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func allBlank(texts []string) bool { return isBlank(strings.Join(texts, "")) }

// Paste replaces the table's headings and cells with those copied from a spreadsheet, which parts cells with tabs.
// The first row and the first column are the headings. The corner may be blank, or a title.
func (t *Table) Paste(copied string) error {
	reader := csv.NewReader(strings.NewReader(copied))
	reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord = '\t', true, -1
	block, err := reader.ReadAll()
	if err != nil {
		return err
	}
	block = slices.DeleteFunc(block, allBlank)
	for len(block) > 0 && allBlank(block[0][1:]) {
		block = block[1:] // A title above the headings.
	}
	if len(block) < 2 {
		return errors.New("copy the whole table, with its row of headings and its column of headings")
	}
	var columns []string
	var kept []int // the places in a row that have a heading
	for j, heading := range block[0][1:] {
		if !isBlank(heading) {
			columns, kept = append(columns, strings.TrimSpace(heading)), append(kept, j+1)
		}
	}
	if len(block)*len(columns) > MaxTableCells {
		return fmt.Errorf("a table may have at most %d cells", MaxTableCells)
	}
	var rows []TableRow
	for _, texts := range block[1:] {
		row := TableRow{strings.TrimSpace(texts[0]), make([]TableCell, len(columns))}
		for place := 1; place < len(texts); place++ {
			j, headed := slices.BinarySearch(kept, place)
			if !headed && !isBlank(texts[place]) {
				return fmt.Errorf("the row %q has %q under no heading; copy the corner cell too", row.Heading, texts[place])
			}
			if !headed {
				continue
			}
			if row.Cells[j], err = ParseTableCell(texts[place]); err != nil {
				return fmt.Errorf("the cell of %q and %q %w", row.Heading, columns[j], err)
			}
		}
		rows = append(rows, row)
	}
	t.Columns, t.Rows = columns, rows
	return nil
}
