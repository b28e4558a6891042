package look

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ballast/app/report"
)

// Style is how loudly a button speaks.
type Style int

// The styles.
const (
	Outline Style = iota
	Primary       // the one thing to do next
	Flat          // in a bar
	Linked        // a small action beside a heading
	Tab           // one of a set, flush left, of which one is Selected
	Chip          // an option that is on while it is Selected
)

// Button is a button with a text, an icon or both.
type Button struct {
	widget.DisableableWidget
	Text     string
	Icon     fyne.Resource
	Style    Style
	Selected bool
	// Help is shown in the status bar. For a button with no text it is also its name.
	Help     string
	OnTapped func()
	// Shortens lets the text end in an ellipsis where a row is short of room. It is for a text with a name of the designer's.
	Shortens bool

	hovered, focused bool
}

// NewButton returns a button with a text.
func NewButton(style Style, text string, tapped func()) *Button {
	b := &Button{Text: text, Style: style, OnTapped: tapped}
	b.ExtendBaseWidget(b)
	return b
}

// Link returns a small action to go beside a heading.
func Link(text string, tapped func()) *Button { return NewButton(Linked, text, tapped) }

// MenuLink returns a link that opens a menu. It has no text until one is set.
func MenuLink(help string, items func() []*fyne.MenuItem) *Button {
	b := Link("", nil).Helped(help)
	b.Shortens = true
	b.Icon, b.OnTapped = theme.MenuDropDownIcon(), func() { b.ShowMenu(items()...) }
	return b
}

// IconButton returns a flat button with only an icon.
func IconButton(icon fyne.Resource, help string, tapped func()) *Button {
	b := NewButton(Flat, "", tapped)
	b.Icon, b.Help = icon, help
	return b
}

// Helped sets the button's help, and returns it.
func (b *Button) Helped(help string) *Button {
	b.Help = help
	return b
}

// SetText changes the text.
func (b *Button) SetText(text string) {
	if text != b.Text {
		b.Text = text
		b.Refresh()
	}
}

// SetSelected marks the button as the one of its set that is in force.
func (b *Button) SetSelected(selected bool) {
	if selected != b.Selected {
		b.Selected = selected
		b.Refresh()
	}
}

// SetEnabled enables or disables the button.
func (b *Button) SetEnabled(enabled bool) {
	if enabled {
		b.Enable()
	} else {
		b.Disable()
	}
}

// ShowMenu opens a menu under the button.
func (b *Button) ShowMenu(items ...*fyne.MenuItem) {
	widget.ShowPopUpMenuAtRelativePosition(fyne.NewMenu("", items...), CanvasOf(b), fyne.NewPos(0, b.Size().Height), b)
}

// Tapped implements fyne.Tappable. A click on a button leaves the keyboard where it is, so
// what is typed in a box is entered first: the action may use it, or show another row there.
func (b *Button) Tapped(*fyne.PointEvent) {
	if c := CanvasOf(b); c != nil {
		if box, ok := c.Focused().(interface{ Enter() bool }); ok {
			box.Enter()
		}
	}
	if !b.Disabled() && b.OnTapped != nil {
		b.OnTapped()
	}
}

// MouseIn implements desktop.Hoverable.
func (b *Button) MouseIn(*desktop.MouseEvent) { b.attend(&b.hovered, true) }

// MouseMoved implements desktop.Hoverable.
func (*Button) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (b *Button) MouseOut() { b.attend(&b.hovered, false) }

// FocusGained implements fyne.Focusable.
func (b *Button) FocusGained() {
	b.attend(&b.focused, true)
	Reveal(b)
}

// FocusLost implements fyne.Focusable.
func (b *Button) FocusLost() { b.attend(&b.focused, false) }

// TypedRune implements fyne.Focusable.
func (*Button) TypedRune(rune) {}

// TypedKey implements fyne.Focusable: Space and Enter press the button.
func (b *Button) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeySpace || IsEnter(key) {
		keepingFocus(b, func() { b.Tapped(nil) })
		return
	}
	PassKey(b, key)
}

// IsEnter reports whether the key is either Enter key.
func IsEnter(key *fyne.KeyEvent) bool { return key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter }

// Cursor implements desktop.Cursorable.
func (*Button) Cursor() desktop.Cursor { return desktop.PointerCursor }

func (b *Button) attend(state *bool, on bool) {
	*state = on
	Hint(b, b.Help, on)
	b.Refresh()
}

