package project

import (
	"cmp"
	"fmt"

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

	// Benched keeps the class in the project but out of every matchup and target.
	Benched bool
	Locked  [StatCount]bool
	// Limits, where set, override the roster's.
	Limits [StatCount]Limits
}

// Stat is an index into [ClassFields].
type Stat int

// The stats. Those before Cost are in the order of balance.Stat.
const (
	HP Stat = iota
	Damage
	Accuracy
	CritChance
	CritMultiplier
	Armour
	Evasion
	Interval
	Delay
	Shots
	Cost
	StatCount
)

// PlainStats counts the stats that every game has. The rest stay folded away until used.
const PlainStats = Accuracy + 1

// ClassFields describes each stat.
var ClassFields = []Field[Class]{
	HP: {Quantity{
		Key: "hp", Label: "Hit points", Help: "How much damage it takes to kill this class.",
		Min: 0.01, Max: 1e6, Span: Limits{10, 200, 1}, Default: 100, Required: true,
	}, func(c *Class) *float64 { return &c.HP }},
	Damage: {Quantity{
		Key: "damage", Label: "Damage", Help: "What one landed shot deals, before dice, armour and bonuses.",
		Min: -1e6, Max: 1e6, Span: Limits{1, 20, 1},
	}, func(c *Class) *float64 { return &c.Damage }},
	Accuracy: {Quantity{
		Key: "accuracy", Label: "Accuracy", Help: "The chance that a shot lands.",
		Unit: Percent, Max: 1, Span: Limits{0, 1, 0.01}, Default: 1,
	}, func(c *Class) *float64 { return &c.Accuracy }},
	CritChance: {Quantity{
		Key: "crit_chance", Label: "Crit chance", Help: "The chance that a landed shot is a critical hit.",
		Unit: Percent, Max: 1, Span: Limits{0, 1, 0.01},
	}, func(c *Class) *float64 { return &c.CritChance }},
	CritMultiplier: {Quantity{
		Key: "crit_multiplier", Label: "Crit multiplier", Help: "A critical hit deals the roll times this, rounded down.",
		Unit: Times, Max: 100, Span: Limits{1, 4, 0.05}, Default: 2,
	}, func(c *Class) *float64 { return &c.CritMultiplier }},
	Armour: {Quantity{
		Key: "armour", Label: "Armour", Help: "Weakens each shot that this class takes. Below 0 it makes shots stronger.",
		Min: -1e6, Max: 1e6, Span: Limits{0, 10, 1},
	}, func(c *Class) *float64 { return &c.Armour }},
	Evasion: {Quantity{
		Key: "evasion", Label: "Evasion", Help: "The chance to dodge a shot that would have landed.",
		Unit: Percent, Max: 1, Span: Limits{0, 0.9, 0.01},
	}, func(c *Class) *float64 { return &c.Evasion }},
	Interval: {Quantity{
		Key: "interval", Label: "Attack interval", Help: "The time from one attack to the next.",
		Unit: Seconds, Min: 0.001, Max: 3600, Span: Limits{0.2, 3, 0.05}, Default: 1,
	}, func(c *Class) *float64 { return &c.Interval }},
	Delay: {Quantity{
		Key: "delay", Label: "Delay", Help: "The time before the first attack.",
		Unit: Seconds, Max: 3600, Span: Limits{0, 3, 0.05},
	}, func(c *Class) *float64 { return &c.Delay }},
	Shots: {Quantity{
		Key: "shots", Label: "Shots", Help: "Shots in one attack. Each lands or misses by itself.",
		Min: 1, Max: 100, Whole: true, Span: Limits{1, 8, 1}, Default: 1,
	}, func(c *Class) *float64 { return &c.Shots }},
	Cost: {Quantity{
		Key: "cost", Label: "Cost", Help: "The price of one unit, for squads of equal cost.",
		Max: 1e9, Span: Limits{0, 200, 5},
	}, func(c *Class) *float64 { return &c.Cost }},
}

// Field returns the stat's description.
func (s Stat) Field() Field[Class] { return ClassFields[s] }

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

// StatKeys lists the keys of all stats, in order.
func StatKeys() []string {
	keys := make([]string, StatCount)
	for stat, f := range ClassFields {
		keys[stat] = f.Key
	}
	return keys
}

// LockedKeys lists the keys of the stats that the solver must leave alone.
func (c *Class) LockedKeys() []string {
	keys := []string{}
	for stat, locked := range c.Locked {
		if locked {
			keys = append(keys, ClassFields[stat].Key)
		}
	}
	return keys
}

// UsedStats lists the plain stats, and each other one that some class has changed from its default.
func UsedStats(classes []Class) []Stat {
	var used []Stat
	for stat := range StatCount {
		f := stat.Field()
		for i := range classes {
			if stat < PlainStats || *f.Ref(&classes[i]) != f.Default {
				used = append(used, stat)
				break
			}
		}
	}
	return used
}
