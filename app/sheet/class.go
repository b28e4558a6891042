package sheet

import (
	"slices"

	"ballast/app/project"
)

// The kinds of table that this package has a reader for.
const (
	ClassKind   = project.ClassTable
	BonusKind   = "bonuses"
	MatchupKind = "matchups"
)

// The keys of the class columns that need more than copying.
const (
	hpKey          = "hp"
	damageKey      = "damage"
	intervalKey    = "interval"
	shotsKey       = "shots"
	diceKey        = "dice"
	lowKey         = "damage_min"
	highKey        = "damage_max"
	hitRollKey     = "hit_roll"
	curveKey       = "curve"
	notesKey       = "notes"
	tagsKey        = "tags"
	inPlayKey      = "in_play"
	armourShareKey = "armour_share"
	magazineKey    = "magazine"
	reloadKey      = "reload"
	framesKey      = "frames"
	rpmKey         = "rpm"
)

// dieSides is the size of the die that a tabletop's "3+" is rolled with.
const dieSides = 6

// ClassSchema describes a table of classes.
var ClassSchema = classSchema()

func classSchema() *Schema {
	s := &Schema{
		Kind: ClassKind, MostRows: project.MaxClasses, OwnSheet: "Stats", OwnKeys: []string{NameKey, hpKey, damageKey, "accuracy"},
		Tells:   [][]string{{hpKey}, {damageKey, diceKey, lowKey, curveKey, DiceFields[0].Count}},
		Columns: append([]Column{nameColumn()}, numberColumns(project.ClassFields)...),
	}
	damage, shots := s.column(damageKey), s.column(shotsKey)
	damage.Type, damage.volleys, damage.weigh = Roll, damageFirst, weighDamage
	shots.Type, shots.beside, shots.symbols = Roll, hitRollKey, map[string]int{"x": 0, "×": 0}
	shots.weigh, damage.beside, s.column(hpKey).beside = weighShots, hitRollKey, hitRollKey // A tabletop's profile has A, D and W.
	s.column("accuracy").weigh = weighChance(0.25, 0.4)
	s.column("evasion").weigh = weighChance(0, 2)
	s.column("crit_chance").weigh = weighChance(0, 2)
	s.column("crit_multiplier").weigh = weighCritMultiplier
	s.column("delay").weigh = weighInterval
	for key, phrase := range map[string]string{
		"accuracy": "The chance to hit", "evasion": "The chance to dodge", "crit_chance": "The chance of a critical hit",
		"crit_multiplier": "What a critical hit multiplies damage by", "armour": "Armour that is subtracted from each hit",
		"delay": "Seconds before the first attack", damageKey: "Damage, and then the number of shots",
	} {
		s.column(key).phrase = phrase
	}
	s.Columns = slices.Concat(s.Columns, paceColumns(s.column(intervalKey)), otherForms(s), ruleColumns(),
		[]Column{
			newColumn(Tag, diceKey, "Dice"), newColumn(Tag, attackTypeKey, "Attack type"), newColumn(Tag, armourTypeKey, "Armour type"),
			newColumn(Text, curveKey, "Curve"), newColumn(Prose, notesKey, "Notes"), newColumn(Prose, tagsKey, "Tags"),
			newColumn(Text, idKey, "ID"), newColumn(YesNo, inPlayKey, "In play"),
		},
		diceColumns())
	s.column(diceKey).weigh = weighDice
	return s
}

// paceColumns readies the column of the time between attacks, and returns the rates that give it too.
func paceColumns(interval *Column) []Column {
	interval.weigh, interval.phrase = weighPaceInSeconds, "Seconds between attacks"
	rate := rateOf(interval.Quantity, "attack_rate", "Attacks a second", 1)
	rate.symbols = map[string]int{"/s": 0, "hz": 0, "aps": 0, "x": 0, "×": 0}
	rate.weigh = weighRate(project.Limits{Min: 0.35, Max: 25}, project.Limits{Max: 100})
	rpm := rateOf(interval.Quantity, rpmKey, "Rounds a minute", 60)
	rpm.symbols = map[string]int{"rpm": 0, "/min": 0}
	rpm.weigh = weighRate(project.Limits{Min: 60, Max: 1e4}, project.Limits{Min: 20, Max: 1e5})
	return []Column{rate, rpm, framesOf(interval.Quantity, "Frames between attacks")}
}

