package project

import (
	"fmt"
	"math"
)

// Quantity describes a number that the designer sets.
type Quantity struct {
	Key   string // in the project file, in JSON and in sheets
	Label string // on screen
	Help  string // one sentence on what it does
	Unit  Unit
	// Min and Max bound what is legal, both included.
	Min, Max float64
	Whole    bool
	// Span is what a slider covers until a value or limits widen it.
	Span Limits
	// Default is the value of a key that a file leaves out, unless it is Required.
	Default  float64
	Required bool
}

// Field is a Quantity that is a member of T. Forms, files, sheets, validation
// and comparisons are all loops over a table of fields.
type Field[T any] struct {
	Quantity
	Ref func(*T) *float64
}

// Of returns the field's value in row.
func (f Field[T]) Of(row T) float64 { return *f.Ref(&row) }

// Defaults returns a T with every field at its default.
func Defaults[T any](fields []Field[T]) T {
	var row T
	for _, f := range fields {
		*f.Ref(&row) = f.Default
	}
	return row
}

// Format shows v with the quantity's unit.
func (q Quantity) Format(v float64) string { return q.Unit.Format(v) }

// Check says why v is not legal, if it is not.
func (q Quantity) Check(v float64) error {
	if !(v >= q.Min && v <= q.Max) {
		return fmt.Errorf("must be from %s to %s, not %s", q.Format(q.Min), q.Format(q.Max), q.refused(v))
	}
	if q.Whole && v != math.Trunc(v) {
		return fmt.Errorf("must be a whole number, not %s", q.refused(v))
	}
	return nil
}

func (q Quantity) refused(v float64) string {
	if math.IsNaN(v) || math.Abs(v) >= 1e15 {
		return fmt.Sprint(v)
	}
	return q.Format(v)
}
