package towerpage

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/ui/form"
	"ballast/ui/look"
)

// families lists each turret once, however many upgrades it has, and under that the tiers of the selected one.
type families struct {
	page        *towerPage
	picker      *form.Picker[project.Turret]
	view        *fyne.Container
	list, tiers *form.List
	tiersView   *fyne.Container
	addTier     *look.Button

	all      []project.Family
	selected project.Family
}

func newFamilies(t *towerPage, picker *form.Picker[project.Turret]) *families {
	f := &families{page: t, picker: picker, list: form.NewList(4, false), tiers: form.NewList(5, false)}
	f.list.Help, f.list.OnSelected = "Click a turret to edit it and its upgrades.", func(i int) { picker.Select(f.all[i][0].Turret) }
	f.tiers.Help, f.tiers.OnSelected = "Click a tier to edit it.", func(i int) { picker.Select(f.selected[i].Turret) }
	add := look.Link("Add", func() {
		f.add("add a turret", func(p *project.Project) int {
			p.AddTurret()
			return len(p.Turrets) - 1
		})
	}).Helped("Add a turret.")
	f.addTier = look.Link("Add an upgrade", func() {
		f.add("add an upgrade", func(p *project.Project) int { return p.AddTier(picker.Selected()) })
	}).Helped("Add a tier that the selected one can become. A second upgrade of one tier is a branch.")
	f.tiersView = look.Column(2, look.Small("Tiers"), look.Pad(-8, 0, f.tiers))
	f.view = look.Section(look.Heading("Turrets"), []fyne.CanvasObject{f.addTier, add}, look.Pad(-8, 0, f.list), f.tiersView)
	return f
}

// add makes a change that returns the index of a new turret, and lets the designer name that.
func (f *families) add(label string, change func(*project.Project) int) {
	added := 0
	if !f.page.env.FinishTyping() || !f.page.env.Edit(label, func(p *project.Project) { added = change(p) }) {
		return
	}
	f.picker.Select(added)
	f.picker.TypeName()
}

func (f *families) show(p project.Project) {
	f.all, f.selected = p.Families(), nil
	items, chosen := make([]form.Item, len(f.all)), 0
	for i, family := range f.all {
		items[i] = turretItem(&p.Turrets[family[0].Turret])
		items[i].Dot = look.InkPaint(report.Ink(i))
		if len(family) > 1 {
			items[i].Detail = report.Count(len(family), "tier", "tiers")
		}
		if family.Has(f.picker.Selected()) {
			f.selected, chosen = family, i
		}
	}
	f.list.SetItems(items)
	f.list.Select(chosen)
	f.addTier.SetEnabled(len(items) > 0)
	f.showTiers(p)
}

func (f *families) showTiers(p project.Project) {
	items := make([]form.Item, len(f.selected))
	for i, tier := range f.selected {
		turret := &p.Turrets[tier.Turret]
		items[i] = turretItem(turret)
		if tier.From >= 0 {
			items[i].Title = strings.Repeat("   ", min(tier.Depth-1, 4)) + "› " + turret.Name
			items[i].Detail = stepPrice(&p.Turrets[tier.From], turret)
		}
	}
	f.tiers.SetItems(items)
	f.tiers.Select(slices.IndexFunc(f.selected, func(t project.Tier) bool { return t.Turret == f.picker.Selected() }))
	look.ShowIf(f.tiersView, len(items) > 1)
}

// stepPrice says what an upgrade costs.
func stepPrice(from, to *project.Turret) string {
	if to.Price < from.Price {
		return "free: priced below " + from.Name
	}
	return fmt.Sprintf("+%s, so %s", project.Decimal(to.Price-from.Price), turretItem(to).Detail)
}

// byFamily lists the indices of the turrets with each family's together.
func byFamily(p *project.Project) []int {
	order := []int{}
	for _, tier := range slices.Concat(p.Families()...) {
		order = append(order, tier.Turret)
	}
	return order
}

// lowerTierInput picks the turret that the form's is an upgrade of.
func lowerTierInput(t *towerPage, inputs *form.Form[project.Turret]) *fyne.Container {
	var turret int
	var choices []int // indices of turrets, after -1 for none
	list := form.NewDropDown("The tier that can become this one, for the difference in price.", func(i int) {
		t.env.Edit("change the upgrade", func(p *project.Project) { p.SetLowerTier(turret, choices[i]) })
	})
	inputs.OnShow(func(shown *project.Turret) {
		d := t.defence()
		turret = project.Index(d.Turrets, shown.Name)
		choices = append([]int{-1}, d.LowerTierChoices(turret)...)
		names, picked := []string{"(nothing)"}, 0
		for _, i := range choices[1:] {
			if picked == 0 && slices.Contains(d.Turrets[i].UpgradesTo, shown.Name) {
				picked = len(names)
			}
			names = append(names, d.Turrets[i].Name)
		}
		list.SetChoices(names, picked)
	})
	return form.Labelled("Upgrade of", list)
}
