package classpage

import (
	"cmp"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report/classes"
	"ballast/ui/look"
)

// listedOpponents keeps the menu of opponents on the screen. The heat map reaches the rest.
const listedOpponents = 40

var cutOffs = []float64{0.1, 0.01, 1e-3, 1e-4, 1e-6, 1e-9}

// viewOptions are the small menus that steer the charts without editing the project.
type viewOptions struct {
	page                      *classPage
	view                      *fyne.Container
	measure, opponent, cutOff *look.Button
}

func newViewOptions(c *classPage) *viewOptions {
	o := &viewOptions{page: c}
	o.measure = look.MenuLink("What the grid shows. Where units never miss, HP left says more than a win chance.", o.measures)
	o.opponent = look.MenuLink("The opponent that the selected class is shown against.", o.opponents)
	o.cutOff = look.MenuLink("What the wide chart shows: the fight round by round, or the result across a variable such as the level.", o.cutOffs)
	o.view = look.Row(0, o.measure, o.opponent, o.cutOff)
	return o
}

func (o *viewOptions) item(label string, checked bool, choose func()) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, Checked: checked, Action: func() {
		choose()
		o.page.refresh()
	}}
}

func (o *viewOptions) measures() (items []*fyne.MenuItem) {
	focus := &o.page.focus
	roster := o.page.roster()
	for _, m := range roster.UsableMeasures() {
		choose := func() { focus.Measure, o.page.measureChosen = m, true }
		items = append(items, o.item(project.Measures[m].Label, focus.Measure == m, choose))
	}
	return items
}

func (o *viewOptions) opponents() (items []*fyne.MenuItem) {
	focus := &o.page.focus
	for _, class := range o.page.roster().Classes {
		if !class.Benched && class.Identity() != focus.Class && len(items) < listedOpponents {
			choose := func() { focus.Opponent = class.Identity() }
			items = append(items, o.item(class.Name, class.Name == o.page.results.shown.Opponent, choose))
		}
	}
	return items
}

func (o *viewOptions) cutOffs() (items []*fyne.MenuItem) {
	focus := &o.page.focus
	for _, v := range o.page.roster().Variables {
		choose := func() { focus.Variable, o.page.variableChosen = v.Key, true }
		items = append(items, o.item("By "+v.Key, focus.Variable == v.Key, choose))
	}
	for _, epsilon := range cutOffs {
		label := "By round, until under " + project.Percent.Format(epsilon) + " of fights are still going"
		items = append(items, o.item(label, focus.Variable == "" && focus.Epsilon == epsilon, func() {
			focus.Epsilon, focus.Variable, o.page.variableChosen = epsilon, "", true
		}))
	}
	return items
}

func (o *viewOptions) show(opponent string) {
	focus := o.page.focus
	o.measure.SetText(project.Measures[focus.Measure].Label)
	o.opponent.SetText("v " + look.ShortName(opponent))
	o.cutOff.SetText("By " + look.ShortName(cmp.Or(focus.Variable, "round")))
	look.ShowIf(o.measure, focus.Part == classes.Overview)
	look.ShowIf(o.cutOff, focus.Part == classes.Overview)
	look.ShowIf(o.opponent, opponent != "" && (focus.Part == classes.Overview || focus.Part == classes.PairDetail))
}
