package store_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/windows"

	"ballast/app/store"
)

// hold opens a file as another program would, and lets others do only what share says.
func hold(t *testing.T, path string, share uint32) (release func()) {
	handle, err := windows.CreateFile(windows.StringToUTF16Ptr(path), windows.GENERIC_READ|windows.GENERIC_WRITE,
		share, nil, windows.OPEN_EXISTING, 0, 0)
	succeed(t, err)
	return func() { succeed(t, windows.CloseHandle(handle)) }
}

func TestAFileThatIsHeldOpenIsNamedAndCanBeWrittenOnceClosed(t *testing.T) {
	for name, share := range map[string]uint32{
		"against writing, as by Excel": windows.FILE_SHARE_READ,
		"against renaming only":        windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE,
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			free, held := filepath.Join(folder, "free.csv"), filepath.Join(folder, "units.xlsx")
			succeed(t, store.WriteFiles([]store.Content{{Path: free, Data: []byte("old")}, {Path: held, Data: []byte("old")}}))
			files := []store.Content{{Path: free, Data: []byte("new")}, {Path: held, Data: []byte("new")}}

			release := hold(t, held, share)
			err := store.WriteFiles(files)
			release()
			if inUse, ok := errors.AsType[*store.InUseError](err); !ok || inUse.Path != held || !strings.Contains(err.Error(), "close units.xlsx") {
				t.Errorf("the error is %v", err)
			}
			left, _ := os.ReadDir(folder)
			if data, _ := os.ReadFile(free); string(data) != "old" || len(left) != 2 {
				t.Errorf("the other file holds %q, and the folder %v", data, left)
			}
			succeed(t, store.WriteFiles(files))
		})
	}
}

func TestAFileIsReadWhileExcelHasItOpen(t *testing.T) {
	path := filepath.Join(t.TempDir(), "units.csv")
	succeed(t, store.WriteFile(path, []byte("hp")))
	release := hold(t, path, windows.FILE_SHARE_READ)
	if data, err := store.ReadFile(path); string(data) != "hp" {
		t.Errorf("it read %q, %v", data, err)
	}
	release()

	defer hold(t, path, 0)()
	_, err := store.ReadFile(path)
	if _, inUse := errors.AsType[*store.InUseError](err); !inUse {
		t.Errorf("with no sharing at all, the error is %v", err)
	}
}

func TestANameThatWindowsForbidsIsRefused(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"C:.ballast", "Act 1: ships.xlsx", "why?.csv", "con"} {
		if err := store.WriteFile(folder+`\`+name, nil); err == nil || !strings.Contains(err.Error(), "Windows") {
			t.Errorf("%s: %v", name, err)
		}
	}
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("the folder holds %v", left)
	}
}
