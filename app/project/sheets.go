package project

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Sheets holds what a project remembers about other files: spreadsheets, engine files and pictures.
type Sheets struct {
	// Mappings has at most one entry for each kind of table.
	Mappings []Mapping
	// Baselines has at most one entry for each kind of table and file, the oldest first.
	Baselines []Baseline
	// Exports has at most one entry for each engine and table, the latest last.
	Exports  []EngineExport
	Pictures []Picture
}

// Mapping says where one kind of table was last imported from, and how.
type Mapping struct {
	Kind string // "classes", "bonuses", "matchups"…
	// File is empty for a pasted block. Package store makes it relative only on disk.
	File string
	// Level is the one whose waves the table holds.
	Level string
	Reading
}

// Reading holds the designer's choices about how a sheet is read. Whatever is
// left at its zero value is guessed.
type Reading struct {
	Encoding  string // of a text file, by its usual name: "windows-1252"
	Separator string // of a text file: one character
	Sheet     string // of a workbook, or the key of a list in a JSON object
	Range     string // headings included: "B2:H11"

	Orientation Orientation
	Decimal     DecimalMark
	// Scale is that of a whole chart, or of each percentage column without its own.
	Scale Scale
	// Second takes 800, not 700, from every cell such as "700/800".
	Second  bool
	Columns []ColumnChoice
	// Fills has the value that every new row gets for a stat that the sheet has no column for.
	Fills []Fill
	// Tile is the width of a tile in the unit of the sheet's distances, such as pixels. At 0, they are tiles.
	Tile float64

	// Only names the rows to take; if it is empty, all are. Skip names rows to leave out.
	Only, Skip []string
}

// ColumnChoice settles what one column of a sheet holds.
type ColumnChoice struct {
	// Heading is the column's heading or, failing that, its letter (its row's
	// number, in a sideways table).
	Heading string
	// Key is the column's meaning, such as "hp", or [Unused]. If empty, it is guessed.
	Key   string
	Scale Scale
	// Second is [Reading.Second] for this column alone.
	Second bool
}

// The meanings that several columns may have.
const (
	Unused     = "unused"      // it is not to be read
	Own        = "own"         // it is a stat of the designer's own, named after its heading
	CreepCount = "creep_count" // it counts the creep that its heading names
)

// Fill is one value for a stat.
type Fill struct {
	Key   string
	Value float64
}

// TileSize describes [Reading.Tile].
var TileSize = Quantity{
	Key: "tile", Label: "Tile size", Help: "The width of a tile, in the unit of the sheet's ranges and speeds.",
	Min: 0.001, Max: 10000,
}

// Orientation says which way a table runs. It is an index into [Orientations].
type Orientation int

// The orientations.
const (
	GuessOrientation Orientation = iota
	Upright                      // headings along the top; in a chart, attackers down the side
	Sideways                     // headings down the side; in a chart, attackers along the top
)

// Orientations describes each Orientation.
var Orientations = []Choice{
	GuessOrientation: {"auto", "Automatic"},
	Upright:          {"rows", "One in each row"},
	Sideways:         {"columns", "One in each column"},
}

// DecimalMark is what a sheet puts before a fraction. It is an index into [DecimalMarks].
type DecimalMark int

// The decimal marks.
const (
	GuessDecimal DecimalMark = iota
	DecimalPoint
	DecimalComma
)

// DecimalMarks describes each DecimalMark.
var DecimalMarks = []Choice{
	GuessDecimal: {"auto", "Automatic"},
	DecimalPoint: {"point", "Point: 1,200.5"},
	DecimalComma: {"comma", "Comma: 1.200,5"},
}

// Scale says which bare number stands for 100%, ×1 or one second. It is an index into [Scales].
type Scale int

// The scales.
const (
	GuessScale Scale = iota
	OutOfOne
	OutOfTen
	OutOfHundred
	OutOfThousand
)

// Scales describes each Scale.
var Scales = []Choice{
	GuessScale:    {"auto", "Automatic"},
	OutOfOne:      {"fraction", "As written: 0.85 is 85%"},
	OutOfTen:      {"ten", "Out of 10: 8.5 is 85%"},
	OutOfHundred:  {"percent", "Out of 100: 85 is 85%"},
	OutOfThousand: {"thousand", "Out of 1000, or milliseconds"},
}

