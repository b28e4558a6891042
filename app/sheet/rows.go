package sheet

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// idKey is the key of a column that names the rows if no other does.
const idKey = "id"

// summaries are the names of rows that sum up the others.
var summaries = foldedSet([]string{"total", "totals", "sum", "average", "averages", "avg", "mean", "median"})

// endAtNextTable cuts the body short where other headings begin.
func (t *Table) endAtNextTable(v vocabulary) {
	for i, line := range t.body {
		if t.Book.Format == grid.JSON || slices.ContainsFunc(line.Cells, isFigure) || t.repeatsHeader(line) {
			continue
		}
		afterGap := i > 0 && line.Index > t.body[i-1].Index+1 || i > 0 && len(t.body[i-1].Cells) == 1
		if known := len(v.meanings(line)); known >= 3 || known == 2 && afterGap {
			t.add(warning(OtherTable, "", SetRange, "another table starts here, and is not read"), line.Cells[0].Ref)
			t.body = t.body[:i]
			return
		}
	}
}

// repeatsHeader allows the first cell to differ, since a section's title often goes there.
func (t *Table) repeatsHeader(line grid.Line) bool {
	return len(line.Cells) > 1 && !slices.ContainsFunc(line.Cells[1:], func(c grid.Cell) bool {
		return fold(c.Text) != fold(t.header.At(line.Position(c)).Text)
	})
}

// cell returns a line's cell for one of the schema's columns.
func (t *Table) cell(line grid.Line, column int) grid.Cell {
	if column < 0 || t.headingOf[column] < 0 {
		return grid.Cell{}
	}
	return line.At(t.Headings[t.headingOf[column]].position)
}

func (t *Table) findRows() {
	naming := t.Schema.Index(NameKey)
	if naming >= 0 && !t.Has(NameKey) {
		naming = t.Schema.Index(idKey)
	}
	for _, line := range t.body {
		cell := t.cell(line, naming)
		if reason := t.reasonToSkip(line, cell.Text); reason != "" {
			t.gather(reason, warning(SkippedRow, "", NoRemedy, "skipped as %s: %s", reason, quote(line.Cells[0].Text)), line.Cells[0].Ref)
			continue
		}
		t.cover(line)
		t.Rows = append(t.Rows, Row{Name: t.oneLine(cell.Text), line: line, Values: make([]Value, len(t.Schema.Columns))})
	}
	if len(t.Rows) == 0 {
		t.add(failure(NoTable, "", SetRange, "the headings have no rows of values"), t.header.Cells[0].Ref)
		return
	}
	names, notes := t.distinctNames()
	for i, ticked := range t.ticks(names) {
		row := &t.Rows[i]
		if row.Name, row.Ticked = names[i], ticked; !ticked {
			continue
		}
		if note, renamed := notes[i]; renamed && t.cell(row.line, naming).Blank() {
			t.gather("unnamed", note, row.line.Cells[0].Ref)
		} else if renamed {
			t.add(note, t.cell(row.line, naming).Ref)
		}
		if t.forEngine && t.Book.Format == grid.Delimited && summaries[fold(row.Name)] {
			t.add(warning(Slip, NameKey, SetRows, "%s is read like any other row, though it may be a summary", quote(row.Name)), t.cell(row.line, naming).Ref)
		}
		t.checkWidth(row)
	}
}

// reasonToSkip says what a line is, if it is not a row of values.
func (t *Table) reasonToSkip(line grid.Line, name string) string {
	numbers, filled, numeric := false, false, false
	for i := range t.Schema.Columns {
		if t.Schema.Columns[i].numeric() && t.headingOf[i] >= 0 {
			cell := t.cell(line, i)
			numeric, filled = true, filled || !cell.Blank()
			numbers = numbers || cell.Kind != grid.Text || strings.ContainsFunc(cell.Text, unicode.IsDigit)
		}
	}
	name = fold(name)
	switch {
	case t.repeatsHeader(line):
		return "repeated headings"
	case len(line.Cells) == 1 && !isFigure(line.Cells[0]), numeric && !filled, numeric && !numbers && name == "":
		return "a title or a row without numbers"
	case summaries[strings.TrimSuffix(name, ":")] && (!t.own || t.forEngine && t.sumsUp(line)):
		return "a summary"
	}
	return ""
}

// oneLine makes text fit to be a name. Spaces around it are meant only in files that are surely Ballast's own.
func (t *Table) oneLine(text string) string {
	if t.own && !t.forEngine && strings.TrimSpace(text) != "" && !strings.ContainsFunc(text, unicode.IsControl) {
		return cut(text, project.MaxName)
	}
	return tidyLine(text)
}

func tidyLine(text string) string {
	return cut(strings.TrimSpace(strings.Join(strings.FieldsFunc(norm.NFC.String(text), unicode.IsControl), " ")), project.MaxName)
}

// cut shortens text to so many characters.
func cut(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return fmt.Sprintf("%.*s", most, text)
}

// distinctNames gives each row a name of its own, with a note by row on those that are new.
func (t *Table) distinctNames() ([]string, map[int]Note) {
	names, notes := make([]string, len(t.Rows)), map[int]Note{}
	taken, uses := map[string]bool{}, map[string]int{}
	for _, row := range t.Rows {
		taken[row.Name] = true
	}
	for i, row := range t.Rows {
		name := row.Name
		if strings.TrimSpace(name) == "" {
			if name = fmt.Sprint("Row ", row.line.Index+1); row.line.Sideways {
				name = "Column " + grid.Letter(row.line.Index)
			}
			if t.Schema.Index(NameKey) >= 0 {
				notes[i] = warning(Renamed, NameKey, NoRemedy, "a row without a name is called after its place: %s", quote(name))
			}
			if taken[name] {
				uses[name] = max(uses[name], 1)
			}
		}
		if uses[name]++; uses[name] > 1 {
			wanted := name
			for ; taken[name]; uses[wanted]++ {
				name = fmt.Sprint(cut(wanted, project.MaxName-8), " ", uses[wanted])
			}
			notes[i] = warning(Renamed, NameKey, NoRemedy, "%s is there more than once, so this one is called %s", quote(wanted), quote(name))
		}
		names[i], taken[name] = name, true
	}
	return names, notes
}

// checkWidth refuses a row of a text file in which a stray separator has pushed cells past the headings.
func (t *Table) checkWidth(row *Row) {
	last := row.line.Cells[len(row.line.Cells)-1]
	if width := t.Book.Width(t.header.Index); t.Book.Format == grid.Delimited && !t.header.Sideways && last.Col >= width {
		t.add(failure(ShiftedRow, "", EditSheet, "the row of %s has %d cells under %d headings, so its values may have shifted; a cell with %q in it needs quotation marks",
			quote(row.Name), last.Col+1, width, t.Book.Separator), last.Ref)
	}
}
