package towerpage

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"ballast/solver/hexsim"
	"ballast/ui/look"
)

const mapKeysHelp = "Arrows move over the map. Space or Enter places the chosen piece, and Delete clears the tile."

// mapKeys lies unseen behind the map, and takes the keyboard for it.
type mapKeys struct {
	widget.BaseWidget
	editor  *mapEditor
	at      hexsim.Tile
	focused bool
}

func newMapKeys(m *mapEditor) *mapKeys {
	k := &mapKeys{editor: m}
	k.ExtendBaseWidget(k)
	return k
}

// cursor returns the tile that the keyboard is on, or nil if it is elsewhere.
func (k *mapKeys) cursor() *hexsim.Tile {
	if !k.focused {
		return nil
	}
	k.move(0, 0)
	return new(k.at)
}

// move keeps to the map, which may have shrunk.
func (k *mapKeys) move(columns, rows int) {
	level := k.editor.page.level()
	k.at = level.Field().Clamp(hexsim.Tile{Column: k.at.Column + columns, Row: k.at.Row + rows})
}

func (k *mapKeys) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(layout.NewSpacer())
}

func (k *mapKeys) FocusGained() { k.setFocused(true) }
func (k *mapKeys) FocusLost()   { k.setFocused(false) }

func (k *mapKeys) setFocused(focused bool) {
	k.focused = focused
	look.Hint(k, mapKeysHelp, focused)
	k.editor.draw()
}

func (*mapKeys) TypedRune(rune) {}

func (k *mapKeys) TypedKey(key *fyne.KeyEvent) {
	switch key.Name {
	case fyne.KeyLeft:
		k.move(-1, 0)
	case fyne.KeyRight:
		k.move(1, 0)
	case fyne.KeyUp:
		k.move(0, -1)
	case fyne.KeyDown:
		k.move(0, 1)
	case fyne.KeySpace, fyne.KeyReturn, fyne.KeyEnter:
		k.editor.brush.click(k.at)
	case fyne.KeyDelete, fyne.KeyBackspace:
		k.editor.brush.erase(k.at)
	default:
		look.PassKey(k, key)
	}
	k.editor.draw()
}
