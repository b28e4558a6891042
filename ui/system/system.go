// Package system is what Ballast asks of the desktop that it runs on: the file dialogs, the
// browser, and a box for a message when there is no window. It knows nothing of Fyne.
package system

import (
	"errors"
	"strings"
)

// Purpose says what a file dialog is for.
type Purpose int

// The purposes of a file dialog.
const (
	OpenFile Purpose = iota
	// SaveFile asks for a file that need not exist. The dialog asks before it gives one that does.
	SaveFile
	ChooseFolder
)

// FileRequest describes a file dialog.
type FileRequest struct {
	Purpose Purpose
	Title   string
	// Folder is where the dialog starts, and Name is the name that it suggests for saving.
	Folder, Name string
	// Extensions are those of the files to list, in lower case and with their dots. The first is the usual one.
	Extensions []string
}

// ErrNoDialog is the answer of [AskForPath] on a desktop that has no file dialog of its own.
var ErrNoDialog = errors.New("the desktop has no file dialog")

// patterns returns the extensions in the form "*.csv".
func (r FileRequest) patterns() []string {
	patterns := make([]string, len(r.Extensions))
	for i, extension := range r.Extensions {
		patterns[i] = "*" + extension
	}
	return patterns
}

// filterName labels the choice that lists the request's files.
func (r FileRequest) filterName() string { return strings.Join(r.patterns(), ", ") }
