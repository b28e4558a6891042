package sheet

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// Heading is one of the sheet's columns.
type Heading struct {
	// Cell may be blank.
	Cell grid.Cell
	// ID picks out this column as a project.ColumnChoice's Heading.
	ID string
	// Title is the heading in full, with what the rows over and under it add. No other column has the same.
	Title string
	// Key is the column's meaning, or project.Unused.
	Key string
	// Column describes that meaning. It is nil if the column is not read.
	Column *Column
	// Chosen is set if the options gave the meaning.
	Chosen bool
	// Scale is the one in use, for a column of numbers.
	Scale project.Scale
	// Paired is set if any cell holds a pair; Second, if the second value is taken.
	Paired, Second bool

	position int
	// texts are those that may tell its meaning, the likeliest first, and unit is the symbol that they state.
	texts    []string
	unit     string
	notation notation
	// claims are the meanings that it may have, and asked those that the designer is to choose from.
	claims, asked []claim
	// declined is a meaning that its values ruled out.
	declined *Column
	// namesBeside is the column that says which creep this one counts, as "Enemy 2" does for "Count 2".
	namesBeside *Heading
	// hasGroups is set for a column of counts whose cells name their creeps too.
	hasGroups bool
	// awaitsTile is set for a distance until the designer has said how large a tile is.
	awaitsTile bool
}

// IsAsked reports whether the column's meaning, or its unit, waits for an answer.
func (h *Heading) IsAsked() bool { return len(h.asked) > 0 || h.awaitsTile }

// lacksHeadings refuses a table whose rows start at once, and whose first column was taken for headings for want of any.
func (t *Table) lacksHeadings() bool {
	if !t.header.Sideways || t.options.Orientation != project.GuessOrientation || len(t.Schema.vocabulary().meanings(t.header)) > 0 {
		return false
	}
	first := t.header.Cells[0]
	if !slices.ContainsFunc(t.body, func(line grid.Line) bool { return isFigure(line.At(first.Row)) }) || len(t.options.Columns) > 0 {
		return false
	}
	t.add(failure(NoTable, "", NoRemedy, "the first row has values, not headings; put a row such as Name, HP, Damage over it"), first.Ref)
	return true
}

// maxHeadingRows is the most rows of types, units and remarks that may follow the headings.
const maxHeadingRows = 8

// takeHeadingRows takes the rows of words between the headings and the first number out of the body.
func (t *Table) takeHeadingRows() (rows []grid.Line) {
	hasValue := func(line grid.Line) bool {
		return slices.ContainsFunc(line.Cells, func(c grid.Cell) bool { return c.Kind != grid.Text || isFigure(c) })
	}
	first := slices.IndexFunc(t.body[:min(len(t.body), maxHeadingRows+1)], hasValue)
	if t.Book.Format == grid.JSON || first <= 0 {
		return nil
	}
	var rest []grid.Line
	for _, line := range t.body[:first] {
		if len(line.Cells) == 1 && line.Position(line.Cells[0]) <= t.header.Position(t.header.Cells[0]) || t.repeatsHeader(line) {
			rest = append(rest, line) // It is a section's title.
			continue
		}
		rows = append(rows, line)
		t.gather("headings", warning(SkippedRow, "", NoRemedy, "skipped as a further row of headings, types or remarks: %s", quote(line.Cells[0].Text)), line.Cells[0].Ref)
	}
	t.body = append(rest, t.body[first:]...)
	return rows
}

