package project

import (
	"cmp"
	"iter"
	"slices"
)

// Stat is the key of a number that every class has, built in or the designer's own.
// [Roster.Field] describes it.
type Stat string

// The built-in stats.
const (
	HP             Stat = "hp"
	Damage         Stat = "damage"
	Accuracy       Stat = "accuracy"
	CritChance     Stat = "crit_chance"
	CritMultiplier Stat = "crit_multiplier"
	Armour         Stat = "armour"
	Evasion        Stat = "evasion"
	Interval       Stat = "interval"
	Delay          Stat = "delay"
	Shots          Stat = "shots"
	Cost           Stat = "cost"
)

// PlainStats are those that every game under the built-in rules has. The rest stay folded away until used.
var PlainStats = []Stat{HP, Damage, Accuracy}

// IsPlain reports whether s is one of the [PlainStats].
func (s Stat) IsPlain() bool { return slices.Contains(PlainStats, s) }

// IsBuiltIn reports whether s is one of the [ClassFields].
func (s Stat) IsBuiltIn() bool { return builtInIndex(s) >= 0 }

// ClassFields describes the built-in stats. They are the first rows of [Roster.Fields].
var ClassFields = []Field[Class]{
	{Quantity{
		Key: "hp", Label: "Hit points", Help: "How much damage it takes to kill this class.",
		Min: 0.01, Max: 1e6, Span: Limits{10, 200, 1}, Default: 100, Required: true,
	}, func(c *Class) *float64 { return &c.HP }},
	{Quantity{
		Key: "damage", Label: "Damage", Help: "What one landed shot deals, before dice, armour and bonuses.",
		Min: -1e6, Max: 1e6, Span: Limits{1, 20, 1},
	}, func(c *Class) *float64 { return &c.Damage }},
	{Quantity{
		Key: "accuracy", Label: "Accuracy", Help: "The chance that a shot lands.",
		Unit: Percent, Max: 1, Span: Limits{0, 1, 0.01}, Default: 1,
	}, func(c *Class) *float64 { return &c.Accuracy }},
	{Quantity{
		Key: "crit_chance", Label: "Crit chance", Help: "The chance that a landed shot is a critical hit.",
		Unit: Percent, Max: 1, Span: Limits{0, 1, 0.01},
	}, func(c *Class) *float64 { return &c.CritChance }},
	{Quantity{
		Key: "crit_multiplier", Label: "Crit multiplier", Help: "A critical hit deals the roll times this, rounded down.",
		Unit: Times, Max: 100, Span: Limits{1, 4, 0.05}, Default: 2,
	}, func(c *Class) *float64 { return &c.CritMultiplier }},
	{Quantity{
		Key: "armour", Label: "Armour", Help: "Weakens each shot that this class takes. Below 0 it makes shots stronger.",
		Min: -1e6, Max: 1e6, Span: Limits{0, 10, 1},
	}, func(c *Class) *float64 { return &c.Armour }},
	{Quantity{
		Key: "evasion", Label: "Evasion", Help: "The chance to dodge a shot that would have landed.",
		Unit: Percent, Max: 1, Span: Limits{0, 0.9, 0.01},
	}, func(c *Class) *float64 { return &c.Evasion }},
	{Quantity{
		Key: "interval", Label: "Attack interval", Help: "The time from one attack to the next.",
		Unit: Seconds, Min: 0.001, Max: 3600, Span: Limits{0.2, 3, 0.05}, Default: 1,
	}, func(c *Class) *float64 { return &c.Interval }},
	{Quantity{
		Key: "delay", Label: "Delay", Help: "The time before the first attack.",
		Unit: Seconds, Max: 3600, Span: Limits{0, 3, 0.05},
	}, func(c *Class) *float64 { return &c.Delay }},
	{Quantity{
		Key: "shots", Label: "Shots", Help: "Shots in one attack. Each lands or misses by itself.",
		Min: 1, Max: 100, Whole: true, Span: Limits{1, 8, 1}, Default: 1,
	}, func(c *Class) *float64 { return &c.Shots }},
	{Quantity{
		Key: "cost", Label: "Cost", Help: "The price of one unit, for squads of equal cost.",
		Max: 1e9, Span: Limits{0, 200, 5},
	}, func(c *Class) *float64 { return &c.Cost }},
}

func builtInIndex(s Stat) int {
	for i := range ClassFields {
		if ClassFields[i].Key == string(s) {
			return i
		}
	}
	return -1
}

// BuiltIn describes a built-in stat. Where the stat may be the designer's own, use [Roster.Field].
func BuiltIn(s Stat) Field[Class] { return ClassFields[builtInIndex(s)] }

// ByStat holds a value for some stats; every other stat has the zero value.
// Copies are independent of each other, and two with the same values are deeply equal.
type ByStat[T comparable] struct {
	entries []statEntry[T] // sorted by stat, and never written to once they are here
}

type statEntry[T comparable] struct {
	stat  Stat
	value T
}

func (b ByStat[T]) search(s Stat) (int, bool) {
	return slices.BinarySearchFunc(b.entries, s, func(e statEntry[T], s Stat) int { return cmp.Compare(e.stat, s) })
}

// Of returns a stat's value.
func (b ByStat[T]) Of(s Stat) (value T) {
	if i, found := b.search(s); found {
		return b.entries[i].value
	}
	return value
}

// Set gives a stat a value.
func (b *ByStat[T]) Set(s Stat, value T) {
	var zero T
	i, found := b.search(s)
	before, after := b.entries[:i], b.entries[i:]
	if found {
		after = after[1:]
	}
	var entry []statEntry[T]
	if value != zero {
		entry = append(entry, statEntry[T]{s, value})
	}
	b.entries = slices.Concat(before, entry, after)
}

// IsEmpty reports whether every stat has the zero value.
func (b ByStat[T]) IsEmpty() bool { return len(b.entries) == 0 }

// All yields the stats that have a value, in the order of their keys.
func (b ByStat[T]) All() iter.Seq2[Stat, T] {
	return func(yield func(Stat, T) bool) {
		for _, e := range b.entries {
			if !yield(e.stat, e.value) {
				return
			}
		}
	}
}

// move gives one stat's value to another. Moving it to "" drops it.
func (b *ByStat[T]) move(from, to Stat) {
	var zero T
	value := b.Of(from)
	b.Set(from, zero)
	if to != "" {
		b.Set(to, value)
	}
}
