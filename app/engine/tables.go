package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ballast/app/game/volley"
	"ballast/app/project"
	"ballast/app/sheet"
	"ballast/solver"
	"ballast/solver/combat"
)

// Table is one of the things that an engine can be given.
type Table struct {
	Key, Label string

	row    string // what code calls one row: "Class"
	has    func(project.Design) bool
	fields func(project.Design) []Field
	// fill adds the rows, each with a value for every field.
	fill func(context.Context, project.Design, *records, solver.Progress) error
}

// IsCalled reports whether key is the table's, in the singular or plural and in any letter case.
func (t *Table) IsCalled(key string) bool {
	return strings.EqualFold(key, t.Key) || strings.EqualFold(key, t.row)
}

// Remembered returns how the table was last exported for an engine, or the defaults if it never was.
func (t *Table) Remembered(s project.Sheets, engine project.Engine) project.EngineExport {
	for _, e := range slices.Backward(s.Exports) {
		if e.Engine == engine && t.IsCalled(e.Table) {
			e.Table = t.Key
			return e
		}
	}
	return project.EngineExport{Engine: engine, Table: t.Key}
}

// DependsOnPlay reports whether the table has rows that are there only for classes that are not in play.
func (t *Table) DependsOnPlay(d project.Design) bool {
	shown := disclosed(d, project.EngineExport{})
	switch t.Key {
	case sheet.ClassKind:
		return len(shown.Classes) < len(d.Classes)
	case sheet.BonusKind:
		return len(shown.Bonuses) < len(d.Bonuses)
	}
	return t.Key == curvesKey && len(shown.Curves) < len(d.Curves)
}

const curvesKey = "curves"

var tables = []*Table{
	{sheet.ClassKind, "Classes", "Class", func(d project.Design) bool { return len(d.Classes) > 0 }, classFields, fillClasses},
	{sheet.BonusKind, "Bonuses", "Bonus", func(d project.Design) bool { return len(d.Bonuses) > 0 }, bonusFields, fillBonuses},
	{curvesKey, "Damage curves", "Curve", func(d project.Design) bool { return len(d.Curves) > 0 }, curveFields, fillCurves},
	{"duels", "Duels: when to fire", "Duel", func(d project.Design) bool { return len(d.Duels) > 0 }, duelFields, fillDuels},
	{"enemies", "Duels: easy to hard enemies", "Enemy", hasEnemies, enemyFields, fillEnemies},
	{sheet.WaveKind, "Waves", "Wave", hasWaves, waveFields, fillWaves},
	{sheet.TurretKind, "Turrets", "Turret", func(d project.Design) bool { return len(d.Turrets) > 0 }, turretFields, fillTurrets},
	{sheet.CreepKind, "Creeps", "Creep", func(d project.Design) bool { return len(d.Creeps) > 0 }, creepFields, fillCreeps},
	{levelsKey, "Levels", "Level", hasLevels, levelFields, fillLevels},
	{tilesKey, "Map tiles", "Tile", hasLevels, tileFields, fillTiles},
	{Key: towersKey, Label: "Tower defence: levels, maps, turrets, creeps and waves", row: towersKey, has: hasLevels},
}

var ownKinds = map[project.StatKind]kind{
	project.NumberStat: number, project.WholeStat: whole, project.PercentStat: number, project.TextStat: text,
}

