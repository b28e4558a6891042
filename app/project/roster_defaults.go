package project

import "slices"

// newBonusMultiplier is that of a bonus which has just been added: enough to show in the odds.
const newBonusMultiplier = 1.25

// SuggestClass returns a class to add, with hit points and damage in the middle of the roster's.
func (r *Roster) SuggestClass() Class {
	class := NewClass("New class", 100, 10, 0.8)
	for _, stat := range []Stat{HP, Damage} {
		limits := r.Limits[stat]
		outgrown := slices.ContainsFunc(r.Classes, func(c Class) bool { return !c.Benched && r.HasLeftLimits(&c, stat) })
		if outgrown || !limits.IsSet() && len(r.Classes) > 0 {
			limits = r.SensibleLimits(stat)
		}
		if limits.IsSet() {
			*stat.Field().Ref(&class) = limits.Snap((limits.Min + limits.Max) / 2)
		}
	}
	return class
}

// SuggestBonus returns a bonus to add between two classes.
func SuggestBonus(attacker, defender string) Bonus {
	return Bonus{Attacker: attacker, Defender: defender, Multiplier: newBonusMultiplier}
}

// SuggestTarget returns a target to add for a class. It is against the opponent or, if
// that pair has a target, against the first class that has none with it, or else against all.
func (r *Roster) SuggestTarget(class, opponent string) Target {
	target := Target{Class: class, Value: Measures[Win].Default, Tolerance: DefaultTolerance}
	target.SetMeasure(r.UsualMeasure())
	for _, name := range append([]string{opponent}, Names(r.Classes)...) {
		taken := slices.ContainsFunc(r.Targets, func(t Target) bool {
			return t.Class == class && t.Against == name || t.Class == name && t.Against == class
		})
		if name != class && !taken && Index(r.Classes, name) >= 0 {
			target.Against = name
			break
		}
	}
	return target
}
