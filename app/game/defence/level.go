// Package defence is the game model of tower defence: it turns a design's level into the
// solvers' inputs, runs them, and turns their answers back into what the project stores.
// It words nothing but errors.
package defence

import (
	"errors"
	"slices"

	"ballast/app/project"
	"ballast/solver/hexsim"
	"ballast/solver/tower"
)

// What a level lacks for an automatic player.
var (
	ErrNoTurrets = errors.New("the project has no turret for a player to buy; add one")
	ErrNoCreeps  = errors.New("the project has no creep to make waves of; add one")
	ErrNoWaves   = errors.New("the level has no waves; plan or add some")
)

// Level is one level of a design, ready to be played. It never changes.
type Level struct {
	Design project.Design
	// Source is the level as the designer entered it.
	Source project.Level
	// Built is the level in the solver's units, with the designer's own towers on it.
	Built tower.Level

	creeps []hexsim.Creep // those of the design
}

// NewLevel readies the level with that name. The design must be valid.
func NewLevel(d project.Design, name string) (*Level, error) {
	i, err := project.Find("level", d.Levels, name)
	if err != nil {
		return nil, err
	}
	source := d.Levels[i]
	l := &Level{Design: d, Source: source, creeps: Creeps(&d)}
	l.Built = tower.Level{
		Field: source.Field(), Coins: int(source.Coins), Lives: int(source.Lives),
		Economy: tower.Economy{Interest: source.Interest, InterestLimit: int(source.InterestLimit), Refund: source.Refund},
	}
	for _, t := range d.Turrets {
		l.Built.Turrets = append(l.Built.Turrets, turretOf(t))
	}
	for _, t := range source.Towers {
		l.Built.Towers = append(l.Built.Towers, hexsim.Tower{Turret: l.Built.Turrets[l.Kind(t.Turret)].Turret, At: t.At})
	}
	for _, wave := range source.Waves {
		l.Built.Waves = append(l.Built.Waves, l.waveOf(wave))
		l.Built.Economy.Bonuses = append(l.Built.Economy.Bonuses, int(wave.Bonus))
	}
	return l, nil
}

// At returns the level as it is played at a difficulty.
func (l *Level) At(difficulty project.Difficulty) *Level {
	if difficulty == project.Normal {
		return l
	}
	d := l.Design
	d.Defence = d.AtDifficulty(project.Index(d.Levels, l.Source.Name), difficulty)
	changed, _ := NewLevel(d, l.Source.Name) // The design has that level.
	return changed
}

// Kind returns the index of a turret in the design, which also gives its colour.
func (l *Level) Kind(turret string) int { return project.Index(l.Design.Turrets, turret) }

// Worth returns what some towers cost to build.
func (l *Level) Worth(towers []hexsim.Tower) int {
	coins := 0
	for _, t := range towers {
		coins += int(l.Design.Turrets[l.Kind(t.Turret.Name)].Price)
	}
	return coins
}

// Layout returns the map with the designer's own towers on it.
func (l *Level) Layout() (*hexsim.Board, error) {
	return hexsim.NewBoard(l.Built.Field, l.Built.Towers)
}

// forPlayers returns the level as an automatic player finds it.
func (l *Level) forPlayers() (tower.Level, error) {
	level := l.Built
	if !l.Source.Plan.KeepTowers {
		level.Towers = nil
	}
	level.Turrets = l.forSale()
	if len(level.Turrets) == 0 {
		return level, ErrNoTurrets
	}
	return level, nil
}

// forSale returns the turrets that the level allows, with only the upgrades that it allows.
func (l *Level) forSale() []tower.Turret {
	barred := func(name string) bool { return !l.Source.Allows(name) }
	var turrets []tower.Turret
	for _, t := range l.Built.Turrets {
		if !barred(t.Name) {
			t.UpgradesTo = slices.DeleteFunc(slices.Clone(t.UpgradesTo), barred)
			turrets = append(turrets, t)
		}
	}
	return turrets
}
