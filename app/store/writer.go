package store

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"ballast/app/project"
)

// writer lays a project out as a person would type it. The TOML library's
// encoder cannot: it writes 200 as 200.0 and has no dotted keys.
type writer struct {
	out *bytes.Buffer
	// parent heads the names of tables inside another, with a final dot: "level."
	parent string
}

// line writes a value that is already TOML.
func (w writer) line(key, value string) { fmt.Fprintf(w.out, "%s = %s\n", key, value) }

// table starts [key], and returns the writer for what is inside it.
func (w writer) table(key string) writer {
	fmt.Fprintf(w.out, "\n[%s%s]\n", w.parent, key)
	return writer{w.out, w.parent + key + "."}
}

// row starts [[key]], and returns the writer for what is inside it.
func (w writer) row(key string) writer {
	fmt.Fprintf(w.out, "\n[[%s%s]]\n", w.parent, key)
	return writer{w.out, w.parent + key + "."}
}

func (w writer) number(key string, v float64) { w.line(key, numberText(v)) }

// text writes nothing for an empty text.
func (w writer) text(key, text string) {
	if text != "" {
		w.line(key, quoted(text))
	}
}

// flag writes nothing for the usual value.
func (w writer) flag(key string, value, usual bool) {
	if value != usual {
		w.line(key, strconv.FormatBool(value))
	}
}

// texts writes nothing for an empty list.
func (w writer) texts(key string, texts []string) {
	if len(texts) == 0 {
		return
	}
	items := make([]string, len(texts))
	for i, text := range texts {
		items[i] = quoted(text)
	}
	w.line(key, "["+strings.Join(items, ", ")+"]")
}

// limits writes nothing for no limits.
func (w writer) limits(key string, l project.Limits) {
	if l.IsSet() {
		w.line(key, fmt.Sprintf("{ min = %s, max = %s, step = %s }", numberText(l.Min), numberText(l.Max), numberText(l.Step)))
	}
}

// writeFields writes the fields that are required or not at their default.
func writeFields[T any](w writer, fields []project.Field[T], row T) {
	for _, f := range fields {
		if v := *f.Ref(&row); f.Required || v != f.Default {
			w.number(f.Key, v)
		}
	}
}

var bareKey = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

// keyText writes a key of the designer's own, which may be in a script that TOML wants in quotes.
func keyText(key string) string {
	if bareKey.MatchString(key) {
		return key
	}
	return quoted(key)
}

// numberText is the shortest text that reads back as exactly v.
func numberText(v float64) string { return strconv.FormatFloat(v+0, 'f', -1, 64) }

// quoted returns a TOML basic string.
func quoted(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case unicode.IsControl(r):
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}
