package store

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ballast/app/project"
)

// A baseline is stored as small tables, one for each set of keys, so that a row
// takes one short line: its identity, and then its values.

func readBaseline(r *reader) project.Baseline {
	r.require("kind", "file")
	b := project.Baseline{
		Kind: r.text("kind"), File: r.text("file"), Level: r.text("level"),
		Read: readValueTables(r, "read"), Copied: readValueTables(r, "copied"),
	}
	r.table("headings", func(t *reader) {
		for _, f := range project.ClassFields {
			b.Headings.Set(project.Stat(f.Key), t.text(f.Key))
		}
	})
	return b
}

func writeBaseline(w writer, b project.Baseline) {
	w.line("kind", quoted(b.Kind))
	w.line("file", quoted(b.File))
	w.text("level", b.Level)
	for stat, heading := range b.Headings.All() {
		w.text("headings."+string(stat), heading)
	}
	writeValueTables(w, "read", b.Read)
	writeValueTables(w, "copied", b.Copied)
}

func readValueTables(r *reader, key string) map[string]project.Values {
	const want = `a list of rows, each with a name and then a value for each key, such as [["Knight", 100, 12]]`
	var rows map[string]project.Values
	readRows(r, key, func(table *reader) struct{} {
		keys := table.texts("keys")
		for _, item := range table.list("rows", want) {
			cells, ok := valueTexts(item)
			if !ok || len(cells) != 1+len(keys) {
				table.refuse("rows", errors.New("must be "+want))
				break
			}
			values := make(project.Values, len(keys))
			for i, key := range keys {
				values[key] = cells[1+i]
			}
			if rows == nil {
				rows = map[string]project.Values{}
			}
			rows[cells[0]] = values
		}
		return struct{}{}
	})
	return rows
}

// valueTexts reads a list of texts and numbers.
func valueTexts(item any) (texts []string, ok bool) {
	cells, ok := item.([]any)
	for _, cell := range cells {
		switch v := cell.(type) {
		case string:
			texts = append(texts, v)
		case int64:
			texts = append(texts, strconv.FormatInt(v, 10))
		case float64:
			texts = append(texts, numberText(v))
		default:
			return nil, false
		}
	}
	return texts, ok
}

func writeValueTables(w writer, key string, rows map[string]project.Values) {
	var keySets [][]string
	var lines [][]string // indexed like keySets
	for _, identity := range slices.Sorted(maps.Keys(rows)) {
		keys := slices.Sorted(maps.Keys(rows[identity]))
		table := slices.IndexFunc(keySets, func(set []string) bool { return slices.Equal(set, keys) })
		if table < 0 {
			table = len(keySets)
			keySets, lines = append(keySets, keys), append(lines, nil)
		}
		cells := []string{quoted(identity)}
		for _, key := range keys {
			cells = append(cells, numberOrQuoted(rows[identity][key]))
		}
		lines[table] = append(lines[table], "  ["+strings.Join(cells, ", ")+"],\n")
	}
	for i, keys := range keySets {
		table := w.row(key)
		table.texts("keys", keys)
		table.line("rows", "[\n"+strings.Join(lines[i], "")+"]")
	}
}

// plainNumber matches numbers that are short enough to be read back as the same text.
var plainNumber = regexp.MustCompile(`^(0|-?[1-9]\d{0,8}|-?(0|[1-9]\d{0,8})\.\d{0,5}[1-9])$`)

func numberOrQuoted(value string) string {
	if plainNumber.MatchString(value) {
		return value
	}
	return quoted(value)
}
