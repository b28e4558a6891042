package sheet

import (
	"slices"

	"ballast/app/project"
	"ballast/solver/combat"
)

// classReader makes classes of a table's rows.
type classReader struct {
	*Table
	classModel
	curves []project.Curve
	// givesDice is set if the sheet speaks of dice, so that a plain number means none.
	givesDice bool
	// givesVolleys and rollsShots are the same for damage such as "12x6", and for shots such as "1d3".
	givesVolleys, rollsShots bool
	types                    typeSpellings
	compared                 *comparison
}

func (s *Source) classReader(o Options, d project.Design, c *comparison) classReader {
	r := classReader{
		Table: s.table(ClassSchema, o, &d.Roster), classModel: modelOf(&d.Roster), curves: d.Curves,
		types: spellingsIn(&d.Roster), compared: c,
	}
	r.givesDice = r.Has(diceKey) || r.hasRange() || r.hasDiceFields() ||
		slices.ContainsFunc(r.Rows, func(row Row) bool { return len(r.value(&row, damageKey).Dice) > 0 })
	r.givesVolleys = slices.ContainsFunc(r.Rows, func(row Row) bool { return r.value(&row, damageKey).Shots > 0 })
	r.rollsShots = slices.ContainsFunc(r.Rows, func(row Row) bool { return len(r.value(&row, shotsKey).Dice) > 0 })
	switch {
	case r.hasRange() && r.Has(damageKey):
		r.add(warning(UnusedColumn, damageKey, SetColumn, "this damage counts only for rows without a least and a most damage"), r.heading(damageKey).Cell.Ref)
	case r.Has(lowKey) && !r.Has(highKey):
		r.add(failure(NoColumn, highKey, SetColumn, "there is a least damage but no most damage"), r.heading(lowKey).Cell.Ref)
	case r.Has(highKey) && !r.Has(lowKey):
		r.add(failure(NoColumn, lowKey, SetColumn, "there is a most damage but no least damage"), r.heading(highKey).Cell.Ref)
	}
	r.checkDiceFields()
	return r
}

func (r classReader) hasRange() bool { return r.Has(lowKey) && r.Has(highKey) }

// usesRange reports whether a row's damage comes from its least and most.
func (r classReader) usesRange(row *Row) bool {
	return r.hasRange() && (!r.Has(damageKey) || r.value(row, lowKey).State == Given || r.value(row, highKey).State == Given)
}

// apply gives c all that the row has, but for its name and id. It fails if the row cannot be read.
func (r classReader) apply(row *Row, c *project.Class) bool {
	if row.bad() {
		return false
	}
	setNumbers(r.Table, row, project.ClassFields, c)
	r.applyOwnStats(row, c)
	if inPlay := r.value(row, inPlayKey); inPlay.State == Given {
		c.Benched = !inPlay.Yes
	}
	c.Benched = c.Benched || row.isAside
	for _, text := range classTexts {
		v := r.value(row, text.key)
		if text.key == curveKey && v.Text != "" && project.Index(r.curves, v.Text) < 0 {
			r.gather(v.Text, warning(Unmatched, curveKey, NoRemedy, "the project has no curve %s, so it is left out", quote(v.Text)), v.Cell.Ref)
		} else if v.State != Blank || r.own && r.Has(text.key) {
			text.set(c, r.respell(text.key, v))
		}
	}
	return r.applyShots(row, c) && r.applyDamage(row, c)
}

