package towerpage

import (
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/ui/form"
	"ballast/ui/look"
)

// groups edits the groups of the selected wave.
type groups struct {
	waves       *waves
	view, body  *fyne.Container
	list        *form.List
	inputs      *form.Form[project.Group]
	creep, road *form.DropDown
	roadRow     *fyne.Container
	add, remove *look.Button
	selected    int
}

func newGroups(w *waves) *groups {
	t := w.page
	g := &groups{waves: w, list: form.NewList(4, false)}
	g.inputs = formOf(t, func(l *project.Level) *project.Group {
		if all := l.Waves; t.wave < len(all) && g.selected < len(all[t.wave].Groups) {
			return &all[t.wave].Groups[g.selected]
		}
		return nil
	})
	g.list.Help, g.list.OnSelected = "The groups of a wave attack together. Click one to edit it.", func(i int) { w.pick(t.wave, i) }
	g.creep = form.NewDropDown("The kind of creep that this group is made of.", func(i int) {
		g.reshape("change the creep", func(wave *project.Wave) {
			wave.EditGroup(g.selected, func(group *project.Group) { group.Creep = t.defence().Creeps[i].Name })
		})
	})
	g.road = form.NewDropDown("The road that this group takes.", func(i int) {
		g.reshape("change the road", func(wave *project.Wave) {
			wave.EditGroup(g.selected, func(group *project.Group) { group.Path = i })
		})
	})
	g.roadRow = form.Labelled("Road", g.road)
	g.body = look.Column(4, form.Labelled("Creep", g.creep), g.roadRow)
	for _, field := range project.GroupFields {
		g.body.Add(g.slider(field).View)
	}
	g.add = look.Link("Add a group", g.addGroup).Helped("Mix another kind of creep into this wave.")
	g.remove = look.Link("Remove group", func() {
		g.reshape("remove a group", func(wave *project.Wave) { wave.RemoveGroup(g.selected) })
	}).Helped("Take the selected group out of this wave.")
	g.view = look.Column(4, look.Pad(-8, 0, g.list), g.body, look.Row(0, g.add, look.Spring(), g.remove))
	return g
}

// slider is one that pins the wave as it changes the group.
func (g *groups) slider(field project.Field[project.Group]) *form.SliderRow {
	row, wave, label := g.inputs.Slider(field), g.waves.wave, "change "+strings.ToLower(field.Label)
	change := func(edit func(*project.Group)) func(*project.Wave) {
		return func(w *project.Wave) { w.EditGroup(g.selected, edit) }
	}
	set := func(v float64) func(*project.Wave) {
		design := g.waves.page.defence()
		return change(func(group *project.Group) { design.SetGroupField(group, field, v) })
	}
	row.Slider.OnMoved = func(v float64) { row.Box.Fault.Show("The groups", wave.Adjust(label, set(v))) }
	row.Box.OnEntered = func(v float64) error { return wave.Edit(label, set(v)) }
	if field.Key != "hp" && field.Key != "bounty" {
		return row
	}
	row.Box.OnCleared = func() error {
		return wave.Edit(label, change(func(group *project.Group) { group.UseCreeps(field) }))
	}
	g.inputs.OnShow(func(group *project.Group) {
		design := g.waves.page.defence()
		row.SetNote("")
		if played := field.Of(design.AsPlayed(*group)); played != field.Of(*group) {
			row.SetNote("the creep’s own")
			row.Slider.Set(field.SpanFor(played), played)
			row.Box.SetValue(played)
		}
	})
	return row
}

func (g *groups) reshape(label string, change func(*project.Wave)) bool {
	t := g.waves.page
	return t.editLevel(label, func(l *project.Level) { change(&l.Waves[t.wave]) })
}

func (g *groups) addGroup() {
	t := g.waves.page
	creeps, had := t.defence().Creeps, t.level().Waves[t.wave].Groups
	if g.reshape("add a group", func(wave *project.Wave) { wave.AddGroup(creeps) }) {
		g.waves.pick(t.wave, len(had))
	}
}

func (g *groups) show(p project.Project) {
	if !g.waves.wave.Has(p) {
		return
	}
	t := g.waves.page
	all := t.level().Waves[t.wave].Groups
	g.selected = max(0, min(g.selected, len(all)-1))
	items := make([]form.Item, len(all))
	for i, group := range all {
		creep := project.Index(p.Creeps, group.Creep)
		items[i] = form.Item{
			Dot:    look.InkPaint(report.Ink(creep)),
			Title:  project.Decimal(group.Count) + " × " + group.Creep,
			Detail: project.Decimal(p.HPOf(group)) + " HP",
		}
		if i == g.selected {
			g.creep.SetChoices(project.Names(p.Creeps), creep)
			g.road.SetChoices(roadNames(t.level()), group.Path)
		}
	}
	g.list.SetItems(items)
	g.list.Select(g.selected)
	look.ShowIf(g.list, len(all) > 1)
	look.ShowIf(g.roadRow, len(t.level().Paths) > 1)
	look.ShowIf(g.remove, len(all) > 1)
	look.ShowIf(g.body, len(all) > 0)
	g.add.SetEnabled(len(p.Creeps) > 0)
	g.inputs.Show(p)
}
