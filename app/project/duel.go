package project

import "slices"

// Duel is the input of the silent-duel tool.
type Duel struct{ Name string }

// RowName returns the duel's name.
func (d Duel) RowName() string { return d.Name }

func cloneDuels(duels []Duel) []Duel { return slices.Clone(duels) }

func validateDuels(duels []Duel) error { return checkRows("duel", duels, 200, Duel.RowName) }
