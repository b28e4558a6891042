package form

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"ballast/app/project"
	"ballast/ui/look"
)

// hitPointsBox returns a box that holds 200, and the value that it edits.
func hitPointsBox() (*NumberBox, *int) {
	hp := 200
	return NewCountBox(project.BuiltIn(project.HP).Quantity, NewFault(), &hp, nil), &hp
}

func TestTypingRightAfterAClickReplacesTheNumber(t *testing.T) {
	box, hp := hitPointsBox()
	c := show(t, box)
	click := &desktop.MouseEvent{Button: desktop.MouseButtonPrimary}
	box.MouseDown(click)
	box.MouseUp(click)
	typeText(c, "1")
	box.Tapped(&click.PointEvent) // It comes once no second click has followed.
	typeText(c, "50")
	if press(c, fyne.KeyReturn); *hp != 150 {
		t.Errorf("150 was typed, and the value is %d", *hp)
	}
}

// panelOf shows a panel that scrolls, with a control whose top 10 points are in sight.
func panelOf(t *testing.T, control fyne.CanvasObject) (*container.Scroll, fyne.Canvas) {
	panel := container.NewVScroll(look.Column(0, look.Sized(0, 90, look.Row(0)), control, look.Sized(0, 500, look.Row(0))))
	return panel, show(t, look.Sized(0, 100, panel))
}

func TestAHalfHiddenBoxStaysUnderThePointerUntilSheTypes(t *testing.T) {
	box, _ := hitPointsBox()
	panel, c := panelOf(t, box)
	if box.MouseDown(&desktop.MouseEvent{Button: desktop.MouseButtonPrimary}); panel.Offset.Y != 0 {
		t.Errorf("the click scrolls the panel by %v", panel.Offset.Y)
	}
	if typeText(c, "1"); panel.Offset.Y < box.Size().Height-10 {
		t.Errorf("typing scrolls the panel by only %v", panel.Offset.Y)
	}
}

func TestTheWheelOverANameScrollsItsPanel(t *testing.T) {
	box := NewTextBox("Name", "", NewFault())
	panel, c := panelOf(t, box)
	panel.ScrollToOffset(fyne.NewPos(0, 60))
	middle := fyne.CurrentApp().Driver().AbsolutePositionForObject(box).AddXY(50, box.Size().Height/2)
	if test.Scroll(c, middle, 0, -20); panel.Offset.Y != 80 {
		t.Errorf("the panel is scrolled to %v, not 80", panel.Offset.Y)
	}
}

func TestTypingReplacesTheNumberInABox(t *testing.T) {
	for name, leave := range map[string]func(fyne.Canvas){
		"Enter":             func(c fyne.Canvas) { press(c, fyne.KeyReturn) },
		"the keypad's":      func(c fyne.Canvas) { press(c, fyne.KeyEnter) },
		"a click elsewhere": fyne.Canvas.Unfocus,
		"a button":          func(fyne.Canvas) { look.Link("Add", nil).Tapped(nil) },
		"a shortcut":        func(c fyne.Canvas) { FinishTyping(c) },
	} {
		box, hp := hitPointsBox()
		c := show(t, box)
		c.Focus(box)
		typeText(c, "5,200")
		leave(c)
		if *hp != 5200 || box.Text != "5200" {
			t.Errorf("after %s the value is %d, shown as %q", name, *hp, box.Text)
		}
	}
}

func TestRefusedTextStaysWithItsReasonUntilEscape(t *testing.T) {
	box, hp := hitPointsBox()
	c := show(t, box, box.Fault.View)
	c.Focus(box)
	typeText(c, "lots")
	c.Unfocus()
	box.SetValue(200) // Any edit shows all values again.
	if box.Text != "lots" || !box.Fault.View.Visible() || !strings.Contains(box.Refusal(), "“lots”") {
		t.Fatalf("the box holds %q, and says %q", box.Text, box.Refusal())
	}
	if refused := FinishTyping(c); refused != box || c.Focused() != box {
		t.Fatalf("FinishTyping gives %v, with the keyboard on %v", refused, c.Focused())
	}
	press(c, fyne.KeyEscape)
	if *hp != 200 || box.Text != "200" || box.Fault.View.Visible() || FinishTyping(c) != nil {
		t.Errorf("after Escape the value is %d, shown as %q", *hp, box.Text)
	}
}

func TestABoxPassesOnTheWindowsShortcuts(t *testing.T) {
	box, _ := hitPointsBox()
	c := show(t, box)
	const ctrl = fyne.KeyModifierShortcutDefault
	var want, got []string
	for _, keys := range []fyne.Shortcut{
		&fyne.ShortcutUndo{}, &fyne.ShortcutRedo{},
		&desktop.CustomShortcut{KeyName: fyne.KeyZ, Modifier: ctrl | fyne.KeyModifierShift},
		&desktop.CustomShortcut{KeyName: fyne.KeyReturn, Modifier: ctrl},
		&desktop.CustomShortcut{KeyName: fyne.KeyEnter, Modifier: ctrl},
	} {
		want = append(want, keys.ShortcutName())
		c.AddShortcut(keys, func(keys fyne.Shortcut) { got = append(got, keys.ShortcutName()) })
		box.TypedShortcut(keys)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the window got %q, want %q", got, want)
	}
}

func TestRedoBringsBackUndoneTextUntilTheValueChanges(t *testing.T) {
	box, _ := hitPointsBox()
	c := show(t, box)
	c.Focus(box)
	typeText(c, "45")
	if !box.UndoTyping() || box.Text != "200" || !box.RedoTyping() {
		t.Fatalf("the box holds %q", box.Text)
	}
	if typeText(c, "00"); box.Text != "4500" {
		t.Errorf("typing on after Redo gives %q", box.Text)
	}
	box.UndoTyping()
	box.SetValue(300)
	if box.RedoTyping() {
		t.Errorf("Redo puts %q over a new value", box.Text)
	}
}
