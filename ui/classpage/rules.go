package classpage

import (
	"slices"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report/classes"
	"ballast/solver/combat"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/typechart"
)

// rulesPanel edits what holds for every fight: the turn order, armour and bonuses.
type rulesPanel struct {
	view *fyne.Container
	// order is apart from the view, to be always in sight.
	order   *fyne.Container
	armour  *fyne.Container
	inputs  *form.Form[project.Rules]
	bonuses *form.List
	none    *look.Text
}

func newRulesPanel(c *classPage) *rulesPanel {
	r := &rulesPanel{
		inputs:  form.New(c.env.Doc, func(p *project.Project) *project.Rules { return &p.Rules }),
		bonuses: form.NewList(5, false), none: look.Small("None. A bonus makes one class hit another harder.").Wrapped(),
	}
	r.bonuses.Help, r.bonuses.OnOpened = "Click a bonus to change or delete it.", func(i int) { openBonus(c, i, c.env.Doc.Checkpoint()) }
	r.order = r.inputs.Choice("Who fires first", "Settles two kills on the same instant. The class named first is the row of the grid, and a target’s class.", project.Orders,
		func(r *project.Rules) int { return int(r.Order) }, func(r *project.Rules, i int) { r.Order = combat.Order(i) })
	r.armour = look.Column(6)
	for _, field := range project.RuleFields {
		r.armour.Add(r.inputs.Number(field))
	}
	r.view = look.Column(10,
		look.Section(look.Heading("Bonuses"), []fyne.CanvasObject{
			look.Link("By type", func() {
				typechart.Open(c.env,
					"Give your classes an attack type and an armour type first, under More stats, or import a type chart from your spreadsheet.")
			}).Helped("Edit attack types against armour types as a grid."),
			look.Link("Add", func() { addBonus(c) }).Helped("Add a bonus for the pair on show."),
		}, look.Pad(-8, 0, r.bonuses), r.none),
		look.Rule(),
		look.Section(look.Heading("Rules"), nil,
			r.inputs.Check("Require true counters", "A target’s favourite must also win over half of its fights when it fires second.",
				func(r *project.Rules) bool { return r.TrueCounters }, func(r *project.Rules, on bool) { r.TrueCounters = on }),
			r.armour,
		))
	return r
}

func (r *rulesPanel) show(p project.Project) {
	r.inputs.Show(p)
	armoured := slices.ContainsFunc(p.Classes, func(c project.Class) bool { return c.Armour != 0 })
	look.ShowIf(r.armour, p.ReadsDice() && (armoured || p.Rules.MinDamage != 0 || p.Rules.ArmourScale != 0))
	items := make([]form.Item, len(p.Bonuses))
	for i, b := range p.Bonuses {
		if items[i].Title = classes.BonusName(b); b.Limits.IsSet() {
			items[i].Detail = "free"
		}
	}
	r.bonuses.SetItems(items)
	look.ShowIf(r.none, len(items) == 0)
}
