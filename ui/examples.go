package ui

import (
	"ballast/app/project"
	"ballast/app/store"
	"ballast/assets"
)

// example returns a built-in project. A test opens every one of them.
func example(name string) project.Project {
	p, _, _ := store.OpenExample(name)
	return p
}

func firstExample() project.Project { return example(assets.FirstExample) }

// starter is a new project: the first example of each tool, so that no page is empty.
func starter() project.Project {
	return project.Project{Design: project.Design{
		Roster:  firstExample().Roster,
		Curves:  example(assets.CurveExample).Curves,
		Duels:   example(assets.DuelExample).Duels,
		Defence: example(assets.TowerExample).Defence,
	}}
}
