package ui

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/export"
	"ballast/app/project"
	"ballast/app/store"
	"ballast/ui/page"
	"ballast/ui/sheets"
)

const maxRecent = 8

var projectExtensions = []string{store.Extension, ".toml"}

func fileStem(path string) string {
	_, name := filepath.Split(path)
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// replace makes p the open project, and goes to its page.
func (w *Window) replace(p project.Project, file store.File) {
	w.load(p, file)
	w.pages.goTo(mainTool(p.Design))
}

func (w *Window) newProject() { w.unlessUnsaved(func() { w.replace(project.Project{}, store.File{}) }) }

func (w *Window) openExample(name string) {
	w.unlessUnsaved(func() { w.replace(example(name), store.File{}) })
}

func (w *Window) pickAndOpen() {
	w.env.PickFile("Open a project", projectExtensions, func(path string) { w.unlessUnsaved(func() { w.open(path) }) })
}

func (w *Window) open(path string) {
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	p, file, err := store.Open(path)
	if err != nil {
		w.env.FailOrRetry("Cannot open "+filepath.Base(path), err, func() { w.open(path) })
		return
	}
	w.replace(p, file)
	w.remember(path)
}

// dropped opens a project that is dropped on the window, and imports anything else.
func (w *Window) dropped(files []fyne.URI) {
	if len(files) == 0 {
		return
	}
	path := filepath.FromSlash(files[0].Path())
	w.unlessBusy(func() {
		if page.HasExtension(path, projectExtensions) {
			w.unlessUnsaved(func() { w.open(path) })
		} else {
			sheets.ImportFile(w.env, path)
		}
		var others []string
		for _, file := range files[1:] {
			others = append(others, file.Path())
		}
		w.Decline(others)
	})()
}

// Decline says that the files at paths, which came together with another, have not been opened.
func (w *Window) Decline(paths []string) {
	if len(paths) == 0 {
		return
	}
	what := filepath.Base(paths[0]) + " was"
	if len(paths) > 1 {
		what = fmt.Sprintf("%s and %d more were", filepath.Base(paths[0]), len(paths)-1)
	}
	w.env.Ask("Ballast opens one file at a time", what+" not opened. To have two projects open, start Ballast again. "+
		"To compare them, use the Review page.", page.Answer{Text: "OK"})
}

// unlessUnsaved runs next once nothing would be lost, or the designer has agreed to lose it.
func (w *Window) unlessUnsaved(next func()) {
	w.stopPresenting()
	w.env.FinishTyping()
	if !w.doc.Unsaved() {
		next()
		return
	}
	w.env.Ask("Save the changes to “"+w.projectName()+"”?", "If you do not save them, they will be lost.",
		page.Answer{Text: "Cancel"}, page.Answer{Text: "Don’t save", Do: next}, page.Answer{Text: "Save", Do: func() { w.save(next) }})
}

// save writes the project to its file, and runs next if that worked.
func (w *Window) save(next func()) {
	if w.file.Path == "" {
		w.saveAs(next)
		return
	}
	file, err := w.file.Save(w.doc.Project())
	if !errors.Is(err, store.ErrChangedOnDisk) {
		w.saved(file, err, func() { w.save(next) }, next)
		return
	}
	w.env.Ask(filepath.Base(w.file.Path)+" has changed on disk",
		"Another program has changed the file since you opened it. Overwriting it would lose those changes.",
		page.Answer{Text: "Cancel"},
		page.Answer{Text: "Overwrite", Do: func() { w.saveTo(w.file.Path, next) }},
		page.Answer{Text: "Save as…", Do: func() { w.saveAs(next) }})
}

func (w *Window) saveAs(next func()) {
	name := export.FileName(w.projectName()) + store.Extension
	if w.file.Path != "" {
		name = filepath.Base(w.file.Path)
	}
	w.env.PickDestination("Save the project", name, projectExtensions, func(path string) { w.saveTo(path, next) })
}

func (w *Window) saveTo(path string, next func()) {
	file, err := w.file.SaveAs(path, w.doc.Project())
	w.saved(file, err, func() { w.saveTo(path, next) }, next)
}

// saved takes the outcome of a save. again repeats one that failed, and next follows one that worked.
func (w *Window) saved(file store.File, err error, again, next func()) {
	if err != nil {
		answers := []page.Answer{{Text: "Cancel"}, {Text: "Save elsewhere…", Do: func() { w.saveAs(next) }}}
		if _, inUse := errors.AsType[*store.InUseError](err); inUse {
			answers = append(answers, page.Answer{Text: "Try again", Do: again})
		}
		w.env.Ask("The project was not saved", page.Sentence(err.Error())+" Your edits are still here, and any old file is as it was.", answers...)
		return
	}
	w.file = file
	w.doc.MarkSaved()
	w.remember(file.Path)
	w.say("Saved " + file.Path)
	next()
}

func (w *Window) recent() []string { return w.app.Preferences().StringList(recentPreference) }

func (w *Window) remember(path string) {
	others := slices.DeleteFunc(slices.Clone(w.recent()), func(other string) bool { return other == path })
	w.app.Preferences().SetStringList(recentPreference, append([]string{path}, others[:min(len(others), maxRecent-1)]...))
	w.menus.rebuild()
}
