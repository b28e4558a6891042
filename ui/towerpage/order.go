package towerpage

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/towers"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// newBuildOrder is the section that says how the automatic players play.
func newBuildOrder(t *towerPage, inputs *form.Form[project.Plan]) fyne.CanvasObject {
	summary := look.Small("").Wrapped()
	inputs.OnShow(func(p *project.Plan) {
		switch order := orderOf(t); len(order) {
		case 0:
			summary.SetText("There is no turret for them to buy.")
		case 1:
			summary.SetText("They buy only " + order[0] + "." + upgradeNote(t))
		default:
			summary.SetText("They buy " + report.List(order) + ", and start again." + upgradeNote(t))
		}
	})
	edit := look.Link("Build order", func() { openBuildOrder(t) }).Helped("Choose the turrets that the automatic players buy.")
	return look.Section(look.Heading("Players"), []fyne.CanvasObject{edit}, summary,
		inputs.Check("Start with your layout", "The automatic players get the turrets on your map free of charge, here and in the variety test. Otherwise they start with none.",
			func(p *project.Plan) bool { return p.KeepTowers }, func(p *project.Plan, on bool) { p.KeepTowers = on }))
}

// upgradeNote says when the careful player upgrades, if any turret has an upgrade.
func upgradeNote(t *towerPage) string {
	if !slices.ContainsFunc(t.defence().Turrets, func(t project.Turret) bool { return len(t.UpgradesTo) > 0 }) {
		return ""
	}
	return " From the second time round, or with no room left, the careful one may upgrade a turret in place of building another of its family."
}

// orderOf returns a copy of the build order that the players follow.
func orderOf(t *towerPage) []string {
	d, level := t.defence(), t.level()
	return d.BuildOrder(&level)
}

// forSale names the turrets that the level allows.
func forSale(t *towerPage) []string {
	level := t.level()
	return slices.DeleteFunc(project.Names(t.defence().Turrets), func(name string) bool { return !level.Allows(name) })
}

func openBuildOrder(t *towerPage) {
	selected, list := len(orderOf(t))-1, form.NewList(9, false)
	list.Help = "Click a purchase to move it, remove it, or add another after it."
	// rewrite stores an order, and selects one of its entries.
	rewrite := func(order []string, at int) {
		selected = at
		t.editLevel("change the build order", func(l *project.Level) { l.Plan.Order = order })
	}
	mover := func(text string, by int) *look.Button {
		return look.NewButton(look.Outline, text, func() {
			order := orderOf(t)
			order[selected], order[selected+by] = order[selected+by], order[selected]
			rewrite(order, selected+by)
		}).Helped("Buy the selected turret one place " + strings.ToLower(text) + ".")
	}
	earlier, later := mover("Earlier", -1), mover("Later", 1)
	remove := look.NewButton(look.Outline, "Remove", func() {
		rewrite(slices.Delete(orderOf(t), selected, selected+1), selected)
	}).Helped("Take the selected purchase out of the order.")
	add := form.NewDropDown("Add a purchase after the selected one.", func(i int) {
		rewrite(slices.Insert(orderOf(t), selected+1, forSale(t)[i]), selected+1)
	})
	add.PlaceHolder = "Add a turret…"
	buttons := look.Sized(150, 0, look.Column(8, add, earlier, later, remove))
	d := &page.Dialog{Title: "Build order", Width: 480, Height: 430, Focus: list, Content: look.Column(look.Gap,
		look.Small("The automatic players buy these in turn, each as soon as they can afford it, and then start again. The first sets the income of the first wave.").Wrapped(),
		look.Grow(1, look.Panes(look.Gap, look.Grow(1, look.Column(0, list)), buttons)),
	)}
	d.Show = func(p project.Project) {
		order := orderOf(t)
		selected = max(0, min(selected, len(order)-1))
		items, inks := make([]form.Item, len(order)), towers.TurretInks(&p.Defence)
		for i, name := range order {
			items[i] = form.Item{Dot: look.InkPaint(inks[project.Index(p.Turrets, name)]), Title: fmt.Sprintf("%d. %s", i+1, name)}
		}
		list.SetItems(items)
		list.Select(selected)
		add.SetChoices(forSale(t), -1)
		earlier.SetEnabled(selected > 0)
		later.SetEnabled(selected < len(order)-1)
		remove.SetEnabled(len(order) > 1)
	}
	list.OnSelected = func(i int) {
		selected = i
		d.Show(t.env.Doc.Project())
	}
	d.CancelOrDone(t.env.Doc.Checkpoint())
	t.env.Open(d)
}
