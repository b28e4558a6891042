package defence

import (
	"math"

	"ballast/app/project"
	"ballast/solver/hexsim"
	"ballast/solver/tower"
)

func turretOf(t project.Turret) tower.Turret {
	return tower.Turret{Price: int(t.Price), UpgradesTo: t.UpgradesTo, Turret: hexsim.Turret{
		Name: t.Name, Damage: int(t.Damage), Reload: ticks(t.Reload), Range: thousandths(t.Range),
		Ground: t.Ground, Air: t.Air, Targeting: t.Targeting,
		Splash: thousandths(t.Splash), Slow: int(math.Round(100 * t.Slow)), SlowTime: ticks(t.SlowTime),
		Burn: thousandths(t.Burn), BurnTime: ticks(t.BurnTime), AttackType: t.AttackType,
	}}
}

// creep returns the design's creep of that name, in the solver's units.
func (l *Level) creep(name string) hexsim.Creep {
	return l.creeps[project.Index(l.Design.Creeps, name)]
}

// Creeps returns the design's creeps in the solver's units, in the same order. The design must be valid.
func Creeps(d *project.Design) []hexsim.Creep {
	creeps := make([]hexsim.Creep, len(d.Creeps))
	var convert func(i int) hexsim.Creep
	convert = func(i int) hexsim.Creep {
		c := &d.Creeps[i]
		if creeps[i].Name != "" {
			return creeps[i] // Another creep splits into this one.
		}
		traits := hexsim.Traits{
			Multipliers: multipliersAgainst(d, c.ArmourType), Regeneration: thousandths(c.Regeneration),
			Heal: int(c.Heal), HealRange: thousandths(c.HealRange), HealReload: ticks(c.HealReload),
		}
		for _, name := range c.SplitsInto {
			child := project.Index(d.Creeps, name)
			traits.Broods = append(traits.Broods, hexsim.Brood{
				Creep:  convert(child),
				Count:  int(c.SplitCount),
				Bounty: int(d.Creeps[child].Bounty),
			})
		}
		creeps[i] = hexsim.Creep{
			Name:   c.Name,
			HP:     int(c.HP),
			Speed:  thousandths(c.Speed),
			Armour: int(c.Armour),
			Flying: c.Flying,
			Lives:  int(c.Lives),
		}
		if len(traits.Multipliers) > 0 || traits.Regeneration > 0 || traits.Heal > 0 || len(traits.Broods) > 0 {
			creeps[i].Traits = &traits
		}
		return creeps[i]
	}
	for i := range creeps {
		convert(i)
	}
	return creeps
}

// multipliersAgainst returns the bonus of each attack type that has one against an armour type.
func multipliersAgainst(d *project.Design, armourType string) map[string]float64 {
	if armourType == "" {
		return nil
	}
	multipliers := map[string]float64{}
	for _, b := range d.Bonuses {
		if b.ArmourType == armourType && b.AttackType != "" {
			multipliers[b.AttackType] = min(d.TypeBonus(b.AttackType, armourType), hexsim.MaxMultiplier)
		}
	}
	return multipliers
}

func (l *Level) waveOf(wave project.Wave) hexsim.Wave {
	groups := make(hexsim.Wave, len(wave.Groups))
	for i, g := range wave.Groups {
		groups[i] = hexsim.Group{
			Creep: l.creep(g.Creep), Count: int(g.Count), Bounty: int(l.Design.BountyOf(g)),
			Start: ticks(g.Start), Gap: ticks(g.Gap), Road: g.Path,
		}
		groups[i].Creep.HP = int(l.Design.HPOf(g))
	}
	return groups
}

// Firepower returns a turret's steady damage a second to one creep without
// armour, and how much of that each coin of its price buys.
func Firepower(t project.Turret) (perSecond, perCoin float64) {
	turret := turretOf(t)
	return turret.DamagePerSecond(), turret.DamagePerCoin()
}

func ticks(seconds float64) hexsim.Time {
	n, _ := hexsim.Ticks(seconds) // A time between two ticks is played as it is.
	return n
}

func thousandths(tiles float64) int {
	n, _ := hexsim.Thousandths(tiles) // The reports warn of any rounding.
	return n
}
