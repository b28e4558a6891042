package page

import (
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
)

// PickFolder asks for a folder that exists.
func (e *Env) PickFolder(title string, picked func(path string)) {
	e.showFileDialog(title, nil, dialog.NewFolderOpen(func(folder fyne.ListableURI, err error) {
		if err != nil {
			e.Fail("Cannot use that folder", err)
		} else if folder != nil {
			picked(filepath.FromSlash(folder.Path()))
		}
	}, e.Window))
}
