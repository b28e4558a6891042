package project

import (
	"math"
	"slices"
)

// AddClass puts c at position i, under a name and an identity that no other class has.
// A roster that begins so, with no limits, measures changes relative to today's values.
func (r *Roster) AddClass(i int, c Class) {
	if len(r.Classes) == 0 && !r.HasLimits() {
		r.Rules.Change = Relative
	}
	identities := make([]string, len(r.Classes))
	for k := range r.Classes {
		identities[k] = r.Classes[k].Identity()
	}
	c = r.Completed(c)
	c.Name, c.ID = FreeName(c.Name, Names(r.Classes)), ""
	if slices.Contains(identities, c.Name) {
		c.ID = FreeName(c.Name, identities)
	}
	r.Classes = slices.Insert(r.Classes, i, c)
}

// RenameClass renames class i and all that refers to it. Its identity stays.
func (r *Roster) RenameClass(i int, name string) {
	c := &r.Classes[i]
	old := c.Name
	c.ID, c.Name = c.Identity(), name
	if c.ID == name {
		c.ID = ""
	}
	r.FollowClassNames(map[string]string{old: name})
}

// ClassReferences points at every place where a bonus, a target, an encounter or the steering names a class.
func (r *Roster) ClassReferences() []*string {
	var references []*string
	for i := range r.Bonuses {
		references = append(references, &r.Bonuses[i].Attacker, &r.Bonuses[i].Defender)
	}
	for i := range r.Targets {
		references = append(references, &r.Targets[i].Class, &r.Targets[i].Against)
	}
	for _, e := range r.Encounters {
		for _, troops := range e.Sides {
			for i := range troops {
				references = append(references, &troops[i].Class)
			}
		}
	}
	for i := range r.Steering.Only {
		references = append(references, &r.Steering.Only[i])
	}
	return slices.DeleteFunc(references, func(name *string) bool { return *name == "" })
}

// DeleteClass removes class i, with its bonuses and targets, and takes it out of encounters.
func (r *Roster) DeleteClass(i int) {
	name := r.Classes[i].Name
	r.Classes = slices.Delete(r.Classes, i, i+1)
	r.Bonuses = slices.DeleteFunc(r.Bonuses, func(b Bonus) bool { return b.Attacker == name || b.Defender == name })
	r.ForgetAbsent()
}

// HasLimits reports whether the designer has given the solver any limits.
func (r *Roster) HasLimits() bool {
	return !r.Limits.IsEmpty() || !r.Near.IsEmpty() || r.CountOwnLimits() > 0 ||
		slices.ContainsFunc(r.Variables, func(v Variable) bool { return v.Limits.IsSet() }) ||
		slices.ContainsFunc(r.Bonuses, func(b Bonus) bool { return b.Limits.IsSet() })
}

// FillLimits gives a roster that has no limits at all sensible ones for its main stats.
// It leaves out switches, and the accuracy of a roster that is [Roster.Luckless] and so meant never to miss.
func (r *Roster) FillLimits() {
	if r.HasLimits() {
		return
	}
	for _, s := range r.MainStats() {
		fixed := s == Cost || s == Accuracy && r.Luckless() || !s.IsPlain() && r.IsSwitch(s)
		if !fixed {
			r.Free(s)
		}
	}
}

// Free lets Balance change a stat of every class. Where changes are relative each class gets
// default limits of its own, and otherwise all get one range, of which a change is then a share.
func (r *Roster) Free(s Stat) {
	if r.Rules.Change == Relative {
		r.Near.Set(s, true)
	} else {
		r.Limits.Set(s, r.SensibleLimits(s))
	}
}

// SetLimits gives every class the same limits for a stat, or none, in place of default ones.
func (r *Roster) SetLimits(s Stat, l Limits) {
	r.Limits.Set(s, l)
	r.Near.Set(s, false)
}

// SuggestOwnLimits returns limits for one class to start from: those in force, or else ones that suit the roster.
func (r *Roster) SuggestOwnLimits(c *Class, s Stat) Limits {
	if l := r.LimitsOf(c, s); l.Min < l.Max {
		return l
	}
	return r.SensibleLimits(s)
}

// LimitedStats lists the stats that limits can bear on: those of fights and, if the classes have one, the cost.
func (r *Roster) LimitedStats() []Stat {
	if r.HasCosts() {
		return append(slices.Clip(r.FightStats()), Cost)
	}
	return r.FightStats()
}

// SensibleLimits suggests limits for a stat from the values that the classes
// in play have now: round numbers from about half the least to one and a half
// times the most.
func (r *Roster) SensibleLimits(s Stat) Limits {
	field := r.Field(s)
	least, most, whole := math.Inf(1), math.Inf(-1), true
	for i := range r.Classes {
		if v := *field.Ref(&r.Classes[i]); !r.Classes[i].Benched {
			least, most, whole = min(least, v), max(most, v), whole && v == math.Trunc(v)
		}
	}
	if s == Accuracy {
		return Limits{0.01, 1, 0.01}
	}
	hasUsualSpan := s.IsBuiltIn() && !s.IsPlain() || field.Unit == Percent
	if hasUsualSpan || most <= 0 {
		if least > most {
			return field.Span
		}
		return field.Holding(field.Holding(field.Span, least), most)
	}
	step := math.Pow10(int(math.Floor(math.Log10(most / 20))))
	if whole {
		step = max(step, 1)
	}
	step = max(step, 0.01)
	low := step * math.Floor(least/2/step)
	high := step * math.Ceil(most*1.5/step)
	l := Limits{Min: Tidy(max(step, low)), Max: min(field.Max, Tidy(high)), Step: step}
	return field.Holding(l, least)
}

// SetInPlay puts the classes at those rows in play, or takes them out of it.
func (r *Roster) SetInPlay(rows []int, inPlay bool) {
	for _, row := range rows {
		r.Classes[row].Benched = !inPlay
	}
}

// SetAllInPlay is [Roster.SetInPlay] for every class.
func (r *Roster) SetAllInPlay(inPlay bool) {
	for i := range r.Classes {
		r.Classes[i].Benched = !inPlay
	}
}

// ClearOwnLimits puts every class back on the roster's limits.
func (r *Roster) ClearOwnLimits() {
	for i := range r.Classes {
		r.Classes[i].Limits = ByStat[Limits]{}
	}
}
