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

// endAtNextTable cuts the body short where other headings begin.
func (t *Table) endAtNextTable() {
	v := t.Schema.vocabulary()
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

// cell returns a line's cell for one of the schema's keys.
func (t *Table) cell(line grid.Line, key string) grid.Cell {
	if !t.Has(key) {
		return grid.Cell{}
	}
	return line.At(t.heading(key).position)
}

// namingKey is that of the column which names the rows.
func (t *Table) namingKey() string {
	if t.Has(NameKey) {
		return NameKey
	}
	return idKey
}

func (t *Table) findRows() {
	naming := t.namingKey()
	for _, line := range t.body {
		name := t.cell(line, naming).Text
		isAside := t.isAside(line, name)
		if reason := t.reasonToSkip(line, name, isAside); reason != "" {
			t.gather(reason, warning(SkippedRow, "", NoRemedy, "skipped as %s: %s", reason, quote(line.Cells[0].Text)), line.Cells[0].Ref)
			continue
		}
		if isAside {
			name = strings.TrimPrefix(strings.TrimSpace(name), commentMark(strings.TrimSpace(name)))
		}
		t.cover(line)
		t.addRows(Row{Name: t.oneLine(name), line: line, isAside: isAside})
	}
	if len(t.Rows) == 0 {
		t.refuseRowless()
		return
	}
	names, notes := t.distinctNames()
	for i, ticked := range t.ticks(names) {
		row := &t.Rows[i]
		if row.Name, row.Ticked = names[i], ticked; !ticked {
			continue
		}
		cell := t.cell(row.line, naming)
		if note, renamed := notes[i]; renamed && cell.Blank() {
			t.gather("unnamed", note, row.line.Cells[0].Ref)
		} else if renamed && t.Schema.Kind == TurretKind {
			t.gather("repeated", note, cell.Ref)
		} else if renamed {
			t.add(note, cell.Ref)
		}
		if t.forEngine && t.Book.Format == grid.Delimited && isSummary(row.Name) {
			t.add(warning(Slip, NameKey, SetRows, "%s is read like any other row, though it may be a summary", quote(row.Name)), cell.Ref)
		}
		t.checkWidth(row)
	}
	t.noteAside()
}

// addRows adds a line's row or, if it has a column for each creep, one for each creep that it counts.
func (t *Table) addRows(row Row) {
	if !t.isWide() {
		row.Values = make([]Value, len(t.Headings))
		t.Rows = append(t.Rows, row)
		return
	}
	for _, i := range t.holders[countKey] {
		row.creep, row.listed = &t.Headings[i], nil
		groups := groupsIn(row.Cell(*row.creep).Text)
		if len(groups) == 0 || !row.creep.hasGroups {
			t.addGroupRow(row)
			continue
		}
		for g := range groups {
			row.listed = &groups[g]
			t.addGroupRow(row)
		}
	}
}

// addGroupRow adds the row of one creep in a line, unless its count is none.
func (t *Table) addGroupRow(row Row) {
	f := dissect(row.Cell(*row.creep), row.creep.Second)
	if f.form == blankForm || f.form == absentForm || f.form == numeralForm && f.numeral == (numeral{0, 0, true, true}) {
		return
	}
	row.Name, row.Values = tidyLine(placeName(row.line)+", "+row.creepName()), make([]Value, len(t.Headings))
	t.Rows = append(t.Rows, row)
}

// refuseRowless names the cells that stand where numbers were expected.
func (t *Table) refuseRowless() {
	var cells []grid.Ref
	var texts []string
	for _, line := range t.body[:min(len(t.body), sampleLines)] {
		for _, cell := range line.Cells {
			if !isFigure(cell) && cell.Ref != t.cell(line, t.namingKey()).Ref && len(line.Cells) > 1 {
				cells, texts = append(cells, cell.Ref), append(texts, cell.Text)
			}
		}
	}
	if len(cells) == 0 {
		t.add(failure(NoTable, "", SetRange, "the headings have no rows of values"), t.header.Cells[0].Ref)
		return
	}
	needed := t.headingTexts(func(h Heading) bool { return h.Column != nil && h.Column.numeric() })
	text := fmt.Sprintf("these cells cannot be read as numbers: %s", quoteAll(texts))
	if len(needed) > 0 {
		text += fmt.Sprintf("; and no row has a number under %s", quoteAll(needed))
	}
	t.add(failure(NoTable, "", NoRemedy, "%s", text), cells...)
}

// commentMark returns the start of a text that comments its row out, with any spaces after it. "#1 Fan" has none.
func commentMark(text string) string {
	rest := strings.TrimLeft(text, "#")
	if strings.HasPrefix(text, "//") {
		rest = strings.TrimLeft(text, "/")
	}
	if rest = strings.TrimSpace(rest); text != "" && text[0] == '#' && (rest != "" && unicode.IsDigit(rune(rest[0])) || notAName.MatchString(text)) {
		return ""
	}
	return text[:len(text)-len(rest)]
}

// isAside reports whether the designer has hidden a line, or commented it out at its start or in its name.
func (t *Table) isAside(line grid.Line, name string) bool {
	isComment := func(text string) bool { return commentMark(strings.TrimSpace(text)) != "" }
	first := line.Cells[0]
	return !line.Sideways && t.Grid().HiddenRows[line.Index] ||
		(!t.own || t.forEngine && t.Book.Format == grid.Delimited) && first.Kind == grid.Text && isComment(first.Text) && line.Position(first) == t.Headings[0].position ||
		!t.own && isComment(name)
}

func (t *Table) noteAside() {
	var names []string
	var cells []grid.Ref
	for _, row := range t.Rows {
		if row.isAside && row.Ticked {
			names, cells = append(names, row.Name), append(cells, row.line.Cells[0].Ref)
		}
	}
	if len(names) > 0 {
		t.add(warning(SkippedRow, "", NoRemedy, "hidden or commented out in the sheet, and so left out of play: %s", quoteAll(names)), cells...)
	}
}

// reasonToSkip says what a line is, if it is not a row of values.
func (t *Table) reasonToSkip(line grid.Line, name string, isAside bool) string {
	numbers, filled, numeric := false, false, false
	for i := range t.Headings {
		if h := &t.Headings[i]; h.Column != nil && h.Column.numeric() || h.IsAsked() {
			cell := line.At(h.position)
			numeric, filled = true, filled || !cell.Blank()
			numbers = numbers || cell.Kind != grid.Text || strings.ContainsFunc(cell.Text, unicode.IsDigit)
		}
	}
	switch {
	case t.repeatsHeader(line):
		return "repeated headings"
	case len(line.Cells) == 1 && !isFigure(line.Cells[0]), numeric && !filled, numeric && !numbers && (isAside || strings.TrimSpace(name) == ""):
		return "a title or a row without numbers"
	case isAside && t.Schema.Index(inPlayKey) < 0:
		return "hidden or commented out"
	case t.namingKey() == NameKey && isSummary(name) && (!t.own || t.forEngine && t.sumsUp(line)), !t.Has(NameKey) && isSummary(line.Cells[0].Text):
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

// placeName calls a line after its place in the sheet.
func placeName(line grid.Line) string {
	if line.Sideways {
		return "Column " + grid.Letter(line.Index)
	}
	return fmt.Sprint("Row ", line.Index+1)
}

// distinctNames gives each row a name of its own, with a note by row on those that are new.
// A row that is set aside never takes a name from one that is in play.
func (t *Table) distinctNames() ([]string, map[int]Note) {
	names, notes := make([]string, len(t.Rows)), map[int]Note{}
	taken, uses := map[string]bool{}, map[string]int{}
	var inPlay, aside []int
	for i, row := range t.Rows {
		if taken[row.Name] = true; row.isAside {
			aside = append(aside, i)
		} else {
			inPlay = append(inPlay, i)
		}
	}
	for _, i := range append(inPlay, aside...) {
		name := t.Rows[i].Name
		if strings.TrimSpace(name) == "" {
			if name = placeName(t.Rows[i].line); t.Schema.Index(NameKey) >= 0 {
				notes[i] = warning(Renamed, NameKey, NoRemedy, "a row without a name is called after its place: %s", quote(name))
			}
			if taken[name] {
				uses[name] = max(uses[name], 1)
			}
		}
		if wanted := name; uses[wanted] > 0 {
			for taken[name] {
				uses[wanted]++
				name = fmt.Sprint(cut(wanted, project.MaxName-8), " ", uses[wanted])
			}
			notes[i] = warning(Renamed, NameKey, NoRemedy, "%s is there more than once, so this one is called %s", quote(wanted), quote(name))
		}
		names[i], taken[name], uses[name] = name, true, max(uses[name], 1)
	}
	return names, notes
}

// checkWidth refuses a row of a text file in which a stray separator has pushed cells past the headings.
func (t *Table) checkWidth(row *Row) {
	last := row.line.Cells[len(row.line.Cells)-1]
	if width := t.Book.Width(t.header.Index); t.Book.Format == grid.Delimited && !t.header.Sideways && last.Col >= width {
		row.isShifted = true
		t.add(failure(ShiftedRow, "", EditSheet, "the row of %s has %d cells under %d headings, so its values may have shifted; a cell with %q in it needs quotation marks",
			quote(row.Name), last.Col+1, width, t.Book.Separator), last.Ref)
	}
}
