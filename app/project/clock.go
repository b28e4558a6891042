package project

import "math"

// Clock says what a game's time is counted in. It changes wording only.
type Clock int

// The clocks.
const (
	InSeconds Clock = iota
	InTurns         // turn 1 is time 0
)

// Clocks describes each Clock.
var Clocks = []Choice{
	InSeconds: {"seconds", "Seconds"},
	InTurns:   {"turns", "Turns"},
}

// Unit returns the unit that takes the place of u under this clock.
func (c Clock) Unit(u Unit) Unit {
	switch {
	case c == InTurns && u == Seconds:
		return Turns
	case c == InTurns && u == Duration:
		return TurnCount
	}
	return u
}

// Quantity returns q as it is shown under this clock: a time is in turns, and moves by whole ones.
func (c Clock) Quantity(q Quantity) Quantity {
	if c == InTurns && q.Unit == Seconds {
		q.Unit, q.Span = Turns, Limits{Min: min(1, math.Ceil(q.Span.Min)), Max: max(5, q.Span.Max), Step: 1}
	}
	return q
}
