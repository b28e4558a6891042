package combat

import "math"

// clock says when a unit attacks. Attacks are numbered from 1, in floats, as a
// long fight can have more of them than an int holds.
type clock struct{ delay, interval float64 }

func (s *Strike) clock() clock { return clock{s.Delay, s.Interval} }

// sameInstant is true of times that differ by rounding alone, as 3 × 0.1 and 0.3 do.
func sameInstant(s, t float64) bool { return math.Abs(s-t) <= 1e-14*(s+t) }

func (c clock) same(other clock) bool {
	return sameInstant(c.delay, other.delay) && sameInstant(c.interval, other.interval)
}

// instant is the time of attack n.
func (c clock) instant(n float64) float64 { return c.delay + (n-1)*c.interval }

// count returns the number of attacks before time t, and up to and including it.
func (c clock) count(t float64) (before, through float64) {
	nearest := max(1, math.Round((t-c.delay)/c.interval)+1)
	switch at := c.instant(nearest); {
	case sameInstant(at, t):
		return nearest - 1, nearest
	case at < t:
		return nearest, nearest
	default:
		return nearest - 1, nearest - 1
	}
}

// round is an instant at which either of two units attacks.
type round struct {
	seconds float64
	attacks [2]bool
}

// rounds steps through the instants of a fight.
type rounds struct {
	clocks [2]clock
	made   [2]float64 // attacks so far
}

func (b *Bout) rounds() rounds { return rounds{clocks: [2]clock{b.A.clock(), b.B.clock()}} }

func (r *rounds) next() round {
	due := [2]float64{r.clocks[0].instant(r.made[0] + 1), r.clocks[1].instant(r.made[1] + 1)}
	now := round{seconds: min(due[0], due[1])}
	for side, at := range due {
		if sameInstant(at, now.seconds) {
			now.attacks[side] = true
			r.made[side]++
		}
	}
	return now
}
