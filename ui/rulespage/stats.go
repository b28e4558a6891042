package rulespage

import (
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/rules"
	"ballast/ui/form"
	"ballast/ui/look"
)

func newStatsTab(r *rulesPage) tab {
	stats := newStatsPanel(r)
	variablesView, variables := newVariablesPanel(r)
	return tab{"Stats", look.Column(10, stats.view, look.Rule(), variablesView), func(p project.Project) {
		stats.picker.Show(p)
		variables.Show(p)
	}}
}

// statsPanel edits the list of the designer's own stats. Their values are on the Classes page.
type statsPanel struct {
	page   *rulesPage
	view   *fyne.Container
	picker *form.Picker[project.OwnStat]
}

func newStatsPanel(r *rulesPage) *statsPanel {
	s := &statsPanel{page: r}
	s.picker = form.NewPicker(r.env.Doc, form.Rows[project.OwnStat]{
		Title: "Your own stats", Noun: "stat",
		Of:         func(p *project.Project) []project.OwnStat { return p.Stats },
		Item:       s.item,
		Add:        (*project.Project).AddNewStat,
		Rename:     func(p *project.Project, i int, name string) { p.NameStat(i, name) },
		InUse:      func(p *project.Project, i int) error { return p.CheckUnread(p.Stats[i].Key, rules.StatKey) },
		Delete:     func(p *project.Project, i int) { p.DeleteStat(i) },
		OnSelected: r.refresh,
		Move:       (*project.Project).MoveStat,
		UpHelp:     "Move this stat up the list, and so to the left in sheets.",
		DownHelp:   "Move this stat down the list.",
	}, 7)
	inputs := s.picker.Form
	values := look.Link("Give the classes their values", func() { r.env.GoTo(report.Classes) }).
		Helped("Go to the Classes page, where each stat has a slider and a column.")
	none := look.Small("None. A stat is a column that every class has: attack, speed, an element.").Wrapped()
	s.view = s.picker.Panel(none,
		inputs.Text("Shown as", "What sliders, sheets and patch notes call it. Formulas use the name above.",
			func(stat *project.OwnStat) *string { return &stat.Label }),
		s.kind(), s.defaultValue(), look.Pad(-5, 0, look.Row(0, values)),
	)
	return s
}

func (s *statsPanel) item(_ int, stat *project.OwnStat) form.Item {
	item := form.Item{Title: stat.Title(), Detail: "a." + stat.Key}
	if !s.page.roster().Reads(stat.Key) {
		item.Detail += " · no fight reads it"
	}
	return item
}

func (s *statsPanel) kind() fyne.CanvasObject {
	labels := project.Labels(project.StatKinds)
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
		stat := s.picker.Row()
		if err := stat.SetDefault(text); err != nil {
			return err
		}
		return s.picker.Form.Edit("change the default of "+strings.ToLower(stat.Title()), func(row *project.OwnStat) { *row = stat })
	}
	s.picker.Form.OnShow(func(stat *project.OwnStat) { box.SetValue(stat.DefaultShown()) })
	return look.Column(2, form.Labelled("Default", box), box.Fault.View)
}
