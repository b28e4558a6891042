package project

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"ballast/solver/duel"
)

// MaxEnemies is the most enemies that a duel may have.
const MaxEnemies = 10

// Player is the person who plays one side of a duel against its enemies. Times are in seconds.
type Player struct {
	Side                  duel.Side
	Aim, Spread, Reaction float64
}

// The numbers of a player.
var (
	AimField = Field[Player]{Quantity{
		Key: "aim", Label: "Aims to fire at", Help: "How far into the duel the player means to fire the first shot.",
		Unit: Seconds, Max: maxSeconds, Span: Limits{0, 10, 0.05}, Required: true,
	}, func(p *Player) *float64 { return &p.Aim }}
	SpreadField = Field[Player]{Quantity{
		Key: "spread", Label: "Spread", Help: "How much the timing of each shot varies: two in three leave within this of when they are due.",
		Unit: Seconds, Max: maxSeconds, Span: Limits{0, 2, 0.01}, Default: 0.3,
	}, func(p *Player) *float64 { return &p.Spread }}
	ReactionField = Field[Player]{Quantity{
		Key: "reaction", Label: "Reaction time",
		Help: "How long after the aim the first shot is due, and how long the player takes to follow up a miss.",
		Unit: Seconds, Max: maxSeconds, Span: Limits{0, 1, 0.01}, Default: 0.25,
	}, func(p *Player) *float64 { return &p.Reaction }}
)

// PlayerFields describes the numbers of a player.
var PlayerFields = []Field[Player]{AimField, SpreadField, ReactionField}

// Enemy is one difficulty of the side that the player faces.
type Enemy struct {
	Name       string
	PlayerWins float64
}

// RowName returns the enemy's name.
func (e Enemy) RowName() string { return e.Name }

// PlayerWinsField describes how easy an enemy is.
var PlayerWinsField = Field[Enemy]{Quantity{
	Key: "player_wins", Label: "Player wins", Help: "How often the player should beat this enemy. A draw is no win.",
	Unit: Percent, Max: 1, Span: Limits{0, 1, 0.01}, Required: true,
}, func(e *Enemy) *float64 { return &e.PlayerWins }}

// UsualEnemies returns those that a duel starts with.
func UsualEnemies() []Enemy { return []Enemy{{"Easy", 0.8}, {"Normal", 0.6}, {"Hard", 0.45}} }

// HasPlayer reports whether the duel's player has been described.
func (d Duel) HasPlayer() bool { return len(d.Enemies) > 0 || d.Player != Player{} }

// AddEnemy appends an enemy that is harder than the last. A duel that has none
// gets the usual ones, and whatever it lacks of a length and a player.
func (d *Duel) AddEnemy() {
	d.Seconds = cmp.Or(d.Seconds, usualSeconds)
	if !d.HasPlayer() {
		d.Player = Defaults(PlayerFields)
	}
	if len(d.Enemies) == 0 {
		d.Enemies = UsualEnemies()
		return
	}
	harder := math.Round(75*d.Enemies[len(d.Enemies)-1].PlayerWins) / 100
	d.Enemies = append(d.Enemies, Enemy{FreeName("Harder", Names(d.Enemies)), harder})
}

// DuplicateEnemy puts a copy of enemy i after it.
func (d *Duel) DuplicateEnemy(i int) {
	twin := d.Enemies[i]
	twin.Name = FreeName(twin.Name, Names(d.Enemies))
	d.Enemies = slices.Insert(d.Enemies, i+1, twin)
}

// SetEnemies gives the duel an enemy for each chance that the player wins. If it has
// that many already they keep their names, and otherwise they are numbered.
func (d *Duel) SetEnemies(wins []float64) {
	old := d.Enemies
	d.Enemies = nil
	for i, chance := range wins {
		name := fmt.Sprint("Enemy ", i+1)
		if len(old) == len(wins) {
			name = old[i].Name
		}
		d.Enemies = append(d.Enemies, Enemy{name, chance})
	}
}

func (d *Duel) validateEnemies(at place) error {
	if err := checkFields(place{parent: &at, kind: "player", index: -1}, PlayerFields, &d.Player); err != nil {
		return err
	}
	if fault, ok := errors.AsType[*Fault](checkRows("enemy", d.Enemies, MaxEnemies, Enemy.RowName)); ok {
		fault.Path, fault.Place = at.path()+"."+fault.Path, at.String()+", "+fault.Place
		return fault
	}
	for i, enemy := range d.Enemies {
		if err := PlayerWinsField.Check(enemy.PlayerWins); err != nil {
			return place{parent: &at, kind: "enemy", index: i, name: enemy.Name}.fault(PlayerWinsField.Key, err)
		}
	}
	return nil
}
