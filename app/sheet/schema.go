package sheet

import (
	"cmp"
	"slices"
	"sync"

	"ballast/app/project"
)

// Schema describes a kind of table. Its headings are in vocabulary.toml.
type Schema struct {
	// Kind is the key under which a project remembers the mapping: "classes".
	Kind string
	// Columns may include a text column with the key [NameKey], which names the rows.
	Columns []Column
	// Tells lists groups of keys. A table is guessed to be of this kind only if it has a column from each group.
	Tells [][]string
	// OwnSheet is the sheet that holds this table in a workbook that Ballast
	// exports, and OwnKeys are the columns that every export of it has.
	OwnSheet string
	OwnKeys  []string
	// MostRows is how many rows can be taken from one table, or 0 if that depends on what they hold.
	MostRows int

	once  sync.Once
	words vocabulary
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

// IsNumeric reports whether the values of such a column are numbers.
func (t Type) IsNumeric() bool { return t == Number || t == Roll }

func (t Type) isText() bool { return t == Text || t == Tag || t == Prose }

// Column is a meaning that a sheet's column may have.
type Column struct {
	// Quantity gives the key and label of any column, and the unit, range and
	// default of a Number or Roll, as the sheet writes it.
	project.Quantity
	Type Type
	// Own is set for a stat of the designer's own, which has the column's key.
	Own bool
	// Rare marks a meaning that is not worth offering in a menu.
	Rare bool

	// form is set if the column is another way to write a stat, as a rate is of an interval.
	form *statForm
	// phrase words the meaning as the answer to a question, if its label will not do.
	phrase string
	// symbols, if set, are those that may stand with a number in place of its unit's,
	// each with the places by which it moves the decimal mark.
	symbols map[string]int
	// weigh, if set, says what a column's values add to the evidence for this meaning.
	weigh func(*sample) weight
	// beside is a meaning whose presence in the table turns a hint of this one into a certainty.
	beside string
	// partOf is the key of a trait that the column gives part of, as "Hits air" does of "Hits".
	partOf string
	// isLowEnd marks the least of the stat that it stands beside.
	isLowEnd bool
	// inTiles marks a distance, which a sheet may give in pixels.
	inTiles bool
	// rounds is set if a fraction is rounded, not refused, where the number must be whole.
	rounds bool
	// volleys says whether "12x6" may be written, and which of its numbers is then the damage.
	volleys volleyOrder
	// leastMilliseconds, if set, takes the place of the usual size from which a time is read in milliseconds.
	leastMilliseconds float64
}

// statForm converts between a stat and another way to write it.
type statForm struct {
	stat        project.Quantity
	read, write func(float64) float64
}

// formOf returns a meaning that gives a stat through a conversion.
func formOf(stat, written project.Quantity, read, write func(float64) float64) Column {
	return Column{Quantity: written, Type: Number, form: &statForm{stat, read, write}}
}

func unchanged(v float64) float64 { return v }

func complement(share float64) float64 { return project.Tidy(1 - share) }

// stat describes what the column gives the project.
func (c *Column) stat() *project.Quantity {
	if c.form != nil {
		return &c.form.stat
	}
	return &c.Quantity
}

// places is [project.Unit.Places] for the column.
func (c *Column) places(symbol string) (int, bool) {
	if c.symbols != nil {
		places, ok := c.symbols[symbol]
		return places, ok
	}
	if places, ok := magnitudes[symbol]; ok && c.Unit == project.Plain {
		return places, true
	}
	if places, ok := c.Unit.Places("%"); ok && symbol == "‰" {
		return places + 1, true
	}
	return c.Unit.Places(symbol)
}

func (c *Column) numeric() bool { return c.Type.IsNumeric() }

// answer words the meaning as the answer to a question.
func (c *Column) answer() string { return cmp.Or(c.phrase, c.Label) }

// newColumn returns a column that holds no number.
func newColumn(t Type, key, label string) Column {
	return Column{Quantity: project.Quantity{Key: key, Label: label}, Type: t}
}

func nameColumn() Column {
	c := newColumn(Text, NameKey, "Name")
	c.weigh = weighNames
	return c
}

// numberColumns returns a column for each field.
func numberColumns[T any](fields []project.Field[T]) []Column {
	columns := make([]Column, len(fields))
	for i, f := range fields {
		columns[i] = Column{Quantity: f.Quantity, Type: Number}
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

// Place returns the position of the stat that one of the schema's columns gives, however it writes it.
func (s *Schema) Place(c *Column) int { return s.Index(c.stat().Key) }

// column returns the column with a key that the schema has.
func (s *Schema) column(key string) *Column { return &s.Columns[s.Index(key)] }

func (s *Schema) vocabulary() vocabulary {
	s.once.Do(func() { s.words = newVocabulary(s) })
	return s.words
}

// hasFormulas reports whether the table is of classes, whose own stats are those of the project's formulas.
func (s *Schema) hasFormulas() bool { return s.Kind == ClassKind }

// isNeeded reports whether a column is what a table of this kind is about.
func (s *Schema) isNeeded(c *Column) bool {
	return c.Required || slices.ContainsFunc(s.Tells, func(group []string) bool { return group[0] == c.Key })
}
