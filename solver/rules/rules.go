// Package rules turns a game's own rules, typed as formulas, into fights that package combat works out exactly.
//
// Each line is like a spreadsheet cell. In it, a is the unit that acts and b its opponent. a.x is
// a's stat x if there is one, and otherwise the line x. A bare x is a variable or a line, and b.x
// for a line works it out with the two units changing places. A line is rolled once for each shot,
// for each unit that it is read for, however often it is named.
//
// Counters and effects give a fight state. Such a duel, and any [Encounter] of more units, is played
// by one step function, which package markov solves exactly or which is simulated. A pair that no
// effect touches is still taken as two independent halves, which is far quicker.
package rules

import (
	"ballast/solver/combat"
	"ballast/solver/formula"
)

// Definition is a game's rules as they were typed. The zero value means the built-in rules.
type Definition struct {
	Stats     []Stat   // the designer's own
	Variables []string // the keys of numbers that hold for the whole game, such as the level
	Lines     []Line   // in any order
	Tables    []formula.Table
	Counters  []Counter
	Effects   []Effect // in the order in which they run

	// Order is the game's turn order. It counts only for how long a unit takes to kill one that fires no
	// shots, where it says whose effects run first; every other question names an order itself.
	Order combat.Order

	Turns          TurnRule
	AlternateShots bool
	TimeLimit      float64 // 0 for none

	// MinDamage and ArmourScale are as in [combat.Rules]. They count only if no line is called damage.
	MinDamage, ArmourScale float64
}

// Stat is a column of the designer's own.
type Stat struct {
	Key    string
	IsText bool
}

// Line is a formula with a name. One with the name of one of the [DrivingLines] takes the place of that line's default.
type Line struct{ Name, Formula string }

// TurnRule says how often initiative is rolled.
type TurnRule int

// The turn rules.
const (
	Fixed  TurnRule = iota // once a fight
	Rolled                 // in each round that both sides share
	Swap                   // once, and the order turns round after each round that both share
)

// Fighter is one class. Under a Definition its built-in stats are only numbers that formulas read,
// so HP may be 0 if max_hp does not read it.
type Fighter struct {
	combat.Unit
	Cost                         float64
	Name, AttackType, ArmourType string
	Tags                         []string
	// Numbers and Texts hold the values of Definition.Stats, by the same index. Each stat
	// uses the one that fits its kind. A value past the end of either is 0 or empty.
	Numbers []float64
	Texts   []string
}

// Pair is one fight: A against B.
type Pair struct {
	A, B *Fighter
	// BonusA is the product of the bonuses of A on B, and BonusB that of B on A. 1 is no bonus.
	BonusA, BonusB float64
	Variables      []float64 // by their index in the Definition
}

// Swapped returns the same fight from B's side.
func (p Pair) Swapped() Pair { return Pair{p.B, p.A, p.BonusB, p.BonusA, p.Variables} }

// The names of the lines that drive a fight.
const (
	MaxHP      = "max_hp"
	StartHP    = "start_hp"
	Initiative = "initiative"
	Delay      = "delay"
	Shots      = "shots"
	Hit        = "hit"
	Damage     = "damage"
	Interval   = "interval"
	Targets    = "targets"
)

// DrivingLine describes one of the lines that drive a fight.
type DrivingLine struct {
	Name string
	// Default is the formula of a line that is left out. It is empty for damage, whose default is
	// the built-in roll, crit, armour and least damage.
	Default string

	mayRoll, readsOpponent, readsClock, readsCounters bool
}

// DrivingLines lists them in the order in which a fight meets them.
var DrivingLines = []DrivingLine{
	{Name: MaxHP, Default: "a.hp"},
	{Name: StartHP, Default: "a.max_hp", readsOpponent: true},
	{Name: Initiative, Default: "0", mayRoll: true, readsOpponent: true, readsClock: true},
	{Name: Delay, Default: "a.delay", readsOpponent: true},
	{Name: Shots, Default: "a.shots", mayRoll: true, readsOpponent: true, readsClock: true, readsCounters: true},
	{Name: Hit, Default: "a.accuracy * (1 - b.evasion)", mayRoll: true, readsOpponent: true, readsClock: true, readsCounters: true},
	{Name: Damage, mayRoll: true, readsOpponent: true, readsClock: true, readsCounters: true},
	{Name: Interval, Default: "a.interval", readsOpponent: true, readsClock: true, readsCounters: true},
	{Name: Targets, Default: "1", readsOpponent: true, readsClock: true, readsCounters: true},
}

// The limits on a Definition, besides those of package formula.
const (
	MaxLines      = 200
	MaxCharacters = 40_000 // in all lines, counters and effects together
)