func (b *Button) colours() (fill, edge, ink color.NRGBA) {
	p := Palette()
	switch {
	case b.Selected:
		fill, ink = p.AccentSoft, p.Accent
	case b.Style == Primary:
		fill, ink = p.Accent, p.Card
	case b.Style == Outline || b.Style == Chip:
		fill, edge, ink = p.Card, Fade(p.Muted, 0.4), p.Text
	case b.Style == Linked:
		ink = p.Accent
	default:
		ink = p.Text
	}
	switch {
	case b.Disabled() && b.Style == Primary:
		fill, ink = p.Border, p.Muted
	case b.Disabled():
		ink = Fade(p.Muted, 0.7)
	case b.hovered && b.Style == Primary:
		fill = Fade(fill, 0.88)
	case b.hovered && !b.Selected:
		fill = Fade(p.Muted, 0.14)
	}
	if b.focused {
		edge = p.Text
	}
	return fill, edge, ink
}

// metrics returns the room at each side of the content, and the least height.
func (b *Button) metrics() (side, height float32) {
	switch {
	case b.Text == "":
		return 5, 26
	case b.Style == Linked:
		return 5, 24
	case b.Style == Chip:
		return 9, 26
	case b.Style == Tab:
		return 8, Control
	case b.Style == Flat:
		return 10, Control
	}
	return Inset, Control + 2
}

const iconSize = 17

func (b *Button) isLoud() bool { return b.Style == Primary || b.Style == Outline }

// iconWidth includes the gap between the icon and the text.
func (b *Button) iconWidth() float32 {
	switch {
	case b.Icon == nil:
		return 0
	case b.Text != "" && b.Style != Linked:
		return iconSize + 5
	}
	return iconSize
}

// wholeSize is the size that shows all of the text, whether or not it is selected.
func (b *Button) wholeSize() fyne.Size {
	side, height := b.metrics()
	text := fyne.MeasureText(b.Text, BodySize, fyne.TextStyle{Bold: b.isLoud() || b.Style == Tab || b.Style == Chip})
	return fyne.NewSize(text.Width+b.iconWidth()+2*side, height)
}

// CreateRenderer implements fyne.Widget.
func (b *Button) CreateRenderer() fyne.WidgetRenderer {
	back, label, icon := &canvas.Rectangle{CornerRadius: 6}, &canvas.Text{TextSize: BodySize}, &canvas.Image{}
	if b.Style == Chip {
		back.CornerRadius = 13
	}
	return &Renderer{
		Widget: b,
		Parts:  []fyne.CanvasObject{back, icon, label},
		Min: func() fyne.Size {
			size := b.wholeSize()
			if b.Shortens {
				// The least width follows the text a little, since Fyne lays a row out again only if that changes.
				size.Width = min(size.Width, 56+size.Width/32)
			}
			return size
		},
		Update: func(size fyne.Size) {
			fill, edge, ink := b.colours()
			back.FillColor, back.StrokeColor, back.StrokeWidth = fill, edge, min(float32(edge.A), 1)
			if b.focused {
				back.StrokeWidth = 2
			}
			back.Resize(size)
			back.Refresh()
			label.Text, label.Color, label.TextStyle.Bold = b.Text, ink, b.isLoud() || b.Selected
			side, _ := b.metrics()
			iconWidth := b.iconWidth()
			if b.Shortens {
				label.Text = shortened(b.Text, BodySize, label.TextStyle.Bold, size.Width-iconWidth-2*side)
			}
			inner := fyne.MeasureText(label.Text, BodySize, label.TextStyle).AddWidthHeight(iconWidth, 0)
			x := (size.Width - inner.Width) / 2
			if b.Style == Tab {
				x = side
			}
			labelX, iconX := x+iconWidth, x
			if b.Style == Linked { // Its icon is the arrow of a menu, and follows the text.
				labelX, iconX = x, x+inner.Width-iconWidth
			}
			Place(label, labelX, (size.Height-inner.Height)/2, inner.Width-iconWidth, inner.Height)
			label.Refresh()
			ShowIf(icon, b.Icon != nil)
			if b.Icon != nil {
				icon.Resource = theme.NewColoredResource(b.Icon, b.iconColour())
				Place(icon, iconX, (size.Height-iconSize)/2, iconSize, iconSize)
				icon.Refresh()
			}
		},
	}
}

func (b *Button) iconColour() fyne.ThemeColorName {
	switch {
	case b.Style == Primary:
		return theme.ColorNameForegroundOnPrimary
	case b.Selected || b.Style == Linked:
		return theme.ColorNamePrimary
	}
	return theme.ColorNamePlaceHolder
}

// PrimaryIn returns the first primary button on show in root, or nil.
func PrimaryIn(root fyne.CanvasObject) *Button {
	primary, _ := Find(root, func(b *Button) bool { return b.Style == Primary })
	return primary
}

// ShortName keeps a name of the designer's from stretching a button.
func ShortName(name string) string { return report.Cut(name, 16) }
