package engine

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"

	"ballast/app/jsondata"
	"ballast/app/project"
	"ballast/app/sheet/grid"
)

// records are a table's rows. Each has a value for each field.
type records struct {
	fields   []Field
	rows     [][]value
	warnings []string
	// names, if it is set, has what to call each row for an engine that needs it named.
	names []string
}

// add appends a row that is given in parts.
func (r *records) add(parts ...[]value) { r.rows = append(r.rows, slices.Concat(parts...)) }

func (r *records) warn(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

// keep drops the fields that are not written.
func (r *records) keep(fields []Field) {
	for k, row := range r.rows {
		r.rows[k] = row[:0]
		for i, v := range row {
			if fields[i].Written {
				r.rows[k] = append(r.rows[k], v)
			}
		}
	}
	r.fields = slices.DeleteFunc(fields, func(f Field) bool { return !f.Written })
}

// csv has no byte order mark, and leaves text as it is.
func (r *records) csv(project.EngineExport) ([]byte, error) {
	lines := [][]string{nil}
	for _, f := range r.fields {
		lines[0] = append(lines[0], f.Name)
	}
	if err := checkNoFormula(lines[0]...); err != nil {
		return nil, err
	}
	for _, row := range r.rows {
		line := make([]string, len(row))
		for i, v := range row {
			line[i] = v.String()
			if !v.IsText() {
				continue
			}
			if err := checkNoFormula(line[i]); err != nil {
				return nil, err
			}
		}
		lines = append(lines, line)
	}
	var out bytes.Buffer
	err := csv.NewWriter(&out).WriteAll(lines)
	return out.Bytes(), err
}

// checkNoFormula refuses text that a spreadsheet would run. The usual guard, a leading
// apostrophe, is no use here, as an engine would read it as part of the text.
func checkNoFormula(texts ...string) error {
	for _, text := range texts {
		bare := strings.TrimSpace(text)
		if grid.GuardText(bare) != bare && bare[0] != '\'' {
			return fmt.Errorf("%q starts with %c, so a spreadsheet would run it as a formula, and an engine's CSV file "+
				"has no way to mark it as text; change it, or export JSON", text, bare[0])
		}
	}
	return nil
}

// json is a bare list for Unreal. Unity cannot read one, so the others get it under the table's key.
func (r *records) json(e project.EngineExport) ([]byte, error) {
	type object = jsondata.Object[jsondata.Scalar]
	objects := make([]object, len(r.rows))
	for k, row := range r.rows {
		for i, v := range row {
			objects[k].Add(r.fields[i].Name, v.Scalar)
		}
	}
	var out bytes.Buffer
	var err error
	if e.Engine == project.Unreal {
		err = jsondata.Write(&out, objects)
	} else {
		err = jsondata.Write(&out, jsondata.Object[[]object]{{Key: e.Table, Value: objects}})
	}
	return out.Bytes(), err
}
