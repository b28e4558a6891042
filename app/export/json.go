package export

import (
	"io"

	"ballast/app/jsondata"
	"ballast/app/report"
)

type jsonRow = jsondata.Object[jsondata.Scalar]

// writeJSON writes a table as a list of objects under its ID. A blank, and a
// number that is not finite, is null.
func writeJSON(w io.Writer, block report.Block) error {
	rows := make([]jsonRow, len(block.Table.Rows))
	for r, row := range block.Table.Rows {
		for c, cell := range row {
			var value jsondata.Scalar
			if isFinite(cell) {
				value = jsondata.Number(cell.Value())
			} else if cell.Text != "" {
				value = jsondata.Text(cell.Text)
			}
			rows[r].Add(block.Table.Columns[c].Key, value)
		}
	}
	return jsondata.Write(w, jsondata.Object[[]jsonRow]{{Key: block.ID, Value: rows}})
}
