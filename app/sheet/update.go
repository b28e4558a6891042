package sheet

import (
	"slices"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// Updated is a copy of a sheet that holds the project's values.
type Updated struct {
	// Found has notes on the changes that were not written, and on why no copy could be made.
	Found
	// Data is the new file, or nil if Err is not. If nothing was written it equals the original.
	Data    []byte
	Written []Written
}

// Written is a change that is in the copy.
type Written struct {
	Change
	// Place names the cells that hold it.
	Place string
}

// Update makes a copy of the sheet in which only the cells that differ from the
// design are changed, each written as the old one was. There is a mapping for
// each table to update, and at least one. A formula is left alone, with a note,
// unless overwriteFormulas is set.
func (s *Source) Update(from project.Design, overwriteFormulas bool, mappings ...project.Mapping) *Updated {
	u := s.plan(mappings[0], from, overwriteFormulas)
	if u.Err() == nil {
		var err error
		if u.Data, err = u.Book.Rewrite(u.Sheet, u.edits); err != nil {
			u.add(fileNote(err))
		} else if len(u.edits) > 0 {
			u.checkCopy(NewSource(s.Name, u.Data).plan(mappings[0], from, overwriteFormulas))
		}
	}
	if u.finish(); u.Data == nil || len(mappings) == 1 {
		return u.Updated
	}
	rest := NewSource(s.Name, u.Data).Update(from, overwriteFormulas, mappings[1:]...)
	rest.Written, rest.Notes = slices.Concat(u.Written, rest.Written), slices.Concat(rest.Notes.Errors(), u.Notes, rest.Notes.Warnings())
	return rest
}

// updater works out the edits to one table.
type updater struct {
	*Updated
	overwriteFormulas bool
	edits             []grid.Edit
	unread            int // rows
}

func (s *Source) plan(m project.Mapping, from project.Design, overwriteFormulas bool) *updater {
	u := &updater{Updated: &Updated{}, overwriteFormulas: overwriteFormulas}
	if kind := KindOf(m.Kind); kind != nil && kind.plan != nil {
		kind.plan(s, u, m, from)
	} else {
		u.start(Found{File: s.Name, Notes: Notes{failure(BadOption, "", NoRemedy, "a table of %s cannot be updated", quote(m.Kind))}})
	}
	return u
}

// start takes over a reading, and reports whether its table can be updated.
func (u *updater) start(read Found) bool {
	// The notes on single cells were seen on import. Only what spoils the whole table matters now.
	u.Found = read
	u.counts, u.gathered = map[topic]int{}, map[topic]int{}
	u.Notes = slices.DeleteFunc(read.Notes.Errors(), func(n Note) bool {
		return !slices.Contains([]Cause{BadFile, BadOption, NoTable, NoColumn, ShiftedRow}, n.Cause)
	})
	return len(u.Notes) == 0
}

// noRow tells of what the project has and the sheet lacks. Empty names are passed over.
func (u *updater) noRow(names []string) {
	if names = slices.DeleteFunc(names, func(name string) bool { return name == "" }); len(names) > 0 {
		u.add(warning(NoCell, "", NoRemedy, "the sheet has no ticked row for %s", quoteAll(names)))
	}
}

func (u *updater) leaveUnread(row *Row) {
	at := row.line.Cells[0].Ref
	if i := slices.IndexFunc(row.Values, func(v Value) bool { return v.State == Bad }); i >= 0 {
		at = row.Values[i].Cell.Ref
	}
	u.unread++
	u.add(warning(Unreadable, "", NoRemedy, "the row of %s cannot be read, so it is left as it is", quote(row.Name)), at)
}

// checkCopy warns if the new values would lead a fresh reading to other guesses.
func (u *updater) checkCopy(again *updater) {
	if len(again.edits) > 0 || again.unread > u.unread || again.Err() != nil {
		u.add(warning(ScaleDoubt, "", NoRemedy, "the new values leave the decimal mark or a percent scale in doubt; choose them when the copy is imported"))
	}
}

// write makes all the edits that some changes need, or none.
func (u *updater) write(changes []Change, edits ...grid.Edit) {
	place := ""
	for _, e := range edits {
		if !u.Book.Writable(u.Sheet, e.Ref) {
			u.noCell(changes...)
			return
		}
		if c := changes[0]; u.Grid().At(e.Ref).Formula && !u.overwriteFormulas {
			u.add(warning(FormulaCell, c.Key, OverwriteFormulas, "this is a formula, so %s of %s is not changed from %s to %s", fold(c.Label), quote(c.Row), c.Before, c.After), e.Ref)
			return
		}
		if place != "" {
			place += ", "
		}
		place += u.Book.Place(u.Sheet, e.Ref)
	}
	if len(edits) == 0 {
		return // The same roll, split another way between damage and dice.
	}
	u.edits = append(u.edits, edits...)
	for _, c := range changes {
		u.Written = append(u.Written, Written{c, u.onSheet(place)})
	}
}

func (u *updater) noCell(changes ...Change) {
	for _, c := range changes {
		u.add(warning(NoCell, c.Key, NoRemedy, "the sheet has no cell that can hold %s of %s, which is %s", fold(c.Label), quote(c.Row), quote(c.After)))
	}
}

// Updatable lists the remembered tables that came from a file and can be written back, in the order of [Kinds].
func Updatable(remembered project.Sheets) (mappings []project.Mapping) {
	for _, kind := range Kinds {
		if m, _ := remembered.Mapping(kind.Key); m.File != "" && kind.plan != nil {
			mappings = append(mappings, m)
		}
	}
	return mappings
}
