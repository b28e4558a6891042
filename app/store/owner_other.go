//go:build !unix

package store

import (
	"io/fs"
	"os"
)

// copyOwner does nothing on Windows, where a new file takes its permissions from its folder.
func copyOwner(*os.File, fs.FileInfo) {}
