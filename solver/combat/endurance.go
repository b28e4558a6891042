package combat

import (
	"context"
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
func (s *Strike) endurance(ctx context.Context, wounds []Point) (endurance, error) {
	toughness := s.Toughness
	if len(wounds) == 1 {
		hits := s.hitsOf(wounds[0].Value)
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
		if count := len(e.alive); float64(count) < s.hitsOf(wounds[len(wounds)-1].Value) {
			alive, e.least = 1, count+1
		} else if alive = min(alive, e.alive[count-1]); alive == 1 {
			e.least = count + 1
		}
		e.alive, e.left = append(e.alive, alive), append(e.left, clamp(alive-taken/toughness))

		if len(e.alive) > 2*maxVariedHits {
			return endurance{}, errTooVaried
		}
		if err := woundWithin(ctx, t, expected-float64(len(e.alive))); err != nil {
			return endurance{}, err
		}
	}
	e.most = len(e.alive)
	return e, nil
}

// woundWithin adds a wound, unless those to come must pass the limit on work.
// Wounds cost more as the totals spread, so this refuses early and fairly.
func woundWithin(ctx context.Context, t tally, toCome float64) error {
	before := t.effort()
	if err := t.wound(ctx); err != nil {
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
