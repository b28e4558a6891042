// Package ui is Ballast's window: its bars and menus, the open project's file,
// and the pages of the side bar. It is not a library.
package ui

import (
	"cmp"
	"context"
	"io/fs"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ballast/app/document"
	"ballast/app/project"
	"ballast/app/sheet"
	"ballast/app/store"
	"ballast/app/task"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
	"ballast/ui/reviewpage"
	"ballast/ui/sheets"
	"ballast/ui/slideshow"
	"ballast/ui/system"
)

// Options is what the window needs from outside.
type Options struct {
	Version string
	// Manual holds README.md and docs.
	Manual fs.FS
	// ManualFolder is where the manual is unpacked for the browser.
	ManualFolder string
	// Folder is where Ballast keeps its own files, such as recovery copies.
	Folder string
	// Post runs a function on the window's thread.
	Post func(func())
	// After is time.AfterFunc, or the clock of a test.
	After func(time.Duration, func()) *time.Timer
	// AskForPath and Browse do as [system.AskForPath] and [system.Browse].
	AskForPath func(context.Context, system.FileRequest) (string, error)
	Browse     func(path string) error
}

// Window is the application's one window.
type Window struct {
	fyne.Window
	app     fyne.App
	options Options

	doc  *document.Document
	file store.File
	// runner lasts as long as the window; the pages' own ends with each project.
	runner    *task.Runner
	env       *page.Env
	autosave  *autosave
	selection *reviewpage.Selection
	slides    *slideshow.Show // nil unless it has the window

	pages     *pages
	bar       *topBar
	menus     *menus
	status    *look.StatusBar
	newsTimer *time.Timer
}

// Keys of the preferences.
const (
	themePreference  = "theme"
	widthPreference  = "width"
	heightPreference = "height"
	recentPreference = "recent"
)

// New builds the window, on an empty project. Call [Window.Start] once it is on screen.
func New(app fyne.App, options Options) *Window {
	preferences := app.Preferences()
	app.Settings().SetTheme(look.Theme{Mode: look.Mode(preferences.String(themePreference))})
	w := &Window{Window: app.NewWindow("Ballast"), app: app, options: options, runner: task.NewRunner(options.Post)}
	w.doc, w.status = document.New(project.Project{}), look.NewStatusBar()
	w.status.OnSaid = w.clearNewsLater
	w.autosave, w.pages, w.bar = newAutosave(w), newPages(w), newTopBar(w)
	w.menus = newMenus(w) // It lists the pages.

	w.SetPadded(false)
	w.SetContent(container.NewStack(look.NewBox(look.PagePaint, nil, 0), look.Column(0,
		w.bar.view, look.Rule(),
		look.Grow(1, look.Panes(0, w.pages.sideBar, look.Rule(), look.Grow(1, look.Pad(look.Gap, look.Gap, w.pages.front)))),
		look.Rule(), w.status.View,
	)))
	width := preferences.FloatWithFallback(widthPreference, 1280)
	height := preferences.FloatWithFallback(heightPreference, 800)
	w.Resize(fyne.NewSize(float32(width), float32(height)))
	w.SetMaster()
	w.SetCloseIntercept(w.Quit)
	w.SetOnDropped(func(_ fyne.Position, files []fyne.URI) { w.dropped(files) })
	w.Canvas().SetOnTypedKey(w.typedKey)
	w.Canvas().AddShortcut(&fyne.ShortcutPaste{}, func(fyne.Shortcut) { w.paste() })
	w.Canvas().AddShortcut(&fyne.ShortcutCopy{}, func(fyne.Shortcut) { form.CopyFrom(w.Canvas().Focused(), app.Clipboard()) })

	w.load(project.Project{}, store.File{})
	w.doc.Watch(w.show)
	w.pages.bringForward(welcomePage)
	return w
}

// paste previews the cells on the clipboard as an import, unless a grid wants them.
func (w *Window) paste() {
	if !form.PasteInto(w.Canvas().Focused(), w.app.Clipboard().Content(), w.doc) {
		w.unlessBusy(func() { sheets.Paste(w.env) })()
	}
}

