package store

import (
	"maps"
	"path/filepath"
	"slices"

	"ballast/app/project"
)

func readSheets(r *reader) project.Sheets {
	return project.Sheets{
		Mappings:  readRows(r, "sheet", readMapping),
		Exports:   readRows(r, "engine", readEngineExport),
		Baselines: readRows(r, "baseline", readBaseline),
		Pictures:  readRows(r, "picture", readPicture),
	}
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
		row.flag("out_of_play", e.OutOfPlay, false)
		for _, f := range e.Fields {
			row.line("fields."+keyText(f.Key), quoted(f.Name))
		}
	}
	for _, picture := range s.Pictures {
		row := w.row("picture")
		row.text("level", picture.Level)
		row.text("file", picture.File)
	}
	for _, b := range s.Baselines {
		writeBaseline(w.row("baseline"), b)
	}
}

func readPicture(r *reader) project.Picture {
	return project.Picture{Level: r.text("level"), File: r.text("file")}
}

func readMapping(r *reader) project.Mapping {
	r.require("kind")
	return project.Mapping{Kind: r.text("kind"), File: r.text("file"), Level: r.text("level"), Reading: project.Reading{
		Encoding: r.text("encoding"), Separator: r.text("separator"), Sheet: r.text("sheet"), Range: r.text("range"),
		Orientation: project.Orientation(r.choice("orientation", project.Orientations)),
		Decimal:     project.DecimalMark(r.choice("decimal", project.DecimalMarks)),
		Scale:       project.Scale(r.choice("scale", project.Scales)),
		Second:      r.flag("second", false), Only: r.texts("only"), Skip: r.texts("skip"),
		Tile: r.number("tile", 0), Fills: readFills(r),
		Columns: readRows(r, "column", func(c *reader) project.ColumnChoice {
			c.require("heading")
			return project.ColumnChoice{
				Heading: c.text("heading"), Key: c.text("meaning"),
				Scale: project.Scale(c.choice("scale", project.Scales)), Second: c.flag("second", false),
			}
		}),
	}}
}

func readFills(r *reader) (fills []project.Fill) {
	r.table("fill", func(t *reader) {
		for _, key := range t.keysInOrder() {
			fills = append(fills, project.Fill{Key: key, Value: t.number(key, 0)})
		}
	})
	return fills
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
	if m.Tile != 0 {
		w.number("tile", m.Tile)
	}
	for _, fill := range m.Fills {
		w.number("fill."+keyText(fill.Key), fill.Value)
	}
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

func readEngineExport(r *reader) project.EngineExport {
	r.require("for", "what")
	e := project.EngineExport{Engine: project.Engine(r.choice("for", project.Engines)), Table: r.text("what"), File: r.text("file")}
	e.OutOfPlay = r.flag("out_of_play", false)
	r.table("fields", func(t *reader) {
		for _, key := range slices.Sorted(maps.Keys(t.values)) {
			e.Fields = append(e.Fields, project.FieldName{Key: key, Name: t.text(key)})
		}
	})
	return e
}

// A project's file gives the way to each sheet and engine file from its own
// folder, so that they can move together. An open project holds whole paths,
// so that it can be saved anywhere.

// anchored returns p, as read from path, with whole paths.
func anchored(p project.Project, path string) project.Project {
	return relinked(p, path, func(folder, link string) string {
		if link = filepath.FromSlash(link); filepath.IsAbs(link) {
			return link
		}
		return filepath.Join(folder, link)
	})
}

// portable returns p as it is to be written to path.
func portable(p project.Project, path string) project.Project {
	return relinked(p, path, func(folder, link string) string {
		link, _ = filepath.Abs(link) // With no working folder, nothing could have been opened.
		if way, err := filepath.Rel(folder, link); err == nil {
			link = way
		}
		return filepath.ToSlash(link)
	})
}

func relinked(p project.Project, path string, relink func(folder, link string) string) project.Project {
	folder, _ := filepath.Abs(filepath.Dir(path)) // As above.
	s := &p.Sheets
	s.Mappings, s.Exports, s.Pictures = slices.Clone(s.Mappings), slices.Clone(s.Exports), slices.Clone(s.Pictures)
	change := func(link *string) {
		if *link != "" {
			*link = relink(folder, *link)
		}
	}
	for i := range s.Mappings {
		change(&s.Mappings[i].File)
	}
	for i := range s.Exports {
		change(&s.Exports[i].File)
	}
	for i := range s.Pictures {
		change(&s.Pictures[i].File)
	}
	return p
}
