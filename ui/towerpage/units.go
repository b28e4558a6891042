package towerpage

import (
	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report/towers"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/view"
)

// units is the shape of the Turrets and Creeps tabs: one row's inputs on the
// left, and on the right all rows as a table over a chart.
type units[T project.Named] struct {
	rows    form.Rows[T]
	listed  int // rows in sight on the left
	inputs  func(*form.Form[T]) *fyne.Container
	columns func(sheet[T], *form.Grid) []form.GridColumn // after the name
	// list, if set, makes a list to take the place of the picker's own, and what shows it.
	list func(*form.Picker[T]) (fyne.CanvasObject, func(project.Project))
	// order, if set, lists the indices of the rows as the table is to have them.
	order   func(*project.Project) []int
	chartID string
	// tableShare is the table's part of the height.
	tableShare float32
}

func (u units[T]) tab(t *towerPage) tab {
	u.rows.OnSelected = t.refresh
	picker, grid, results := form.NewPicker(t.env.Doc, u.rows, u.listed), form.NewGrid(), view.NewResults(t.env)
	var order []int
	index := func(row int) int {
		if order == nil {
			return row
		}
		return order[row]
	}
	grid.OnMoved = func(row int) {
		if index(row) != picker.Selected() {
			picker.Select(index(row))
		}
	}
	s, name := namedSheet(t, u.rows, index)
	inputs := u.inputs(picker.Form)
	list, showList := fyne.CanvasObject(picker.List), func(project.Project) {}
	if u.list != nil {
		list, showList = u.list(picker)
	}
	table := look.Grow(u.tableShare, gridCard(grid))
	chart := look.Grow(1-u.tableShare, results.Chart(u.chartID))
	return tab{
		view: page.Split([]fyne.CanvasObject{list, look.Column(6, picker.Head, inputs)}, nil,
			look.Column(look.Gap, results.Banner.View, table, chart)),
		show: func(p project.Project) {
			count := len(u.rows.Of(&p))
			picker.Show(p)
			showList(p)
			if u.order != nil {
				order = u.order(&p)
			}
			look.ShowIf(inputs, count > 0)
			grid.SetContent(append([]form.GridColumn{name}, u.columns(s, grid)...), count)
			t.follow(results, p, towers.Units)
		},
	}
}
