//go:build unix

package store

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner gives f the group and the owner of like, as far as this user may.
func copyOwner(f *os.File, like fs.FileInfo) {
	if stat, ok := like.Sys().(*syscall.Stat_t); ok {
		_ = f.Chown(-1, int(stat.Gid)) // Any member of the group may.
		_ = f.Chown(int(stat.Uid), -1) // Only an administrator may.
	}
}

// isInUse is false, as a program's hold on a file stops no other on these systems.
func isInUse(error) bool { return false }

// checkName takes any name.
func checkName(string) error { return nil }
