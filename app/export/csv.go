package export

import (
	"encoding/csv"
	"io"
	"math"
	"strconv"
	"strings"

	"ballast/app/report"
	"ballast/app/sheet/grid"
)

// byteOrderMark is how Excel knows that a CSV file is UTF-8.
const byteOrderMark = "\ufeff"

// writeCSV heads the columns with their keys, and writes numbers bare and unrounded.
func writeCSV(w io.Writer, t *report.Table) error {
	if _, err := io.WriteString(w, byteOrderMark); err != nil {
		return err
	}
	return csv.NewWriter(w).WriteAll(records(t, func(c report.Column) string { return c.Key }))
}

// Tabbed returns the table as a spreadsheet takes it from the clipboard.
func Tabbed(t *report.Table) string {
	var out strings.Builder
	w := csv.NewWriter(&out)
	w.Comma = '\t'
	_ = w.WriteAll(records(t, func(c report.Column) string { return c.Heading })) // A Builder cannot fail.
	return out.String()
}

func records(t *report.Table, head func(report.Column) string) [][]string {
	all := [][]string{make([]string, len(t.Columns))}
	for i, column := range t.Columns {
		all[0][i] = grid.GuardText(head(column))
	}
	for _, row := range t.Rows {
		record := make([]string, len(row))
		for i, cell := range row {
			if isFinite(cell) {
				record[i] = strconv.FormatFloat(cell.Value(), 'f', -1, 64)
			} else if !cell.IsNumber {
				record[i] = grid.GuardText(cell.Text)
			}
		}
		all = append(all, record)
	}
	return all
}

func isFinite(cell report.Cell) bool {
	return cell.IsNumber && !math.IsNaN(cell.Number) && !math.IsInf(cell.Number, 0)
}
