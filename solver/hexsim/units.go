// Package hexsim simulates tower defence on a field of hexagons or squares.
//
// A [Field] is an open maze or has fixed roads. With its towers it makes a
// [Board], which knows the creeps' routes and refuses a tower that would seal
// one. [Board.Run] sends a [Wave] across the
// board; [Board.Record] does the same and keeps a [Recording] to play back.
// [LongestMaze] searches for the layout with the longest route.
//
// The simulator counts in whole numbers, so a result is the same on every
// machine. Times are in ticks of 50 ms, and need not be whole. Distances are in thousandths of a tile,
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
	MaxSide       = 64                        // columns or rows of a field
	MaxRoads      = 12                        // on a field
	MaxWaypoints  = 100                       // of one road
	MaxCreeps     = 10_000                    // that enter in one wave
	MaxOffspring  = 100_000                   // that come of splitting in one wave, if every creep is killed
	MinReload     = 0.02                      // ticks: a millisecond
	MaxMultiplier = 1e6                       // of an attack type against an armour type
	MaxTicks      = 6 * 3600 * TicksPerSecond // any time, and the length of a wave: six hours
	MaxRange      = 100_000                   // range and splash radius: 100 tiles
	MaxSpeed      = 100_000                   // 100 tiles a second
	MaxSlow       = 99                        // per cent
	MaxAmount     = 1_000_000_000             // hit points, damage, armour, coins and lives
)

// never is later than any tick. It also stops the package from compiling where
// an int is too small for squared distances.
const never int = 1 << 60

// Time is a length of time in ticks. What falls due between two ticks happens on
// the later one, and the part of a tick that is left over is carried forward.
type Time float64

// Ticks converts seconds, and reports whether the time falls between two ticks.
func Ticks(seconds float64) (ticks Time, fractional bool) {
	nearest, fractional := whole(seconds * TicksPerSecond)
	if !fractional {
		return Time(nearest), false
	}
	return Time(seconds * TicksPerSecond), true
}

// Seconds converts the time to seconds.
func (t Time) Seconds() float64 { return float64(t) / TicksPerSecond }

// instant is a time in millionths of a tick, in which times add up exactly.
type instant int

const oneTick instant = 1_000_000

// instant rounds down, so that three times of a third do not overshoot their tick.
// The small margin absorbs the error of a binary fraction.
func (t Time) instant() instant { return instant(float64(t*Time(oneTick)) + 1e-3) }

func instantOf(tick int) instant { return instant(tick) * oneTick }

// tick returns the first tick that is not before the instant.
func (i instant) tick() int { return int((i + oneTick - 1) / oneTick) }

// Thousandths converts tiles, or tiles a second, to the nearest whole number of
// thousandths, and reports whether that changed it. Only zero becomes zero. NaN
// and the infinities become numbers that no limit allows.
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
