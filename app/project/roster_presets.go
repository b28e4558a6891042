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

// TargetedMeasure is the measure that all the targets between classes have, or else the usual one.
func (r *Roster) TargetedMeasure() Measure {
	var measures []Measure
	for _, t := range r.Targets {
		if t.Encounter == "" && !slices.Contains(measures, t.Measure) {
			measures = append(measures, t.Measure)
		}
	}
	if len(measures) == 1 && measures[0] != Win && slices.Contains(r.UsableMeasures(), measures[0]) {
		return measures[0]
	}
	return r.UsualMeasure()
}

// StatToChart is [Roster.StatOrFirst], but does not start a chart of a kill on the class's own hit points, which play no part in it.
func (r *Roster) StatToChart(wanted Stat, measure Measure) Stat {
	if main := r.MainStats(); wanted == "" && measure.IsToKill() && len(main) > 1 && main[0] == HP {
		wanted = main[1]
	}
	return r.StatOrFirst(wanted)
}

// TargetedVariable returns the key of the first variable at whose values a target must hold, or "" if there is none.
func (r *Roster) TargetedVariable() string {
	for _, t := range r.Targets {
		if !t.At.IsEmpty() {
			return t.At.All()[0].Variable
		}
	}
	return ""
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
