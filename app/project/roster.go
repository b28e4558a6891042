package project

import (
	"slices"

	"ballast/solver/combat"
	"ballast/solver/rules"
)

// Roster is the input of the class-balance tool.
type Roster struct {
	Rules Rules
	// Stats, Variables, Formulas and Tables are the designer's own rules. A roster may have none.
	Stats     []OwnStat
	Variables []Variable
	Formulas  []Formula
	Tables    []Table
	// Counters and Effects are what changes in the course of a fight.
	Counters []Counter
	Effects  []Effect
	// Limits are for every class that has none of its own.
	Limits ByStat[Limits]
	// Near marks the stats in which a class that has no stated limits gets default ones, around its present value.
	Near     ByStat[bool]
	Steering Steering
	Classes  []Class
	Bonuses  []Bonus
	Targets  []Target

	Encounters []Encounter
}

// Rules hold for every fight.
type Rules struct {
	Order                  combat.Order
	MinDamage, ArmourScale float64
	// TrueCounters asks that a favourite also win over half when firing second.
	TrueCounters bool
	// Change is how Balance measures the size of a change.
	Change Sizing

	Turns rules.TurnRule
	// AlternateShots has two units that attack in one round fire a shot each in turn.
	AlternateShots bool
	// TimeLimit is when a fight is called a draw. It is 0 if there is no limit.
	TimeLimit float64
	Clock     Clock
}

// RuleFields describes the numbers in Rules.
var RuleFields = []Field[Rules]{
	{Quantity{
		Key: "min_damage", Label: "Least damage", Help: "The least that a landed shot deals after armour.",
		Max: 1e6, Span: Limits{0, 5, 0.5},
	}, func(r *Rules) *float64 { return &r.MinDamage }},
	{Quantity{
		Key: "armour_scale", Label: "Armour scale", Help: "At 0, armour is subtracted. Above 0, damage is divided by 1 + scale × armour.",
		Max: 1000, Span: Limits{0, 0.2, 0.01},
	}, func(r *Rules) *float64 { return &r.ArmourScale }},
}

// TimeLimitField describes the time limit, in seconds.
var TimeLimitField = Field[Rules]{Quantity{
	Key: "time_limit", Label: "Time limit", Help: "With both still alive at this time, the fight is a draw.",
	Unit: Seconds, Max: 1e6, Span: Limits{0, 120, 1},
}, func(r *Rules) *float64 { return &r.TimeLimit }}

// Choice is one of a few named options. A list of choices is indexed by the
// constants that it describes.
type Choice struct {
	Key   string // in the project file
	Label string // on screen
}

// Keys returns what the choices are called in files and flags.
func Keys(choices []Choice) []string {
	keys := make([]string, len(choices))
	for i, choice := range choices {
		keys[i] = choice.Key
	}
	return keys
}

// Labels returns what the choices are called on screen.
func Labels(choices []Choice) []string {
	labels := make([]string, len(choices))
	for i, choice := range choices {
		labels[i] = choice.Label
	}
	return labels
}

// Orders describes each combat.Order.
var Orders = []Choice{
	combat.Coin:         {"coin", "Coin flip"},
	combat.First:        {"first", "Class named first"},
	combat.Second:       {"second", "Class named second"},
	combat.Simultaneous: {"simultaneous", "Both at once"},
}

// TurnRules describes each rules.TurnRule.
var TurnRules = []Choice{
	rules.Fixed:  {"fixed", "Once a fight"},
	rules.Rolled: {"rolled", "Again in every round"},
	rules.Swap:   {"swap", "Once, then they take turns to lead"},
}

// Bonus multiplies the damage that some classes deal to others. Each side is
// given by a class's name or by a type, never both.
type Bonus struct {
	Attacker, AttackType string
	Defender, ArmourType string
	Multiplier           float64
	// Limits, if set, let the solver choose the multiplier.
	Limits Limits
}

// MultiplierField describes a bonus's multiplier.
var MultiplierField = Field[Bonus]{Quantity{
	Key: "multiplier", Label: "Multiplier", Help: "Damage is multiplied by this, after armour and without rounding.",
	Unit: Times, Max: 1000, Span: Limits{0.5, 2, 0.05}, Default: 1, Required: true,
}, func(b *Bonus) *float64 { return &b.Multiplier }}

// DealtBy reports whether the bonus applies to c's attacks.
func (b *Bonus) DealtBy(c *Class) bool {
	return b.Attacker == c.Name || b.AttackType != "" && b.AttackType == c.AttackType
}

// TakenBy reports whether the bonus applies to attacks on c.
func (b *Bonus) TakenBy(c *Class) bool {
	return b.Defender == c.Name || b.ArmourType != "" && b.ArmourType == c.ArmourType
}

func (r Roster) clone() Roster {
	r.Stats = slices.Clone(r.Stats)
	r.Variables = slices.Clone(r.Variables)
	r.Formulas = slices.Clone(r.Formulas)
	r.Tables = cloneEach(r.Tables, Table.clone)
	r.Counters = slices.Clone(r.Counters)
	r.Effects = cloneEach(r.Effects, Effect.clone)
	r.Encounters = cloneEach(r.Encounters, Encounter.Clone)
	r.Classes = cloneEach(r.Classes, Class.Clone)
	r.Bonuses = slices.Clone(r.Bonuses)
	r.Targets = slices.Clone(r.Targets)
	r.Steering.Only = slices.Clone(r.Steering.Only)
	return r
}

func cloneEach[T any](rows []T, clone func(T) T) []T {
	rows = slices.Clone(rows)
	for i := range rows {
		rows[i] = clone(rows[i])
	}
	return rows
}
