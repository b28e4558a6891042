package sheet

import (
	"slices"

	"ballast/app/project"
	"ballast/solver/combat"
)

// The kinds of table that this package has a reader for.
const (
	ClassKind   = "classes"
	BonusKind   = "bonuses"
	MatchupKind = "matchups"
)

// The keys of the class columns that need more than copying.
const (
	damageKey   = "damage"
	intervalKey = "interval"
	diceKey     = "dice"
	lowKey      = "damage_min"
	highKey     = "damage_max"
	rateKey     = "attack_rate"
	curveKey    = "curve"
	inPlayKey   = "in_play"
)

// ClassSchema describes a table of classes.
var ClassSchema = classSchema()

func classSchema() *Schema {
	stats := numberColumns(project.ClassFields, map[string][]string{
		"hp":              list("health, max hp, max health, max hit points, hp max, health points, life, life points, hull"),
		damageKey:         list("attack damage, damage per hit, damage per shot, attack, attack power, ground attack, ground damage, melee damage, weapon damage, att, dam, power"),
		"accuracy":        list("hit chance, hit rate, hit, acc, chance to hit, to hit, hit probability, aim"),
		"crit_chance":     list("crit, crit rate, crit hit chance, crit hit rate, crit strike chance"),
		"crit_multiplier": list("crit x, crit multi, crit factor, crit damage multiplier"),
		"armour":          list("defence, def, arm, melee armour, physical armour"),
		"evasion":         list("dodge, dodge chance, dodge rate, evade, evade chance, evasion chance, eva"),
		intervalKey:       list("cooldown, attack cooldown, reload, reload time, cd, attack time, attack period, time between attacks, s per attack"),
		"delay":           list("attack delay, wind up, first attack delay"),
		"shots":           list("shots per attack, hits per attack, number of attacks, projectiles, pellets, burst"),
		"cost":            list("price, gold, gold cost, points"),
	})
	stats[project.Damage].Type = Roll
	stats[project.CritMultiplier].Doubtful, stats[project.CritMultiplier].Doubt = list("crit damage"), "150% is ×1.5, not an extra 150%"
	stats[project.Interval].Doubtful, stats[project.Interval].Doubt = list("attack speed"), "seconds between attacks, not attacks a second"

	low, high := stats[project.Damage], stats[project.Damage]
	low.Type, low.Key, low.Label, low.Headings = Number, lowKey, "Least damage", list("min damage, min attack, attack min, damage low, low damage")
	high.Type, high.Key, high.Label, high.Headings = Number, highKey, "Most damage", list("max damage, max attack, attack max, damage high, high damage")
	interval := stats[project.Interval]
	rate := Column{
		Quantity: project.Quantity{Key: rateKey, Label: "Attacks a second", Min: 1 / interval.Max, Max: 1 / interval.Min, Default: 1 / interval.Default},
		Type:     Number,
		Headings: list("attacks per s, attack per s, aps, shots per s, hits per s, attack speed per s, attack speed aps, attack speed hz, " +
			"attack speed attacks per s, attack speed hits per s, attack rate per s, fire rate per s, rate of fire per s"),
		Doubtful: list("fire rate, rate of fire, rof"), Doubt: "not seconds between attacks",
	}
	return &Schema{
		Kind: ClassKind,
		Columns: slices.Concat(
			[]Column{newColumn(Text, NameKey, "Name", list("class name, unit name, display name, unit, class, character, hero, monster, enemy, creature, ship, fighter, row name, key")...)},
			stats,
			[]Column{
				newColumn(Tag, diceKey, "Dice", list("damage dice, damage roll")...), low, high, rate,
				newColumn(Tag, attackTypeKey, "Attack type", "damage type"),
				newColumn(Tag, armourTypeKey, "Armour type", "defence type"),
				newColumn(Text, curveKey, "Curve", "damage curve"),
				newColumn(Prose, "notes", "Notes", list("note, comment, comments, description")...),
				newColumn(Text, idKey, "ID", list("class id, uid, guid")...),
				newColumn(YesNo, inPlayKey, "In play", list("enabled, active")...),
			},
			diceColumns()),
		OwnSheet: "Stats",
		OwnKeys:  []string{NameKey, "hp", damageKey, "accuracy"},
		Needs:    [][]string{{damageKey, diceKey, lowKey, curveKey, DiceFields[0].Count}},
		Declined: map[string]string{"AC": "armour class makes a unit harder to hit, and is not armour that comes off damage"},
	}
}

// classText is a class's member that holds text.
type classText struct {
	key string
	ref func(*project.Class) *string
}

var classTexts = []classText{
	{attackTypeKey, func(c *project.Class) *string { return &c.AttackType }},
	{armourTypeKey, func(c *project.Class) *string { return &c.ArmourType }},
	{curveKey, func(c *project.Class) *string { return &c.Curve }},
	{"notes", func(c *project.Class) *string { return &c.Notes }},
}

// classReader makes classes of a table's rows.
type classReader struct {
	*Table
	curves []project.Curve
	// givesDice is set if the sheet speaks of dice, so that a plain number means none.
	givesDice bool
	types     typeSpellings
}

func (s *Source) classReader(o Options, d project.Design) classReader {
	r := classReader{Table: s.table(ClassSchema, o), curves: d.Curves, types: spellingsIn(&d.Roster)}
	r.givesDice = r.Has(diceKey) || r.hasRange() || r.hasDiceFields() ||
		slices.ContainsFunc(r.Rows, func(row Row) bool { return len(r.Value(&row, damageKey).Dice) > 0 })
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
	return r.hasRange() && (!r.Has(damageKey) || r.Value(row, lowKey).State == Given || r.Value(row, highKey).State == Given)
}

// usesRate reports whether a row's interval comes from its attacks a second.
func (r classReader) usesRate(row *Row) bool {
	return r.Has(rateKey) && (!r.Has(intervalKey) || r.Value(row, intervalKey).State != Given && r.Value(row, rateKey).State == Given)
}

// apply gives c all that the row has, but for its name and id. It fails if the row cannot be read.
func (r classReader) apply(row *Row, c *project.Class) bool {
	if row.Bad() {
		return false
	}
	setNumbers(r.Table, row, project.ClassFields, c)
	if rate := r.Value(row, rateKey); r.usesRate(row) && rate.State != Blank {
		c.Interval = project.Tidy(1 / rate.Number)
	}
	if inPlay := r.Value(row, inPlayKey); inPlay.State == Given {
		c.Benched = !inPlay.Yes
	}
	for _, text := range classTexts {
		v := r.Value(row, text.key)
		if text.key == curveKey && v.Text != "" && project.Index(r.curves, v.Text) < 0 {
			r.gather(v.Text, warning(Unmatched, curveKey, NoRemedy, "the project has no curve %s, so it is left out", quote(v.Text)), v.Cell.Ref)
		} else if v.State != Blank || r.own && r.Has(text.key) {
			*text.ref(c) = r.respell(text.key, v)
		}
	}
	return r.applyDamage(row, c)
}

func (r classReader) applyDamage(row *Row, c *project.Class) bool {
	damage := r.Value(row, damageKey)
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
	dice, extra := combat.FormatDice(slices.Concat(damage.Dice, r.fieldDice(row))), r.Value(row, diceKey)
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
	low, high := r.Value(row, lowKey), r.Value(row, highKey)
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
