//go:build unix

package system

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// Documents returns the folder Documents, or the home folder if it has none.
func Documents() string {
	home, _ := os.UserHomeDir() // Without one, the current folder will do.
	documents := filepath.Join(home, "Documents")
	if info, err := os.Stat(documents); err == nil && info.IsDir() {
		return documents
	}
	return cmp.Or(home, ".")
}

// Browse shows a web page that is on disk. It may not return until the browser is closed.
func Browse(path string) error {
	if runtime.GOOS == "darwin" {
		return exec.Command("open", path).Run()
	}
	return exec.Command("xdg-open", path).Run()
}
