package sheet

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// answers pairs each word for yes with its word for no.
var answers = [][2]string{{"yes", "no"}, {"true", "false"}, {"y", "n"}, {"1", "0"}, {"on", "off"}, {"x", "-"}, {"✓", "✗"}, {"wahr", "falsch"}, {"vrai", "faux"}}

var yesNo = func() map[string]bool {
	meaning := map[string]bool{}
	for _, pair := range answers {
		meaning[pair[0]], meaning[pair[1]] = true, false
	}
	return meaning
}()

func (t *Table) readValues() {
	figures := make([][]figure, len(t.Schema.Columns))
	var all clues
	for i, h := range t.headingOf {
		if h < 0 || !t.Schema.Columns[i].numeric() {
			continue
		}
		figures[i] = make([]figure, len(t.Rows))
		for r := range t.Rows {
			figures[i][r] = dissect(t.cell(t.Rows[r].line, i), t.Headings[h].Second)
		}
		found := cluesIn(figures[i])
		all = clues{all.point || found.point, all.comma || found.comma}
	}
	sure := t.options.Decimal
	if t.forEngine || t.hasOwnHeadings() && t.Book.Separator != ";" && asBallastWrites(figures) {
		sure = cmp.Or(sure, project.DecimalPoint)
	}
	all = all.or(t.cluesElsewhere())
	t.Decimal = cmp.Or(sure, all.mark())

	t.notations = make([]notation, len(t.Schema.Columns))
	for i, h := range t.headingOf {
		c := &t.Schema.Columns[i]
		t.notations[i] = notation{column: c, mark: cmp.Or(sure, cluesIn(figures[i]).or(all).mark()), markIsSure: sure != project.GuessDecimal}
		switch {
		case h < 0:
			for r := range t.Rows {
				t.Rows[r].Values[i].Number = c.Default
			}
		case c.numeric():
			t.readNumbers(i, figures[i])
		default:
			t.readTexts(i)
		}
	}
}

// cluesElsewhere looks for the decimal mark in the columns that are not read.
func (t *Table) cluesElsewhere() (c clues) {
	for _, h := range t.Headings[:min(len(t.Headings), headerWidth)] {
		if h.Key != project.Unused {
			continue
		}
		for _, cell := range t.sample(h) {
			if cell.Kind == grid.Text {
				c.add(newNumeral(strings.TrimRight(cell.Text, "% ")))
			}
		}
	}
	return c
}

func (t *Table) readNumbers(column int, figures []figure) {
	n, h := &t.notations[column], &t.Headings[t.headingOf[column]]
	n.second, n.scale = h.Second, h.Scale
	if n.column.Unit == project.Percent {
		n.scale = cmp.Or(n.scale, t.options.Scale)
	}
	if t.own && n.column.Unit != project.Percent {
		n.scale = cmp.Or(n.scale, project.OutOfOne)
	}
	t.guessScale(n, h.Cell, figures)
	h.Scale = n.scale
	for r := range t.Rows {
		h.Paired = h.Paired || figures[r].paired
		v, notes := n.read(&figures[r])
		t.set(r, column, v, notes)
	}
	t.findSlips(column)
}

// set stores a row's value, with its notes if the row is ticked.
func (t *Table) set(row, column int, v Value, notes []Note) {
	if t.Rows[row].Values[column] = v; t.Rows[row].Ticked {
		t.report(v.Cell.Ref, notes)
	}
}

func (t *Table) readTexts(column int) {
	n, h := &t.notations[column], &t.Headings[t.headingOf[column]]
	n.second = h.Second
	for r := range t.Rows {
		f := t.dissectText(n, t.cell(t.Rows[r].line, column))
		h.Paired = h.Paired || f.paired
		v, notes := t.readText(n, &f)
		t.set(r, column, v, notes)
	}
}

// dissectText finds the part of a cell that a text column reads.
func (t *Table) dissectText(n *notation, cell grid.Cell) figure {
	f := figure{Cell: cell, end: len(cell.Text), form: otherForm}
	if t.own {
		return f
	}
	if f.trim(unicode.IsSpace); n.column.Type == Tag {
		if f.pick(n.second); slices.Contains([]string{"none", "n/a", "-", "–", "—"}, fold(f.core())) {
			f.form = absentForm
		}
	}
	return f
}

func (t *Table) readText(n *notation, f *figure) (Value, []Note) {
	c, v := n.column, Value{Cell: f.Cell, State: Given}
	if note, bad := cellFault(f.Cell, false, c); bad && c.Type != Prose {
		return Value{Cell: f.Cell, State: Bad}, []Note{note}
	}
	switch {
	case f.Blank():
		v.State = Blank
	case f.form == absentForm:
		v.State = Absent
	case c.Type == YesNo:
		var known bool
		if v.Yes, known = yesNo[fold(f.Text)]; !known {
			return Value{Cell: f.Cell, State: Bad}, []Note{failure(Unreadable, c.Key, EditSheet, "%s must be yes or no, not %s", fold(c.Label), quote(f.Text))}
		}
	case c.Type == Prose:
		v.Text = cut(f.core(), project.MaxNotes)
	default:
		v.Text = t.oneLine(f.core())
	}
	notes := n.leftOut(f)
	if v.Text != "" && v.Text != f.core() && fold(v.Text) != fold(f.core()) {
		notes = append(notes, warning(Trimmed, c.Key, NoRemedy, "%s is too long or has several lines, and is read as %s", fold(c.Label), quote(v.Text)))
	}
	return v, notes
}
