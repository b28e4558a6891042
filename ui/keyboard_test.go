package ui_test

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"ballast/assets"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/uitest"
)

func TestTheKeyboardFollowsAPageAndAButtonThatGoes(t *testing.T) {
	d := uitest.Start(t)
	d.Menu("View", "Towers")
	d.Key(fyne.KeyReturn) // Start from the example.
	if button, ok := d.Window.Canvas().Focused().(*look.Button); !ok || button.Text != "Map" {
		t.Errorf("the keyboard is on %v", d.Window.Canvas().Focused())
	}
}

func TestF6GoesRoundThePartsOfAPage(t *testing.T) {
	d := uitest.OpenExample(t, assets.DuelExample)
	var stops []string
	for range 4 {
		d.Key(fyne.KeyF6)
		stops = append(stops, d.Window.Canvas().Focused().(*look.Button).Text)
	}
	if want := []string{"Add", "Make it fair", "When to fire", "Add"}; !slices.Equal(stops, want) {
		t.Errorf("it stops at %q", stops)
	}
}

func TestEnterOnATickBoxAcceptsItsDialog(t *testing.T) {
	d := uitest.Start(t)
	d.Press("Snapshot")
	d.Window.Canvas().Focus(uitest.All[*form.Tick](d)[0])
	d.Key(fyne.KeyReturn)
	d.Sees("Kept as Snapshot 1")
}

func TestCtrlEnterAcceptsADialogFromABox(t *testing.T) {
	d := uitest.Start(t)
	d.Menu("Edit", "Project Name")
	name := uitest.All[*form.TextBox](d)[0]
	d.Window.Canvas().Focus(name)
	name.SetText("Armada")
	name.TypedShortcut(&desktop.CustomShortcut{KeyName: fyne.KeyReturn, Modifier: fyne.KeyModifierShortcutDefault})
	d.Sees("Armada", "Welcome to Ballast")
}

func TestAHintGoesWithItsPage(t *testing.T) {
	d := uitest.OpenExample(t, assets.FirstExample)
	look.Hint(d.Window.Content(), "About the old page", true)
	if d.Press("Duel"); strings.Contains(d.Text(), "About the old page") {
		t.Error("the hint is still there")
	}
}

func TestALongNameShowsItsStartOnceItIsLeft(t *testing.T) {
	d := uitest.OpenExample(t, assets.FirstExample)
	boxes := uitest.All[*form.TextBox](d)
	name := boxes[slices.IndexFunc(boxes, func(b *form.TextBox) bool { return b.Text == "Battleship" })]
	d.Window.Canvas().Focus(name)
	name.SelectAll()
	enter(d, strings.Repeat("Warm", 10))
	if d.Window.Canvas().Unfocus(); name.CursorColumn != 0 {
		t.Errorf("the box stays scrolled to letter %d", name.CursorColumn)
	}
}
