package combat

import (
	"cmp"
	"context"

	"ballast/solver"
)

// maxRounds is the most rounds in a [Series].
const maxRounds = 100_000

// Series is A's chance to win, built up round by round. A round is an instant
// at which anyone attacks. The slices have an entry for each round, and are
// empty for a stalemate.
type Series struct {
	Exact       float64   // the limit of the partial sums
	PartialSums []float64 // the chance that A has won by the end of the round
	TailBounds  []float64 // the chance that both still live, which bounds what is to come
	Seconds     []float64 // when the round falls
	Truncated   bool      // it was cut off at 100,000 rounds, before the bound was met
	Sampling    Sampling  // if simulated, every figure is the share of those fights
}

func (s *Series) add(seconds, won, bothAlive float64) {
	s.PartialSums = append(s.PartialSums, min(won, s.Exact))
	s.TailBounds = append(s.TailBounds, bothAlive)
	s.Seconds = append(s.Seconds, seconds)
}

// Series adds rounds until the tail bound is under epsilon, which must be in
// 1e-300..1. It never stops on a small term, as terms rise before they fall.
func (e *Engine) Series(ctx context.Context, bout Bout, order Order, epsilon float64) (Series, error) {
	if err := solver.CheckRange("epsilon", epsilon, 1e-300, 1); err != nil {
		return Series{}, err
	}
	if bout.HasState() {
		summary, err := e.duelSummary(ctx, &bout, order, true)
		if err != nil {
			return Series{}, err
		}
		return summary.Series(epsilon), nil
	}
	outcome, err := e.Outcome(ctx, bout)
	if err != nil {
		return Series{}, err
	}
	s := Series{Exact: outcome.Odds(order).Win}
	if !bout.isRace() {
		err := cmp.Or(order.check(), e.steppedSeries(ctx, &bout, order, epsilon, &s))
		return s, err
	}
	a, b, err := e.checkedKillTimes(ctx, &bout, order)
	if err != nil || a.never() && b.never() {
		return Series{}, err
	}
	tieShare, _ := bout.turns().Initiative.firstShares(order)
	var scratch binomial
	rounds := bout.rounds()
	won, kills, alive := 0.0, [2]*killTime{a, b}, [2]float64{1, 1}
	for alive[0]*alive[1] >= epsilon {
		if err := ctx.Err(); err != nil {
			return Series{}, err
		}
		if len(s.Seconds) == maxRounds {
			s.Truncated = true
			break
		}
		now := rounds.next()
		before := alive
		for side, attacks := range now.attacks {
			if attacks {
				alive[1-side] = min(alive[1-side], kills[side].outlives(rounds.made[side], &scratch))
			}
		}
		won += (before[1] - alive[1]) * (alive[0] + tieShare*(before[0]-alive[0]))
		s.add(now.seconds, won, alive[0]*alive[1])
	}
	return s, nil
}
