// Package hexsim simulates tower defence on a field of hexagons.
//
// A [Field] and its towers make a [Board], which knows the creeps' route and
// refuses a tower that would seal it. [Board.Run] sends a [Wave] across the
// board; [Board.Record] does the same and keeps a [Recording] to play back.
// [LongestMaze] searches for the layout with the longest route.
//
// The simulator uses whole numbers only, so a result is the same on every
// machine. Times are in ticks of 50 ms. Distances are in thousandths of a tile,
// a tile being the step from one centre to the next, and speeds in thousandths
// a second. [Ticks] and [Thousandths] convert from a designer's units.
package hexsim

import "math"

// TicksPerSecond is the rate of the simulator's clock.
const TicksPerSecond = 20

// stride is one tile in units of progress, chosen so that a creep's progress
// grows by exactly its speed on each tick.
const stride = 1000 * TicksPerSecond

// Limits on what can be simulated. A number beyond one gives a *solver.RangeError.
const (
	MaxSide   = 64                        // columns or rows of a field
	MaxCreeps = 10_000                    // creeps in one wave
	MaxTicks  = 6 * 3600 * TicksPerSecond // any time, and the length of a wave: six hours
	MaxRange  = 100_000                   // range and splash radius: 100 tiles
	MaxSpeed  = 100_000                   // 100 tiles a second
	MaxSlow   = 99                        // per cent
	MaxAmount = 1_000_000_000             // hit points, damage, armour, coins and lives
)

// never is later than any tick. It also stops the package from compiling where
// an int is too small for squared distances.
const never int = 1 << 60

// Ticks returns the whole number of ticks nearest to a time, and whether that
// changed it. Only zero becomes zero. NaN and the infinities become numbers
// that no limit allows.
func Ticks(seconds float64) (ticks int, rounded bool) {
	return whole(seconds * TicksPerSecond)
}

// Thousandths converts tiles, or tiles a second, in the manner of [Ticks].
func Thousandths(tiles float64) (thousandths int, rounded bool) {
	return whole(tiles * 1000)
}

// Seconds converts ticks to seconds.
func Seconds(ticks int) float64 { return float64(ticks) / TicksPerSecond }

func whole(x float64) (n int, rounded bool) {
	const huge = 1e15
	if math.IsNaN(x) {
		return -huge, true
	}
	nearest := math.Round(max(-huge, min(x, huge)))
	if nearest == 0 && x != 0 {
		return int(math.Copysign(1, x)), true
	}
	return int(nearest), math.Abs(nearest-x) > 1e-6
}

// ceilDiv divides a ≥ 0 by b > 0, rounding up.
func ceilDiv(a, b int) int { return (a + b - 1) / b }
