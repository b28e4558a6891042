package page

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ballast/app/store"
	"ballast/app/task"
	"ballast/ui/look"
	"ballast/ui/system"
)

const folderPreference = "folder"

// Folder is where a file dialog starts: the project's folder, else the last one used, else Documents.
func (e *Env) Folder() string {
	if path := e.Path(); path != "" {
		return filepath.Dir(path)
	}
	if last := e.App.Preferences().String(folderPreference); last != "" && Exists(last) {
		return last
	}
	return system.Documents()
}

// PickFile asks for a file to read, and lists those with one of the extensions.
func (e *Env) PickFile(title string, extensions []string, picked func(path string)) {
	e.pick(system.FileRequest{Purpose: system.OpenFile, Title: title, Extensions: extensions}, nil, picked)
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
	e.pick(system.FileRequest{Purpose: system.SaveFile, Title: title, Name: name, Extensions: extensions}, confirm, picked)
}

// PickFolder asks for a folder that exists.
func (e *Env) PickFolder(title string, picked func(path string)) {
	e.pick(system.FileRequest{Purpose: system.ChooseFolder, Title: title}, nil, picked)
}

// pick asks for a path in the system's file dialog, or in ours if the system has none.
// confirm is for a file to be saved.
func (e *Env) pick(request system.FileRequest, confirm Confirm, picked func(path string)) {
	request.Folder = e.Folder()
	// Not every desktop blocks the window while its dialog is open, so a dialog of ours does.
	open := &Dialog{Title: request.Title, Content: look.Body("Choose in the file dialog that has opened.")}
	take := func(path string) {
		finish := func() {
			open.Close()
			e.rememberFolder(request.Purpose, path)
			picked(path)
		}
		if request.Purpose != system.SaveFile {
			finish()
			return
		}
		if !HasExtension(path, request.Extensions) {
			path += request.Extensions[0]
		}
		confirm(path, finish)
	}
	open.Button(look.Outline, "Cancel", nil)
	open.OnClosed = task.Job[string]{
		Work: func(ctx context.Context, _ func(float64)) (string, error) { return e.AskForPath(ctx, request) },
		Done: func(path string, err error) {
			open.Close()
			switch {
			case errors.Is(err, system.ErrNoDialog):
				open = e.openChooser(request, take)
			case err != nil:
				e.Fail("No file was chosen", err)
			case path != "":
				e.agreedToReplace = path
				take(path)
				e.agreedToReplace = ""
			}
		},
	}.Start(e.Runner)
	e.Open(open)
}

// rememberFolder has the next file dialog start where this one ended.
func (e *Env) rememberFolder(purpose system.Purpose, path string) {
	if purpose != system.ChooseFolder {
		path = filepath.Dir(path)
	}
	e.App.Preferences().SetString(folderPreference, path)
}

// ConfirmReplace calls write at once if nothing is at path, and otherwise asks first. Enter keeps the old file.
func (e *Env) ConfirmReplace(path string, write func()) {
	if !Exists(path) || path == e.agreedToReplace {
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

// HasExtension reports whether path ends in one of the lower-case extensions, in either case.
func HasExtension(path string, extensions []string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// Exists reports whether there is anything at path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
