// Package uitest works the whole window through Fyne's test driver, as a designer would.
package uitest

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"ballast/app/project"
	"ballast/app/store"
	"ballast/app/task"
	"ballast/ui"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/system"
	"ballast/ui/view"
)

// Designer is a window under test. Each of its actions waits for all the work that it starts.
type Designer struct {
	T      testing.TB
	Window *ui.Window
	// Home is the home folder, where dialogs start.
	Home string
	// FileDialog, if set, stands for the system's. Without it, the window uses its own.
	FileDialog func(system.FileRequest) (path string)
	// Browser, if set, is given each page that the window wants shown.
	Browser func(path string) error

	queue task.Queue
	// timers wait for [Designer.Wait], so that no test depends on the speed of the machine.
	timers map[*time.Timer]func()
}

// Start opens the window, with nothing remembered, as if it were given no file.
func Start(t testing.TB) *Designer { return StartIn(t, t.TempDir(), "") }

// StartIn opens the window on a file, or on none, with that home folder.
func StartIn(t testing.TB, home, path string) *Designer {
	t.Setenv("HOME", home)
	d := &Designer{T: t, Home: home, timers: map[*time.Timer]func(){}}
	d.Window = ui.New(test.NewTempApp(t), ui.Options{
		Version: "0.0.0", Folder: filepath.Join(home, ".ballast"), Post: d.queue.Post, After: d.after,
		Manual: fstest.MapFS{"README.md": {Data: []byte("# Ballast")}}, ManualFolder: filepath.Join(home, ".ballast", "manual"),
		AskForPath: d.askForPath, Browse: d.browse,
	})
	t.Cleanup(func() {
		for _, runner := range d.Window.Runners() {
			runner.Stop()
			runner.Wait()
		}
	})
	d.Window.Start(path)
	d.Settle()
	return d
}

func (d *Designer) askForPath(_ context.Context, request system.FileRequest) (string, error) {
	if d.FileDialog == nil {
		return "", system.ErrNoDialog
	}
	return d.FileDialog(request), nil
}

func (d *Designer) browse(path string) error {
	if d.Browser == nil {
		return nil
	}
	return d.Browser(path)
}

// Open starts the window on a project file with that text.
func Open(t testing.TB, toml string) *Designer {
	home := t.TempDir()
	path := filepath.Join(home, "game.ballast")
	if err := os.WriteFile(path, []byte(toml), 0o644); err != nil {
		t.Fatal(err)
	}
	return StartIn(t, home, path)
}

// OpenExample starts the window on a saved copy of a built-in project.
func OpenExample(t testing.TB, name string) *Designer {
	_, file, err := store.OpenExample(name)
	if err != nil {
		t.Fatal(err)
	}
	return Open(t, string(file))
}

// Settle waits until all background work is done and on show.
func (d *Designer) Settle() { d.queue.Settle(d.Window.Runners) }

func (d *Designer) after(_ time.Duration, f func()) *time.Timer {
	timer := time.NewTimer(time.Hour)
	d.timers[timer] = f
	return timer
}

// Wait lets each timer that is running go off once.
func (d *Designer) Wait() {
	for timer, f := range d.timers {
		if delete(d.timers, timer); timer.Stop() {
			f()
		}
	}
	d.Settle()
}

// Project returns the open project.
func (d *Designer) Project() project.Project { return d.Window.Env().Doc.Project() }

// All lists the widgets of one type that can be reached: those of the top dialog, if there is one.
func All[T fyne.CanvasObject](d *Designer) (found []T) {
	root := d.Window.Canvas().Overlays().Top()
	if root == nil {
		root = d.Window.Content()
	}
	var walk func(fyne.CanvasObject)
	walk = func(o fyne.CanvasObject) {
		if !o.Visible() {
			return
		}
		if match, ok := o.(T); ok {
			found = append(found, match)
		}
		var children []fyne.CanvasObject
		switch parent := o.(type) {
		case *fyne.Container:
			children = parent.Objects
		case fyne.Widget:
			children = test.WidgetRenderer(parent).Objects()
		}
		for _, child := range children {
			walk(child)
		}
	}
	walk(root)
	return found
}

// Find returns the first widget that matches, or ends the test.
func Find[T fyne.CanvasObject](d *Designer, what string, matches func(T) bool) T {
	d.T.Helper()
	all := All[T](d)
	i := slices.IndexFunc(all, matches)
	if i < 0 {
		d.T.Fatalf("there is no %s; the window says:\n%s", what, d.Text())
	}
	return all[i]
}

