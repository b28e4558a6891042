package sheet

import (
	"path/filepath"
	"reflect"
	"slices"

	"ballast/app/project"
)

// Kind is a kind of table that a project can take in.
type Kind struct {
	Key, Label string
	// One and Many are what it gives a project: "class" and "classes".
	One, Many string
	// Schema is nil for a chart.
	Schema *Schema

	merge func(*Source, *Import, Request)
	plan  func(*Source, *updater, project.Mapping, project.Design)
}

// Kinds lists them all.
var Kinds = []*Kind{
	{Key: ClassKind, Label: "Classes", One: "class", Many: "classes", Schema: ClassSchema, merge: (*Source).importClasses, plan: (*Source).planClasses},
	{Key: BonusKind, Label: "A type chart", One: "bonus", Many: "bonuses", merge: (*Source).importBonuses, plan: (*Source).planBonuses},
	{Key: MatchupKind, Label: "A matchup chart", One: "target", Many: "targets", merge: (*Source).importTargets},
	turretKind(),
	creepKind(),
	{Key: WaveKind, Label: "Waves", One: "group", Many: "groups", Schema: waveSchema, merge: (*Source).importWaves, plan: (*Source).planWaves},
}

// KindOf returns the kind with that key, or nil.
func KindOf(key string) *Kind {
	if i := slices.IndexFunc(Kinds, func(k *Kind) bool { return k.Key == key }); i >= 0 {
		return Kinds[i]
	}
	return nil
}

// Request says how to import a sheet. Its Kind must be one of [Kinds].
type Request struct {
	project.Mapping
	Mode Mode
	// Remembered tells what the sheet held when it was last read, so that what has been changed
	// in Ballast since is kept. If it is empty, the sheet's values are taken everywhere.
	Remembered project.Sheets
	// DiscardEdits takes them everywhere in any case.
	DiscardEdits bool
	// Template, if set, names the genre whose rules are taken for the columns of a table of classes.
	Template string
	Choices  Choices
}

// Mode says what becomes of the rows that the project has. It makes no difference to a chart.
type Mode int

// The modes.
const (
	Keep  Mode = iota // the sheet is merged into them
	Prune             // so too, but those that the ticked rows lack are removed
	// Replace removes every class, with their limits, bonuses and targets. For other tables it is Prune.
	Replace
)

// Import is what a sheet would make of a design.
type Import struct {
	*Found
	Kind *Kind
	// Table is set if Kind has a schema, and Chart if not.
	Table *Table
	Chart *Chart
	// Design is valid, and shares no memory with the one given.
	Design  project.Design
	Changes []Change
	// Known counts the sheet's rows that the project had, and Lacking the project's rows that the sheet lacks.
	Known, Lacking int
	// Conflicts that are still to be chosen are among the notes too, as errors.
	Conflicts []Conflict

	request  Request
	compared *comparison
}

// Import reads the sheet and merges it into a copy of a design.
func (s *Source) Import(r Request, into project.Design) *Import {
	if r.Kind == WaveKind {
		r.Level = levelFor(r.Mapping, into)
	}
	im := &Import{Kind: KindOf(r.Kind), Design: into.Clone(), request: r, compared: s.compareForImport(r, into)}
	im.Kind.merge(s, im, r)
	im.Conflicts = im.compared.conflicts
	im.Notes = slices.Insert(im.Notes, len(im.Notes.Errors()), conflictNotes(im.Conflicts)...)
	return im
}

// Rows returns the name of each of the sheet's rows, and whether it is ticked.
func (im *Import) Rows() (names []string, ticked []bool) {
	if im.Chart != nil {
		return im.Chart.Rows, im.Chart.Ticked
	}
	for _, row := range im.Table.Rows {
		names, ticked = append(names, row.Name), append(ticked, row.Ticked)
	}
	return names, ticked
}

// LeftOut counts the ticked rows that are not taken, as they cannot be read.
func (im *Import) LeftOut() int {
	if im.Table == nil {
		return 0
	}
	return im.Table.leftOut
}

// remark adds a warning about the whole table to a finished reading, ahead of those about cells.
func (im *Import) remark(cause Cause, format string, args ...any) {
	at := slices.IndexFunc(append(slices.Clone(im.Notes), Note{}), func(n Note) bool { return n.urgency() == 0 })
	im.Notes = slices.Insert(im.Notes, at, warning(cause, "", NoRemedy, format, args...))
}

func (s *Source) importBonuses(im *Import, r Request) {
	read := s.bonuses(r.Reading, im.Design, im.compared)
	im.Found, im.Chart, im.Design.Roster, im.Changes = &read.Found, read.Chart, read.Roster, read.Changes
}

func (s *Source) importTargets(im *Import, r Request) {
	read := s.targets(r.Reading, im.Design, im.compared)
	im.Found, im.Chart, im.Design.Roster, im.Changes = &read.Found, read.Chart, read.Roster, read.Changes
}

// Recall says how to read the sheet, going by what a project remembers. A file of
// the same name is read just as it was. Any other keeps the choices for the
// headings that it shares. An empty kind is recalled too, or else guessed under o.
// It reports whether any choice was recalled.
func (s *Source) Recall(remembered project.Sheets, kind string, o Options) (m project.Mapping, recalled bool) {
	isSame := func(m project.Mapping) bool { return filepath.Base(m.File) == s.Name && KindOf(m.Kind) != nil }
	if i := slices.IndexFunc(remembered.Mappings, isSame); kind == "" && i >= 0 && o.Sheet == "" && o.Range == "" {
		kind = remembered.Mappings[i].Kind
	} else if kind == "" {
		kind = s.guess(o, remembered)
	}
	last, _ := remembered.Mapping(kind)
	if m = last; !isSame(last) {
		earlier, _ := remembered.Baseline(kind, s.Name)
		m = project.Mapping{Kind: kind, Level: earlier.Level}
		for _, other := range remembered.Mappings {
			if kind == TurretKind || kind == CreepKind { // A game has one size of tile.
				m.Tile = max(m.Tile, other.Tile)
			}
		}
		if schema := KindOf(kind).Schema; schema != nil && len(last.Columns) > 0 {
			o.Columns = last.Columns
			shared := foldedSet(s.table(schema, o, &project.Roster{}).headingTexts(anyHeading))
			m.Columns = append(m.Columns, slices.DeleteFunc(last.Columns, func(c project.ColumnChoice) bool { return !shared[fold(c.Heading)] })...)
		}
	}
	return m, !reflect.ValueOf(m.Reading).IsZero()
}
