// Package engine writes a design's tables in the forms that game engines import:
// plain numbers, one type to a field, and names that the game's code chooses.
package engine

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/sheet"
	"ballast/app/store"
	"ballast/solver"
)

// Format is one kind of file that an engine takes.
type Format struct {
	Engine    project.Engine
	Extension string
	// Label names it in a menu, and Use says in a sentence what to do with the file.
	Label, Use string
}

// Formats lists them all, each engine's usual one first.
var Formats = []Format{
	{project.Unreal, ".csv", "Unreal: CSV table", "Import it as a DataTable whose row structure has these fields, or curves as a CurveTable."},
	{project.Unreal, ".json", "Unreal: JSON table", "Import it as a DataTable whose row structure has these fields, or curves as a CurveTable."},
	{
		project.Unity, ".json", "Unity: JSON with its C# class",
		"The C# file is written beside it, or where Unity will compile it. Read the data with JsonUtility.FromJson.",
	},
	{project.Godot, ".json", "Godot: JSON", "Read it with JSON.parse_string. Every number arrives as a float."},
	{
		project.Godot, ".csv", "Godot: CSV with its keep file",
		"Read it with FileAccess.get_csv_line. The keep file beside it stops Godot from taking it for translations.",
	},
}

// FormatOf returns the index in [Formats] of an engine's file.
func FormatOf(engine project.Engine, path string) (int, error) {
	var known []string
	for i, f := range Formats {
		if f.Engine == engine && strings.EqualFold(filepath.Ext(path), f.Extension) {
			return i, nil
		} else if f.Engine == engine {
			known = append(known, f.Extension)
		}
	}
	return -1, fmt.Errorf("cannot write %s for %s: the name must end in %s", path, project.Engines[engine].Label, strings.Join(known, " or "))
}

// Output is the files of one export, the data first.
type Output struct {
	Files    []store.Content
	Warnings []string
	// LeftOut counts the classes that the table lacks because they are not in play.
	LeftOut int
}

// Render makes the files of an export whose data goes to path. It reads the
// scripts and import settings that the game has already, and writes nothing.
func Render(ctx context.Context, d project.Design, e project.EngineExport, path string, progress solver.Progress) (Output, error) {
	format, err := FormatOf(e.Engine, path)
	if err != nil {
		return Output{}, err
	}
	table, err := TableOf(d, e.Table)
	if err != nil {
		return Output{}, err
	}
	e.Table = table.Key
	fields := table.Fields(d, e)
	if err := table.CheckNames(e, fields); err != nil {
		return Output{}, err
	}
	if table.Key == towersKey {
		return renderTowers(ctx, d, e, path, progress)
	}
	shown := disclosed(d, e)
	if !table.has(shown) {
		return Output{}, fmt.Errorf("there are no %s in play; to export the others, tick “Classes that are not in play” or give --out-of-play", table.Key)
	}
	data := &records{}
	if err := table.fill(ctx, shown, data, progress); err != nil {
		return Output{}, err
	}
	if e.Engine == project.Unreal {
		if fields, err = data.suitUnreal(table, fields); err != nil {
			return Output{}, err
		}
	}
	data.keep(fields)
	isCSV, encode := Formats[format].Extension == ".csv", data.json
	if isCSV {
		encode = data.csv
	}
	content, err := encode(e)
	if err != nil {
		return Output{}, err
	}
	out := Output{Files: []store.Content{{Path: path, Data: content}}, Warnings: data.warnings}
	if table.Key == sheet.ClassKind {
		out.LeftOut = len(d.Classes) - len(shown.Classes)
	}
	switch {
	case e.Engine == project.Unity:
		script, err := unityScript(ctx, table, data.fields, path)
		if err != nil {
			return Output{}, err
		}
		out.Files = append(out.Files, script)
	case e.Engine == project.Godot && isCSV:
		out.Files = append(out.Files, godotImport(path))
	}
	return out, nil
}

// disclosed is the design as far as the export may show it. Notes need no hiding
// here, as they are a field, which is written only if it is chosen.
func disclosed(d project.Design, e project.EngineExport) project.Design {
	return d.Disclosed(project.Disclosure{Notes: true, OutOfPlay: e.OutOfPlay})
}

// Write saves all of the files or none, and returns their paths. It does not replace
// a script that it did not write, nor a keep file to which Godot has added.
func (o Output) Write(ctx context.Context, guard store.Guard) ([]string, error) {
	var paths []string
	var due []store.Content
	for _, f := range o.Files {
		paths = append(paths, f.Path)
		switch old, err := store.ReadFile(f.Path); {
		case err != nil: // Writing tells of any fault but its absence.
		case filepath.Ext(f.Path) == ".import" && strings.Contains(string(old), keepFile):
			continue
		case filepath.Ext(f.Path) == ".cs" && !strings.Contains(string(old), scriptMark):
			return nil, fmt.Errorf("cannot write %s: a script of that name is there, and Ballast did not write it; export to another folder", f.Path)
		}
		due = append(due, f)
	}
	if err := guard.Write(ctx, due...); err != nil {
		return nil, err
	}
	return paths, nil
}

// Tables lists those that the design has rows for.
func Tables(d project.Design) []*Table {
	return slices.DeleteFunc(slices.Clone(tables), func(t *Table) bool { return !t.has(d) })
}

// TableOf returns the design's table with that key, in the singular or plural, or its first if the key is empty.
func TableOf(d project.Design, key string) (*Table, error) {
	var keys []string
	for _, t := range Tables(d) {
		if key == "" || t.IsCalled(key) {
			return t, nil
		}
		keys = append(keys, t.Key)
	}
	return nil, fmt.Errorf("the project has no %s to export for an engine; it has %s", cmp.Or(key, "table"), cmp.Or(strings.Join(keys, ", "), "nothing"))
}
