package project

import (
	"math"
	"slices"
)

// Side is one side of a target: a class, a group, or the party of an encounter.
type Side struct{ Class, Group, Encounter string }

// Subject returns the side that the target is about.
func (t Target) Subject() Side { return Side{t.Class, t.Group, t.Encounter} }

// Opponent returns the other side. All other classes are the group [EveryClass].
func (t Target) Opponent() Side {
	if t.Against == "" && t.AgainstGroup == "" && t.Encounter == "" {
		return Side{Group: EveryClass}
	}
	return Side{Class: t.Against, Group: t.AgainstGroup}
}

// Sides lists all that can stand on a side of a target: every class together, each tag, each class, and each encounter.
func (r *Roster) Sides() []Side {
	sides := []Side{{Group: EveryClass}}
	for _, tag := range r.Tags() {
		sides = append(sides, Side{Group: tag})
	}
	for _, name := range Names(r.Classes) {
		sides = append(sides, Side{Class: name})
	}
	for _, name := range Names(r.Encounters) {
		sides = append(sides, Side{Encounter: name})
	}
	return sides
}

// SetSubject changes what the target is about. If that class was its opponent, the two change places.
func (t *Target) SetSubject(side Side) {
	if side.Class != "" && t.Against == side.Class {
		t.SetOpponent(t.Subject())
	}
	t.Class, t.Group, t.Encounter = side.Class, side.Group, side.Encounter
	if side.Encounter != "" {
		t.Against, t.AgainstGroup, t.Each = "", "", false
		if t.Measure != HPLeft {
			t.SetMeasure(Win)
		}
	}
}

// SetOpponent changes the other side.
func (t *Target) SetOpponent(side Side) {
	t.Against, t.AgainstGroup = side.Class, side.Group
	t.Each = t.Each && side.Class == ""
	if side.Group == EveryClass {
		t.AgainstGroup = ""
	}
}

// SetMeasure changes what the target asks for, and starts from that measure's usual value.
func (t *Target) SetMeasure(m Measure) {
	if m == t.Measure {
		return
	}
	t.Measure = m
	t.restateAround(Measures[m].Default)
}

// StartFrom has the target ask for about a result that the game gives now, as a round number.
func (t *Target) StartFrom(result float64) {
	if q := Measures[t.Measure]; q.Check(result) == nil {
		t.restateAround(min(significant(result, 2), q.Max))
	}
}

// restateAround moves the target to a value, and keeps its form.
func (t *Target) restateAround(value float64) {
	form := t.Form()
	t.SetValue(value, t.Measure.usualTolerance(value))
	t.SetForm(form)
}

// TargetForm is how a target states the results that it wants.
type TargetForm int

// The forms.
const (
	About TargetForm = iota
	Between
	AtLeast
	AtMost
)

// TargetForms describes each TargetForm.
var TargetForms = []Choice{
	About:   {"about", "About a value"},
	Between: {"between", "Between two values"},
	AtLeast: {"at_least", "At least"},
	AtMost:  {"at_most", "At most"},
}

// Form returns how the target states the results that it wants.
func (t Target) Form() TargetForm {
	switch {
	case !t.HasBand:
		return About
	case math.IsInf(t.Band.Max, 1):
		return AtLeast
	case math.IsInf(t.Band.Min, -1):
		return AtMost
	}
	return Between
}

// SetForm restates the target, around the value that it asks for now.
func (t *Target) SetForm(form TargetForm) {
	if form == t.Form() {
		return
	}
	aim, q := t.Aim(), Measures[t.Measure]
	value := [...]float64{About: t.Value, Between: Tidy((aim.Min + aim.Max) / 2), AtLeast: aim.Min, AtMost: aim.Max}[t.Form()]
	reach := q.Span.Step * 5
	if t.Measure.IsToKill() {
		reach = 2 * t.Measure.usualTolerance(value)
	}
	switch form {
	case About:
		t.SetValue(value, t.Measure.usualTolerance(value))
	case Between:
		t.SetBand(Band{max(q.Min, Tidy(value-reach)), min(q.Max, Tidy(value+reach))})
	case AtLeast:
		t.SetBand(Band{value, math.Inf(1)})
	case AtMost:
		t.SetBand(Band{math.Inf(-1), value})
	}
}

// SetMin moves the lower end. The upper gives way if it must.
func (b *Band) SetMin(v float64) { b.Min, b.Max = v, max(b.Max, v) }

// SetMax moves the upper end. The lower gives way if it must.
func (b *Band) SetMax(v float64) { b.Min, b.Max = min(b.Min, v), v }

// ForgetAbsent removes the targets, troops and steering that rest on a class, a tag or costs that the roster no longer has.
func (r *Roster) ForgetAbsent() {
	names := make(map[string]bool, len(r.Classes))
	for i := range r.Classes {
		names[r.Classes[i].Name] = true
	}
	r.keepTroopsOf(names)
	isAbsent := func(s Side) bool { return s.Class != "" && !names[s.Class] || s.Group != "" && !r.hasGroup(s.Group) }
	r.Targets = slices.DeleteFunc(r.Targets, func(t Target) bool {
		return isAbsent(t.Subject()) || isAbsent(t.Opponent()) || r.checkCosts(&t) != nil
	})
	wasSelective := r.Steering.IsSelective()
	r.Steering.Only = slices.DeleteFunc(r.Steering.Only, func(name string) bool { return !names[name] })
	if len(r.Steering.Only) == 0 {
		r.Steering.Only = nil
	}
	if isAbsent(Side{Group: r.Steering.OnlyTag}) {
		r.Steering.OnlyTag = ""
	}
	r.Steering.NoClass = wasSelective && r.Steering.Only == nil && r.Steering.OnlyTag == ""
}
