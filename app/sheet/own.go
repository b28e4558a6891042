package sheet

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"ballast/app/project"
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

// hasEngineForm reports whether the table is just as an export for an engine is:
// the keys as headings in any style, the usual ones first, and nothing but bare numbers.
func (t *Table) hasEngineForm() bool {
	keys := t.Schema.OwnKeys
	if t.Book.Format == grid.Workbook || t.Book.Format == grid.Delimited && t.Book.Separator != "," ||
		t.header.Index > 0 || t.header.Sideways || len(keys) == 0 || len(t.Headings) < len(keys) {
		return false
	}
	headings := t.Headings
	if t.Schema.Index(NameKey) < 0 && headings[0].Cell.Text == "Name" {
		headings = headings[1:] // Unreal has a name for every row.
	}
	for i, h := range headings {
		isHeaded := func(key string) bool { return compact(key) == compact(h.Cell.Text) }
		if i >= len(keys) && slices.ContainsFunc(project.Names(t.roster.Stats), isHeaded) {
			continue
		}
		column := slices.IndexFunc(t.Schema.Columns, func(c Column) bool { return c.form == nil && isHeaded(c.Key) })
		if column < 0 || strings.Contains(h.Cell.Text, " ") || i < len(keys) && t.Schema.Columns[column].Key != keys[i] {
			return false
		}
		c := &t.Schema.Columns[column]
		for _, line := range t.body {
			cell := line.At(h.position)
			v, err := strconv.ParseFloat(cell.Text, 64)
			if c.numeric() && (err != nil || c.Check(v) != nil || !cell.Numeric() && strconv.FormatFloat(v, 'f', -1, 64) != cell.Text) {
				return false
			}
		}
	}
	return true
}

// sumsUp reports whether the last line of a table in an engine's form has, as its
// first number, about the sum or the mean of those above. A designer's file can have that form too.
func (t *Table) sumsUp(line grid.Line) bool {
	others := len(t.body) - 1
	if t.Book.Format != grid.Delimited || others < 2 || line.Index != t.body[others].Index {
		return false
	}
	key, sum := t.Schema.Columns[slices.IndexFunc(t.Schema.Columns, func(c Column) bool { return c.numeric() })].Key, 0.0
	number := func(l grid.Line) float64 {
		v, _ := strconv.ParseFloat(t.cell(l, key).Text, 64) // The form has only bare numbers.
		return v
	}
	for _, other := range t.body[:others] {
		sum += number(other)
	}
	const rounding = 0.5
	return math.Abs(number(line)-sum) <= rounding || math.Abs(number(line)-sum/float64(others)) <= rounding
}

// applyOwnLimits gives a new class the locks and limits that Ballast's JSON has for it.
func (r classReader) applyOwnLimits(row *Row, c *project.Class, roster *project.Roster) {
	if !r.own || r.Book.Format != grid.JSON {
		return
	}
	limits, cells := map[string]*project.Limits{}, map[string]grid.Cell{}
	for _, h := range r.Headings {
		cell := row.Cell(h)
		if path := strings.Split(h.Cell.Text, "."); len(path) == 3 && path[0] == "limits" && !cell.Blank() {
			l := cmp.Or(limits[path[1]], &project.Limits{})
			limits[path[1]], cells[path[1]] = l, cell
			if end := map[string]*float64{"min": &l.Min, "max": &l.Max, "step": &l.Step}[path[2]]; end != nil {
				*end, _ = strconv.ParseFloat(cell.Text, 64) // Anything else is 0, and is checked with the rest.
			}
		} else if h.Cell.Text == "locked" && !cell.Blank() {
			r.applyLocks(cell, c, roster)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(limits)) {
		stat, known := roster.FindStat(key)
		if l := *limits[key]; !known || roster.Field(stat).CheckLimits(l) != nil {
			r.add(failure(Unreadable, "", EditSheet, "the limits of %s cannot be used", quote(key)), cells[key].Ref)
		} else if l != roster.Limits.Of(stat) {
			c.Limits.Set(stat, l)
		}
	}
}

func (r classReader) applyLocks(cell grid.Cell, c *project.Class, roster *project.Roster) {
	var keys []string
	err := json.Unmarshal([]byte(cell.Text), &keys)
	for _, stat := range roster.NumberStats() {
		c.Locked.Set(stat, slices.Contains(keys, string(stat)))
	}
	if err != nil || len(roster.LockedKeys(c)) != len(keys) {
		r.add(failure(Unreadable, "", EditSheet, "%s cannot be read as a list of locked stats", quote(cell.Text)), cell.Ref)
	}
}

// isOwnSetting reports whether a column of Ballast's own JSON holds locks or limits.
func (t *Table) isOwnSetting(h *Heading) bool {
	return t.own && t.Book.Format == grid.JSON && (h.Cell.Text == "locked" || strings.HasPrefix(h.Cell.Text, "limits."))
}