// Start opens the project or previews the sheet at path, if there is one, and offers back any work that a crash left.
func (w *Window) Start(path string) {
	if sheet.IsSheet(path) {
		sheets.ImportFile(w.env, path)
	} else if path != "" {
		w.open(path)
	}
	w.autosave.offerAbandoned()
}

// Env returns what the pages of the open project work with.
func (w *Window) Env() *page.Env { return w.env }

// Runners returns all that runs work in the background for the window.
func (w *Window) Runners() []*task.Runner { return []*task.Runner{w.runner, w.env.Runner} }

// load makes p the open project, with new pages and no history.
func (w *Window) load(p project.Project, file store.File) {
	if w.env != nil {
		for w.env.CloseDialog() {
			continue
		}
		w.Canvas().Unfocus()
		w.env.Runner.Stop()
	}
	w.file = file
	w.env = &page.Env{
		App: w.app, Window: w.Window, Doc: w.doc, Runner: task.NewRunner(w.options.Post),
		Path: func() string { return w.file.Path }, Say: w.say, After: w.options.After, GoTo: w.pages.goTo,
		InFront: w.pages.toolInFront, AskForPath: w.options.AskForPath,
	}
	w.selection = reviewpage.NewSelection(w.env, p.Design)
	w.pages.forget()
	w.doc.Reset(p)
}

func (w *Window) show(p project.Project) {
	w.selection.Follow(p)
	w.pages.show(p)
	w.env.ShowDialogs(p)
	w.bar.variables.show(p)
	if w.doc.Adjusting() {
		return
	}
	unsaved := w.doc.Unsaved()
	w.bar.show(w.projectName(), unsaved)
	w.menus.showHistory()
	w.autosave.follow(p, unsaved)
	if title := w.projectName() + " – Ballast"; title != w.Title() {
		w.SetTitle(title)
	}
}

func (w *Window) projectName() string {
	return cmp.Or(w.doc.Project().Name, fileStem(w.file.Path), "Untitled")
}

// newsTime is how long the status bar keeps news and warnings.
const newsTime = 6 * time.Second

func (w *Window) say(news string) { w.status.Say(news) }

func (w *Window) clearNewsLater() {
	if w.newsTimer != nil {
		w.newsTimer.Stop()
	}
	var timer *time.Timer
	clearNews := func() {
		if w.newsTimer == timer { // Otherwise there is newer news, which came just as the time ran out.
			w.status.Say("")
		}
	}
	timer = w.options.After(newsTime, func() { w.runner.Post(clearNews) })
	w.newsTimer = timer
}

// typedKey gets the keys that no widget wants.
func (w *Window) typedKey(key *fyne.KeyEvent) {
	switch key.Name {
	case fyne.KeyEscape:
		if !w.env.CancelDialog() {
			w.Canvas().Unfocus()
		}
	case fyne.KeyReturn, fyne.KeyEnter:
		w.env.AcceptDialog()
	case fyne.KeyF1:
		w.openManual()
	case fyne.KeyF6:
		w.unlessBusy(w.pages.nextPane)()
	}
}

// unlessBusy returns action as a menu or the top bar runs it: after what is typed has been
// entered, and never over a dialog or a presentation.
func (w *Window) unlessBusy(action func()) func() {
	return func() {
		switch {
		case w.slides != nil:
		case w.Canvas().Overlays().Top() != nil:
			look.Warn("That has to wait until the dialog is closed.")
		default:
			w.env.AfterTyping(action)
		}
	}
}

func (w *Window) setTheme(mode look.Mode) {
	w.app.Preferences().SetString(themePreference, string(mode))
	w.app.Settings().SetTheme(look.Theme{Mode: mode})
	w.menus.rebuild()
}

// Quit closes the window, once any edits are saved or given up.
func (w *Window) Quit() { w.env.AfterTyping(w.saveAndClose) }

func (w *Window) saveAndClose() {
	w.unlessUnsaved(func() {
		if size := w.Canvas().Size(); !w.FullScreen() {
			w.app.Preferences().SetFloat(widthPreference, float64(size.Width))
			w.app.Preferences().SetFloat(heightPreference, float64(size.Height))
		}
		w.env.Runner.Stop()
		w.runner.Stop()
		w.autosave.close()
		w.Close()
	})
}
