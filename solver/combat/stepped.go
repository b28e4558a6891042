package combat

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
)

// A bout that is not a race is worked out round by round. Neither side's attacks depend on what the
// other has dealt, so each is followed by itself, as if the other never fell. A side then wins in
// a round if its own shots kill there, and those that the other has fired by then have not.

const (
	maxSteppedRounds = 200_000
	maxSteppedWork   = maxWork / 2 // for each side
	// settledChance is the chance of both being alive below which the rounds stop.
	settledChance = 1e-15
)

var errTooManyRounds = fmt.Errorf("%w: the fight may not be over after %d rounds", ErrTooLarge, maxSteppedRounds)

// place is where a side stands in a round that both share.
type place int

const (
	leads place = iota
	follows
	together // a unit that is killed still finishes its attack
	placeCount
)

// steppedBout is a bout part of the way through.
type steppedBout struct {
	timetable
	barrages [2]*barrage // by A and by B
	now      turn
}

func (e *Engine) newSteppedBout(ctx context.Context, bout *Bout) (*steppedBout, error) {
	byA, err := e.newBarrage(ctx, &bout.A)
	if err != nil {
		return nil, err
	}
	byB, err := e.newBarrage(ctx, &bout.B)
	if err != nil {
		return nil, err
	}
	return &steppedBout{
		timetable: timetable{sides: [2]*schedule{&byA.schedule, &byB.schedule}, turns: bout.turns()},
		barrages:  [2]*barrage{byA, byB},
	}, nil
}

func (s *steppedBout) bothAlive() float64 {
	return s.barrages[0].latest().alive * s.barrages[1].latest().alive
}

// play calls afterRound after each round, until it returns false, the fight is over, or the chance that
// both live is below epsilon. It returns that chance if the fight is over, which is then a draw.
func (s *steppedBout) play(ctx context.Context, epsilon float64, afterRound func() bool) (undecided float64, err error) {
	for s.bothAlive() >= epsilon {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		var goesOn bool
		if s.now, goesOn, err = s.next(); !goesOn {
			return s.bothAlive(), err
		}
		for side, barrage := range s.barrages {
			if err := barrage.play(ctx, s.now.attacks[side]); err != nil {
				return 0, err
			}
		}
		if !afterRound() {
			break
		}
	}
	return 0, nil
}

// places returns the chance of each place for a side in this round.
func (s *steppedBout) places(side int, order Order) (chances [placeCount]float64) {
	if s.now.attacks != [2]bool{true, true} {
		return [placeCount]float64{leads: 1}
	}
	own, other := s.now.initiative.firstShares(order)
	if (side == 1) != s.now.swapped {
		own, other = other, own
	}
	return [placeCount]float64{leads: own, follows: other, together: clamp(1 - own - other)}
}

// eachKill visits each shot of this round with which a side may kill, with the chance that it does
// and the number of shots that the other may have fired by then.
func (s *steppedBout) eachKill(side int, at place, visit func(chance float64, answered int)) {
	after := s.barrages[side].after
	for shot := 1; shot < len(after); shot++ {
		answered := math.MaxInt
		switch {
		case at == leads && s.turns.AlternateShots:
			answered = shot - 1
		case at == leads:
			answered = 0
		case at == follows && s.turns.AlternateShots:
			answered = shot
		}
		visit(after[shot-1].alive-after[shot].alive, answered)
	}
}

// victory returns the chance that a side wins in this round from some place, and the HP that it keeps by that.
func (s *steppedBout) victory(side int, at place) (h health) {
	s.eachKill(side, at, func(chance float64, answered int) {
		h = h.plus(s.barrages[1-side].upTo(answered), chance)
	})
	return h
}

// meanVictory is victory over all the places that the side may have.
func (s *steppedBout) meanVictory(side int, order Order) (h health) {
	for at, chance := range s.places(side, order) {
		if chance > 0 {
			h = h.plus(s.victory(side, place(at)), chance)
		}
	}
	return h
}

func (e *Engine) steppedOutcome(ctx context.Context, bout *Bout) (Outcome, error) {
	s, err := e.newSteppedBout(ctx, bout)
	if err != nil {
		return Outcome{}, err
	}
	var o Outcome
	undecided, err := s.play(ctx, settledChance, func() bool {
		s.addRound(&o)
		return true
	})
	if err != nil {
		return Outcome{}, err
	}
	o.Stalemate = undecided
	return o.normalised(), nil
}

