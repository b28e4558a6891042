package classpage

import (
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// nearToday is how far "within ±15% of today" reaches.
const nearToday = 0.15

// openLimits edits the limits for every class, and those of the selected one.
func openLimits(c *classPage) {
	class, found := c.selected()
	if !found {
		return
	}
	own := false
	inputs := form.New(c.env.Doc, func(p *project.Project) *project.ByStat[project.Limits] {
		if own && c.picker.Selected() < len(p.Classes) {
			return &p.Classes[c.picker.Selected()].Limits
		}
		return &p.Limits
	})
	note, fault := look.Small("").Wrapped(), form.NewFault()
	followed := look.NewText("", look.SmallSize, look.TonePaint(report.Warning)).Wrapped()
	show := func(p project.Project) {
		note.SetText("Balance changes only the stats that are ticked here and not locked.")
		if own {
			note.SetText("A stat that is ticked here ignores the limits for every class.")
		} else if count := p.CountOwnLimits(); count > 0 {
			note.SetText(note.Text + " " + report.Count(count, "class has limits of its", "classes have limits of their") + " own, which come first.")
		}
		followed.SetOrHide(classes.FollowedLimits(&p.Roster))
		inputs.Show(p)
	}
	tabs := form.NewTabs([]string{"Every class", "Only " + look.ShortName(class.Name)}, func(i int) {
		form.DropRefused(c.env.Window.Canvas())
		own = i == 1
		show(c.env.Doc.Project())
	})
	table := look.Column(3, form.LimitsHead())
	opened := c.roster()
	for _, stat := range opened.FightStats() {
		suggest := func() project.Limits {
			roster := c.roster()
			if own && roster.Limits.Of(stat).IsSet() {
				class, _ := c.selected()
				return roster.LimitsOf(&class, stat)
			}
			return roster.SensibleLimits(stat)
		}
		table.Add(inputs.LimitsRow("Let Balance change this.", opened.Field(stat).Quantity, fault, suggest,
			func(all *project.ByStat[project.Limits]) project.Limits { return all.Of(stat) },
			func(all *project.ByStat[project.Limits], l project.Limits) { all.Set(stat, l) }))
	}
	d := &page.Dialog{Title: "Limits: what Balance may try", Width: 540, Show: show, Content: look.Column(6, tabs.View, note, table, followed, fault.View)}
	d.Aside = look.Row(0,
		look.Link("Within ±15% of today", func() {
			if c.env.Edit("limit stats to ±15%", func(p *project.Project) { p.LimitAround(nearToday) }) {
				own = true
				tabs.Select(1)
				show(c.env.Doc.Project())
			}
		}).Helped("Give every class limits of its own, 15% either side of each stat that it uses."),
		look.Link("Clear own limits", func() {
			c.env.Edit("clear the classes’ own limits", (*project.Project).ClearOwnLimits)
		}).Helped("Put every class back on the limits for every class."))
	d.CancelOrDone(c.env.Doc.Checkpoint())
	c.env.Open(d)
}
