package ui_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"ballast/app/store"
	"ballast/assets"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/uitest"
	"ballast/ui/view"
)

var rounds = flag.Int("rounds", 3, "how many rounds of random actions to try; make stress asks for many")

// actionsPerRound keeps a round within the history that undo reaches.
const actionsPerRound = 150

var toolPages = []string{"Rules", "Classes", "Encounters", "Damage curve", "Duel", "Towers", "Review"}

// starts are the examples on which the rounds begin in turn, each on a page. No example means a new project.
var starts = []struct{ example, page string }{
	{"", "Rules"}, {"", "Classes"}, {"", "Encounters"}, {"", "Damage curve"}, {"", "Duel"}, {"", "Towers"}, {"", "Review"},
	{"heroes", "Rules"}, {"heroes", "Encounters"}, {assets.RoadExample, "Towers"},
	{"fantasy", "Classes"}, {assets.DuelExample, "Duel"}, {assets.CurveExample, "Damage curve"},
}

// shunned are the buttons that leave the project or the window.
var shunned = []string{"Welcome", "Manual", "Present", "Import", "Export", "Browse…"}

// fidget works whatever is in reach, at random.
type fidget struct {
	*uitest.Designer
	random *rand.Rand
}

func pick[T fyne.CanvasObject](f fidget, act func(T)) {
	if all := uitest.All[T](f.Designer); len(all) > 0 {
		act(all[f.random.IntN(len(all))])
	}
}

func (f fidget) somewhere(o fyne.CanvasObject) fyne.PointEvent {
	return fyne.PointEvent{Position: fyne.NewPos(f.random.Float32()*o.Size().Width, f.random.Float32()*o.Size().Height)}
}

func (f fidget) drag(o interface {
	fyne.CanvasObject
	fyne.Draggable
}) {
	for range 3 {
		o.Dragged(&fyne.DragEvent{PointEvent: f.somewhere(o)})
	}
	o.DragEnd()
}

// press cancels most of the searches that it starts, which could each take seconds.
func (f fidget) press(b *look.Button) {
	if slices.Contains(shunned, b.Text) || strings.HasPrefix(b.Text, "Save") || strings.HasPrefix(b.Help, "Go up") {
		return
	}
	dialog := f.Window.Canvas().Overlays().Top()
	b.Tapped(nil)
	if f.random.IntN(4) > 0 && dialog == f.Window.Canvas().Overlays().Top() && !b.Visible() {
		for _, cancel := range uitest.All[*look.Button](f.Designer) {
			if cancel.Text == "Cancel" {
				cancel.Tapped(nil)
			}
		}
	}
}

func (f fidget) typeInto(box interface {
	SetText(string)
	TypedKey(*fyne.KeyEvent)
}) {
	texts := []string{
		"", "0", "1", "2", "7", "0,5", "60", "-3", "1e99", "2d6+1", "t^2", "=1+1", "Ёж <b>",
		"a.damage - b.armour", "1 / b.armour", "a.might * 2", "DICE(2, 6)",
	}
	box.SetText(texts[f.random.IntN(len(texts))])
	box.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	box.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape}) // It drops what was refused.
}

// keyable is a widget that is worked by a click and then by keys, such as the grid of stats.
type keyable interface {
	fyne.CanvasObject
	fyne.Tappable
	fyne.Focusable
}

// pressKeys clicks anything but a button, which has an action of its own, and presses a few keys there.
func (f fidget) pressKeys(o keyable) {
	if _, isButton := o.(*look.Button); isButton {
		return
	}
	o.Tapped(new(f.somewhere(o)))
	keys := []fyne.KeyName{fyne.KeyDown, fyne.KeyRight, fyne.KeyDelete, fyne.KeyReturn, fyne.KeyEscape}
	for range 3 {
		if focused := f.Window.Canvas().Focused(); focused != nil {
			focused.TypedRune('3')
			f.Key(keys[f.random.IntN(len(keys))])
		}
	}
}

