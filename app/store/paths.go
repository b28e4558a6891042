package store

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"ballast/app/project"
)

// mostLinks ends the walk along symbolic links that form a ring.
const mostLinks = 40

// realPath returns the whole path of a file, with no symbolic link in it. The file need not exist.
func realPath(path string) string {
	for range mostLinks {
		path = inRealFolder(path)
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(next) {
			next = filepath.Dir(path) + string(filepath.Separator) + next // Join would misread ".." after a link.
		}
		path = next
	}
	return path
}

// inRealFolder is [realPath] for the folders on the way. The file itself may still be a link.
func inRealFolder(path string) string {
	folder, name := filepath.Split(path)
	folder, err := filepath.EvalSymlinks(folder + ".")
	if err != nil {
		whole, _ := filepath.Abs(path) // With no working folder, nothing could have been opened.
		return whole
	}
	if filepath.IsLocal(folder) || strings.HasPrefix(folder, "..") {
		working, _ := os.Getwd() // As above.
		if resolved, err := filepath.EvalSymlinks(working); err == nil {
			folder = filepath.Join(resolved, folder)
		}
	}
	whole, _ := filepath.Abs(filepath.Join(folder, name)) // As above.
	return whole
}

// asOnDisk finds a file whose name is not UTF-8. A project file can hold such a name only with
// a replacement mark for each byte that is no letter.
func asOnDisk(path string) string {
	folder := filepath.Dir(path)
	if !strings.ContainsRune(path, utf8.RuneError) || folder == path {
		return path
	}
	folder, name := asOnDisk(folder), filepath.Base(path)
	entries, _ := os.ReadDir(folder) // Reading the file tells of any fault.
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return string([]rune(e.Name())) != name })
	if len(entries) == 1 { // Of two that fit, either might be the wrong one.
		name = entries[0].Name()
	}
	return filepath.Join(folder, name)
}

// SameFile reports whether two paths lead to one file, which need not exist.
func SameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	return realPath(a) == realPath(b)
}

// IsSource reports whether path is one of the sheets that a project reads from.
func IsSource(sheets project.Sheets, path string) bool {
	return slices.ContainsFunc(sheets.Mappings, func(m project.Mapping) bool {
		return m.File != "" && SameFile(m.File, path)
	})
}

// FreePath returns path with a word added to its name, and a number too if that is taken: "units export 2.csv".
func FreePath(path, word string, taken func(path string) bool) string {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension) + " " + word
	path = stem + extension
	for n := 2; taken(path); n++ {
		path = fmt.Sprint(stem, " ", n, extension)
	}
	return path
}

// withNearestLinks returns p with each sheet and engine file named by the way that climbs out of
// the fewest folders from the project at path: through the symbolic links on it, or round them.
func withNearestLinks(p project.Project, path string) project.Project {
	return relinked(p, path, func(folder, link string) string {
		climbs := func(link string) int {
			way, _ := filepath.Rel(folder, link) // On another drive, either way will do.
			return strings.Count(filepath.ToSlash(way), "../")
		}
		resolved := inRealFolder(link)
		if whole, err := filepath.Abs(link); err == nil && SameFile(whole, resolved) && climbs(whole) <= climbs(resolved) {
			return whole
		}
		return resolved
	})
}
