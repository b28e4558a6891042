package game

import (
	"slices"

	"ballast/app/project"
)

// Patch is a set of new values. It finds its rows by what they are and not by
// position, so it can be applied to a roster that was edited during the search.
type Patch struct {
	Stats     []StatChange
	Bonuses   []BonusChange
	Variables []VariableChange
	// Concession is what must be given up for the new values to meet the targets. It is usually empty.
	Concession Concession
}

// ClassStat is one stat of a class, as the class was when the search began.
type ClassStat struct {
	Class project.Class
	Stat  project.Stat
	// Quantity describes the stat, and Value is what the class had for it.
	Quantity project.Quantity
	Value    float64
}

// ClassStat returns one stat of class i.
func (a *Arena) ClassStat(i int, stat project.Stat) ClassStat {
	field := a.design.Field(stat)
	return ClassStat{Class: *a.Class(i), Stat: stat, Quantity: field.Quantity, Value: *field.Ref(a.Class(i))}
}

// StatChange gives one stat a new value.
type StatChange struct {
	ClassStat
	To float64
}

// BonusChange gives a bonus, as it was, a new multiplier.
type BonusChange struct {
	Bonus project.Bonus
	To    float64
}

// VariableChange gives a variable, as it was, a new value.
type VariableChange struct {
	Variable project.Variable
	To       float64
}

// Concession is a way to ask for less. At most one of its members is set.
type Concession struct {
	Unlock         []ClassStat
	Drop           []project.Target
	Widen          []Widening
	AllowFirstShot bool // stop requiring true counters
}

// Widening gives a target, as it was, a larger tolerance.
type Widening struct {
	Target    project.Target
	Tolerance float64
}

// Len counts the numbers that change.
func (p Patch) Len() int { return len(p.Stats) + len(p.Bonuses) + len(p.Variables) }

// Apply makes the changes whose rows still exist. If there are any, a roster with no
// limits also keeps those that [Arena.WithLimits] gave it for the search.
func (p Patch) Apply(r *project.Roster) {
	if p.Len() > 0 {
		r.FillLimits()
	}
	for _, c := range p.Stats {
		if class := classOf(r, c.Class.Identity()); class != nil {
			*r.Field(c.Stat).Ref(class) = c.To
		}
	}
	for _, c := range p.Bonuses {
		if i := slices.Index(r.Bonuses, c.Bonus); i >= 0 {
			r.Bonuses[i].Multiplier = c.To
		}
	}
	for _, c := range p.Variables {
		if i := project.Index(r.Variables, c.Variable.Key); i >= 0 {
			r.Variables[i].Value = c.To
		}
	}
	p.Concession.apply(r)
}

func (c Concession) apply(r *project.Roster) {
	for _, s := range c.Unlock {
		if class := classOf(r, s.Class.Identity()); class != nil {
			class.Locked.Set(s.Stat, false)
		}
	}
	r.Targets = slices.DeleteFunc(r.Targets, func(t project.Target) bool { return slices.Contains(c.Drop, t) })
	wider := map[project.Target]float64{}
	for _, w := range c.Widen {
		wider[w.Target] = w.Tolerance
	}
	for i, t := range r.Targets {
		if tolerance, ok := wider[t]; ok {
			r.Targets[i].Tolerance = tolerance
		}
	}
	if c.AllowFirstShot {
		r.Rules.TrueCounters = false
	}
}

func classOf(r *project.Roster, identity string) *project.Class {
	for i := range r.Classes {
		if r.Classes[i].Identity() == identity {
			return &r.Classes[i]
		}
	}
	return nil
}
