package form

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"ballast/ui/look"
)

// show puts controls in a window of their own, one under another.
func show(t *testing.T, controls ...fyne.CanvasObject) fyne.Canvas {
	test.NewTempApp(t).Settings().SetTheme(look.Theme{Mode: look.Light})
	window := test.NewTempWindow(t, look.Column(0, controls...))
	window.Resize(fyne.NewSize(400, 300))
	return window.Canvas()
}

// typeText sends each letter to whatever has the keyboard by then, as a real window does.
func typeText(c fyne.Canvas, text string) {
	for _, letter := range text {
		c.Focused().TypedRune(letter)
	}
}

func press(c fyne.Canvas, keys ...fyne.KeyName) {
	for _, key := range keys {
		c.Focused().TypedKey(&fyne.KeyEvent{Name: key})
	}
}
