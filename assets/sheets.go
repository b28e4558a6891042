package assets

import "embed"

//go:embed sheets/*.csv
var sheets embed.FS

// Sheet is a built-in spreadsheet to try the import on.
type Sheet struct{ File, Title string }

// Sheets lists them in the order in which the manual uses them.
var Sheets = []Sheet{{"border-units.csv", "Sample Sheet of Units"}, {"border-types.csv", "Sample Type Chart"}, {"border-matchups.csv", "Sample Matchup Chart"}}

// Data returns the sheet's file.
func (s Sheet) Data() []byte {
	data, _ := sheets.ReadFile("sheets/" + s.File) // A test imports every one.
	return data
}
