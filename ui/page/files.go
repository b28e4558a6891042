package page

import (
	"errors"
	"path/filepath"

	"ballast/app/store"
)

const folderPreference = "folder"

// Folder is where a file dialog starts: the project's folder, else the last one used, else home.
func (e *Env) Folder() string {
	if path := e.Path(); path != "" {
		return filepath.Dir(path)
	}
	if last := e.App.Preferences().String(folderPreference); last != "" && Exists(last) {
		return last
	}
	return home()
}

// PickFile asks for a file to read, and lists those with one of the extensions.
func (e *Env) PickFile(title string, extensions []string, picked func(path string)) {
	c := &chooser{extensions: extensions}
	c.take = func(path string) error {
		if !Exists(path) {
			return errors.New("there is no file " + path)
		}
		c.finish(filepath.Dir(path))
		picked(path)
		return nil
	}
	e.choose(c, title, "Open")
}

// PickDestination asks where to write a file. The path that it hands on ends in
// one of the extensions, and the designer has agreed to replace what is there.
// It is never a sheet that the project reads from. The file itself has not been touched.
func (e *Env) PickDestination(title, name string, extensions []string, picked func(path string)) {
	name = filepath.Base(e.Offer(filepath.Join(e.Folder(), name)))
	e.PickDestinationWith(e.ConfirmExport, title, name, extensions, picked)
}

// Confirm asks whether the file at path may be replaced, and calls write if so.
type Confirm func(path string, write func())

// PickDestinationWith is [Env.PickDestination] with the caller's own question about a file that exists.
func (e *Env) PickDestinationWith(confirm Confirm, title, name string, extensions []string, picked func(path string)) {
	c := &chooser{extensions: extensions, saving: true, suggested: name}
	c.take = func(path string) error {
		if !HasExtension(path, extensions) {
			path += extensions[0]
		}
		confirm(path, func() {
			c.finish(filepath.Dir(path))
			picked(path)
		})
		return nil
	}
	e.choose(c, title, "Save")
}

// PickFolder asks for a folder that exists.
func (e *Env) PickFolder(title string, picked func(path string)) {
	c := &chooser{saving: true}
	c.take = func(path string) error {
		if !isFolder(path) {
			return errors.New("there is no folder " + path)
		}
		c.finish(path)
		picked(path)
		return nil
	}
	e.choose(c, title, "Use this folder")
}

// finish closes the chooser, and has the next one start in folder.
func (c *chooser) finish(folder string) {
	c.env.App.Preferences().SetString(folderPreference, folder)
	c.Close()
}

// ConfirmReplace calls write at once if nothing is at path, and otherwise asks first. Enter keeps the old file.
func (e *Env) ConfirmReplace(path string, write func()) {
	if !Exists(path) {
		write()
		return
	}
	e.Ask("Replace "+filepath.Base(path)+"?",
		"There is already a file of that name in "+filepath.Dir(path)+". Replacing it loses all that it holds.",
		Answer{Text: "Replace", Do: write}, Answer{Text: "Cancel"})
}

// ConfirmExport is [Env.ConfirmReplace] that refuses a sheet which the project reads from.
func (e *Env) ConfirmExport(path string, write func()) {
	if !e.isSource(path) {
		e.ConfirmReplace(path, write)
		return
	}
	e.Ask(filepath.Base(path)+" is your own sheet",
		"The project reads from it, and replacing it would lose its other sheets, columns and formulas. "+
			"Choose another name. To put the new numbers into your sheet, use Update My Sheet in the File menu.",
		Answer{Text: "OK"})
}

// Offer returns path as the name to suggest for an export, or another if it is a sheet that the project reads from.
func (e *Env) Offer(path string) string {
	if e.isSource(path) {
		return store.FreePath(path, "export", e.isSource)
	}
	return path
}

func (e *Env) isSource(path string) bool { return store.IsSource(e.Doc.Project().Sheets, path) }
