package tower

import "slices"

// Family is a turret with all the tiers that upgrades join it to. The variety
// test counts it as one type.
type Family struct {
	Name  string   // that of its first tier
	Tiers []string // all of them, in the level's order
}

// Families sorts the level's turrets into families, in the order of their first turrets.
func (l Level) Families() []Family {
	var families []Family
	place := map[int]int{}
	for i, first := range l.firstTiers() {
		if _, known := place[first]; !known {
			place[first] = len(families)
			families = append(families, Family{Name: l.Turrets[first].Name})
		}
		family := &families[place[first]]
		family.Tiers = append(family.Tiers, l.Turrets[i].Name)
	}
	return families
}

// firstTiers returns, for each turret, the index of its family's first tier.
// That is the one which nothing upgrades to or, among several, the cheapest.
func (l Level) firstTiers() []int {
	first := make([]int, len(l.Turrets))
	isUpgrade := make([]bool, len(l.Turrets))
	for i := range first {
		first[i] = i
		for _, tier := range l.upgradesOf(i) {
			isUpgrade[tier] = true
		}
	}
	comesBefore := func(a, b int) bool {
		if isUpgrade[a] != isUpgrade[b] {
			return isUpgrade[b]
		}
		return l.Turrets[a].Price < l.Turrets[b].Price
	}
	for i := range first {
		for _, tier := range l.upgradesOf(i) {
			kept, merged := first[i], first[tier]
			if comesBefore(merged, kept) {
				kept, merged = merged, kept
			}
			for k := range first {
				if first[k] == merged {
					first[k] = kept
				}
			}
		}
	}
	return first
}

// upgradesOf returns the indices of the tiers that the turret with an index can become in one step.
func (l Level) upgradesOf(i int) []int {
	var tiers []int
	for _, name := range l.Turrets[i].UpgradesTo {
		tiers = append(tiers, l.find(name))
	}
	return tiers
}

func (l Level) hasUpgrades() bool {
	return slices.ContainsFunc(l.Turrets, func(t Turret) bool { return len(t.UpgradesTo) > 0 })
}
