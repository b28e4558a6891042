package towerpage

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/towers"
	"ballast/solver/hexsim"
	"ballast/ui/form"
	"ballast/ui/look"
)

// layers is what a turret can hit, as the drop-down list offers it.
var layers = []project.Choice{{Label: "Ground and air"}, {Label: "Ground"}, {Label: "Air"}}

// plainTurretFields counts the first fields of a turret, which every turret uses.
const plainTurretFields = 4

func turretItem(turret *project.Turret) form.Item {
	perSecond, _ := defence.Firepower(*turret)
	return form.Item{Title: turret.Name, Detail: fmt.Sprintf("%s coins · %.1f dmg/s", project.Decimal(turret.Price), perSecond)}
}

// newTurrets is the Turrets tab: one turret's sliders, all of them as a table, and what their prices buy.
func newTurrets(t *towerPage) tab {
	rows := form.Rows[project.Turret]{
		Title: "Turrets", Noun: "turret",
		Of:   func(p *project.Project) []project.Turret { return p.Turrets },
		Item: func(_ int, turret *project.Turret) form.Item { return turretItem(turret) },
		Add:  (*project.Project).AddTurret, Duplicate: (*project.Project).DuplicateTurret,
		Rename: func(p *project.Project, i int, name string) { p.RenameTurret(i, name) },
		Delete: func(p *project.Project, i int) { p.DeleteTurret(i) },
		InUse:  func(p *project.Project, i int) error { return p.CheckTurretSpare(i) },
	}
	return units[project.Turret]{
		rows: rows, listed: 4, chartID: towers.ValueID, tableShare: 0.6,
		columns: func(s sheet[project.Turret], grid *form.Grid) []form.GridColumn { return turretColumns(t, s, grid) },
		list: func(picker *form.Picker[project.Turret]) (fyne.CanvasObject, func(project.Project)) {
			f := newFamilies(t, picker)
			return f.view, f.show
		},
		order:  byFamily,
		inputs: func(inputs *form.Form[project.Turret]) *fyne.Container { return turretInputs(t, inputs) },
	}.tab(t)
}

func turretInputs(t *towerPage, inputs *form.Form[project.Turret]) *fyne.Container {
	return look.Column(6,
		sliders(inputs, project.TurretFields[:plainTurretFields]...),
		inputs.Choice("Hits", "Whether it can shoot at creeps that walk, at those that fly, or at both.", layers,
			func(turret *project.Turret) int {
				return slices.Index([]bool{turret.Ground && turret.Air, turret.Ground, true}, true)
			},
			func(turret *project.Turret, i int) { turret.Ground, turret.Air = i != 2, i != 1 }),
		inputs.Choice("Aims at", "First is the creep nearest the base, Last the farthest from it, and Strongest the one with the most hit points left.", project.Targetings,
			func(turret *project.Turret) int { return int(turret.Targeting) },
			func(turret *project.Turret, i int) { turret.Targeting = hexsim.Targeting(i) }),
		lowerTierInput(t, inputs),
		typeInput(t, inputs, "Attack type", "A word of your own, such as Pierce or Magic. With a creep’s armour type, it picks a bonus from the type chart.",
			func(turret *project.Turret) *string { return &turret.AttackType }),
		sliders(inputs, project.TurretFields[plainTurretFields:]...),
	)
}

func turretColumns(t *towerPage, s sheet[project.Turret], grid *form.Grid) []form.GridColumn {
	return slices.Concat(s.numbers(project.TurretFields[:plainTurretFields]...), []form.GridColumn{
		{Heading: "Dmg/s", Numeric: true, Text: func(i int) string {
			perSecond, _ := defence.Firepower(s.row(i))
			return fmt.Sprintf("%.1f", perSecond)
		}},
		{Heading: "Per coin", Numeric: true, Text: func(i int) string {
			_, perCoin := defence.Firepower(s.row(i))
			return fmt.Sprintf("%.3f", perCoin)
		}},
	}, s.numbers(inUse(t, project.TurretTable, project.TurretFields[plainTurretFields:])...), []form.GridColumn{
		s.ticks(grid, "Ground", func(turret *project.Turret) *bool { return &turret.Ground }),
		s.ticks(grid, "Air", func(turret *project.Turret) *bool { return &turret.Air }),
		{Heading: "Aims at", Width: 90, Text: func(i int) string { return project.Targetings[s.row(i).Targeting].Label }},
		s.text("Attack type", func(turret *project.Turret) *string { return &turret.AttackType }),
		{Heading: "Upgrades to", Text: func(i int) string { return report.List(s.row(i).UpgradesTo) }},
	}, s.own(t.defence().Turrets, func(turret *project.Turret) *project.OwnCells { return &turret.Own }))
}
