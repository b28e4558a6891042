package store

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestAFailedRenamePutsTheEarlierFilesBack(t *testing.T) {
	folder := t.TempDir()
	old, added, locked := filepath.Join(folder, "old"), filepath.Join(folder, "added"), filepath.Join(folder, "locked")
	if err := WriteFiles([]Content{{old, []byte("before")}, {locked, []byte("before")}}); err != nil {
		t.Fatal(err)
	}
	usual := replaceFile
	defer func() { replaceFile = usual }()
	replaceFile = func(from, to string) error {
		if filepath.Base(to) == "locked" {
			return errors.New("another program has it open")
		}
		return usual(from, to)
	}

	after := []byte("after")
	err := WriteFiles([]Content{{old, after}, {added, after}, {locked, after}})
	if err == nil || err.Error() != "cannot write "+locked+": another program has it open" {
		t.Errorf("the write gives %v", err)
	}
	left, _ := os.ReadDir(folder)
	if data, _ := os.ReadFile(old); string(data) != "before" || len(left) != 2 {
		t.Errorf("the first file holds %q, and the folder %v", data, left)
	}
}
