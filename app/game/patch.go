package game

import (
	"cmp"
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
	AllowReorder   bool // stop keeping the order of each stat
	// Reach, if above 0, is the share of its value by which each stat that may move is let go up or down.
	Reach float64
}

// IsZero reports whether nothing is given up.
func (c Concession) IsZero() bool {
	return len(c.Unlock)+len(c.Drop)+len(c.Widen) == 0 && !c.AllowFirstShot && !c.AllowReorder && c.Reach == 0
}

// Widening replaces a target with one that accepts more.
type Widening struct{ From, To project.Target }

// By returns how much further the target reaches, at the end that moves most.
func (w Widening) By() float64 {
	from, to := w.From.Accepts(), w.To.Accepts()
	by := 0.0
	if to.Min < from.Min {
		by = from.Min - to.Min
	}
	if to.Max > from.Max {
		by = max(by, to.Max-from.Max)
	}
	return by
}

// Len counts the numbers that change.
func (p Patch) Len() int { return len(p.Stats) + len(p.Bonuses) + len(p.Variables) }

// Without returns the patch less some of its changes. They are counted through Stats, then Variables, then Bonuses.
func (p Patch) Without(isLeftOut func(change int) bool) Patch {
	firstVariable, firstBonus := len(p.Stats), len(p.Stats)+len(p.Variables)
	p.Stats = without(p.Stats, 0, isLeftOut)
	p.Variables = without(p.Variables, firstVariable, isLeftOut)
	p.Bonuses = without(p.Bonuses, firstBonus, isLeftOut)
	return p
}

func without[T any](changes []T, first int, isLeftOut func(int) bool) (kept []T) {
	for i, c := range changes {
		if !isLeftOut(first + i) {
			kept = append(kept, c)
		}
	}
	return kept
}

// Lock keeps every later search from making the patch's changes: it locks the stats, and
// takes the limits from the bonuses and the variables.
func (p Patch) Lock(r *project.Roster) {
	for _, c := range p.Stats {
		if class := classOf(r, c.Class.Identity()); class != nil && r.HasStat(c.Stat) {
			class.Locked.Set(c.Stat, true)
		}
	}
	for _, c := range p.Bonuses {
		if i := slices.Index(r.Bonuses, c.Bonus); i >= 0 {
			r.Bonuses[i].Limits = project.Limits{}
		}
	}
	for _, c := range p.Variables {
		if i := project.Index(r.Variables, c.Variable.Key); i >= 0 {
			r.Variables[i].Limits = project.Limits{}
		}
	}
}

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
	wider := map[project.Target]project.Target{}
	for _, w := range c.Widen {
		wider[w.From] = w.To
	}
	for i, t := range r.Targets {
		r.Targets[i] = cmp.Or(wider[t], t)
	}
	if c.AllowReorder {
		r.Steering.KeepOrder = false
	}
	if c.Reach > 0 { // Limits follow the values that leave them, so only the steering has to give way.
		r.Steering.Direction = project.BothWays
		if r.Steering.Within > 0 {
			r.Steering.Within = min(max(r.Steering.Within, c.Reach), project.WithinField.Max)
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