// answerPopUp chooses any item of a pop-up menu, if one is open.
func (f fidget) answerPopUp() {
	pick(f, func(menu *widget.PopUpMenu) {
		if len(menu.Items) == 0 {
			f.closeOverlays()
			f.T.Errorf("a menu has nothing in it, on this page:\n%s", f.Text())
		} else if item, ok := menu.Items[f.random.IntN(len(menu.Items))].(fyne.Tappable); ok {
			item.Tapped(&fyne.PointEvent{})
		}
	})
}

func (f fidget) closeOverlays() {
	for overlays := f.Window.Canvas().Overlays(); overlays.Top() != nil; {
		if !f.Window.Env().CloseDialog() {
			overlays.Remove(overlays.Top())
		}
	}
}

func (f fidget) act() {
	press := func() { pick(f, f.press) }
	actions := []func(){
		press, press, press, press,
		func() { pick(f, func(s *form.Slider) { f.drag(s) }) },
		func() { pick(f, func(s *form.Slider) { f.drag(s) }) },
		func() { pick(f, func(c *view.Chart) { f.drag(c) }) },
		func() { pick(f, func(c *view.Chart) { c.Tapped(new(f.somewhere(c))) }) },
		func() { pick(f, func(l *form.List) { l.Tapped(new(f.somewhere(l))) }) },
		func() { pick(f, func(b *form.NumberBox) { f.typeInto(b) }) },
		func() { pick(f, func(b *form.TextBox) { f.typeInto(b) }) },
		func() { pick(f, func(b *form.FormulaBox) { f.typeInto(b) }) },
		func() { pick(f, f.pressKeys) },
		func() { pick(f, func(t *form.Tick) { t.SetChecked(!t.Checked) }) },
		func() { pick(f, func(d *form.DropDown) { d.SetSelectedIndex(f.random.IntN(len(d.Options) + 1)) }) },
		func() { f.Menu("Edit", "Undo") },
		func() { f.Menu("Edit", "Redo") },
		func() { f.closeOverlays(); f.Menu("File", "Save") },
		func() { f.closeOverlays(); f.Menu("View", toolPages[f.random.IntN(len(toolPages))]) },
	}
	actions[f.random.IntN(len(actions))]()
	f.answerPopUp()
	f.Settle()
}

// firstBytes returns a built-in example, or a new project, as Ballast saves it.
func firstBytes(t *testing.T, example string) []byte {
	t.Helper()
	if example != "" {
		return store.Encode(uitest.OpenExample(t, example).Project())
	}
	fresh := uitest.Start(t)
	fresh.Menu("File", "New")
	return store.Encode(fresh.Project())
}

func TestUndoingEverythingRestoresTheFirstBytes(t *testing.T) {
	for round := range *rounds {
		t.Run(fmt.Sprint(round), func(t *testing.T) {
			start := starts[round%len(starts)]
			first := firstBytes(t, start.example)
			f := fidget{uitest.Open(t, string(first)), rand.New(rand.NewPCG(8, uint64(round)))}
			f.Menu("View", start.page)
			for range actionsPerRound {
				if f.act(); strings.Contains(f.Text(), "nternal error") {
					t.Fatalf("the window says:\n%s\nof:\n%s", f.Text(), store.Encode(f.Project()))
				}
			}
			f.closeOverlays()
			edited := store.Encode(f.Project())
			if opened, err := store.Decode("edited", edited); err != nil || !bytes.Equal(store.Encode(opened), edited) {
				t.Errorf("%v; this does not open as it was saved:\n%s", err, edited)
			}
			for f.Window.Env().Doc.UndoLabel() != "" {
				f.Window.Env().Doc.Undo()
			}
			f.Menu("File", "Save")
			if saved, err := store.ReadFile(filepath.Join(f.Home, "game.ballast")); err != nil || !bytes.Equal(saved, first) {
				t.Errorf("%v; the file is now:\n%s", err, saved)
			}
		})
	}
}
