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

// plainCreepFields counts the first fields of a creep, which come before its abilities.
const plainCreepFields = 5

// newCreeps is the Creeps tab: one creep's sliders, all of them as a table, and which turret suits each.
func newCreeps(t *towerPage) tab {
	rows := form.Rows[project.Creep]{
		Title: "Creeps", Noun: "creep",
		Of: func(p *project.Project) []project.Creep { return p.Creeps },
		Item: func(i int, c *project.Creep) form.Item {
			detail := fmt.Sprintf("%s HP · speed %s", project.Decimal(c.HP), project.Decimal(c.Speed))
			return form.Item{Dot: look.InkPaint(report.Ink(i)), Title: c.Name, Detail: detail}
		},
		Add: (*project.Project).AddCreep, Duplicate: (*project.Project).DuplicateCreep,
		Rename: func(p *project.Project, i int, name string) { p.RenameCreep(i, name) },
		Delete: func(p *project.Project, i int) { p.DeleteCreep(i) },
	}
	return units[project.Creep]{
		rows: rows, listed: 7, chartID: towers.AfterArmourID, tableShare: 0.4,
		inputs:  func(inputs *form.Form[project.Creep]) *fyne.Container { return creepInputs(t, inputs) },
		columns: func(s sheet[project.Creep], grid *form.Grid) []form.GridColumn { return creepColumns(t, s, grid) },
	}.tab(t)
}

// creepColumns are those that every creep has, then the traits that are in use, then the designer's own.
func creepColumns(t *towerPage, s sheet[project.Creep], grid *form.Grid) []form.GridColumn {
	traits := inUse(t, project.CreepTable, project.CreepFields[plainCreepFields:])
	return slices.Concat(
		s.numbers(project.CreepFields[:plainCreepFields]...),
		[]form.GridColumn{
			s.ticks(grid, "Flying", func(c *project.Creep) *bool { return &c.Flying }),
			s.text("Armour type", func(c *project.Creep) *string { return &c.ArmourType }),
			{Heading: "Splits into", Text: func(i int) string { return report.List(s.row(i).SplitsInto) }},
		},
		s.numbers(traits...),
		s.own(t.defence().Creeps, func(c *project.Creep) *project.OwnCells { return &c.Own }),
	)
}

func creepInputs(t *towerPage, inputs *form.Form[project.Creep]) *fyne.Container {
	overridden := look.Small("").Wrapped()
	inputs.OnShow(func(c *project.Creep) { overridden.SetOrHide(overrideNote(t.level(), c.Name)) })
	return look.Column(6,
		sliders(inputs, project.CreepFields[:plainCreepFields]...),
		inputs.Check("Flying", "Only turrets that hit the air can shoot it. It follows its road or, on an open field, flies over turrets and walls.",
			func(c *project.Creep) bool { return c.Flying }, func(c *project.Creep, on bool) { c.Flying = on }),
		overridden,
		typeInput(t, inputs, "Armour type",
			"A word of your own, such as Light or Heavy. With a turret’s attack type, it picks a bonus from the type chart.",
			func(c *project.Creep) *string { return &c.ArmourType }),
		abilityInputs(t, inputs),
	)
}

// abilityInputs shows an ability's further numbers only while the creep has it.
func abilityInputs(t *towerPage, inputs *form.Form[project.Creep]) *fyne.Container {
	healing := sliders(inputs, keyed(project.CreepFields, "heal_range", "heal_reload")...)
	splitting := sliders(inputs, keyed(project.CreepFields, "split_count")...)
	inputs.OnShow(func(c *project.Creep) {
		look.ShowIf(healing, c.Heal > 0)
		look.ShowIf(splitting, len(c.SplitsInto) > 0)
	})
	column := look.Column(6, sliders(inputs, keyed(project.CreepFields, "regeneration", "heal")...), healing)
	for place, label := range []string{"Splits into", "and into", "and also into"} {
		column.Add(splitInput(t, inputs, place, label))
	}
	column.Add(splitting)
	return column
}

// splitInput picks the creep in one place of those that a creep splits into. It shows once the place before it is filled.
func splitInput(t *towerPage, inputs *form.Form[project.Creep], place int, label string) *fyne.Container {
	others := func(c *project.Creep) []string {
		return slices.DeleteFunc(project.Names(t.defence().Creeps), func(name string) bool { return name == c.Name })
	}
	pick := inputs.Pick(label, "A creep that appears where this one is killed, with its own hit points and bounty.",
		func(c *project.Creep) ([]string, int) {
			picked := 0
			if place < len(c.SplitsInto) {
				picked = 1 + slices.Index(others(c), c.SplitsInto[place])
			}
			return append([]string{"(nothing)"}, others(c)...), picked
		},
		func(c *project.Creep, i int) { c.SetSplit(place, append([]string{""}, others(c)...)[i]) })
	inputs.OnShow(func(c *project.Creep) { look.ShowIf(pick, place <= len(c.SplitsInto)) })
	return pick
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
