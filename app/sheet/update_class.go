package sheet

import (
	"slices"

	"ballast/app/project"
	"ballast/app/sheet/grid"
	"ballast/solver/combat"
)

// classUpdater works out the edits to a table of classes.
type classUpdater struct {
	*updater
	reader classReader
}

func (s *Source) planClasses(u *updater, m project.Mapping, from project.Design) {
	r := s.classReader(m.Reading, from, u.compared)
	u.headings = r.Headings
	if !u.start(r.Found) {
		return
	}
	u.watchFormulas(r.Table)
	rowless := project.Names(from.Classes)
	for i, m := range r.match(from.Classes) {
		if m.class >= 0 {
			rowless[m.class] = ""
			classUpdater{u, r}.updateRow(&r.Rows[i], from.Classes[m.class])
		}
	}
	u.noRow(rowless)
}

func (u classUpdater) updateRow(row *Row, c project.Class) {
	r := u.reader
	was, ok := r.classOf(row)
	if !ok {
		u.leaveUnread(row)
		return
	}
	u.row = r.compare(was, c)
	if fold(was.Name) == fold(c.Name) {
		was.Name = c.Name
	}
	name := c.Name
	for _, d := range r.differences(row, was, c) {
		if u.shouldWrite(d) {
			continue
		}
		for _, key := range d.keys {
			copyClassValue(&c, was, key)
		}
	}
	var damage []Change // Damage and dice may share cells.
	for _, change := range classChanges(was, c) {
		change.Row = name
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
	if slices.ContainsFunc(u.row.written, r.isRoll) { // Writing one part may have moved some of it to the other.
		u.row.written = append(u.row.written, damageKey, diceKey)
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
func (u classUpdater) updateDamage(row *Row, c project.Class, changes []Change) {
	r := u.reader
	flat, dice, _ := combat.ParseDice(c.Dice) // A project's dice are valid.
	whole := roll{project.Tidy(c.Damage + flat), dice}
	switch {
	case r.hasDiceFields():
		u.updateDiceFields(row, whole, changes)
	case r.usesRange(row) && len(dice) <= 1 && r.value(row, diceKey).Text == "":
		low, high := whole.flat, whole.flat
		if len(dice) == 1 {
			low, high = project.Tidy(low+1), project.Tidy(high+float64(dice[0]))
		}
		var edits []grid.Edit
		for i, key := range []string{lowKey, highKey} {
			if old, end := r.value(row, key), []float64{low, high}[i]; old.Number != end || old.State != Given {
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
	case len(r.value(row, damageKey).Dice) > 0:
		edits := []grid.Edit{r.speller(row, damageKey).roll(whole)}
		if r.value(row, diceKey).Text != "" {
			edits = append(edits, r.speller(row, diceKey).text(""))
		}
		u.write(changes, edits...)
	default:
		u.updateApart(row, c, changes)
	}
}

// updateApart writes damage and dice each to a cell of its own. A column of
// plain numbers is never given dice, since formulas may depend on it.
func (u classUpdater) updateApart(row *Row, c project.Class, changes []Change) {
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
