package towerpage

import (
	"errors"

	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/towers"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/view"
)

// newLevelRules is the Level tab: the level's coins and lives, the turrets that it
// allows, and what easy and hard change, beside how the players do at each.
func newLevelRules(t *towerPage) tab {
	results, inputs := view.NewResults(t.env), t.levels.Form
	limit := sliders(inputs, keyed(project.LevelFields, "interest_limit")...)
	inputs.OnShow(func(l *project.Level) { look.ShowIf(limit, l.Interest > 0) })
	economy := look.Section(look.Heading("Coins and lives"), nil,
		sliders(inputs, keyed(project.LevelFields, "coins", "lives", "refund", "interest")...), limit)
	easy := formOf(t, func(l *project.Level) *project.Multipliers { return &l.Easy })
	hard := formOf(t, func(l *project.Level) *project.Multipliers { return &l.Hard })
	allowed := &allowedTurrets{page: t, ticks: look.Column(0), fault: form.NewFault()}
	outcomes := look.Sized(0, 190, results.Table(towers.DifficultiesID).View)
	turrets := look.Section(look.Heading("Turrets allowed"), nil, allowed.fault.View, allowed.ticks)
	return tab{
		view: page.Split(
			[]fyne.CanvasObject{economy, multiplierInputs(easy, hard), turrets}, nil,
			look.Column(look.Gap, results.Banner.View, outcomes, look.Grow(1, results.Chart(towers.LivesByDifficultyID)))),
		show: func(p project.Project) {
			easy.Show(p)
			hard.Show(p)
			allowed.show(p)
			t.follow(results, p, towers.Difficulties)
		},
	}
}

// multiplierInputs has a line for each multiplier, with easy and hard side by side.
func multiplierInputs(easy, hard *form.Form[project.Multipliers]) fyne.CanvasObject {
	const width = 70
	line := func(label, first, second fyne.CanvasObject) *fyne.Container {
		return look.Row(8, look.Grow(1, label), look.Sized(width, 0, first), look.Sized(width, 0, second))
	}
	column := look.Column(4, line(look.Heading("Difficulties"), look.Small("Easy"), look.Small("Hard")))
	for _, field := range project.MultipliersFields {
		onEasy, onHard := field, field
		onEasy.Label, onHard.Label = field.Label+" on easy", field.Label+" on hard"
		first, second := easy.Box(onEasy), hard.Box(onHard)
		column.Add(look.Column(0, line(look.Body(field.Label), first, second), first.Fault.View, second.Fault.View))
	}
	return column
}

// allowedTurrets has a tick for each turret.
type allowedTurrets struct {
	page  *towerPage
	ticks *fyne.Container
	fault *form.Fault
	boxes []*form.Tick // by place in the list
	names []string     // of their turrets
}

func (a *allowedTurrets) show(p project.Project) {
	a.names = a.names[:0]
	for _, i := range byFamily(&p) {
		a.names = append(a.names, p.Turrets[i].Name)
	}
	for place := len(a.boxes); place < len(a.names); place++ {
		box := form.NewTick("", "Whether the player can buy it in this level. An upgrade needs a tick of its own.", func(on bool) { a.set(place, on) })
		a.boxes = append(a.boxes, box)
		a.ticks.Add(box)
	}
	level := a.page.level()
	for place, box := range a.boxes {
		look.ShowIf(box, place < len(a.names))
		if place < len(a.names) {
			box.SetText(report.Cut(a.names[place], 28))
			box.SetValue(level.Allows(a.names[place]))
		}
	}
}

func (a *allowedTurrets) set(place int, on bool) {
	var refusal error
	turrets := a.page.defence().Turrets
	a.page.editLevel("change the turrets allowed", func(l *project.Level) {
		if !l.SetAllowed(turrets, a.names[place], on) {
			refusal = errors.New("must allow one turret at least")
		}
	})
	a.fault.Show("A level", refusal)
	a.page.refresh()
}