// Text returns all the words in reach, a line each.
func (d *Designer) Text() string {
	var lines []string
	for _, o := range All[fyne.CanvasObject](d) {
		switch w := o.(type) {
		case *look.Text:
			lines = append(lines, w.Text)
		case *look.Button:
			lines = append(lines, w.Text)
		case *view.Chart:
			lines = append(lines, w.Block().Title, w.Block().Caption)
		}
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

// Sees fails the test unless each text is part of something in reach.
func (d *Designer) Sees(texts ...string) {
	d.T.Helper()
	shown := d.Text()
	for _, text := range texts {
		if !strings.Contains(shown, text) {
			d.T.Fatalf("%q is not in the window, which says:\n%s", text, shown)
		}
	}
}

// Press presses the button with that text or, failing that, whose help starts with it.
func (d *Designer) Press(name string) {
	d.T.Helper()
	named := slices.ContainsFunc(All[*look.Button](d), func(b *look.Button) bool { return b.Text == name })
	Find(d, "button "+name, func(b *look.Button) bool {
		return !b.Disabled() && (b.Text == name || !named && strings.HasPrefix(b.Help, name))
	}).Tapped(nil)
	d.Settle()
}

// Menu chooses an item of the main menu by the start of each label on the way.
func (d *Designer) Menu(labels ...string) {
	d.T.Helper()
	var items []*fyne.MenuItem
	for _, menu := range d.Window.MainMenu().Items {
		items = append(items, &fyne.MenuItem{Label: menu.Label, ChildMenu: menu})
	}
	for _, label := range labels {
		i := slices.IndexFunc(items, func(item *fyne.MenuItem) bool { return strings.HasPrefix(item.Label, label) })
		switch {
		case i < 0:
			d.T.Fatalf("there is no menu item %q", label)
		case items[i].ChildMenu != nil:
			items = items[i].ChildMenu.Items
		default:
			items[i].Action()
		}
	}
	d.Settle()
}

// PopUp chooses the item of an open pop-up menu whose label starts so.
func (d *Designer) PopUp(label string) {
	d.T.Helper()
	for _, item := range Find(d, "pop-up menu", func(*widget.PopUpMenu) bool { return true }).Items {
		if labelled, ok := item.(fyne.Tappable); ok && strings.HasPrefix(firstText(item), label) {
			labelled.Tapped(&fyne.PointEvent{})
			d.Settle()
			return
		}
	}
	d.T.Fatalf("the pop-up menu has no %q", label)
}

func firstText(o fyne.CanvasObject) string {
	for _, part := range test.LaidOutObjects(o) {
		if text, ok := part.(*canvas.Text); ok {
			return text.Text
		}
	}
	return ""
}

// Type replaces the text of the box with that label, and presses Enter.
func (d *Designer) Type(label, text string) {
	d.T.Helper()
	type box interface {
		fyne.CanvasObject
		fyne.Focusable
		form.Typing
		SetText(string)
	}
	found := Find(d, "box "+label, func(b box) bool {
		switch b := b.(type) {
		case *form.NumberBox:
			return b.Label == label
		case *form.TextBox:
			return b.Label == label
		case *form.FormulaBox:
			return b.Label == label
		}
		return false
	})
	found.SetText(text)
	found.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	d.Settle()
}

// Choose picks an option from the first drop-down list that has it.
func (d *Designer) Choose(option string) {
	d.T.Helper()
	Find(d, "option "+option, func(list *form.DropDown) bool { return slices.Contains(list.Options, option) }).SetSelected(option)
	d.Settle()
}

// Tick clicks the tick box with that label.
func (d *Designer) Tick(label string) {
	d.T.Helper()
	tick := Find(d, "tick box "+label, func(t *form.Tick) bool { return t.Text == label })
	tick.SetChecked(!tick.Checked)
	d.Settle()
}

// Click clicks the list item with that title.
func (d *Designer) Click(title string) {
	d.T.Helper()
	titled := func(item form.Item) bool { return item.Title == title }
	list := Find(d, "item "+title, func(l *form.List) bool { return slices.ContainsFunc(l.Items(), titled) })
	list.Choose(slices.IndexFunc(list.Items(), titled))
	d.Settle()
}

// Slider returns the slider for a quantity.
func (d *Designer) Slider(q project.Quantity) *form.Slider {
	d.T.Helper()
	return Find(d, "slider "+q.Label, func(s *form.Slider) bool { return s.Help == q.Help })
}

// Drag drags a quantity's slider through each share of its length, and lets go.
func (d *Designer) Drag(q project.Quantity, shares ...float32) {
	d.T.Helper()
	slider := d.Slider(q)
	for _, share := range shares {
		slider.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(share*slider.Size().Width, 0)}})
		d.Settle()
	}
	slider.DragEnd()
	d.Settle()
}

// Key presses a key, in the focused widget if there is one.
func (d *Designer) Key(name fyne.KeyName) {
	event := &fyne.KeyEvent{Name: name}
	if focused := d.Window.Canvas().Focused(); focused != nil {
		focused.TypedKey(event)
	} else {
		d.Window.Canvas().OnTypedKey()(event)
	}
	d.Settle()
}

// Chart returns the card that shows the chart with that ID.
func (d *Designer) Chart(id string) *view.Chart {
	d.T.Helper()
	return Find(d, "chart "+id, func(c *view.Chart) bool { return c.Block().ID == id })
}
