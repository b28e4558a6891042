package combat

import "context"

// raceOutcome returns the outcome of a fight from its two halves: a is A's attack on
// B, and b is B's on A. It is refused only if both halves are very long.
func raceOutcome(ctx context.Context, a, b *killTime) (Outcome, error) {
	switch {
	case a.never() && b.never():
		return Outcome{Stalemate: 1}, nil
	case a.never():
		return Outcome{Behind: 1}, nil
	case b.never():
		return Outcome{Ahead: 1}, nil
	case a.plain() && b.plain() && a.clock.same(b.clock):
		return PlainOutcome(a.endurance.most, b.endurance.most, a.chance, b.chance), nil
	case min(a.work(), b.work()) > maxWork:
		return Outcome{}, errTooLong
	case b.work() < a.work():
		o, err := race(ctx, b, a)
		return o.Swapped(), err
	default:
		return race(ctx, a, b)
	}
}

func (k *killTime) plain() bool { return k.endurance.fixed() && k.shots == 1 }

// race sums over the attack with which a kills.
func race(ctx context.Context, a, b *killTime) (Outcome, error) {
	var o Outcome
	var scratch binomial
	for n, alive := a.first, 1.0; alive > 0; n++ {
		if err := ctx.Err(); err != nil {
			return Outcome{}, err
		}
		before, through := b.clock.count(a.clock.instant(n))
		standing := b.outlives(before, &scratch)
		if standing == 0 {
			o.Behind += alive
			break
		}
		unhit := standing
		if through > before {
			unhit = min(standing, b.outlives(through, &scratch))
		}
		after := min(alive, a.outlives(n, &scratch))
		kills := alive - after
		o.Ahead += kills * unhit
		o.Tied += kills * (standing - unhit)
		o.Behind += kills * (1 - standing)
		alive = after
	}
	sum := o.Ahead + o.Tied + o.Behind
	return Outcome{
		Ahead:  traceIf(a.mayPrecede(b), o.Ahead/sum),
		Tied:   o.Tied / sum,
		Behind: traceIf(b.mayPrecede(a), o.Behind/sum),
	}, nil
}

// mayPrecede reports whether k comes before the other kill with the best luck against the worst.
func (k *killTime) mayPrecede(other *killTime) bool {
	return other.chance < 1 || k.soonest < other.latest && !sameInstant(k.soonest, other.latest)
}
