package export

import (
	"cmp"
	"regexp"
	"strings"
)

// deviceName matches the names that Windows keeps for devices. An extension does not free them.
var deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(\.|$)`)

// FileName turns a title into a name that every system takes for a file. It is the same on all
// of them, as a file that is made on one system is often checked out on another.
func FileName(title string) string {
	return deviceName.ReplaceAllString(plainName(title), "${1}_$2")
}

// plainName returns a short form of title, without the marks that Windows forbids in a name.
func plainName(title string) string {
	const mostBytes = 120
	name := strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`<>:"/\|?*`, r) {
			return ' '
		}
		return r
	}, title)
	name = strings.TrimLeft(strings.Join(strings.Fields(name), " "), ". ")
	name = strings.ToValidUTF8(name[:min(len(name), mostBytes)], "")
	return cmp.Or(strings.TrimRight(name, ". "), "Untitled")
}
