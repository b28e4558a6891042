package sheet

import (
	"maps"
	"slices"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// Updated is a copy of a sheet that holds what was changed in the project.
type Updated struct {
	// Found has notes on the changes that were not written, and on why no copy could be made.
	Found
	// Data is the new file, or nil if Err is not. If nothing was written it equals the original.
	Data    []byte
	Written []Written
	// Conflicts that are still to be chosen are among the notes too, as errors.
	Conflicts []Conflict
	// CanAdd is set if the project has items or stats that [UpdateOptions.Add] would give a row or a column.
	CanAdd bool

	tables []*updater
}

// Written is a change that is in the copy.
type Written struct {
	Change
	// Place names the cells that hold it.
	Place string
}

// UpdateOptions holds the designer's choices about an update.
type UpdateOptions struct {
	// OverwriteFormulas puts numbers in their place. Otherwise a formula is left alone, with a note.
	OverwriteFormulas bool
	// Add gives a row to each class, turret, creep or group that the sheet lacks, and a column to each stat.
	Add     bool
	Choices Choices
}

// Update makes a copy of the sheet in which only the values that were changed in
// the project are changed, each written as the old one was. There is a mapping for
// each table to update, and at least one.
func (s *Source) Update(from project.Project, o UpdateOptions, mappings ...project.Mapping) *Updated {
	all := &Updated{}
	var notes Notes
	for _, m := range mappings {
		u := s.updateTable(m, from, o)
		all.Found, all.Data, all.tables = u.Found, u.Data, append(all.tables, u)
		all.CanAdd = all.CanAdd || u.CanAdd
		all.Written = append(all.Written, u.Written...)
		all.Conflicts = append(all.Conflicts, u.compared.conflicts...)
		notes = append(notes, u.Notes...)
		if u.Data == nil {
			break
		}
		s = u.copied
	}
	notes = append(all.followerNotes(), notes...)
	all.Notes = slices.Concat(notes.Errors(), conflictNotes(all.Conflicts), notes.Warnings())
	if all.Err() != nil {
		all.Data = nil
	}
	return all
}

func (s *Source) updateTable(m project.Mapping, from project.Project, o UpdateOptions) *updater {
	u := s.plan(m, from, o)
	u.copied = s
	if u.Err() == nil {
		var err error
		if u.Data, err = u.Book.Rewrite(u.Sheet, u.edits); err != nil {
			u.add(fileNote(err))
		} else if len(u.edits) > 0 {
			u.copied = u.workingCopy(s.Name, m.Reading)
			u.checkCopy(u.copied, m, from, o)
		}
	}
	u.finish()
	return u
}

// updater works out the edits to one table.
type updater struct {
	*Updated
	overwriteFormulas bool
	grows             bool // rows and columns may be added
	added             []addedColumn
	compared          *comparison
	level             string // of a table of waves
	edits             []grid.Edit
	unread            int // rows
	// differing lists the values that are not the same in their cells, whether or not they are written.
	differing []Change
	// row is the one that is being written.
	row *comparedRow
	// headings or chartScale has the scales in use. If the copy would be guessed to have others, pinned is the reading that keeps them.
	headings   []Heading
	chartScale project.Scale
	pinned     *project.Reading
	// copyValues has each row as it reads in the copy.
	copyValues map[string]project.Values
	// copied is what the next table is read from.
	copied *Source
	// obstacles says what is in the way of each cell that cannot be changed as the project would have it.
	obstacles map[grid.Ref]string
	formulas  []formulaStat
}

// plan works out the edits to a table. Whether a merged cell can be changed depends on the
// edits to the rest of its block, so the plan is made again until nothing is in its way.
func (s *Source) plan(m project.Mapping, from project.Project, o UpdateOptions) *updater {
	obstacles := map[grid.Ref]string{}
	for {
		u := s.planAround(obstacles, m, from, o)
		if len(u.edits) == 0 {
			return u
		}
		more := u.Book.Obstacles(u.Sheet, u.edits)
		if len(more) == 0 {
			return u
		}
		maps.Copy(obstacles, more)
	}
}

func (s *Source) planAround(obstacles map[grid.Ref]string, m project.Mapping, from project.Project, o UpdateOptions) *updater {
	u := &updater{Updated: &Updated{}, overwriteFormulas: o.OverwriteFormulas, grows: o.Add, obstacles: obstacles}
	u.compared = s.compareForUpdate(from.Sheets, m.Kind, o.Choices)
	if kind := KindOf(m.Kind); kind != nil && kind.plan != nil {
		kind.plan(s, u, m, from.Design)
	} else {
		u.start(Found{File: s.Name, Notes: Notes{failure(BadOption, "", NoRemedy, "a table of %s cannot be updated", quote(m.Kind))}})
	}
	return u
}

// shouldWrite reports whether a difference in the current row is to be settled in favour of the project.
func (u *updater) shouldWrite(d difference) bool {
	if d.Before == d.After {
		return false // The same roll, split another way between damage and dice.
	}
	if !d.cell.Formula {
		u.differing = append(u.differing, d.Change)
	}
	if d.cell.Formula && !u.overwriteFormulas {
		_, recorded := u.compared.baseline.Read[u.row.identity]
		if _, inBallast := u.compared.changedOn(u.row, d.keys); inBallast || !recorded {
			return true // There is nothing to choose, since write leaves the formula alone and says so.
		}
	}
	return u.compared.settle(&u.Found, u.row, d) == BallastSide
}

// start takes over a reading, and reports whether its table can be updated.
func (u *updater) start(read Found) bool {
	// The notes on single cells were seen on import. Only what spoils the whole table matters now.
	u.Found = read
	u.counts, u.gathered = map[topic]int{}, map[topic]int{}
	u.Notes = slices.DeleteFunc(read.Notes.Errors(), func(n Note) bool {
		return !slices.Contains([]Cause{BadFile, BadOption, NoTable, NoColumn, ShiftedRow, Asked}, n.Cause)
	})
	return len(u.Notes) == 0
}

// startTable is [updater.start] for a table with headings.
func (u *updater) startTable(t *Table) bool {
	t.leaveOutBadRows()
	u.headings = t.Headings
	if !u.start(t.Found) {
		return false
	}
	u.watchFormulas(t)
	return true
}

// writeNumber writes a change to one cell, if that has a way to show the new value.
func (u *updater) writeNumber(c Change, s speller, v float64) {
	if s.canHold(v) {
		u.write([]Change{c}, s.number(v))
	} else {
		u.noCell(c)
	}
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

// write makes all the edits that some changes need, or none.
func (u *updater) write(changes []Change, edits ...grid.Edit) {
	place := ""
	for _, e := range edits {
		if !u.Book.Writable(u.Sheet, e.Ref) {
			u.noCell(changes...)
			return
		}
		if obstacle := u.obstacles[e.Ref]; obstacle != "" {
			for _, c := range changes {
				u.add(warning(NoCell, c.Key, NoRemedy, "%s of %s has no cell of its own, as %s, so it is not changed from %s to %s",
					fold(c.Label), quote(c.Row), obstacle, c.Before, c.After), e.Ref)
			}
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
		u.row.written = append(u.row.written, c.Key)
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
