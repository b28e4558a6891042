package engine

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ballast/app/project"
)

// Field is one column of a table.
type Field struct {
	Key, Label string
	// Name is what the file calls it, if it is Written.
	Name    string
	Written bool
	// Fixed is set if the engine gives no choice of name.
	Fixed bool

	kind kind
	// rowOf is the key of the table whose rows the field names, if it names any.
	rowOf string
}

// kind is the type of all a field's values, as C# spells it.
type kind string

const (
	text   kind = "string"
	number kind = "float"
	whole  kind = "int"
	yesNo  kind = "bool"
)

// nameKey is the key of the field that names a row.
const nameKey = "name"

func field(k kind, key, label string) Field {
	return Field{Key: key, Label: label, Written: true, kind: k}
}

// reference is a field that names a row of the table with the key rowOf.
func reference(key, label, rowOf string) Field {
	f := field(text, key, label)
	f.rowOf = rowOf
	return f
}

// onlyIf leaves a field out, until it is asked for, unless the project uses it.
func (f Field) onlyIf(used bool) Field {
	f.Written = used
	return f
}

func numberFields[T any](of []project.Field[T]) (fields []Field) {
	for _, f := range of {
		k := number
		if f.Whole {
			k = whole
		}
		fields = append(fields, field(k, f.Key, f.Label))
	}
	return fields
}

// Fields lists all that the table can have, named as the export chooses or as is usual in its engine.
func (t *Table) Fields(d project.Design, e project.EngineExport) []Field {
	if t.Key == towersKey {
		return towerFields(d, e)
	}
	fields := t.fields(disclosed(d, e))
	for i := range fields {
		f := &fields[i]
		f.Name = usualName(e.Engine, f.Key)
		f.Fixed = e.Engine == project.Unreal && (f.Key == nameKey || t.Key == curvesKey)
		isChoiceFor := func(chosen project.FieldName) bool { return chosen.Key == f.Key }
		if k := slices.IndexFunc(e.Fields, isChoiceFor); k >= 0 && !f.Fixed {
			if f.Written = e.Fields[k].Name != ""; f.Written {
				f.Name = e.Fields[k].Name
			}
		}
	}
	return fields
}

// FindField returns the one of the table's fields whose key was typed, in any letter case.
func (t *Table) FindField(fields []Field, key string) (Field, error) {
	i := slices.IndexFunc(fields, func(f Field) bool { return strings.EqualFold(f.Key, key) })
	if i < 0 {
		return Field{}, t.noSuchField(fields, key)
	}
	return fields[i], nil
}

func (t *Table) noSuchField(fields []Field, key string) error {
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = f.Key
	}
	return fmt.Errorf("%q is no field of the %s; they are %s", key, t.Key, strings.Join(keys, ", "))
}

// notesKey is the key of the field for the designer's own remarks.
const notesKey = "notes"

// Notes returns the index of the field for the designer's remarks, if the table has one.
func Notes(fields []Field) (row int, found bool) {
	row = slices.IndexFunc(fields, func(f Field) bool { return f.Key == notesKey })
	return row, row >= 0
}

// usualName spells a key in the engine's style: CritChance, critChance or crit_chance.
func usualName(engine project.Engine, key string) string {
	key = strings.TrimPrefix(key, project.OwnFieldPrefix)
	if engine == project.Godot {
		return key
	}
	words := strings.FieldsFunc(key, func(r rune) bool { return r == '_' })
	for i, word := range words {
		switch {
		case i == 0 && engine == project.Unity:
		case word == "hp" || word == "id":
			words[i] = strings.ToUpper(word)
		default:
			letters := []rune(word)
			words[i] = strings.ToUpper(string(letters[:1])) + string(letters[1:])
		}
	}
	return strings.Join(words, "")
}

var identifier = regexp.MustCompile(`^[\pL_][\pL\d_]*$`)

// CheckNames says why the engine could not read fields so named, if it could not.
func (t *Table) CheckNames(e project.EngineExport, fields []Field) error {
	if t.Key == towersKey {
		return checkTowerNames(e, fields)
	}
	taken := map[string]bool{}
	if e.Engine == project.Unreal && fields[0].Key != nameKey {
		taken[nameKey] = true // The rows get names of their own.
	}
	for _, f := range fields {
		switch {
		case !f.Written:
			continue
		case e.Engine == project.Unity && !identifier.MatchString(f.Name):
			return fmt.Errorf("%q cannot be a field in C#; use letters, digits and _, and no digit first", f.Name)
		case e.Engine == project.Unity && f.Name == t.row+"Row":
			return fmt.Errorf("%q is the name of the C# class, so it cannot name one of its fields", f.Name)
		case taken[strings.ToLower(f.Name)]:
			return fmt.Errorf("%q is the name of another field", f.Name)
		}
		taken[strings.ToLower(f.Name)] = true
	}
	for _, chosen := range e.Fields {
		// A stat of the designer's own goes when an older snapshot is restored, and may come back.
		isOwnStat := strings.HasPrefix(chosen.Key, project.OwnFieldPrefix)
		if !isOwnStat && !slices.ContainsFunc(fields, func(f Field) bool { return f.Key == chosen.Key }) {
			return t.noSuchField(fields, chosen.Key)
		}
	}
	if !slices.ContainsFunc(fields, func(f Field) bool { return f.Written }) {
		return fmt.Errorf("every field of the %s is left out", e.Table)
	}
	return nil
}
