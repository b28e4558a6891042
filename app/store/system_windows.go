package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/windows"
)

// copyOwner does nothing on Windows, where a new file takes its permissions from its folder.
func copyOwner(*os.File, fs.FileInfo) {}

// isInUse reports whether err comes of another program's hold on a file.
func isInUse(err error) bool {
	if _, renaming := errors.AsType[*os.LinkError](err); renaming && errors.Is(err, windows.ERROR_ACCESS_DENIED) {
		// A rename over an open file fails so. The right to write the file and its folder has been tried by then.
		return true
	}
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_LOCK_VIOLATION) ||
		errors.Is(err, windows.ERROR_USER_MAPPED_FILE)
}

// checkName refuses a typed name that Windows forbids, or would take for a device or for a hidden part of another file.
func checkName(path string) error {
	switch name := filepath.Base(path); {
	case strings.ContainsAny(name, `<>:"|?*`):
		return errors.New(`Windows allows none of < > : " | ? * in a file's name`)
	case !filepath.IsLocal(name):
		return errors.New("Windows keeps that name for a device")
	}
	return nil
}
