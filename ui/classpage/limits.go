package classpage

import (
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// openLimits edits the limits for every class, and those of the selected one.
func openLimits(c *classPage) {
	class, found := c.selected()
	if !found {
		return
	}
	own := false
	inputs := form.New(c.env.Doc, func(p *project.Project) *project.Roster { return &p.Roster })
	stated := func(r *project.Roster) *project.ByStat[project.Limits] {
		if own && c.picker.Selected() < len(r.Classes) {
			return &r.Classes[c.picker.Selected()].Limits
		}
		return &r.Limits
	}
	before := c.env.Doc.Checkpoint()
	if roster := c.roster(); !roster.HasLimits() {
		c.env.Edit("set the default limits", (*project.Project).FillLimits) // So that the ticks say what Balance would do.
	}
	note, near, fault := look.Small("").Wrapped(), look.Small("").Wrapped(), form.NewFault()
	followed := look.NewText("", look.SmallSize, look.TonePaint(report.Warning)).Wrapped()
	show := func(p project.Project) {
		text := "Balance changes only the stats that are ticked here and not locked."
		if own {
			text = "A stat that is ticked here ignores the limits for every class."
		} else if count := p.CountOwnLimits(); count > 0 {
			text += " " + report.Count(count, "class has limits of its", "classes have limits of their") + " own, which come first."
		}
		note.SetText(text)
		near.SetOrHide(classes.NearLimitsOf(&p.Roster, &class))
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
	for _, stat := range opened.LimitedStats() {
		suggest := func() project.Limits {
			roster := c.roster()
			if class, _ := c.selected(); own {
				return roster.SuggestOwnLimits(&class, stat)
			}
			return roster.SensibleLimits(stat)
		}
		q := opened.Field(stat).Quantity
		get := func(r *project.Roster) project.Limits { return stated(r).Of(stat) }
		set := func(r *project.Roster, l project.Limits) {
			if own {
				stated(r).Set(stat, l)
			} else {
				r.SetLimits(stat, l)
			}
		}
		tick := inputs.Check(q.Label, "Let Balance change this. "+q.Help,
			func(r *project.Roster) bool { return get(r).IsSet() || !own && r.Near.Of(stat) },
			func(r *project.Roster, on bool) {
				if on && !own {
					r.Free(stat)
				} else {
					set(r, valueIf(on, suggest()))
				}
			})
		table.Add(inputs.LimitsBoxes(tick, q, fault, suggest, get, set))
	}
	d := &page.Dialog{
		Title: "Limits: what Balance may try", Width: 540, Show: show,
		Content: look.Column(6, tabs.View, note, table, near, followed, fault.View),
	}
	d.Aside = look.Row(0,
		look.Link("Clear own limits", func() {
			c.env.Edit("clear the classes’ own limits", (*project.Project).ClearOwnLimits)
		}).Helped("Put every class back on the limits for every class."))
	d.CancelOrDone(before)
	c.env.Open(d)
}
