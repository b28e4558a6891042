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
		"Draw a map with roads and plots, or an open maze, get waves with an economy that works, watch them play, and learn whether one or two turret types can beat the level.",
		look.NewButton(look.Primary, "Road example", func() { t.addExample(assets.RoadExample) }).
			Helped("Add a level with two roads and build plots, four families of turrets and twenty waves to this project."),
		look.NewButton(look.Outline, "Maze example", func() { t.addExample(assets.TowerExample) }).
			Helped("Add an open field on which the turrets make the maze, ten turrets and twenty waves to this project."),
		look.NewButton(look.Outline, "Start an empty level", t.addEmptyLevel).Helped("Add an open field, with a basic turret and a creep if the project has none."),
	)
}

func (t *towerPage) addExample(name string) {
	example, _, _ := store.OpenExample(name) // A test opens every example.
	t.env.Edit("add the example level", func(p *project.Project) { p.AddExample(example.Design) })
}

func (t *towerPage) addEmptyLevel() { t.env.Edit("add a level", (*project.Project).AddFirstLevel) }
