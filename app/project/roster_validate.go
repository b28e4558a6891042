package project

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ballast/solver/combat"
)

// The most rows that a roster may have.
const (
	MaxClasses = 10_000
	maxBonuses = 20_000
	maxTargets = 20_000
	maxTags    = 100 // of one class
)

func (r *Roster) validate(curves []Curve) error {
	if err := cmp.Or(
		checkFields(section("rules"), RuleFields, &r.Rules),
		checkFields(section("rules"), []Field[Rules]{TimeLimitField}, &r.Rules),
		r.validateOwnRules(),
		r.checkStatLimits(section(""), r.Limits),
		checkRows("class", r.Classes, MaxClasses, Class.RowName),
		checkCount("bonus", len(r.Bonuses), maxBonuses),
		checkCount("target", len(r.Targets), maxTargets),
	); err != nil {
		return err
	}
	fields := r.Fields()
	names, identities := map[string]bool{}, map[string]bool{}
	for i := range r.Classes {
		c := &r.Classes[i]
		at := row("class", i, c.Name)
		if identities[c.Identity()] {
			return at.fault("id", fmt.Errorf("%q is used twice, as an id or as the name of a class without one", c.Identity()))
		}
		if err := r.validateClass(at, c, fields, curves); err != nil {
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
	if err := r.validateEncounters(known); err != nil {
		return err
	}
	for i := range r.Targets {
		if err := r.validateTarget(row("target", i, ""), &r.Targets[i], known); err != nil {
			return err
		}
	}
	return r.validateSteering(known)
}

func (r *Roster) validateClass(at place, c *Class, fields []Field[Class], curves []Curve) error {
	if c.Curve != "" {
		if err := checkRefers("curve", curves, c.Curve); err != nil {
			return at.fault("curve", err)
		}
	}
	if _, _, err := combat.ParseDice(c.Dice); err != nil {
		return at.fault("dice", fmt.Errorf("cannot be read: %w", err))
	}
	return cmp.Or(
		checkFields(at, fields[:len(ClassFields)], c),
		r.checkOwnValues(at, c, fields[len(ClassFields):]),
		r.checkStatLimits(at, c.Limits),
		r.checkLocks(at, c),
		at.fault("tags", checkTags(c.Tags)),
		at.fault("id", checkLine(c.ID)),
		at.fault("dice", checkLine(c.Dice)),
		at.fault("attack_type", checkLine(c.AttackType)),
		at.fault("armour_type", checkLine(c.ArmourType)),
		at.fault("notes", checkLength(c.Notes, MaxNotes)),
	)
}

// checkOwnValues takes the fields of the designer's own number stats.
func (r *Roster) checkOwnValues(at place, c *Class, fields []Field[Class]) error {
	if !slices.EqualFunc(c.Own, r.Stats, func(v OwnValue, s OwnStat) bool { return v.Key == s.Key }) {
		return at.fault("stats", errors.New("must have one value for each stat of the project"))
	}
	for i := range fields {
		if err := fields[i].Check(*fields[i].Ref(c)); err != nil {
			return at.fault("stats."+fields[i].Key, err)
		}
	}
	for _, value := range c.Own {
		if err := checkOwnText(value.Text); err != nil {
			return at.fault("stats."+value.Key, err)
		}
	}
	return nil
}

var errNoSuchStat = errors.New("names no number stat of this project")

func (r *Roster) checkStatLimits(at place, limits ByStat[Limits]) error {
	for stat, l := range limits.All() {
		err := errNoSuchStat
		if r.HasStat(stat) {
			err = r.Field(stat).CheckLimits(l)
		}
		if err != nil {
			return at.fault("limits."+string(stat), err)
		}
	}
	return nil
}

func (r *Roster) checkLocks(at place, c *Class) error {
	for stat := range c.Locked.All() {
		if !r.HasStat(stat) {
			return at.fault("locked", fmt.Errorf("%q %w", stat, errNoSuchStat))
		}
	}
	return nil
}

func checkTags(tags []string) error {
	if len(tags) > maxTags {
		return fmt.Errorf("must not be more than %d", maxTags)
	}
	for _, tag := range tags {
		if strings.TrimSpace(tag) == "" {
			return errors.New("must not be empty")
		}
		if err := checkLine(tag); err != nil {
			return err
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
