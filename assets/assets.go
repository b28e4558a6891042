// Package assets embeds the icon, the fonts, the example projects and the rule templates.
package assets

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Icon is the application's icon, as a PNG.
//
//go:embed icon.png
var Icon []byte

// Noto Sans, with the signs → − ≤ ≥ ≠ ∞ of Noto Sans Math, under the SIL Open Font License: see fonts/LICENSE.txt.
var (
	//go:embed fonts/NotoSans-Regular.ttf
	RegularFont []byte
	//go:embed fonts/NotoSans-Bold.ttf
	BoldFont []byte
)

//go:embed examples/*.ballast
var examples embed.FS

//go:embed templates/*.ballast
var templates embed.FS

// TemplateNames lists the rule templates, in the order in which they are offered.
var TemplateNames = []string{"simple", "role-playing", "tactics", "tabletop", "strategy", "arena", "shooter"}

// Template returns the file of a project that is a start for one genre: its rules, and a few classes.
func Template(name string) ([]byte, error) {
	return templates.ReadFile("templates/" + name + ".ballast")
}

// The example that introduces each tool.
const (
	FirstExample = "three-ships"
	CurveExample = "fire-volley"
	DuelExample  = "high-noon"
	TowerExample = "stadium"
	RoadExample  = "crossroads"
)

// ExampleNames lists the built-in projects in alphabetical order.
func ExampleNames() []string {
	files, _ := fs.Glob(examples, "examples/*.ballast") // The pattern is well formed.
	for i, file := range files {
		files[i] = strings.TrimSuffix(path.Base(file), ".ballast")
	}
	slices.Sort(files)
	return files
}

// Example returns the file of a built-in project.
func Example(name string) ([]byte, error) {
	return examples.ReadFile("examples/" + name + ".ballast")
}
