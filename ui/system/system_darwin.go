package system

import (
	"context"
	"errors"
	"net/url"
	"strings"

	"github.com/sqweek/dialog"
)

// Alert does nothing on macOS, where the message is left in the terminal or the system's log.
func Alert(_, _ string) {}

// AskForPath shows the system's file dialog, and waits for the answer. The path is empty if the
// dialog was cancelled. The dialog blocks the whole application, so it needs no owner.
func AskForPath(_ context.Context, _ uintptr, r FileRequest) (path string, err error) {
	start := (&url.URL{Scheme: "file", Path: r.Folder}).String() // The library hands it to Cocoa as a URL.
	var types []string
	for _, extension := range r.Extensions {
		types = append(types, strings.TrimPrefix(extension, "."))
	}
	file := dialog.File().Title(r.Title).SetStartDir(start).Filter(r.filterName(), types...)
	switch r.Purpose {
	case OpenFile:
		path, err = file.Load()
	case SaveFile:
		path, err = file.SetStartFile(r.Name).Save()
	case ChooseFolder:
		path, err = dialog.Directory().Title(r.Title).SetStartDir(start).Browse()
	}
	if errors.Is(err, dialog.ErrCancelled) {
		return "", nil
	}
	return path, err
}
