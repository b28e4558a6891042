package classpage

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report/classes"
	"ballast/ui/look"
)

// reaches are the shares of today's value that one click keeps every number within.
var reaches = []float64{0.1, 0.25, 0.5}

// steeringPanel is the chips that narrow what Balance may propose.
type steeringPanel struct {
	page  *classPage
	view  *fyne.Container
	chips []chip
	// rest spells out the steering where the chips alone do not.
	rest *look.Text
}

// chip is a button that is marked while some steering is in force.
type chip struct {
	*look.Button
	isOn func(project.Steering) bool
}

func newSteeringPanel(c *classPage) *steeringPanel {
	s := &steeringPanel{page: c, rest: look.Small("").Wrapped()}
	within := look.Row(5)
	for i, reach := range reaches {
		text := "±" + project.Percent.Format(reach)
		if i == 0 {
			text = "Within " + text
		}
		within.Add(s.toggle(text, project.WithinField.Help,
			func(s project.Steering) bool { return s.Within == reach },
			func(s *project.Steering, on bool) { s.Within = valueIf(on, reach) }))
	}
	direction := func(way project.Direction, help string) *look.Button {
		return s.toggle(project.Directions[way].Label, help,
			func(s project.Steering) bool { return s.Direction == way },
			func(s *project.Steering, on bool) { s.Direction = valueIf(on, way) })
	}
	round := s.toggle("Round numbers", "Propose only numbers such as 450 or 75%.",
		func(s project.Steering) bool { return s.Round }, func(s *project.Steering, on bool) { s.Round = on })
	order := s.toggle("Keep the order", "In each stat, no class falls below one that it is above today.",
		func(s project.Steering) bool { return s.KeepOrder }, func(s *project.Steering, on bool) { s.KeepOrder = on })
	only := look.NewButton(look.Chip, "Only…", nil).Helped("Change only some classes, or those that have a tag.")
	only.OnTapped = func() { only.ShowMenu(s.onlyItems()...) }
	s.chips = append(s.chips, chip{only, project.Steering.IsSelective})

	s.view = look.Section(look.Heading("Steer"), nil, look.Column(5,
		within, look.Row(5, round, order),
		look.Row(5, direction(project.BuffsOnly, "Make no class weaker."), direction(project.NerfsOnly, "Make no class stronger."), only),
		s.rest))
	return s
}

// valueIf returns value, or else the zero value.
func valueIf[T any](on bool, value T) (chosen T) {
	if on {
		return value
	}
	return chosen
}

func (s *steeringPanel) toggle(text, help string, isOn func(project.Steering) bool, set func(*project.Steering, bool)) *look.Button {
	button := look.NewButton(look.Chip, text, func() {
		s.steer(func(steering *project.Steering) { set(steering, !isOn(*steering)) })
	}).Helped(help)
	s.chips = append(s.chips, chip{button, isOn})
	return button
}

// steer edits the steering. If a proposal is on show, it searches again.
func (s *steeringPanel) steer(change func(*project.Steering)) {
	edited := s.page.env.Edit("steer Balance", func(p *project.Project) { change(&p.Steering) })
	if edited && s.page.proposals.isOpen() {
		s.page.search.run()
	}
}

func (s *steeringPanel) onlyItems() []*fyne.MenuItem {
	roster := s.page.roster()
	item := func(label string, checked bool, change func(*project.Steering)) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Checked: checked, Action: func() { s.steer(change) }}
	}
	items := []*fyne.MenuItem{item("Any class", !roster.Steering.IsSelective(), (*project.Steering).AllowAny)}
	for _, tag := range roster.Tags() {
		isChosen := strings.EqualFold(tag, roster.Steering.OnlyTag)
		items = append(items, item("Tagged "+tag, isChosen, func(s *project.Steering) { s.ToggleTag(tag) }))
	}
	items = append(items, fyne.NewMenuItemSeparator())
	for _, name := range roster.InPlay() {
		isChosen := slices.Contains(roster.Steering.Only, name)
		items = append(items, item(name, isChosen, func(s *project.Steering) { s.Toggle(name) }))
	}
	return items
}

func (s *steeringPanel) show(p project.Project) {
	for _, c := range s.chips {
		c.SetSelected(c.isOn(p.Steering))
	}
	words := ""
	if steering := p.Steering; steering.IsSelective() || steering.Within > 0 && !slices.Contains(reaches, steering.Within) {
		words = "In force: " + classes.SteeringWords(steering) + "."
	}
	s.rest.SetOrHide(words)
}
