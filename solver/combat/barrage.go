package combat

import "context"

// barrage is one side's attacks, with what they have done to the other side so far.
type barrage struct {
	schedule
	injuries injuries
	// after holds the defender's health after up to 0, 1, 2… shots of the latest round.
	after []health
	// observe, if set, is called after each number of shots of an attack, with the chance that the
	// attack ends there and the chance that it goes on.
	observe func(shots int, ends, goesOn float64)
}

func (s *Strike) barrage(injuries injuries) *barrage {
	return &barrage{schedule: s.schedule(), injuries: injuries, after: []health{{1, 1}}}
}

// newBarrage picks the quickest way to follow a strike's injuries.
func (e *Engine) newBarrage(ctx context.Context, s *Strike) (*barrage, error) {
	if s.shotsDiffer() || !s.firstShot().hurts() {
		return s.barrage(newDamageTotal(s.Toughness)), nil
	}
	// The wounds that kill do not depend on aim or timing, so strikes that differ only in those share them.
	unerring := Strike{Toughness: s.Toughness, Lands: 1, Damage: s.Damage, Rolls: s.Rolls, Shots: 1, Interval: 1}
	kill, err := e.killTime(ctx, &unerring, unerring.fingerprint())
	if err != nil {
		return nil, err
	}
	return s.barrage(&woundCount{endurance: &kill.endurance, chance: s.Lands * kill.chance, chances: []float64{1}}), nil
}

// latest is the defender's health at the end of the latest round.
func (b *barrage) latest() health { return b.after[len(b.after)-1] }

// upTo is the defender's health when at most this many shots of the latest round have been fired.
func (b *barrage) upTo(shots int) health { return b.after[min(shots, len(b.after)-1)] }

// kills is the chance that the defender dies in the latest round.
func (b *barrage) kills() float64 { return b.after[0].alive - b.latest().alive }

// play makes the attack of a round, or sits the round out.
func (b *barrage) play(ctx context.Context, attacks bool) error {
	now := b.latest()
	b.after = append(b.after[:0], now)
	if !attacks {
		return nil
	}
	counts, err := b.attacks.Shots(b.next)
	if err != nil {
		return err
	}
	varies := len(counts) > 1
	var ended health // of the ways in which the attack has had all its shots
	for shots := 0; ; shots++ {
		ends := 0.0
		if int(counts[0].Value) == shots {
			ends, counts = counts[0].Chance, counts[1:]
			ended = ended.plus(now, ends)
		}
		if varies && (ends > 0 || now.alive == 0) {
			b.injuries.setAside(ends)
		}
		goesOn := sumOfChances(counts)
		if b.observe != nil {
			b.observe(shots, ends, goesOn)
		}
		if len(counts) == 0 || now.alive == 0 {
			break
		}
		if now, err = b.fire(ctx, shots+1); err != nil {
			return err
		}
		next := ended.plus(now, goesOn)
		if before := b.latest().alive; next.alive > before*(1-roundingLoss) {
			next.alive = before
		}
		b.after = append(b.after, next)
	}
	if varies {
		return b.injuries.resume(ctx)
	}
	return nil
}

// roundingLoss is the share of the chance of living below which a change is taken for rounding
// error. Otherwise a shot that cannot kill would seem to have a tiny chance of it.
const roundingLoss = 1e-14

func (b *barrage) fire(ctx context.Context, number int) (health, error) {
	shot, err := b.shot(number)
	if err != nil {
		return health{}, err
	}
	if err := b.injuries.take(ctx, shot); err != nil {
		return health{}, err
	}
	if b.injuries.effort() > maxSteppedWork {
		return health{}, errTooVaried
	}
	return b.injuries.health(), nil
}

func sumOfChances(points []Point) (sum float64) {
	for _, p := range points {
		sum += p.Chance
	}
	return sum
}

// attackAlone makes the next attack, for a side that is followed without its opponent.
func (b *barrage) attackAlone(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := b.advance(); err != nil {
		return err
	}
	if b.next.Attack > maxSteppedRounds {
		return errTooManyRounds
	}
	b.made = !b.spent()
	return b.play(ctx, b.made)
}

// scriptedKill returns the distribution of a measure of the moment at which a strike with a script
// kills. It has no points if the kill may never come.
func (e *Engine) scriptedKill(ctx context.Context, s *Strike, measure func(Moment) float64) (Distribution, error) {
	if err := s.check(); err != nil {
		return Distribution{}, err
	}
	b, err := e.newBarrage(ctx, s)
	if err != nil {
		return Distribution{}, err
	}
	var points []Point
	for b.latest().alive >= settledChance {
		if err := b.attackAlone(ctx); err != nil || b.spent() {
			return Distribution{}, err
		}
		if b.kills() > 0 {
			points = append(points, Point{measure(b.next), b.kills()})
		}
	}
	normalise(points)
	return Distribution{Points: pooled(points), mean: mean(points)}, nil
}
