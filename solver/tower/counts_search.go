package tower

import (
	"cmp"
	"math"
	"slices"

	"ballast/solver/hexsim"
)

// sizeSearch looks for the count and gap at which a wave has a certain difficulty.
// Measuring a difficulty takes a dozen simulations, so it mostly asks only which
// side of a difficulty a version is on, which takes one.
type sizeSearch struct {
	sizer
	wave hexsim.Wave
	// gaps are those to try first, from the widest, each about half the one before.
	gaps []hexsim.Time
	// lastGap is the index of the gap that was last of use, where the next look starts.
	lastGap int
	// ease is how many points under the difficulty the search aims, to spare creeps and so coins.
	ease float64

	best hexsim.Wave
	miss float64 // the most points by which best is off
}

// widestGap keeps a file of the slowest creeps within the length of a wave: ten seconds.
const widestGap = 10 * hexsim.TicksPerSecond

func newSizeSearch(s sizer, wave hexsim.Wave) *sizeSearch {
	search := &sizeSearch{sizer: s, wave: wave, miss: math.Inf(1)}
	main := largest(wave)
	for spacing := widestSpacing; spacing >= closestSpacing; spacing /= 2 {
		ticks := roundDiv(spacing*hexsim.TicksPerSecond, main.Creep.Speed)
		search.gaps = append(search.gaps, hexsim.Time(max(1, min(ticks, widestGap))))
	}
	search.gaps = slices.Compact(search.gaps)
	for search.lastGap < len(search.gaps)-1 && search.gaps[search.lastGap] > main.Gap {
		search.lastGap++
	}
	return search
}

// run starts from a count, and leaves its answer in best.
func (s *sizeSearch) run(wanted int) {
	count, reached := s.nearestFit(wanted)
	if !reached && !s.isEasy(1, s.gaps[0]) {
		// The creeps are too tough however few come. Sending the very fewest would
		// starve the player, so aim for nearly as easy as they get, short of a leak.
		for _, gap := range s.gaps {
			s.consider(sized(s.wave, 1, gap))
		}
		easiest := s.gauge.difficulty(s.best)
		if easiest > 100 {
			return
		}
		s.miss = math.Inf(1)
		s.percent = min(100, int(easiest)+nearlyEasiest)
		count, reached = s.nearestFit(wanted)
	}
	if !reached {
		s.comeClose(wanted)
		return
	}
	// Whole shots and whole ticks make the limit jump, so a count nearby may do better.
	step := max(1, count/16)
	most := max(count, s.mostCount(s.wave)) // A wave may start with more creeps than it could grow to.
	for i := 0; i < nearCounts && s.miss > nearEnough; i++ {
		offset := (i + 1) / 2 * step
		if i%2 == 0 {
			offset = -offset
		}
		if n := count + offset; n >= 1 && n <= most {
			s.tryCount(n)
		}
	}
}

// comeClose does what it can for a wave that stays too easy. With a budget, it grows
// the wave only if that nearly reaches the difficulty, and without one, if it gains a good deal.
func (s *sizeSearch) comeClose(wanted int) {
	const goodDeal = 15 // points of difficulty
	s.consider(sized(s.wave, wanted, largest(s.wave).Gap))
	for _, gap := range s.gaps {
		s.consider(sized(s.wave, wanted, gap))
	}
	within := s.miss - goodDeal
	if s.hasBudget {
		within = min(within, goodDeal)
	}
	for _, gap := range s.gaps {
		if grown := sized(s.wave, s.mostCount(s.wave), gap); within > 0 && s.gauge.mayBeWithin(grown, s.percent, within) {
			s.consider(grown)
		}
	}
}

// missBands are the steps, in points of difficulty, by which one version of a wave counts as better than another.
var missBands = [...]float64{MaxDifficulty, 70, 55, 40, 25, 15, 8, 5}

// consider keeps a wave if it is nearer the difficulty than the best so far.
func (s *sizeSearch) consider(wave hexsim.Wave) {
	miss := math.Inf(1)
	if s.gauge.mayBeWithin(wave, s.percent, nearEnough) {
		miss = s.gauge.miss(wave, s.percent)
	} else {
		for _, band := range missBands {
			if band >= s.miss {
				continue
			}
			if !s.gauge.mayBeWithin(wave, s.percent, band) {
				break
			}
			miss = band
		}
	}
	if miss < s.miss || s.best == nil {
		s.best, s.miss = wave, miss
	}
}

func (s *sizeSearch) isEasy(count int, gap hexsim.Time) bool {
	return s.gauge.isEasier(sized(s.wave, count, gap), float64(s.percent)-s.ease)
}

// findGap returns the index of a gap at which a count is too easy, or else too
// hard, and false if there is none. Closer is usually harder, so it looks that way
// first, but splash can make the closer gap the easier.
func (s *sizeSearch) findGap(count int, easy bool) (index int, found bool) {
	step := 1
	if easy {
		step = -1
	}
	for _, way := range [...]int{step, -step} {
		for i := s.lastGap; i >= 0 && i < len(s.gaps); i += way {
			if s.isEasy(count, s.gaps[i]) == easy {
				s.lastGap = i
				return i, true
			}
		}
	}
	return 0, false
}

// turningGaps returns two neighbours among the gaps, at which a count is too easy and too hard.
func (s *sizeSearch) turningGaps(count int) (easy, hard hexsim.Time, found bool) {
	from := s.lastGap
	startsEasy := s.isEasy(count, s.gaps[from])
	turned, found := s.findGap(count, !startsEasy)
	if !found {
		return 0, 0, false
	}
	before := turned - 1
	if turned < from {
		before = turned + 1
	}
	if startsEasy {
		return s.gaps[before], s.gaps[turned], true
	}
	return s.gaps[turned], s.gaps[before], true
}

// nearestFit returns about the nearest count to one that is wanted at which the
// wave is not too easy at every gap, nor too hard. It reports false if there is none.
func (s *sizeSearch) nearestFit(wanted int) (count int, reached bool) {
	tooFew := s.isEasy(wanted, s.gaps[s.lastGap])
	near, far := wanted, wanted
	for {
		if _, turns := s.findGap(far, !tooFew); turns {
			break
		}
		near, far = far, max(1, far/2)
		if tooFew {
			s.ease = nearEnough / 2
			far = max(near, min(2*near, s.mostCount(s.wave)))
		}
		if far == near {
			return 0, false
		}
	}
	for {
		// Only the gap that has turned is bisected. The others then get a look at a count a little nearer.
		from := near
		for distance(from, far) > max(1, far/16) {
			if middle := (from + far) / 2; s.isEasy(middle, s.gaps[s.lastGap]) == tooFew {
				from = middle
			} else {
				far = middle
			}
		}
		nearer := far + cmp.Compare(near, far)*max(1, far/8)
		if distance(nearer, far) >= distance(near, far) {
			return far, true
		}
		if _, turns := s.findGap(nearer, !tooFew); !turns {
			return far, true
		}
		far = nearer
	}
}

// tryCount considers a count at the gaps on either side of the difficulty.
func (s *sizeSearch) tryCount(count int) {
	easy, hard, found := s.turningGaps(count)
	if !found {
		s.consider(sized(s.wave, count, s.gaps[s.lastGap]))
		return
	}
	for distance(int(easy), int(hard)) > 1 {
		if middle := hexsim.Time(int(easy+hard) / 2); s.isEasy(count, middle) {
			easy = middle
		} else {
			hard = middle
		}
	}
	s.consider(sized(s.wave, count, easy))
	if s.miss > nearEnough {
		s.consider(sized(s.wave, count, hard))
	}
}
