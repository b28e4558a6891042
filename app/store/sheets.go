package store

import (
	"errors"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"ballast/app/project"
)

func readSheets(r *reader) project.Sheets {
	return project.Sheets{Mappings: readRows(r, "sheet", readMapping), Exports: readRows(r, "engine", readEngineExport)}
}

func writeSheets(w writer, s project.Sheets) {
	for _, m := range s.Mappings {
		writeMapping(w.row("sheet"), m)
	}
	for _, e := range s.Exports {
		row := w.row("engine")
		row.text("for", project.Engines[e.Engine].Key)
		row.text("what", e.Table)
		row.text("file", e.File)
		for _, f := range e.Fields {
			row.line("fields."+f.Key, quoted(f.Name))
		}
	}
}

func readMapping(r *reader) project.Mapping {
	r.require("kind")
	return project.Mapping{Kind: r.text("kind"), File: r.text("file"), Level: r.text("level"), Reading: project.Reading{
		Encoding: r.text("encoding"), Separator: r.text("separator"), Sheet: r.text("sheet"), Range: r.text("range"),
		Orientation: project.Orientation(r.choice("orientation", project.Orientations)),
		Decimal:     project.DecimalMark(r.choice("decimal", project.DecimalMarks)),
		Scale:       project.Scale(r.choice("scale", project.Scales)),
		Second:      r.flag("second", false), Only: r.texts("only"), Skip: r.texts("skip"),
		Columns: readRows(r, "column", func(c *reader) project.ColumnChoice {
			c.require("heading")
			return project.ColumnChoice{
				Heading: c.text("heading"), Key: c.text("meaning"),
				Scale: project.Scale(c.choice("scale", project.Scales)), Second: c.flag("second", false),
			}
		}),
	}}
}

func writeMapping(w writer, m project.Mapping) {
	w.text("kind", m.Kind)
	w.text("file", m.File)
	w.text("level", m.Level)
	w.text("encoding", m.Encoding)
	w.text("separator", m.Separator)
	w.text("sheet", m.Sheet)
	w.text("range", m.Range)
	w.unlessGuessed("orientation", project.Orientations, int(m.Orientation))
	w.unlessGuessed("decimal", project.DecimalMarks, int(m.Decimal))
	w.unlessGuessed("scale", project.Scales, int(m.Scale))
	w.flag("second", m.Second, false)
	w.texts("only", m.Only)
	w.texts("skip", m.Skip)
	for _, c := range m.Columns {
		column := w.row("column")
		column.line("heading", quoted(c.Heading))
		column.text("meaning", c.Key)
		column.unlessGuessed("scale", project.Scales, int(c.Scale))
		column.flag("second", c.Second, false)
	}
}

// unlessGuessed writes any choice but the first, which leaves the matter to be guessed.
func (w writer) unlessGuessed(key string, choices []project.Choice, chosen int) {
	if chosen > 0 {
		w.text(key, choices[chosen].Key)
	}
}

var fieldKey = regexp.MustCompile(`^[a-z0-9_]+$`)

func readEngineExport(r *reader) project.EngineExport {
	r.require("for", "what")
	e := project.EngineExport{Engine: project.Engine(r.choice("for", project.Engines)), Table: r.text("what"), File: r.text("file")}
	r.table("fields", func(t *reader) {
		for _, key := range slices.Sorted(maps.Keys(t.values)) {
			if !fieldKey.MatchString(key) {
				t.refuse(key, errors.New("is not a field's key, such as crit_chance"))
			}
			e.Fields = append(e.Fields, project.FieldName{Key: key, Name: t.text(key)})
		}
	})
	return e
}

// Link returns what a project at projectPath should remember of another file:
// the way there from its own folder, so that the two can move together. A
// project that has no path yet gets the whole one.
func Link(projectPath, file string) string {
	if whole, err := filepath.Abs(file); err == nil {
		file = whole
	}
	if folder, err := filepath.Abs(filepath.Dir(projectPath)); err == nil && projectPath != "" {
		if way, err := filepath.Rel(folder, file); err == nil {
			file = way
		}
	}
	return strings.ToValidUTF8(filepath.ToSlash(file), "\uFFFD")
}

// Follow returns the path that a [Link] leads to.
func Follow(projectPath, link string) string {
	if path := filepath.FromSlash(link); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(projectPath), filepath.FromSlash(link))
}

// Relink keeps a project's links leading to the same files when it is saved from
// one path to another. p must be the caller's to change.
func Relink(p *project.Project, from, to string) {
	relink := func(link *string) {
		if *link != "" {
			*link = Link(to, Follow(from, *link))
		}
	}
	for i := range p.Sheets.Mappings {
		relink(&p.Sheets.Mappings[i].File)
	}
	for i := range p.Sheets.Exports {
		relink(&p.Sheets.Exports[i].File)
	}
}
