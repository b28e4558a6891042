package engine

import (
	"ballast/app/jsondata"
	"ballast/app/project"
)

// value is what one row has in one field. The functions of this file each make a run of them, for [records.add].
type value struct {
	jsondata.Scalar
	// names is set if the value is a text that lists several, so that each can be respelt for an engine.
	names []string
}

func texts(all ...string) (values []value) {
	for _, text := range all {
		values = append(values, value{Scalar: jsondata.Text(text)})
	}
	return values
}

func numbers[N int | float64](all ...N) (values []value) {
	for _, number := range all {
		values = append(values, value{Scalar: jsondata.Number(float64(number))})
	}
	return values
}

// numbersOf has a row's number for each of the fields.
func numbersOf[T any](fields []project.Field[T], row T) (values []value) {
	for _, f := range fields {
		values = append(values, numbers(f.Of(row))...)
	}
	return values
}

func flag(yes bool) []value { return []value{{Scalar: jsondata.Bool(yes)}} }

// nameList is one value: a text that lists the names.
func nameList(names []string) []value {
	return []value{{jsondata.Text(project.JoinNames(names)), names}}
}
