package combat

import (
	"context"
	"math"
)

// Encounter is a fight that cannot be taken as two independent halves: something changes in the
// course of it, or it has more than two units. Package rules makes them. The units are numbered from
// 0, those of side A first. Any goroutine may use an Encounter.
type Encounter interface {
	// Key stands for the encounter in a cache: encounters with one key give the same answers.
	Key() string
	// Mirrors reports whether it is the same fight with the sides named the other way round.
	Mirrors() bool
	// Summarise is exact if it can be within a fixed count of work, and otherwise simulates.
	Summarise(ctx context.Context, q Question) (*Summary, error)
	// Tell plays it once. The same seed gives the same story.
	Tell(ctx context.Context, order Order, seed uint64) (Story, error)
}

// Question says what is wanted of an [Encounter].
type Question struct {
	Order Order
	// Unopposed has side B fire no shots, though its effects still run, and lifts any time limit.
	Unopposed bool
	// InAttacks counts time by the attacks that the first unit begins.
	InAttacks bool
	// Detailed asks for the Timeline, and each unit's WinnerHP.
	Detailed bool
	Effort   Effort
}

// Effort says how much work a [Question] is worth.
type Effort int

// The efforts.
const (
	// Thorough is for a figure that is shown by itself.
	Thorough Effort = iota
	// Brisk is for one point of a chart. It turns to simulation sooner, and is then just as precise.
	Brisk
	// Rough is for a search, which asks thousands of questions. It simulates all but the smallest fights, with fewer fights and on other
	// random numbers, so that an answer with more effort is an independent check.
	Rough
)

func (o Odds) swapped() Odds { return Odds{Win: o.Loss, Draw: o.Draw, Loss: o.Win} }

// Swapped returns the same order as side B sees it.
func (o Order) Swapped() Order {
	switch o {
	case First:
		return Second
	case Second:
		return First
	}
	return o
}

type questionKey struct {
	encounter string
	question  Question
}

// Summary answers a question about an encounter.
func (e *Engine) Summary(ctx context.Context, encounter Encounter, q Question) (*Summary, error) {
	if err := q.Order.check(); err != nil {
		return nil, err
	}
	compute := func() (*Summary, error) { return encounter.Summarise(ctx, q) }
	if e == nil {
		return compute()
	}
	return e.summaries.Recall(ctx, questionKey{encounter.Key(), q}, compute, (*Summary).bytes)
}

func (s *Summary) bytes() int {
	size := 256 + 32*len(s.Timeline)
	for _, unit := range s.Units {
		size += 96 + 16*cap(unit.WinnerHP.Points)
	}
	return size
}

// HasState reports whether the bout is an [Encounter] of two units.
func (b *Bout) HasState() bool { return b.A.Encounter != nil }

// duelSummary works out a bout with state from one side only, so that a simulated figure is the same from both.
func (e *Engine) duelSummary(ctx context.Context, b *Bout, order Order, detailed bool) (*Summary, error) {
	q := Question{Order: order, Detailed: detailed, Effort: b.A.Effort}
	if !b.A.Encounter.Mirrors() || b.A.Encounter.Key() <= b.B.Encounter.Key() {
		return e.Summary(ctx, b.A.Encounter, q)
	}
	q.Order = order.Swapped()
	s, err := e.Summary(ctx, b.B.Encounter, q)
	if err != nil {
		return nil, err
	}
	return s.swapped(), nil
}

// Odds returns A's chances under one turn order. Unlike [Engine.Outcome], it says if they are simulated.
func (e *Engine) Odds(ctx context.Context, b Bout, order Order) (Odds, Sampling, error) {
	if !b.HasState() {
		outcome, err := e.statelessOutcome(ctx, &b)
		return outcome.Odds(order), Sampling{}, err
	}
	s, err := e.duelSummary(ctx, &b, order, false)
	if err != nil {
		return Odds{}, Sampling{}, err
	}
	return s.Odds, s.Sampling, nil
}

// OutcomeUnder is [Engine.Outcome] for a caller that reads only some turn orders. A bout with state
// must be worked out once for each, and its odds under any other are NaN.
func (e *Engine) OutcomeUnder(ctx context.Context, b Bout, orders ...Order) (Outcome, error) {
	if !b.HasState() {
		return e.statelessOutcome(ctx, &b)
	}
	byOrder := new(oddsByOrder)
	for order := range byOrder {
		byOrder[order].Odds = Odds{math.NaN(), math.NaN(), math.NaN()}
	}
	for _, order := range orders {
		odds, sampling, err := e.Odds(ctx, b, order)
		if err != nil {
			return Outcome{}, err
		}
		byOrder[order] = sampledOdds{odds, sampling}
	}
	return Outcome{byOrder: byOrder}, nil
}

// unopposedSummary is that of a strike with state at an opponent that fires no shots.
func (e *Engine) unopposedSummary(ctx context.Context, s *Strike, inAttacks, detailed bool) (*Summary, error) {
	q := Question{Order: s.Order, Unopposed: true, InAttacks: inAttacks, Detailed: detailed, Effort: s.Effort}
	return e.Summary(ctx, s.Encounter, q)
}

func (s *Summary) mayNeverKill() bool { return s.Draw+s.Loss > 0 }

func (e *Engine) unopposedKill(ctx context.Context, s *Strike, inAttacks bool) (Distribution, error) {
	summary, err := e.unopposedSummary(ctx, s, inAttacks, true)
	switch {
	case err != nil || summary.mayNeverKill():
		return Distribution{}, err
	case summary.Truncated:
		return Distribution{}, errTooLong
	}
	return summary.Durations(), nil
}

// MeanKill is [Engine.MeanAttacks] or else [Engine.MeanSeconds], and also says if the figure is simulated.
func (e *Engine) MeanKill(ctx context.Context, s Strike, inAttacks bool) (mean Estimate, err error) {
	switch {
	case s.Encounter != nil:
		summary, err := e.unopposedSummary(ctx, &s, inAttacks, false)
		if err != nil {
			return Estimate{Value: math.Inf(1)}, err
		}
		if summary.mayNeverKill() {
			return Estimate{Value: math.Inf(1), Sampling: Sampling{Fights: summary.Fights, CutOff: summary.CutOff}}, nil
		}
		return summary.Duration, nil
	case inAttacks:
		mean.Value, err = e.MeanAttacks(ctx, s)
	default:
		mean.Value, err = e.MeanSeconds(ctx, s)
	}
	return mean, err
}

// MeanHPLeft is [Engine.HPLeft], and also says if the figure is simulated.
func (e *Engine) MeanHPLeft(ctx context.Context, b Bout, order Order) (Estimate, error) {
	if !b.HasState() {
		left, err := e.HPLeft(ctx, b, order)
		return Estimate{Value: left}, err
	}
	s, err := e.duelSummary(ctx, &b, order, false)
	if err != nil {
		return Estimate{}, err
	}
	return s.HPLeft, nil
}
