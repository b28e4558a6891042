package duel

import "math"

// maxLean bounds the search for the lean. At e^200 a side with an accuracy of
// 1−1e-9 could hold nine bullets to the end.
const maxLean = 200

// construct is Restrepo's construction, extended to accuracies that end below 1.
//
// Going back from t = 1, each window is as long as it must be to leave the opponent
// indifferent about when to fire. One number is free, the lean: how much A (above
// 0) or B (below) keeps for the last instant. At the right lean both sides run
// out of bullets to place at the same time.
func construct(d Duel, samples [2][]float64) (SmoothSolution, error) {
	tables := tabulate(samples)
	lean := bisect(-maxLean, maxLean, func(lean float64) bool {
		s := newSweep(d, tables, lean)
		return s.placers[A].workLeft() <= s.placers[B].workLeft()
	})
	s := newSweep(d, tables, lean)
	const negligible = 1e-4
	if s.now == 0 && max(s.placers[A].workLeft(), s.placers[B].workLeft()) > negligible {
		return SmoothSolution{}, &NoSmoothError{Reason: PilesUp}
	}
	return s.solution(), nil
}

// sweep places both sides' windows, from the end of the duel towards its start.
type sweep struct {
	placers [2]placer
	now     float64
}

// placer is one side of a sweep. Its chances are measured in units of the chance
// that the side never hits.
type placer struct {
	integrals
	plan     []Shot
	unplaced int     // bullets whose windows have no start yet; the last is being placed
	hitless  float64 // the chance of no hit before now
	weight   float64 // the firing density, as a multiple of the shape in shots
	whole    float64 // the chance that the bullet being placed misses
	owed     float64 // the part of whole that its window does not cover yet
	spike    float64 // the chance that it leaves at t = 1
}

// newSweep runs until one side has placed every bullet or time is used up.
func newSweep(d Duel, tables [2]integrals, lean float64) *sweep {
	s := &sweep{now: 1}
	for _, side := range sides {
		hitless := math.Exp(max(0, side.sign()*lean))
		s.placers[side] = placer{
			integrals: tables[side], plan: make([]Shot, d[side].Bullets), unplaced: d[side].Bullets,
			hitless: hitless, whole: 1, weight: tables[side.Other()].accuracy(1) * (hitless - 0.5),
		}
	}
	for _, side := range sides {
		s.holdToEnd(side)
	}
	for s.placers[A].unplaced > 0 && s.placers[B].unplaced > 0 && s.now > 0 {
		side, start := A, s.placers[A].nextStart(s.now)
		if other := s.placers[B].nextStart(s.now); other > start {
			side, start = B, other
		}
		s.goBackTo(max(0, start))
		if start >= 0 {
			s.startWindow(side)
		}
	}
	return s
}

// holdToEnd turns a side's lean into whole bullets fired at t = 1, and a spike
// there for the bullet before them.
func (s *sweep) holdToEnd(side Side) {
	p := &s.placers[side]
	miss := 1 - p.accuracy(1)
	for p.unplaced > 0 && p.hitless*miss >= p.whole {
		p.unplaced--
		p.plan[p.unplaced] = Shot{Start: 1, End: 1, ClosingSpike: 1}
		p.whole /= miss
		s.placers[side.Other()].weight *= miss
	}
	p.spike = (p.hitless - p.whole) / p.accuracy(1)
	p.owed = p.whole - miss*p.spike
	if p.unplaced > 0 {
		p.plan[p.unplaced-1].End = 1
	}
}

// nextStart returns where the window being placed would start if the opponent's
// windows did not interrupt, or −1 if that is before the duel begins.
func (p *placer) nextStart(now float64) float64 {
	return min(now, p.misses.reaches(p.misses.at(now)+p.owed/p.weight))
}

func (s *sweep) goBackTo(t float64) {
	for _, side := range sides {
		p, opponent := &s.placers[side], &s.placers[side.Other()]
		p.owed = max(0, p.owed-p.weight*(p.misses.at(t)-p.misses.at(s.now)))
		p.hitless += p.weight * (opponent.inverse.at(t) - opponent.inverse.at(s.now))
		shot := &p.plan[p.unplaced-1]
		shot.stretches = append(shot.stretches, stretch{t, s.now, p.weight})
	}
	s.now = t
}

// startWindow finishes the bullet that a side is placing, and turns to the one before.
func (s *sweep) startWindow(side Side) {
	p := &s.placers[side]
	p.unplaced--
	shot := &p.plan[p.unplaced]
	shot.Start, shot.ClosingSpike, shot.shape = s.now, p.spike/p.hitless, p.shots
	p.whole, p.owed, p.spike = p.hitless, p.hitless, 0
	if p.unplaced > 0 {
		p.plan[p.unplaced-1].End = s.now
		s.placers[side.Other()].weight *= 1 - p.accuracy(s.now)
	}
}

// workLeft counts the bullets still to be placed, with a fraction for the one in hand.
func (p *placer) workLeft() float64 {
	if p.unplaced == 0 {
		return 0
	}
	return float64(p.unplaced-1) + p.owed/p.whole
}

// solution closes the windows that are still open and works out how the duel ends.
func (s *sweep) solution() SmoothSolution {
	smooth := SmoothSolution{Earliest: s.now}
	for _, side := range sides {
		for s.placers[side].unplaced > 0 {
			s.startWindow(side)
		}
		smooth.Shots[side] = s.placers[side].plan
		for _, shot := range smooth.Shots[side] {
			shot.scaleDensity()
		}
	}
	// Each side's indifference gives the value; their mean is exactly 0 for equal sides.
	var value float64
	for _, side := range sides {
		own, opponent := s.placers[side], s.placers[side.Other()]
		value -= side.sign() * opponent.weight * (own.inverse.at(s.now) - 1) / opponent.hitless
	}
	bothMiss := 1 / (s.placers[A].hitless * s.placers[B].hitless)
	smooth.Outcome.BothMiss = bothMiss
	for _, side := range sides {
		smooth.Outcome.Wins[side] = clamp((1 + side.sign()*value - bothMiss) / 2)
	}
	return smooth
}
