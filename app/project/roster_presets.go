package project

import (
	"math"
	"slices"
)

// InPlay lists the names of the classes that are not benched.
func (r *Roster) InPlay() []string {
	var names []string
	for i := range r.Classes {
		if !r.Classes[i].Benched {
			names = append(names, r.Classes[i].Name)
		}
	}
	return names
}

// Luckless reports whether no shot of a class in play is left to chance, as in
// most strategy games. Each fight then has one winner, or a tie for the turn order to settle.
func (r *Roster) Luckless() bool {
	if r.HasOwnRules() {
		return r.lucklessUnderOwnRules()
	}
	return !slices.ContainsFunc(r.Classes, func(c Class) bool {
		return !c.Benched && (c.Dice != "" || math.Mod(c.Accuracy, 1)+math.Mod(c.CritChance, 1)+math.Mod(c.Evasion, 1) > 0)
	})
}

// UsualMeasure is the measure that says most about this roster.
func (r *Roster) UsualMeasure() Measure {
	if r.Luckless() {
		return HPLeft
	}
	return Win
}

// TargetEveryoneEven replaces the targets: each class in play is to come out level with the rest.
func (r *Roster) TargetEveryoneEven() {
	even := Target{Value: 0.5, Tolerance: 0.02}
	if r.Luckless() {
		even = Target{Measure: HPLeft, Tolerance: 0.05}
	}
	r.Targets = nil
	for _, even.Class = range r.InPlay() {
		r.Targets = append(r.Targets, even)
	}
}

// TargetRing replaces the targets: each class in play is to beat the next, and the last the first.
func (r *Roster) TargetRing() {
	beats := Target{Value: 0.6, Tolerance: 0.02}
	if r.Luckless() {
		beats = Target{Measure: HPLeft, Value: 0.2, Tolerance: 0.05}
	}
	r.Targets = nil
	names := r.InPlay()
	for i, name := range names {
		if i+1 < len(names) || len(names) > 2 { // Two cannot beat each other.
			beats.Class, beats.Against = name, names[(i+1)%len(names)]
			r.Targets = append(r.Targets, beats)
		}
	}
}

// SetMeasure changes what the target asks for, and starts from that measure's usual value.
func (t *Target) SetMeasure(m Measure) {
	if m != t.Measure {
		t.Measure, t.Value, t.Tolerance = m, Measures[m].Default, [...]float64{Win: DefaultTolerance, HPLeft: 0.02, TimeToKill: 0.5}[m]
	}
}

// LimitAround gives each class limits of its own, a share either side of today's
// value, for the plain stats and each other one that it uses.
func (r *Roster) LimitAround(share float64) {
	for i := range r.Classes {
		c := &r.Classes[i]
		for _, stat := range r.FightStats() {
			f, step := r.Field(stat), r.LimitsOf(c, stat).Step
			v := *f.Ref(c)
			// A unit that never misses is meant not to.
			optional := stat.IsBuiltIn() && stat != HP && stat != Damage
			if v == f.Default && optional && step == 0 {
				continue
			}
			reach := math.Abs(v) * share
			if step == 0 {
				step = roundStep(f.Quantity, v)
			}
			down, up := math.Floor(min(reach, v-f.Min)/step+1e-9), math.Floor(min(reach, f.Max-v)/step+1e-9)
			c.Limits.Set(stat, Limits{Min: Tidy(v - down*step), Max: Tidy(v + up*step), Step: step})
		}
	}
}

// roundStep is the finest change to v that a designer would make.
func roundStep(q Quantity, v float64) float64 {
	switch {
	case q.Unit != Plain:
		return q.Span.Step
	case q.Whole || v == math.Trunc(v):
		return 1
	case math.Abs(v) < 1:
		return 0.01
	case v*2 == math.Trunc(v*2):
		return 0.5
	}
	return 0.1
}

// Scale multiplies a stat, as far as is legal. A value stays as round as it was,
// and so moves by at least one such step.
func (c *Class) Scale(f Field[Class], factor float64) {
	v := f.Ref(c)
	step := roundStep(f.Quantity, *v)
	steps := math.Round(*v * (factor - 1) / step)
	if steps == 0 && *v != 0 {
		steps = math.Copysign(1, *v*(factor-1))
	}
	*v = min(max(Tidy(*v+steps*step), f.Min), f.Max)
}

// CountOwnLimits counts the classes that have limits of their own.
func (r *Roster) CountOwnLimits() (count int) {
	for i := range r.Classes {
		if !r.Classes[i].Limits.IsEmpty() {
			count++
		}
	}
	return count
}
