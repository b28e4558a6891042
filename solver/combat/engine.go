package combat

import (
	"cmp"
	"context"
	"math"

	"ballast/solver/internal/cache"
)

// quickHits is the most hits in a plain fight that is quicker to work out than to look up.
const quickHits = 200

// Engine works out fights. It is the one place that picks the method, and it
// remembers results by their [Strike], so that a change of one stat costs only
// the halves of fights that it really alters.
//
// An Engine is safe for concurrent use, and holds about 100 MB at most. The zero
// value is ready, and a nil *Engine works but remembers nothing. Every method
// gives up soon after its context ends, with the context's error. Work that is
// past a limit gives an error that wraps [ErrTooLarge].
type Engine struct {
	kills     cache.Cache[fingerprint, *killTime]
	outcomes  cache.Cache[boutKey, Outcome]
	hpLeft    cache.Cache[boutKey, float64]
	means     cache.Cache[meanKey, float64]
	summaries cache.Cache[questionKey, *Summary]
}

// meanKey stands for the mean time, or the mean number of attacks, in which a strike with a script kills.
type meanKey struct {
	strike  fingerprint
	attacks bool
}

// Outcome returns the exact chances of who kills first. It does not allocate
// for a [Bout.Plain] of ordinary length. A bout with state is worked out for each
// turn order, and may be simulated; [Engine.Odds] does only one.
func (e *Engine) Outcome(ctx context.Context, b Bout) (Outcome, error) {
	return e.OutcomeUnder(ctx, b, Coin, First, Second, Simultaneous)
}

// statelessOutcome is [Engine.Outcome] for a bout that has no state.
func (e *Engine) statelessOutcome(ctx context.Context, b *Bout) (Outcome, error) {
	if err := b.check(); err != nil {
		return Outcome{}, err
	}
	p, plain := b.Plain()
	if plain && (e == nil || min(p.HitsA, p.HitsB) <= quickHits) {
		return PlainOutcome(p.HitsA, p.HitsB, p.AccuracyA, p.AccuracyB), nil
	}
	key := e.keyOf(b, Coin)
	compute := func() (Outcome, error) {
		if plain {
			return PlainOutcome(p.HitsA, p.HitsB, p.AccuracyA, p.AccuracyB), nil
		}
		if !b.isRace() {
			return e.steppedOutcome(ctx, b)
		}
		byA, byB, err := e.killTimes(ctx, b, key.strikes)
		if err != nil {
			return Outcome{}, err
		}
		outcome, err := raceOutcome(ctx, byA, byB)
		return outcome.withInitiative(b.turns().Initiative), err
	}
	if e == nil {
		return compute()
	}
	return e.outcomes.Recall(ctx, key, compute, nil)
}

// HPLeft returns the expected share of its own HP that A ends with, less B's:
// from −1 to 1. A unit killed by one that strikes first on the same instant
// does not get its own attack in.
func (e *Engine) HPLeft(ctx context.Context, b Bout, order Order) (float64, error) {
	if err := cmp.Or(b.check(), order.check()); err != nil {
		return 0, err
	}
	if b.HasState() {
		left, err := e.MeanHPLeft(ctx, b, order)
		return left.Value, err
	}
	key := e.keyOf(&b, order)
	compute := func() (float64, error) {
		if !b.isRace() {
			return e.steppedHPLeft(ctx, &b, order)
		}
		byA, byB, err := e.killTimes(ctx, &b, key.strikes)
		if err != nil {
			return 0, err
		}
		firstA, firstB := b.turns().Initiative.firstShares(order)
		return raceHPLeft(ctx, byA, byB, firstA, firstB)
	}
	if e == nil {
		return compute()
	}
	return e.hpLeft.Recall(ctx, key, compute, nil)
}

// MeanSeconds returns the expected instant of the killing blow, or +Inf if it
// may never come.
func (e *Engine) MeanSeconds(ctx context.Context, s Strike) (float64, error) {
	if s.Encounter != nil {
		mean, err := e.MeanKill(ctx, s, false)
		return mean.Value, err
	}
	if s.Script != nil {
		return e.scriptedMean(ctx, s, false, e.Seconds)
	}
	k, err := e.checkedKillTime(ctx, &s)
	if err != nil {
		return 0, err
	}
	return k.meanSeconds(), nil
}

