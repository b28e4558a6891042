package sheet

import (
	"encoding/json"
	"slices"
	"strings"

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
	from.Roster = cloneRoster(from.Roster)
	underSheetKeys(&from.Roster)
	r := s.classReader(m.Reading, from, u.compared)
	if !u.startTable(r.Table) {
		return
	}
	matches, rowless := r.match(from.Classes), slices.Clone(from.Classes)
	c := classUpdater{updater: u, reader: r}
	u.addColumns(r.Table, c.missingStats(from.Classes))
	for i, m := range matches {
		if m.class >= 0 {
			rowless[m.class].Name = ""
			c.updateRow(&r.Rows[i], from.Classes[m.class])
		}
	}
	// A class whose row is unticked is not to have a second.
	names := map[string]bool{}
	for _, row := range r.Rows {
		names[fold(row.Name)] = !row.Ticked
	}
	var unticked []string
	rowless = slices.DeleteFunc(rowless, func(class project.Class) bool {
		if names[fold(class.Name)] {
			unticked = append(unticked, class.Name)
		}
		return class.Name == "" || names[fold(class.Name)]
	})
	u.noRow(append(unticked, c.addClasses(rowless)...))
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
	c, name := c.Clone(), c.Name
	for _, d := range r.differences(row, was, c) {
		if u.shouldWrite(d) {
			continue
		}
		for _, key := range d.keys {
			r.copyValue(&c, was, key)
		}
	}
	firstWritten := len(u.Written)
	u.writeRow(row, was, c)
	for i := firstWritten; i < len(u.Written); i++ {
		u.Written[i].Row = name
	}
	u.fillAddedColumns(row, c)
}

// writeRow changes the cells of a row that reads as was, so that it reads as c.
func (u classUpdater) writeRow(row *Row, was, c project.Class) {
	r := u.reader
	var damage, shots []Change // Each of these may share a cell.
	for _, change := range r.changes(was, c) {
		switch key := change.Key; {
		case u.isAdded(key):
		case key == damageKey || key == diceKey || key == shotsKey && r.hasVolley(row):
			damage = append(damage, change)
		case r.isRolledShots(key):
			shots = append(shots, change)
		case r.holds(key):
			u.updateCell(row, change, c)
		case r.isNumber(key) || key == attackTypeKey || key == armourTypeKey || project.Index(r.stats, key) >= 0:
			u.noCell(change)
		}
	}
	if len(damage) > 0 && r.hasVolley(row) {
		u.updateVolley(row, c, damage)
	} else if len(damage) > 0 {
		u.updateDamage(row, c, damage)
	}
	if len(shots) > 0 {
		count, sides := r.field(shotDiceKey).Of(c), r.field(shotSidesKey).Of(c)
		if sides < 1 || count < 0 || count > r.column(shotsKey).Max {
			count = 0
		}
		u.write(shots, r.speller(row, shotsKey).roll(roll{c.Shots - count, slices.Repeat([]int{int(sides)}, int(count))}))
	}
	if slices.ContainsFunc(u.row.written, r.isRoll) { // Writing one part may have moved some of it to the other.
		u.row.written = append(u.row.written, damageKey, diceKey)
	}
}

// updateCell writes a value that has a column to itself.
func (u classUpdater) updateCell(row *Row, change Change, c project.Class) {
	r, key := u.reader, change.Key
	s := r.spellerAt(row, r.headingFor(row, key))
	switch {
	case key == inPlayKey:
		u.write([]Change{change}, s.answer(!c.Benched))
	case s.column.Type == YesNo && r.field(key).Of(c) != 0 && r.field(key).Of(c) != 1:
		u.noCell(change)
	case key == tagsKey && strings.HasPrefix(s.old.Text, "["):
		list, _ := json.Marshal(append([]string{}, c.Tags...)) // Any strings can be marshalled.
		u.write([]Change{change}, s.text(string(list)))
	case s.column.Type == YesNo:
		u.write([]Change{change}, s.answer(r.field(key).Of(c) == 1))
	case r.Has(key) && r.isNumber(key):
		u.writeStat(change, r.Table, row, r.field(key).Of(c))
	case r.isNumber(key):
		u.writeNumber(change, s, r.field(key).Of(c))
	default:
		u.write([]Change{change}, s.text(change.After))
	}
}

// updateVolley writes damage and shots into their one cell, in its order.
func (u classUpdater) updateVolley(row *Row, c project.Class, changes []Change) {
	s := u.reader.speller(row, damageKey)
	flat, dice, _ := combat.ParseDice(c.Dice) // A project's dice are valid.
	edit, shots := s.roll(roll{project.Tidy(c.Damage + flat), dice}), project.Decimal(c.Shots)
	switch old := s.old; {
	case old.shots > 0 && old.shotsAt[0] < old.start:
		edit.Text = edit.Text[:old.shotsAt[0]] + shots + edit.Text[old.shotsAt[1]:]
	case old.shots > 0:
		moved := len(edit.Text) - len(old.Text)
		edit.Text = edit.Text[:old.shotsAt[0]+moved] + shots + edit.Text[old.shotsAt[1]+moved:]
	case c.Shots > 1 && s.column.volleys == shotsFirst:
		edit.Text = shots + "x" + edit.Text
	case c.Shots > 1:
		edit.Text += "x" + shots
	}
	edit.Numeric = edit.Numeric && (u.Book.Format == grid.Delimited || c.Shots == 1 && s.old.shots == 0)
	u.write(changes, edit)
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
