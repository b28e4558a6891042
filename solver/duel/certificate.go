package duel

import (
	"cmp"
	"errors"

	"ballast/solver"
)

// The most Exploitability with which an answer counts as optimal.
const (
	// TickTolerance applies to SolveTicks, SolveNoisy and SolveNoisyTicks.
	TickTolerance = 1e-5
	// SmoothTolerance applies to SolveSmooth, whose answer is rounded to 3,000
	// ticks to be tested. Most of the gap comes from that rounding.
	SmoothTolerance = 2e-3
)

// ErrUncertified says that the best answer found can be exploited by more than
// the tolerance. It must not be presented as optimal.
var ErrUncertified = errors.New("the answer fails its certificate")

// Certificate bounds a duel's value by the best replies to a pair of strategies.
type Certificate struct {
	Lower float64 // the value that A's strategy secures, whatever B does
	Upper float64 // the most that A could get against B's strategy
}

// Exploitability is what the two sides together could gain by changing their
// plans. It is 0 for perfect play.
func (c Certificate) Exploitability() float64 { return max(0, c.Upper-c.Lower) }

// Outcome holds the chances of the four ways in which a duel ends. They sum to 1.
type Outcome struct {
	Wins              [2]float64 // by Side
	BothHit, BothMiss float64
}

// Value returns the chance that A wins less the chance that B wins.
func (o Outcome) Value() float64 { return o.Wins[A] - o.Wins[B] }

// game is a duel on a clock.
type game struct {
	Clock
	bullets  [2]int
	guns     [2]gun
	accuracy [2][]float64 // by side and tick
}

// newGame checks its inputs, the accuracies between the ticks too.
func newGame(d Duel, clock Clock) (game, error) {
	if err := cmp.Or(clock.check(), d.Check()); err != nil {
		return game{}, err
	}
	return sampleGame(d, clock)
}

func sampleGame(d Duel, clock Clock) (game, error) {
	accuracy, err := d.sample(clock.Ticks)
	g := game{Clock: clock, accuracy: accuracy}
	for _, side := range sides {
		g.bullets[side] = d[side].Bullets
		g.guns[side] = gun{ticks: clock.Ticks, reload: clock.ReloadTicks(d[side])}
	}
	return g, err
}

func (c Clock) check() error { return solver.CheckRange("ticks", float64(c.Ticks), 1, MaxTicks) }

func (g game) certify(strategies [2]Strategy) (Outcome, Certificate) {
	var hitless [2][]float64
	for _, side := range sides {
		hitless[side] = g.hitless(side, strategies[side].Hazard)
	}
	return outcomeOf(hitless), Certificate{Lower: g.secured(A, hitless[A]), Upper: -g.secured(B, hitless[B])}
}

// hitless returns the chance that a side, left alone, has not hit before each
// tick, and last the chance that it never does. Nothing else about a strategy
// matters to the opponent.
func (g game) hitless(side Side, hazard [][]float64) []float64 {
	return g.follow(side, hazard, func(int, int, float64) {})
}

// follow is hitless, and tells visit the chance that each bullet is next and ready on each tick, with no hit so far.
func (g game) follow(side Side, hazard [][]float64, visit func(bullet, tick int, ready float64)) []float64 {
	hitless := make([]float64, g.Ticks+2)
	missed := newTable(len(hazard), g.Ticks+1) // the bullet leaves on the tick, and all so far have missed
	waiting := make([]float64, len(hazard))
	hitless[0] = 1
	for k, accuracy := range g.accuracy[side] {
		hitless[k+1] = hitless[k]
		for bullet := range hazard {
			waiting[bullet] += g.guns[side].loading(missed, bullet, k)
			visit(bullet, k, waiting[bullet])
			leaving := waiting[bullet] * hazard[bullet][k]
			waiting[bullet] -= leaving
			missed[bullet][k] = leaving * (1 - accuracy)
			hitless[k+1] -= leaving * accuracy
		}
	}
	return hitless
}

// secured returns a side's own value against the best reply to its strategy.
func (g game) secured(side Side, hitless []float64) float64 {
	return 1 - g.replyWorth(side.Other(), hitless, evenDraw)[0][0]
}

// What a draw is worth to a side that counts a win as 2 and a loss as 0.
const (
	// evenDraw makes the worth one more than the side's value.
	evenDraw = 1
	// worthlessDraw makes the worth twice the side's chance to win.
	worthlessDraw = 0
	// welcomeDraw is for a side that wants the opponent not to win. It falls just short
	// of a win, so that the side still tries for one where that risks nothing.
	welcomeDraw = 2 - 1e-7
)

// replyWorth returns, by next bullet and tick, the most that a side can expect against
// an opponent with the given hitless chances. A hit on tick k wins if the opponent
// is hitless after k, draws if the opponent hits on k too, and otherwise comes too late.
func (g game) replyWorth(side Side, hitless []float64, draw float64) [][]float64 {
	end := g.Ticks + 1
	worth := newTable(g.bullets[side]+1, end+1)
	for k := range end + 1 {
		worth[g.bullets[side]][k] = draw * hitless[end]
	}
	for bullet := g.bullets[side] - 1; bullet >= 0; bullet-- {
		worth[bullet][end] = draw * hitless[end]
		for k := g.Ticks; k >= 0; k-- {
			accuracy := g.accuracy[side][k]
			afterHit := draw*hitless[k] + (2-draw)*hitless[k+1]
			afterMiss := worth[bullet+1][min(k+g.guns[side].reload, end)]
			firing := accuracy*afterHit + (1-accuracy)*afterMiss
			worth[bullet][k] = max(worth[bullet][k+1], firing)
		}
	}
	return worth
}

func outcomeOf(hitless [2][]float64) Outcome {
	end := len(hitless[A]) - 1
	outcome := Outcome{BothMiss: clamp(hitless[A][end]) * clamp(hitless[B][end])}
	for k := range end {
		var hits [2]float64
		for _, side := range sides {
			hits[side] = hitless[side][k] - hitless[side][k+1]
			outcome.Wins[side] += hits[side] * clamp(hitless[side.Other()][k+1])
		}
		outcome.BothHit += hits[A] * hits[B]
	}
	return outcome
}
