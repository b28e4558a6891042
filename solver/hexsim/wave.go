package hexsim

import (
	"cmp"
	"slices"
)

// Creep is a kind of attacker.
type Creep struct {
	Name   string
	HP     int  // 1 to MaxAmount
	Speed  int  // thousandths a second, 1 to MaxSpeed
	Armour int  // taken off each hit
	Flying bool // follows the route of the empty field
	Lives  int  // lost when it leaks; 0 makes a leak free
}

// Group is a file of like creeps. Creep k, from 0, appears on tick Start + k·Gap.
type Group struct {
	Creep      Creep
	Count      int
	Bounty     int // coins for each kill
	Start, Gap int // ticks
}

// Wave is the groups that attack together, at most MaxCreeps creeps in all.
type Wave []Group

// Count returns the number of creeps in the wave.
func (w Wave) Count() int { return w.sum(func(Group) int { return 1 }) }

// HP returns the hit points of all the wave's creeps together.
func (w Wave) HP() int { return w.sum(func(g Group) int { return g.Creep.HP }) }

// Bounty returns the coins paid for killing the whole wave.
func (w Wave) Bounty() int { return w.sum(func(g Group) int { return g.Bounty }) }

func (w Wave) sum(perCreep func(Group) int) int {
	total := 0
	for _, g := range w {
		total += g.Count * perCreep(g)
	}
	return total
}

// Check returns a *solver.RangeError if a number is out of range, inside a
// *GroupError where one group is at fault.
func (w Wave) Check() error {
	for i, g := range w {
		err := cmp.Or(
			checkRange("count", g.Count, 0, MaxCreeps),
			checkRange("hp", g.Creep.HP, 1, MaxAmount),
			checkRange("speed", g.Creep.Speed, 1, MaxSpeed),
			checkRange("armour", g.Creep.Armour, 0, MaxAmount),
			checkRange("lives", g.Creep.Lives, 0, MaxAmount),
			checkRange("bounty", g.Bounty, 0, MaxAmount),
			checkRange("start", g.Start, 0, MaxTicks),
			checkRange("gap", g.Gap, 0, MaxTicks),
		)
		if err != nil {
			return &GroupError{i, g.Creep.Name, err}
		}
	}
	return checkRange("creeps", w.Count(), 0, MaxCreeps)
}

// arrival is a creep's entry into the field.
type arrival struct{ tick, group int }

// appendArrivals appends the wave's creeps in the order that gives them their ids.
func (w Wave) appendArrivals(arrivals []arrival) []arrival {
	for i, g := range w {
		for k := range g.Count {
			arrivals = append(arrivals, arrival{g.Start + k*g.Gap, i})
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

func (c Creep) layer() layer {
	if c.Flying {
		return air
	}
	return ground
}

func (t *Turret) hits(l layer) bool { return l == ground && t.Ground || l == air && t.Air }
