package sheet

import (
	"slices"

	"ballast/app/project"
	"ballast/app/sheet/grid"
	"ballast/solver/combat"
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
// design's classes are changed, each written as the old one was. The options
// are those that the sheet was imported with. A formula is left alone, with a
// note, unless overwriteFormulas is set.
func (s *Source) Update(o Options, from project.Design, overwriteFormulas bool) *Updated {
	u := s.plan(o, from, overwriteFormulas)
	if u.Err() == nil {
		var err error
		if u.Data, err = u.Book.Rewrite(u.Sheet, u.edits); err != nil {
			u.add(fileNote(err))
		} else if len(u.edits) > 0 {
			u.checkCopy(NewSource(s.Name, u.Data).plan(o, from, overwriteFormulas))
		}
	}
	u.finish()
	return u.Updated
}

// updater works out the edits.
type updater struct {
	*Updated
	reader            classReader
	overwriteFormulas bool
	edits             []grid.Edit
	unread            int // rows
}

func (s *Source) plan(o Options, from project.Design, overwriteFormulas bool) *updater {
	r := s.classReader(o, from.Curves)
	u := &updater{Updated: &Updated{Found: r.Found}, reader: r, overwriteFormulas: overwriteFormulas}
	// The notes on single cells were seen on import. Only what spoils the whole table matters now.
	u.counts, u.gathered = map[topic]int{}, map[topic]int{}
	u.Notes = slices.DeleteFunc(r.Notes.Errors(), func(n Note) bool {
		return !slices.Contains([]Cause{BadFile, BadOption, NoTable, NoColumn, ShiftedRow}, n.Cause)
	})
	if len(u.Notes) > 0 {
		return u
	}
	hasRow := make([]bool, len(from.Classes))
	for i, m := range r.match(from.Classes) {
		if m.class >= 0 {
			hasRow[m.class] = true
			u.updateRow(&r.Rows[i], from.Classes[m.class])
		}
	}
	var rowless []string
	for i, c := range from.Classes {
		if !hasRow[i] {
			rowless = append(rowless, c.Name)
		}
	}
	if len(rowless) > 0 {
		u.add(warning(NoCell, "", NoRemedy, "the sheet has no ticked row for %s", quoteAll(rowless)))
	}
	return u
}

// checkCopy warns if the new values would lead a fresh reading to other guesses.
func (u *updater) checkCopy(again *updater) {
	if len(again.edits) > 0 || again.unread > u.unread || again.Err() != nil {
		u.add(warning(ScaleDoubt, "", NoRemedy, "the new values leave the decimal mark or a percent scale in doubt; choose them when the copy is imported"))
	}
}

func (u *updater) updateRow(row *Row, c project.Class) {
	r, was := u.reader, project.Defaults(project.ClassFields)
	if was.Name = row.Name; !r.apply(row, &was) {
		at := row.line.Cells[0].Ref
		if i := slices.IndexFunc(row.Values, func(v Value) bool { return v.State == Bad }); i >= 0 {
			at = row.Values[i].Cell.Ref
		}
		u.unread++
		u.add(warning(Unreadable, "", NoRemedy, "the row of %s cannot be read, so it is left as it is", quote(c.Name)), at)
		return
	}
	if fold(was.Name) == fold(c.Name) {
		was.Name = c.Name
	}
	var damage []Change // Damage and dice may share cells.
	for _, change := range classChanges(was, c) {
		switch key := change.Key; {
		case key == damageKey || key == diceKey:
			damage = append(damage, change)
		case key == intervalKey && r.usesRate(row):
			u.write([]Change{change}, r.speller(row, rateKey).number(project.Tidy(1/c.Interval)))
		case r.Has(key):
			u.write([]Change{change}, r.edit(row, key, c))
		case r.column(key).numeric() || r.column(key).Type == Tag:
			u.noCell(change)
		}
	}
	if len(damage) > 0 {
		u.updateDamage(row, c, damage)
	}
}

// edit writes what a class has for one column.
func (r classReader) edit(row *Row, key string, c project.Class) grid.Edit {
	s := r.speller(row, key)
	if i := slices.IndexFunc(project.ClassFields, func(f project.Field[project.Class]) bool { return f.Key == key }); i >= 0 {
		return s.number(project.ClassFields[i].Of(c))
	}
	if i := slices.IndexFunc(classTexts, func(t classText) bool { return t.key == key }); i >= 0 {
		return s.text(*classTexts[i].ref(&c))
	}
	if key == inPlayKey {
		return s.answer(!c.Benched)
	}
	return s.text(c.Name)
}

// updateDamage writes damage and dice into whichever columns the row keeps them in.
func (u *updater) updateDamage(row *Row, c project.Class, changes []Change) {
	r := u.reader
	flat, dice, _ := combat.ParseDice(c.Dice) // A project's dice are valid.
	whole := roll{project.Tidy(c.Damage + flat), dice}
	switch {
	case r.usesRange(row) && len(dice) <= 1 && r.Value(row, diceKey).Text == "":
		low, high := whole.flat, whole.flat
		if len(dice) == 1 {
			low, high = project.Tidy(low+1), project.Tidy(high+float64(dice[0]))
		}
		var edits []grid.Edit
		for i, key := range []string{lowKey, highKey} {
			if old, end := r.Value(row, key), []float64{low, high}[i]; old.Number != end || old.State != Given {
				edits = append(edits, r.speller(row, key).number(end))
			}
		}
		u.write(changes, edits...)
	case r.usesRange(row) || !r.Has(damageKey) && !r.Has(diceKey):
		u.noCell(changes...)
	case !r.Has(damageKey) && len(dice) > 0:
		u.write(changes, r.speller(row, diceKey).text(combat.FormatDice(dice)+signed(whole.flat)))
	case !r.Has(damageKey):
		u.write(changes, r.speller(row, diceKey).text(project.Decimal(whole.flat)))
	case !r.Has(diceKey) && r.givesDice:
		u.write(changes, r.speller(row, damageKey).roll(whole))
	case len(r.Value(row, damageKey).Dice) > 0:
		edits := []grid.Edit{r.speller(row, damageKey).roll(whole)}
		if r.Value(row, diceKey).Text != "" {
			edits = append(edits, r.speller(row, diceKey).text(""))
		}
		u.write(changes, edits...)
	default:
		u.updateApart(row, c, changes)
	}
}

// updateApart writes damage and dice each to a cell of its own. A column of
// plain numbers is never given dice, since formulas may depend on it.
func (u *updater) updateApart(row *Row, c project.Class, changes []Change) {
	for _, change := range changes {
		switch r := u.reader; {
		case change.Key == damageKey:
			u.write([]Change{change}, r.speller(row, damageKey).number(c.Damage))
		case r.Has(diceKey):
			u.write([]Change{change}, r.speller(row, diceKey).text(c.Dice))
		default:
			u.noCell(change)
		}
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
		u.Written = append(u.Written, Written{c, place})
	}
}

func (u *updater) noCell(changes ...Change) {
	for _, c := range changes {
		u.add(warning(NoCell, c.Key, NoRemedy, "the sheet has no cell that can hold %s of %s, which is %s", fold(c.Label), quote(c.Row), quote(c.After)))
	}
}
