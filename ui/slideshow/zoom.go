package slideshow

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"ballast/ui/look"
)

// A slide is laid out as if the screen were at least this size, and enlarged to fill it.
const slideWidth, slideHeight = 800, 450

// zoom is the layout of the whole screen. It sizes the type of all that it has
// made to the screen, so that a slide looks the same on any projector.
type zoom struct {
	factor    float32
	followers []func()
}

func (*zoom) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(slideWidth, slideHeight) }

func (z *zoom) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	if factor := max(1, min(size.Width/slideWidth, size.Height/slideHeight)); factor != z.factor {
		z.factor = factor
		for _, follow := range z.followers {
			follow()
		}
	}
	objects[0].Resize(size)
	across, down := 18*z.factor, 8*z.factor
	look.Place(objects[1], across, down, size.Width-2*across, size.Height-down-4)
	content := objects[1].(*fyne.Container) // Its texts may have changed in height.
	content.Layout.Layout(content.Objects, content.Size())
}

// typeSize returns the size on the screen of type that has that size on the slide.
// It is whole, as Fyne spaces the letters of any other size for the next one up.
func (z *zoom) typeSize(size float32) float32 { return float32(int(size * z.factor)) }

// follow keeps a text at that size on the slide.
func (z *zoom) follow(size float32, t *look.Text) *look.Text {
	z.followers = append(z.followers, func() {
		t.TypeSize = z.typeSize(size)
		t.Refresh()
	})
	return t
}

func (z *zoom) text(size float32, paint look.Paint) *look.Text {
	return z.follow(size, look.NewText("", size, paint))
}

// sized gives o that least size on the slide, but no less than its own height.
func (z *zoom) sized(width, height float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(zoomedSize{z, width, height}, o)
}

type zoomedSize struct {
	zoom          *zoom
	width, height float32
}

func (l zoomedSize) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(l.width*l.zoom.factor, max(l.height*l.zoom.factor, objects[0].MinSize().Height))
}

func (zoomedSize) Layout(objects []fyne.CanvasObject, size fyne.Size) { objects[0].Resize(size) }

// controls enlarges Fyne's own boxes and lists within o.
func (z *zoom) controls(o fyne.CanvasObject) fyne.CanvasObject {
	override := container.NewThemeOverride(o, zoomedTheme{fyne.CurrentApp().Settings().Theme(), z})
	z.followers = append(z.followers, override.Refresh)
	return override
}

type zoomedTheme struct {
	fyne.Theme
	zoom *zoom
}

func (t zoomedTheme) Size(name fyne.ThemeSizeName) float32 {
	if name == theme.SizeNameText || name == theme.SizeNameInlineIcon {
		return t.zoom.typeSize(t.Theme.Size(name) * 0.95)
	}
	return t.Theme.Size(name)
}
