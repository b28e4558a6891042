package project

import (
	"fmt"
	"math"
)

// Limits are the values that the solver may try: Min, Min+Step and so on up to
// Max. The zero value means no limits, and so nothing to try.
type Limits struct{ Min, Max, Step float64 }

// IsSet reports whether there are limits at all.
func (l Limits) IsSet() bool { return l != Limits{} }

// Snap returns the step nearest to v that is within the limits.
func (l Limits) Snap(v float64) float64 {
	last := math.Floor((l.Max-l.Min)/l.Step + 1e-9)
	return Tidy(l.Min + l.Step*max(0, min(last, math.Round((v-l.Min)/l.Step))))
}

// SetMin changes the least value. The most gives way if it must, so that a range can be moved in either order.
func (l *Limits) SetMin(v float64) { l.Min, l.Max = v, max(l.Max, v) }

// SetMax changes the most value, and the least gives way if it must.
func (l *Limits) SetMax(v float64) { l.Min, l.Max = min(l.Min, v), v }

// Holding widens the limits, by whole steps where it is legal, until they hold v.
func (q Quantity) Holding(l Limits, v float64) Limits {
	if v < l.Min {
		l.Min = max(q.Min, Tidy(l.Min-l.Step*math.Ceil((l.Min-v)/l.Step)))
	}
	if v > l.Max {
		l.Max = min(q.Max, Tidy(l.Max+l.Step*math.Ceil((v-l.Max)/l.Step)))
	}
	return l
}

// SpanFor is what a slider covers when it is at v: the usual span or, for a game of
// much larger numbers, tenfold multiples of it, so that there is room to drag both ways.
func (q Quantity) SpanFor(v float64) Limits {
	span := q.Span
	if span.Max > 0 && v > 2*span.Max {
		for v >= span.Max && 10*span.Max <= q.Max {
			span = Limits{Min: Tidy(10 * span.Min), Max: Tidy(10 * span.Max), Step: Tidy(10 * span.Step)}
		}
	}
	return q.Holding(span, v)
}

// SpanAround is what a slider covers for an amount that has no usual size, such as a time to kill:
// up to the first of 1, 2, 5, 10… that is at least twice v, in a hundred steps.
func (q Quantity) SpanAround(v float64) Limits {
	for power := 1.0; ; power *= 10 {
		for _, most := range []float64{power, 2 * power, 5 * power} {
			if step := most / 100; most >= min(2*v, q.Max) {
				return Limits{Min: Tidy(step * math.Ceil(q.Min/step)), Max: min(most, q.Max), Step: step}
			}
		}
	}
}

// StepQuantity describes the step of the quantity's limits.
func (q Quantity) StepQuantity() Quantity {
	step := Quantity{Key: "step", Label: "Step", Unit: q.Unit, Min: 1e-6, Max: q.Max - min(q.Min, 0), Whole: q.Whole}
	if q.Whole {
		step.Min = 1
	}
	return step
}

// CheckLimits says why l cannot be the quantity's limits, if it cannot.
func (q Quantity) CheckLimits(l Limits) error {
	if !l.IsSet() {
		return nil
	}
	if err := q.Check(l.Min); err != nil {
		return fmt.Errorf("min %w", err)
	}
	if err := q.Check(l.Max); err != nil {
		return fmt.Errorf("max %w", err)
	}
	if l.Min > l.Max {
		return fmt.Errorf("min (%s) must not be above max (%s)", q.Format(l.Min), q.Format(l.Max))
	}
	if err := q.StepQuantity().Check(l.Step); err != nil {
		return fmt.Errorf("step %w", err)
	}
	return nil
}
