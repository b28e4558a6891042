package sheet

import (
	"slices"
	"strconv"

	"ballast/app/sheet/grid"
)

// Ballast's own exports must read back exactly, so nothing in them is tidied or
// doubted: a class may be called "Total", and 1.125 is a little over one.

// headsOwnTable reports whether a sheet's first row has the exact keys, or the exact labels, of an export.
func (s *Schema) headsOwnTable(g *grid.Grid) bool {
	first := map[string]bool{}
	for i := 0; i < len(g.Cells) && g.Cells[i].Row == 0; i++ {
		first[g.Cells[i].Text] = true
	}
	keys, labels := len(s.OwnKeys) > 0, len(s.OwnKeys) > 0
	for _, key := range s.OwnKeys {
		keys, labels = keys && first[key], labels && first[s.Columns[s.Index(key)].Label]
	}
	return keys || labels
}

// ownSheet names the sheet of an exported workbook that holds the table, among others like it.
func (s *Source) ownSheet(schema *Schema, o Options) string {
	book, _ := s.open(o) // Reading reports the error.
	if book != nil && slices.ContainsFunc(book.Grids, func(g grid.Grid) bool { return g.Name == schema.OwnSheet && schema.headsOwnTable(&g) }) {
		return schema.OwnSheet
	}
	return ""
}

func (t *Table) hasOwnHeadings() bool {
	return t.header.Index == 0 && !t.header.Sideways && t.Schema.headsOwnTable(t.Grid())
}

// hasOwnForm tells an export from a designer's file that happens to have the same headings.
func (t *Table) hasOwnForm() bool {
	switch t.Book.Format {
	case grid.Workbook:
		return t.Grid().Name == t.Schema.OwnSheet
	case grid.JSON:
		return t.Grid().Name == t.Schema.Kind
	}
	return t.Book.Separator == "," && t.Book.HasUTF8Mark()
}

// asBallastWrites reports whether no number has a mark or a zero that Ballast would not give it, as 1.200 has.
func asBallastWrites(columns [][]figure) bool {
	return !slices.ContainsFunc(columns, func(figures []figure) bool {
		return slices.ContainsFunc(figures, func(f figure) bool {
			exact := !f.numeral.ambiguous() && f.numeral.isPoint || f.core() == strconv.FormatFloat(f.numeral.point, 'f', -1, 64)
			return f.form == numeralForm && !exact
		})
	})
}
