package sheet

import (
	"maps"
	"slices"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// Importing and updating are both three-way merges. Where the sheet and the project
// differ, the baseline says which of them has changed, and that one's value is kept.

// comparison is the three-way merge of one table.
type comparison struct {
	baseline project.Baseline
	choices  Choices
	// importing is set if changes go from the sheet to the project.
	importing bool
	// unrecorded is the side that is kept in a row that the baseline lacks.
	unrecorded Side
	// discardEdits keeps the sheet's side everywhere.
	discardEdits bool

	rows       []*comparedRow
	gone       []string // rows of the baseline that an import removes, since the sheet has lost them
	conflicts  []Conflict
	identities map[string]string // of the baseline's rows, by their names in the sheet
}

// firstReading is the comparison of a sheet that was never read before, and whose values are all taken.
func firstReading() *comparison { return &comparison{importing: true, unrecorded: SheetSide} }

// comparedRow is one row as each side has it.
type comparedRow struct {
	identity string
	// blank has the value of each key that another map leaves out.
	sheet, ballast, blank project.Values
	// yielded has the keys of conflicts in which the sheet's side was chosen, and written those that an update wrote.
	yielded, written []string
	inConflict       bool
}

// add starts on a row. has says whether the sheet has a column for a key.
func (c *comparison) add(identity string, sheet, ballast, blank project.Values, has func(key string) bool) *comparedRow {
	maps.DeleteFunc(sheet, func(key, value string) bool {
		if key == NameKey {
			return value == identity
		}
		return value == blank[key] && !has(key)
	})
	row := &comparedRow{identity: identity, sheet: sheet, ballast: ballast, blank: blank}
	c.rows = append(c.rows, row)
	return row
}

// addChartRow starts on a row of a chart, whose keys come from [chartKey].
func (c *comparison) addChartRow(name string) *comparedRow {
	return c.add(fold(name), project.Values{}, project.Values{}, project.Values{}, nil)
}

// chartKey is the key of a chart's column, which must not be taken for that of the row's name.
func chartKey(column string) string { return "vs " + fold(column) }

// identify gives a new row the identity that it has got in the project.
func (r *comparedRow) identify(identity, nameInSheet string) {
	r.identity, r.sheet[NameKey] = identity, nameInSheet
	if identity == nameInSheet {
		delete(r.sheet, NameKey)
	}
}

// value looks a key up in one version of the row.
func (r *comparedRow) value(version project.Values, key string) string {
	if value, has := version[key]; has {
		return value
	}
	if key == NameKey {
		return r.identity
	}
	return r.blank[key]
}

// changedOn says which sides have changed any of the keys since the row was read.
func (c *comparison) changedOn(row *comparedRow, keys []string) (inSheet, inBallast bool) {
	for _, key := range keys {
		read, sheet := row.value(c.baseline.Read[row.identity], key), row.value(row.sheet, key)
		copied, wasCopied := c.baseline.Copied[row.identity][key]
		inSheet = inSheet || sheet != read && (!wasCopied || sheet != copied)
		inBallast = inBallast || wasCopied || row.value(row.ballast, key) != read
	}
	return inSheet, inBallast
}

// wasEmptied reports whether the sheet has gone back to the default for a key since the row was read.
// Such a blank is a change, where any other blank leaves the project's value alone.
func (c *comparison) wasEmptied(row *comparedRow, key string) bool {
	read, recorded := c.baseline.Read[row.identity][key]
	return recorded && read != row.blank[key] && row.value(row.sheet, key) == row.blank[key]
}

// difference is a value on which the two sides disagree.
type difference struct {
	// Change goes from the project to the sheet in an import, and the other way in an update.
	Change
	// keys are those that stand or fall together, as damage and dice do when they share a cell.
	keys []string
	cell grid.Cell
}

func differenceIn(cell grid.Cell, c Change) difference { return difference{c, []string{c.Key}, cell} }

// settle says whose value is kept, and records a conflict if that is for the designer to say.
func (c *comparison) settle(f *Found, row *comparedRow, d difference) Side {
	_, recorded := c.baseline.Read[row.identity]
	inSheet, inBallast := c.changedOn(row, d.keys)
	switch {
	case c.discardEdits:
		return SheetSide
	case !recorded && c.unrecorded != Undecided:
		return c.unrecorded
	case recorded && !inSheet:
		if c.importing {
			f.gather("value", warning(KeptEdit, "", DiscardEdits,
				"what was changed in Ballast is kept where the sheet has not changed: %s of %s stays %s, not %s",
				fold(d.Label), quote(d.Row), shown(d.Before), shown(d.After)), d.cell.Ref)
		}
		return BallastSide
	case recorded && !inBallast:
		if !c.importing {
			f.add(warning(KeptEdit, "", NoRemedy,
				"%s of %s was changed to %s in the sheet, and stays so; Ballast has %s until the sheet is imported again",
				fold(d.Label), quote(d.Row), shown(d.Before), shown(d.After)), d.cell.Ref)
		}
		return SheetSide
	}
	conflict := Conflict{
		Place: f.onSheet(f.Book.Place(f.Sheet, d.cell.Ref)), Row: d.Row, Key: d.Key, Label: d.Label,
		InSheet: d.Before, InBallast: d.After, BothChanged: recorded,
	}
	if c.importing {
		conflict.InSheet, conflict.InBallast = d.After, d.Before
	}
	conflict.Kept = c.choices.sideFor(conflict)
	c.conflicts, row.inConflict = append(c.conflicts, conflict), true
	if conflict.Kept == SheetSide {
		row.yielded = append(row.yielded, d.keys...)
	}
	return conflict.Kept
}

// identityOf returns the identity that a row of that name had when it was read, or else the name.
func (c *comparison) identityOf(name string) string {
	if c.identities == nil {
		c.identities = map[string]string{}
		for _, identity := range slices.Sorted(maps.Keys(c.baseline.Read)) {
			c.identities[c.baseline.SheetName(identity)] = identity
		}
	}
	if identity, found := c.identities[name]; found {
		return identity
	}
	return name
}

// staysDeleted reports whether a row that the project lacks was deleted in Ballast, and
// is as it was in the sheet. If so, it is not to be imported again.
func (c *comparison) staysDeleted(f *Found, row *comparedRow, name string, at grid.Ref) bool {
	if _, recorded := c.baseline.Read[row.identity]; !recorded || c.discardEdits {
		return false
	}
	if inSheet, _ := c.changedOn(row, slices.Collect(maps.Keys(row.sheet))); inSheet {
		return false
	}
	f.gather("row", warning(KeptEdit, "", DiscardEdits, "what was deleted in Ballast is not added again: %s", quote(name)), at)
	return true
}

// quiet returns a table that reads as t does, but whose notes go nowhere.
func (t *Table) quiet() *Table {
	copied := *t
	copied.Filled = nil
	copied.Notes, copied.counts, copied.gathered = nil, map[topic]int{}, map[topic]int{}
	return &copied
}

// numbersOf starts the values of a row with its fields.
func numbersOf[T any](fields []project.Field[T], row T) project.Values {
	const others = 8 // its name and texts
	values := make(project.Values, len(fields)+others)
	for i := range fields {
		values[fields[i].Key] = project.Decimal(*fields[i].Ref(&row))
	}
	return values
}
