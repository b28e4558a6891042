package sheet

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// mapColumns gives each of the sheet's columns its meaning: as chosen, or else by its heading.
func (t *Table) mapColumns(v vocabulary) {
	t.listHeadings()
	if t.own = t.hasOwnHeadings() && t.hasOwnForm(); !t.own && t.hasEngineForm() {
		t.own, t.forEngine = true, true
	}
	for _, choice := range t.options.Columns {
		t.choose(choice)
	}
	t.guessMeanings(v)
	t.guessNameColumn()
	if t.own {
		return
	}
	for heading, reason := range t.Schema.Declined {
		for _, h := range t.Headings {
			if h.Key == project.Unused && !h.Chosen && compact(h.Cell.Text) == compact(heading) {
				t.add(warning(UnusedColumn, "", SetColumn, "%s is not read: %s", quote(h.Cell.Text), reason), h.Cell.Ref)
			}
		}
	}
	if unused := t.headingTexts(func(h Heading) bool { return h.Key == project.Unused && !h.Chosen }); len(unused) > 0 {
		t.add(warning(UnusedColumn, "", SetColumn, "columns not read: %s", quoteAll(unused)))
	}
}

func (t *Table) listHeadings() {
	positions := map[int]bool{}
	for _, line := range append([]grid.Line{t.header}, t.body...) {
		for _, cell := range line.Cells {
			positions[line.Position(cell)] = true
		}
	}
	taken := map[string]bool{"": true}
	for _, position := range slices.Sorted(maps.Keys(positions)) {
		h := Heading{Cell: t.header.At(position), Key: project.Unused, Second: t.options.Second, position: position}
		if h.ID = strings.TrimSpace(h.Cell.Text); taken[fold(h.ID)] {
			h.ID = t.letter(position)
		}
		taken[fold(h.ID)] = true
		t.Headings = append(t.Headings, h)
	}
}

// letter is what the spreadsheet calls one of the table's columns.
func (t *Table) letter(position int) string {
	if t.header.Sideways {
		return strconv.Itoa(position + 1)
	}
	return grid.Letter(position)
}

func (t *Table) headingTexts(wanted func(Heading) bool) []string {
	var texts []string
	for _, h := range t.Headings {
		if !h.Cell.Blank() && wanted(h) {
			texts = append(texts, h.Cell.Text)
		}
	}
	return texts
}

func (t *Table) choose(choice project.ColumnChoice) {
	h := slices.IndexFunc(t.Headings, func(h Heading) bool { return fold(h.ID) == fold(choice.Heading) })
	if h < 0 {
		h = slices.IndexFunc(t.Headings, func(h Heading) bool { return fold(t.letter(h.position)) == fold(choice.Heading) })
	}
	column := t.Schema.Index(choice.Key)
	switch {
	case h < 0:
		// A column that is gone matters only if something was to be read from it.
		n := failure(BadOption, choice.Key, SetColumn, "there is no column %s among %s", quote(choice.Heading), quoteAll(t.headingTexts(func(Heading) bool { return true })))
		n.IsError = column >= 0
		t.add(n)
		return
	case choice.Key == "":
	case choice.Key != project.Unused && column < 0:
		t.add(failure(BadOption, "", SetColumn, "%s is not a meaning that a column can have; the nearest is %q", quote(choice.Key), project.Nearest(choice.Key, t.Schema.keys())))
	case t.Headings[h].Chosen:
		t.add(failure(BadOption, choice.Key, SetColumn, "column %s is given two meanings", quote(choice.Heading)))
	case column >= 0 && t.headingOf[column] >= 0:
		t.add(failure(BadOption, choice.Key, SetColumn, "two columns are chosen for %s", choice.Key))
	default:
		if t.Headings[h].Chosen = true; column >= 0 {
			t.assign(h, column)
		}
	}
	t.Headings[h].Scale = max(t.Headings[h].Scale, choice.Scale)
	t.Headings[h].Second = t.Headings[h].Second || choice.Second
}

func (t *Table) assign(heading, column int) {
	t.Headings[heading].Key, t.headingOf[column] = t.Schema.Columns[column].Key, heading
}

// guessMeanings gives each meaning to the heading that fits it best.
func (t *Table) guessMeanings(v vocabulary) {
	type claim struct {
		meaning
		heading int
	}
	var claims []claim
	for i, h := range t.Headings {
		if m, ok := v.lookup(h.Cell.Text); ok && !h.Chosen {
			claims = append(claims, claim{m, i})
		}
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return a.rank - b.rank })
	for _, claim := range claims {
		c, h := &t.Schema.Columns[claim.column], t.Headings[claim.heading]
		label, text := fold(c.Label), quote(h.Cell.Text)
		switch rival := t.headingOf[claim.column]; {
		case rival >= 0:
			if c.numeric() && !t.Headings[rival].Chosen {
				t.add(warning(GuessedColumn, c.Key, SetColumn, "%s could be %s too, but %s is read", text, label, quote(t.Headings[rival].Cell.Text)), h.Cell.Ref)
			}
		case !t.Schema.needed(c.Key) && !t.mostlyLegible(c, h):
			t.add(warning(UnusedColumn, c.Key, SetColumn, "%s is not read as %s, since most of its cells hold something else", text, label), h.Cell.Ref)
		default:
			if t.assign(claim.heading, claim.column); claim.doubt != "" {
				t.add(warning(GuessedColumn, c.Key, SetColumn, "%s is read as %s: %s", text, label, claim.doubt), h.Cell.Ref)
			}
		}
	}
}

// sample returns the first cells under a heading that are not blank.
func (t *Table) sample(h Heading) (cells []grid.Cell) {
	const lines = 200
	for _, line := range t.body[:min(len(t.body), lines)] {
		if cell := line.At(h.position); !cell.Blank() && len(line.Cells) > 1 {
			cells = append(cells, cell)
		}
	}
	return cells
}

// mostlyLegible tells a column that holds something else from one with a few mistakes.
func (t *Table) mostlyLegible(c *Column, h Heading) bool {
	const leastToTell = 4
	cells, legible, n := t.sample(h), 0, notation{column: c}
	for _, cell := range cells {
		_, isYesNo := yesNo[fold(cell.Text)]
		if f := dissect(cell, false); c.numeric() && n.legible(&f) || c.Type == YesNo && isYesNo || c.Type < YesNo {
			legible++
		}
	}
	return 2*legible >= len(cells) || len(cells) == 1 || legible > 0 && len(cells) < leastToTell
}

// guessNameColumn takes the unread column with the most different words in it, if no heading says "name".
func (t *Table) guessNameColumn() {
	column := t.Schema.Index(NameKey)
	if column < 0 || t.headingOf[column] >= 0 {
		return
	}
	best, most := -1, 0
	for i, h := range t.Headings[:min(len(t.Headings), headerWidth)] {
		if h.Key != project.Unused || h.Chosen {
			continue
		}
		different := map[string]bool{}
		for _, cell := range t.sample(h) {
			if !isFigure(cell) {
				different[cell.Text] = true
			}
		}
		if len(different) > most {
			best, most = i, len(different)
		}
	}
	if best < 0 {
		return
	}
	t.assign(best, column)
	// A blank corner is usual, and "---" is how Unreal heads the names.
	if h := t.Headings[best]; compact(h.Cell.Text) != "" {
		t.add(warning(GuessedColumn, NameKey, SetColumn, "the names are taken from %s", quote(h.Cell.Text)), h.Cell.Ref)
	}
}
