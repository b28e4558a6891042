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

// splice applies patches to the original bytes. Only their text is encoded: some
// encodings have two codes for one letter, so encoding the rest again could change it.
func (d decoded) splice(original []byte, patches []patch) ([]byte, error) {
	saved, markSize := d.encoding, 0
	switch {
	case bytes.HasPrefix(original, []byte("\xEF\xBB\xBF")):
		saved, markSize = encoding.Nop, 3
	case bytes.HasPrefix(original, []byte("\xFF\xFE")):
		saved, markSize = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), 2
	case bytes.HasPrefix(original, []byte("\xFE\xFF")):
		saved, markSize = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), 2
	}
	data, rest := bytes.Clone(original[:markSize]), original[markSize:]
	decoder := saved.NewDecoder()
	// take cuts off the bytes that stand for so many bytes of the decoded text.
	take := func(size int) []byte {
		_, used, _ := decoder.Transform(make([]byte, size), rest, true) // It stops when there is no more room.
		taken := rest[:used]
		rest = rest[used:]
		return taken
	}

	slices.SortStableFunc(patches, func(a, b patch) int { return a.start - b.start })
	var wanted strings.Builder
	done := 0
	for _, p := range patches {
		encoded, err := saved.NewEncoder().String(p.text)
		if err != nil {
			return nil, errCannotEncode
		}
		data = append(append(data, take(p.start-done)...), encoded...)
		take(p.end - p.start)
		wanted.WriteString(d.string[done:p.start] + p.text)
		done = p.end
	}
	data = append(data, rest...)

	// In an encoding that switches between alphabets, such as ISO-2022-JP, a patch can change what follows it.
	if got, err := saved.NewDecoder().Bytes(data[markSize:]); err != nil || string(got) != wanted.String()+d.string[done:] {
		return nil, errCannotEncode
	}
	return data, nil
}

var errCannotEncode = &Error{Fault: WrongEncoding,
	Text: "the new text cannot be written in the file's encoding; save the sheet as \"CSV UTF-8\" first"}
