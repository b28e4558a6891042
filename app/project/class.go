package project

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ballast/solver/combat"
)

// Class is a kind of fighter.
type Class struct {
	// ID is empty until the class is first renamed; see [Class.Identity].
	ID   string
	Name string

	HP, Damage, Accuracy       float64
	CritChance, CritMultiplier float64
	Armour, Evasion            float64
	Interval, Delay, Shots     float64
	Cost                       float64

	Dice                   string // added to Damage: "2d6"
	Curve                  string // the damage curve that takes the place of Damage and Dice
	AttackType, ArmourType string
	Notes                  string
	// Tags put the class in groups, for targets and formulas.
	Tags []string
	// Own holds the values of the designer's own stats, in the order of [Roster.Stats].
	Own []OwnValue

	// Benched keeps the class in the project but out of every matchup and target.
	Benched bool
	Locked  ByStat[bool]
	// Limits, where set, override the roster's.
	Limits ByStat[Limits]
}

// NewClass returns a class that fires one plain shot a second.
func NewClass(name string, hp, damage, accuracy float64) Class {
	c := Defaults(ClassFields)
	c.Name, c.HP, c.Damage, c.Accuracy = name, hp, damage, accuracy
	return c
}

// RowName returns the class's name.
func (c Class) RowName() string { return c.Name }

// Identity is what tells the class in one design from the others in another:
// its ID, or its name while it has no ID.
func (c Class) Identity() string { return cmp.Or(c.ID, c.Name) }

// SetRoll reads a typed roll. One with a fixed part, such as "2d6+3" or "8-12",
// sets Damage too; dice alone leave it as it is.
func (c *Class) SetRoll(text string) error {
	flat, dice, err := combat.ParseDice(text)
	if err != nil {
		return fmt.Errorf("cannot be read: %w", err)
	}
	if c.Dice = combat.FormatDice(dice); flat != 0 {
		c.Damage = flat
	}
	return nil
}

// Clone returns a class that can be changed without changing c.
func (c Class) Clone() Class {
	c.Tags, c.Own = slices.Clone(c.Tags), slices.Clone(c.Own)
	return c
}

// HasTag reports whether the class has a tag, in any letter case.
func (c *Class) HasTag(tag string) bool {
	return slices.ContainsFunc(c.Tags, func(own string) bool { return strings.EqualFold(own, tag) })
}

// TagList returns the tags as they are typed in one box or cell: "Heroes, Melee".
func (c *Class) TagList() string { return strings.Join(c.Tags, ", ") }

// SetTagList reads tags that are parted by commas or semicolons.
func (c *Class) SetTagList(text string) {
	c.Tags = nil
	for tag := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",;、，", r) }) {
		if tag = strings.TrimSpace(tag); tag != "" && !c.HasTag(tag) {
			c.Tags = append(c.Tags, tag)
		}
	}
}
