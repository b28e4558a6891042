package project

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"ballast/solver/hexsim"
)

// maxSplits is the most kinds of creep that one can split into.
const maxSplits = 20

// Creep is a kind of attacker.
type Creep struct {
	Name                        string
	HP, Speed, Armour, Lives    float64
	Bounty, Regeneration        float64
	Heal, HealRange, HealReload float64
	Flying                      bool
	// ArmourType, with a turret's attack type, picks the project's bonuses.
	ArmourType string
	// SplitsInto names the creeps that appear where it is killed, SplitCount of each.
	SplitsInto []string
	SplitCount float64
	Own        OwnCells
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
	{Quantity{
		Key: "bounty", Label: "Bounty", Help: "The coins paid for killing it, in any group that sets none of its own.",
		Max: hexsim.MaxAmount, Whole: true, Span: Limits{0, 30, 1},
	}, func(c *Creep) *float64 { return &c.Bounty }},
	{Quantity{
		Key: "regeneration", Label: "Regeneration", Help: "The hit points that it regains each second.",
		Max: hexsim.MaxAmount, Span: Limits{0, 20, 0.5},
	}, func(c *Creep) *float64 { return &c.Regeneration }},
	{Quantity{
		Key: "heal", Label: "Heal", Help: "The hit points that it gives to every other creep in range, each time that it heals.",
		Max: hexsim.MaxAmount, Whole: true, Span: Limits{0, 50, 1},
	}, func(c *Creep) *float64 { return &c.Heal }},
	{Quantity{
		Key: "heal_range", Label: "Heal range", Help: "How far its healing reaches, in tiles.",
		Max: 100, Span: Limits{0.5, 4, 0.1}, Default: 1.5,
	}, func(c *Creep) *float64 { return &c.HealRange }},
	{Quantity{
		Key: "heal_reload", Label: "Heal reload", Help: "The time from one healing to the next.",
		Unit: Seconds, Min: 0.05, Max: 3600, Span: Limits{0.5, 10, 0.1}, Default: 1,
	}, func(c *Creep) *float64 { return &c.HealReload }},
	{Quantity{
		Key: "split_count", Label: "Split count", Help: "How many it leaves of each creep that it splits into.",
		Min: 1, Max: 1000, Whole: true, Span: Limits{1, 8, 1}, Default: 2,
	}, func(c *Creep) *float64 { return &c.SplitCount }},
}

// NewCreep returns the article's basic creep under a name.
func NewCreep(name string) Creep {
	c := Defaults(CreepFields)
	c.Name = name
	return c
}

func (c Creep) clone() Creep {
	c.SplitsInto = slices.Clone(c.SplitsInto)
	return c
}

func (c *Creep) validate(at place, creeps []Creep) error {
	if len(c.SplitsInto) > maxSplits {
		return at.fault("splits_into", fmt.Errorf("must not name more than %d creeps", maxSplits))
	}
	for _, name := range c.SplitsInto {
		if err := checkRefers("creep", creeps, name); err != nil {
			return at.fault("splits_into", err)
		}
	}
	return cmp.Or(checkFields(at, CreepFields, c), at.fault("armour_type", checkLine(c.ArmourType)), at.fault("stats", c.Own.check()))
}

// countOffspring returns, by name, how many creeps come of killing one of each kind
// that splits, and then all of those in turn. It refuses a split that has no end, or too many.
func countOffspring(creeps []Creep) (map[string]int, error) {
	const counting = -1
	counts := map[string]int{}
	var count func(i int) error
	count = func(i int) error {
		c := &creeps[i]
		at := row("creep", i, c.Name)
		if counts[c.Name] == counting {
			return at.fault("splits_into", errors.New("leads back to this creep, so it would split without end"))
		}
		if counts[c.Name] > 0 || len(c.SplitsInto) == 0 {
			return nil
		}
		counts[c.Name] = counting
		total := 0
		for _, child := range c.SplitsInto {
			if err := count(Index(creeps, child)); err != nil {
				return err
			}
			total += int(c.SplitCount) * (1 + counts[child])
		}
		if total > hexsim.MaxOffspring {
			return at.fault("splits_into", fmt.Errorf("leads to %d creeps in all; the limit is %d", total, hexsim.MaxOffspring))
		}
		counts[c.Name] = total
		return nil
	}
	for i := range creeps {
		if err := count(i); err != nil {
			return nil, err
		}
	}
	return counts, nil
}

// SetSplit makes the creep with a name the one in place i of those that c splits
// into. A place past the last adds one, and an empty name takes that place out.
func (c *Creep) SetSplit(i int, name string) {
	if i >= len(c.SplitsInto) {
		c.SplitsInto = append(c.SplitsInto, name)
	} else {
		c.SplitsInto[i] = name
	}
	c.SplitsInto = without(c.SplitsInto, "")
}
