package reviewpage

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"ballast/app/chart"
	"ballast/ui/look"
)

// BaselineChip names the pinned baseline in the top bar, with a button that unpins it.
type BaselineChip struct {
	View *fyne.Container
	name *look.Text
}

// NewBaselineChip returns a chip that is hidden until a baseline is pinned.
func NewBaselineChip(unpin func()) *BaselineChip {
	c := &BaselineChip{name: look.NewText("", look.SmallSize+0.5, look.AccentPaint).Bolded()}
	back := look.NewBox(func(p *chart.Palette) color.NRGBA { return p.AccentSoft }, nil, 6)
	cross := look.IconButton(theme.CancelIcon(), "Unpin the baseline, which charts show as a dotted ghost. Its snapshot stays.", unpin)
	c.View = container.NewStack(back, look.Row(0, look.Pad(8, 0, c.name), cross))
	c.View.Hide()
	return c
}

// Show names the baseline, or hides the chip if pinned is empty.
func (c *BaselineChip) Show(pinned string) {
	const mostLetters = 18
	if letters := []rune(pinned); len(letters) > mostLetters {
		pinned = string(letters[:mostLetters-1]) + "…"
	}
	c.name.SetText("Baseline: " + pinned)
	look.ShowIf(c.View, pinned != "")
}
