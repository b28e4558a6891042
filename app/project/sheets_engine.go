package project

import (
	"cmp"
	"errors"
	"slices"
)

// Engine is a game engine that files are written for. It is an index into [Engines].
type Engine int

// The engines.
const (
	Unreal Engine = iota
	Unity
	Godot
)

// Engines describes each Engine.
var Engines = []Choice{
	Unreal: {"unreal", "Unreal"},
	Unity:  {"unity", "Unity"},
	Godot:  {"godot", "Godot"},
}

// EngineExport says how one table is written for one engine.
type EngineExport struct {
	Engine Engine
	Table  string // "classes", "curves", "waves"…
	// File is as in a [Mapping]. Its extension gives the format.
	File string
	// Fields are in the order of their keys. A field that is not among them has
	// the engine's usual name, and is written if the project uses it.
	Fields []FieldName
	// OutOfPlay includes the classes that are not in play.
	OutOfPlay bool
}

// FieldName is what a game's code calls one of a table's fields.
type FieldName struct {
	Key string
	// Name is empty for a field that is left out.
	Name string
}

// Naming returns a copy of e in which the field has that name.
func (e EngineExport) Naming(field FieldName) EngineExport {
	e.Fields = append(slices.DeleteFunc(slices.Clone(e.Fields), func(f FieldName) bool { return f.Key == field.Key }), field)
	slices.SortFunc(e.Fields, func(a, b FieldName) int { return cmp.Compare(a.Key, b.Key) })
	return e
}

// RememberExport makes e the latest export.
func (s *Sheets) RememberExport(e EngineExport) {
	s.Exports = append(slices.DeleteFunc(s.Exports, e.isLike), e)
}

func (e EngineExport) isLike(other EngineExport) bool {
	return e.Engine == other.Engine && e.Table == other.Table
}

func (s *Sheets) validateExports() error {
	for i, e := range s.Exports {
		at := row("engine", i, "")
		err := at.fault("for", checkListed(Engines, int(e.Engine)))
		if slices.IndexFunc(s.Exports, e.isLike) != i {
			err = at.fault("what", errors.New("is there twice for this engine"))
		}
		for _, f := range e.Fields {
			err = cmp.Or(err, at.fault("fields."+f.Key, checkLine(f.Name)))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
