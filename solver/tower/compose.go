package tower

import (
	"cmp"
	"math"
	"slices"

	"ballast/solver/hexsim"
)

// What the planner holds to when it chooses a new wave's creeps.
const (
	introducedBy = 0.7 // the share of the level over which the kinds make their first appearances
	mostEscorts  = 4   // of the weaker kind, for each of the tougher
	mostMixes    = 4   // tried for one wave, before those of the toughest kinds
)

// composer chooses the creeps of new waves. Each has a leading kind and, from the
// second on, an escort. Kinds come in from the weakest, and then take turns.
type composer struct {
	kinds []hexsim.Group // one creep of each, from the weakest
	// led and came have, by kind, the number of the last wave that it led or was in, or 0.
	led, came []int
	// outgrown marks the kinds that are now too weak to lead.
	outgrown     []bool
	waves, roads int
}

func newComposer(p *PlanProblem) *composer {
	kinds := slices.Clone(p.Roster)
	for i := range kinds {
		kinds[i] = hexsim.Group{Creep: kinds[i].Creep, Bounty: kinds[i].Bounty, Count: 1}
	}
	slices.SortStableFunc(kinds, func(a, b hexsim.Group) int { return cmp.Compare(hexsim.Wave{a}.HP(), hexsim.Wave{b}.HP()) })
	return &composer{
		kinds: kinds, led: make([]int, len(kinds)), came: make([]int, len(kinds)),
		outgrown: make([]bool, len(kinds)), waves: p.Waves, roads: max(1, len(p.Level.Field.Roads)),
	}
}

// note records the creeps of the wave with an index, whoever made it.
func (c *composer) note(i int, wave hexsim.Wave) {
	for place, g := range wave {
		kind := slices.IndexFunc(c.kinds, func(k hexsim.Group) bool { return k.Creep.Name == g.Creep.Name })
		if kind < 0 {
			continue
		}
		c.came[kind] = i + 1
		if place == 0 {
			c.led[kind] = i + 1
		}
	}
}

// compose makes the wave with an index. It takes the first mix that reaches the
// difficulty for about its share of the coins or, failing that, the nearest.
func (c *composer) compose(i int, s sizer) hexsim.Wave {
	const (
		pointsByDoubling = 10 // of difficulty, which weigh as much as being twice too large or small, beyond the first doubling
		outgrownAt       = 2  // doublings too large
	)
	var best hexsim.Wave
	least, usual := math.Inf(1), DefaultCounts(c.waves).At(i+1)
	for _, kinds := range c.mixes(i, s) {
		mix := c.mix(i, kinds)
		wanted := s.budgetCount(mix)
		if mix.Bounty() == 0 {
			wanted = max(1, roundDiv(usual, mix.Count()))
		}
		search := newSizeSearch(s, mix)
		search.run(wanted)
		doublings := math.Log2(float64(countOf(search.best)) / float64(wanted))
		if pay := search.best.Bounty(); pay > s.coins && s.coins > 0 {
			doublings = max(doublings, math.Log2(float64(pay)/float64(s.coins)))
		}
		if doublings > outgrownAt || search.miss > CurveTolerance && s.gauge.isEasier(search.best, float64(s.percent)/2) {
			c.outgrown[kinds[0]] = true
		}
		miss := search.miss
		if miss <= CurveTolerance {
			miss = s.gauge.miss(search.best, s.percent) // The search's own figure is a rough one.
		}
		fault := max(0, miss-CurveTolerance) + pointsByDoubling*max(0, math.Abs(doublings)-1)
		if len(kinds) == 1 && best != nil && s.gauge.miss(best, s.percent) <= CurveTolerance {
			fault += pointsByDoubling // A mix that is on the curve is worth some coins more.
		}
		if fault < least || best == nil {
			best, least = search.best, fault
		}
		if fault == 0 {
			break
		}
	}
	return best
}

// mixes lists the sets of kinds that wave i might be made of, the preferred set first. Each begins with its leader.
func (c *composer) mixes(i int, s sizer) [][]int {
	able := c.stoppable(i, s)
	leads := slices.DeleteFunc(slices.Clone(able), func(kind int) bool { return c.outgrown[kind] })
	// A kind that is due to appear goes first, then those that have waited longest, then those that are early.
	turn := func(kind int) int {
		switch due := float64(kind) / float64(len(c.kinds)) * introducedBy * float64(c.waves); {
		case c.came[kind] > 0:
			return c.led[kind]
		case float64(i) >= due:
			return -1
		}
		return c.waves
	}
	slices.SortStableFunc(leads, func(a, b int) int { return cmp.Compare(turn(a), turn(b)) })
	var mixes [][]int
	add := func(kinds ...int) {
		if !slices.ContainsFunc(mixes, func(other []int) bool { return slices.Equal(other, kinds) }) {
			mixes = append(mixes, kinds)
		}
	}
	for _, lead := range leads[:min(len(leads), mostMixes)] {
		cannotEscort := func(kind int) bool {
			isYetToAppear := kind > lead && c.came[kind] == 0
			return kind == lead || isYetToAppear
		}
		escorts := slices.DeleteFunc(slices.Clone(able), cannotEscort)
		if len(escorts) == 0 {
			add(lead)
			continue
		}
		add(lead, slices.MinFunc(escorts, func(a, b int) int { return cmp.Compare(c.came[a], c.came[b]) }))
	}
	last := len(able) - 1
	if last > 0 {
		add(able[last], able[last-1])
	}
	add(able[last])
	return mixes
}

// stoppable lists the kinds of which one alone is within the difficulty, on the wave's roads. If there is none, it lists the weakest.
func (c *composer) stoppable(i int, s sizer) []int {
	var able []int
	for kind, alone := range c.kinds {
		tooHard := func(road int) bool {
			alone.Road = road % c.roads
			return !s.gauge.isEasier(hexsim.Wave{alone}, float64(min(100, s.percent)))
		}
		if !tooHard(i) && !tooHard(i+1) {
			able = append(able, kind)
		}
	}
	if len(able) == 0 {
		return []int{0}
	}
	return able
}

// mix returns the smallest wave of one or two kinds. Each brings about as many hit points
// as the other, over the same time, and they take the roads in turn.
func (c *composer) mix(i int, kinds []int) hexsim.Wave {
	most := hexsim.Wave{c.kinds[slices.Max(kinds)]}.HP()
	var mix hexsim.Wave
	for place, kind := range kinds {
		g := c.kinds[kind]
		g.Count = min(mostEscorts, roundDiv(most, hexsim.Wave{g}.HP()))
		g.Road = (i + place) % c.roads
		mix = append(mix, g)
	}
	// The largest group starts a tile apart.
	main := largest(mix)
	gap := max(1, min(roundDiv(1000*hexsim.TicksPerSecond, main.Creep.Speed), widestGap))
	for k := range mix {
		mix[k].Gap = hexsim.Time(gap * main.Count / mix[k].Count)
	}
	return mix
}
