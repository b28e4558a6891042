package sheet

import (
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// noteGaps tells of the columns and numbers that the sheet lacks.
func (t *Table) noteGaps(isNew func(row int) bool) {
	anyNew := false
	for r := range t.Rows {
		row := &t.Rows[r]
		if !row.Ticked {
			continue
		}
		anyNew = anyNew || isNew(r)
		for i := range t.Headings {
			c := t.Headings[i].Column
			isMissing := row.Values[i].State == Blank || row.Values[i].State == Absent
			if c != nil && isMissing && c.numeric() && !c.Own && !c.isLowEnd && !t.isToldElsewhere(row, c) && t.holder(row, c.stat().Key) == i && !row.bad() {
				q := t.quantity(c.stat().Key)
				q.Required = q.Required && (q.Key != reloadKey || t.value(row, damageKey).Number > 0) // A turret that only supports has none.
				t.noteGap(q, &row.Values[i], isNew(r))
			}
		}
	}
	t.checkFills()
	if anyNew {
		t.noteMissingColumns()
	}
}

// isToldElsewhere reports whether a row gives its damage in another of the ways that the table has columns for.
func (t *Table) isToldElsewhere(row *Row, c *Column) bool {
	ways := []string{damageKey, diceKey, lowKey, highKey}
	return slices.Contains(ways, c.Key) && slices.ContainsFunc(ways, func(key string) bool { return t.value(row, key).State == Given })
}

// quantity describes a built-in stat under the project's rules.
func (t *Table) quantity(key string) project.Quantity {
	if t.Schema.hasFormulas() && key == hpKey {
		return t.roster.Field(project.HP).Quantity
	}
	return t.column(key).Quantity
}

func (t *Table) noteGap(q project.Quantity, v *Value, isNew bool) {
	label, at := fold(q.Label), v.Cell.Ref
	switch {
	case v.State == Blank && !isNew:
		t.gather("kept", warning(Filled, q.Key, NoRemedy, "%s is blank, so the project's value is kept, unless the cell was filled at the last import", label), at)
	case q.Required:
		v.State = Bad
		t.add(failure(Filled, q.Key, EditSheet, "a number is needed for %s, but the cell is %s", label, strings.Replace(quote(v.Cell.Text), `""`, "blank", 1)), at)
	case v.State == Blank && t.Book.Format == grid.JSON && q.Default == 0 && q.Key != damageKey: // An item leaves out what it does not have.
	case v.State == Blank:
		t.gather("blank", warning(Filled, q.Key, NoRemedy, "%s is blank, and is taken as %s", label, q.Format(q.Default)), at)
	default:
		t.gather(fold(v.Cell.Text), warning(Filled, q.Key, NoRemedy, "%s is %s, and is taken as %s", label, quote(v.Cell.Text), q.Format(q.Default)), at)
	}
}

func (t *Table) checkFills() {
	for _, fill := range t.options.Fills {
		i := t.Schema.Index(fill.Key)
		if i < 0 || !t.Schema.Columns[i].numeric() || t.Schema.Columns[i].form != nil {
			t.add(failure(BadOption, "", SetFill, "%s is no stat that can be filled in", quote(fill.Key)))
		} else if err := t.Schema.Columns[i].Check(fill.Value); err != nil {
			t.add(failure(BadOption, fill.Key, SetFill, "%s %v", fold(t.Schema.Columns[i].Label), err))
		} else if filled := t.Schema.Columns[i].Quantity; !t.Has(fill.Key) {
			filled.Default = fill.Value
			t.Filled = append(t.Filled, filled)
		}
	}
}

// noteMissingColumns asks for each stat that the table is about and lacks. Any other that a new row needs gets its default.
func (t *Table) noteMissingColumns() {
	isThere := func(key string) bool {
		return t.claimant(t.column(key)) >= 0 || slices.ContainsFunc(t.options.Fills, func(f project.Fill) bool { return f.Key == key })
	}
	for i := range t.Schema.Columns {
		c := &t.Schema.Columns[i]
		group := slices.IndexFunc(t.Schema.Tells, func(group []string) bool { return group[0] == c.Key })
		isWanted := c.Required || c.Key == intervalKey && t.ownHeading(magazineKey) >= 0 // Its rounds are fired at some rate.
		isWanted = isWanted || c.Key == bountyKey && t.Schema.Kind == CreepKind
		switch {
		case group >= 0 && !slices.ContainsFunc(t.Schema.Tells[group], isThere) && t.isReadByRules(c.Key):
			t.askForColumn(c)
		case group < 0 && isWanted && c.form == nil && !isThere(c.Key):
			t.Filled = append(t.Filled, c.Quantity)
			t.add(warning(NoColumn, c.Key, SetFill, "there is no %s column, so each new row gets the default of %s", fold(c.Label), c.Format(c.Default)))
		}
	}
}

// isReadByRules reports whether fights need a built-in stat, as they do unless formulas take its place.
func (t *Table) isReadByRules(key string) bool { return !t.roster.HasOwnRules() || t.roster.Reads(key) }

// spoilsRow reports whether a note is an error in some rows that says nothing against the others.
func (n Note) spoilsRow() bool {
	isAboutCell := slices.Contains([]Cause{DateCell, FormulaCell, Unreadable, OutOfRange, Filled}, n.Cause) && n.Key != ""
	return n.IsError && len(n.Cells) > 0 && (isAboutCell || n.Cause == ShiftedRow) && (n.Remedy == NoRemedy || n.Remedy == EditSheet)
}

// leaveOutBadRows turns the errors in single rows into warnings. If most rows cannot be read,
// the fault lies with a column and the errors stand. An unfinished row counts for neither.
func (t *Table) leaveOutBadRows() {
	bad, unfinished := map[int]bool{}, map[int]bool{}
	for _, n := range t.Notes {
		for _, cell := range n.Cells {
			line := cell.Row
			if t.header.Sideways {
				line = cell.Col
			}
			if n.spoilsRow() && n.Cause == Filled {
				unfinished[line] = true
			} else if n.spoilsRow() {
				bad[line] = true
			}
		}
	}
	good, ticked, names := 0, 0, map[int]string{}
	for _, row := range t.Rows {
		names[row.line.Index] = row.Name
		ticked += oneIf(row.Ticked)
		good += oneIf(row.Ticked && !bad[row.line.Index] && !unfinished[row.line.Index])
	}
	if good == 0 || good < len(bad) {
		return
	}
	t.leftOut += ticked - good
	for i, n := range t.Notes {
		if !n.spoilsRow() {
			continue
		}
		row := names[n.Cells[0].Row]
		if t.header.Sideways {
			row = names[n.Cells[0].Col]
		}
		t.Notes[i].IsError, t.Notes[i].Remedy, t.Notes[i].LeavesOut = false, NoRemedy, true
		t.Notes[i].Text = quote(row) + " is left out: " + n.Text
	}
}

// finish is [Found.finish] for a table, whose bad rows do not block the rest.
func (t *Table) finish() {
	t.leaveOutBadRows()
	t.Found.finish()
}