// Seconds returns the distribution of the instant of the killing blow.
func (e *Engine) Seconds(ctx context.Context, s Strike) (Distribution, error) {
	if s.Encounter != nil {
		return e.unopposedKill(ctx, &s, false)
	}
	if s.Script != nil {
		return e.scriptedKill(ctx, &s, func(at Moment) float64 { return at.Seconds })
	}
	k, err := e.checkedKillTime(ctx, &s)
	if err != nil {
		return Distribution{}, err
	}
	return k.seconds(ctx)
}

// MeanAttacks returns the expected number of attacks that kill, or +Inf if they may never do.
func (e *Engine) MeanAttacks(ctx context.Context, s Strike) (float64, error) {
	if s.Encounter != nil {
		mean, err := e.MeanKill(ctx, s, true)
		return mean.Value, err
	}
	if s.Script != nil {
		return e.scriptedMean(ctx, s, true, e.Attacks)
	}
	s.Delay, s.Interval = 1, 1 // On this clock the time is the count of attacks.
	return e.MeanSeconds(ctx, s)
}

// Attacks returns the distribution of the number of attacks that kill.
func (e *Engine) Attacks(ctx context.Context, s Strike) (Distribution, error) {
	if s.Encounter != nil {
		return e.unopposedKill(ctx, &s, true)
	}
	if s.Script != nil {
		return e.scriptedKill(ctx, &s, func(at Moment) float64 { return float64(at.Attack) })
	}
	s.Delay, s.Interval = 1, 1
	return e.Seconds(ctx, s)
}

func (e *Engine) scriptedMean(
	ctx context.Context, s Strike, attacks bool, of func(context.Context, Strike) (Distribution, error),
) (float64, error) {
	compute := func() (float64, error) {
		distribution, err := of(ctx, s)
		return distribution.Mean(), err
	}
	if e == nil {
		return compute()
	}
	return e.means.Recall(ctx, meanKey{s.fingerprint(), attacks}, compute, nil)
}

// Hits returns the distribution of the number of landed shots that kill,
// counting those that deal nothing. If the shots differ, the error is [ErrVaries].
func (e *Engine) Hits(ctx context.Context, s Strike) (Distribution, error) {
	if s.shotsDiffer() {
		return Distribution{}, ErrVaries
	}
	// Time the kill on a clock that ticks once for each landed shot.
	s.Lands, s.Shots, s.Delay, s.Interval, s.Script = 1, 1, 1, 1, nil
	return e.Seconds(ctx, s)
}

// HitsToKill returns the mean number of landed shots that kill, or +Inf if
// they never do, and whether the number is always the same. If the shots differ,
// the error is [ErrVaries].
func (e *Engine) HitsToKill(ctx context.Context, s Strike) (hits float64, fixed bool, err error) {
	if err := s.check(); err != nil {
		return 0, false, err
	}
	if s.shotsDiffer() {
		return 0, false, ErrVaries
	}
	if len(s.Rolls) == 0 {
		return s.hitsOf(s.Damage), true, nil
	}
	wounds, hurts := s.wounds()
	if len(wounds) == 0 {
		return math.Inf(1), true, nil
	}
	if s.Lands == 0 {
		s.Lands = 1 // Only landed shots count, however rare they are.
	}
	k, err := e.checkedKillTime(ctx, &s)
	if err != nil {
		return 0, false, err
	}
	return k.endurance.mean() / hurts, k.endurance.fixed() && hurts == 1, nil
}

func (e *Engine) checkedKillTime(ctx context.Context, s *Strike) (*killTime, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	return e.killTime(ctx, s, s.fingerprint())
}

func (e *Engine) checkedKillTimes(ctx context.Context, b *Bout, order Order) (byA, byB *killTime, err error) {
	if err := cmp.Or(b.check(), order.check()); err != nil {
		return nil, nil, err
	}
	return e.killTimes(ctx, b, e.keyOf(b, order).strikes)
}

func (e *Engine) killTimes(ctx context.Context, b *Bout, keys [2]fingerprint) (byA, byB *killTime, err error) {
	if byA, err = e.killTime(ctx, &b.A, keys[0]); err != nil {
		return nil, nil, err
	}
	byB, err = e.killTime(ctx, &b.B, keys[1])
	return byA, byB, err
}

func (e *Engine) killTime(ctx context.Context, s *Strike, key fingerprint) (*killTime, error) {
	compute := func() (*killTime, error) { return newKillTime(ctx, s) }
	if e == nil {
		return compute()
	}
	return e.kills.Recall(ctx, key, compute, (*killTime).bytes)
}
