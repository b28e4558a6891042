package engine

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/sheet"
)

// records are a table's rows. Each has a value for each field: a string, a float64, a bool
// or, until [records.keep] joins them, a list of names.
type records struct {
	fields   []Field
	rows     [][]any
	warnings []string
	// names, if it is set, has what to call each row for an engine that needs it named.
	names []string
}

func (r *records) add(values ...[]any) { r.rows = append(r.rows, slices.Concat(values...)) }

func numbers[T any](fields []project.Field[T], row T) (values []any) {
	for _, f := range fields {
		values = append(values, f.Of(row))
	}
	return values
}

func (r *records) warn(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

// keep drops the fields that are not written, and writes each list of names as one text.
func (r *records) keep(fields []Field) {
	for k, row := range r.rows {
		r.rows[k] = row[:0]
		for i, value := range row {
			if names, isList := value.([]string); isList {
				value = project.JoinNames(names)
			}
			if fields[i].Written {
				r.rows[k] = append(r.rows[k], value)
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
		for i, value := range row {
			switch value := value.(type) {
			case float64:
				line[i] = strconv.FormatFloat(value, 'f', -1, 64)
			case bool:
				line[i] = strconv.FormatBool(value)
			case string:
				if err := checkNoFormula(value); err != nil {
					return nil, err
				}
				line[i] = value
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
		if sheet.GuardText(bare) != bare && bare[0] != '\'' {
			return fmt.Errorf("%q starts with %c, so a spreadsheet would run it as a formula, and an engine's CSV file "+
				"has no way to mark it as text; change it, or export JSON", text, bare[0])
		}
	}
	return nil
}

// json is a bare list for Unreal. Unity cannot read one, so the others get it under the table's key.
func (r *records) json(e project.EngineExport) ([]byte, error) {
	objects := make([]report.Object, len(r.rows))
	for k, row := range r.rows {
		for i, value := range row {
			objects[k] = append(objects[k], report.Member{Key: r.fields[i].Name, Value: value})
		}
	}
	var top any = report.Object{{Key: e.Table, Value: objects}}
	if e.Engine == project.Unreal {
		top = objects
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(top)
	return out.Bytes(), err
}
