package store_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"ballast/app/store"
)

const otherUser, otherGroup = 54321, 54322

func TestANewFileRespectsTheUmask(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o007))
	path := filepath.Join(t.TempDir(), "new")
	succeed(t, store.WriteFile(path, []byte("text")))
	if info, err := os.Stat(path); err != nil || info.Mode() != 0o660 {
		t.Errorf("the file is %v, %v", info, err)
	}
}

// sharedFile makes another user's file in a folder that anybody may change.
func sharedFile(t *testing.T, mode os.FileMode) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "theirs")
	succeed(t, os.WriteFile(path, []byte("theirs"), 0o600))
	if err := os.Chown(path, otherUser, otherGroup); err != nil {
		t.Skip("only an administrator can make another user's file:", err)
	}
	succeed(t, os.Chmod(path, mode))
	succeed(t, os.Chmod(filepath.Dir(path), 0o777))
	succeed(t, os.Chmod(filepath.Dir(filepath.Dir(path)), 0o755))
	return path
}

func TestASaveKeepsModeAndGroup(t *testing.T) {
	path := sharedFile(t, 0o664)
	succeed(t, store.WriteFile(path, []byte("mine")))
	info, err := os.Stat(path)
	succeed(t, err)
	if stat := info.Sys().(*syscall.Stat_t); info.Mode() != 0o664 || stat.Gid != otherGroup || stat.Uid != otherUser {
		t.Errorf("the file is now %v, of %d:%d", info.Mode(), stat.Uid, stat.Gid)
	}
}

func TestAFileThatOnlyItsOwnerMayWriteIsLeftAlone(t *testing.T) {
	path := sharedFile(t, 0o644)
	runtime.LockOSThread() // The user that files are opened as is set for one thread.
	defer runtime.UnlockOSThread()
	succeed(t, syscall.Setfsuid(otherUser+5))
	err := store.WriteFile(path, []byte("mine"))
	succeed(t, syscall.Setfsuid(os.Geteuid()))
	if err == nil || !strings.HasSuffix(err.Error(), "it is read-only for this user") {
		t.Errorf("the write gives %v", err)
	}
	expectFile(t, path, "theirs")
}
