package duel

import (
	"cmp"
	"math"
)

// NoisyTickSolution is the best play in a noisy duel on ticks.
type NoisyTickSolution struct {
	Outcome     Outcome // its Value is the duel's
	Certificate Certificate
	Plans       [2]Plan // by Side
}

// SolveNoisyTicks solves a noisy duel on a game's ticks, for
// any accuracies. Each side fires at most one bullet a tick, and hears the other's
// before the next. As ticks grow the value nears SolveNoisy's, but slowly, so say
// which of the two is shown. The errors are those of SolveTicks.
func SolveNoisyTicks(d Duel, ticks int) (NoisyTickSolution, error) {
	rules := Rules{Clock: Clock{Ticks: ticks}, Noisy: true}
	g, err := newGame(d, rules.Clock)
	if err := cmp.Or(err, rules.CheckSize(d)); err != nil {
		return NoisyTickSolution{}, err
	}
	timings := [2]timing{g.newNoisyTiming(A), g.newNoisyTiming(B)}
	start := g.induce([2]int{}, func(now situation, choices *choices) prospect {
		played, fire := playTick(choices)
		for _, side := range sides {
			if now.canFire(side) {
				*g.chanceIn(timings[side], side, now) = fire[side]
			}
		}
		return played
	})
	if start.bounds.Exploitability() > TickTolerance {
		err = ErrUncertified
	}
	plans := [2]Plan{g.planOf(A, timings[A]), g.planOf(B, timings[B])}
	return NoisyTickSolution{start.outcome, start.bounds, plans}, err
}

// playTick solves the game of two choices against two, and returns each side's chance to fire.
func playTick(choices *choices) (played prospect, fire [2]float64) {
	var values [2][2][2]float64 // by side, its own choice and the opponent's
	for a, row := range choices {
		for b, choice := range row {
			values[A][a][b], values[B][b][a] = choice.outcome.Value(), -choice.outcome.Value()
		}
	}
	mixA, mixB := safestMix(values[A]), safestMix(values[B])
	played.bounds = Certificate{Lower: math.Inf(1), Upper: math.Inf(-1)}
	for reply := range 2 {
		var lower, upper float64
		for own := range 2 {
			played.outcome.add(mixA[own]*mixB[reply], choices[own][reply].outcome)
			lower += mixA[own] * choices[own][reply].bounds.Lower
			upper += mixB[own] * choices[reply][own].bounds.Upper
		}
		played.bounds = Certificate{min(played.bounds.Lower, lower), max(played.bounds.Upper, upper)}
	}
	return played, [2]float64{mixA[1], mixB[1]}
}

// safestMix returns the chances of holding and firing whose worst case is best.
// That is one choice or the other, or the mix that leaves the opponent indifferent.
func safestMix(value [2][2]float64) [2]float64 {
	worst := func(fire float64) float64 {
		return min((1-fire)*value[0][0]+fire*value[1][0], (1-fire)*value[0][1]+fire*value[1][1])
	}
	holding, firing := value[0][0]-value[0][1], value[1][0]-value[1][1]
	best := 0.0
	for _, fire := range [...]float64{1, holding / (holding - firing)} {
		if fire > 0 && fire <= 1 && worst(fire) > worst(best) {
			best = fire
		}
	}
	return [2]float64{1 - best, best}
}

func (o *Outcome) add(chance float64, other Outcome) {
	for _, side := range sides {
		o.Wins[side] += chance * other.Wins[side]
	}
	o.BothHit += chance * other.BothHit
	o.BothMiss += chance * other.BothMiss
}
