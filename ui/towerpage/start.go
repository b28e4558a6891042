package towerpage

import (
	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/store"
	"ballast/assets"
	"ballast/ui/look"
	"ballast/ui/page"
)

func (t *towerPage) newInvitation() *fyne.Container {
	return page.Invitation("Balance a tower-defence level",
		"Draw a hex map, get waves with an economy that works, watch them play, and learn whether one or two turret types can beat the level.",
		look.NewButton(look.Primary, "Start from the example", t.addExample).Helped("Add ten turrets, six creeps and a level of twenty waves to this project."),
		look.NewButton(look.Outline, "Start an empty level", t.addEmptyLevel).Helped("Add an open field, with a basic turret and a creep if the project has none."),
	)
}

func (t *towerPage) addExample() {
	example, _, _ := store.OpenExample(assets.TowerExample) // A test opens every example.
	t.env.Edit("add the example level", func(p *project.Project) { p.AddExample(example.Defence) })
}

func (t *towerPage) addEmptyLevel() { t.env.Edit("add a level", (*project.Project).AddFirstLevel) }
