package sheet

import (
	"slices"

	"ballast/app/project"
	"ballast/solver/combat"
)

// classText is a class's member that holds text.
type classText struct {
	key string
	ref func(*project.Class) *string
}

var classTexts = []classText{
	{attackTypeKey, func(c *project.Class) *string { return &c.AttackType }},
	{armourTypeKey, func(c *project.Class) *string { return &c.ArmourType }},
	{curveKey, func(c *project.Class) *string { return &c.Curve }},
	{notesKey, func(c *project.Class) *string { return &c.Notes }},
}

// classReader makes classes of a table's rows.
type classReader struct {
	*Table
	curves []project.Curve
	// givesDice is set if the sheet speaks of dice, so that a plain number means none.
	givesDice bool
	types     typeSpellings
	compared  *comparison
}

func (s *Source) classReader(o Options, d project.Design, c *comparison) classReader {
	r := classReader{Table: s.table(ClassSchema, o), curves: d.Curves, types: spellingsIn(&d.Roster), compared: c}
	r.givesDice = r.Has(diceKey) || r.hasRange() || r.hasDiceFields() ||
		slices.ContainsFunc(r.Rows, func(row Row) bool { return len(r.value(&row, damageKey).Dice) > 0 })
	switch {
	case r.hasRange() && r.Has(damageKey):
		r.add(warning(UnusedColumn, damageKey, SetColumn, "this damage counts only for rows without a least and a most damage"), r.heading(damageKey).Cell.Ref)
	case r.Has(lowKey) && !r.Has(highKey):
		r.add(failure(NoColumn, highKey, SetColumn, "there is a least damage but no most damage"), r.heading(lowKey).Cell.Ref)
	case r.Has(highKey) && !r.Has(lowKey):
		r.add(failure(NoColumn, lowKey, SetColumn, "there is a most damage but no least damage"), r.heading(highKey).Cell.Ref)
	}
	r.checkDiceFields()
	if r.Has(rateKey) && r.Has(intervalKey) {
		r.add(warning(UnusedColumn, rateKey, SetColumn, "attacks a second count only for rows without an attack interval"), r.heading(rateKey).Cell.Ref)
	}
	return r
}

func (t *Table) heading(key string) Heading { return t.Headings[t.headingOf[t.Schema.Index(key)]] }

func (r classReader) hasRange() bool { return r.Has(lowKey) && r.Has(highKey) }

// usesRange reports whether a row's damage comes from its least and most.
func (r classReader) usesRange(row *Row) bool {
	return r.hasRange() && (!r.Has(damageKey) || r.value(row, lowKey).State == Given || r.value(row, highKey).State == Given)
}

// usesRate reports whether a row's interval comes from its attacks a second.
func (r classReader) usesRate(row *Row) bool {
	return r.Has(rateKey) && (!r.Has(intervalKey) || r.value(row, intervalKey).State != Given && r.value(row, rateKey).State == Given)
}

// apply gives c all that the row has, but for its name and id. It fails if the row cannot be read.
func (r classReader) apply(row *Row, c *project.Class) bool {
	if row.bad() {
		return false
	}
	setNumbers(r.Table, row, project.ClassFields, c)
	if rate := r.value(row, rateKey); r.usesRate(row) && rate.State != Blank {
		c.Interval = project.Tidy(1 / rate.Number)
	}
	if inPlay := r.value(row, inPlayKey); inPlay.State == Given {
		c.Benched = !inPlay.Yes
	}
	for _, text := range classTexts {
		v := r.value(row, text.key)
		if text.key == curveKey && v.Text != "" && project.Index(r.curves, v.Text) < 0 {
			r.gather(v.Text, warning(Unmatched, curveKey, NoRemedy, "the project has no curve %s, so it is left out", quote(v.Text)), v.Cell.Ref)
		} else if v.State != Blank || r.own && r.Has(text.key) {
			*text.ref(c) = r.respell(text.key, v)
		}
	}
	return r.applyDamage(row, c)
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

func (t *Table) column(key string) *Column { return &t.Schema.Columns[t.Schema.Index(key)] }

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
