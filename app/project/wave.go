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
}

// Group is a file of like creeps.
type Group struct {
	Creep string
	// HP is 0 for the creep's own; see [Defence.HPOf].
	Count, HP, Bounty, Start, Gap float64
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
		Key: "bounty", Label: "Bounty", Help: "The coins paid for each kill.",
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

// Count returns the number of creeps in the wave.
func (w Wave) Count() (count int) {
	for _, g := range w.Groups {
		count += int(g.Count)
	}
	return count
}

func (w Wave) validate(at place, creeps []Creep) error {
	if len(w.Groups) > maxGroups {
		return at.fault("groups", fmt.Errorf("must not be more than %d", maxGroups))
	}
	for i := range w.Groups {
		g, in := &w.Groups[i], place{parent: &at, kind: "groups", index: i}
		if err := cmp.Or(in.fault("creep", checkRefers("creep", creeps, g.Creep)), checkFields(in, GroupFields, g)); err != nil {
			return err
		}
	}
	if w.Count() > hexsim.MaxCreeps {
		return at.fault("groups", fmt.Errorf("hold %d creeps; the limit for a wave is %d", w.Count(), hexsim.MaxCreeps))
	}
	return nil
}
