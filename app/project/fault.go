package project

import (
	"fmt"
	"strings"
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
