// Package towerpage is one page of the window.
package towerpage

import (
	"ballast/app/project"
	"ballast/ui/page"
)

// New builds the page.
func New(*page.Env) page.Page {
	return page.Page{View: page.Invitation("Not built yet", ""), Show: func(project.Project) {}}
}
