package ui

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"ballast/assets"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/reviewpage"
	"ballast/ui/sheets"
)

// menus is the main menu. Its items carry the shortcuts, since those fire even
// while a box has the keyboard.
type menus struct {
	window     *Window
	undo, redo *fyne.MenuItem
}

func newMenus(w *Window) *menus {
	m := &menus{
		window: w,
		undo:   &fyne.MenuItem{Label: "Undo", Action: w.undo, Shortcut: &fyne.ShortcutUndo{}},
		redo:   &fyne.MenuItem{Label: "Redo", Action: w.redo, Shortcut: &fyne.ShortcutRedo{}},
	}
	// The canvas has the keys that no item carries, and those that a presentation needs without the menu.
	canvas := w.Canvas()
	canvas.AddShortcut(&fyne.ShortcutUndo{}, func(fyne.Shortcut) { w.undo() })
	for _, keys := range []fyne.Shortcut{&fyne.ShortcutRedo{}, shortcut(fyne.KeyZ, fyne.KeyModifierShift)} {
		canvas.AddShortcut(keys, func(fyne.Shortcut) { w.redo() })
	}
	for _, enter := range []fyne.KeyName{fyne.KeyReturn, fyne.KeyEnter} {
		canvas.AddShortcut(shortcut(enter, 0), func(fyne.Shortcut) { w.env.AcceptDialog() })
	}
	m.rebuild()
	return m
}

// shortcut is the key with Ctrl, or with Cmd on macOS, and any other modifiers.
func shortcut(key fyne.KeyName, with fyne.KeyModifier) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault | with}
}

// item returns an item that waits for any open dialog. keys may be nil.
func (m *menus) item(label string, keys fyne.Shortcut, action func()) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, Shortcut: keys, Action: m.window.unlessBusy(action)}
}

// pageItem is item for an action on the open project.
func (m *menus) pageItem(label string, keys fyne.Shortcut, action func(*page.Env)) *fyne.MenuItem {
	return m.item(label, keys, func() { action(m.window.env) })
}

func submenu(label string, items []*fyne.MenuItem) *fyne.MenuItem {
	if len(items) == 0 {
		return &fyne.MenuItem{Label: label, Disabled: true}
	}
	return &fyne.MenuItem{Label: label, ChildMenu: fyne.NewMenu("", items...)}
}

func (m *menus) rebuild() {
	w, line := m.window, fyne.NewMenuItemSeparator()
	const shift = fyne.KeyModifierShift
	// Fyne only shows a key without a modifier. The window's typedKey acts on it.
	nextPane := m.item("Next Part of the Page", &desktop.CustomShortcut{KeyName: fyne.KeyF6}, w.pages.nextPane)
	w.SetMainMenu(fyne.NewMainMenu(
		fyne.NewMenu("File",
			m.item("New", shortcut(fyne.KeyN, 0), w.newProject),
			m.item("Open…", shortcut(fyne.KeyO, 0), w.pickAndOpen),
			submenu("Open Recent", m.recentItems()),
			submenu("Examples", m.exampleItems()),
			line,
			m.item("Save", shortcut(fyne.KeyS, 0), func() { w.save(func() {}) }),
			m.item("Save As…", shortcut(fyne.KeyS, shift), func() { w.saveAs(func() {}) }),
			line,
			m.pageItem("Import a Sheet…", shortcut(fyne.KeyI, 0), sheets.Import),
			m.pageItem("Update My Sheet…", shortcut(fyne.KeyU, 0), sheets.Update),
			line,
			m.item("Export…", shortcut(fyne.KeyE, 0), w.export),
			m.pageItem("Export for an Engine…", nil, sheets.ExportForEngine),
			m.pageItem("Export Again", shortcut(fyne.KeyE, shift), sheets.ExportAgain),
			line,
			&fyne.MenuItem{Label: "Quit", IsQuit: true, Shortcut: shortcut(fyne.KeyQ, 0), Action: w.Quit},
		),
		fyne.NewMenu("Edit", m.undo, m.redo, line,
			m.pageItem("Paste from a Spreadsheet…", shortcut(fyne.KeyV, shift), sheets.Paste),
			m.item("Project Name and Notes…", nil, w.editDetails),
		),
		fyne.NewMenu("View", slices.Concat(m.pageItems(), []*fyne.MenuItem{line, nextPane, line}, m.themeItems())...),
		fyne.NewMenu("Review",
			m.pageItem("Take a Snapshot…", shortcut(fyne.KeyT, 0), reviewpage.TakeSnapshot),
			m.pageItem("Unpin the Baseline", nil, reviewpage.Unpin),
			line,
			m.item("Choose the Slides…", nil, func() { reviewpage.ChooseSlides(w.selection) }),
			m.item("Present", shortcut(fyne.KeyP, shift), w.present),
		),
		fyne.NewMenu("Help",
			&fyne.MenuItem{Label: "Manual", Shortcut: &desktop.CustomShortcut{KeyName: fyne.KeyF1}, Action: w.openManual},
			m.item("About Ballast", nil, w.about),
		),
	))
}

