package tower

import (
	"slices"

	"ballast/solver/hexsim"
)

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
