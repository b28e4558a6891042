package sheet

import "ballast/app/sheet/grid"

// GuardText makes text safe as a csv cell; see [grid.GuardText].
func GuardText(text string) string { return grid.GuardText(text) }
