package classes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
)

// Patch is a set of new values. It finds its rows by what they are and not by
// position, so it can be applied to a roster that was edited during the search.
type Patch struct {
	Stats   []StatChange
	Bonuses []BonusChange
	// relax, if set, also changes what is asked for: a lock, a tolerance, a target.
	relax func(*project.Roster)
}

// StatChange gives one stat of a class, as it was, a new value.
type StatChange struct {
	Class project.Class
	Stat  project.Stat
	To    float64
}

// BonusChange gives a bonus, as it was, a new multiplier.
type BonusChange struct {
	Bonus project.Bonus
	To    float64
}

// Len counts the numbers that change.
func (p Patch) Len() int { return len(p.Stats) + len(p.Bonuses) }

// Apply makes the changes whose rows still exist.
func (p Patch) Apply(r *project.Roster) {
	for _, c := range p.Stats {
		if class := classOf(r, c.Class.Identity()); class != nil {
			*c.Stat.Field().Ref(class) = c.To
		}
	}
	for _, c := range p.Bonuses {
		if i := slices.Index(r.Bonuses, c.Bonus); i >= 0 {
			r.Bonuses[i].Multiplier = c.To
		}
	}
	if p.relax != nil {
		p.relax(r)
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

// change is one line of a patch, in words.
type change struct {
	owner, what string
	unit        project.Unit
	from, to    float64
}

func (p Patch) changes() []change {
	var all []change
	for _, c := range p.Stats {
		f := c.Stat.Field()
		all = append(all, change{c.Class.Name, f.Label, f.Unit, f.Of(c.Class), c.To})
	}
	for _, c := range p.Bonuses {
		b := c.Bonus
		all = append(all, change{cmp.Or(b.Attacker, b.AttackType), "Bonus on " + cmp.Or(b.Defender, b.ArmourType), project.Times, b.Multiplier, c.To})
	}
	return all
}

// String reads "Raising Destroyer’s accuracy from 93% to 96%".
func (c change) String() string {
	verb := "Raising"
	if c.to < c.from {
		verb = "Lowering"
	}
	return fmt.Sprintf("%s %s’s %s from %s to %s", verb, c.owner, strings.ToLower(c.what[:1])+c.what[1:], c.unit.Format(c.from), c.unit.Format(c.to))
}

// table is the patch as before and after.
func (p Patch) table() report.Block {
	t := &report.Table{Columns: []report.Column{
		{Key: "class", Heading: "Class"}, {Key: "stat", Heading: "Stat"},
		{Key: "before", Heading: "Before"}, {Key: "after", Heading: "After"}, {Key: "change", Heading: "Change"},
	}}
	for _, c := range p.changes() {
		t.Add(report.Text(c.owner), report.Text(c.what), report.Number(c.from, c.unit), report.Number(c.to, c.unit), report.Difference(c.from, c.to, c.unit))
	}
	return report.Block{ID: "changes", Title: "Changes", Table: t}
}