func classFields(d project.Design) []Field {
	some := func(has func(project.Class) bool) bool { return slices.ContainsFunc(d.Classes, has) }
	stats, used := numberFields(project.ClassFields), d.UsedStats()
	for i := range stats {
		stats[i].Written = slices.Contains(used, project.Stat(stats[i].Key))
	}
	fields := append([]Field{field(text, nameKey, "Name")}, stats...)
	for i, pair := range sheet.DiceFields {
		rolled := some(func(c project.Class) bool {
			_, groups := rollOf(c)
			return len(groups) > i
		})
		for _, key := range []string{pair.Count, pair.Sides} {
			column := sheet.ClassSchema.Columns[sheet.ClassSchema.Index(key)]
			fields = append(fields, field(whole, key, column.Label).onlyIf(rolled))
		}
	}
	for _, own := range d.Stats {
		fields = append(fields, field(ownKinds[own.Kind], project.OwnFieldPrefix+own.Key, own.Title()).onlyIf(!d.IsRemark(own)))
	}
	return append(fields,
		field(text, "tags", "Tags").onlyIf(some(func(c project.Class) bool { return len(c.Tags) > 0 })),
		reference("curve", "Damage curve", curvesKey).onlyIf(some(func(c project.Class) bool { return c.Curve != "" })),
		field(text, "attack_type", "Attack type").onlyIf(some(func(c project.Class) bool { return c.AttackType != "" })),
		field(text, "armour_type", "Armour type").onlyIf(some(func(c project.Class) bool { return c.ArmourType != "" })),
		field(text, "id", "ID").onlyIf(false), field(text, notesKey, "Notes").onlyIf(false),
	)
}

// rollOf returns a class's damage, with any fixed part of its dice, and the dice.
func rollOf(c project.Class) (damage float64, groups []sheet.DiceGroup) {
	flat, dice, _ := combat.ParseDice(c.Dice) // A project's dice are valid.
	if flat == 0 {
		return c.Damage, sheet.GroupDice(dice)
	}
	return project.Tidy(c.Damage + flat), sheet.GroupDice(dice)
}

func fillClasses(_ context.Context, d project.Design, r *records, _ solver.Progress) error {
	for _, c := range d.Classes {
		var groups []sheet.DiceGroup
		if c.Damage, groups = rollOf(c); len(groups) > len(sheet.DiceFields) {
			return fmt.Errorf("class %q rolls %d sizes of die, and an engine's table has fields for %d", c.Name, len(groups), len(sheet.DiceFields))
		}
		var dice, own []value
		for _, g := range append(groups, make([]sheet.DiceGroup, len(sheet.DiceFields)-len(groups))...) {
			dice = append(dice, numbers(g.Count, g.Sides)...)
		}
		for i, stat := range d.Stats {
			if stat.Kind == project.TextStat {
				own = append(own, texts(c.Own[i].Text)...)
			} else {
				own = append(own, numbers(c.Own[i].Number)...)
			}
		}
		r.add(texts(c.Name), numbersOf(project.ClassFields, c), dice, own,
			texts(c.TagList(), c.Curve, c.AttackType, c.ArmourType, c.Identity(), c.Notes))
	}
	return nil
}

func bonusFields(project.Design) []Field {
	return []Field{
		reference("attacker", "Attacker", sheet.ClassKind), field(text, "attack_type", "Attack type"),
		reference("defender", "Defender", sheet.ClassKind), field(text, "armour_type", "Armour type"), field(number, "multiplier", "Multiplier"),
	}
}

func fillBonuses(_ context.Context, d project.Design, r *records, _ solver.Progress) error {
	for _, b := range d.Bonuses {
		r.add(texts(b.Attacker, b.AttackType, b.Defender, b.ArmourType), numbers(b.Multiplier))
	}
	return nil
}

func curveFields(project.Design) []Field {
	return []Field{
		field(text, "curve", "Curve"), field(whole, "hits", "Particles that hit"), field(number, "damage", "Damage"),
		field(number, "extra_damage", "What this hit adds"),
	}
}

func fillCurves(_ context.Context, d project.Design, r *records, _ solver.Progress) error {
	for _, c := range d.Curves {
		v, err := volley.New(c)
		if err != nil {
			return err
		}
		for hits, extra := range v.Extra() {
			r.add(texts(c.Name), numbers(hits), numbers(project.Tidy(v.Damage[hits]), project.Tidy(extra)))
		}
	}
	return nil
}
