package grid

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Encodings lists the usual encodings, for a picker. [Open] takes any name that a web browser knows.
var Encodings = []string{
	"utf-8", "windows-1252", "windows-1250", "windows-1251", "windows-1254", "macintosh",
	"shift_jis", "gbk", "big5", "euc-kr", "utf-16le", "utf-16be",
}

// decoded is a file's text, without its byte order mark.
type decoded struct {
	string
	encoding encoding.Encoding // as chosen; a byte order mark overrides it
}

func decode(data []byte, name string) (decoded, error) {
	chosen := encoding.Nop
	if name != "" {
		var err error
		if chosen, err = htmlindex.Get(name); err != nil {
			return decoded{}, &Error{Fault: WrongEncoding, Text: fmt.Sprintf("%q is not an encoding; the usual ones are %s", name, strings.Join(Encodings, ", "))}
		}
		if chosen == unicode.UTF8 {
			chosen = encoding.Nop // Bad bytes are to be named, not replaced.
		}
	}
	raw, _, err := transform.Bytes(unicode.BOMOverride(chosen.NewDecoder()), data)
	if err != nil {
		return decoded{}, &Error{Fault: WrongEncoding, Text: "the text cannot be decoded: " + err.Error()}
	}
	text := string(raw)
	for i, r := range text {
		if r == 0 || r == utf8.RuneError && (chosen != encoding.Nop || !strings.HasPrefix(text[i:], "\uFFFD")) {
			if chosen == encoding.Nop {
				name = "UTF-8"
			}
			return decoded{}, &Error{WrongEncoding, lineAt(text, i), fmt.Sprintf(
				"this is not %s text; choose the file's encoding (often windows-1252), or save it as \"CSV UTF-8\"", name)}
		}
	}
	return decoded{text, chosen}, nil
}

func lineAt(text string, offset int) string {
	before := text[:min(offset, len(text))]
	return fmt.Sprint("line ", 1+max(strings.Count(before, "\n"), strings.Count(before, "\r")))
}

// span is where a cell is in the text, its quotes included.
type span struct{ start, end int }

// patch puts new text in the place of a span.
type patch struct {
	span
	text string
}

// splice applies patches and encodes the result as the original was.
func (d decoded) splice(original []byte, patches []patch) ([]byte, error) {
	slices.SortStableFunc(patches, func(a, b patch) int { return a.start - b.start })
	var text strings.Builder
	done := 0
	for _, p := range patches {
		text.WriteString(d.string[done:p.start])
		text.WriteString(p.text)
		done = p.end
	}
	text.WriteString(d.string[done:])

	saved := d.encoding
	switch {
	case bytes.HasPrefix(original, []byte("\xEF\xBB\xBF")):
		saved = unicode.UTF8BOM
	case bytes.HasPrefix(original, []byte("\xFF\xFE")):
		saved = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(original, []byte("\xFE\xFF")):
		saved = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	data, err := saved.NewEncoder().Bytes([]byte(text.String()))
	if err != nil {
		return nil, &Error{Fault: WrongEncoding, Text: "the file's encoding lacks a letter of the new text; save the sheet as \"CSV UTF-8\" first"}
	}
	return data, nil
}