// addRound adds the ways in which the fight may end in this round.
func (s *steppedBout) addRound(o *Outcome) {
	aloneA, aloneB := s.victory(0, together).alive, s.victory(1, together).alive
	o.Ahead += aloneA
	o.Behind += aloneB

	bothKill := s.barrages[0].kills() * s.barrages[1].kills()
	if bothKill == 0 {
		return
	}
	tie := Outcome{
		TiedAhead:  max(0, s.victory(0, follows).alive-aloneA),
		TiedBehind: max(0, s.victory(1, follows).alive-aloneB),
	}
	tie.Tied = max(0, bothKill-tie.TiedAhead-tie.TiedBehind)
	if s.now.swapped {
		tie.Tied, tie.TiedSwapped = 0, tie.Tied
	}
	*o = o.plus(tie.withInitiative(s.now.initiative), 1)
}

func (e *Engine) steppedHPLeft(ctx context.Context, bout *Bout, order Order) (float64, error) {
	s, err := e.newSteppedBout(ctx, bout)
	if err != nil {
		return 0, err
	}
	var leftA, leftB float64 // as shares of the starting HP
	undecided, err := s.play(ctx, settledChance, func() bool {
		leftA += s.meanVictory(0, order).left
		leftB += s.meanVictory(1, order).left
		return true
	})
	if undecided > 0 {
		ofA, ofB := s.barrages[1].latest(), s.barrages[0].latest()
		leftA += ofA.left * ofB.alive
		leftB += ofB.left * ofA.alive
	}
	return leftA*(1-bout.B.Missing) - leftB*(1-bout.A.Missing), err
}

// steppedSeries adds the rounds to a series whose exact value is known.
func (e *Engine) steppedSeries(ctx context.Context, bout *Bout, order Order, epsilon float64, series *Series) error {
	s, err := e.newSteppedBout(ctx, bout)
	if err != nil {
		return err
	}
	won := 0.0
	undecided, err := s.play(ctx, epsilon, func() bool {
		won += s.meanVictory(0, order).alive
		series.add(s.now.seconds, won, s.bothAlive())
		series.Truncated = len(series.Seconds) == maxRounds && s.bothAlive() >= epsilon
		return !series.Truncated
	})
	if undecided > 0 && len(series.TailBounds) > 0 {
		series.TailBounds[len(series.TailBounds)-1] = 0 // Both may live, but nothing is to come.
	}
	return err
}

// steppedWinnerHP first finds, for each attack and number of shots in it, the chance that a side
// kills when it has been fired at just that much. It then plays the other side's attacks again.
func (e *Engine) steppedWinnerHP(ctx context.Context, bout *Bout, order Order) (a, b Distribution, err error) {
	s, err := e.newSteppedBout(ctx, bout)
	if err != nil {
		return a, b, err
	}
	// weights[side][n][k] is for up to k shots of the other side's attack n+1. The entry for no
	// shots also stands for the time since the attack before.
	var weights [2][][]float64
	var made [2]int
	_, err = s.play(ctx, settledChance, func() bool {
		for side := range weights {
			for len(weights[side]) <= made[1-side] {
				weights[side] = append(weights[side], nil)
			}
			row := &weights[side][made[1-side]]
			*row = append(*row, make([]float64, max(0, len(s.barrages[1-side].after)-len(*row)))...)
			for at, share := range s.places(side, order) {
				s.eachKill(side, place(at), func(chance float64, answered int) {
					(*row)[min(answered, len(*row)-1)] += share * chance
				})
			}
		}
		for side, attacks := range s.now.attacks {
			if attacks {
				made[side]++
			}
		}
		return true
	})
	if err != nil {
		return a, b, err
	}
	if a, err = bout.B.hpAfter(ctx, weights[0], made[1]); err != nil {
		return a, b, err
	}
	b, err = bout.A.hpAfter(ctx, weights[1], made[0])
	return a, b, err
}

// hpAfter mixes the HP that the strike's target has after some of its shots, by the weights of
// steppedWinnerHP. The strike makes this many attacks.
func (s *Strike) hpAfter(ctx context.Context, weights [][]float64, attacks int) (Distribution, error) {
	taken := newDamageTotal(s.Toughness)
	b := s.barrage(taken)
	hp := cmp.Or(s.HP, s.Toughness)
	left := collector{top: hp}
	for n, row := range weights {
		b.observe = func(shots int, ends, goesOn float64) {
			if shots >= len(row) {
				return
			}
			if weight := ends*floats.Sum(row[shots:]) + goesOn*row[shots]; weight > 0 {
				taken.totals.each(func(total, chance float64) {
					left.add(Point{math.Round(hp*(1-total/s.Toughness)*1e9) / 1e9, weight * chance})
				})
			}
		}
		if n == attacks {
			b.observe(0, 1, 0)
			break
		}
		if err := b.attackAlone(ctx); err != nil {
			return Distribution{}, err
		}
	}
	points := left.merged()
	normalise(points)
	return Distribution{Points: pooled(points), mean: mean(points)}, nil
}
