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
	nearEnough    = 2 // points from the curve, within which the search for a wave stops
	nearlyEasiest = 4 // points above the easiest version of a wave that cannot be as easy as the curve
	nearCounts    = 8 // how many counts are tried in search of that
)

// A wave that pays far too much buys a defence that makes every later wave too
// easy. So to reach its difficulty, a wave may pay only the greater of these.
const (
	mostShares  = 3   // times its share of the budget
	mostOfPurse = 0.4 // times the purse before it, or the purse wanted if that is less
)

// sizer chooses the counts and gaps of one wave. A wave's count is here that of
// its smallest group, so that rounding does not wear away its mix, and its gap is
// that of its largest. The other groups keep in proportion.
type sizer struct {
	gauge      *gauge
	percent    int  // the difficulty wanted
	coins      int  // what its bounties should come to; 0 if there is no budget
	purse      int  // all coins received before it, as far as the budget allows them
	setsBounty bool // its creeps have no bounty of their own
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

// sized returns a copy of a wave with another count and gap. A lone creep
// keeps its gap, which means nothing.
func sized(wave hexsim.Wave, count int, gap hexsim.Time) hexsim.Wave {
	from, fromCount := largest(wave), countOf(wave)
	wave = slices.Clone(wave)
	for i := range wave {
		g := &wave[i]
		g.Count = roundDiv(g.Count*count, fromCount)
		switch {
		case g.Count <= 1:
		case from.Gap == 0:
			g.Gap = gap
		case g.Gap > 0 && gap != from.Gap:
			g.Gap = max(1, hexsim.Time(math.Round(float64(g.Gap*gap/from.Gap))))
		}
	}
	return wave
}

// budgetCount returns the count at which a wave pays its share of the budget, or
// the count that it has if that cannot say.
func (s sizer) budgetCount(wave hexsim.Wave) int {
	if s.coins <= 0 || wave.Bounty() == 0 {
		return countOf(wave)
	}
	return max(1, min(s.mostCount(wave), roundDiv(countOf(wave)*s.coins, wave.Bounty())))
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
	if s.coins > 0 && wave.Bounty() > 0 {
		most = min(most, count*max(mostShares*s.coins, int(mostOfPurse*float64(s.purse)))/wave.Bounty())
	}
	return max(1, most)
}

// resize returns the wave nearest to the difficulty, with a count as near to the
// budget's as that allows. A wave that is about as good as any stays as it is.
func (s sizer) resize(wave hexsim.Wave) hexsim.Wave {
	wanted, own := s.budgetCount(wave), countOf(wave)
	leeway := own / 10
	best := wave
	if miss := s.gauge.miss(wave, s.percent); miss > nearEnough || distance(own, wanted) > leeway {
		search := sizeSearch{sizer: s, wave: wave, limit: limitFor(wave, float64(s.percent)), miss: math.Inf(1)}
		search.run(wanted)
		asNear := distance(own, wanted) <= distance(countOf(search.best), wanted)+leeway
		if !asNear || miss > max(nearEnough, s.gauge.miss(search.best, s.percent)) {
			best = search.best
		}
	}
	if s.setsBounty && best.Bounty() == 0 && s.coins > 0 {
		return paying(best, s.coins)
	}
	return best
}

func distance(a, b int) int { return max(a-b, b-a) }

// sizeSearch looks for the count and gap at which a wave has a certain limit.
type sizeSearch struct {
	sizer
	wave  hexsim.Wave
	limit float64 // wanted, in hit points of the toughest creep

	best hexsim.Wave
	miss float64
}

// fit says how a count stands to the limit that is wanted.
type fit int

const (
	tooFew  fit = iota - 1 // it is stopped at every gap
	fits                   // it is stopped at some gaps
	tooMany                // it leaks at every gap
)

// run starts from a count, and leaves its answer in best.
func (s *sizeSearch) run(wanted int) {
	if s.fit(wanted) == tooMany && s.fit(1) == tooMany {
		// The creeps are too tough however few come. Sending the very fewest would
		// starve the player, so aim for nearly as easy as they get, short of a leak.
		easiest := s.gauge.difficulty(sized(s.wave, 1, s.gaps()[0]))
		if easiest > 100 { // It leaks whatever is done, so at least it does not grow.
			s.comeClose(min(wanted, countOf(s.wave)))
			return
		}
		s.percent = min(100, int(easiest)+nearlyEasiest)
		s.limit = limitFor(s.wave, float64(s.percent))
	}
	count, reached := s.nearestFit(wanted)
	if !reached {
		s.comeClose(wanted)
		return
	}
	// Whole shots and whole ticks make the limit jump, so a count nearby may do better.
	step := max(1, count/16)
	for i := 0; i < nearCounts && s.miss > nearEnough; i++ {
		offset := (i + 1) / 2 * step
		if i%2 == 0 {
			offset = -offset
		}
		if n := count + offset; n >= 1 && n <= s.mostCount(s.wave) {
			s.tryCount(n)
		}
	}
}

// comeClose does what it can for a wave that cannot reach the difficulty. It lets
// the wave pay more than its share only where that gains a good deal.
func (s *sizeSearch) comeClose(wanted int) {
	const goodDeal = 10 // points of difficulty
	s.consider(sized(s.wave, wanted, largest(s.wave).Gap), 0)
	for _, gap := range s.gaps() {
		s.consider(sized(s.wave, wanted, gap), nearEnough)
	}
	if s.coins <= 0 || s.wave.Bounty() == 0 {
		return
	}
	for count := 2 * wanted; count <= min(mostShares*wanted, s.mostCount(s.wave)); count += wanted {
		for _, gap := range s.gaps() {
			s.consider(sized(s.wave, count, gap), goodDeal)
		}
	}
}

// consider keeps a wave if it is nearer the difficulty than the best so far, by more than some points.
func (s *sizeSearch) consider(wave hexsim.Wave, points float64) {
	if !s.mayBeWithin(wave, s.miss-points) {
		return
	}
	if miss := s.gauge.miss(wave, s.percent); miss < s.miss-points {
		s.best, s.miss = wave, miss
	}
}

// mayBeWithin is a quick check, of two simulations at most, that a wave is within some points of the difficulty.
func (s *sizeSearch) mayBeWithin(wave hexsim.Wave, points float64) bool {
	if points >= MaxDifficulty {
		return true
	}
	holdsAt := func(percent float64) bool { return s.gauge.holds(withMeanHP(wave, limitFor(wave, percent))) }
	easiest, hardest := float64(s.percent)-points, float64(s.percent)+points
	return (easiest < 1 || !holdsAt(easiest)) && holdsAt(hardest)
}

// gaps lists the gaps to try first, from the widest, each half the one before.
func (s *sizeSearch) gaps() []hexsim.Time {
	var gaps []hexsim.Time
	for spacing := widestSpacing; spacing >= closestSpacing; spacing /= 2 {
		ticks := roundDiv(spacing*hexsim.TicksPerSecond, largest(s.wave).Creep.Speed)
		gaps = append(gaps, hexsim.Time(max(1, min(ticks, widestGap))))
	}
	return slices.Compact(gaps)
}

// widestGap keeps a file of the slowest creeps within the length of a wave: ten seconds.
const widestGap = 10 * hexsim.TicksPerSecond

func (s *sizeSearch) holds(count int, gap hexsim.Time) bool {
	return s.gauge.holds(withMeanHP(sized(s.wave, count, gap), s.limit))
}

// turningGaps returns the widest two neighbours among the gaps at which a count is
// stopped at one and not the other. Splash can make the closer one the easier.
func (s *sizeSearch) turningGaps(count int) (wide, near hexsim.Time, found bool) {
	gaps := s.gaps()
	for i, gap := range gaps[1:] {
		if s.holds(count, gap) != s.holds(count, gaps[0]) {
			return gaps[i], gap, true
		}
	}
	return gaps[0], gaps[len(gaps)-1], false
}

func (s *sizeSearch) fit(count int) fit {
	wide, _, found := s.turningGaps(count)
	switch {
	case found:
		return fits
	case s.holds(count, wide):
		return tooFew
	}
	return tooMany
}

// nearestFit returns about the nearest count to one that is wanted at which the
// wave stops being too easy, or too hard. It reports false if there is none.
func (s *sizeSearch) nearestFit(wanted int) (count int, reached bool) {
	start := s.fit(wanted)
	near, far := wanted, wanted
	for start != fits && s.fit(far) == start {
		near, far = far, max(1, far/2)
		if start == tooFew {
			far = min(2*near, s.mostCount(s.wave))
		}
		if far == near {
			return 0, false
		}
	}
	for distance(near, far) > max(1, far/16) {
		if middle := (near + far) / 2; s.fit(middle) == start {
			near = middle
		} else {
			far = middle
		}
	}
	return far, true
}

// tryCount considers a count at the gaps on either side of the limit that is wanted.
func (s *sizeSearch) tryCount(count int) {
	wide, near, found := s.turningGaps(count)
	wideHolds := s.holds(count, wide)
	for found && wide-near > 1 {
		if middle := hexsim.Time(int(wide+near) / 2); s.holds(count, middle) == wideHolds {
			wide = middle
		} else {
			near = middle
		}
	}
	s.consider(sized(s.wave, count, wide), 0.5)
	if s.miss > nearEnough {
		s.consider(sized(s.wave, count, near), 0.5)
	}
}
