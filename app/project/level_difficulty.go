package project

import (
	"math"
	"slices"
)

// Difficulty is one of the three ways in which a level can be played.
type Difficulty int

// The difficulties. A level's own numbers are those of Normal.
const (
	Normal Difficulty = iota
	Easy
	Hard
)

// Difficulties describes each [Difficulty].
var Difficulties = []Choice{Normal: {"normal", "Normal"}, Easy: {"easy", "Easy"}, Hard: {"hard", "Hard"}}

// Key returns the difficulty's name in files and on the command line.
func (d Difficulty) Key() string { return Difficulties[d].Key }

// Usual returns the multipliers that a difficulty has until the designer sets her own.
func (d Difficulty) Usual() Multipliers {
	m := Defaults(MultipliersFields)
	m.HP = [...]float64{Normal: 1, Easy: 0.8, Hard: 1.2}[d]
	return m
}

// Multipliers is what a difficulty does to a level's numbers.
type Multipliers struct{ HP, Speed, Bounty, Price, Coins, Lives float64 }

// MultipliersFields describes the numbers of a difficulty.
var MultipliersFields = []Field[Multipliers]{
	{multiplierOf("hp", "Hit points", "every creep’s hit points"), func(m *Multipliers) *float64 { return &m.HP }},
	{multiplierOf("speed", "Speed", "every creep’s speed"), func(m *Multipliers) *float64 { return &m.Speed }},
	{multiplierOf("bounty", "Bounty", "every bounty, and each wave’s bonus"), func(m *Multipliers) *float64 { return &m.Bounty }},
	{multiplierOf("price", "Price", "every turret’s price"), func(m *Multipliers) *float64 { return &m.Price }},
	{multiplierOf("coins", "Coins", "the starting coins"), func(m *Multipliers) *float64 { return &m.Coins }},
	{multiplierOf("lives", "Lives", "the player’s lives"), func(m *Multipliers) *float64 { return &m.Lives }},
}

func multiplierOf(key, label, what string) Quantity {
	return Quantity{
		Key: key, Label: label, Help: "Multiplies " + what + ".",
		Unit: Times, Min: 0.001, Max: 1000, Span: Limits{0.5, 2, 0.05}, Default: 1,
	}
}

// MultipliersOf returns the level's multipliers for a difficulty. Those of Normal are all 1, and changing them does nothing.
func (l *Level) MultipliersOf(d Difficulty) *Multipliers {
	switch d {
	case Easy:
		return &l.Easy
	case Hard:
		return &l.Hard
	}
	return new(Normal.Usual())
}

// AtDifficulty returns the defence with only level i, and with the numbers that it has at a difficulty.
func (d Defence) AtDifficulty(i int, difficulty Difficulty) Defence {
	d.Levels = d.Levels[i : i+1]
	d = d.clone()
	l := &d.Levels[0]
	m := *l.MultipliersOf(difficulty)
	for k := range d.Turrets {
		multiply(&d.Turrets[k], TurretFields, "price", m.Price)
	}
	for k := range d.Creeps {
		multiply(&d.Creeps[k], CreepFields, "hp", m.HP)
		multiply(&d.Creeps[k], CreepFields, "speed", m.Speed)
		multiply(&d.Creeps[k], CreepFields, "bounty", m.Bounty)
	}
	multiply(l, LevelFields, "coins", m.Coins)
	multiply(l, LevelFields, "lives", m.Lives)
	for w := range l.Waves {
		wave := &l.Waves[w]
		multiply(wave, []Field[Wave]{BonusField}, "bonus", m.Bounty)
		for k := range wave.Groups {
			multiply(&wave.Groups[k], GroupFields, "hp", m.HP)
			multiply(&wave.Groups[k], GroupFields, "bounty", m.Bounty)
		}
	}
	return d
}

// multiply scales the field of row with that key, to the nearest whole number or
// else thousandth, and within its limits. What is above 0 stays so.
func multiply[T any](row *T, fields []Field[T], key string, by float64) {
	f := fields[slices.IndexFunc(fields, func(f Field[T]) bool { return f.Key == key })]
	steps := 1000.0
	if f.Whole {
		steps = 1
	}
	if v := f.Ref(row); *v > 0 && by != 1 {
		*v = min(max(1, math.Round(Tidy(*v*by*steps)))/steps, f.Max)
	}
}