// FollowFile makes every table that was read from one file come from another, to which it has moved.
func (s *Sheets) FollowFile(from, to string) {
	for i := range s.Mappings {
		if s.Mappings[i].File == from {
			s.Mappings[i].File = to
		}
	}
}

// Mapping returns what is remembered for a kind of table.
func (s Sheets) Mapping(kind string) (m Mapping, found bool) {
	if i := s.mappingIndex(kind); i >= 0 {
		m = s.Mappings[i]
		m.Reading = m.Clone()
		return m, true
	}
	return Mapping{Kind: kind}, false
}

// Remember stores m in place of any other mapping of its kind.
func (s *Sheets) Remember(m Mapping) {
	m.Reading = m.Clone()
	if i := s.mappingIndex(m.Kind); i >= 0 {
		s.Mappings[i] = m
		return
	}
	s.Mappings = append(s.Mappings, m)
}

func (s Sheets) mappingIndex(kind string) int {
	return slices.IndexFunc(s.Mappings, func(m Mapping) bool { return m.Kind == kind })
}

// Clone returns a reading that shares no memory with r.
func (r Reading) Clone() Reading {
	r.Columns, r.Only, r.Skip = slices.Clone(r.Columns), slices.Clone(r.Only), slices.Clone(r.Skip)
	r.Fills = slices.Clone(r.Fills)
	return r
}

// With returns a copy of r with the range, columns, fills and tile size that an answer to a question has.
func (r Reading) With(answer Reading) Reading {
	r = r.Clone()
	r.Range, r.Tile = cmp.Or(answer.Range, r.Range), cmp.Or(answer.Tile, r.Tile)
	for _, c := range answer.Columns {
		r = r.Choosing(c)
	}
	for _, fill := range answer.Fills {
		r.Fills = append(slices.DeleteFunc(r.Fills, func(old Fill) bool { return old.Key == fill.Key }), fill)
	}
	return r
}

// MayRepeat reports whether several columns may have a meaning.
func MayRepeat(key string) bool { return key == "" || key == Unused || key == Own || key == CreepCount }

// Choice returns what has been chosen for a column, which may be nothing but its heading.
func (r Reading) Choice(heading string) ColumnChoice {
	if i := slices.IndexFunc(r.Columns, func(c ColumnChoice) bool { return strings.EqualFold(c.Heading, heading) }); i >= 0 {
		return r.Columns[i]
	}
	return ColumnChoice{Heading: heading}
}

// Choosing returns a copy of r in which c replaces any earlier choice for its
// column, and no other column is chosen to have its meaning.
func (r Reading) Choosing(c ColumnChoice) Reading {
	r = r.Clone()
	r.Columns = append(slices.DeleteFunc(r.Columns, func(old ColumnChoice) bool {
		return old.Heading == c.Heading || old.Key == c.Key && !MayRepeat(c.Key)
	}), c)
	return r
}

func (s Sheets) clone() Sheets {
	s.Mappings = slices.Clone(s.Mappings)
	for i := range s.Mappings {
		s.Mappings[i].Reading = s.Mappings[i].Clone()
	}
	s.Baselines = slices.Clone(s.Baselines)
	s.Pictures = slices.Clone(s.Pictures)
	s.Exports = slices.Clone(s.Exports)
	for i := range s.Exports {
		s.Exports[i].Fields = slices.Clone(s.Exports[i].Fields)
	}
	return s
}

func (s *Sheets) validate() error {
	for i, m := range s.Mappings {
		at := row("sheet", i, "")
		if m.Kind == "" {
			return at.fault("kind", errors.New("must not be empty"))
		}
		if s.mappingIndex(m.Kind) != i {
			return at.fault("kind", fmt.Errorf("%q is used twice", m.Kind))
		}
		err := cmp.Or(
			at.fault("orientation", checkListed(Orientations, int(m.Orientation))),
			at.fault("decimal", checkListed(DecimalMarks, int(m.Decimal))),
			at.fault("scale", checkListed(Scales, int(m.Scale))),
		)
		if m.Tile != 0 {
			err = cmp.Or(err, at.fault("tile", TileSize.Check(m.Tile)))
		}
		for _, c := range m.Columns {
			err = cmp.Or(err, at.fault("columns", checkListed(Scales, int(c.Scale))))
		}
		if err != nil {
			return err
		}
	}
	return cmp.Or(s.validateBaselines(), s.validateExports())
}

func checkListed(choices []Choice, i int) error {
	if i < 0 || i >= len(choices) {
		return errors.New("is none of the choices")
	}
	return nil
}
