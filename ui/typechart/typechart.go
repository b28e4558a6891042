// Package typechart is the grid of attack types against armour types, which classes, turrets and creeps share.
package typechart

import (
	"ballast/app/project"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// Open edits the bonuses of attack types against armour types as a grid.
// If there are no types yet, it says howToAdd them.
func Open(env *page.Env, howToAdd string) {
	design := env.Doc.Project().Design
	attacks, armours := design.AllTypes()
	if len(attacks) == 0 || len(armours) == 0 {
		env.Ask("No types yet", howToAdd, page.Answer{Text: "OK"})
		return
	}
	multiplier := project.MultiplierField.Quantity
	columns := []form.GridColumn{{Heading: "Attack", Width: 120, Text: func(row int) string { return attacks[row] }}}
	for _, armour := range armours {
		columns = append(columns, form.GridColumn{
			Heading: armour, Numeric: true,
			Text: func(row int) string {
				roster := env.Doc.Project().Roster
				return multiplier.Format(roster.TypeBonus(attacks[row], armour))
			},
			Enter: func(row int, text string) error {
				v, err := multiplier.Parse(text)
				if err != nil {
					return err
				}
				return env.Doc.Edit("change a bonus", func(p *project.Project) { p.SetTypeBonus(attacks[row], armour, v) })
			},
		})
	}
	grid := form.NewGrid()
	grid.SetContent(columns, len(attacks))
	d := &page.Dialog{
		Title: "Attack types against armour types", Focus: grid.Cells(),
		Width: 200 + 90*float32(len(armours)), Height: 230 + 32*float32(len(attacks)),
		Content: look.Column(8, look.Small("Damage is multiplied by the number. Pick a cell and type.").Wrapped(), look.Grow(1, grid.View)),
		Show:    func(project.Project) { grid.SetContent(columns, len(attacks)) },
	}
	d.CancelOrDone(env.Doc.Checkpoint())
	env.Open(d)
}