func (m *menus) recentItems() (items []*fyne.MenuItem) {
	for _, path := range m.window.recent() {
		label := filepath.Base(path) + "  (" + filepath.Base(filepath.Dir(path)) + ")"
		items = append(items, m.item(label, nil, func() { m.window.unlessUnsaved(func() { m.window.open(path) }) }))
	}
	return items
}

func (m *menus) exampleItems() (items []*fyne.MenuItem) {
	for _, name := range assets.ExampleNames() {
		items = append(items, m.item(example(name).Name, nil, func() { m.window.openExample(name) }))
	}
	items = append(items, fyne.NewMenuItemSeparator())
	for _, sample := range assets.Sheets {
		items = append(items, m.pageItem(sample.Title+"…", nil, func(env *page.Env) { sheets.TrySample(env, sample) }))
	}
	return items
}

func (m *menus) pageItems() (items []*fyne.MenuItem) {
	for i, kind := range m.window.pages.kinds {
		items = append(items, m.item(kind.title, shortcut(fyne.KeyName(strconv.Itoa(i)), 0), func() { m.window.pages.enter(i) }))
	}
	return items
}

func (m *menus) themeItems() (items []*fyne.MenuItem) {
	current := look.Mode(m.window.app.Preferences().String(themePreference))
	for _, theme := range []struct {
		label string
		mode  look.Mode
	}{{"Light Theme", look.Light}, {"Dark Theme", look.Dark}, {"Follow the System", look.System}} {
		item := m.item(theme.label, nil, func() { m.window.setTheme(theme.mode) })
		item.Checked = theme.mode == current
		items = append(items, item)
	}
	return items
}

func (m *menus) showHistory() {
	undo := strings.TrimSpace("Undo " + m.window.doc.UndoLabel())
	redo := strings.TrimSpace("Redo " + m.window.doc.RedoLabel())
	if undo != m.undo.Label || redo != m.redo.Label {
		m.undo.Label, m.redo.Label = undo, redo
		m.window.MainMenu().Refresh()
	}
}

// undo drops what is being typed before it touches the history. In a presentation it acts on the
// experiment, never on the project: macOS keeps the menu, and so sends its Undo here too.
func (w *Window) undo() {
	if box, ok := w.Canvas().Focused().(form.Typing); ok && box.UndoTyping() {
		return
	}
	if w.slides != nil {
		w.slides.Undo()
	} else if label := w.doc.UndoLabel(); label != "" {
		w.doc.Undo()
		w.say("Undone: " + label)
	}
}

// redo is the reverse of undo.
func (w *Window) redo() {
	if box, ok := w.Canvas().Focused().(form.Typing); ok && box.RedoTyping() {
		return
	}
	if w.slides != nil {
		w.slides.Redo()
	} else if label := w.doc.RedoLabel(); label != "" {
		w.doc.Redo()
		w.say("Redone: " + label)
	}
}
