package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// MaxFileSize is the largest file that is read, in bytes.
const MaxFileSize = 32 << 20

// ReadFile returns the bytes of a file no larger than [MaxFileSize].
func ReadFile(path string) ([]byte, error) {
	data, err := readSome(path, MaxFileSize+1)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, causeAt(path, err))
	}
	if len(data) > MaxFileSize {
		return nil, fmt.Errorf("cannot read %s: it is larger than the limit of %d MB", path, MaxFileSize>>20)
	}
	return data, nil
}

func readSome(path string, most int64) (data []byte, err error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err = io.ReadAll(io.LimitReader(f, most))
	return data, errors.Join(err, f.Close())
}

// Content is a file that is yet to be written.
type Content struct {
	Path string
	Data []byte
}

// WriteFile replaces the file at path, or behind the link at path, in one step. The new file has
// the mode and group of the old. If it fails, the old file is as it was.
func WriteFile(path string, data []byte) error { return WriteFiles([]Content{{path, data}}) }

// WriteFiles is [WriteFile] for files that belong together: it replaces all of them or none.
func WriteFiles(files []Content) error { return writeFiles(context.Background(), files) }

// replaceFile renames one file over another. A test puts a failing one in its place.
var replaceFile = atomic.ReplaceFile

// writeFiles writes every file under another name first, and renames them only if that went well
// and ctx has not been cancelled.
func writeFiles(ctx context.Context, files []Content) error {
	replacements := make([]replacement, len(files))
	defer func() {
		for _, r := range replacements {
			r.cleanUp()
		}
	}()
	for i, f := range files {
		mayBeUndone := i < len(files)-1
		if err := replacements[i].prepare(f, mayBeUndone); err != nil {
			return fmt.Errorf("cannot write %s: %w", f.Path, causeAt(f.Path, err))
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	for i, r := range replacements {
		if err := replaceFile(r.draft, r.target); err != nil {
			err = fmt.Errorf("cannot write %s: %w", files[i].Path, causeAt(files[i].Path, err))
			for done := range i {
				err = errors.Join(err, replacements[done].undo())
			}
			return err
		}
	}
	return nil
}

// replacement is one file on its way to the disk.
type replacement struct {
	target string // the file itself, not a link to it
	draft  string // a hidden file with the new content
	backup string // a hidden copy of the old content, if there is any and it may be needed
}

func (r *replacement) prepare(f Content, withBackup bool) error {
	if err := checkName(f.Path); err != nil {
		return err
	}
	r.target = realPath(f.Path)
	old, err := writable(r.target)
	if err != nil {
		return err
	}
	r.draft = hiddenBeside(r.target)
	if err := create(r.draft, f.Data, old); err != nil || old == nil || !withBackup {
		return err
	}
	data, err := os.ReadFile(r.target)
	if err != nil {
		return err
	}
	r.backup = hiddenBeside(r.target)
	err = create(r.backup, data, old)
	_ = os.Chtimes(r.backup, old.ModTime(), old.ModTime()) // The content is what matters.
	return err
}

// undo puts back what was at the target. If it cannot, the backup stays, and the error names it.
func (r *replacement) undo() error {
	backup := r.backup
	if backup == "" {
		return os.Remove(r.target)
	}
	r.backup = ""
	if err := replaceFile(backup, r.target); err != nil {
		return fmt.Errorf("%s had been replaced already, and its old content is in %s: %w", r.target, backup, plainly(err))
	}
	return nil
}

func (r *replacement) cleanUp() {
	_ = os.Remove(r.draft) // It is gone already if all went well.
	_ = os.Remove(r.backup)
}

func hiddenBeside(path string) string { return filepath.Join(filepath.Dir(path), "."+rand.Text()) }

// writable returns the file at path, or nil if there is none, or why it must stay as it is.
// A rename needs only the right to change the folder, so the right to change the file is checked here.
func writable(path string) (fs.FileInfo, error) {
	old, _ := os.Stat(path) // Writing tells of any fault but its absence.
	switch {
	case old == nil:
		return nil, nil
	case !old.Mode().IsRegular():
		return nil, errors.New("it is not an ordinary file")
	case old.Mode().Perm()&0o222 == 0:
		// Version control sets this mark on purpose, so it holds for an administrator too.
		return nil, errors.New("it is read-only")
	}
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrPermission) {
		return nil, errors.New("it is read-only for this user")
	} else if err != nil {
		return nil, err
	}
	return old, f.Close()
}

// create writes a new file with the mode and owner of like, or with this user's usual ones if like is nil.
func create(path string, data []byte, like fs.FileInfo) error {
	mode := fs.FileMode(0o666) // The system takes the umask off.
	if like != nil {
		mode = 0o600
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if like != nil {
		copyOwner(f, like)
		_ = f.Chmod(like.Mode()) // Some shared drives have no modes; the file is whole either way.
	}
	_, err = f.Write(data)
	return cmp.Or(err, f.Sync(), f.Close())
}

// causeAt returns why the file at path could not be read or written.
func causeAt(path string, err error) error {
	if isInUse(err) {
		return &InUseError{path}
	}
	return plainly(err)
}

// plainly drops the operation and path from a system error, as the caller names the file.
func plainly(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err
	}
	return err
}
