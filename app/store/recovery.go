package store

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"ballast/app/project"
)

const copyExtension = ".recovery"

// Recovery is one window's copy of its unsaved work. The window holds a lock
// beside the copy, which the system lets go when the process dies: that is how
// the next start tells lost work from that of a window which is still open.
type Recovery struct {
	path string
	lock *flock.Flock
}

// Work is what a recovery copy holds.
type Work struct {
	Project project.Project
	File    File // where it was to be saved
	Time    time.Time
}

type storedWork struct {
	File File
	Time time.Time
	TOML string
}

// NewRecovery reserves a place for a copy in folder.
func NewRecovery(folder string) (*Recovery, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	r := recoveryAt(filepath.Join(folder, rand.Text()+copyExtension))
	return r, r.lock.Lock()
}

func recoveryAt(path string) *Recovery { return &Recovery{path, flock.New(path + ".lock")} }

// Abandoned takes over the copies in folder whose windows are gone.
func Abandoned(folder string) []*Recovery {
	entries, _ := os.ReadDir(folder) // No folder means no copies.
	var abandoned []*Recovery
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != copyExtension {
			continue
		}
		r := recoveryAt(filepath.Join(folder, entry.Name()))
		if locked, _ := r.lock.TryLock(); locked {
			abandoned = append(abandoned, r)
		}
	}
	return abandoned
}

// Keep replaces the copy.
func (r *Recovery) Keep(w Work) error {
	data, err := json.Marshal(storedWork{w.File, w.Time, string(Encode(w.Project))})
	if err != nil {
		return err
	}
	return WriteFile(r.path, data)
}

// Work reads the copy.
func (r *Recovery) Work() (Work, error) {
	data, err := os.ReadFile(r.path)
	if err != nil {
		return Work{}, err
	}
	var stored storedWork
	if err := json.Unmarshal(data, &stored); err != nil {
		return Work{}, fmt.Errorf("%s: %w", r.path, err)
	}
	p, err := Decode(r.path, []byte(stored.TOML))
	return Work{p, stored.File, stored.Time}, err
}

// Clear removes the copy, once nothing is unsaved.
func (r *Recovery) Clear() error {
	if err := os.Remove(r.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Release lets go of the place. A copy that is still there is offered at the next start.
func (r *Recovery) Release() error {
	return errors.Join(r.lock.Unlock(), os.Remove(r.lock.Path()))
}
