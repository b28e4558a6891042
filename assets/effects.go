package assets

import (
	"embed"
	"io/fs"
)

//go:embed effects/*.ballast
var effects embed.FS

// Effects returns the files of the gallery of effects, in the order of their names.
func Effects() (files [][]byte) {
	names, _ := fs.Glob(effects, "effects/*.ballast") // The pattern is well formed.
	for _, name := range names {
		file, _ := effects.ReadFile(name) // It has just been listed.
		files = append(files, file)
	}
	return files
}
