package project

import (
	"cmp"
	"fmt"

	"ballast/solver/hexsim"
)

// Wave is the groups of creeps that attack together.
type Wave struct {
	Groups []Group
	// Pinned keeps the planner's hands off it.
	Pinned bool
	Bonus  float64
}

// BonusField describes the one number of a wave.
var BonusField = Field[Wave]{Quantity{
	Key: "bonus", Label: "Bonus", Help: "The coins paid when the wave is over, whatever has leaked.",
	Max: hexsim.MaxAmount, Whole: true, Span: Limits{0, 200, 5},
}, func(w *Wave) *float64 { return &w.Bonus }}

// Group is a file of like creeps.
type Group struct {
	Creep string
	// HP and Bounty are 0 for the creep's own; see [Defence.HPOf] and [Defence.BountyOf].
	Count, HP, Bounty, Start, Gap float64
	// Unpaid makes a Bounty of 0 mean no coins, rather than the creep's own.
	Unpaid bool
	// Path is the index of its road among the level's. Files and the window count from 1.
	Path int
	Own  OwnCells
}

// GroupFields describes the numbers of a group.
var GroupFields = []Field[Group]{
	{Quantity{
		Key: "count", Label: "Count", Help: "How many creeps the group has.",
		Min: 1, Max: hexsim.MaxCreeps, Whole: true, Span: Limits{1, 50, 1}, Default: 7, Required: true,
	}, func(g *Group) *float64 { return &g.Count }},
	{Quantity{
		Key: "hp", Label: "Hit points", Help: "The health of each, in place of the creep's own.",
		Max: hexsim.MaxAmount, Whole: true, Span: Limits{5, 500, 5},
	}, func(g *Group) *float64 { return &g.HP }},
	{Quantity{
		Key: "bounty", Label: "Bounty", Help: "The coins paid for each kill, in place of the creep’s own bounty.",
		Max: hexsim.MaxAmount, Whole: true, Span: Limits{0, 30, 1},
	}, func(g *Group) *float64 { return &g.Bounty }},
	{Quantity{
		Key: "start", Label: "Start", Help: "When the first appears, from the start of the wave.",
		Unit: Seconds, Max: 3600, Span: Limits{0, 20, 0.05},
	}, func(g *Group) *float64 { return &g.Start }},
	{gapQuantity, func(g *Group) *float64 { return &g.Gap }},
}

var gapQuantity = Quantity{
	Key: "gap", Label: "Gap", Help: "The time from one creep to the next.",
	Unit: Seconds, Max: 3600, Span: Limits{0.05, 3, 0.05}, Default: 0.5,
}

// NewGroup returns seven of a creep, half a second apart.
func NewGroup(creep string) Group {
	g := Defaults(GroupFields)
	g.Creep = creep
	return g
}

// HPOf returns the health of each creep of a group, whose creep must exist.
func (d *Defence) HPOf(g Group) float64 {
	return cmp.Or(g.HP, d.Creeps[Index(d.Creeps, g.Creep)].HP)
}

// BountyOf returns the coins paid for each creep of a group, whose creep must exist.
func (d *Defence) BountyOf(g Group) float64 {
	if g.Bounty > 0 || g.Unpaid {
		return g.Bounty
	}
	return d.Creeps[Index(d.Creeps, g.Creep)].Bounty
}

// SetBounty makes a group pay so many coins for each kill, even none. Its creep must exist.
func (d *Defence) SetBounty(g *Group, coins float64) {
	g.Bounty, g.Unpaid = coins, coins == 0 && d.Creeps[Index(d.Creeps, g.Creep)].Bounty > 0
}

// Count returns the number of creeps in the wave.
func (w Wave) Count() (count int) {
	for _, g := range w.Groups {
		count += int(g.Count)
	}
	return count
}

// validate is given the number of the level's roads, and the offspring of each creep by name.
func (w Wave) validate(at place, creeps []Creep, paths int, offspring map[string]int) error {
	if len(w.Groups) > maxGroups {
		return at.fault("groups", fmt.Errorf("must not be more than %d", maxGroups))
	}
	splitInto := 0
	for i := range w.Groups {
		g, in := &w.Groups[i], place{parent: &at, kind: "groups", index: i}
		if err := cmp.Or(in.fault("creep", checkRefers("creep", creeps, g.Creep)),
			checkFields(in, GroupFields, g), in.fault("stats", g.Own.check())); err != nil {
			return err
		}
		if g.Path < 0 || g.Path >= max(1, paths) {
			return in.fault("path", fmt.Errorf("must be from 1 to %d, the number of the level’s routes, not %d", max(1, paths), g.Path+1))
		}
		splitInto += int(g.Count) * offspring[g.Creep]
	}
	if splitInto > hexsim.MaxOffspring {
		return at.fault("groups", fmt.Errorf("split into %d creeps; the limit for a wave is %d", splitInto, hexsim.MaxOffspring))
	}
	if w.Count() > hexsim.MaxCreeps {
		return at.fault("groups", fmt.Errorf("hold %d creeps; the limit for a wave is %d", w.Count(), hexsim.MaxCreeps))
	}
	return at.fault(BonusField.Key, BonusField.Check(w.Bonus))
}

// AsPlayed returns a group with the hit points and the bounty that its creeps really have.
func (d *Defence) AsPlayed(g Group) Group {
	g.HP, g.Bounty = d.HPOf(g), d.BountyOf(g)
	return g
}

// SetGroupField sets a number of a group as the designer means it: a bounty of 0 pays nothing.
func (d *Defence) SetGroupField(g *Group, field Field[Group], v float64) {
	*field.Ref(g) = v
	if field.Ref(g) == &g.Bounty {
		d.SetBounty(g, v)
	}
}

// UseCreeps gives the group its creep's own hit points or bounty again, whichever the field is.
func (g *Group) UseCreeps(field Field[Group]) {
	*field.Ref(g) = 0
	g.Unpaid = g.Unpaid && field.Ref(g) != &g.Bounty
}
