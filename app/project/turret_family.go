package project

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ballast/solver/hexsim"
)

// Family is a turret with every tier that it can become. The first tier comes
// first, and each is followed by those that it leads to.
type Family []Tier

// Tier is one turret of a family.
type Tier struct {
	Turret int // index in Defence.Turrets
	From   int // the index of the turret that leads to it, or -1
	Depth  int // the upgrades that lead to it
}

// Has reports whether the turret with that index is one of the family's.
func (f Family) Has(turret int) bool {
	return slices.ContainsFunc(f, func(t Tier) bool { return t.Turret == turret })
}

// Families sorts the turrets into families. One that several others lead to is listed under the first of them.
func (d *Defence) Families() []Family {
	isUpgrade := map[string]bool{}
	for _, t := range d.Turrets {
		for _, name := range t.UpgradesTo {
			isUpgrade[name] = true
		}
	}
	listed := make([]bool, len(d.Turrets))
	var descend func(tier Tier) Family
	descend = func(tier Tier) Family {
		if listed[tier.Turret] {
			return nil
		}
		listed[tier.Turret] = true
		family := Family{tier}
		for _, name := range d.Turrets[tier.Turret].UpgradesTo {
			family = append(family, descend(Tier{Index(d.Turrets, name), tier.Turret, tier.Depth + 1})...)
		}
		return family
	}
	var families []Family
	for _, inRing := range []bool{false, true} { // Upgrades that run in a ring have no first tier of their own.
		for i, t := range d.Turrets {
			if !listed[i] && isUpgrade[t.Name] == inRing {
				families = append(families, descend(Tier{Turret: i, From: -1}))
			}
		}
	}
	return families
}

// FamilyOf returns the family of turret i.
func (d *Defence) FamilyOf(i int) Family {
	families := d.Families()
	return families[slices.IndexFunc(families, func(f Family) bool { return f.Has(i) })]
}

// SetUpgrade lets the turret become another, or not.
func (t *Turret) SetUpgrade(tier string, on bool) {
	switch {
	case !on:
		t.UpgradesTo = without(t.UpgradesTo, tier)
	case !slices.Contains(t.UpgradesTo, tier):
		t.UpgradesTo = append(t.UpgradesTo, tier)
	}
}

// SetLowerTier makes turret i an upgrade of the turret with the index from, and of no other. With -1, it is a first tier.
func (d *Defence) SetLowerTier(i, from int) {
	for k := range d.Turrets {
		d.Turrets[k].SetUpgrade(d.Turrets[i].Name, k == from)
	}
}

// AddTier adds an upgrade of turret i, with twice its price and damage, after the rest
// of its family. If the turret has an upgrade already, the family branches. It returns the new tier's index.
func (d *Defence) AddTier(i int) int {
	family := d.FamilyOf(i)
	at, depth := 0, 0
	for _, member := range family {
		at = max(at, member.Turret+1)
		if member.Turret == i {
			depth = member.Depth
		}
	}
	tier := d.Turrets[i]
	tier.Name, tier.UpgradesTo = d.tierName(d.Turrets[family[0].Turret].Name, depth+2), nil
	tier.Limits = ByStat[Limits]{}
	tier.Price, tier.Damage = math.Min(2*tier.Price, hexsim.MaxAmount), math.Min(2*tier.Damage, hexsim.MaxAmount)
	d.Turrets[i].SetUpgrade(tier.Name, true)
	for k := range d.Levels {
		if l := &d.Levels[k]; slices.Contains(l.Turrets, d.Turrets[i].Name) {
			l.Turrets = append(l.Turrets, tier.Name)
		}
	}
	d.Turrets = slices.Insert(d.Turrets, at, tier)
	return at
}

// tierName returns "Archer 3" or, for a further branch, "Archer 3b".
func (d *Defence) tierName(first string, tier int) string {
	stem := fmt.Sprint(strings.TrimSuffix(first, " 1"), " ", tier)
	name := stem
	for branch := 'b'; branch <= 'z' && Index(d.Turrets, name) >= 0; branch++ {
		name = stem + string(branch)
	}
	return FreeName(name, Names(d.Turrets))
}

// LowerTierChoices lists the indices of the turrets that turret i could be an upgrade of: all but those that it leads to.
func (d *Defence) LowerTierChoices(i int) (choices []int) {
	above := map[int]bool{i: true}
	for _, tier := range d.FamilyOf(i) {
		above[tier.Turret] = above[tier.Turret] || above[tier.From]
	}
	for k := range d.Turrets {
		if !above[k] {
			choices = append(choices, k)
		}
	}
	return choices
}
