package sheet

import (
	"errors"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/solver/hexsim"
)

// The kinds of table of the tower-defence tool.
const (
	TurretKind = project.TurretTable
	CreepKind  = project.CreepTable
	WaveKind   = project.WaveTable
)

// list splits a list of headings.
func list(headings string) []string { return strings.Split(headings, ", ") }

var healthHeadings = list("health, max hp, max health, hp max, health points")

func turretKind() *Kind {
	r := record[project.Turret]{project.TurretFields, []trait[project.Turret]{
		{newColumn(Text, "hits", "Hits", list("targets, can hit, layers")...), func(t project.Turret) string { return strings.Join(t.Hits(), ", ") }, setHits},
		{newColumn(Text, "targeting", "Targeting", list("priority, target priority, aims at")...), func(t project.Turret) string { return project.Targetings[t.Targeting].Key }, setTargeting},
		{newColumn(Tag, "upgrades_to", "Upgrades to", list("upgrade, upgrades into")...), func(t project.Turret) string { return project.JoinNames(t.UpgradesTo) }, func(t *project.Turret, v Value) error {
			t.UpgradesTo = project.SplitNames(v.Text)
			return nil
		}},
		{newColumn(Tag, "attack_type", "Attack type", list("damage type, element")...), func(t project.Turret) string { return t.AttackType }, func(t *project.Turret, v Value) error {
			t.AttackType = v.Text
			return nil
		}},
	}}
	schema := &Schema{
		Kind: TurretKind, OwnSheet: "Turrets", OwnKeys: []string{NameKey, "price", "damage", "reload"},
		Columns: append([]Column{newColumn(Text, NameKey, "Name", list("turret, tower, turret name, tower name")...)}, r.columns(map[string][]string{
			"price":     list("cost, gold, gold cost, build cost, coins"),
			"damage":    list("attack, attack damage, damage per shot, damage per hit"),
			"reload":    list("cooldown, reload time, interval, attack interval, cd, s per shot"),
			"range":     list("attack range, reach, range tiles"),
			"splash":    list("splash radius, aoe, blast radius"),
			"slow":      list("slow amount, slowdown"),
			"slow_time": list("slow duration"),
			"burn":      list("damage over time, dot, dot dps, burn dps, poison, poison dps"),
			"burn_time": list("burn duration, dot duration, poison duration"),
		})...),
	}
	return namedRecord[project.Turret]{r, schema, func(d *project.Defence) *[]project.Turret { return &d.Turrets }, project.NewTurret, (*project.Defence).DeleteTurret}.kind("Turrets", "turret")
}

func setHits(t *project.Turret, v Value) error {
	t.Ground, t.Air = false, false
	for _, word := range words(v.Text) {
		switch word {
		case project.GroundLayer, "land":
			t.Ground = true
		case project.AirLayer, "flying":
			t.Air = true
		case "both", "all", "any":
			t.Ground, t.Air = true, true
		case "and", "only", "per": // The last is how words reads a slash.
		default:
			t.Ground, t.Air = false, false
			return errHits
		}
	}
	if !t.Ground && !t.Air {
		return errHits
	}
	return nil
}

var errHits = errors.New("must be ground, air or both")

func setTargeting(t *project.Turret, v Value) error {
	i := slices.IndexFunc(project.Targetings, func(c project.Choice) bool { return c.Key == fold(v.Text) })
	if i < 0 {
		return errors.New("must be first, last or strongest")
	}
	t.Targeting = hexsim.Targeting(i)
	return nil
}

func creepKind() *Kind {
	r := record[project.Creep]{project.CreepFields, []trait[project.Creep]{
		{newColumn(YesNo, "flying", "Flying", list("flies, flyer, air, is flying")...), func(c project.Creep) string { return yesOrNo(c.Flying) }, func(c *project.Creep, v Value) error {
			c.Flying = v.Yes
			return nil
		}},
		{newColumn(Tag, "armour_type", "Armour type", list("armor type, defence type")...), func(c project.Creep) string { return c.ArmourType }, func(c *project.Creep, v Value) error {
			c.ArmourType = v.Text
			return nil
		}},
		{newColumn(Tag, "splits_into", "Splits into", list("children, spawns on death")...), func(c project.Creep) string { return project.JoinNames(c.SplitsInto) }, func(c *project.Creep, v Value) error {
			c.SplitsInto = project.SplitNames(v.Text)
			return nil
		}},
	}}
	schema := &Schema{
		Kind: CreepKind, OwnSheet: "Creeps", OwnKeys: []string{NameKey, "hp", "speed", "armour"}, Signs: list("creep, creeps, lives, flying, leak"),
		Columns: append([]Column{newColumn(Text, NameKey, "Name", list("creep, creep name, enemy, monster, unit")...)}, r.columns(map[string][]string{
			"hp":           healthHeadings,
			"speed":        list("move speed, movement speed, tiles per s"),
			"armour":       list("defence, def, arm"),
			"lives":        list("lives lost, lives cost, leak cost, leak damage"),
			"bounty":       list("reward, gold, kill reward, gold per kill, coins per kill"),
			"regeneration": list("regen, hp regen, health regen"),
		})...),
	}
	return namedRecord[project.Creep]{r, schema, func(d *project.Defence) *[]project.Creep { return &d.Creeps }, project.NewCreep, (*project.Defence).DeleteCreep}.kind("Creeps", "creep")
}
