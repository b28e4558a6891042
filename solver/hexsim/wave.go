package hexsim

import (
	"cmp"
	"slices"

	"ballast/solver"
)

// Creep is a kind of attacker.
type Creep struct {
	Name   string
	HP     int     // 1 to MaxAmount
	Speed  int     // thousandths a second, 1 to MaxSpeed
	Armour int     // taken off each hit
	Flying bool    // follows its road, or the route of the empty field
	Lives  int     // lost when it leaks; 0 makes a leak free
	Traits *Traits // nil for a plain creep
}

// Group is a file of like creeps. Creep k, from 0, appears on the first
// tick that is not before Start + k·Gap.
type Group struct {
	Creep      Creep
	Count      int
	Bounty     int // coins for each kill
	Start, Gap Time
	Road       int // index in Field.Roads; 0 on an open field
}

// arrival returns the tick on which creep k appears.
func (g *Group) arrival(k int) int { return (g.Start.instant() + instant(k)*g.Gap.instant()).tick() }

// Wave is the groups that attack together, at most MaxCreeps creeps in all.
type Wave []Group

// Count returns the number of creeps that enter the field.
func (w Wave) Count() int {
	count := 0
	for i := range w {
		count += w[i].Count
	}
	return count
}

// HP returns the hit points of all the wave's creeps, and of all that they split into.
func (w Wave) HP() int { return w.sum(func(b *Brood) int { return b.Creep.HP }) }

// Bounty returns the coins paid for killing the whole wave, and all that it splits into.
func (w Wave) Bounty() int { return w.sum(func(b *Brood) int { return b.Bounty }) }

func (w Wave) sum(perCreep func(*Brood) int) int {
	total := 0
	for _, g := range w {
		total += (&Brood{g.Creep, g.Count, g.Bounty}).sum(perCreep)
	}
	return total
}

// Check returns a *solver.RangeError if a number is out of range, inside a
// *GroupError where one group is at fault.
func (w Wave) Check() error {
	offspring := 0
	for i := range w {
		g := &w[i]
		err := cmp.Or(
			solver.CheckRange("count", g.Count, 0, MaxCreeps),
			g.Creep.check(max(1, g.Count), &offspring),
			solver.CheckRange("road", g.Road, 0, MaxRoads-1),
			solver.CheckRange("bounty", g.Bounty, 0, MaxAmount),
			solver.CheckRange("start", g.Start, 0, MaxTicks),
			solver.CheckRange("gap", g.Gap, 0, MaxTicks),
		)
		if err != nil {
			return &GroupError{i, g.Creep.Name, err}
		}
	}
	return solver.CheckRange("creeps", w.Count(), 0, MaxCreeps)
}

// check covers the creep and all that it splits into. It adds the offspring of
// count such creeps to a running total, whose limit also ends an endless chain of splits.
func (c *Creep) check(count int, offspring *int) error {
	err := cmp.Or(
		solver.CheckRange("hp", c.HP, 1, MaxAmount),
		solver.CheckRange("speed", c.Speed, 1, MaxSpeed),
		solver.CheckRange("armour", c.Armour, 0, MaxAmount),
		solver.CheckRange("lives", c.Lives, 0, MaxAmount),
	)
	if err != nil || c.Traits == nil {
		return err
	}
	return c.Traits.check(count, offspring)
}

// arrival is a creep's entry into the field.
type arrival struct{ tick, group int }

// appendArrivals appends the wave's creeps in the order that gives them their ids.
func (w Wave) appendArrivals(arrivals []arrival) []arrival {
	for i := range w {
		for k := range w[i].Count {
			arrivals = append(arrivals, arrival{w[i].arrival(k), i})
		}
	}
	slices.SortFunc(arrivals, func(a, b arrival) int { return cmp.Or(a.tick-b.tick, a.group-b.group) })
	return arrivals
}

// layer is where a creep travels.
type layer int

const (
	ground layer = iota
	air
	layers
)

func (c *Creep) layer() layer {
	if c.Flying {
		return air
	}
	return ground
}

func (t *Turret) hits(l layer) bool { return l == ground && t.Ground || l == air && t.Air }
