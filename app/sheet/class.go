package sheet

import (
	"slices"

	"ballast/app/project"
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
	notesKey    = "notes"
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
	column := func(stat project.Stat) *Column {
		return &stats[slices.IndexFunc(stats, func(c Column) bool { return c.Key == string(stat) })]
	}
	column(project.Damage).Type = Roll
	column(project.CritMultiplier).Doubtful, column(project.CritMultiplier).Doubt = list("crit damage"), "150% is ×1.5, not an extra 150%"
	column(project.Interval).Doubtful, column(project.Interval).Doubt = list("attack speed"), "seconds between attacks, not attacks a second"

	low, high := *column(project.Damage), *column(project.Damage)
	low.Type, low.Key, low.Label, low.Headings = Number, lowKey, "Least damage", list("min damage, min attack, attack min, damage low, low damage")
	high.Type, high.Key, high.Label, high.Headings = Number, highKey, "Most damage", list("max damage, max attack, attack max, damage high, high damage")
	interval := *column(project.Interval)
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
				newColumn(Prose, notesKey, "Notes", list("note, comment, comments, description")...),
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
