package rulespage

import (
	"ballast/app/project"
	"ballast/solver/combat"
	"ballast/solver/rules"
	"ballast/ui/form"
	"ballast/ui/look"
)

func newTurnsTab(r *rulesPage) tab {
	inputs := form.New(r.env.Doc, func(p *project.Project) *project.Rules { return &p.Rules })
	// The time limit has a box for each clock, and the one in use is on show.
	limits := look.Column(0)
	for clock := range project.Clocks {
		field := project.TimeLimitField
		field.Quantity = project.Clock(clock).Quantity(field.Quantity)
		box := inputs.Number(field)
		inputs.OnShow(func(rules *project.Rules) { look.ShowIf(box, int(rules.Clock) == clock) })
		limits.Add(box)
	}
	settings := look.Column(6,
		inputs.Choice("Count time in", "It changes the wording only. Turn 1 is time 0.", project.Clocks,
			func(r *project.Rules) int { return int(r.Clock) }, func(r *project.Rules, i int) { r.Clock = project.Clock(i) }),
		inputs.Choice("Settle who leads", "How often initiative, and the coin, are rolled.", project.TurnRules,
			func(r *project.Rules) int { return int(r.Turns) }, func(r *project.Rules, i int) { r.Turns = rules.TurnRule(i) }),
		inputs.Choice("At equal initiative", "Who goes first when initiative does not say.", project.Orders,
			func(r *project.Rules) int { return int(r.Order) }, func(r *project.Rules, i int) { r.Order = combat.Order(i) }),
		inputs.Check("They fire a shot each in turn", "Otherwise the first fires all the shots of its attack, and then the second.",
			func(r *project.Rules) bool { return r.AlternateShots }, func(r *project.Rules, on bool) { r.AlternateShots = on }),
		limits,
	)
	driving, showDriving := drivingLines(r, project.TurnLines)
	return tab{"Turns", look.Column(10, settings, look.Rule(), driving), func(p project.Project) {
		inputs.Show(p)
		showDriving(p)
	}}
}
