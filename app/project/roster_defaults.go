package project

import "slices"

// newBonusMultiplier is that of a bonus which has just been added: enough to show in the odds.
const newBonusMultiplier = 1.25

// SuggestClass returns a class to add, with hit points and damage in the middle of the roster's.
func (r *Roster) SuggestClass() Class {
	if r.HasOwnRules() && len(r.Classes) > 0 {
		return r.typicalClass()
	}
	class := NewClass("New class", 100, 10, 0.8)
	for _, stat := range []Stat{HP, Damage} {
		limits := r.Limits.Of(stat)
		outgrown := slices.ContainsFunc(r.Classes, func(c Class) bool { return !c.Benched && r.HasLeftLimits(&c, stat) })
		if outgrown || !limits.IsSet() && len(r.Classes) > 0 {
			limits = r.SensibleLimits(stat)
		}
		if limits.IsSet() {
			*r.Field(stat).Ref(&class) = limits.Snap((limits.Min + limits.Max) / 2)
		}
	}
	return class
}

// typicalClass has the roster's median for each number and the first class's texts,
// so that the designer's formulas and tables have an answer for it.
func (r *Roster) typicalClass() Class {
	first := r.Classes[0].Clone()
	class := Class{Name: "New class", Own: first.Own, AttackType: first.AttackType, ArmourType: first.ArmourType}
	values := make([]float64, len(r.Classes))
	for _, field := range r.Fields() {
		for i := range r.Classes {
			values[i] = *field.Ref(&r.Classes[i])
		}
		slices.Sort(values)
		*field.Ref(&class) = values[len(values)/2]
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
	if measure := r.TargetedMeasure(); measure.IsToKill() {
		target.SetMeasure(measure)
	} else {
		target.SetMeasure(r.UsualMeasure())
	}
	if target.Measure == Win && len(r.Effects) > 0 {
		target.Tolerance = simulatedTolerance
	}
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
