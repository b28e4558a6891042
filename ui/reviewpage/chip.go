package reviewpage

import (
	"fyne.io/fyne/v2/theme"

	"ballast/ui/look"
)

// BaselineChip names the pinned baseline in the top bar, with a button that unpins it.
type BaselineChip struct{ View *look.Button }

// NewBaselineChip returns a chip that is hidden until a baseline is pinned.
func NewBaselineChip(unpin func()) *BaselineChip {
	chip := look.NewButton(look.Chip, "", unpin).Helped("Unpin the baseline, which charts show as a dotted ghost. Its snapshot stays.")
	chip.Icon, chip.Selected, chip.Shortens = theme.CancelIcon(), true, true
	chip.Hide()
	return &BaselineChip{chip}
}

// Show names the baseline, or hides the chip if pinned is empty.
func (c *BaselineChip) Show(pinned string) {
	c.View.SetText("Baseline: " + look.ShortName(pinned))
	look.ShowIf(c.View, pinned != "")
}
