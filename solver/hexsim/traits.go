package hexsim

import (
	"cmp"

	"ballast/solver"
)

// maxRate is the most that a creep can burn or regenerate, in thousandths of a hit point a second.
const maxRate = 1000 * MaxAmount

// Traits is what a creep may have beyond its plain numbers. Creeps share it, so
// it must not change once it is in use.
type Traits struct {
	// Multipliers scales the hits and the burning of each attack type, after
	// armour and rounded down: 0 to MaxMultiplier. A type that it lacks has 1.
	Multipliers map[string]float64
	// Regeneration is the thousandths of a hit point that it regains each second.
	Regeneration int
	// Heal is the hit points that it gives to every other creep within HealRange
	// thousandths, once in each HealReload after it appears. That is at least a tick.
	Heal, HealRange int
	HealReload      Time
	// Broods appear where it is killed. A creep that leaks does not split.
	Broods []Brood
}

// Brood is some like creeps that another splits into.
type Brood struct {
	Creep  Creep
	Count  int // 1 to MaxCreeps
	Bounty int // coins for each kill
}

// sum adds up a figure over the brood's creeps and all their offspring.
func (b *Brood) sum(perCreep func(*Brood) int) int {
	each, broods := perCreep(b), b.Creep.Traits.broods()
	for i := range broods {
		each += broods[i].sum(perCreep)
	}
	return b.Count * each
}

func (t *Traits) broods() []Brood {
	if t == nil {
		return nil
	}
	return t.Broods
}

// restores reports whether the creep regenerates or heals.
func (t *Traits) restores() bool { return t != nil && (t.Regeneration > 0 || t.Heal > 0) }

// multiplied returns an amount of damage as an attack type deals it to the creep.
func (t *Traits) multiplied(amount int, attackType string) int {
	if t == nil || attackType == "" {
		return amount
	}
	multiplier, listed := t.Multipliers[attackType]
	if !listed {
		return amount
	}
	// The margin keeps 100 × 0.29 from being rounded down to 28. The conversion
	// keeps a processor from fusing the two operations, which would round differently.
	return int(float64(float64(amount)*multiplier) + 1e-6)
}

// check is the second half of [Creep.check].
func (t *Traits) check(count int, offspring *int) error {
	err := cmp.Or(
		solver.CheckRange("regeneration", t.Regeneration, 0, maxRate),
		solver.CheckRange("heal", t.Heal, 0, MaxAmount),
		solver.CheckRange("heal_range", t.HealRange, 0, MaxRange),
	)
	if t.Heal > 0 {
		err = cmp.Or(err, solver.CheckRange("heal_reload", t.HealReload, 1, MaxTicks))
	}
	for _, multiplier := range t.Multipliers {
		err = cmp.Or(err, solver.CheckRange("multiplier", multiplier, 0, MaxMultiplier))
	}
	for i := 0; err == nil && i < len(t.Broods); i++ {
		err = t.Broods[i].check(count, offspring)
	}
	return err
}

func (b *Brood) check(parents int, offspring *int) error {
	*offspring += parents * b.Count
	err := cmp.Or(
		solver.CheckRange("split_count", b.Count, 1, MaxCreeps),
		solver.CheckRange("bounty", b.Bounty, 0, MaxAmount),
		solver.CheckRange("offspring", *offspring, 0, MaxOffspring),
	)
	if err != nil {
		return err
	}
	return b.Creep.check(parents*b.Count, offspring)
}
