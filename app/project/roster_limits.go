package project

import (
	"cmp"
	"math"
	"sync"
)

// farOutside is how many times too large, or too small, a value must be for its
// limits to count as made for a game of another size.
const farOutside = 1.5

// Holds reports whether v is within the limits.
func (l Limits) Holds(v float64) bool { return l.Min <= v && v <= l.Max }

// Following returns the limits in force for the value v, so that no search ever
// has to drag a value inside its limits. Limits that hold v, or that allow no
// change at all, stay as they are. Those that v is just outside stretch to hold it.
// Those that it is far outside give way to a range around it.
func (q Quantity) Following(l Limits, v float64) Limits {
	if l.Min == l.Max || l.Holds(v) {
		return l
	}
	stretched := q.Holding(l, v)
	if q.Unit == Percent || v <= 0 {
		return stretched // A chance has no size, and nor has nothing.
	}
	far := v > l.Max*farOutside || v < l.Min/farOutside
	// Steps count from Min, so they would no longer be round if it stopped at the least legal value.
	offTheSteps := stretched.Min != l.Min && stretched.Min == q.Min
	if !far && !offTheSteps {
		return stretched
	}
	step := q.stepNear(v)
	if v > l.Max && l.Step <= v/4 {
		step = max(step, l.Step)
	}
	around := Limits{
		Min:  Tidy(step * max(1, math.Floor(v/2/step))),
		Max:  min(q.Max, Tidy(step*math.Ceil(v*1.5/step))),
		Step: step,
	}
	return q.Holding(around, v)
}

// stepNear is a round step for values near v, which is above 0. It is at most a
// hundredth of v, unless that is finer than a designer would type.
func (q Quantity) stepNear(v float64) float64 {
	powerOfTenUnder := func(x float64) float64 { return math.Pow10(int(math.Floor(math.Log10(x)))) }
	step := max(powerOfTenUnder(v/100), roundStep(q, v))
	if step > v {
		return max(powerOfTenUnder(v/10), q.StepQuantity().Min)
	}
	return step
}

// StatedLimits returns the limits that the designer gave for one stat of c, which may be none.
func (r *Roster) StatedLimits(c *Class, s Stat) Limits {
	return cmp.Or(c.Limits.Of(s), r.Limits.Of(s))
}

// LimitsOf returns the limits in force for one stat of c, which may be none. They are the stated
// ones, unless the stat has left those: see [Quantity.Following]. Where none are stated, a
// stat that is [Roster.Near] has default limits.
func (r *Roster) LimitsOf(c *Class, s Stat) Limits { return r.LimitsFor(s)(c) }

// LimitsFor is [Roster.LimitsOf] for one stat of many classes, and reads its column only once.
func (r *Roster) LimitsFor(s Stat) func(*Class) Limits {
	field := r.Field(s)
	columnStep := sync.OnceValue(func() float64 { return r.ColumnStep(s) })
	return func(c *Class) Limits {
		stated := r.StatedLimits(c, s)
		if !stated.IsSet() && r.Near.Of(s) {
			return nearLimits(field.Quantity, *field.Ref(c), columnStep())
		}
		return field.Following(stated, *field.Ref(c))
	}
}

// HasLeftLimits reports whether a stat of c is outside its stated limits, so that others are in force.
func (r *Roster) HasLeftLimits(c *Class, s Stat) bool {
	if s == Damage && c.Curve != "" {
		return false // The curve takes the place of damage.
	}
	stated := r.StatedLimits(c, s)
	return stated.IsSet() && r.LimitsOf(c, s) != stated
}

// LimitsInForce is [Roster.LimitsOf] for a bonus's multiplier.
func (b *Bonus) LimitsInForce() Limits { return MultiplierField.Following(b.Limits, b.Multiplier) }

// SliderSpan is what a stat's slider and chart cover: its stated limits, or else ones
// that suit the whole roster. It holds the stat's value.
func (r *Roster) SliderSpan(c *Class, s Stat) Limits {
	field := r.Field(s)
	span := field.Following(r.StatedLimits(c, s), *field.Ref(c))
	if span.Min == span.Max {
		span = r.SensibleLimits(s)
		if s == Interval && c.Interval < span.Max/10 { // A rapid weapon would sit at the very end.
			span = field.SpanAround(c.Interval)
		}
	}
	return field.Holding(span, *field.Ref(c))
}
