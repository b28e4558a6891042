package form

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"ballast/ui/look"
)

// DropDown is a drop-down list that reports only what the designer picks.
type DropDown struct {
	widget.Select
	Help string
}

// NewDropDown returns an empty list. picked gets the index of the option.
func NewDropDown(help string, picked func(int)) *DropDown {
	d := &DropDown{Help: help}
	d.PlaceHolder = "–"
	d.OnChanged = func(string) { picked(d.SelectedIndex()) }
	d.ExtendBaseWidget(d)
	return d
}

// SetChoices shows the options, which must differ, and the one in force, or -1.
func (d *DropDown) SetChoices(options []string, picked int) {
	selected := ""
	if picked >= 0 && picked < len(options) {
		selected = options[picked]
	}
	if selected != d.Selected || !slices.Equal(options, d.Options) {
		d.Options, d.Selected = options, selected
		d.Refresh()
	}
}

// Tapped opens the list, unless there is nothing to choose.
func (d *DropDown) Tapped(event *fyne.PointEvent) {
	if len(d.Options) > 0 {
		d.Select.Tapped(event)
	}
}

// TypedKey implements fyne.Focusable.
func (d *DropDown) TypedKey(key *fyne.KeyEvent) {
	switch {
	case key.Name == fyne.KeyEscape || key.Name == fyne.KeyF1 || key.Name == fyne.KeyF6:
		look.PassKey(d, key)
	case look.IsEnter(key):
		d.Tapped(nil)
	default:
		d.Select.TypedKey(key)
	}
}

// FocusGained implements fyne.Focusable.
func (d *DropDown) FocusGained() {
	d.Select.FocusGained()
	look.Hint(d, d.Help, true)
	look.Reveal(d)
}

// MouseIn implements desktop.Hoverable.
func (d *DropDown) MouseIn(event *desktop.MouseEvent) {
	d.Select.MouseIn(event)
	look.Hint(d, d.Help, true)
}

// MouseOut implements desktop.Hoverable.
func (d *DropDown) MouseOut() {
	d.Select.MouseOut()
	look.Hint(d, d.Help, false)
}

// Tick is a tick box that reports only what the designer ticks.
type Tick struct {
	widget.Check
	Help string
}

// NewTick returns a box that is not ticked.
func NewTick(label, help string, ticked func(bool)) *Tick {
	t := &Tick{Help: help}
	t.Text, t.OnChanged = label, ticked
	t.ExtendBaseWidget(t)
	return t
}

// SetValue shows what the project holds.
func (t *Tick) SetValue(on bool) {
	if on != t.Checked {
		t.Checked = on
		t.Refresh()
	}
}

// TypedKey implements fyne.Focusable. Space arrives as a rune.
func (t *Tick) TypedKey(key *fyne.KeyEvent) {
	if key.Name != fyne.KeySpace {
		look.PassKey(t, key)
	}
}

// FocusGained implements fyne.Focusable.
func (t *Tick) FocusGained() {
	t.Check.FocusGained()
	look.Hint(t, t.Help, true)
	look.Reveal(t)
}

// MouseIn implements desktop.Hoverable.
func (t *Tick) MouseIn(event *desktop.MouseEvent) {
	t.Check.MouseIn(event)
	look.Hint(t, t.Help, true)
}

// MouseOut implements desktop.Hoverable.
func (t *Tick) MouseOut() {
	t.Check.MouseOut()
	look.Hint(t, t.Help, false)
}

// Tabs is a line of buttons of which one is selected.
type Tabs struct {
	View    *fyne.Container
	buttons []*look.Button
}

// NewTabs returns tabs with the first selected. picked gets the index of a tab that is pressed.
func NewTabs(titles []string, picked func(int)) *Tabs {
	t := &Tabs{View: look.Row(2)}
	for i, title := range titles {
		button := look.NewButton(look.Tab, title, func() {
			t.Select(i)
			picked(i)
		})
		t.buttons = append(t.buttons, button)
		t.View.Add(button)
	}
	t.Select(0)
	return t
}

// Wrapping returns the tabs as a view that goes on to a second line where they do not fit on one.
func (t *Tabs) Wrapping() *fyne.Container {
	t.View.Layout = layout.NewRowWrapLayoutWithCustomPadding(2, 2)
	return look.Sized(1, 0, t.View) // That layout would keep the width that it last had as its least.
}

// Select marks a tab without reporting it.
func (t *Tabs) Select(index int) {
	for i, button := range t.buttons {
		button.SetSelected(i == index)
	}
}
