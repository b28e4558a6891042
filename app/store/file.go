package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"slices"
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
	// Commented is its text at that time, if it had comments. They go into whatever is saved next.
	Commented string
}

// Open reads the project at path.
func Open(path string) (project.Project, File, error) {
	data, err := ReadFile(path)
	if err != nil {
		return project.Project{}, File{}, err
	}
	p, err := decodeAt(path, data)
	if err != nil {
		return p, File{}, err
	}
	return p, fileOf(path, data), nil
}

// OpenExample returns the built-in example or template with that name, and its file.
func OpenExample(name string) (project.Project, []byte, error) {
	read := assets.Example
	if slices.Contains(assets.TemplateNames, strings.ToLower(name)) {
		read = assets.Template
	}
	data, err := read(strings.ToLower(name))
	if err != nil {
		known := slices.Concat(assets.ExampleNames(), assets.TemplateNames)
		return project.Project{}, nil, fmt.Errorf("there is no example called %q; there are %s", name, strings.Join(known, ", "))
	}
	p, err := Decode(name+Extension, data)
	return p, data, err
}

// Templates returns the rule templates, in the order of [assets.TemplateNames].
func Templates() []project.Design {
	templates := make([]project.Design, len(assets.TemplateNames))
	for i, name := range assets.TemplateNames {
		p, _, _ := OpenExample(name) // A test opens every one of them.
		templates[i] = p.Design
	}
	return templates
}

// Save writes p back, unless the file has changed meanwhile: then it returns
// [ErrChangedOnDisk]. A file that already says the same is left as it was typed.
func (f File) Save(p project.Project) (File, error) {
	onDisk, err := ReadFile(f.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return f.SaveAs(f.Path, p)
	case err != nil:
		return File{}, err
	case sha256.Sum256(onDisk) != f.Seen:
		return File{}, ErrChangedOnDisk
	}
	if old, err := decodeAt(f.Path, onDisk); err == nil && bytes.Equal(Encode(old), Encode(p)) {
		return f, nil
	}
	return f.SaveAs(f.Path, p)
}

// SaveAs writes p to path with the comments of f, whatever is there.
func (f File) SaveAs(path string, p project.Project) (File, error) {
	data, err := f.encodeFor(path, p)
	if err != nil {
		return File{}, err
	}
	if err := WriteFile(path, data); err != nil {
		return File{}, err
	}
	return fileOf(path, data), nil
}

// SaveCopy is [File.SaveAs] behind a guard. Nothing is lost with a mere copy of f, nor with a file
// that lacks only p's comments, so the guard lets those be replaced too.
func (f File) SaveCopy(ctx context.Context, path string, p project.Project, guard Guard) error {
	data, err := f.encodeFor(path, p)
	if err != nil {
		return err
	}
	guard.Sheets = p.Sheets
	guard.Resembles = func(old []byte, _ Content) bool {
		return sha256.Sum256(old) == f.Seen || bytes.Equal(old, encodeAt(path, p))
	}
	return guard.Write(ctx, Content{path, data})
}

// encodeFor returns the bytes that saving p to path would write.
func (f File) encodeFor(path string, p project.Project) ([]byte, error) {
	data := withComments(encodeAt(path, p), f.Commented)
	if len(data) > MaxFileSize {
		return nil, fmt.Errorf("cannot write %s: at over %d MB it would not open again; delete some snapshots", path, MaxFileSize>>20)
	}
	return data, nil
}

// fileOf describes a file that holds a valid project.
func fileOf(path string, data []byte) File {
	f := File{Path: path, Seen: sha256.Sum256(data)}
	if text, err := asUTF8(data); err == nil && len(commentSpans(string(text))) > 0 {
		f.Commented = string(text)
	}
	return f
}

// decodeAt and encodeAt take the ways to other files from the folder that the project is really in,
// whatever symbolic link it was reached by.
func decodeAt(path string, data []byte) (project.Project, error) {
	p, err := Decode(path, data)
	p = anchored(p, realPath(path))
	return relinked(p, path, func(_, link string) string { return asOnDisk(link) }), err
}

func encodeAt(path string, p project.Project) []byte {
	path = realPath(path)
	return Encode(portable(withNearestLinks(p, path), path))
}
