// Package look is the window's appearance: the theme, and the small widgets and
// layouts that every page is made of. None of them knows about projects.
package look

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"ballast/assets"

	"ballast/app/chart"
)

// Sizes of type and of space, in window units.
const (
	SmallSize   = 11.5
	BodySize    = 13
	HeadingSize = 14
	TitleSize   = 16

	Gap     = 12 // between cards
	Inset   = 16 // inside a card
	Corner  = 8
	Control = 30 // the height of a button or box
)

// Mode chooses between the light and the dark theme.
type Mode string

// The modes, as they are kept in the preferences.
const (
	System Mode = ""
	Light  Mode = "light"
	Dark   Mode = "dark"
)

// Theme gives Fyne's own widgets the colours of the charts.
type Theme struct{ Mode Mode }

// Palette returns the colours now in force.
func Palette() *chart.Palette {
	settings := fyne.CurrentApp().Settings()
	current, _ := settings.Theme().(Theme)
	return current.palette(settings.ThemeVariant())
}

func (t Theme) palette(system fyne.ThemeVariant) *chart.Palette {
	if t.Mode == Dark || t.Mode == System && system == theme.VariantDark {
		return chart.Dark
	}
	return chart.Light
}

// Color implements fyne.Theme.
func (t Theme) Color(name fyne.ThemeColorName, system fyne.ThemeVariant) color.Color {
	p := t.palette(system)
	switch name {
	case theme.ColorNameBackground, theme.ColorNameOverlayBackground:
		return p.Card
	case theme.ColorNameForeground:
		return legibleInMenus(p.Text)
	case theme.ColorNamePrimary, theme.ColorNameHyperlink:
		return p.Accent
	case theme.ColorNameForegroundOnPrimary:
		return p.Card
	case theme.ColorNameMenuBackground,
		theme.ColorNameButton,
		theme.ColorNameInputBackground,
		theme.ColorNameHeaderBackground,
		theme.ColorNameDisabledButton:
		return p.Field
	case theme.ColorNameInputBorder:
		return Fade(p.Muted, 0.4)
	case theme.ColorNameSeparator:
		return p.Border
	case theme.ColorNamePlaceHolder, theme.ColorNameDisabled:
		return p.Muted
	case theme.ColorNameSelection, theme.ColorNameFocus:
		return Fade(p.Accent, 0.25)
	case theme.ColorNameHover:
		return Fade(p.Text, 0.06)
	case theme.ColorNameScrollBar:
		return Fade(p.Muted, 0.55)
	case theme.ColorNameScrollBarBackground:
		return color.Transparent
	case theme.ColorNameSuccess:
		return p.Good
	case theme.ColorNameWarning:
		return p.Warning
	case theme.ColorNameError:
		return p.Bad
	}
	if p == chart.Dark {
		return theme.DefaultTheme().Color(name, theme.VariantDark)
	}
	return theme.DefaultTheme().Color(name, theme.VariantLight)
}

// legibleInMenus returns c, all but opaque. Fyne draws a menu's shortcuts with only the
// low byte of 95% of the text's 16-bit alpha: 50 of 255 for an opaque colour, and 176 for this.
func legibleInMenus(c color.NRGBA) color.Color {
	r, g, b, _ := c.RGBA()
	return color.RGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: 0xff87}
}

// Size implements fyne.Theme.
func (Theme) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case theme.SizeNameText:
		return BodySize
	case theme.SizeNameInnerPadding, theme.SizeNameInputRadius, theme.SizeNameSelectionRadius:
		return 6
	case theme.SizeNameInlineIcon:
		return 18
	case theme.SizeNameScrollBar:
		return 9
	case theme.SizeNameScrollBarSmall:
		return 4
	}
	return theme.DefaultTheme().Size(name)
}

// These are Fyne's own typeface, with the arrow and the signs of arithmetic that it lacks.
var (
	regularFont = fyne.NewStaticResource("regular.ttf", assets.RegularFont)
	boldFont    = fyne.NewStaticResource("bold.ttf", assets.BoldFont)
)

// Font implements fyne.Theme.
func (Theme) Font(style fyne.TextStyle) fyne.Resource {
	switch {
	case style.Italic || style.Monospace || style.Symbol:
		return theme.DefaultTheme().Font(style)
	case style.Bold:
		return boldFont
	}
	return regularFont
}

// Icon implements fyne.Theme.
func (Theme) Icon(name fyne.ThemeIconName) fyne.Resource { return theme.DefaultTheme().Icon(name) }
