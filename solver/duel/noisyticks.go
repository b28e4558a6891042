package duel

import "math"

// NoisyTickSolution is how a noisy duel on ticks ends under the best play.
type NoisyTickSolution struct {
	Outcome     Outcome // its Value is the duel's
	Certificate Certificate
}

// SolveNoisyTicks solves a noisy duel on a game's ticks, for
// any accuracies. Each side fires at most one bullet a tick, and hears the other's
// before the next. As ticks grow the value nears SolveNoisy's, but slowly, so say
// which of the two is shown. The errors are those of SolveTicks.
func SolveNoisyTicks(d Duel, ticks int) (NoisyTickSolution, error) {
	g, err := newGame(d, Clock{Ticks: ticks})
	if err != nil {
		return NoisyTickSolution{}, err
	}
	now, next := new(prospects), new(prospects)
	for a := range now {
		for b := range now[a] {
			now[a][b].outcome.BothMiss = 1
		}
	}
	for k := ticks; k >= 0; k-- {
		now, next = next, now
		for a := range g.bullets[A] + 1 {
			for b := range g.bullets[B] + 1 {
				now[a][b] = playTick(next.choices(a, b, g.accuracy[A][k], g.accuracy[B][k]))
			}
		}
	}
	start := now[g.bullets[A]][g.bullets[B]]
	if start.bounds.Exploitability() > TickTolerance {
		err = ErrUncertified
	}
	return NoisyTickSolution{start.outcome, start.bounds}, err
}

// prospect is how a noisy duel goes on from some point, with the bounds that the
// best replies put on its value.
type prospect struct {
	outcome Outcome
	bounds  Certificate
}

// prospects are indexed by the bullets that A and B have left.
type prospects [MaxBullets + 1][MaxBullets + 1]prospect

// choices returns the prospects when A and B each hold (0) or fire (1) on the tick
// before. With an empty gun, firing is the same as holding.
func (next *prospects) choices(a, b int, accuracyA, accuracyB float64) (choices [2][2]prospect) {
	for fireA := range 2 {
		for fireB := range 2 {
			spentA, spentB := min(fireA, a), min(fireB, b)
			p, q := float64(spentA)*accuracyA, float64(spentB)*accuracyB
			after, goesOn := next[a-spentA][b-spentB], (1-p)*(1-q)
			choice := &choices[fireA][fireB]
			choice.outcome = Outcome{Wins: [2]float64{p * (1 - q), q * (1 - p)}, BothHit: p * q}
			choice.outcome.add(goesOn, after.outcome)
			choice.bounds = Certificate{p - q + goesOn*after.bounds.Lower, p - q + goesOn*after.bounds.Upper}
		}
	}
	return choices
}

// playTick solves the game of two choices against two.
func playTick(choices [2][2]prospect) prospect {
	var values [2][2][2]float64 // by side, its own choice and the opponent's
	for a, row := range choices {
		for b, choice := range row {
			values[A][a][b], values[B][b][a] = choice.outcome.Value(), -choice.outcome.Value()
		}
	}
	mixA, mixB := safestMix(values[A]), safestMix(values[B])
	played := prospect{bounds: Certificate{Lower: math.Inf(1), Upper: math.Inf(-1)}}
	for reply := range 2 {
		var lower, upper float64
		for own := range 2 {
			played.outcome.add(mixA[own]*mixB[reply], choices[own][reply].outcome)
			lower += mixA[own] * choices[own][reply].bounds.Lower
			upper += mixB[own] * choices[reply][own].bounds.Upper
		}
		played.bounds = Certificate{min(played.bounds.Lower, lower), max(played.bounds.Upper, upper)}
	}
	return played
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
