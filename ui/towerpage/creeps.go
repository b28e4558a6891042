package towerpage

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/towers"
	"ballast/ui/form"
	"ballast/ui/look"
)

// newCreeps is the Creeps tab: one creep's sliders, all of them as a table, and which turret suits each.
func newCreeps(t *towerPage) tab {
	rows := form.Rows[project.Creep]{
		Title: "Creeps", Noun: "creep",
		Of: func(p *project.Project) []project.Creep { return p.Creeps },
		Item: func(i int, c *project.Creep) form.Item {
			return form.Item{Dot: look.InkPaint(report.Ink(i)), Title: c.Name, Detail: fmt.Sprintf("%s HP · speed %s", project.Decimal(c.HP), project.Decimal(c.Speed))}
		},
		Add: (*project.Project).AddCreep, Duplicate: (*project.Project).DuplicateCreep,
		Rename: func(p *project.Project, i int, name string) { p.RenameCreep(i, name) },
		Delete: func(p *project.Project, i int) { p.DeleteCreep(i) },
	}
	return units[project.Creep]{
		rows: rows, listed: 7, chartID: towers.AfterArmourID, tableShare: 0.4,
		inputs: func(inputs *form.Form[project.Creep]) *fyne.Container { return creepInputs(t, inputs) },
		columns: func(s sheet[project.Creep], grid *form.Grid) []form.GridColumn {
			return append(s.numbers(project.CreepFields...), s.ticks(grid, "Flying", func(c *project.Creep) *bool { return &c.Flying }))
		},
	}.tab(t)
}

func creepInputs(t *towerPage, inputs *form.Form[project.Creep]) *fyne.Container {
	overridden := look.Small("").Wrapped()
	inputs.OnShow(func(c *project.Creep) { overridden.SetOrHide(overrideNote(t.level(), c.Name)) })
	return look.Column(6,
		sliders(inputs, project.CreepFields...),
		inputs.Check("Flying", "It flies the shortest way, over turrets and walls, and only turrets that hit the air can shoot it.",
			func(c *project.Creep) bool { return c.Flying }, func(c *project.Creep, on bool) { c.Flying = on }),
		overridden,
	)
}

// overrideNote explains why a creep's hit points may change nothing.
func overrideNote(level project.Level, creep string) string {
	waves := 0
	for _, wave := range level.Waves {
		if slices.ContainsFunc(wave.Groups, func(g project.Group) bool { return g.Creep == creep && g.HP > 0 }) {
			waves++
		}
	}
	if waves == 0 {
		return ""
	}
	return report.Count(waves, "wave gives", "waves give") + " this creep hit points in place of these; change them on the Waves tab."
}
