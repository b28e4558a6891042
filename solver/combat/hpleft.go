package combat

import (
	"cmp"
	"context"
	"math"
)

// raceHPLeft is [Engine.HPLeft] from the two halves of a fight, and the chance that each leads.
func raceHPLeft(ctx context.Context, a, b *killTime, firstA, firstB float64) (float64, error) {
	leftA, err := shareLeft(ctx, a, b, firstA)
	if err != nil {
		return 0, err
	}
	leftB, err := shareLeft(ctx, b, a, firstB)
	return leftA - leftB, err
}

// shareLeft is the share of its HP that a unit expects to keep by winning.
func shareLeft(ctx context.Context, own, foe *killTime, strikesFirst float64) (float64, error) {
	if foe.never() {
		return 1, nil
	}
	share := 0.0
	err := woundsTaken(ctx, own, foe, strikesFirst, func(chance float64, taken *binomial) {
		left := 0.0
		for i, c := range taken.chances {
			left += c * foe.endurance.shareLeft(taken.least+i)
		}
		share += chance * left
	})
	return clamp(share), err
}

// woundsTaken visits each number of attacks that the foe may have made when a
// unit lands its killing blow, with its chance and the wounds that they deal.
func woundsTaken(
	ctx context.Context, own, foe *killTime, strikesFirst float64, visit func(chance float64, taken *binomial),
) error {
	if own.never() {
		return nil
	}
	_, lastChance := own.clock.count(foe.clock.instant(foe.last))
	last := min(own.last, lastChance)
	perAttack := own.lookUpWork()
	if own.table != nil {
		perAttack = 1
	}
	if attacks := last - own.first; attacks*perAttack+min(attacks, foe.last)*foe.lookUpWork() > maxWork {
		return errTooLong
	}
	var scratch binomial
	var attacks, gathered float64
	flush := func() {
		if gathered > 0 && attacks < foe.last {
			scratch.set(attacks*foe.shots, foe.chance)
			visit(gathered, &scratch)
		}
	}
	gather := func(foeAttacks, chance float64) {
		if foeAttacks != attacks {
			flush()
			attacks, gathered = foeAttacks, 0
		}
		gathered += chance
	}
	for n, alive := own.first, 1.0; n <= last; n++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		after := min(alive, own.outlives(n, &scratch))
		before, through := foe.clock.count(own.clock.instant(n))
		gather(before, (alive-after)*strikesFirst)
		gather(through, (alive-after)*(1-strikesFirst))
		alive = after
	}
	flush()
	return nil
}

// WinnerHP returns the distribution of A's remaining HP given that A wins, and
// the same for B. That of a side that never wins has no points.
func (e *Engine) WinnerHP(ctx context.Context, bout Bout, order Order) (a, b Distribution, err error) {
	if err := cmp.Or(bout.check(), order.check()); err != nil {
		return a, b, err
	}
	if bout.HasState() {
		summary, err := e.duelSummary(ctx, &bout, order, true)
		if err != nil {
			return a, b, err
		}
		return summary.Units[0].WinnerHP, summary.Units[1].WinnerHP, nil
	}
	if !bout.isRace() {
		return e.steppedWinnerHP(ctx, &bout, order)
	}
	byA, byB, err := e.checkedKillTimes(ctx, &bout, order)
	if err != nil {
		return a, b, err
	}
	firstA, firstB := bout.turns().Initiative.firstShares(order)
	if a, err = bout.B.survivorHP(ctx, byA, byB, firstA); err != nil {
		return a, b, err
	}
	b, err = bout.A.survivorHP(ctx, byB, byA, firstB)
	return a, b, err
}

// survivorHP is the HP with which the target of a strike wins. The strike's own
// time to kill is foe.
func (s *Strike) survivorHP(ctx context.Context, own, foe *killTime, strikesFirst float64) (Distribution, error) {
	hp := cmp.Or(s.HP, s.Toughness)
	if foe.never() && !own.never() {
		return Distribution{Points: []Point{{hp, 1}}, mean: hp}, nil
	}
	weights, most := map[int]float64{}, -1 // by the number of wounds taken
	err := woundsTaken(ctx, own, foe, strikesFirst, func(chance float64, taken *binomial) {
		for i, c := range taken.chances {
			if wounds := taken.least + i; wounds < foe.endurance.most {
				weights[wounds] += chance * c
				most = max(most, wounds)
			}
		}
	})
	if err != nil || most < 0 {
		return Distribution{}, err
	}
	wounds, _ := s.wounds()
	toughness := s.Toughness
	left := collector{top: hp}
	add := func(total, chance float64) { left.add(Point{math.Round(hp*(1-total/toughness)*1e9) / 1e9, chance}) }
	if len(wounds) == 1 {
		for count, weight := range weights {
			add(float64(count)*wounds[0].Value, weight)
		}
	} else {
		t := newTotals(wounds, toughness)
		for count := 0; count <= most && err == nil; count++ {
			if weight := weights[count]; weight > 0 {
				t.each(func(total, chance float64) { add(total, weight*chance) })
			}
			err = woundWithin(ctx, t, float64(most-count))
		}
	}
	points := left.merged()
	normalise(points)
	return Distribution{Points: pooled(points), mean: mean(points)}, err
}