// listHeadings makes a heading for each position at which the table has a cell.
func (t *Table) listHeadings() {
	under := t.takeHeadingRows()
	t.endAtNextTable()
	positions := map[int]bool{}
	for _, line := range append([]grid.Line{t.header}, t.body...) {
		for _, cell := range line.Cells {
			positions[line.Position(cell)] = true
		}
	}
	ids, titles := map[string]bool{"": true}, map[string]bool{}
	for _, position := range slices.Sorted(maps.Keys(positions)) {
		h := Heading{Cell: t.header.At(position), Key: project.Unused, Second: t.options.Second, position: position}
		if h.ID = strings.TrimSpace(h.Cell.Text); ids[fold(h.ID)] {
			h.ID = t.letter(position)
		}
		if t.describe(&h, under); titles[fold(h.Title)] && h.Title != "" {
			h.Title += " " + t.letter(position)
		}
		ids[fold(h.ID)], titles[fold(h.Title)] = true, true
		t.Headings = append(t.Headings, h)
	}
}

// describe gives a heading its title, texts and unit. "Min" under "Damage" is the least damage,
// whichever of the two is in the line of headings, and "ms" under "Cooldown" is its unit.
func (t *Table) describe(h *Heading, under []grid.Line) {
	isKnown := func(text string) bool {
		return slices.ContainsFunc(t.Schema.vocabulary().lookup(text), func(s suggestion) bool { return s.rank < inPart*looser })
	}
	own := tidyLine(h.Cell.Text)
	h.Title, h.texts = own, []string{own}
	_, h.unit = cutUnit(own)
	for i, line := range under {
		part := tidyLine(line.At(h.position).Text)
		rest, unit := cutUnit(part)
		if len(rest) == 0 {
			if unit != "s" || t.mayBeTime(own) { // An "s" also marks a column for the server.
				h.unit = cmp.Or(h.unit, unit)
			}
			continue
		}
		h.texts = append(h.texts, part)
		if joined := groupOver(t.header, h.position) + " " + part; i == 0 && fold(part) != fold(own) && (own == "" || isKnown(joined)) {
			h.Title, h.texts = tidyLine(joined), slices.Insert(h.texts, 0, joined)
		}
	}
	if len(t.above) > 0 && own != "" && !isKnown(own) {
		if joined := groupOver(t.above[len(t.above)-1], h.position) + " " + own; isKnown(joined) {
			h.Title, h.texts = tidyLine(joined), slices.Insert(h.texts, 0, joined)
		}
	}
	if end := t.endOfPair(own); end != "" && isKnown(end) {
		h.texts = slices.Insert(h.texts, 0, end)
	}
	if t.Schema.Kind == WaveKind && h.position == t.header.Position(t.header.Cells[0]) && startWithWaves(t.body) {
		h.texts = slices.Insert(h.texts, 0, waveKey)
	}
	if own != "" && known().weapons.anyIn(bothWays(t.title)) {
		h.texts = append(h.texts, "weapon "+own)
	}
}

// mayBeTime reports whether a heading is unknown, or has a meaning that is in seconds.
func (t *Table) mayBeTime(heading string) bool {
	found := t.Schema.vocabulary().lookup(heading)
	return len(found) == 0 || slices.ContainsFunc(found, func(s suggestion) bool { return t.Schema.Columns[s.column].suitsHeadingUnit("s") })
}

// endOfPair gives "damage min" for "damage[0]" and "damage max" for "damage[1]", if a class's list has just those two.
func (t *Table) endOfPair(heading string) string {
	list, index, _ := strings.Cut(heading, "[")
	has := func(item string) bool {
		return slices.ContainsFunc(t.header.Cells, func(c grid.Cell) bool { return c.Text == list+item })
	}
	end := map[string]string{"0]": " min", "1]": " max"}[index]
	if end == "" || !t.Schema.hasFormulas() || !has("[1]") || has("[2]") {
		return ""
	}
	return list + end
}

// groupOver returns the last text that a line has at or before a position.
func groupOver(line grid.Line, position int) (text string) {
	for _, cell := range line.Cells {
		if line.Position(cell) <= position {
			text = cell.Text
		}
	}
	return text
}

// letter is what the spreadsheet calls one of the table's columns.
func (t *Table) letter(position int) string {
	if t.header.Sideways {
		return strconv.Itoa(position + 1)
	}
	return grid.Letter(position)
}
