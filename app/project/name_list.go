package project

import (
	"encoding/csv"
	"strings"
)

// nameSeparator stands between the names of a list that has to fit in one cell or field.
const nameSeparator = ';'

// JoinNames writes a list of names as one text. A name that has the separator
// in it, or begins with a double quote, is quoted as in a CSV file.
func JoinNames(names []string) string {
	written := make([]string, len(names))
	for i, name := range names {
		written[i] = name
		if strings.ContainsRune(name, nameSeparator) || strings.HasPrefix(name, `"`) {
			written[i] = `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
		}
	}
	return strings.Join(written, string(nameSeparator))
}

// SplitNames reads what [JoinNames] wrote, or what a designer typed in that manner or one to a line.
func SplitNames(text string) (names []string) {
	list := csv.NewReader(strings.NewReader(strings.TrimSpace(text)))
	list.Comma, list.LazyQuotes, list.TrimLeadingSpace, list.FieldsPerRecord = nameSeparator, true, true, -1
	lines, _ := list.ReadAll() // With these settings no text is refused.
	for _, line := range lines {
		for _, name := range line {
			if name = strings.TrimSpace(name); name != "" {
				names = append(names, name)
			}
		}
	}
	return names
}
