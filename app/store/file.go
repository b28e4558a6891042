package store

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"ballast/app/project"
	"ballast/assets"
)

// ErrChangedOnDisk means that saving would overwrite what someone else has written.
var ErrChangedOnDisk = errors.New("the file has been changed by another program since it was opened")

// File is a project's place on disk, and what was last seen there.
// The zero value is a project that has never been saved.
type File struct {
	Path string
	// Seen is the SHA-256 of the file when it was last read or written.
	Seen [sha256.Size]byte
}

// Open reads the project at path.
func Open(path string) (project.Project, File, error) {
	data, err := ReadFile(path)
	if err != nil {
		return project.Project{}, File{}, err
	}
	p, err := Decode(path, data)
	return anchored(p, path), File{path, sha256.Sum256(data)}, err
}

// OpenExample returns the built-in project with that name, and its file.
func OpenExample(name string) (project.Project, []byte, error) {
	data, err := assets.Example(strings.ToLower(name))
	if err != nil {
		return project.Project{}, nil, fmt.Errorf("there is no example called %q; there are %s", name, strings.Join(assets.ExampleNames(), ", "))
	}
	p, err := Decode(name+Extension, data)
	return p, data, err
}

// Save writes p back, unless the file has changed meanwhile: then it returns
// [ErrChangedOnDisk]. A file that already says the same is left as it was typed.
func (f File) Save(p project.Project) (File, error) {
	onDisk, err := ReadFile(f.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return SaveAs(f.Path, p)
	case err != nil:
		return File{}, err
	case sha256.Sum256(onDisk) != f.Seen:
		return File{}, ErrChangedOnDisk
	}
	if old, err := Decode(f.Path, onDisk); err == nil && bytes.Equal(Encode(anchored(old, f.Path)), Encode(p)) {
		return f, nil
	}
	return SaveAs(f.Path, p)
}

// SaveAs writes p to path, whatever is there.
func SaveAs(path string, p project.Project) (File, error) {
	data := Encode(portable(p, path))
	if len(data) > MaxFileSize {
		return File{}, fmt.Errorf("cannot write %s: at over %d MB it would not open again; delete some snapshots", path, MaxFileSize>>20)
	}
	if err := WriteFile(path, data); err != nil {
		return File{}, err
	}
	return File{path, sha256.Sum256(data)}, nil
}
