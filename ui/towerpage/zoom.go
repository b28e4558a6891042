package towerpage

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"ballast/app/project"
	"ballast/ui/look"
)

// A map of more columns or rows than these has tiles too small to click with ease.
const manyColumns, manyRows = 28, 18

// zoomedTile is the size of a tile on a map that scrolls.
const zoomedTile = 26

// zoom enlarges a large map, and scrolls it.
type zoom struct {
	view   *container.Scroll
	button *look.Button
	field  fyne.CanvasObject
	zoomed bool
	large  fyne.Size // of the map when it is zoomed
}

func newZoom(field fyne.CanvasObject) *zoom {
	z := &zoom{field: field, view: container.NewScroll(field)}
	z.view.SetMinSize(field.MinSize())
	z.button = look.IconButton(theme.ZoomInIcon(), "Zoom in on the map, or back out.", func() { z.set(!z.zoomed) })
	return z
}

func (z *zoom) show(level project.Level) {
	const heading = 140 // with the key
	large := fyne.NewSize(zoomedTile*float32(level.Columns), zoomedTile*float32(level.Rows)+heading)
	if large != z.large {
		z.large = large
		wanted := level.Columns > manyColumns || level.Rows > manyRows
		look.ShowIf(z.button, wanted)
		z.set(wanted && z.zoomed)
	}
}

func (z *zoom) set(on bool) {
	z.zoomed = on
	z.button.SetSelected(on)
	if z.view.Content = z.field; on {
		z.view.Content = look.Sized(z.large.Width, z.large.Height, z.field)
	}
	z.view.Refresh()
}
