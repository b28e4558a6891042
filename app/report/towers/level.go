// Package towers reports on tower defence: the quick sums, the turrets and
// creeps, and a level as simulated, checked, planned and tested for variety.
package towers

import (
	"errors"
	"math"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/hexsim"
	"ballast/solver/tower"
)

// What a level lacks for an automatic player.
var (
	errNoTurrets = errors.New("the project has no turret for a player to buy; add one")
	errNoCreeps  = errors.New("the project has no creep to make waves of; add one")
	errNoWaves   = errors.New("the level has no waves; plan or add some")
)

// Level is one level of a design, in the solver's units. It never changes.
type Level struct {
	defence project.Defence
	source  project.Level
	// built has the designer's own towers on it.
	built tower.Level
}

// NewLevel readies the level with that name. The design must be valid.
func NewLevel(d project.Defence, name string) (*Level, error) {
	i, err := project.Find("level", d.Levels, name)
	if err != nil {
		return nil, err
	}
	source := d.Levels[i]
	l := &Level{defence: d, source: source, built: tower.Level{Field: source.Field(), Coins: int(source.Coins), Lives: int(source.Lives)}}
	for _, t := range d.Turrets {
		l.built.Turrets = append(l.built.Turrets, simulated(t))
	}
	for _, t := range source.Towers {
		l.built.Towers = append(l.built.Towers, hexsim.Tower{Turret: l.built.Turrets[l.kind(t.Turret)].Turret, At: t.At})
	}
	for _, wave := range source.Waves {
		groups := make(hexsim.Wave, len(wave.Groups))
		for k, g := range wave.Groups {
			groups[k] = hexsim.Group{Creep: l.creep(g.Creep), Count: int(g.Count), Bounty: int(g.Bounty), Start: ticks(g.Start), Gap: ticks(g.Gap)}
			groups[k].Creep.HP = int(d.HPOf(g))
		}
		l.built.Waves = append(l.built.Waves, groups)
	}
	return l, nil
}

// kind returns the index of a turret, which also gives its colour.
func (l *Level) kind(turret string) int { return project.Index(l.defence.Turrets, turret) }

func (l *Level) creep(name string) hexsim.Creep {
	c := l.defence.Creeps[project.Index(l.defence.Creeps, name)]
	return hexsim.Creep{Name: c.Name, HP: int(c.HP), Speed: thousandths(c.Speed), Armour: int(c.Armour), Flying: c.Flying, Lives: int(c.Lives)}
}

// forPlayers returns the level as an automatic player finds it.
func (l *Level) forPlayers() (tower.Level, error) {
	level := l.built
	if !l.source.Plan.KeepTowers {
		level.Towers = nil
	}
	if len(level.Turrets) == 0 {
		return level, errNoTurrets
	}
	return level, nil
}

func (l *Level) report(verdict report.Verdict, data any, blocks ...report.Block) report.Report {
	return report.Report{Title: l.source.Name, Verdict: verdict, Warnings: l.warnings(), Blocks: blocks, Data: data}
}

func simulated(t project.Turret) tower.Turret {
	return tower.Turret{Price: int(t.Price), UpgradesTo: t.UpgradesTo, Turret: hexsim.Turret{
		Name: t.Name, Damage: int(t.Damage), Reload: ticks(t.Reload), Range: thousandths(t.Range),
		Ground: t.Ground, Air: t.Air, Targeting: t.Targeting,
		Splash: thousandths(t.Splash), Slow: int(math.Round(100 * t.Slow)), SlowTime: ticks(t.SlowTime),
	}}
}

func ticks(seconds float64) int {
	n, _ := hexsim.Ticks(seconds) // The warnings tell of any rounding.
	return n
}

func thousandths(tiles float64) int {
	n, _ := hexsim.Thousandths(tiles) // As for ticks.
	return n
}

func coins(n int) string { return report.Count(n, "coin", "coins") }

func column(key, heading string) report.Column { return report.Column{Key: key, Heading: heading} }
