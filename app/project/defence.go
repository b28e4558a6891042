package project

import (
	"cmp"
	"fmt"
	"slices"

	"ballast/solver/tower"
)

// The most rows that the tower-defence tool takes.
const (
	maxTurrets    = tower.MaxTurrets
	MaxCreepKinds = 1000
	MaxLevels     = 200
	MaxWaves      = tower.MaxWaves // in a level
	maxGroups     = 100            // in a wave
	maxBuildOrder = 1000
)

// Defence is the input of the tower-defence tool. Its units are seconds and tiles.
type Defence struct {
	Turrets []Turret
	Creeps  []Creep
	Levels  []Level
}

func (d Defence) clone() Defence {
	d.Turrets = cloneEach(d.Turrets, Turret.clone)
	d.Creeps = cloneEach(d.Creeps, Creep.clone)
	d.Levels = cloneEach(d.Levels, Level.Clone)
	return d
}

func (d *Defence) validate() error {
	err := cmp.Or(
		checkRows("turret", d.Turrets, maxTurrets, Turret.RowName),
		checkRows("creep", d.Creeps, MaxCreepKinds, Creep.RowName),
		checkRows("level", d.Levels, MaxLevels, Level.RowName),
	)
	for i := 0; err == nil && i < len(d.Turrets); i++ {
		err = d.Turrets[i].validate(row("turret", i, d.Turrets[i].Name), d.Turrets)
	}
	for i := 0; err == nil && i < len(d.Creeps); i++ {
		err = d.Creeps[i].validate(row("creep", i, d.Creeps[i].Name), d.Creeps)
	}
	if err != nil {
		return err
	}
	offspring, err := countOffspring(d.Creeps)
	for i := 0; err == nil && i < len(d.Levels); i++ {
		err = d.Levels[i].validate(row("level", i, d.Levels[i].Name), d, offspring)
	}
	return err
}

// checkEachRefersOnce refuses a name that no row has, and one that is listed twice.
func checkEachRefersOnce[T Named](kind string, rows []T, names []string) error {
	for i, name := range names {
		if err := checkRefers(kind, rows, name); err != nil {
			return err
		}
		if slices.Contains(names[:i], name) {
			return fmt.Errorf("names %q twice", name)
		}
	}
	return nil
}

func pointersTo(names []string) []*string {
	pointers := make([]*string, len(names))
	for i := range names {
		pointers[i] = &names[i]
	}
	return pointers
}

// without returns names less one, and nil if none is left.
func without(names []string, name string) []string {
	names = slices.DeleteFunc(names, func(n string) bool { return n == name })
	if len(names) == 0 {
		return nil
	}
	return names
}

// TurretReferences points at every place where a turret is named, but for its own row.
func (d *Defence) TurretReferences() []*string {
	var references []*string
	for i := range d.Turrets {
		references = append(references, pointersTo(d.Turrets[i].UpgradesTo)...)
	}
	for i := range d.Levels {
		l := &d.Levels[i]
		for k := range l.Towers {
			references = append(references, &l.Towers[k].Turret)
		}
		references = append(references, pointersTo(l.Plan.Order)...)
		references = append(references, pointersTo(l.Turrets)...)
	}
	return slices.DeleteFunc(references, func(name *string) bool { return *name == "" })
}

// CreepReferences is [Defence.TurretReferences] for creeps.
func (d *Defence) CreepReferences() []*string {
	var references []*string
	for i := range d.Creeps {
		references = append(references, pointersTo(d.Creeps[i].SplitsInto)...)
	}
	for i := range d.Levels {
		l := &d.Levels[i]
		references = append(references, &l.Plan.Creep)
		for _, wave := range l.Waves {
			for k := range wave.Groups {
				references = append(references, &wave.Groups[k].Creep)
			}
		}
	}
	return slices.DeleteFunc(references, func(name *string) bool { return *name == "" })
}

// RenameTurret renames turret i and all that refers to it.
func (d *Defence) RenameTurret(i int, name string) {
	repoint(d.TurretReferences(), d.Turrets[i].Name, name)
	d.Turrets[i].Name = name
}

// RenameCreep renames creep i and all that refers to it.
func (d *Defence) RenameCreep(i int, name string) {
	repoint(d.CreepReferences(), d.Creeps[i].Name, name)
	d.Creeps[i].Name = name
}

func repoint(references []*string, from, to string) {
	for _, reference := range references {
		if *reference == from {
			*reference = to
		}
	}
}

// DeleteTurret removes turret i, and takes it off every level and build order.
// A tier that led to it now leads to the tiers that came after it. A level that
// allowed no other turret is left invalid, since no list at all would allow every one.
func (d *Defence) DeleteTurret(i int) {
	name, after := d.Turrets[i].Name, d.Turrets[i].UpgradesTo
	d.Turrets = slices.Delete(d.Turrets, i, i+1)
	for k := range d.Turrets {
		if before := &d.Turrets[k]; slices.Contains(before.UpgradesTo, name) {
			before.SetUpgrade(name, false)
			for _, tier := range after {
				before.SetUpgrade(tier, tier != before.Name)
			}
		}
	}
	for k := range d.Levels {
		l := &d.Levels[k]
		l.Towers = slices.DeleteFunc(l.Towers, func(t Tower) bool { return t.Turret == name })
		l.Plan.Order = slices.DeleteFunc(l.Plan.Order, func(n string) bool { return n == name })
		if l.Turrets = slices.DeleteFunc(l.Turrets, func(n string) bool { return n == name }); len(d.Turrets) == 0 {
			l.Turrets = nil
		}
	}
}

// CheckTurretSpare returns an error if a level allows no turret but turret i, which therefore cannot be deleted.
func (d *Defence) CheckTurretSpare(i int) error {
	for _, l := range d.Levels {
		if len(d.Turrets) > 1 && slices.Equal(l.Turrets, []string{d.Turrets[i].Name}) {
			return fmt.Errorf("is the only turret that %s allows; allow another on its Level tab first", l.Name)
		}
	}
	return nil
}

// DeleteCreep removes creep i with its groups, and each wave that had no others.
func (d *Defence) DeleteCreep(i int) {
	name := d.Creeps[i].Name
	d.Creeps = slices.Delete(d.Creeps, i, i+1)
	for k := range d.Creeps {
		d.Creeps[k].SplitsInto = without(d.Creeps[k].SplitsInto, name)
	}
	for k := range d.Levels {
		var kept []Wave
		for _, wave := range d.Levels[k].Waves {
			had := len(wave.Groups)
			wave.Groups = slices.DeleteFunc(wave.Groups, func(g Group) bool { return g.Creep == name })
			if len(wave.Groups) > 0 || had == 0 {
				kept = append(kept, wave)
			}
		}
		d.Levels[k].Waves = kept
	}
	repoint(d.CreepReferences(), name, "")
}

// TowerBonuses returns a new list of the bonuses that some turret deals to some creep.
func (d *Design) TowerBonuses() (bonuses []Bonus) {
	for _, b := range d.Bonuses {
		if d.DealsAndTakes(b) {
			bonuses = append(bonuses, b)
		}
	}
	return bonuses
}

// DealsAndTakes reports whether a bonus applies to some turret against some creep.
func (d *Defence) DealsAndTakes(b Bonus) bool {
	dealt := slices.ContainsFunc(d.Turrets, func(t Turret) bool { return t.AttackType == b.AttackType })
	taken := slices.ContainsFunc(d.Creeps, func(c Creep) bool { return c.ArmourType == b.ArmourType })
	return b.AttackType != "" && b.ArmourType != "" && dealt && taken
}
