package sheet

import (
	"slices"

	"ballast/app/project"
	"ballast/solver/combat"
)

// classOf reads a row by itself, with the default for whatever it lacks.
func (r classReader) classOf(row *Row) (c project.Class, ok bool) {
	c = r.fresh.Clone()
	c.Name = row.Name
	setFills(r.Table, project.ClassFields, &c)
	ok = r.apply(row, &c)
	return c, ok
}

// compare starts the merge of a row's class with the project's.
func (r classReader) compare(inSheet, inProject project.Class) *comparedRow {
	return r.compared.add(inProject.Identity(), r.values(inSheet), r.values(inProject), r.blank, r.holds)
}

// holds reports whether the sheet has a column for a key, built in or the designer's own.
func (r classReader) holds(key string) bool { return r.Has(key) || r.ownHeading(key) >= 0 }

// headingFor returns the first heading under which a row keeps a value, or -1.
func (r classReader) headingFor(row *Row, key string) int {
	if h := r.ownHeading(key); h >= 0 {
		return h
	}
	keys := []string{key}
	switch {
	case key == shotsKey && r.hasVolley(row):
		keys = []string{damageKey}
	case r.isRolledShots(key):
		keys = []string{shotsKey}
	case key == inPlayKey && !r.Has(inPlayKey) && r.isOrWasAside(row):
		keys = []string{r.namingKey()}
	case r.isRoll(key) && r.usesRange(row):
		keys = []string{lowKey}
	case r.isRoll(key):
		keys = []string{damageKey, diceKey, DiceFields[0].Count}
	}
	if i := slices.IndexFunc(keys, r.Has); i >= 0 {
		return r.holder(row, keys[i])
	}
	return -1
}

// isOrWasAside reports whether the sheet has set a row aside, now or when it was last read.
func (r classReader) isOrWasAside(row *Row) bool {
	return row.isAside || r.compared.baseline.Read[r.compared.identityOf(row.Name)][inPlayKey] != ""
}

// isRolledShots reports whether a key is one of those that shots such as "1d3" are kept in.
func (r classReader) isRolledShots(key string) bool {
	return r.rollsShots && (key == shotsKey || key == shotDiceKey || key == shotSidesKey)
}

// isRoll reports whether a key is part of a roll. Its damage and dice may share cells, and so are one value.
func (r classReader) isRoll(key string) bool {
	return r.givesDice && (key == damageKey || key == diceKey)
}

// differences lists the changes from one class to another that a row has cells for.
func (r classReader) differences(row *Row, before, after project.Class) (differences []difference) {
	rollIsListed := false
	for _, change := range r.changes(before, after) {
		heading := r.headingFor(row, change.Key)
		if heading < 0 || r.isRoll(change.Key) && rollIsListed {
			continue
		}
		d := differenceIn(row.Values[heading].Cell, change)
		if r.isRoll(change.Key) {
			d.keys, rollIsListed = []string{damageKey, diceKey}, true
			d.Label, d.Before, d.After = project.BuiltIn(project.Damage).Label, rollText(before), rollText(after)
		}
		differences = append(differences, d)
	}
	return differences
}

// rollText shows damage and dice together: "2d6+3".
func rollText(c project.Class) string {
	flat, dice, _ := combat.ParseDice(c.Dice) // They have been checked.
	if len(dice) == 0 {
		return project.Decimal(c.Damage + flat)
	}
	return combat.FormatDice(dice) + signed(project.Tidy(c.Damage+flat))
}
