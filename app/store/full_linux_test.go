package store_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"ballast/app/store"
)

// A limit on the size of files makes a write fail half-way, as a full disk does.
func TestAWriteThatFailsHalfWayKeepsTheOldFile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "game.ballast")
	file, err := store.SaveAs(path, crowd(3))
	succeed(t, err)

	var usual syscall.Rlimit
	succeed(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	succeed(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: usual.Max}))
	large := crowd(200)
	for i := range large.Classes {
		large.Classes[i].Notes = strings.Repeat("long ", 2000)
	}
	_, err = file.Save(large)
	succeed(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))

	if err == nil || err.Error() != "cannot write "+path+": file too large" {
		t.Errorf("the save gives %v", err)
	}
	expectFile(t, path, string(store.Encode(crowd(3))))
	if left, _ := os.ReadDir(folder); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
}
