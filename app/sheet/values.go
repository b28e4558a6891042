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
var answers = [][2]string{
	{"yes", "no"}, {"true", "false"}, {"y", "n"}, {"1", "0"}, {"on", "off"}, {"x", "-"}, {"✓", "✗"}, {"wahr", "falsch"}, {"vrai", "faux"},
	{"ja", "nein"}, {"oui", "non"}, {"sí", "no"}, {"sim", "não"}, {"verdadero", "falso"}, {"verdadeiro", "falso"}, {"да", "нет"}, {"истина", "ложь"},
	{"是", "否"}, {"はい", "いいえ"}, {"예", "아니오"},
}

var yesNo = func() map[string]bool {
	meaning := map[string]bool{}
	for _, pair := range answers {
		meaning[pair[0]], meaning[pair[1]] = true, false
	}
	return meaning
}()

func (t *Table) readValues() {
	figures := make([][]figure, len(t.Headings))
	t.keepTheRest(figures)
	var all clues
	var stats [][]figure
	for i := range t.Headings {
		h := &t.Headings[i]
		h.notation = (notation{column: h.Column, second: h.Second})
		if h.Column == nil || !h.Column.numeric() {
			continue
		}
		if figures[i] == nil {
			figures[i] = make([]figure, len(t.Rows))
			for r := range t.Rows {
				figures[i][r] = h.notation.dissect(t.Rows[r].Cell(*h))
			}
		}
		if !h.Column.Own {
			found := cluesIn(figures[i])
			all, stats = clues{all.point || found.point, all.comma || found.comma}, append(stats, figures[i])
		}
	}
	sure := t.options.Decimal
	if t.forEngine || t.hasOwnHeadings() && t.Book.Separator != ";" && asBallastWrites(stats) {
		sure = cmp.Or(sure, project.DecimalPoint)
	}
	all = all.or(t.cluesElsewhere())
	t.Decimal = cmp.Or(sure, all.mark())
	for i := range t.Headings {
		n := &t.Headings[i].notation
		n.mark, n.markIsSure = cmp.Or(sure, cluesIn(figures[i]).or(all).or(cluesBySize(figures[i])).mark()), sure != project.GuessDecimal
	}
	t.settleScales(figures)
	for i, h := range t.Headings {
		switch {
		case h.Column == nil:
		case h.Column.numeric():
			t.readNumbers(i, figures[i])
		default:
			t.readTexts(i)
		}
	}
}

// settleScales gives each column of numbers its scale.
func (t *Table) settleScales(figures [][]figure) {
	hasMilliseconds := false
	for i, h := range t.Headings {
		if n := h.notation; figures[i] != nil && n.column.Unit == project.Seconds && !n.column.Own {
			n.scale = t.chosenScale(n.column, &h)
			n.guessScale(h.unit, figures[i], false)
			hasMilliseconds = hasMilliseconds || n.scale == project.OutOfThousand
		}
	}
	for i := range t.Headings {
		if h, n := &t.Headings[i], &t.Headings[i].notation; figures[i] != nil {
			n.scale = t.chosenScale(n.column, h)
			t.noteScale(n.guessScale(h.unit, figures[i], hasMilliseconds), h.Cell)
			h.Scale = n.scale
			if n.column.inTiles {
				n.tile = t.options.Tile
			}
		}
	}
}

// cluesElsewhere looks for the decimal mark in the columns that are no built-in stat.
func (t *Table) cluesElsewhere() (c clues) {
	for _, h := range t.Headings[:min(len(t.Headings), headerWidth)] {
		if h.Column != nil && !h.Column.Own {
			continue
		}
		for _, row := range t.Rows[:min(len(t.Rows), sampleLines)] {
			if cell := row.Cell(h); cell.Kind == grid.Text {
				c.add(newNumeral(strings.TrimRight(cell.Text, "% ")))
			}
		}
	}
	return c
}

func (t *Table) readNumbers(heading int, figures []figure) {
	h := &t.Headings[heading]
	for r := range t.Rows {
		h.Paired = h.Paired || figures[r].paired
		v, notes := h.notation.read(&figures[r])
		t.set(r, heading, v, notes)
	}
	if !h.Column.Own {
		t.findSlips(heading)
	}
}

// set stores a row's value, with its notes if the row is ticked. A cell that no fight depends on never spoils its row.
func (t *Table) set(row, heading int, v Value, notes []Note) {
	if c := t.Headings[heading].Column; len(notes) > 0 && !t.matters(c) {
		for i := range notes {
			if notes[i].IsError {
				v = Value{Cell: v.Cell, Number: c.Default}
				notes[i].IsError, notes[i].Text = false, "taken as blank: "+notes[i].Text
			} else if c.Own {
				notes[i].Key = "" // One note does for all such columns.
			}
		}
	}
	t.Rows[row].Values[heading] = v
	if t.Rows[row].Ticked {
		t.report(v.Cell.Ref, notes)
	}
}

func (t *Table) readTexts(heading int) {
	h := &t.Headings[heading]
	for r := range t.Rows {
		f := t.dissectText(&h.notation, t.Rows[r].Cell(*h))
		h.Paired = h.Paired || f.paired
		v, notes := t.readText(&h.notation, &f)
		t.set(r, heading, v, notes)
	}
}

// dissectText finds the part of a cell that a text column reads.
func (t *Table) dissectText(n *notation, cell grid.Cell) figure {
	f := figure{Cell: cell, end: len(cell.Text), form: otherForm}
	if t.own {
		return f
	}
	f.trim(unicode.IsSpace)
	if n.column.Key == NameKey {
		f.start += len(commentMark(f.core()))
	} else if n.column.Type == Tag {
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
		v.Number = float64(oneIf(v.Yes))
	case c.Type == Prose && c.Own:
		v.Text = cut(f.core(), project.MaxOwnText)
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
