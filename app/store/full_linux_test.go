package store_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"ballast/app/store"
)

// onAFullDisk limits files to a megabyte, so that a longer write fails half-way.
func onAFullDisk(t *testing.T, write func()) {
	t.Helper()
	var usual syscall.Rlimit
	succeed(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	succeed(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: usual.Max}))
	write()
	succeed(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
}

func TestAWriteThatFailsHalfWayKeepsTheOldFile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "game.ballast")
	file, err := new(store.File).SaveAs(path, crowd(3))
	succeed(t, err)

	large := crowd(200)
	for i := range large.Classes {
		large.Classes[i].Notes = strings.Repeat("long ", 2000)
	}
	onAFullDisk(t, func() { _, err = file.Save(large) })

	if err == nil || err.Error() != "cannot write "+path+": file too large" {
		t.Errorf("the save gives %v", err)
	}
	expectFile(t, path, string(store.Encode(crowd(3))))
	if left, _ := os.ReadDir(folder); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestFilesThatBelongTogetherAreAllWrittenOrNone(t *testing.T) {
	folder := t.TempDir()
	files := []store.Content{
		{Path: filepath.Join(folder, "old"), Data: []byte("after")},
		{Path: filepath.Join(folder, "new"), Data: []byte("small")},
		{Path: filepath.Join(folder, "large"), Data: make([]byte, 2<<20)},
	}
	succeed(t, os.WriteFile(files[0].Path, []byte("before"), 0o640))
	var err error
	onAFullDisk(t, func() { err = store.WriteFiles(files) })
	if left, _ := os.ReadDir(folder); len(left) != 1 || err == nil || err.Error() != "cannot write "+files[2].Path+": file too large" {
		t.Errorf("the write gives %v, and the folder holds %v", err, left)
	}
	expectFile(t, files[0].Path, "before")

	succeed(t, store.WriteFiles(files))
	expectFile(t, files[0].Path, "after")
	info, err := os.Stat(files[0].Path)
	succeed(t, err)
	if left, _ := os.ReadDir(folder); len(left) != 3 || info.Mode() != 0o640 {
		t.Errorf("the folder holds %v, and the old file has the mode %v", left, info.Mode())
	}
}
