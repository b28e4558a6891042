package combat

import (
	"cmp"
	"context"
	"math"
)

// maxVariedHits bounds the tables of an endurance whose wounds differ in size.
const maxVariedHits = 200_000

// endurance is how many wounds a defender takes to die. It does not depend on
// accuracy or timing.
type endurance struct {
	least, most int // wounds that can kill
	// If all wounds are one size, share is that size as a part of the HP.
	// Otherwise the tables hold, for each number of wounds below most, the
	// chance of being alive and the expected share of HP left.
	share       float64
	alive, left []float64
}

// endurance needs at least one size of wound.
func (a *Attack) endurance(ctx context.Context, wounds []Point) (endurance, error) {
	toughness := a.toughness()
	if len(wounds) == 1 {
		hits := a.hitsOf(wounds[0].Value)
		if hits > maxHits {
			return endurance{}, errTooManyHits
		}
		return endurance{least: int(hits), most: int(hits), share: min(wounds[0].Value/toughness, 1)}, nil
	}
	expected := toughness / mean(wounds)
	if expected > maxVariedHits {
		return endurance{}, errTooVaried
	}
	var e endurance
	t := newTally(wounds, toughness)
	for alive, taken := t.moments(); alive > 0; alive, taken = t.moments() {
		if count := len(e.alive); float64(count) < a.hitsOf(wounds[len(wounds)-1].Value) {
			alive, e.least = 1, count+1
		} else if alive = min(alive, e.alive[count-1]); alive == 1 {
			e.least = count + 1
		}
		e.alive, e.left = append(e.alive, alive), append(e.left, clamp(alive-taken/toughness))

		if len(e.alive) > 2*maxVariedHits {
			return endurance{}, errTooVaried
		}
		if err := cmp.Or(ctx.Err(), woundWithin(t, expected-float64(len(e.alive)))); err != nil {
			return endurance{}, err
		}
	}
	e.most = len(e.alive)
	return e, nil
}

// woundWithin adds a wound, unless those to come must pass the limit on work.
// Wounds cost more as the totals spread, so this refuses early and fairly.
func woundWithin(t tally, toCome float64) error {
	before := t.effort()
	if err := t.wound(); err != nil {
		return err
	}
	if float64(t.effort())+float64(t.effort()-before)*max(0, toCome) > maxWork {
		return errTooVaried
	}
	return nil
}

// outlives is the chance of being alive after this many wounds.
func (e *endurance) outlives(wounds int) float64 {
	switch {
	case wounds < e.least:
		return 1
	case wounds >= e.most:
		return 0
	default:
		return e.alive[wounds]
	}
}

// shareLeft is the expected share of HP after this many wounds.
func (e *endurance) shareLeft(wounds int) float64 {
	switch {
	case wounds >= e.most:
		return 0
	case e.left == nil:
		return 1 - float64(wounds)*e.share
	default:
		return e.left[wounds]
	}
}

func (e *endurance) fixed() bool { return e.least == e.most }

func (e *endurance) mean() float64 {
	sum := float64(e.least)
	for wounds := e.least; wounds < e.most; wounds++ {
		sum += e.alive[wounds]
	}
	return sum
}

// HitsToKill returns the mean number of landed shots that kill, or +Inf if
// they never do, and whether the number is always the same.
func (a Attack) HitsToKill() (hits float64, fixed bool, err error) {
	if err := a.check(); err != nil {
		return 0, false, err
	}
	if damage, ok := a.fixedDamage(); ok {
		return a.hitsOf(damage), true, nil
	}
	s := a.shot()
	if len(s.wounds) == 0 {
		return math.Inf(1), true, nil
	}
	e, err := a.endurance(context.Background(), s.wounds)
	return e.mean() / s.hurts, err == nil && e.fixed() && s.hurts == 1, err
}

// Hits returns the distribution of the number of landed shots that kill,
// counting those that armour stops.
func (a Attack) Hits() (Distribution, error) {
	if err := a.check(); err != nil {
		return Distribution{}, err
	}
	s := a.shot()
	// Time the kill on a clock that ticks once for each landed shot.
	k, err := a.newKill(context.Background(), s.wounds, s.hurts, 1, clock{delay: 1, interval: 1})
	return k.Seconds(), err
}
