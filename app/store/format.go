// Package store keeps projects on disk: the TOML format, writes that never leave
// half a file, and the recovery copy that outlives a crash.
package store

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ballast/app/project"
)

// format is the version of the project file that this release writes.
const format = 1

// Extension ends the name of a project file.
const Extension = ".ballast"

// Error says where a project file is wrong, and why.
type Error struct {
	File  string
	Line  int // from 1; 0 if the fault is in no one line
	Cause error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Cause)
	}
	return fmt.Sprintf("%s, line %d: %v", e.File, e.Line, e.Cause)
}

func (e *Error) Unwrap() error { return e.Cause }

// Encode returns the file for p. The same project always gives the same bytes,
// and each number is on a line that holds little else.
func Encode(p project.Project) []byte {
	w := writer{out: new(bytes.Buffer)}
	w.number("format", format)
	writeDesign(w, p.Design)
	writeSheets(w, p.Sheets)
	writeReview(w, p.Review)
	return w.out.Bytes()
}

// Decode reads and validates a project. Any error is an [*Error] that names file.
func Decode(file string, data []byte) (project.Project, error) {
	text, err := asUTF8(data)
	if err != nil {
		return project.Project{}, &Error{file, bytes.Count(text, []byte("\n")) + 1, errors.New("this is not UTF-8 text; if it is a project, save it again as UTF-8")}
	}
	if hasTooManyKeys(text) {
		return project.Project{}, &Error{File: file, Cause: fmt.Errorf("this is no project: it has over %d different keys", mostKeys)}
	}
	var values map[string]any
	if err := toml.Unmarshal(text, &values); err != nil {
		return project.Project{}, syntaxError(file, text, err)
	}
	p, fault := readProject(newReader(values, text))
	if fault != nil {
		return project.Project{}, &Error{file, lineOf(text, fault.Path), fault}
	}
	return p, nil
}

// asUTF8 returns a file's text without a byte-order mark. With an error, it returns the text before the fault.
func asUTF8(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), data)
	return text, err
}

func readProject(top *reader) (project.Project, *project.Fault) {
	// A newer file has keys that are unknown here, so its format is judged before them.
	switch version := top.number("format", format); {
	case version > format:
		top.refuse("format", fmt.Errorf("%v is from a newer Ballast; this one reads format %d", version, format))
	case version != format:
		top.refuse("format", fmt.Errorf("must be %d, not %v", format, version))
	}
	if fault := top.faults.wrong; fault != nil {
		return project.Project{}, fault
	}
	p := project.Project{Design: readDesign(top), Sheets: readSheets(top), Review: readReview(top)}
	top.finish()
	fault := top.faults.first()
	if fault == nil {
		errors.As(p.Validate(), &fault)
	}
	return p, fault
}

func readDesign(r *reader) project.Design {
	return project.Design{
		Name:    r.text("name"),
		Notes:   r.text("notes"),
		Roster:  readRoster(r),
		Curves:  readCurves(r),
		Duels:   readDuels(r),
		Defence: readDefence(r),
	}
}

func writeDesign(w writer, d project.Design) {
	w.text("name", d.Name)
	w.text("notes", d.Notes)
	writeRoster(w, d.Roster)
	writeCurves(w, d.Curves)
	writeDuels(w, d.Duels)
	writeDefence(w, d.Defence)
}

// syntaxError quotes the line, since the parser's own words do not name the key.
func syntaxError(file string, text []byte, err error) error {
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	var syntax *toml.DecodeError
	if !errors.As(err, &syntax) {
		return &Error{File: file, Cause: errors.New(cause)}
	}
	line, _ := syntax.Position()
	if lines := bytes.Split(text, []byte("\n")); line >= 1 && line <= len(lines) {
		cause = fmt.Sprintf("cannot read %.80q: %s%s", bytes.TrimSpace(lines[line-1]), cause, typingHint(lines[line-1]))
	}
	return &Error{file, line, errors.New(cause)}
}

func typingHint(line []byte) string {
	_, value, _ := bytes.Cut(line, []byte("="))
	switch {
	case bytes.ContainsAny(value, "“”‘’"):
		return `; text needs straight quotes, as in "Cruiser"`
	case bytes.ContainsAny(value, `"'[{`):
		return ""
	case bytes.ContainsRune(value, '%'):
		return "; write a chance as a fraction, such as 0.85"
	case bytes.ContainsRune(value, ','):
		return "; write a number with a decimal point and no thousands mark, such as 1200.5"
	}
	return ""
}
