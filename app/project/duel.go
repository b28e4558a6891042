package project

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"ballast/solver/duel"
)

// maxDuels is the most duels that a project may have.
const maxDuels = 200

// Duel is a fight in which the first hit wins, and the only choice is when to fire.
type Duel struct {
	Name  string
	Ticks float64
	// Volley lets several of one side's bullets leave on one tick.
	Volley bool
	// Noisy lets both sides hear a miss.
	Noisy bool
	Sides [2]Duellist // by duel.Side
}

// Sides lists the two sides of a duel.
var Sides = [2]duel.Side{duel.A, duel.B}

// SideKey is the side's key in files: "a" or "b".
func SideKey(side duel.Side) string { return strings.ToLower(side.String()) }

// TicksField describes the length of a duel.
var TicksField = Field[Duel]{Quantity{
	Key: "ticks", Label: "Ticks", Help: "How many of the game's ticks or frames the duel lasts. A shot can leave on any of them, or at the very start.",
	Min: 1, Max: duel.MaxTicks, Whole: true, Span: Limits{10, 300, 5}, Default: 60,
}, func(d *Duel) *float64 { return &d.Ticks }}

// NewDuel returns the simplest duel: one bullet each, and accuracy that grows evenly.
func NewDuel(name string) Duel {
	side := Defaults(DuellistFields)
	return Duel{Name: name, Ticks: TicksField.Default, Volley: true, Sides: [2]Duellist{side, side}}
}

// RowName returns the duel's name.
func (d Duel) RowName() string { return d.Name }

// SideName returns what the designer calls a side, or else "A" or "B".
func (d Duel) SideName(side duel.Side) string { return cmp.Or(d.Sides[side].Name, side.String()) }

// Clone returns a duel that shares no memory with d.
func (d Duel) Clone() Duel {
	for side := range d.Sides {
		d.Sides[side].Points = slices.Clone(d.Sides[side].Points)
	}
	return d
}

func cloneDuels(duels []Duel) []Duel {
	duels = slices.Clone(duels)
	for i := range duels {
		duels[i] = duels[i].Clone()
	}
	return duels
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
