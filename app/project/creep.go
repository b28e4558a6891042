package project

import "ballast/solver/hexsim"

// Creep is a kind of attacker.
type Creep struct {
	Name                     string
	HP, Speed, Armour, Lives float64
	Flying                   bool
}

// RowName returns the creep's name.
func (c Creep) RowName() string { return c.Name }

// CreepFields describes the numbers of a creep.
var CreepFields = []Field[Creep]{
	{Quantity{
		Key: "hp", Label: "Hit points", Help: "Its health, in any group that sets none of its own.",
		Min: 1, Max: hexsim.MaxAmount, Whole: true, Span: Limits{5, 500, 5}, Default: 75, Required: true,
	}, func(c *Creep) *float64 { return &c.HP }},
	{Quantity{
		Key: "speed", Label: "Speed", Help: "The tiles that it covers in a second.",
		Min: 0.001, Max: 100, Span: Limits{0.2, 3, 0.05}, Default: 0.8, Required: true,
	}, func(c *Creep) *float64 { return &c.Speed }},
	{Quantity{
		Key: "armour", Label: "Armour", Help: "Taken off each hit, down to 1 damage.",
		Max: hexsim.MaxAmount, Whole: true, Span: Limits{0, 20, 1},
	}, func(c *Creep) *float64 { return &c.Armour }},
	{Quantity{
		Key: "lives", Label: "Lives taken", Help: "The lives that the player loses when one reaches the base.",
		Max: hexsim.MaxAmount, Whole: true, Span: Limits{0, 10, 1}, Default: 1,
	}, func(c *Creep) *float64 { return &c.Lives }},
}

// NewCreep returns the article's basic creep under a name.
func NewCreep(name string) Creep {
	c := Defaults(CreepFields)
	c.Name = name
	return c
}
