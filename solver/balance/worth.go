package balance

import (
	"cmp"
	"context"
	"errors"
	"math"

	"ballast/solver/combat"
	"ballast/solver/parallel"
)

// MaxWorth is the worth of a class against one that cannot hurt it. No worth is larger,
// and none is less than its inverse, so that averages stay finite.
const MaxWorth = 1000

// Value says what classes give for their cost. It is a model of large armies with focus
// fire, and not exact odds. A figure that rests on a fight that is too large to work out is NaN.
type Value struct {
	// Worth[i][j] is how many of class j are an even match for each one of class i.
	Worth [][]float64
	// Edge[i][j] is ln(Worth[i][j] × cost of j ÷ cost of i): at −0.06, class i gives about 6% less
	// for the money. It is NaN unless both have a cost.
	Edge [][]float64
	// MeanEdge holds each class's average edge over the other classes that have a cost.
	MeanEdge []float64
	// FairCosts holds the costs that would make every MeanEdge 0, with the geometric mean of
	// the costs kept as it is. A class without a cost is priced against those that have one.
	FairCosts []float64
}

// ValueForCost works out the [Value] of the roster as it stands. Limits and targets play no
// part. The engine is as for [Problem.Check].
func (p Problem) ValueForCost(ctx context.Context, engine *combat.Engine) (Value, error) {
	p = p.withoutLimits().withOnly(nil)
	if err := p.validate(); err != nil {
		return Value{}, err
	}
	values := p.Values()
	worths, err := p.worths(ctx, cmp.Or(engine, new(combat.Engine)))
	if err != nil {
		return Value{}, err
	}
	value := Value{Worth: worths}
	for i, row := range worths {
		edges := make([]float64, len(row))
		var priced, edgeSum, logCostSum float64
		for j, worth := range row {
			edges[j] = values.edge(worth, i, j)
			if values.cost(j) > 0 {
				priced++
				edgeSum += edges[j]
				logCostSum += math.Log(worth * values.cost(j))
			}
		}
		value.Edge = append(value.Edge, edges)
		value.MeanEdge = append(value.MeanEdge, math.NaN())
		if priced > 1 {
			value.MeanEdge[i] = edgeSum / (priced - 1)
		}
		value.FairCosts = append(value.FairCosts, math.Exp(logCostSum/priced))
	}
	return value, nil
}

// worths returns [Value.Worth].
func (p Problem) worths(ctx context.Context, engine *combat.Engine) ([][]float64, error) {
	game, values := p.game(), p.Values()
	worths := make([][]float64, len(p.Units))
	for i := range worths {
		worths[i] = make([]float64, len(p.Units))
		worths[i][i] = 1
	}
	err := parallel.For(ctx, len(worths), func(i int) error {
		for j := range i {
			bout, err := game.Bout(values, i, j)
			if err == nil {
				worths[i][j], err = worth(ctx, engine, bout)
			}
			if errors.Is(err, combat.ErrTooLarge) {
				worths[i][j] = math.NaN()
			} else if err != nil {
				return err
			}
			worths[j][i] = 1 / worths[i][j]
		}
		return nil
	})
	return worths, err
}

// edge returns the edge of class a over class b, from its worth.
func (v *Values) edge(worth float64, a, b int) float64 {
	if v.cost(a) <= 0 || v.cost(b) <= 0 {
		return math.NaN()
	}
	return math.Log(worth * v.cost(b) / v.cost(a))
}

// worth returns how many of side B are an even match for each one of side A in a large battle.
func worth(ctx context.Context, engine *combat.Engine, bout combat.Bout) (float64, error) {
	byA, errA := secondsPerKill(ctx, engine, bout.A)
	byB, errB := secondsPerKill(ctx, engine, bout.B)
	if err := cmp.Or(errA, errB); err != nil {
		return 0, err
	}
	return squareLaw(byA, byB, headStart(bout.A.Delay, bout.A.Interval, bout.B.Delay, bout.B.Interval)), nil
}

// headStart is the seconds for which side A fires alone. Taken as a steady stream, a side's fire
// begins half an interval before its first attack.
func headStart(delayA, intervalA, delayB, intervalB float64) float64 {
	return (delayB - intervalB/2) - (delayA - intervalA/2)
}

// squareLaw is Lanchester's, from each side's seconds per kill, plus what is killed in A's head start.
func squareLaw(byA, byB, headStart float64) float64 {
	var worth float64
	switch {
	case math.IsInf(byA, 1) && math.IsInf(byB, 1):
		worth = 1
	case headStart >= 0:
		worth = math.Sqrt(byB/byA) + headStart/byA
	default:
		worth = 1 / (math.Sqrt(byA/byB) - headStart/byB)
	}
	return max(1.0/MaxWorth, min(worth, MaxWorth))
}

// secondsPerKill is the mean time that one attacker spends on each kill, misses and overkill
// included, if the shots that are left over pass to the next enemy.
func secondsPerKill(ctx context.Context, engine *combat.Engine, s combat.Strike) (float64, error) {
	if s.Script != nil || s.Encounter != nil { // Attacks that vary or have effects cannot be split into shots that are alike.
		seconds, err := engine.MeanSeconds(ctx, s)
		return seconds - s.Delay + s.Interval, err
	}
	shotsPerAttack := s.Shots
	s.Shots = 1
	shots, err := engine.MeanAttacks(ctx, s)
	return shots * s.Interval / float64(shotsPerAttack), err
}
