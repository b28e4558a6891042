package page

import (
	"fyne.io/fyne/v2"

	"ballast/ui/look"
)

// Invitation stands in for a page whose project has nothing for it yet: it says
// what the tool is for, and has the buttons that get it started.
func Invitation(title, pitch string, buttons ...fyne.CanvasObject) *fyne.Container {
	card := look.Card(look.Pad(28, 24, look.Column(look.Gap,
		look.NewText(title, 20, look.TextPaint).Bolded(),
		look.NewText(pitch, look.BodySize, look.MutedPaint).Wrapped(),
		look.Row(8, buttons...),
	)))
	centred := look.Panes(0, look.Spring(), look.Sized(520, 0, card), look.Spring())
	return look.Column(0, look.Spring(), centred, look.Grow(2, look.Spring()))
}
