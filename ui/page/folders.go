package page

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"ballast/ui/form"
	"ballast/ui/look"
)

// entry is a file or folder that the chooser lists.
type entry struct {
	name     string
	isFolder bool
	changed  time.Time
}

func (e entry) item() form.Item {
	if e.isFolder {
		return form.Item{Title: e.name + string(filepath.Separator), Detail: "Folder", Dot: look.AccentPaint}
	}
	return form.Item{Title: e.name, Detail: e.changed.Format("2 Jan 2006, 15:04"), Dot: look.BorderPaint}
}

// readFolder lists the folders in folder, and then its files with one of the
// extensions. Hidden ones are left out, and links are followed.
func readFolder(folder string, extensions []string) ([]entry, error) {
	all, err := os.ReadDir(folder)
	var folders, files []entry
	for _, e := range all {
		info, err := os.Stat(filepath.Join(folder, e.Name()))
		switch {
		case err != nil || strings.HasPrefix(e.Name(), "."):
		case info.IsDir():
			folders = append(folders, entry{name: e.Name(), isFolder: true})
		case HasExtension(e.Name(), extensions):
			files = append(files, entry{name: e.Name(), changed: info.ModTime()})
		}
	}
	byName := func(a, b entry) int { return cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name)) }
	slices.SortFunc(folders, byName)
	slices.SortFunc(files, byName)
	return append(folders, files...), err
}

// HasExtension reports whether path ends in one of the lower-case extensions, in either case.
func HasExtension(path string, extensions []string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// Exists reports whether there is anything at path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func home() string {
	folder, _ := os.UserHomeDir() // Without one, the current folder will do.
	return cmp.Or(folder, ".")
}

// resolve returns the path that typed stands for in folder. ~ is the home folder.
func resolve(folder, typed string) string {
	switch {
	case typed == "~" || strings.HasPrefix(typed, "~/"):
		return filepath.Join(home(), typed[1:])
	case filepath.IsAbs(typed):
		return filepath.Clean(typed)
	}
	return filepath.Join(folder, typed)
}

// usualFolders lists those of the home folders and the drives that exist.
func usualFolders() (folders []string) {
	for _, name := range []string{"", "Desktop", "Documents", "Downloads"} {
		folders = append(folders, filepath.Join(home(), name))
	}
	if runtime.GOOS == "windows" {
		for drive := 'C'; drive <= 'Z'; drive++ {
			folders = append(folders, string(drive)+`:\`)
		}
	} else {
		folders = append(folders, "/Volumes", "/media", "/")
	}
	return slices.DeleteFunc(folders, func(folder string) bool { return !isFolder(folder) })
}
