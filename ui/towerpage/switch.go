package towerpage

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/ui/form"
	"ballast/ui/look"
)

// switcher shows one of several results, under a line of tabs.
type switcher struct {
	view, front *fyne.Container
	tabs        *form.Tabs
	parts       []fyne.CanvasObject
	current     int
}

func newSwitch(titles []string, parts ...fyne.CanvasObject) *switcher {
	s := &switcher{front: container.NewStack(parts[0]), parts: parts}
	s.tabs = form.NewTabs(titles, s.open)
	s.view = look.Column(6, s.tabs.View, look.Grow(1, s.front))
	return s
}

func (s *switcher) open(i int) {
	if s.current != i {
		s.current = i
		s.tabs.Select(i)
		s.front.Objects = s.parts[i : i+1]
		s.front.Refresh()
	}
}
