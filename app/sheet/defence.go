package sheet

import (
	"errors"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/solver/hexsim"
	"ballast/solver/tower"
)

// The kinds of table of the tower-defence tool.
const (
	TurretKind = project.TurretTable
	CreepKind  = project.CreepTable
	WaveKind   = project.WaveTable
)

func turretKind() *Kind {
	r := record[project.Turret]{project.TurretFields, []trait[project.Turret]{
		{newColumn(Text, "hits", "Hits"), func(t project.Turret) string { return strings.Join(t.Hits(), ", ") }, setHits},
		{newColumn(Text, "targeting", "Targeting"), func(t project.Turret) string { return project.Targetings[t.Targeting].Key }, setTargeting},
		{newColumn(Tag, "upgrades_to", "Upgrades to"), func(t project.Turret) string { return project.JoinNames(t.UpgradesTo) }, func(t *project.Turret, v Value) error {
			t.UpgradesTo = project.SplitNames(v.Text)
			return nil
		}},
		{newColumn(Tag, "attack_type", "Attack type"), func(t project.Turret) string { return t.AttackType }, func(t *project.Turret, v Value) error {
			t.AttackType = v.Text
			return nil
		}},
		layerTrait("hits_air", "Hits air", func(t *project.Turret) *bool { return &t.Air }),
		layerTrait("hits_ground", "Hits ground", func(t *project.Turret) *bool { return &t.Ground }),
	}, func(t *project.Turret) *project.OwnCells { return &t.Own }}
	schema := &Schema{
		Kind: TurretKind, MostRows: tower.MaxTurrets, OwnSheet: "Turrets", OwnKeys: []string{NameKey, priceKey, damageKey, reloadKey},
		Tells: [][]string{{damageKey}}, Columns: append([]Column{nameColumn()}, r.columns()...),
	}
	measureInTiles(schema, "range", "splash")
	schema.column("burn").symbols = map[string]int{"/s": 0}
	schema.column(priceKey).phrase = "The total, with all that was paid before"
	price := schema.column(priceKey).Quantity
	step := formOf(price, price, unchanged, unchanged)
	step.Key, step.Label, step.phrase, step.rounds = stepPriceKey, "Price of the step", "The price of that upgrade alone", true
	slowFactor := formOf(schema.column("slow").Quantity, project.Quantity{Key: "slow_factor", Label: "Speed when slowed", Unit: project.Times, Min: 0.01, Max: 1}, complement, complement)
	slowFactor.weigh = weighSlowFactor
	schema.Columns = slices.Concat(schema.Columns, paceColumns(schema.column(reloadKey)), []Column{step, slowFactor, lowEndOf(schema.column(damageKey))})
	return namedRecord[project.Turret]{
		record: r, schema: schema, list: func(d *project.Defence) *[]project.Turret { return &d.Turrets },
		fresh: project.NewTurret, remove: (*project.Defence).DeleteTurret, asWritten: pricesAsWritten, finish: finishTurrets, complete: completeTurret,
		onlyStandIn: (*project.Defence).HasOnlyStandInTurret,
	}.kind("Turrets", "turret")
}

// layerTrait is a column of yes and no for one of the layers that a turret may hit.
func layerTrait(key, label string, hits func(*project.Turret) *bool) trait[project.Turret] {
	column := newColumn(YesNo, key, label)
	column.partOf = "hits"
	return trait[project.Turret]{column, func(t project.Turret) string { return yesOrNo(*hits(&t)) }, func(t *project.Turret, v Value) error {
		*hits(t) = v.Yes
		return nil
	}}
}

// usualEffectTime is how many seconds a slow or a burn lasts if the sheet does not say.
const usualEffectTime = 2

// completeTurret gives a time to a slow or a burn that has none, and so would do nothing.
// One that hits no layer is a support, which keeps the ground.
func completeTurret(t *Table, row *Row, turret *project.Turret) {
	turret.Ground = turret.Ground || !turret.Air
	for _, effect := range []struct {
		key, timeKey string
		amount       float64
		time         *float64
	}{{"slow", "slow_time", turret.Slow, &turret.SlowTime}, {"burn", "burn_time", turret.Burn, &turret.BurnTime}} {
		given := t.value(row, effect.key)
		if effect.amount == 0 || *effect.time > 0 || given.State != Given {
			continue
		}
		*effect.time = usualEffectTime
		filled, remedy := t.column(effect.timeKey).Quantity, NoRemedy
		if filled.Default = usualEffectTime; !t.Has(effect.timeKey) {
			remedy = SetFill
		}
		if remedy == SetFill && !slices.ContainsFunc(t.Filled, func(q project.Quantity) bool { return q.Key == filled.Key }) {
			t.Filled = append(t.Filled, filled)
		}
		t.gather("time", warning(NoColumn, effect.timeKey, remedy, "the sheet does not say how long a %s lasts, so it gets the default of %s",
			effect.key, filled.Format(usualEffectTime)), given.Cell.Ref)
	}
}

// measureInTiles marks a schema's distances.
func measureInTiles(s *Schema, keys ...string) {
	for _, key := range keys {
		c := s.column(key)
		c.inTiles, c.symbols = true, map[string]int{"px": 0, "tile": 0, "tiles": 0, "m": 0, million: 0, "/s": 0}
	}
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
		{newColumn(YesNo, "flying", "Flying"), func(c project.Creep) string { return yesOrNo(c.Flying) }, func(c *project.Creep, v Value) error {
			c.Flying = v.Yes
			return nil
		}},
		{newColumn(Tag, "armour_type", "Armour type"), func(c project.Creep) string { return c.ArmourType }, func(c *project.Creep, v Value) error {
			c.ArmourType = v.Text
			return nil
		}},
		{newColumn(Tag, "splits_into", "Splits into"), func(c project.Creep) string { return project.JoinNames(c.SplitsInto) }, func(c *project.Creep, v Value) error {
			c.SplitsInto = project.SplitNames(v.Text)
			return nil
		}},
	}, func(c *project.Creep) *project.OwnCells { return &c.Own }}
	schema := &Schema{
		Kind: CreepKind, MostRows: project.MaxCreepKinds, OwnSheet: "Creeps", OwnKeys: []string{NameKey, hpKey, "speed", "armour"},
		Tells: [][]string{{hpKey}, {"speed"}}, Columns: append([]Column{nameColumn()}, r.columns()...),
	}
	measureInTiles(schema, "speed", "heal_range")
	schema.column("regeneration").symbols = map[string]int{"/s": 0}
	schema.column("armour").weigh = weighFlatArmour
	schema.Columns = append(schema.Columns, lowEndOf(schema.column(hpKey)))
	return namedRecord[project.Creep]{
		record: r, schema: schema, list: func(d *project.Defence) *[]project.Creep { return &d.Creeps },
		fresh: project.NewCreep, remove: (*project.Defence).DeleteCreep, onlyStandIn: (*project.Defence).HasOnlyStandInCreep,
	}.kind("Creeps", "creep")
}