func (r classReader) applyDamage(row *Row, c *project.Class) bool {
	damage := r.value(row, damageKey)
	if r.usesRange(row) {
		var ok bool
		if damage, ok = r.rangeOf(row); !ok {
			return false
		}
	}
	if damage.State != Blank {
		c.Damage = damage.Number
	}
	if !r.givesDice && damage.State != Blank && c.Dice != "" {
		r.gather("dice", warning(Filled, diceKey, NoRemedy, "the sheet has no dice, so the project's are kept and added to the damage, as with %s", quote(c.Name)), damage.Cell.Ref)
	}
	if !r.givesDice || damage.State == Blank && !r.Has(diceKey) && !r.hasDiceFields() {
		return true
	}
	dice, extra := combat.FormatDice(slices.Concat(damage.Dice, r.fieldDice(row))), r.value(row, diceKey)
	if dice != "" && extra.Text != "" {
		dice += "+"
	}
	dice += extra.Text
	if note, bad := cellFault(extra.Cell, dissect(extra.Cell, false).form == dateForm, r.column(diceKey)); bad {
		r.add(note, extra.Cell.Ref)
		return false
	}
	if _, _, err := combat.ParseDice(dice); err != nil {
		r.add(failure(Unreadable, diceKey, EditSheet, "%s cannot be read as dice: %v", quote(dice), err), extra.Cell.Ref)
		return false
	}
	if r.own || !sameDice(dice, c.Dice) {
		c.Dice = dice
	}
	return true
}

// applyShots gives c the shots that are written with its damage, or as dice.
func (r classReader) applyShots(row *Row, c *project.Class) bool {
	shots := r.value(row, shotsKey)
	if r.hasVolley(row) && r.value(row, damageKey).State == Given {
		shots = Value{Cell: r.value(row, damageKey).Cell, State: Given, Number: max(1, r.value(row, damageKey).Shots)}
	}
	if shots.State != Given {
		return true
	}
	groups := append(GroupDice(shots.Dice), DiceGroup{})
	c.Shots = shots.Number + float64(len(shots.Dice)) // The stat is the least that can be rolled.
	if err := r.column(shotsKey).Check(c.Shots); err != nil || len(groups) > 2 {
		r.add(failure(Unreadable, shotsKey, EditSheet, "%s cannot be read as shots: they must be from 1 to 100, with dice of one size",
			quote(shots.Cell.Text)), shots.Cell.Ref)
		return false
	}
	if r.rollsShots {
		*r.field(shotDiceKey).Ref(c), *r.field(shotSidesKey).Ref(c) = float64(groups[0].Count), float64(groups[0].Sides)
	}
	return true
}

// hasVolley reports whether a row's shots are in the cell of its damage.
func (r classReader) hasVolley(row *Row) bool {
	return r.givesVolleys && (r.value(row, damageKey).Shots > 0 || !r.Has(shotsKey))
}

// applyOwnStats gives c the row's value for each stat of the designer's own that the project has.
func (r classReader) applyOwnStats(row *Row, c *project.Class) {
	for i := range c.Own {
		h := r.ownHeading(c.Own[i].Key)
		if h < 0 || row.Values[h].State == Blank && !r.own {
			continue
		}
		if v := row.Values[h]; r.stats[i].Kind == project.TextStat {
			c.Own[i].Text = v.Text
		} else {
			c.Own[i].Number = v.Number
		}
	}
}

// rangeOf makes one roll of a row's least and most damage.
func (r classReader) rangeOf(row *Row) (Value, bool) {
	low, high := r.value(row, lowKey), r.value(row, highKey)
	if (low.State == Given) != (high.State == Given) || low.Number > high.Number {
		r.add(failure(OutOfRange, lowKey, EditSheet, "damage cannot run from %s to %s", quote(low.Cell.Text), quote(high.Cell.Text)), low.Cell.Ref, high.Cell.Ref)
		return low, false
	}
	between, exact := rollBetween(low.Number, high.Number)
	if !exact {
		r.gather("range", warning(Averaged, lowKey, NoRemedy, "no die rolls from %s to %s, so the mean is taken", low.Cell.Text, high.Cell.Text), low.Cell.Ref)
	}
	low.Number, low.Dice = between.flat, between.dice
	return low, true
}

// sameDice reports whether two texts are the same roll.
func sameDice(a, b string) bool {
	flatA, diceA, _ := combat.ParseDice(a) // Both have been checked.
	flatB, diceB, _ := combat.ParseDice(b)
	return flatA == flatB && combat.FormatDice(diceA) == combat.FormatDice(diceB)
}
