package rulespage

import (
	"fyne.io/fyne/v2/container"

	"ballast/solver/formula"
	"ballast/ui/look"
	"ballast/ui/page"
)

// basics are what a formula can hold besides functions: an example, and what it gives.
var basics = [][2]string{
	{"a.damage - b.armour", "A stat of the unit that acts, and one of its opponent."},
	{"2d6 + 3", "Dice. Written twice they are rolled twice; a named line is rolled once for each shot."},
	{"20% * a.hp", "A percentage is a share. The signs are + - * / and ^."},
	{`b.armour_type = "Heavy"`, "A condition is 1 or 0. The others are <> < <= > and >=."},
	{"shot, attack, time, bonus", "Which shot of the attack, which attack, the time, and a’s bonuses against b."},
}

// openFunctions lists all that a formula can use, with an example of each.
func openFunctions(env *page.Env) {
	list := look.Column(6)
	add := func(example, help string) {
		list.Add(look.Panes(look.Gap, look.Sized(290, 0, look.Body(example).Wrapped()), look.Grow(1, look.Small(help).Wrapped())))
		list.Add(look.Rule())
	}
	for _, basic := range basics {
		add(basic[0], basic[1])
	}
	for _, function := range formula.Functions {
		add(function.Example, function.Help)
	}
	d := &page.Dialog{Title: "What a formula can use", Width: 740, Height: 640, Content: container.NewVScroll(look.Column(0, look.Pad(2, 0, list)))}
	d.Button(look.Primary, "Close", nil)
	env.Open(d)
}
