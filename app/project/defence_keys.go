package project

import "slices"

// UnusedKeys lists the keys of a table, such as [TurretTable], that belong to rules which
// the design does not use. Tables and engine files leave those columns out.
func (d *Defence) UnusedKeys(table string) []string {
	var unused []string
	unless := func(used bool, keys ...string) {
		if !used {
			unused = append(unused, keys...)
		}
	}
	switch table {
	case TurretTable:
		some := func(has func(Turret) bool) bool { return slices.ContainsFunc(d.Turrets, has) }
		unless(some(func(t Turret) bool { return t.Burn > 0 || t.BurnTime > 0 }), "burn", "burn_time")
		unless(some(func(t Turret) bool { return t.AttackType != "" }), "attack_type")
	case CreepTable:
		some := func(has func(Creep) bool) bool { return slices.ContainsFunc(d.Creeps, has) }
		unless(some(func(c Creep) bool { return c.Bounty > 0 }), "bounty")
		unless(some(func(c Creep) bool { return c.Regeneration > 0 }), "regeneration")
		unless(some(func(c Creep) bool { return c.Heal > 0 }), "heal", "heal_range", "heal_reload")
		unless(some(func(c Creep) bool { return len(c.SplitsInto) > 0 }), "splits_into", "split_count")
		unless(some(func(c Creep) bool { return c.ArmourType != "" }), "armour_type")
	case WaveTable:
		some := func(has func(Level) bool) bool { return slices.ContainsFunc(d.Levels, has) }
		unless(some(func(l Level) bool { return len(l.Paths) > 1 }), "path")
		unless(some(Level.paysBonuses), BonusField.Key)
	}
	return unused
}

func (l Level) paysBonuses() bool {
	return slices.ContainsFunc(l.Waves, func(w Wave) bool { return w.Bonus > 0 })
}
