package sheet

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"ballast/app/project"
	"ballast/app/sheet/grid"
	"ballast/solver/combat"
)

// blankClass has the values of a class for which a sheet says nothing.
var blankClass = classValues(project.Defaults(project.ClassFields))

// classValues lists all that a sheet can hold of a class.
func classValues(c project.Class) project.Values {
	values := numbersOf(project.ClassFields, c)
	values[NameKey], values[inPlayKey] = c.Name, yesOrNo(!c.Benched)
	flat, dice, _ := combat.ParseDice(c.Dice) // They have been checked.
	values[diceKey] = combat.FormatDice(dice) + signed(flat)
	for _, text := range classTexts {
		values[text.key] = *text.ref(&c)
	}
	if c.Notes != "" { // A digest is short, and does not keep the words of a note that was deleted.
		values[notesKey] = fmt.Sprintf("#%.4x", sha256.Sum256([]byte(c.Notes)))
	}
	return values
}

// copyClassValue gives one class what another has for a key.
func copyClassValue(to *project.Class, from project.Class, key string) {
	for _, f := range project.ClassFields {
		if f.Key == key {
			*f.Ref(to) = f.Of(from)
		}
	}
	for _, text := range classTexts {
		if text.key == key {
			*text.ref(to) = *text.ref(&from)
		}
	}
	switch key {
	case NameKey:
		to.Name = from.Name
	case diceKey:
		to.Dice = from.Dice
	case inPlayKey:
		to.Benched = from.Benched
	}
}

// classOf reads a row by itself, with the default for whatever it lacks.
func (r classReader) classOf(row *Row) (c project.Class, ok bool) {
	c = project.Defaults(project.ClassFields)
	c.Name = row.Name
	ok = r.apply(row, &c)
	return c, ok
}

// compare starts the merge of a row's class with the project's.
func (r classReader) compare(inSheet, inProject project.Class) *comparedRow {
	return r.compared.add(inProject.Identity(), classValues(inSheet), classValues(inProject), blankClass, r.Has)
}

// cellFor returns the first cell that a row keeps a value in, if it has one.
func (r classReader) cellFor(row *Row, key string) (cell grid.Cell, has bool) {
	keys := []string{key}
	switch {
	case key == intervalKey && r.usesRate(row):
		keys = []string{rateKey}
	case r.isRoll(key) && r.usesRange(row):
		keys = []string{lowKey}
	case r.isRoll(key):
		keys = []string{damageKey, diceKey, DiceFields[0].Count}
	}
	if i := slices.IndexFunc(keys, r.Has); i >= 0 {
		return r.value(row, keys[i]).Cell, true
	}
	return grid.Cell{}, false
}

// isRoll reports whether a key is part of a roll. Its damage and dice may share cells, and so are one value.
func (r classReader) isRoll(key string) bool {
	return r.givesDice && (key == damageKey || key == diceKey)
}

// differences lists the changes from one class to another that a row has cells for.
func (r classReader) differences(row *Row, before, after project.Class) (differences []difference) {
	rollIsListed := false
	for _, change := range classChanges(before, after) {
		cell, has := r.cellFor(row, change.Key)
		if !has || r.isRoll(change.Key) && rollIsListed {
			continue
		}
		d := differenceIn(cell, change)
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
