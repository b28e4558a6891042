package tower

import (
	"cmp"
	"math"
	"slices"

	"ballast/solver/hexsim"
)

// MaxPlannedCreeps is the most creeps that the planner makes a wave grow to.
const MaxPlannedCreeps = 500

// How close together, and how far apart, the planner sends the creeps of a wave's
// largest group, in thousandths of a tile.
const (
	closestSpacing = 62
	widestSpacing  = 4000
)

const (
	nearEnough    = 4 // points from the curve, within which the search for a wave stops
	nearlyEasiest = 3 // points above the easiest version of a wave that cannot be as easy as the curve
	nearCounts    = 8 // how many counts are tried in search of that
)

// A wave that pays far too much buys a defence that makes every later wave too
// easy. So to reach its difficulty, a wave may pay only the greater of these
// or, if there is no budget, the whole purse before it.
const (
	mostShares  = 3   // times its share of the budget
	mostOfPurse = 0.4 // times the purse before it, or the purse wanted if that is less
)

// crowdFactor times DefaultCounts is a sizer's crowd.
const crowdFactor = 4

// sizer chooses the counts and gaps of one wave. A wave's count is here that of
// its smallest group, so that rounding does not wear away its mix, and its gap is
// that of its largest. The other groups keep in proportion.
type sizer struct {
	gauge     *gauge
	percent   int // the difficulty wanted
	coins     int // what its bounties should come to; without a budget, 0 to stay near the count that it has
	hasBudget bool
	crowd     int // without a budget, the most creeps that are sent only for their coins
	purse     int // all coins received before it, as far as the budget allows them
}

// largest returns the group with the most creeps.
func largest(wave hexsim.Wave) hexsim.Group {
	return slices.MaxFunc(wave, func(a, b hexsim.Group) int { return cmp.Compare(a.Count, b.Count) })
}

// countOf returns the count of the smallest group that has any creeps.
func countOf(wave hexsim.Wave) int {
	count := math.MaxInt
	for _, g := range wave {
		if g.Count > 0 {
			count = min(count, g.Count)
		}
	}
	return count
}

// longestGroup is the most ticks that a planned gap may spread a group over: an hour.
const longestGroup = 3600 * hexsim.TicksPerSecond

// sized returns a copy of a wave with another count and gap. A lone creep
// keeps its gap, which means nothing.
func sized(wave hexsim.Wave, count int, gap hexsim.Time) hexsim.Wave {
	from, fromCount := largest(wave), countOf(wave)
	wave = slices.Clone(wave)
	for i := range wave {
		g, own := &wave[i], wave[i].Gap
		g.Count = roundDiv(g.Count*count, fromCount)
		switch {
		case g.Count <= 1:
		case from.Gap == 0:
			g.Gap = gap
		case g.Gap > 0 && gap != from.Gap:
			g.Gap = max(1, hexsim.Time(math.Round(float64(g.Gap*gap/from.Gap))))
		}
		if g.Count > 1 && g.Gap != own {
			g.Gap = min(g.Gap, hexsim.Time(longestGroup/g.Count))
		}
	}
	return wave
}

// budgetCount returns the count at which a wave pays its coins, or
// the count that it has if that cannot say.
func (s sizer) budgetCount(wave hexsim.Wave) int {
	if s.coins <= 0 && !s.hasBudget || wave.Bounty() == 0 {
		return countOf(wave)
	}
	count := min(s.mostCount(wave), roundDiv(countOf(wave)*s.coins, wave.Bounty()))
	if !s.hasBudget {
		count = min(count, countOf(wave)*s.crowd/wave.Count())
	}
	return max(1, count)
}

// broodAllowance is how many creeps that come of splitting count as one towards MaxPlannedCreeps.
const broodAllowance = 10

// bodies returns the number of creeps in a wave, with all that they split into.
func bodies(wave hexsim.Wave) int {
	var family func(c *hexsim.Creep) int
	family = func(c *hexsim.Creep) int {
		size := 1
		if c.Traits != nil {
			for _, brood := range c.Traits.Broods {
				size += brood.Count * family(&brood.Creep)
			}
		}
		return size
	}
	total := 0
	for _, g := range wave {
		total += g.Count * family(&g.Creep)
	}
	return total
}

// mostCount returns the count beyond which a wave does not grow.
func (s sizer) mostCount(wave hexsim.Wave) int {
	count := countOf(wave)
	most := max(count, count*MaxPlannedCreeps/max(wave.Count(), bodies(wave)/broodAllowance))
	if wave.Bounty() == 0 {
		return most
	}
	mostPay := max(s.purse, wave.Bounty())
	if s.hasBudget {
		mostPay = max(mostShares*s.coins, int(mostOfPurse*float64(s.purse)))
	}
	most = min(most, int(float64(count)*float64(mostPay)/float64(wave.Bounty())))
	return max(1, most)
}

// resize returns the wave nearest to the difficulty, with a count as near to the
// budget's as that allows. A wave that is about as good as any stays as it is.
func (s sizer) resize(wave hexsim.Wave) hexsim.Wave {
	wanted, own := s.budgetCount(wave), countOf(wave)
	leeway := own / 10
	search := newSizeSearch(s, wave)
	onCurve := s.gauge.mayBeWithin(wave, s.percent, nearEnough) && s.gauge.miss(wave, s.percent) <= nearEnough
	if onCurve && distance(own, wanted) <= leeway {
		return wave
	}
	if onCurve {
		nearer := own + cmp.Compare(wanted, own)*(leeway+1)
		if _, canMove := search.findGap(nearer, wanted > own); !canMove {
			return wave
		}
	}
	search.run(wanted)
	if distance(own, wanted) > distance(countOf(search.best), wanted)+leeway {
		return search.best
	}
	if onCurve {
		return wave
	}
	if search.miss <= nearEnough {
		return search.best
	}
	// Of two waves that both leak where they should not, the smaller costs fewer lives.
	ownMiss, miss := s.gauge.miss(wave, s.percent), s.gauge.miss(search.best, s.percent)
	if miss < ownMiss || miss > MaxDifficulty && countOf(search.best) < own {
		return search.best
	}
	return wave
}

func distance(a, b int) int { return max(a-b, b-a) }
