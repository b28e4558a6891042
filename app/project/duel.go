package project

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"ballast/solver/duel"
)

const (
	// maxDuels is the most duels that a project may have.
	maxDuels = 200
	// A duel lasts usualSeconds when it is new, and no time in it is longer than maxSeconds.
	usualSeconds, maxSeconds = 5, 3600
)

// Duel is a fight in which the first hit wins, and the only choice is when to fire.
type Duel struct {
	Name  string
	Ticks float64
	// Seconds is how long the duel lasts. It is 0 until it is set, and times are then shares of the duel.
	Seconds float64
	// Volley lets several bullets leave on one tick, for a side with no reload time.
	Volley bool
	// Noisy lets both sides hear a miss.
	Noisy bool
	Sides [2]Duellist // by duel.Side

	Player  Player
	Enemies []Enemy
}

// Sides lists the two sides of a duel.
var Sides = [2]duel.Side{duel.A, duel.B}

// SideKey is the side's key in files: "a" or "b".
func SideKey(side duel.Side) string { return strings.ToLower(side.String()) }

// SecondsField describes the length of a duel.
var SecondsField = Field[Duel]{Quantity{
	Key: "seconds", Label: "Duel lasts", Help: "How many seconds the duel lasts. Reload times and the player’s timing need it.",
	Unit: Seconds, Min: 0.01, Max: maxSeconds, Span: Limits{0.5, 20, 0.5},
}, func(d *Duel) *float64 { return &d.Seconds }}

// TicksField describes how finely a duel's time is divided.
var TicksField = Field[Duel]{Quantity{
	Key: "ticks", Label: "Ticks", Help: "How many of the game's ticks or frames the duel lasts. A shot can leave on any of them, or at the very start.",
	Min: 1, Max: duel.MaxTicks, Whole: true, Span: Limits{10, 300, 5}, Default: 60,
}, func(d *Duel) *float64 { return &d.Ticks }}

// NewDuel returns the simplest duel: one bullet each, and accuracy that grows evenly.
func NewDuel(name string) Duel {
	side := Defaults(DuellistFields)
	return Duel{Name: name, Ticks: TicksField.Default, Seconds: usualSeconds, Volley: true, Sides: [2]Duellist{side, side}}
}

// RowName returns the duel's name.
func (d Duel) RowName() string { return d.Name }

// SideName returns what the designer calls a side, or else "A" or "B".
func (d Duel) SideName(side duel.Side) string { return cmp.Or(d.Sides[side].Name, side.String()) }

// Length is the time at the end of the duel: its seconds, or 1 if those are not set.
func (d Duel) Length() float64 { return cmp.Or(d.Seconds, 1) }

// NeedsSeconds reports whether the duel has times in seconds, but no length to measure them against.
func (d Duel) NeedsSeconds() bool {
	return d.Seconds == 0 && (len(d.Enemies) > 0 || d.Sides[duel.A].Reload > 0 || d.Sides[duel.B].Reload > 0)
}

// Clone returns a duel that shares no memory with d.
func (d Duel) Clone() Duel {
	for side := range d.Sides {
		d.Sides[side].Points = slices.Clone(d.Sides[side].Points)
	}
	d.Enemies = slices.Clone(d.Enemies)
	return d
}

func validateDuels(duels []Duel) error {
	if err := checkRows("duel", duels, maxDuels, Duel.RowName); err != nil {
		return err
	}
	for i := range duels {
		if err := duels[i].validate(row("duel", i, duels[i].Name)); err != nil {
			return err
		}
	}
	return nil
}

func (d *Duel) validate(at place) error {
	if err := TicksField.Check(d.Ticks); err != nil {
		return at.fault(TicksField.Key, err)
	}
	if err := cmp.Or(checkIfSet(at, []Field[Duel]{SecondsField}, d), d.validateEnemies(at)); err != nil {
		return err
	}
	for _, side := range Sides {
		inside := place{parent: &at, kind: SideKey(side), index: -1}
		if err := d.Sides[side].validate(inside); err != nil {
			return err
		}
		if name := d.Sides[side].Name; name == d.SideName(side.Other()) {
			return inside.fault("name", errors.New("must differ from the other side's"))
		}
	}
	return nil
}
