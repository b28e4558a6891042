package rulespage

import (
	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/solver/combat"
	"ballast/solver/rules"
	"ballast/ui/form"
	"ballast/ui/look"
)

func newTurnsTab(r *rulesPage) tab {
	inputs := form.New(r.env.Doc, func(p *project.Project) *project.Rules { return &p.Rules })
	settings := look.Column(6,
		inputs.Choice("Count time in", "It changes the wording only. Turn 1 is time 0.", project.Clocks,
			func(r *project.Rules) int { return int(r.Clock) }, func(r *project.Rules, i int) { r.Clock = project.Clock(i) }),
		inputs.Choice("Settle who leads", "How often initiative, and the coin, are rolled.", project.TurnRules,
			func(r *project.Rules) int { return int(r.Turns) }, func(r *project.Rules, i int) { r.Turns = rules.TurnRule(i) }),
		inputs.Choice("At equal initiative", "Who goes first when initiative does not say.", project.Orders,
			func(r *project.Rules) int { return int(r.Order) }, func(r *project.Rules, i int) { r.Order = combat.Order(i) }),
		inputs.Check("They fire a shot each in turn", "Otherwise the first fires all the shots of its attack, and then the second.",
			func(r *project.Rules) bool { return r.AlternateShots }, func(r *project.Rules, on bool) { r.AlternateShots = on }),
		timeLimit(inputs),
	)
	driving, showDriving := drivingLines(r, project.TurnLines)
	return tab{"Turns", look.Column(10, settings, look.Rule(), driving), func(p project.Project) {
		inputs.Show(p)
		showDriving(p)
	}}
}

// timeLimit is a box in the clock's unit, which is empty where there is no limit.
func timeLimit(inputs *form.Form[project.Rules]) fyne.CanvasObject {
	field := project.TimeLimitField
	box := form.NewNumberBox(field.Quantity, form.NewFault())
	box.PlaceHolder = "none"
	box.OnEntered = func(limit float64) error {
		return inputs.Edit("change the time limit", func(r *project.Rules) { r.TimeLimit = limit })
	}
	box.OnCleared = func() error { return box.OnEntered(0) }
	inputs.OnShow(func(r *project.Rules) {
		box.Quantity = r.Clock.Quantity(field.Quantity)
		if r.TimeLimit > 0 {
			box.SetValue(r.TimeLimit)
		} else {
			box.SetEmpty()
		}
	})
	return look.Column(2, form.Labelled(field.Label, box), box.Fault.View)
}
