package reviewpage

import (
	"fyne.io/fyne/v2"

	"ballast/app/project"
	"ballast/ui/form"
	"ballast/ui/look"
)

const (
	outOfPlayLabel = "Classes out of play"
	outOfPlayHelp  = "Also show the classes that are not in play, with their bonuses, targets and curves."
)

// DisclosureTicks returns the tick boxes that let other people see what is private.
// They change *shown, and then call changed.
func DisclosureTicks(shown *project.Disclosure, changed func()) *fyne.Container {
	tick := func(label, help string, value *bool) *form.Tick {
		t := form.NewTick(label, help, func(on bool) {
			*value = on
			changed()
		})
		t.SetValue(*value)
		return t
	}
	return look.Row(12,
		tick("My notes", "Also show your notes on the project and its classes and, in a hand-out, the decisions.", &shown.Notes),
		tick(outOfPlayLabel, outOfPlayHelp, &shown.OutOfPlay),
	)
}
