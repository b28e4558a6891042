package project

import (
	"math"
	"strconv"
)

// Measure is what a target asks for. It is an index into [Measures].
type Measure int

// The measures.
const (
	Win Measure = iota
	HPLeft
	TimeToKill
	AttacksToKill
	// Edge is the logarithm of what a class gives for its cost, over what its opponent gives.
	Edge
)

// Measures describes the value of each kind of target, as the project file holds it.
var Measures = []Quantity{
	Win: {
		Key: "win", Label: "Win chance", Help: "How often the class should win.",
		Unit: Percent, Max: 1, Span: Limits{0, 1, 0.01}, Default: 0.6,
	},
	HPLeft: {
		Key: "hp_left", Label: "HP left", Help: "The share of its hit points that the class ends with on average, less the opponent's.",
		Unit: Percent, Min: -1, Max: 1, Span: Limits{-1, 1, 0.01}, Default: 0.2,
	},
	TimeToKill: {
		Key: "seconds", Label: "Time to kill", Help: "How long the class needs on average to kill an opponent that does not fight back.",
		Unit: Seconds, Max: 1e6, Span: Limits{0, 60, 0.5}, Default: 10,
	},
	AttacksToKill: {
		Key: "attacks", Label: "Attacks to kill", Help: "How many attacks the class needs on average to kill an opponent that does not fight back.",
		Max: 1e6, Span: Limits{1, 20, 0.5}, Default: 5,
	},
	Edge: {
		Key: "edge", Label: "Value for cost", Help: "How much more the class gives for its cost than its opponent does, in a model of large armies.",
		Unit: Percent, Min: -20, Max: 20, Span: Limits{-0.5, 0.5, 0.01},
	},
}

// DefaultTolerance is that of a target which states none.
const DefaultTolerance = 0.005

// simulatedTolerance is that of a new target in a game with effects, whose fights may be simulated.
const simulatedTolerance = 0.03

// EvenEdge is the largest edge, either way, at which a class counts as even for its cost.
const EvenEdge = 0.05

// usualTolerances gives, by measure, the tolerance of a target that is added in the window.
var usualTolerances = [...]float64{Win: DefaultTolerance, HPLeft: 0.02, TimeToKill: 0.5, AttacksToKill: 0.5, Edge: EvenEdge}

// usualTolerance is that of a new target for a value. For a kill it is about a tenth, since one game takes
// half a second and another a minute. Attacks may come only in whole numbers, so they get half of one at least.
func (m Measure) usualTolerance(value float64) float64 {
	switch {
	case m == AttacksToKill:
		return max(significant(value/10, 1), usualTolerances[m])
	case m == TimeToKill && value > 0:
		return significant(value/10, 1)
	}
	return usualTolerances[m]
}

// significant rounds v to so many digits.
func significant(v float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
	return rounded
}

// Tolerance describes how far from its value a target of this measure may end.
func (m Measure) Tolerance() Quantity {
	value := Measures[m]
	return Quantity{
		Key: "tolerance", Label: "Give or take", Help: "A result this near counts as on target.",
		Unit: value.Unit, Max: value.Max - value.Min, Default: DefaultTolerance,
		Span: Limits{0, max(value.Span.Max/10, 2*usualTolerances[m]), value.Span.Step / 10},
	}
}

// IsToKill reports whether the measure is the length of a kill, so that less is better for the class.
func (m Measure) IsToKill() bool { return m == TimeToKill || m == AttacksToKill }

// Shown is the unit in which a computed result of this measure is shown.
func (m Measure) Shown(clock Clock) Unit {
	return clock.Unit([...]Unit{Win: Chance, HPLeft: Share, TimeToKill: Duration, AttacksToKill: Figure, Edge: LogRatio}[m])
}

// Typed describes a target's value as the designer reads and types it: see [Measure.ToTyped].
func (m Measure) Typed(clock Clock) Quantity {
	q := clock.Quantity(Measures[m])
	switch {
	case q.Unit == Turns:
		q.Min, q.Span = 1, Limits{1, 20, 0.5}
	case m == Edge:
		q.Min = -0.99
	}
	return q
}

// ToTyped turns a target's value into what the designer reads. Time 0 is the first turn,
// and an edge is so much more for the money.
func (m Measure) ToTyped(clock Clock, v float64) float64 {
	switch {
	case m == TimeToKill && clock == InTurns:
		return v + 1
	case m == Edge:
		return math.Round(math.Expm1(v)*1000) / 1000
	}
	return v
}

// FromTyped undoes [Measure.ToTyped].
func (m Measure) FromTyped(clock Clock, typed float64) float64 {
	switch {
	case m == TimeToKill && clock == InTurns:
		return Tidy(typed - 1)
	case m == Edge:
		return math.Round(math.Log1p(typed)*1e5) / 1e5
	}
	return typed
}
