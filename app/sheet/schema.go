package sheet

import (
	"slices"

	"ballast/app/project"
)

// Schema describes a kind of table.
type Schema struct {
	// Kind is the key under which a project remembers the mapping: "classes".
	Kind string
	// Columns may include a text column with the key [NameKey], which names the rows.
	Columns []Column
	// Needs lists groups of keys: a new row cannot be made without a column from
	// each group. A column whose Quantity is Required need not be listed.
	Needs [][]string
	// Declined says, for headings that only look usable, why they are not read.
	Declined map[string]string
	// Signs, if any, are words of which a heading, or the name of the sheet or
	// file, must have one for a table to be guessed to be of this kind.
	Signs []string
	// OwnSheet is the sheet that holds this table in a workbook that Ballast
	// exports, and OwnKeys are the columns that every export of it has.
	OwnSheet string
	OwnKeys  []string
}

// NameKey is the key of the column that names the rows. Without one, they are
// called "Row 5" and so on.
const NameKey = project.NameKey

// Type is what a column holds.
type Type int

// The types.
const (
	Text   Type = iota // one line
	Tag                // one line, which may be a pair ("Pierce/Normal") or "None"
	Prose              // any number of lines
	YesNo              // yes, no, true, false, 1, 0, x
	Number             // of dice or a range, the mean is taken
	Roll               // a number, dice or a range
)

// Column is a meaning that a sheet's column may have.
type Column struct {
	// Quantity gives the key and label of any column, and the unit, range and
	// default of a Number or Roll.
	project.Quantity
	Type Type
	// Headings are the usual ones besides the key and label, the likeliest first.
	// Letter case, punctuation, American spelling and the commonest short forms
	// (atk, dmg, sec) make no difference.
	Headings []string
	// Doubtful headings are taken too, with Doubt as a warning.
	Doubtful []string
	Doubt    string
	// Rare marks a meaning that is not worth offering in a menu.
	Rare bool
}

// newColumn returns a column that holds no number.
func newColumn(t Type, key, label string, headings ...string) Column {
	return Column{Quantity: project.Quantity{Key: key, Label: label}, Type: t, Headings: headings}
}

// numberColumns returns a column for each field, with the usual headings listed for its key.
func numberColumns[T any](fields []project.Field[T], headings map[string][]string) []Column {
	columns := make([]Column, len(fields))
	for i, f := range fields {
		columns[i] = Column{Quantity: f.Quantity, Type: Number, Headings: headings[f.Key]}
	}
	return columns
}

// Index returns the position of the column with that key, or -1.
func (s *Schema) Index(key string) int {
	for i := range s.Columns {
		if s.Columns[i].Key == key {
			return i
		}
	}
	return -1
}

// keys lists the columns' keys.
func (s *Schema) keys() []string {
	keys := make([]string, len(s.Columns))
	for i := range s.Columns {
		keys[i] = s.Columns[i].Key
	}
	return keys
}

func (c *Column) numeric() bool { return c.Type == Number || c.Type == Roll }

// needs is Needs with the Required columns.
func (s *Schema) needs() [][]string {
	var groups [][]string
	for _, c := range s.Columns {
		if c.Required {
			groups = append(groups, []string{c.Key})
		}
	}
	return append(groups, s.Needs...)
}

func (s *Schema) needed(key string) bool {
	return slices.ContainsFunc(s.needs(), func(group []string) bool { return slices.Contains(group, key) })
}
