package project

import "slices"

// AttackTypes lists each attack type that a class or bonus names, in order of appearance.
func (r *Roster) AttackTypes() []string {
	return r.types(func(c *Class) string { return c.AttackType }, func(b *Bonus) string { return b.AttackType })
}

// ArmourTypes is [Roster.AttackTypes] for armour.
func (r *Roster) ArmourTypes() []string {
	return r.types(func(c *Class) string { return c.ArmourType }, func(b *Bonus) string { return b.ArmourType })
}

func (r *Roster) types(ofClass func(*Class) string, ofBonus func(*Bonus) string) []string {
	var types []string
	add := func(name string) {
		if name != "" && !slices.Contains(types, name) {
			types = append(types, name)
		}
	}
	for i := range r.Classes {
		add(ofClass(&r.Classes[i]))
	}
	for i := range r.Bonuses {
		add(ofBonus(&r.Bonuses[i]))
	}
	return types
}

// TypeBonus returns the multiplier of one attack type against one armour type.
func (r *Roster) TypeBonus(attack, armour string) float64 {
	product := 1.0
	for _, b := range r.Bonuses {
		if b.AttackType == attack && b.ArmourType == armour {
			product *= b.Multiplier
		}
	}
	return product
}

// SetTypeBonus leaves one bonus for the two types, or none if it would do nothing.
func (r *Roster) SetTypeBonus(attack, armour string, multiplier float64) {
	matches := func(b Bonus) bool { return b.AttackType == attack && b.ArmourType == armour }
	bonus, at := Bonus{AttackType: attack, ArmourType: armour}, slices.IndexFunc(r.Bonuses, matches)
	if at < 0 {
		at = len(r.Bonuses)
	} else {
		bonus = r.Bonuses[at]
	}
	r.Bonuses = slices.DeleteFunc(r.Bonuses, matches)
	if bonus.Multiplier = multiplier; multiplier != 1 || bonus.Limits.IsSet() {
		r.Bonuses = slices.Insert(r.Bonuses, at, bonus)
	}
}

// AllTypes lists the attack and the armour types of the classes and bonuses, and then those of the turrets and creeps.
func (d *Design) AllTypes() (attacks, armours []string) {
	attacks, armours = d.AttackTypes(), d.ArmourTypes()
	for _, t := range d.Turrets {
		if t.AttackType != "" && !slices.Contains(attacks, t.AttackType) {
			attacks = append(attacks, t.AttackType)
		}
	}
	for _, c := range d.Creeps {
		if c.ArmourType != "" && !slices.Contains(armours, c.ArmourType) {
			armours = append(armours, c.ArmourType)
		}
	}
	return attacks, armours
}
