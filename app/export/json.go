package export

import (
	"encoding/json"
	"io"

	"ballast/app/report"
)

// JSON writes a report's result as one indented object.
func JSON(w io.Writer, data any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(data)
}

// writeJSON writes a table as a list of objects under its ID. A blank, and a
// number that is not finite, is null.
func writeJSON(w io.Writer, block report.Block) error {
	rows := make([]report.Object, len(block.Table.Rows))
	for r, row := range block.Table.Rows {
		for c, cell := range row {
			member := report.Member{Key: block.Table.Columns[c].Key}
			if isFinite(cell) {
				member.Value = cell.Value()
			} else if cell.Text != "" {
				member.Value = cell.Text
			}
			rows[r] = append(rows[r], member)
		}
	}
	return JSON(w, report.Object{{Key: block.ID, Value: rows}})
}
