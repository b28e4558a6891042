package export

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/store"
)

// Guard returns what writes every export, those for engines too. Any export may replace an earlier one.
func Guard(sheets project.Sheets, consent store.Consent) store.Guard {
	return store.Guard{Consent: consent, Sheets: sheets, Origin: "export", Resembles: resemblesExport}
}

// marks match what Ballast puts in every file of a kind.
var marks = map[string]*regexp.Regexp{
	".pdf":  regexp.MustCompile(`/Creator \(..\x00B\x00a\x00l\x00l\x00a\x00s\x00t\)`),
	".html": regexp.MustCompile(`<meta name="generator" content="Ballast">`),
	".svg":  regexp.MustCompile(`^<svg [^>]* role="img" font-family="'Noto Sans', 'Segoe UI'`),
	".png":  regexp.MustCompile(`(?s)^.PNG.{8}IHDR.{8,17}\x00\x00\x{FFFD}\x00IDAT`), // The pixels come first, 32 KB at a time.
	".md":   regexp.MustCompile(`^# .*: patch notes\n`),
}

// resemblesExport reports whether old looks like an export that no other program has saved since.
func resemblesExport(old []byte, next store.Content) bool {
	switch extension := Extension(next.Path); extension {
	case ".xlsx":
		return isOwnWorkbook(old)
	case ".csv":
		return isOwnCSV(old, next.Data)
	case ".json":
		keys := firstKeys(old)
		return len(keys) > 0 && slices.Equal(keys, firstKeys(next.Data))
	case ".cs", ".import":
		return true // Package engine knows its own scripts, and keeps what Godot has added.
	default:
		return marks[extension] != nil && marks[extension].Match(old)
	}
}

// keyedHeading matches the start of writeCSV's files. A spreadsheet that writes the byte-order mark
// also ends its lines with a carriage return.
var keyedHeading = regexp.MustCompile(`^` + byteOrderMark + `([a-z0-9_]+(,[a-z0-9_]+)+|class,[^\r\n]+)\n`)

// isOwnCSV goes by the headings. Those for an engine are such as a designer might type, so such a
// file must have both the headings and the row names of the new one.
func isOwnCSV(old, next []byte) bool {
	return keyedHeading.Match(old) || slices.Equal(outline(old), outline(next))
}

// outline lists the first line of a CSV file, and the first cell of each other line.
func outline(text []byte) (parts []string) {
	for line := range strings.Lines(string(text)) {
		if len(parts) > 0 {
			line, _, _ = strings.Cut(line, ",")
		}
		parts = append(parts, line)
	}
	return parts
}

var indentedKey = regexp.MustCompile(`(?m)^\s*"[^"]*":`)

// firstKeys lists the keys of a JSON file, with their indents, up to the end of its first row.
func firstKeys(text []byte) []string {
	start, _, _ := bytes.Cut(text, []byte("}"))
	return indentedKey.FindAllString(string(start), -1)
}

// isOwnWorkbook reads the workbook's properties. A spreadsheet keeps the creator, but names itself as the application.
func isOwnWorkbook(data []byte) bool {
	book, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return false
	}
	says := func(part, text string) bool {
		content, _ := fs.ReadFile(book, part) // A part that is missing says nothing.
		return bytes.Contains(content, []byte(text))
	}
	return says("docProps/core.xml", ">Ballast</dc:creator>") && says("docProps/app.xml", ">Go Excelize</Application>")
}
