package sheet

import (
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/sheet/grid"
	"ballast/solver/combat"
)

// Table is a sheet read by a schema.
type Table struct {
	Found
	Schema *Schema
	// Headings has one entry for each of the sheet's columns, read or not.
	Headings []Heading
	// Rows holds all of them, ticked or not. Only ticked ones get notes.
	Rows []Row

	// own is set for a file that Ballast wrote, in which nothing needs guessing.
	own bool
	// forEngine is set if that is told only by the file's plainness.
	forEngine bool
	// These are indexed like Schema.Columns.
	headingOf []int // index into Headings, or -1
	notations []notation
}

// Heading is one of the sheet's columns.
type Heading struct {
	// Cell may be blank.
	Cell grid.Cell
	// ID picks out this column as a project.ColumnChoice's Heading.
	ID string
	// Key is the column's meaning, or project.Unused.
	Key string
	// Chosen is set if the options gave the meaning.
	Chosen bool
	// Scale is the one in use, for a column of numbers.
	Scale project.Scale
	// Paired is set if any cell holds a pair; Second, if the second value is taken.
	Paired, Second bool

	position int
}

// Row is one class, turret or the like.
type Row struct {
	// Name differs from that of every other row.
	Name   string
	Ticked bool
	// Values is indexed like Schema.Columns.
	Values []Value

	line grid.Line
}

// Cell returns the row's cell under a heading, as it is in the sheet.
func (r *Row) Cell(h Heading) grid.Cell { return r.line.At(h.position) }

// bad reports whether any of the row's values is.
func (r *Row) bad() bool {
	return slices.ContainsFunc(r.Values, func(v Value) bool { return v.State == Bad })
}

// State says what a sheet has for a value.
type State uint8

// The states. A number that is Blank or Absent is its column's default.
const (
	Blank  State = iota // an empty cell, or no such column
	Absent              // "None", "N/A", or a 0 that cannot be meant
	Given
	Bad // it cannot be read
)

// Value is a cell as it was read.
type Value struct {
	Cell  grid.Cell
	State State
	Yes   bool
	// Number and Dice, as sides, are added together. Only a Roll has dice.
	Number float64
	Dice   []int
	Text   string
}

// mean is the number, with the mean of any dice.
func (v Value) mean() float64 {
	if len(v.Dice) == 0 {
		return v.Number
	}
	return roll{v.Number, v.Dice}.mean()
}

// Show gives a value of the column as it was read: "85%", "1d4+5".
func (c *Column) Show(v Value) string {
	switch {
	case v.State == Bad:
		return "?"
	case c.Type == YesNo && v.State == Given:
		return yesOrNo(v.Yes)
	case !c.numeric():
		return v.Text
	case len(v.Dice) > 0:
		return combat.FormatDice(v.Dice) + signed(v.Number)
	}
	return c.Format(v.Number)
}

// signed writes the amount that follows dice: "+3", "-1" or nothing.
func signed(flat float64) string {
	switch {
	case flat == 0:
		return ""
	case flat > 0:
		return "+" + project.Decimal(flat)
	}
	return project.Decimal(flat)
}

// table reads all but the gaps, whose meaning depends on which rows are new.
func (s *Source) table(schema *Schema, o Options) *Table {
	t := &Table{Schema: schema, headingOf: slices.Repeat([]int{-1}, len(schema.Columns))}
	vocabulary := schema.vocabulary()
	if o.Sheet == "" {
		o.Sheet = s.ownSheet(schema, o)
	}
	var ok bool
	if t.Found, ok = s.locate(o, vocabulary.rater(o)); !ok {
		return t
	}
	t.endAtNextTable(vocabulary)
	t.mapColumns(vocabulary)
	if t.findRows(); len(t.Rows) > 0 {
		t.readValues()
	}
	return t
}

// Has reports whether one of the sheet's columns has that meaning.
func (t *Table) Has(key string) bool {
	i := t.Schema.Index(key)
	return i >= 0 && t.headingOf[i] >= 0
}

// value returns a row's value for a key of the schema.
func (t *Table) value(row *Row, key string) Value { return row.Values[t.Schema.Index(key)] }

// setNumbers gives each field that the schema has the row's number for it,
// and leaves alone those whose cell or column the sheet lacks.
func setNumbers[T any](t *Table, row *Row, fields []project.Field[T], into *T) {
	for i := range fields {
		if column := t.Schema.Index(fields[i].Key); column >= 0 {
			if v := &row.Values[column]; v.State == Given || v.State == Absent {
				*fields[i].Ref(into) = v.Number
			}
		}
	}
}

// noteGaps tells of the columns and numbers that the sheet lacks.
func (t *Table) noteGaps(isNew func(row int) bool) {
	anyNew := false
	for r := range t.Rows {
		if !t.Rows[r].Ticked {
			continue
		}
		anyNew = anyNew || isNew(r)
		for i := range t.Schema.Columns {
			if c := &t.Schema.Columns[i]; c.numeric() && t.headingOf[i] >= 0 {
				t.noteGap(c, &t.Rows[r].Values[i], isNew(r))
			}
		}
	}
	for _, group := range t.Schema.needs() {
		if anyNew && !slices.ContainsFunc(group, t.Has) {
			t.add(failure(NoColumn, group[0], SetColumn, "no %s column was found among %s",
				fold(t.Schema.Columns[t.Schema.Index(group[0])].Label), quoteAll(t.headingTexts(func(Heading) bool { return true }))))
		}
	}
}

func (t *Table) noteGap(c *Column, v *Value, isNew bool) {
	label, at := fold(c.Label), v.Cell.Ref
	switch {
	case v.State == Given || v.State == Bad:
	case v.State == Blank && !isNew:
		t.gather("kept", warning(Filled, c.Key, NoRemedy, "%s is blank, so the project's value is kept, unless the cell was filled at the last import", label), at)
	case c.Required:
		v.State = Bad
		t.add(failure(Filled, c.Key, EditSheet, "a number is needed for %s, but the cell is %s", label, strings.Replace(quote(v.Cell.Text), `""`, "blank", 1)), at)
	case v.State == Blank:
		t.gather("blank", warning(Filled, c.Key, NoRemedy, "%s is blank, and is taken as %s", label, c.Format(c.Default)), at)
	default:
		t.gather(fold(v.Cell.Text), warning(Filled, c.Key, NoRemedy, "%s is %s, and is taken as %s", label, quote(v.Cell.Text), c.Format(c.Default)), at)
	}
}
