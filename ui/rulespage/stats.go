package rulespage

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/rules"
	"ballast/ui/form"
	"ballast/ui/look"
)

func newStatsTab(r *rulesPage) tab {
	stats, variables := newStatsPanel(r), newVariablesPanel(r)
	return tab{"Stats", look.Column(10, stats.view, look.Rule(), variables.view), func(p project.Project) {
		stats.show(p)
		variables.show(p)
	}}
}

// statsPanel edits the list of the designer's own stats. Their values are on the Classes page.
type statsPanel struct {
	page       *rulesPage
	view, body *fyne.Container
	picker     *form.Picker[project.OwnStat]
	none       *look.Text
	up, down   *look.Button
}

func newStatsPanel(r *rulesPage) *statsPanel {
	s := &statsPanel{page: r, none: look.Small("None. A stat is a column that every class has: attack, speed, an element.").Wrapped()}
	s.up = look.IconButton(theme.MoveUpIcon(), "Move this stat up the list, and so to the left in sheets.", func() { s.move(-1) })
	s.down = look.IconButton(theme.MoveDownIcon(), "Move this stat down the list.", func() { s.move(1) })
	s.picker = form.NewPicker(r.env.Doc, form.Rows[project.OwnStat]{
		Title: "Your own stats", Noun: "stat",
		Of:         func(p *project.Project) []project.OwnStat { return p.Stats },
		Item:       s.item,
		Add:        (*project.Project).AddNewStat,
		Rename:     func(p *project.Project, i int, name string) { p.NameStat(i, name) },
		InUse:      func(p *project.Project, i int) error { return p.CheckUnread(p.Stats[i].Key, rules.StatKey) },
		Delete:     func(p *project.Project, i int) { p.DeleteStat(i) },
		OnSelected: r.refresh,
	}, 7, s.up, s.down)
	inputs := s.picker.Form
	values := look.Link("Give the classes their values", func() { r.env.GoTo(report.Classes) }).
		Helped("Go to the Classes page, where each stat has a slider and a column.")
	s.body = look.Column(6,
		inputs.Text("Shown as", "What sliders, sheets and patch notes call it. Formulas use the name above.",
			func(stat *project.OwnStat) *string { return &stat.Label }),
		s.kind(), s.defaultValue(), look.Pad(-5, 0, look.Row(0, values)),
	)
	s.view = look.Column(6, s.picker.List, s.none, s.picker.Head, s.body)
	return s
}

func (s *statsPanel) item(_ int, stat *project.OwnStat) form.Item {
	item := form.Item{Title: stat.Title(), Detail: "a." + stat.Key}
	if !s.page.roster().Reads(stat.Key) {
		item.Detail += " · no fight reads it"
	}
	return item
}

func (s *statsPanel) move(by int) {
	from := s.picker.Selected()
	if s.page.env.Edit("move a stat", func(p *project.Project) { p.MoveStat(from, from+by) }) {
		s.picker.Select(from + by)
	}
}

func (s *statsPanel) kind() fyne.CanvasObject {
	var labels []string
	for _, kind := range project.StatKinds {
		labels = append(labels, kind.Label)
	}
	fault := form.NewFault()
	list := form.NewDropDown("A percentage is read by formulas as a share: 25% is 0.25.", func(i int) {
		err := s.page.env.Doc.Edit("change the kind of a stat", func(p *project.Project) { p.SetStatKind(s.picker.Selected(), project.StatKind(i)) })
		fault.Show("With that kind, a formula", err)
		s.page.refresh()
	})
	s.picker.Form.OnShow(func(stat *project.OwnStat) { list.SetChoices(labels, int(stat.Kind)) })
	return look.Column(2, form.Labelled("Kind", list), fault.View)
}

func (s *statsPanel) defaultValue() fyne.CanvasObject {
	box := form.NewTextBox("Default", "The value of a class that a file or a sheet gives none.", form.NewFault())
	box.OnEntered = func(text string) error {
		stat := s.page.roster().Stats[s.picker.Selected()]
		if err := stat.SetDefault(text); err != nil {
			return err
		}
		return s.picker.Form.Edit("change the default of "+strings.ToLower(stat.Title()), func(row *project.OwnStat) { *row = stat })
	}
	s.picker.Form.OnShow(func(stat *project.OwnStat) { box.SetValue(stat.DefaultShown()) })
	return look.Column(2, form.Labelled("Default", box), box.Fault.View)
}

func (s *statsPanel) show(p project.Project) {
	s.picker.Show(p)
	look.ShowIf(s.body, len(p.Stats) > 0)
	look.ShowIf(s.none, len(p.Stats) == 0)
	s.up.SetEnabled(s.picker.Selected() > 0)
	s.down.SetEnabled(s.picker.Selected() < len(p.Stats)-1)
}
