package export

import (
	"path/filepath"
	"strings"
)

// FileName makes a title safe to use as the name of a file on any system.
func FileName(title string) string {
	name := strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`<>:"/\|?*`, r) {
			return ' '
		}
		return r
	}, title)
	name = strings.Trim(strings.Join(strings.Fields(name), " "), ". ")
	name = strings.ToValidUTF8(name[:min(len(name), 120)], "")
	if !filepath.IsLocal(name) { // Empty, or a device on Windows.
		return "Untitled"
	}
	return name
}