// framesOf returns the meaning of a column that gives a time in frames.
func framesOf(time project.Quantity, label string) Column {
	const frameRate = 60
	frames := formOf(time, project.Quantity{Key: framesKey, Label: label, Min: time.Min * frameRate, Max: time.Max * frameRate},
		func(count float64) float64 { return count / frameRate }, func(seconds float64) float64 { return seconds * frameRate })
	frames.symbols, frames.weigh, frames.phrase = map[string]int{"f": 0, "frames": 0}, weighFrames, label+", at 60 a second"
	return frames
}

// rateOf returns the meaning of a column that says how often in so many seconds a time comes round.
// The time is not rounded, so that 18 attacks at 18 a second take just as long as 10 at 10.
func rateOf(time project.Quantity, key, label string, seconds float64) Column {
	invert := func(v float64) float64 { return seconds / v }
	return formOf(time, project.Quantity{Key: key, Label: label, Min: seconds / time.Max, Max: seconds / max(time.Min, 0.001)}, invert, invert)
}

// bonusOf returns the meaning of a column that gives a multiplier by what it adds: +50% is ×1.5.
func bonusOf(stat project.Quantity, key, label string) Column {
	return formOf(stat, project.Quantity{Key: key, Label: label, Unit: project.Percent, Min: -1, Max: 99},
		func(extra float64) float64 { return project.Tidy(1 + extra) }, func(times float64) float64 { return times - 1 })
}

// otherForms returns the further ways in which sheets write hit points, damage, accuracy and critical hits.
func otherForms(s *Schema) []Column {
	damage := s.column(damageKey).Quantity
	low, high := Column{Quantity: damage, Type: Number, beside: highKey}, Column{Quantity: damage, Type: Number, beside: lowKey}
	low.Key, low.Label, high.Key, high.Label = lowKey, "Least damage", highKey, "Most damage"

	volley := formOf(damage, damage, unchanged, unchanged)
	volley.Key, volley.Label, volley.phrase = "shots_damage", "Shots × damage", "The number of shots, and then the damage"
	volley.Type, volley.volleys, volley.weigh = Roll, shotsFirst, weighShotsFirst

	hitRoll := formOf(s.column("accuracy").Quantity, project.Quantity{Key: hitRollKey, Label: "Roll to hit", Min: 1, Max: dieSides + 1, Whole: true},
		func(least float64) float64 { return (dieSides + 1 - least) / dieSides }, func(chance float64) float64 { return dieSides + 1 - dieSides*chance })
	hitRoll.symbols, hitRoll.weigh, hitRoll.phrase = map[string]int{"+": 0}, weighHitRoll, "The least roll of a six-sided die that hits"

	bonus := bonusOf(s.column("crit_multiplier").Quantity, "crit_bonus", "Crit bonus")
	bonus.weigh, bonus.phrase = weighCritBonus, "The extra damage of a critical hit"
	miss := formOf(s.column("accuracy").Quantity, project.Quantity{Key: "miss_chance", Label: "Miss chance", Unit: project.Percent, Max: 1}, complement, complement)
	return []Column{low, high, volley, hitRoll, bonus, miss, lowEndOf(s.column(hpKey))}
}

// ruleColumns returns the meanings that no built-in stat holds. Each becomes a stat of the designer's own, with a formula.
func ruleColumns() []Column {
	return []Column{
		{
			Quantity: project.Quantity{Key: armourShareKey, Label: "Armour share", Unit: project.Percent, Min: -10, Max: 1},
			Type:     Number, Own: true, weigh: weighShare, phrase: "The share of each hit that armour takes off",
		},
		{
			Quantity: project.Quantity{Key: magazineKey, Label: "Magazine", Max: 1e6, Whole: true},
			Type:     Number, Own: true, weigh: weighMagazine, beside: reloadKey,
		},
		{
			Quantity: project.Quantity{Key: reloadKey, Label: "Magazine reload", Unit: project.Seconds, Max: 3600},
			Type:     Number, Own: true, beside: magazineKey, phrase: "The pause when the magazine is empty",
		},
	}
}
