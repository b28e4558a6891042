package sheet

import (
	"fmt"
	"slices"

	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// DiceFields has the keys of the columns that hold dice as plain numbers, as
// engines want them: a pair for each size of die in a roll, the smallest first.
var DiceFields = []struct{ Count, Sides string }{{"dice_count", "dice_sides"}, {"dice2_count", "dice2_sides"}, {"dice3_count", "dice3_sides"}}

// DiceGroup is some dice of one size. The zero value is none.
type DiceGroup struct{ Count, Sides int }

// GroupDice counts the dice of each size, the smallest first.
func GroupDice(dice []int) (groups []DiceGroup) {
	for _, sides := range slices.Sorted(slices.Values(dice)) {
		if len(groups) == 0 || groups[len(groups)-1].Sides != sides {
			groups = append(groups, DiceGroup{Sides: sides})
		}
		groups[len(groups)-1].Count++
	}
	return groups
}

func diceColumns() (columns []Column) {
	for i, pair := range DiceFields {
		count := Column{Quantity: project.Quantity{Key: pair.Count, Label: "Number of dice", Max: 1000, Whole: true}, Type: Number, Rare: i > 0}
		sides := Column{Quantity: project.Quantity{Key: pair.Sides, Label: "Sides of a die", Max: 1e6, Whole: true}, Type: Number, Rare: i > 0}
		if i > 0 {
			count.Label, sides.Label = fmt.Sprint(count.Label, " ", i+1), fmt.Sprint(sides.Label, " ", i+1)
		}
		columns = append(columns, count, sides)
	}
	return columns
}

func (r classReader) hasDiceFields() bool { return r.Has(DiceFields[0].Count) }

func (r classReader) checkDiceFields() {
	for _, pair := range DiceFields {
		switch {
		case r.Has(pair.Count) && !r.Has(pair.Sides):
			r.add(failure(NoColumn, pair.Sides, SetColumn, "there is a number of dice, but no column for their sides"), r.heading(pair.Count).Cell.Ref)
		case r.Has(pair.Sides) && !r.Has(pair.Count):
			r.add(failure(NoColumn, pair.Count, SetColumn, "there are the sides of a die, but no column for the number of dice"), r.heading(pair.Sides).Cell.Ref)
		}
	}
}

// fieldDice returns the sides of each die that a row has in such columns.
func (r classReader) fieldDice(row *Row) (dice []int) {
	if !r.hasDiceFields() {
		return nil
	}
	for _, pair := range DiceFields {
		if sides := int(r.value(row, pair.Sides).Number); sides > 0 {
			dice = append(dice, slices.Repeat([]int{sides}, int(r.value(row, pair.Count).Number))...)
		}
	}
	return dice
}

func (u classUpdater) updateDiceFields(row *Row, whole roll, changes []Change) {
	r, groups := u.reader, GroupDice(whole.dice)
	var edits []grid.Edit
	fits := len(groups) <= len(DiceFields) && !r.usesRange(row) && r.value(row, diceKey).Text == ""
	put := func(key string, v float64) {
		if old := r.value(row, key); old.Number == v && len(old.Dice) == 0 {
			return
		}
		if fits = fits && r.Has(key); fits {
			edits = append(edits, r.speller(row, key).number(v))
		}
	}
	put(damageKey, whole.flat)
	groups = append(groups, make([]DiceGroup, len(DiceFields))...)
	for i, pair := range DiceFields {
		if put(pair.Count, float64(groups[i].Count)); groups[i].Count > 0 {
			put(pair.Sides, float64(groups[i].Sides))
		}
	}
	if fits {
		u.write(changes, edits...)
	} else {
		u.noCell(changes...)
	}
}
