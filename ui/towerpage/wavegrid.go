package towerpage

import (
	"slices"
	"strconv"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/towers"
	"ballast/ui/form"
)

// waveGrid edits every group of every wave, as in a spreadsheet.
type waveGrid struct {
	waves   *waves
	grid    *form.Grid
	columns []form.GridColumn
	rows    []groupPlace
}

type groupPlace struct{ wave, group int }

func newWaveGrid(w *waves) *waveGrid {
	g, t := &waveGrid{waves: w, grid: form.NewGrid()}, w.page
	g.grid.OnMoved = func(row int) {
		if at := g.rows[row]; at != (groupPlace{t.wave, w.groups.selected}) {
			w.pick(at.wave, at.group)
		}
	}
	setField := func(group *project.Group, field project.Field[project.Group], v float64) {
		design := t.defence()
		design.SetGroupField(group, field, v)
	}
	s := sheet[project.Group]{row: g.group, edit: g.edit, set: setField}
	g.columns = slices.Concat(
		[]form.GridColumn{
			{Heading: "Wave", Text: func(row int) string { return strconv.Itoa(g.rows[row].wave + 1) }},
			g.creep(),
		},
		s.numbers(keyed(project.GroupFields, "count", "hp", "bounty")...),
		[]form.GridColumn{
			g.leaks("Leaks", func(o towers.ScheduledWave) int { return o.Leaks }),
			g.leaks("Careless", func(o towers.ScheduledWave) int { return o.CarelessLeaks }),
			g.pinned(),
		},
		s.numbers(keyed(project.GroupFields, "start", "gap")...),
		[]form.GridColumn{g.bonus()},
	)
	return g
}

// creep is the column that names each group's creep.
func (g *waveGrid) creep() form.GridColumn {
	name := func(row int) string { return g.group(row).Creep }
	enter := func(row int, text string) error {
		creeps := g.waves.page.defence().Creeps
		i, err := project.Find("creep", creeps, text)
		if err != nil {
			return err
		}
		return g.edit("change the creep", []int{row}, func(group *project.Group) { group.Creep = creeps[i].Name })
	}
	return form.GridColumn{Heading: "Creep", Width: 100, Text: name, Enter: enter}
}

// pinned is the column of ticks that pin each group's wave.
func (g *waveGrid) pinned() form.GridColumn {
	t := g.waves.page
	isPinned := func(row int) bool { return t.level().Waves[g.rows[row].wave].Pinned }
	pin := func(rows []int, on bool) {
		t.editLevel("pin or unpin", func(l *project.Level) {
			for _, row := range rows {
				l.Waves[g.rows[row].wave].Pinned = on
			}
		})
	}
	return form.GridColumn{Heading: "Pinned", Ticked: isPinned, Tick: pin}
}

// group returns a row's group, with the hit points and the bounty that it really has.
func (g *waveGrid) group(row int) project.Group {
	t := g.waves.page
	group, design := t.level().Waves[g.rows[row].wave].Groups[g.rows[row].group], t.defence()
	return design.AsPlayed(group)
}

func (g *waveGrid) edit(label string, rows []int, change func(*project.Group)) error {
	return g.waves.page.levels.Form.Edit(label, func(l *project.Level) {
		for _, row := range rows {
			l.Waves[g.rows[row].wave].EditGroup(g.rows[row].group, change)
		}
	})
}

// road is the column of the groups' roads, by their numbers.
func (g *waveGrid) road() form.GridColumn {
	return form.GridColumn{
		Heading: "Road", Numeric: true,
		Text: func(row int) string { return strconv.Itoa(g.group(row).Path + 1) },
		Enter: func(row int, text string) error {
			number, err := project.Quantity{Min: 1, Max: float64(len(g.waves.page.level().Paths)), Whole: true}.Parse(text)
			if err != nil {
				return err
			}
			return g.edit("change the road", []int{row}, func(group *project.Group) { group.Path = int(number) - 1 })
		},
	}
}

// bonus is the column of the waves' bonuses, each on the row of its wave's first group.
func (g *waveGrid) bonus() form.GridColumn {
	t, field := g.waves.page, project.BonusField
	return form.GridColumn{
		Heading: field.Label, Numeric: true,
		Text: func(row int) string {
			if g.rows[row].group > 0 {
				return ""
			}
			return field.Format(t.level().Waves[g.rows[row].wave].Bonus)
		},
		Enter: func(row int, text string) error {
			v, err := field.Parse(text)
			if err != nil {
				return err
			}
			return t.levels.Form.Edit("change the bonus", func(l *project.Level) { l.Waves[g.rows[row].wave].Bonus = v })
		},
	}
}

// leaks is a column with a figure for each wave, on the row of its first group.
func (g *waveGrid) leaks(heading string, of func(towers.ScheduledWave) int) form.GridColumn {
	count := func(row int) int { return of(g.waves.outcome(g.rows[row].wave)) }
	return form.GridColumn{
		Heading: heading, Numeric: true,
		Text: func(row int) string {
			if g.rows[row].group > 0 {
				return ""
			}
			return strconv.Itoa(count(row))
		},
		Tone: func(row int) report.Tone {
			if count(row) > 0 {
				return report.Bad
			}
			return report.Neutral
		},
	}
}

func (g *waveGrid) show(all []project.Wave) {
	g.rows = nil
	var groups []project.Group
	for i, wave := range all {
		groups = append(groups, wave.Groups...)
		for k := range wave.Groups {
			g.rows = append(g.rows, groupPlace{i, k})
		}
	}
	ownCells := func(group *project.Group) *project.OwnCells { return &group.Own }
	own := sheet[project.Group]{row: g.group, edit: g.edit}.own(groups, ownCells)
	columns := slices.Concat(g.columns, own)
	if len(g.waves.page.level().Paths) > 1 {
		columns = slices.Insert(columns, 2, g.road())
	}
	g.grid.SetContent(columns, len(g.rows))
}
