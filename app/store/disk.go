package store

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

// MaxFileSize is the largest file that is read, in bytes.
const MaxFileSize = 32 << 20

// ReadFile returns the bytes of a file no larger than [MaxFileSize].
func ReadFile(path string) ([]byte, error) {
	data, err := readSome(path, MaxFileSize+1)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, plainly(err))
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

// WriteFile replaces the file at path, or behind the link at path, in one step.
// If it fails, the old file is as it was.
func WriteFile(path string, data []byte) error {
	if err := replace(path, data); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, plainly(err))
	}
	return nil
}

// Content is a file that is yet to be written.
type Content struct {
	Path string
	Data []byte
}

// WriteFiles is [WriteFile] for files that belong together. Each is written under
// another name first, so that a full disk or a read-only file leaves all as they were.
func WriteFiles(files []Content) error {
	targets, drafts := make([]string, len(files)), make([]string, len(files))
	defer func() {
		for _, draft := range drafts {
			_ = os.Remove(draft) // It is gone already if all went well.
		}
	}()
	for i, f := range files {
		target, mode, err := writable(f.Path)
		if err == nil {
			targets[i], drafts[i] = target, filepath.Join(filepath.Dir(target), "."+rand.Text())
			err = put(drafts[i], f.Data, mode)
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", f.Path, plainly(err))
		}
	}
	for i, f := range files {
		if err := atomic.ReplaceFile(drafts[i], targets[i]); err != nil {
			return fmt.Errorf("cannot write %s: %w", f.Path, lastCause(err))
		}
	}
	return nil
}

func replace(path string, data []byte) error {
	target, mode, err := writable(path)
	if err != nil {
		return err
	}
	return put(target, data, mode)
}

// writable returns the file behind path and the mode that it should have, or why it must stay as it is.
func writable(path string) (target string, mode fs.FileMode, err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	switch old, _ := os.Stat(path); {
	case old == nil: // Writing tells of any fault but its absence.
		return path, 0o644, nil
	case !old.Mode().IsRegular():
		return "", 0, errors.New("it is not an ordinary file")
	case old.Mode().Perm()&0o200 == 0:
		// Renaming would get round the mark, which version control sets on purpose.
		return "", 0, errors.New("it is read-only")
	default:
		return path, old.Mode(), nil
	}
}

func put(path string, data []byte, mode fs.FileMode) error {
	if err := atomic.WriteFile(path, bytes.NewReader(data)); err != nil {
		return lastCause(err)
	}
	_ = os.Chmod(path, mode) // Some shared drives have no modes; the file is whole either way.
	return nil
}

// lastCause trims an error of package atomic, which names a temporary file and does not wrap its cause.
func lastCause(err error) error {
	text := err.Error()
	return errors.New(strings.TrimSpace(text[strings.LastIndex(text, ": ")+1:]))
}

// plainly drops the operation and path from a system error, as the caller names the file.
func plainly(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
