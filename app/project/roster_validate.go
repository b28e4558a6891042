package project

import (
	"cmp"
	"errors"
	"fmt"

	"ballast/solver/combat"
)

// The most rows that a roster may have.
const (
	MaxClasses = 10_000
	maxBonuses = 20_000
	maxTargets = 20_000
)

func (r *Roster) validate(curves []Curve) error {
	if err := cmp.Or(
		checkFields(section("rules"), RuleFields, &r.Rules),
		checkStatLimits(section(""), &r.Limits),
		checkRows("class", r.Classes, MaxClasses, Class.RowName),
		checkCount("bonus", len(r.Bonuses), maxBonuses),
		checkCount("target", len(r.Targets), maxTargets),
	); err != nil {
		return err
	}
	names, identities := map[string]bool{}, map[string]bool{}
	for i := range r.Classes {
		c := &r.Classes[i]
		at := row("class", i, c.Name)
		if identities[c.Identity()] {
			return at.fault("id", fmt.Errorf("%q is used twice, as an id or as the name of a class without one", c.Identity()))
		}
		if err := c.validate(at, curves); err != nil {
			return err
		}
		names[c.Name], identities[c.Identity()] = true, true
	}
	known := func(name string) error {
		if name == "" || names[name] {
			return nil
		}
		return noSuch("class", name, Names(r.Classes))
	}
	for i := range r.Bonuses {
		if err := r.Bonuses[i].validate(row("bonus", i, ""), known); err != nil {
			return err
		}
	}
	for i := range r.Targets {
		if err := r.Targets[i].validate(row("target", i, ""), known); err != nil {
			return err
		}
	}
	return nil
}

func (c *Class) validate(at place, curves []Curve) error {
	if c.Curve != "" {
		if err := checkRefers("curve", curves, c.Curve); err != nil {
			return at.fault("curve", err)
		}
	}
	if _, _, err := combat.ParseDice(c.Dice); err != nil {
		return at.fault("dice", fmt.Errorf("cannot be read: %w", err))
	}
	return cmp.Or(
		checkFields(at, ClassFields, c),
		checkStatLimits(at, &c.Limits),
		at.fault("id", checkLine(c.ID)),
		at.fault("dice", checkLine(c.Dice)),
		at.fault("attack_type", checkLine(c.AttackType)),
		at.fault("armour_type", checkLine(c.ArmourType)),
		at.fault("notes", checkLength(c.Notes, MaxNotes)),
	)
}

func checkStatLimits(at place, limits *[StatCount]Limits) error {
	for stat, l := range limits {
		if !l.IsSet() {
			continue
		}
		if err := ClassFields[stat].CheckLimits(l); err != nil {
			return at.fault("limits."+ClassFields[stat].Key, err)
		}
	}
	return nil
}

func (b *Bonus) validate(at place, known func(class string) error) error {
	if (b.Attacker == "") == (b.AttackType == "") {
		return at.fault("attacker", errors.New("or attack_type must be given, but not both"))
	}
	if (b.Defender == "") == (b.ArmourType == "") {
		return at.fault("defender", errors.New("or armour_type must be given, but not both"))
	}
	return cmp.Or(
		at.fault("attacker", known(b.Attacker)),
		at.fault("defender", known(b.Defender)),
		at.fault("attack_type", checkLine(b.AttackType)),
		at.fault("armour_type", checkLine(b.ArmourType)),
		at.fault("multiplier", MultiplierField.Check(b.Multiplier)),
		at.fault("limits", MultiplierField.CheckLimits(b.Limits)),
	)
}

func (t *Target) validate(at place, known func(class string) error) error {
	if t.Class == "" {
		return at.fault("class", errors.New("must not be empty"))
	}
	if t.Class == t.Against {
		return at.fault("against", errors.New("must be another class"))
	}
	return cmp.Or(
		at.fault("class", known(t.Class)),
		at.fault("against", known(t.Against)),
		at.fault(Measures[t.Measure].Key, Measures[t.Measure].Check(t.Value)),
		at.fault("tolerance", t.Measure.Tolerance().Check(t.Tolerance)),
	)
}
