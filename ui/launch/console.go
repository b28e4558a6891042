//go:build ci

package launch

import (
	"errors"
	"io/fs"
)

// Window says that this build has no window.
func Window(Details, fs.FS, []string) error {
	return errors.New("this build has only the commands, and no window; --help lists them")
}

// Alert does nothing, as this build always has a terminal to print to.
func Alert(string) {}
