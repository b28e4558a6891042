package store_test

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"ballast/app/project"
	"ballast/app/store"
	"ballast/assets"
	"ballast/solver/seeded"
)

// saverPath makes the test program save there for ever, to be killed.
const saverPath = "BALLAST_TEST_SAVER"

func TestMain(m *testing.M) {
	for path, count := os.Getenv(saverPath), 200; path != ""; count = 500 - count {
		if _, err := new(store.File).SaveAs(path, crowd(count)); err != nil {
			panic(err)
		}
		fmt.Println("saved")
	}
	seeded.Main(m)
}

func crowd(count int) (p project.Project) {
	for i := range count {
		p.Classes = append(p.Classes, project.NewClass(fmt.Sprint("Unit ", i), 100, 10, 0.5))
	}
	return p
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
	}
}

func TestAKilledSaveLeavesTheOldOrTheNew(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.ballast")
	for kill := range 100 {
		saver := exec.Command(os.Args[0])
		saver.Env = append(os.Environ(), saverPath+"="+path)
		out, err := saver.StdoutPipe()
		succeed(t, errors.Join(err, saver.Start()))
		if !bufio.NewScanner(out).Scan() {
			t.Fatal("the saver saved nothing")
		}
		time.Sleep(time.Duration(kill) * 50 * time.Microsecond) // It spreads the kills over the steps of a save.
		succeed(t, saver.Process.Kill())
		_ = saver.Wait() // It was killed.
		if p, _, err := store.Open(path); err != nil || len(p.Classes) != 200 && len(p.Classes) != 300 {
			t.Fatalf("after kill %d there are %d classes, %v", kill, len(p.Classes), err)
		}
	}
}

func TestSaveRespectsTheDisk(t *testing.T) {
	const typed = "# Typed by hand.\nname = 'Game'\n"
	path := filepath.Join(t.TempDir(), "game.ballast")
	succeed(t, os.WriteFile(path, []byte(typed), 0o644))
	p, file, err := store.Open(path)
	succeed(t, err)

	_, err = file.Save(p)
	succeed(t, err)
	expectFile(t, path, typed)

	p.Name = "Mine"
	succeed(t, os.WriteFile(path, []byte("name = 'Theirs'"), 0o644))
	if _, err := file.Save(p); !errors.Is(err, store.ErrChangedOnDisk) {
		t.Errorf("saving over another's change gives %v", err)
	}

	succeed(t, os.Chmod(path, 0o444))
	if _, err := new(store.File).SaveAs(path, p); err == nil || !strings.Contains(err.Error(), "game.ballast: it is read-only") {
		t.Errorf("saving over a read-only file gives %v", err)
	}
	expectFile(t, path, "name = 'Theirs'")
}

func symlink(t *testing.T, target, link string) {
	t.Helper()
	err := os.Symlink(target, link)
	if _, absent := os.Lstat(link); absent != nil {
		t.Skip("skipped: Wine makes no symbolic links, and Windows only with the right to:", err)
	}
}

func TestWriteFileFollowsALink(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "real"), filepath.Join(t.TempDir(), "link")
	succeed(t, store.WriteFile(target, []byte("old")))
	symlink(t, target, link)
	succeed(t, store.WriteFile(link, []byte("new")))
	expectFile(t, target, "new")
}

func TestAFilePastTheLimitIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.ballast")
	succeed(t, errors.Join(os.WriteFile(path, nil, 0o644), os.Truncate(path, store.MaxFileSize+1)))
	if _, _, err := store.Open(path); err == nil || !strings.Contains(err.Error(), "huge.ballast: it is larger than the limit of 32 MB") {
		t.Errorf("opening it gives %v", err)
	}
}

func TestOnlyAbandonedWorkIsOffered(t *testing.T) {
	folder := t.TempDir()
	p, _ := mustOpenExample(t, assets.FirstExample)
	window, err := store.NewRecovery(folder)
	succeed(t, err)
	succeed(t, window.Keep(store.Work{Project: p, File: store.File{Path: "ships.ballast"}}))
	if found := store.Abandoned(folder); len(found) != 0 {
		t.Fatal("the work of an open window is offered")
	}
	succeed(t, window.Release())
	found := store.Abandoned(folder)
	if len(found) != 1 {
		t.Fatalf("%d copies are offered", len(found))
	}
	if work, err := found[0].Work(); err != nil || work.File.Path != "ships.ballast" || !reflect.DeepEqual(work.Project.Classes[1], p.Classes[1]) {
		t.Errorf("the copy holds %+v, %v", work, err)
	}
	succeed(t, errors.Join(found[0].Clear(), found[0].Release()))
	if left, _ := os.ReadDir(folder); len(left) != 0 {
		t.Errorf("%v is left behind", left)
	}
}
