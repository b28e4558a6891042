package towerpage

import (
	"context"

	"fyne.io/fyne/v2"

	"ballast/app/game/defence"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/towers"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/view"
)

// newSums is the Quick sums tab. Its sliders and tables come in three parts, so that all fit.
func newSums(t *towerPage) tab {
	inputs := formOf(t, func(l *project.Level) *project.Sums { return &l.Sums })
	results := view.NewResults(t.env)
	tables := newSwitch([]string{"The wave", "One turret", "The level"},
		results.Table(towers.SolvedID).View, results.Table(towers.PassID).View, results.Table(towers.TotalsID).View)
	row := look.Section(look.Heading("A row of turrets"), nil, sliders(inputs, project.SumFields[:project.RowSums]...))
	level := look.Column(4)
	for _, field := range project.SumFields[project.RowSums:] {
		s := inputs.Slider(field)
		s.Slider.OnTouched = func() { tables.open(2) }
		s.Box.OnTouched = s.Slider.OnTouched
		level.Add(s.View)
	}
	capacity := look.Pad(0, 3, results.Chart(towers.CapacityID))
	return tab{
		view: page.Split([]fyne.CanvasObject{row, look.Section(look.Heading("A level in round numbers"), nil, level)}, nil,
			look.Column(6, results.Banner.View, look.Grow(6, capacity), look.Grow(5, tables.view))),
		show: func(p project.Project) {
			inputs.Show(p)
			dragging := t.env.Doc.Adjusting()
			t.follow(results, p, func(ctx context.Context, l *defence.Level) (report.Report, error) {
				return towers.Sums(ctx, l, dragging)
			})
		},
	}
}
