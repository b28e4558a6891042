package project

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Limits on what the designer types, in characters.
const (
	MaxName  = 120
	MaxNotes = 10_000
)

// Fault is the reason why a project is not valid.
type Fault struct {
	// Path leads to the key in the project file, with rows counted from 0: "class.1.hp".
	Path string
	// Place names the row for a designer: `class "Cruiser"`.
	Place string
	Key   string
	// Cause reads on from the key: "must be from 0% to 100%, not 150%".
	Cause error
}

func (f *Fault) Error() string {
	text := strings.TrimSpace(f.Key + " " + f.Cause.Error())
	if f.Place == "" {
		return text
	}
	return f.Place + ": " + text
}

func (f *Fault) Unwrap() error { return f.Cause }

// place is a table of the project file that is being validated.
type place struct {
	parent *place
	kind   string // its key in the file: "class"
	index  int    // -1 for a table that is not a row of a list
	name   string // if it has one
}

func section(kind string) place { return place{kind: kind, index: -1} }

func row(kind string, index int, name string) place {
	return place{kind: kind, index: index, name: name}
}

func (p place) path() string {
	path := p.kind
	if p.index >= 0 {
		path += fmt.Sprint(".", p.index)
	}
	if p.parent != nil {
		return p.parent.path() + "." + path
	}
	return path
}

func (p place) String() string {
	text := p.kind
	switch {
	case p.name != "":
		text += fmt.Sprintf(" %q", p.name)
	case p.index >= 0:
		text += fmt.Sprint(" ", p.index+1)
	}
	if p.parent != nil {
		return p.parent.String() + ", " + text
	}
	return text
}

// fault blames the key for cause, or returns nil if cause is nil.
func (p place) fault(key string, cause error) error {
	if cause == nil {
		return nil
	}
	return &Fault{Path: strings.Trim(p.path()+"."+key, "."), Place: p.String(), Key: key, Cause: cause}
}

func checkFields[T any](at place, fields []Field[T], value *T) error {
	for i := range fields {
		if err := fields[i].Check(*fields[i].Ref(value)); err != nil {
			return at.fault(fields[i].Key, err)
		}
	}
	return nil
}

// checkRows refuses too many rows, and a name that is bad or repeated.
func checkRows[T any](kind string, rows []T, most int, name func(T) string) error {
	if err := checkCount(kind, len(rows), most); err != nil {
		return err
	}
	seen := make(map[string]bool, len(rows))
	for i, r := range rows {
		text := name(r)
		err := checkLine(text)
		switch {
		case strings.TrimSpace(text) == "":
			err = errors.New("must not be empty")
		case seen[text]:
			err = fmt.Errorf("%q is used twice", text)
		}
		if err != nil {
			return row(kind, i, "").fault("name", err)
		}
		seen[text] = true
	}
	return nil
}

func checkCount(kind string, count, most int) error {
	if count > most {
		return row(kind, most, "").fault("", fmt.Errorf("is past the limit of %d", most))
	}
	return nil
}

// checkLine accepts one short line of text, or none.
func checkLine(text string) error {
	if strings.ContainsFunc(text, unicode.IsControl) {
		return errors.New("must be one line of text")
	}
	return checkLength(text, MaxName)
}

func checkLength(text string, most int) error {
	if !utf8.ValidString(text) {
		return errors.New("is not valid text")
	}
	if utf8.RuneCountInString(text) > most {
		return fmt.Errorf("must not be longer than %d characters", most)
	}
	return nil
}

// noSuch is the cause for a name that refers to no row of that kind.
func noSuch(kind, name string, known []string) error {
	if len(known) == 0 {
		return fmt.Errorf("%q is no %s of this project", name, kind)
	}
	return fmt.Errorf("%q is no %s of this project; the nearest is %q", name, kind, Nearest(name, known))
}

// Nearest returns the known word that is spelt most like word, or "" if none is known.
func Nearest(word string, known []string) string {
	word = strings.ToLower(word[:min(len(word), 4*MaxName)])
	nearest, least := "", 0
	for i, k := range known {
		if d := levenshtein.ComputeDistance(word, strings.ToLower(k)); i == 0 || d < least {
			nearest, least = k, d
		}
	}
	return nearest
}
