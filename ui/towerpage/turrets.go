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

// newTurrets is the Turrets tab: one turret's sliders, all of them as a table, and what their prices buy.
func newTurrets(t *towerPage) tab {
	rows := form.Rows[project.Turret]{
		Title: "Turrets", Noun: "turret",
		Of: func(p *project.Project) []project.Turret { return p.Turrets },
		Item: func(i int, turret *project.Turret) form.Item {
			perSecond, _ := defence.Firepower(*turret)
			return form.Item{Dot: look.InkPaint(report.Ink(i)), Title: turret.Name, Detail: fmt.Sprintf("%s coins · %.1f dmg/s", project.Decimal(turret.Price), perSecond)}
		},
		Add: (*project.Project).AddTurret, Duplicate: (*project.Project).DuplicateTurret,
		Rename: func(p *project.Project, i int, name string) { p.RenameTurret(i, name) },
		Delete: func(p *project.Project, i int) { p.DeleteTurret(i) },
	}
	return units[project.Turret]{
		rows: rows, listed: 4, columns: turretColumns, chartID: towers.ValueID, tableShare: 0.6,
		inputs: func(inputs *form.Form[project.Turret]) *fyne.Container { return turretInputs(t, inputs) },
	}.tab(t)
}

func turretInputs(t *towerPage, inputs *form.Form[project.Turret]) *fyne.Container {
	others := func(turret *project.Turret) []string {
		return slices.DeleteFunc(project.Names(t.defence().Turrets), func(name string) bool { return name == turret.Name })
	}
	return look.Column(6,
		sliders(inputs, project.TurretFields...),
		inputs.Choice("Hits", "Whether it can shoot at creeps that walk, at those that fly, or at both.", layers,
			func(turret *project.Turret) int {
				return slices.Index([]bool{turret.Ground && turret.Air, turret.Ground, true}, true)
			},
			func(turret *project.Turret, i int) { turret.Ground, turret.Air = i != 2, i != 1 }),
		inputs.Choice("Aims at", "First is the creep nearest the base, Last the farthest from it, and Strongest the one with the most hit points left.", project.Targetings,
			func(turret *project.Turret) int { return int(turret.Targeting) },
			func(turret *project.Turret, i int) { turret.Targeting = hexsim.Targeting(i) }),
		inputs.Pick("Upgrades to", "Another turret that can be bought in its place, for the difference in price.",
			func(turret *project.Turret) ([]string, int) {
				return append([]string{"(nothing)"}, others(turret)...), 1 + slices.Index(others(turret), project.JoinNames(turret.UpgradesTo))
			},
			func(turret *project.Turret, i int) {
				turret.UpgradesTo = project.SplitNames(append([]string{""}, others(turret)...)[i])
			}),
	)
}

func turretColumns(s sheet[project.Turret], grid *form.Grid) []form.GridColumn {
	const plain = 4 // The fields that every turret uses come before its firepower.
	return slices.Concat(s.numbers(project.TurretFields[:plain]...), []form.GridColumn{
		{Heading: "Dmg/s", Numeric: true, Text: func(i int) string {
			perSecond, _ := defence.Firepower(s.row(i))
			return fmt.Sprintf("%.1f", perSecond)
		}},
		{Heading: "Per coin", Numeric: true, Text: func(i int) string {
			_, perCoin := defence.Firepower(s.row(i))
			return fmt.Sprintf("%.3f", perCoin)
		}},
	}, s.numbers(project.TurretFields[plain:]...), []form.GridColumn{
		s.ticks(grid, "Ground", func(turret *project.Turret) *bool { return &turret.Ground }),
		s.ticks(grid, "Air", func(turret *project.Turret) *bool { return &turret.Air }),
		{Heading: "Aims at", Width: 90, Text: func(i int) string { return project.Targetings[s.row(i).Targeting].Label }},
		{Heading: "Upgrades to", Text: func(i int) string { return report.List(s.row(i).UpgradesTo) }},
	})
}
