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
	}}
}

// creep returns the design's creep of that name, in the solver's units.
func (l *Level) creep(name string) hexsim.Creep {
	c := l.Design.Creeps[project.Index(l.Design.Creeps, name)]
	return hexsim.Creep{
		Name: c.Name, HP: int(c.HP), Speed: thousandths(c.Speed), Armour: int(c.Armour), Flying: c.Flying, Lives: int(c.Lives),
	}
}

func (l *Level) waveOf(wave project.Wave) hexsim.Wave {
	groups := make(hexsim.Wave, len(wave.Groups))
	for i, g := range wave.Groups {
		groups[i] = hexsim.Group{
			Creep: l.creep(g.Creep), Count: int(g.Count), Bounty: int(g.Bounty), Start: ticks(g.Start), Gap: ticks(g.Gap),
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

func ticks(seconds float64) int {
	n, _ := hexsim.Ticks(seconds) // The reports warn of any rounding.
	return n
}

func thousandths(tiles float64) int {
	n, _ := hexsim.Thousandths(tiles) // As for ticks.
	return n
}
