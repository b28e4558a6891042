package chart

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"ballast/app/chart/lettering"
)

// turning is a way to set names that do not fit side by side.
type turning struct {
	angle     float64
	run, rise vg.Length // across and up, for each unit of a name's length
	room      vg.Length // needed between neighbours
}

// turnNames slants names that stand that far apart, or stands them upright if that
// is the only way to show them all.
func turnNames(style lettering.Style, apart vg.Length) turning {
	slanted := turning{angle: math.Pi / 4, run: 1 / math.Sqrt2, rise: 1 / math.Sqrt2, room: 1.5 * style.Size}
	upright := turning{angle: math.Pi / 2, rise: 1, room: 1.05 * style.Size}
	if apart < slanted.room && apart >= upright.room {
		return upright
	}
	return slanted
}

// fitOnTwoLines reports whether every name fits in that width if it is broken once, between words.
func fitOnTwoLines(style lettering.Style, names []string, width vg.Length) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		return strings.Join(style.Wrap(name, width, 2), " ") != lettering.Clean(name)
	})
}

// usualWidth is enough for all names but any that are far longer than most, which
// would take their room from the data.
func usualWidth(style lettering.Style, names []string) vg.Length {
	widths := make([]vg.Length, len(names))
	for i, name := range names {
		widths[i] = style.Width(name)
	}
	slices.Sort(widths)
	last := len(widths) - 1
	return min(widths[last], max(1.5*widths[last*3/4], 8*style.Size), 16*style.Size)
}
