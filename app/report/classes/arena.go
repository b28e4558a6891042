// Package classes reports on a roster: who beats whom, whether the targets are
// met, and what would meet them. The figures come from package game; this
// package words and draws them.
package classes

import (
	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/combat"
)

// Arena adds the reports to a [game.Arena].
type Arena struct{ *game.Arena }

// NewArena is [game.NewArena] for reporting.
func NewArena(d project.Design, engine *combat.Engine) (*Arena, error) {
	arena, err := game.NewArena(d, engine)
	if err != nil {
		return nil, err
	}
	return &Arena{arena}, nil
}

// At is [game.Arena.At] for reporting.
func (a *Arena) At(at project.Settings) *Arena { return &Arena{a.Arena.At(at)} }

// ink is the colour of class i, which stays the same when others are benched.
func (a *Arena) ink(i int) report.Ink { return report.Ink(a.Row(i)) }
