package store

import (
	"bytes"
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

func replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	isNew := err != nil
	switch {
	case isNew:
	case !old.Mode().IsRegular():
		return errors.New("it is not an ordinary file")
	case old.Mode().Perm()&0o200 == 0:
		// Renaming would get round the mark, which version control sets on purpose.
		return errors.New("it is read-only")
	}
	if err := atomic.WriteFile(path, bytes.NewReader(data)); err != nil {
		// Its messages name a temporary file, and do not wrap their cause.
		text := err.Error()
		return errors.New(strings.TrimSpace(text[strings.LastIndex(text, ": ")+1:]))
	}
	if isNew {
		_ = os.Chmod(path, 0o644) // Some shared drives have no modes; the file is whole either way.
	}
	return nil
}

// plainly drops the operation and path from a system error, as the caller names the file.
func plainly(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
