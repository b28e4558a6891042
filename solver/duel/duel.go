// Package duel finds when to fire in a duel. Time runs from 0 to 1, each side has
// a few bullets and an accuracy that changes with time, and the first hit wins.
// Two hits at once, or none, are a draw. The value of a duel is the chance that A
// wins less the chance that B wins, when both play as well as they can.
//
// In a silent duel misses go unheard, and the best play is random. [SolveTicks]
// finds it for any accuracy on a game's ticks, and [SolveSmooth] in continuous
// time for accuracies that neither jump nor fall. In a noisy duel misses are
// heard: see [SolveNoisy] and [SolveNoisyTicks]. [FairScale] evens
// a duel out, and [FitEnemies] finds opponents that a human player beats as often
// as is wanted.
//
// Every solver tests its answer against the best reply to it, and returns a nil
// error only if that [Certificate] holds. Accuracies are never rescaled. Solutions
// may be read from several goroutines at once.
package duel

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"ballast/solver"
)

const (
	// MaxBullets is the most bullets that one side may have.
	MaxBullets = 10
	// MaxTicks is the most ticks that a Clock may have.
	MaxTicks = 2000

	// cells is how finely an accuracy is checked and tabulated.
	cells = 1 << 14
	// slop forgives float error in an accuracy, as in 0.1+0.2+0.7.
	slop = 1e-9
)

// Side is A or B. It indexes a Duel and every pair of results.
type Side int

// The two sides. Values are from A's point of view.
const (
	A Side = iota
	B
)

var sides = [2]Side{A, B}

// Other returns the opponent.
func (s Side) Other() Side { return 1 - s }

// String returns "A" or "B".
func (s Side) String() string { return string(rune('A' + s)) }

// sign turns A's value into this side's, and back.
func (s Side) sign() float64 { return float64(1 - 2*s) }

func (s Side) check() error { return solver.CheckRange("side", float64(s), float64(A), float64(B)) }

// Accuracy gives the chance, from 0 to 1, that a shot fired at time t hits.
// It is called only for 0 ≤ t ≤ 1.
type Accuracy = func(t float64) float64

// Duellist is one side of a duel.
type Duellist struct {
	Accuracy Accuracy
	Bullets  int // 1 to MaxBullets
	// Reload is the least time from one shot to the next, as a share of the duel: 0 or more.
	Reload float64
}

// reloads reports whether the reload time has any bearing on the duel.
func (d Duellist) reloads() bool {
	return d.Reload > 0 && d.Bullets > 1
}

// Duel holds the two duellists, indexed by Side.
type Duel [2]Duellist

// ErrNoAccuracy says that a Duellist's Accuracy is nil.
var ErrNoAccuracy = errors.New("a duellist has no accuracy")

// AccuracyError reports an accuracy that leaves 0..1 or is not a number.
type AccuracyError struct {
	Side Side
	Time float64 // the first time at which it does

	// Worst is NaN if the accuracy is NaN at Time. Otherwise it is the value
	// furthest outside 0..1, perhaps infinite. It is reached at WorstTime.
	Worst, WorstTime float64
}

func (e *AccuracyError) Error() string {
	return fmt.Sprintf("%v's accuracy leaves 0 to 1 at t = %.4f, and is %g at t = %.4f", e.Side, e.Time, e.Worst, e.WorstTime)
}

// Check returns a *solver.RangeError for a field such as "a.bullets" or "b.reload",
// ErrNoAccuracy, or an *AccuracyError. It tries each accuracy at 16,385 evenly
// spaced times. Every solver makes the same check.
func (d Duel) Check() error {
	_, err := d.sample(cells)
	return err
}

// sample returns each side's accuracy at the instants k/ticks.
func (d Duel) sample(ticks int) (accuracy [2][]float64, err error) {
	for _, side := range sides {
		duellist, key := d[side], strings.ToLower(side.String())
		if err := cmp.Or(
			solver.CheckRange(key+".bullets", float64(duellist.Bullets), 1, MaxBullets),
			solver.CheckRange(key+".reload", duellist.Reload, 0, math.MaxFloat64),
		); err != nil {
			return accuracy, err
		}
		if duellist.Accuracy == nil {
			return accuracy, ErrNoAccuracy
		}
		accuracy[side] = make([]float64, ticks+1)
		for k := range accuracy[side] {
			chance := duellist.Accuracy(float64(k) / float64(ticks))
			if !isChance(chance) {
				return accuracy, d.accuracyError(side, k, ticks)
			}
			accuracy[side][k] = clamp(chance)
		}
	}
	return accuracy, nil
}

// accuracyError describes an accuracy whose first bad sample is at tick first.
func (d Duel) accuracyError(side Side, first, ticks int) error {
	accuracy, last := d[side].Accuracy, float64(ticks)
	found := float64(first) / last
	bad := &AccuracyError{Side: side, Worst: accuracy(found), WorstTime: found}
	bad.Time = bisect(max(0, float64(first-1)/last), found, func(t float64) bool { return !isChance(accuracy(t)) })
	for k := first + 1; k <= ticks; k++ {
		t := float64(k) / last
		if chance := accuracy(t); math.Abs(chance-0.5) > math.Abs(bad.Worst-0.5) {
			bad.Worst, bad.WorstTime = chance, t
		}
	}
	return bad
}

// Clock divides a duel into the Ticks+1 instants k/Ticks, on which alone a shot
// can be fired. Shots on one tick are simultaneous.
type Clock struct {
	Ticks  int  // 1 to MaxTicks
	Volley bool // whether a side with no reload time may fire several bullets on one tick
}

// Time returns the instant of a tick, from 0 to 1.
func (c Clock) Time(tick int) float64 { return float64(tick) / float64(c.Ticks) }

// ReloadTicks returns the least number of ticks from one of a duellist's shots to
// the next: the reload time, rounded up. It is 0 if they may leave on one tick.
func (c Clock) ReloadTicks(d Duellist) int {
	switch {
	case d.reloads():
		ticks := math.Ceil(d.Reload*float64(c.Ticks) - slop)
		return int(min(max(ticks, 1), float64(c.Ticks+1)))
	case c.Volley:
		return 0
	}
	return 1
}

func isChance(x float64) bool { return x >= -slop && x <= 1+slop }

func clamp(x float64) float64 { return min(max(x, 0), 1) }

// bisect returns the point of lo..hi at which past turns true, or hi if it never does.
func bisect(lo, hi float64, past func(float64) bool) float64 {
	for range 64 {
		if mid := (lo + hi) / 2; past(mid) {
			hi = mid
		} else {
			lo = mid
		}
	}
	return hi
}

func newTable(rows, columns int) [][]float64 {
	table := make([][]float64, rows)
	for i := range table {
		table[i] = make([]float64, columns)
	}
	return table
}
