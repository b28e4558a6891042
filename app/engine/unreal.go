package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// notInUnrealNames is what Unreal drops from a row's name when it imports a table.
const notInUnrealNames = "\"' ,\n\r\t"

// unrealName returns a row's name as Unreal will read it.
func unrealName(name string) string {
	return strings.Map(func(letter rune) rune {
		if strings.ContainsRune(notInUnrealNames, letter) {
			return -1
		}
		return letter
	}, name)
}

// suitUnreal makes curves a CurveTable, and gives every row of a DataTable a name that Unreal keeps.
// It returns the fields that the rows then have.
func (r *records) suitUnreal(t *Table, fields []Field) ([]Field, error) {
	name := Field{Key: nameKey, Name: "Name", Written: true, kind: text}
	switch {
	case t.Key == curvesKey:
		fields = append([]Field{name}, r.curveTable()...)
	case fields[0].Key != nameKey:
		fields = append([]Field{name}, fields...)
		for i, row := range r.rows {
			rowName := fmt.Sprint(t.row, "_", i+1)
			if r.names != nil {
				rowName = r.names[i]
			}
			r.rows[i] = append(texts(rowName), row...)
		}
	}
	fields[0].rowOf = t.Key
	return fields, r.useUnrealNames(fields)
}

// useUnrealNames respells the rows' names, and the fields that name a row of any table,
// so that they still match in the game. It refuses names that Unreal could not tell apart.
func (r *records) useUnrealNames(fields []Field) error {
	type rowKey struct{ table, name string }
	typedAs := map[rowKey]string{}
	respell := func(table, typed string) (string, error) {
		name := unrealName(typed)
		key := rowKey{table, strings.ToLower(name)}
		switch other, taken := typedAs[key]; {
		case typed == "":
		case key.name == "" || key.name == "none":
			return "", fmt.Errorf("%q cannot name a row in Unreal, which takes it for no name at all; rename it", typed)
		case taken && other != typed:
			return "", fmt.Errorf("%q and %q would both be the row %s in Unreal, which ignores spaces, commas, quotes "+
				"and letter case in a name; rename one of them", other, typed, name)
		}
		typedAs[key] = typed
		return name, nil
	}
	var err error
	for _, row := range r.rows {
		for i, f := range fields {
			if f.rowOf == "" || !f.Written {
				continue
			}
			names, isList := slices.Clone(row[i].names), row[i].names != nil
			if !isList {
				names = []string{row[i].String()}
			}
			for k, typed := range names {
				if names[k], err = respell(f.rowOf, typed); err != nil {
					return err
				}
			}
			if isList {
				row[i] = nameList(names)[0]
			} else {
				row[i] = texts(names[0])[0]
			}
		}
	}
	return nil
}

// curveTable turns rows of curve, hits and damage into a row for each curve and
// a field for each number of hits. A short curve keeps its last value.
func (r *records) curveTable() (hits []Field) {
	var curves [][]value
	for _, row := range r.rows {
		if len(curves) == 0 || curves[len(curves)-1][0].Scalar != row[0].Scalar {
			curves = append(curves, []value{row[0]})
		}
		last := &curves[len(curves)-1]
		*last = append(*last, row[2])
		if len(*last) > len(hits)+1 {
			hits = append(hits, Field{Name: strconv.Itoa(len(hits)), Written: true, kind: number})
		}
	}
	for i, curve := range curves {
		curves[i] = append(curve, slices.Repeat(curve[len(curve)-1:], len(hits)+1-len(curve))...)
	}
	r.rows = curves
	return hits
}
