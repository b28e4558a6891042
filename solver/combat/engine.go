package combat

import (
	"cmp"
	"context"
	"math"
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
	kills    cache[fingerprint, *killTime]
	outcomes cache[[2]fingerprint, Outcome]
	hpLeft   cache[orderedBout, float64]
}

type orderedBout struct {
	strikes [2]fingerprint
	order   Order
}

// Outcome returns the exact chances of who kills first. It does not allocate
// for a [Bout.Plain] of ordinary length.
func (e *Engine) Outcome(ctx context.Context, b Bout) (Outcome, error) {
	if err := b.check(); err != nil {
		return Outcome{}, err
	}
	p, plain := b.Plain()
	if plain && (e == nil || min(p.HitsA, p.HitsB) <= quickHits) {
		return PlainOutcome(p.HitsA, p.HitsB, p.AccuracyA, p.AccuracyB), nil
	}
	keys := e.fingerprints(&b)
	compute := func() (Outcome, error) {
		if plain {
			return PlainOutcome(p.HitsA, p.HitsB, p.AccuracyA, p.AccuracyB), nil
		}
		byA, byB, err := e.killTimes(ctx, &b, keys)
		if err != nil {
			return Outcome{}, err
		}
		return raceOutcome(ctx, byA, byB)
	}
	if e == nil {
		return compute()
	}
	return e.outcomes.recall(ctx, keys, compute, nil)
}

// HPLeft returns the expected share of its own HP that A ends with, less B's:
// from −1 to 1. A unit killed by one that strikes first on the same instant
// does not get its own attack in.
func (e *Engine) HPLeft(ctx context.Context, b Bout, order Order) (float64, error) {
	if err := cmp.Or(b.check(), order.check()); err != nil {
		return 0, err
	}
	keys := e.fingerprints(&b)
	compute := func() (float64, error) {
		byA, byB, err := e.killTimes(ctx, &b, keys)
		if err != nil {
			return 0, err
		}
		return raceHPLeft(ctx, byA, byB, order)
	}
	if e == nil {
		return compute()
	}
	return e.hpLeft.recall(ctx, orderedBout{keys, order}, compute, nil)
}

// MeanSeconds returns the expected instant of the killing blow, or +Inf if it
// never comes.
func (e *Engine) MeanSeconds(ctx context.Context, s Strike) (float64, error) {
	k, err := e.checkedKillTime(ctx, &s)
	if err != nil {
		return 0, err
	}
	return k.meanSeconds(), nil
}

// Seconds returns the distribution of the instant of the killing blow.
func (e *Engine) Seconds(ctx context.Context, s Strike) (Distribution, error) {
	k, err := e.checkedKillTime(ctx, &s)
	if err != nil {
		return Distribution{}, err
	}
	return k.seconds(ctx)
}

// Hits returns the distribution of the number of landed shots that kill,
// counting those that deal nothing.
func (e *Engine) Hits(ctx context.Context, s Strike) (Distribution, error) {
	// Time the kill on a clock that ticks once for each landed shot.
	s.Lands, s.Shots, s.Delay, s.Interval = 1, 1, 1, 1
	return e.Seconds(ctx, s)
}

// HitsToKill returns the mean number of landed shots that kill, or +Inf if
// they never do, and whether the number is always the same.
func (e *Engine) HitsToKill(ctx context.Context, s Strike) (hits float64, fixed bool, err error) {
	if err := s.check(); err != nil {
		return 0, false, err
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
	return e.killTimes(ctx, b, e.fingerprints(b))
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
	return e.kills.recall(ctx, key, compute, (*killTime).bytes)
}

func (e *Engine) fingerprints(b *Bout) (keys [2]fingerprint) {
	if e == nil {
		return keys
	}
	return [2]fingerprint{b.A.fingerprint(), b.B.fingerprint()}
}
